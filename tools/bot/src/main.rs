//! `cargo bot`: lets the bot play the maps of a source.

use std::error::Error;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use mode13::cli::inputs;
use mode13::cli::{Format, MapArgs, start, write_file};
use mode13::{Engine, Skill, Status, TICS_PER_SECOND};
use mode13_bot::{Played, Style};

/// Plays each map of a source from its start with a new game's kit, and says how it went.
#[derive(Parser)]
#[command(bin_name = "cargo bot")]
struct Arguments {
    #[command(flatten)]
    map: MapArgs,

    /// How it plays
    #[arg(long, value_enum, default_value_t)]
    style: Style,

    /// How hard it is
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    skill: u8,

    /// Take no damage
    #[arg(long)]
    no_damage: bool,

    /// List what the ghost does, and where its search stalls
    #[arg(short, long)]
    verbose: bool,

    /// A folder in which to write a demo of each, as 1.demo and so on
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
}

fn summary(engine: &Engine, arguments: &Arguments, played: &Played) -> String {
    let outcome = match engine.status() {
        Status::Completed { .. } => "finished",
        Status::Dead => "died",
        _ => "gave up",
    };
    let tally = engine.tally();
    let details = if arguments.style == Style::Ghost {
        let rank = (engine.has_stealth() && played.stuck.is_none())
            .then(|| format!(", as a {:?}", tally.rank()));
        format!(
            "{} of {} treasures, {} knock-outs and {} bodies found{}",
            tally.treasure,
            tally.treasures,
            tally.knockouts,
            tally.bodies_found,
            rank.unwrap_or_default()
        )
    } else {
        let health = engine.inventory().health();
        format!("{health} health and {} of {} kills", tally.kills, tally.monsters)
    };
    let seconds = tally.tics / TICS_PER_SECOND;
    let at = engine.player().position;
    let mut text = format!(
        "{}: {outcome} after {seconds} s at {:.1},{:.1}, with {details}",
        engine.name(),
        at.x,
        at.y
    );
    if let Some(stuck) = &played.stuck {
        text += &format!("\n{stuck}").replace('\n', "\n  ");
    }
    for line in played.log.iter().filter(|_| arguments.verbose) {
        text += &format!("\n  {line}");
    }
    text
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
        let played = mode13_bot::play_as(arguments.style, &mut engine, index as u16);
        if let Some(folder) = &arguments.output {
            let path = folder.join(format!("{}.demo", index + 1));
            Format::Demo.check_output(&path, inputs(&source))?;
            write_file(&path, &played.demo)?;
        }
        match writeln!(std::io::stdout(), "{}", summary(&engine, arguments, &played)) {
            // Nobody is reading, as after `head`, so only demos are worth going on for.
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                if arguments.output.is_none() {
                    break;
                }
            }
            written => written.map_err(|error| format!("standard output: {error}"))?,
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let outcome = run(&Arguments::parse()).inspect_err(|error| eprintln!("error: {error}"));
    outcome.map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
