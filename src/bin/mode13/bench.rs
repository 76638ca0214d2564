//! `mode13 bench`: how long a frame takes.

use std::hint::black_box;
use std::num::NonZeroU32;
use std::time::Instant;

use mode13::cli::{MapArgs, start};
use mode13::import::PackBuf;
use mode13::internals::{has_vector_kernels, keep_portable};
use mode13::{Angle, Input, Setup, Vga};
use serde_json::json;

use crate::Failure;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    /// Frames to draw, turning one degree each
    #[arg(long, value_name = "N", default_value = "3600")]
    frames: NonZeroU32,

    /// The inner loops to draw with [default: the fastest that this processor can run]
    #[arg(long, value_name = "K")]
    kernels: Option<Kernels>,

    /// The same as --kernels portable
    #[arg(long, conflicts_with = "kernels")]
    portable: bool,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Kernels {
    /// Safe Rust, for any processor
    Portable,
    /// The vector kernels, for x86-64
    Avx2,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let is_portable = match arguments.kernels {
        Some(Kernels::Avx2) if !has_vector_kernels() => {
            return Err("this processor has no AVX2: try --kernels portable".into());
        }
        Some(kernels) => kernels == Kernels::Portable,
        None => arguments.portable || !has_vector_kernels(),
    };
    let began = Instant::now();
    let (source, index) = arguments.map.find()?;
    let (pack, mut memory, mut vga) = (source.pack(index)?, Vec::new(), Vga::new());
    let mut engine = start(pack.pack(), &mut memory, arguments.map.setup());
    engine.set_bare(true);
    keep_portable(&mut engine, is_portable);
    engine.draw(&mut vga, &mut ());
    let first_frame_ms = began.elapsed().as_secs_f64() * 1e3;

    let (frames, facing) = (arguments.frames.get(), engine.player().facing);
    let began = Instant::now();
    for frame in 0..frames {
        engine.face(facing + Angle::from_degrees((frame % 360) as i32));
        engine.draw(black_box(&mut vga), &mut ());
    }
    let us_per_frame = began.elapsed().as_secs_f64() * 1e6 / f64::from(frames);

    let us_per_tic = time_tics(&pack, arguments.map.setup());
    let map = source.info(index)?.name;
    let kernels = if is_portable { "portable" } else { "vector" };
    let name = if is_portable { "portable" } else { "AVX2" };
    if arguments.json {
        return crate::report(json!({
            "map": map,
            "frames": frames,
            "kernels": kernels,
            "us_per_frame": us_per_frame,
            "us_per_tic": us_per_tic,
            "first_frame_ms": first_frame_ms,
        }));
    }
    crate::report(format_args!(
        "{map}: {us_per_frame:.2} µs a frame over {frames} frames, with the {name} kernels; \
         {us_per_tic:.2} µs a tic; {first_frame_ms:.1} ms to load and draw the first"
    ))
}

/// The mean of the first four seconds, in which the player backs away in a circle and fires.
fn time_tics(pack: &PackBuf, setup: Setup) -> f64 {
    const ROUNDS: usize = 10;
    /// It is taken up if it lies at the start.
    const SCATTERGUN: u8 = 2;
    let (mut input, mut memory, mut seconds, mut tics) = (Input::default(), Vec::new(), 0.0, 0);
    (input.fire, input.back, input.turn_left) = (true, true, true);
    input.weapon = Some(SCATTERGUN);
    for _ in 0..ROUNDS {
        let mut engine = start(pack.pack(), &mut memory, setup);
        let began = Instant::now();
        (0..4 * mode13::TICS_PER_SECOND).for_each(|_| engine.tic(input, &mut ()));
        (seconds, tics) = (seconds + began.elapsed().as_secs_f64(), tics + engine.tally().tics);
    }
    seconds * 1e6 / f64::from(tics)
}
