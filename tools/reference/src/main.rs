//! `cargo compare`: views in fixed point and in floating point, side by side.

use std::error::Error;
use std::num::NonZero;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use fastrand::Rng;
use mode13::cli::{MapArgs, ViewArgs, start};
use mode13_reference::{Comparison, Score, any_pose};

/// Draws a view with the engine and with an f64 renderer, and shows where they differ.
#[derive(Parser)]
#[command(bin_name = "cargo compare")]
struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    #[command(flatten)]
    view: ViewArgs,

    /// Compare N random poses in every map, or in that of --map, and draw the worst
    #[arg(long, value_name = "N", conflicts_with_all = ["at", "angle"])]
    sweep: Option<NonZero<usize>>,

    /// The picture to write: fixed point, floating point, and their difference
    #[arg(short, long, value_name = "FILE.png", default_value = "mode13-compare.png")]
    output: PathBuf,
}

fn compare(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let pack = arguments.map.pack()?;
    let mut memory = Vec::new();
    let mut engine = start(pack.pack(), &mut memory, arguments.map.setup());
    arguments.view.place_eye(&mut engine)?;
    let comparison = Comparison::of(&mut engine);
    comparison.save(&arguments.output)?;
    let different = comparison.different;
    let pixels = comparison.pixels();
    println!("identical pixels: {:.3}% ({different} of {pixels} differ)", comparison.identical());
    println!("leaking rays:     {}", comparison.leaks);
    Ok(())
}

fn sweep(arguments: &Arguments, poses: usize) -> Result<(), Box<dyn Error>> {
    let (source, chosen) = arguments.map.find()?;
    let last = if arguments.map.map.is_some() { chosen } else { source.map_count() - 1 };
    let mut total = Score::default();
    let mut memory = Vec::new();
    for index in chosen..=last {
        let pack = source.pack(index)?;
        let mut engine = start(pack.pack(), &mut memory, arguments.map.setup());
        arguments.view.place_eye(&mut engine)?;
        // A map has the same poses whether it is swept alone or with the others.
        let mut score = Score::default();
        let mut random = Rng::with_seed(index as u64);
        for _ in 0..poses {
            engine.set_eye(Some(any_pose(&engine, &mut random)))?;
            score.add(&mut engine);
        }
        println!("{:<17} {score}", format!("{}:", engine.name()));
        total.merge(score);
    }
    println!("in all:           {total}");
    if let Some((leaks, options)) = &total.leakiest {
        println!("most leaks:       {leaks}, at {options}");
    }
    if let Some((comparison, options)) = &total.worst {
        println!("worst:            {options}");
        comparison.save(&arguments.output)?;
    }
    Ok(())
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    mode13::cli::Format::Png.check_output(&arguments.output, &arguments.map.source.paths)?;
    match arguments.sweep {
        Some(poses) => sweep(arguments, poses.get())?,
        None => compare(arguments)?,
    }
    println!("picture:          {}", arguments.output.display());
    Ok(())
}

fn main() -> ExitCode {
    if let Err(error) = run(&Arguments::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
