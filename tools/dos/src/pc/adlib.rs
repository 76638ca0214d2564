//! The AdLib card, whose chip every Sound Blaster has too.

use super::stub::{ADLIB_PORT, adlib_write, port_in};

const TEST: u8 = 0x01;
const FIRST_TIMER: u8 = 0x02;
const TIMER_CONTROL: u8 = 0x04;
const NOTE_SELECT: u8 = 0x08;

/// In `TEST`. Without it an OPL2 has only sine waves.
const ENABLE_WAVEFORMS: u8 = 0x20;

/// The status has these bits once the first timer has run out.
const TIMED_OUT: u8 = 0xc0;

/// A card that has been found.
#[derive(Clone, Copy)]
pub struct AdLib(());

impl AdLib {
    /// A card is there if its timer runs out when it should.
    #[inline(never)]
    pub(super) fn find() -> Option<Self> {
        let status = || port_in(ADLIB_PORT) & 0xe0;
        let stop_timers = || [0x60, 0x80].into_iter().for_each(|it| adlib_write(TIMER_CONTROL, it));
        stop_timers();
        let before = status();
        adlib_write(FIRST_TIMER, 0xff);
        adlib_write(TIMER_CONTROL, 0x21);
        // It takes 80 µs, and a read at least one.
        let has_timed_out = (0..1000).any(|_| status() == TIMED_OUT);
        stop_timers();
        (before == 0 && has_timed_out).then(|| {
            adlib_write(TEST, ENABLE_WAVEFORMS);
            adlib_write(NOTE_SELECT, 0);
            Self(())
        })
    }

    pub fn write(self, register: u8, value: u8) {
        adlib_write(register, value);
    }

    #[inline(never)]
    pub fn silence(self) {
        mode13::adlib::reset(&mut |register, value| self.write(register, value));
    }

    pub(super) fn give_back(self) {
        self.silence();
        adlib_write(TEST, 0);
    }
}
