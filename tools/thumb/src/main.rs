//! The least firmware that uses the engine, so that what is linked can be measured. It is for no
//! real board: its devices are one register, which only keeps the optimiser from dropping anything.

#![no_std]
#![no_main]

use core::hint::black_box;

use mode13::{Angle, Colour, Engine, Pack, Screen, Setup};

// SAFETY: `link.ld` puts these at the start of the flash and of the RAM that the program leaves.
unsafe extern "C" {
    safe static pack_start: [u8; 512 * 1024];
    static mut memory_start: [u8; 96 * 1024];
}

fn send(byte: u8) {
    // SAFETY: that address is where a Cortex-M has its devices, and not its memory.
    unsafe { core::ptr::without_provenance_mut::<u8>(0x4000_0000).write_volatile(byte) }
}

struct Display;

impl Screen for Display {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        [x as u8, (x >> 8) as u8, y as u8].iter().chain(pixels).for_each(|&byte| send(byte));
    }

    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        send(first);
        colours.iter().flat_map(|colour| colour.channels()).for_each(send);
    }
}

#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    // SAFETY: this runs once, and nothing else knows of that memory.
    let memory = unsafe { (&raw mut memory_start).as_mut_unchecked() };
    let pack = Pack::new(black_box(&pack_start)).expect("a pack is in the flash");
    let mut engine = Engine::new(pack, memory, black_box(Setup::default())).expect("it fits");
    engine.set_detail(black_box(engine.detail()));
    loop {
        engine.face(black_box(Angle::ZERO));
        if cfg!(feature = "play") {
            engine.tic(black_box(Default::default()), &mut ());
        }
        if cfg!(feature = "all") {
            engine.mix(black_box(&mut [[0; 2]; 32]));
            engine.save(0, &mut |bytes| bytes.iter().copied().for_each(send));
        }
        engine.draw(&mut Display, &mut ());
    }
}

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
