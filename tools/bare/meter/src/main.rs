//! Adds up all the memory that the engine writes to, video memory aside, and fails if that is over 64 KiB.

#[path = "../../src/drive.rs"]
mod drive;
mod level;
mod stack;

use std::error::Error;

use mode13::import::PackBuf;
use mode13::internals::{has_vector_kernels, keep_portable, scratch_bytes};
use mode13::{Engine, Palette, Vga};

const LIMIT: usize = 64 * 1024;

fn main() -> Result<(), Box<dyn Error>> {
    let (grid, sectors) = (level::at_the_limits()?, level::with_sectors()?);
    measure(&grid, "a grid", ("working memory", Engine::memory_needed(&grid.pack())))?;
    // The rest of a sector map's working memory grows with the map.
    let scratch = scratch_bytes(&level::with_many_sectors()?.pack());
    measure(&sectors, "a sector map", ("the renderer's scratch", scratch))?;
    measure_raycast()
}

/// With no pack, the working memory and the art are on the stack too.
fn measure_raycast() -> Result<(), Box<dyn Error>> {
    let shades = Palette::DEFAULT.shade_tables(None);
    let mut vga = Box::<Vga>::default();
    let (drawn, stack) = stack::peak(|| drive::raycast(&shades, &mut *vga));
    drawn.ok_or("the raycaster did not draw")?;
    println!("mode13::raycast, {stack} of {LIMIT} bytes, with a texture, a flat and a sprite");
    within_limit(stack)
}

fn measure(
    pack: &PackBuf,
    name: &str,
    (part, counted): (&str, usize),
) -> Result<(), Box<dyn Error>> {
    let (mut memory, mut vga) =
        (vec![0; Engine::memory_needed(&pack.pack())], Box::<Vga>::default());

    let (started, starting) = stack::peak(|| drive::start(pack.as_bytes(), &mut memory));
    let mut started = started.ok_or("the engine did not start")?;
    let mut playing = |portable| {
        keep_portable(&mut started, portable);
        stack::peak(|| drive::play(&mut started, &mut *vga, &mut ())).1
    };
    let (portable, vector) = (playing(true), has_vector_kernels().then(|| playing(false)));

    let mut saved = Vec::new();
    started.save(0, &mut |bytes| saved.extend(bytes));
    let (resumed, resuming) = stack::peak(|| drive::resume(pack.as_bytes(), &mut memory, &saved));
    resumed.ok_or("the saved game did not load")?;

    let starting = starting.max(resuming);
    let stack = starting.max(portable).max(vector.unwrap_or(0));
    let engine = size_of::<Engine>();
    let total = counted + engine + stack;
    let vector = vector.map_or("none on this processor".into(), |bytes| bytes.to_string());
    println!("{name}, {total} of {LIMIT} bytes: {part} {counted}, engine {engine}, stack {stack}");
    println!("  stack to start {starting}, portable {portable}, vector {vector}");
    within_limit(total)
}

fn within_limit(total: usize) -> Result<(), Box<dyn Error>> {
    match total.saturating_sub(LIMIT) {
        0 => Ok(()),
        over => Err(format!("{over} bytes over the limit").into()),
    }
}
