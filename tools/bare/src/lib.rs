//! The engine with nothing under it. That this links shows that the engine needs no allocator, and
//! its LLVM IR holds the engine's generic code, which the engine's own does not.

#![no_std]

mod drive;

use mode13::{Colour, Palette, Probe, Screen, Vga, Work};

/// Plays `pack` on emulated video memory, then through the other kind of screen and of probe.
/// Returns a count of work, or 0 if the engine would not start.
#[unsafe(no_mangle)]
pub fn mode13_bare(pack: &[u8], saved: &[u8], memory: &mut [u8], vga: &mut Vga) -> usize {
    let begun = if saved.is_empty() {
        drive::start(pack, memory)
    } else {
        drive::resume(pack, memory, saved)
    };
    let Some(mut engine) = begun else { return 0 };
    let mut tally = Tally(0);
    drive::play(&mut engine, vga, &mut ());
    drive::play(&mut engine, &mut Minimal(vga), &mut tally);
    drive::raycast(&Palette::DEFAULT.shade_tables(None), vga).map_or(0, |()| tally.0)
}

/// A screen that leaves all that it can to the trait's provided methods.
struct Minimal<'a>(&'a mut Vga);

impl Screen for Minimal<'_> {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.0.write(x, y, pixels);
    }

    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        self.0.set_dac(first, colours);
    }
}

/// A probe that listens, and so keeps the code that only reports.
struct Tally(usize);

impl Probe for Tally {
    fn count(&mut self, _: Work, times: usize) {
        self.0 = self.0.wrapping_add(times);
    }
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
