//! Plays one of the title's demos at full speed, to check the browser against the desktop program.

use mode13::shell::{Host, Library, LibraryError, Start};
use mode13::{Status, Vga};

use crate::browser::{self, PageFiles};
use crate::level::Level;

/// Answers with the line that `mode13 replay --headless` prints, for the demo at `index`.
pub fn replay(index: usize) -> Result<(), LibraryError> {
    let mut library = Library::open(PageFiles)?;
    let mut level = Level::NONE;
    let demo = library.locate(Start::Demo(index))?;
    level.begin(library.memory_needed(), |memory| library.begin(&demo, memory))?;
    level.with(|engine| {
        let inputs = core::iter::from_fn(|| library.demo_input());
        let tics = inputs.map(|input| engine.tic(input, &mut ())).count();
        let mut vga = Vga::new();
        engine.draw(&mut vga, &mut ());
        browser::show(&vga);

        let colours = vga.dac().0.map(|colour| colour.channels());
        let frame = fnv_1a(vga.memory().as_flattened().iter().chain(colours.as_flattened()));
        let state = engine.state_hash();
        let is_completed = matches!(engine.status(), Status::Completed { .. });
        let end = if is_completed { "completed" } else { "not completed" };
        browser::answer(format_args!(
            "{tics} tics, level {end}, state {state:016x}, frame {frame:016x}"
        ));
    });
    Ok(())
}

fn fnv_1a<'a>(bytes: impl Iterator<Item = &'a u8>) -> u64 {
    let step = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.fold(0xcbf2_9ce4_8422_2325, step)
}
