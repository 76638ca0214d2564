//! The PC: all that touches its hardware, its BIOS or DOS. Nothing outside this module is `unsafe`.

mod adlib;
mod blaster;
mod builds;
mod cards;
mod dos;
mod memory;
mod mouse;
mod overlays;
mod speaker;
mod stub;
mod timer;
mod video;
mod xms;

use core::fmt;

pub use adlib::AdLib;
pub use blaster::{Playback, SILENT_BLOCK};
pub use builds::{hand_over, handed_over, note_a_level, replace_program};
pub use cards::Cards;
pub use dos::{File, Path, command_line, print, program_name, remove, rename, split_path};
pub use memory::{Memory, Spare, Unshared};
pub use mouse::Mouse;
pub use overlays::{Overlays, Playing};
pub use speaker::Speaker;
pub use stub::wait_for_interrupt;
pub use timer::{CLOCK_HERTZ, PERIODS_IN_TIC, Running, Task};
pub use video::Video;

use self::stub::{Far, Registers, interrupt, service};
use crate::failure::Failure;

const TIMER: u8 = 0x08;
const KEYBOARD: u8 = 0x09;
const BREAK: u8 = 0x23;
const DISK_FAULT: u8 = 0x24;

fn vector(number: u8) -> Far {
    let Registers { bx, es, .. } = service(0x21, 0x3500 | u16::from(number), 0);
    Far { offset: bx, segment: es }
}

#[inline(never)]
fn set_vector(number: u8, handler: Far) {
    let (ax, dx, ds) = (0x2500 | u16::from(number), handler.offset, handler.segment);
    // SAFETY: each handler is the stub's, or the one that was there before.
    unsafe { interrupt(0x21, Registers { ax, dx, ds, ..Registers::default() }) };
}

/// The screen, the timer, the keyboard and the speaker, for as long as the game has them.
pub struct Pc {
    pub video: Video,
    pub speaker: Speaker,
    keys_taken: u16,
}

impl Pc {
    /// The build before this one may have it already. The screen is left black.
    pub fn take() -> Result<Self, Failure> {
        let speaker = Speaker::open();
        if !is_taken() {
            stub::first_mode.set(video::mode().ok_or(Failure::NoVga)?);
            stub::bios_keyboard.set(vector(KEYBOARD));
            stub::bios_timer.set(vector(TIMER));
            service(0x10, 0x13, 0);
            set_vector(KEYBOARD, Far::of_handler(&stub::on_key));
            timer::take();
            set_vector(TIMER, Far::of_handler(&stub::on_timer));
        }
        Ok(Self { video: Video::open(), speaker, keys_taken: stub::keys_pressed.get() })
    }

    /// Tics since the game took the PC.
    pub fn tics(&self) -> u32 {
        stub::tics.get()
    }

    /// The time in counts of [`CLOCK_HERTZ`]. It wraps in an hour.
    pub fn clock(&self) -> u32 {
        timer::clock()
    }

    /// Counts since [`Self::clock`] gave `earlier`. A late interrupt cannot make them negative.
    pub fn clocks_since(&self, earlier: u32) -> u32 {
        self.clock().wrapping_sub(earlier).cast_signed().max(0).cast_unsigned()
    }

    /// The next byte that the keyboard has sent.
    pub fn key_byte(&mut self) -> Option<u8> {
        let waiting = stub::keys_pressed.get().wrapping_sub(self.keys_taken);
        // If the ring has run over, the newest bytes say best which keys are down.
        let lost = waiting.checked_sub(1)?.saturating_sub(stub::KEYS as u16 - 1);
        let next = self.keys_taken.wrapping_add(lost);
        self.keys_taken = next.wrapping_add(1);
        Some(stub::keys[usize::from(next) % stub::KEYS].get())
    }
}

impl Drop for Pc {
    fn drop(&mut self) {
        give_back();
    }
}

fn is_taken() -> bool {
    stub::bios_timer.get() != Far::default()
}

fn give_back() {
    cards::give_back();
    if !is_taken() {
        return;
    }
    timer::give_back();
    set_vector(TIMER, stub::bios_timer.get());
    stub::bios_timer.set(Far::default());
    speaker::hush();
    // The BIOS never saw Shift, Ctrl or Alt go up, if one was down at the start.
    let modifiers = Far { segment: 0x40, offset: 0x17 }.pointer::<u8>();
    // SAFETY: that byte of the BIOS's data is the keyboard's, whose handler is not yet back.
    unsafe { modifiers.write_volatile(modifiers.read_volatile() & 0xf0) };
    set_vector(KEYBOARD, stub::bios_keyboard.get());
    service(0x10, stub::first_mode.get().into(), 0);
}

/// The stub comes here, in protected mode and with a stack.
#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // DOS puts these two back by itself.
    set_vector(BREAK, Far::of_handler(&stub::on_break));
    set_vector(DISK_FAULT, Far::of_handler(&stub::on_disk_fault));
    // SAFETY: each build starts here once.
    let outcome = crate::run(unsafe { Unshared::beyond_the_program() });
    quit(outcome.as_ref().err().map(|failure| failure as _));
}

/// The stub comes here when the processor faults, which is how a panic ends too.
#[unsafe(no_mangle)]
extern "C" fn fault(vector: u32, address: u32) -> ! {
    quit(Some(&format_args!("MODE13 has a bug: fault {vector} at {address:X}.")));
}

fn quit(complaint: Option<&dyn fmt::Display>) -> ! {
    give_back();
    let has_overrun = stub::stack_bottom.iter().any(|word| word.get() != 0);
    let complaint =
        if has_overrun { Some(&"MODE13 has a bug: it ran out of stack." as _) } else { complaint };
    complaint.inspect(|complaint| print(format_args!("{complaint}")));
    xms::give_back();
    loop {
        service(0x21, 0x4c00 | u16::from(complaint.is_some()), 0);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    quit(Some(&"MODE13 has a bug."));
}
