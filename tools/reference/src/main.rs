//! `cargo compare`: one view in fixed point and in floating point, side by side.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use mode13::internals::{MapArgs, ViewArgs, start};
use mode13_reference::Comparison;

/// Draws a view with the engine and with an f64 renderer, and shows where they differ.
#[derive(Parser)]
#[command(bin_name = "cargo compare")]
struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    #[command(flatten)]
    view: ViewArgs,

    /// The picture to write: fixed point, floating point, and their difference
    #[arg(short, long, value_name = "FILE.png", default_value = "mode13-compare.png")]
    output: PathBuf,
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    arguments.map.source.protect_from(&arguments.output)?;
    let (pack, mut memory) = (arguments.map.pack()?, Vec::new());
    let mut engine = start(pack.pack(), &mut memory, arguments.map.setup());
    arguments.view.place_eye(&mut engine)?;
    let comparison = Comparison::of(&mut engine);
    comparison.save(&arguments.output)?;
    let (different, pixels) = (comparison.different, comparison.pixels());
    println!("identical pixels: {:.3}% ({different} of {pixels} differ)", comparison.identical());
    println!("leaking rays:     {}", comparison.leaks);
    println!("picture:          {}", arguments.output.display());
    Ok(())
}

fn main() -> ExitCode {
    let outcome = run(&Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
