//! `cargo bot`: lets the bot play the maps of a source.

use std::error::Error;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use mode13::cli::inputs;
use mode13::cli::{Format, MapArgs, start, write_file};
use mode13::{Skill, Status, TICS_PER_SECOND};

/// Plays each map of a source from its start with a new game's kit, and says how it went.
#[derive(Parser)]
#[command(bin_name = "cargo bot")]
struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    /// How hard it is
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    skill: u8,

    /// Take no damage
    #[arg(long)]
    no_damage: bool,

    /// A folder in which to write a demo of each, as 1.demo and so on
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    let (source, chosen) = arguments.map.find()?;
    let mut setup = arguments.map.setup();
    setup.skill = Skill::new(arguments.skill).ok_or("there is no such skill")?;
    setup.no_damage = arguments.no_damage;
    for index in
        (0..source.map_count()).filter(|&index| arguments.map.map.is_none() || index == chosen)
    {
        let (pack, mut memory) = (source.pack(index)?, Vec::new());
        let mut engine = start(pack.pack(), &mut memory, setup);
        let demo = mode13_bot::play(&mut engine, index as u16);
        let outcome = match engine.status() {
            Status::Completed { .. } => "finished",
            Status::Dead => "died",
            _ => "gave up",
        };
        let (tally, health, at) =
            (engine.tally(), engine.inventory().health(), engine.player().position);
        let seconds = tally.tics / TICS_PER_SECOND;
        let kills = format!("{} of {}", tally.kills, tally.monsters);
        println!(
            "{}: {outcome} after {seconds} s at {:.1},{:.1}, with {health} health and {kills} kills",
            engine.name(),
            at.x,
            at.y
        );
        if let Some(folder) = &arguments.output {
            let path = folder.join(format!("{}.demo", index + 1));
            Format::Demo.check_output(&path, inputs(&source))?;
            write_file(&path, &demo)?;
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let outcome = run(&Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
