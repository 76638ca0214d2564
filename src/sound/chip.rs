//! An emulated OPL2, at the mixer's rate.

use oplon::Opl2;

use super::SAMPLE_RATE;
use crate::adlib::registers::{CHANNELS, CONNECTION, FREQUENCY, KEY, KEY_ON};

/// A half-band low-pass filter, in 512ths. The chip has tones up to 25 kHz, and without it those
/// above the mixer's 11 would come back as lower ones.
const LOW_PASS: [i32; 11] = [3, 0, -25, 0, 150, 256, 150, 0, -25, 0, 3];

/// An operator spans ±4,084, which this makes a quarter of full scale.
const GAIN: i32 = 2;

/// Frames over which the mean is taken. That filters out what is below 14 Hz.
const MEAN_FRAMES: i32 = 256;

pub(super) struct Chip {
    /// It runs at twice the mixer's rate.
    opl: Opl2,
    /// Each channel's `FREQUENCY` and `KEY`.
    pitches: [[u8; 2]; CHANNELS as usize],
    history: [i32; LOW_PASS.len()],
    /// The running mean, times [`MEAN_FRAMES`].
    offset: i32,
}

impl Chip {
    #[inline(never)]
    pub fn new() -> Self {
        Self { opl: Opl2::new(2 * SAMPLE_RATE), pitches: [[0; 2]; _], history: [0; _], offset: 0 }
    }

    pub fn write(&mut self, register: u8, value: u8) {
        let channel = usize::from(register & 0x0f);
        match (register & 0xf0, self.pitches.get(channel)) {
            (FREQUENCY, Some(&[_, key])) => self.set_pitch(channel, [value, key]),
            (KEY, Some(&[frequency, _])) => self.set_pitch(channel, [frequency, value]),
            // The top bits are the OPL3's panning.
            (CONNECTION, _) => self.opl.write_reg(register, value & 0x0f),
            _ => self.opl.write_reg(register, value),
        }
    }

    /// The real chip strikes a note only when its key goes down. `oplon` would at every write, and
    /// so at each step of a slide.
    fn set_pitch(&mut self, channel: usize, [frequency, key]: [u8; 2]) {
        let [_, last_key] = core::mem::replace(&mut self.pitches[channel], [frequency, key]);
        self.opl.set_frequency(channel, u16::from_le_bytes([frequency, key & 3]), key >> 2 & 7);
        match (last_key & KEY_ON, key & KEY_ON) {
            (0, KEY_ON) => self.opl.key_on(channel),
            (KEY_ON, 0) => self.opl.key_off(channel),
            _ => {}
        }
    }

    pub fn next_sample(&mut self) -> i32 {
        self.history.copy_within(2.., 0);
        for newest in &mut self.history[LOW_PASS.len() - 2..] {
            *newest = self.opl.render_frame().0;
        }
        let sum: i32 = self.history.iter().zip(LOW_PASS).map(|(sample, tap)| sample * tap).sum();
        // Three of the four waveforms are never negative, and their offset would thump with every note.
        let centred = sum * GAIN / 512 - self.offset / MEAN_FRAMES;
        self.offset += centred;
        centred
    }
}
