//! The `mode13` program.

mod bench;
mod info;
mod overlay;
mod play;
mod session;
mod shot;
mod window;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Anything that ends the program with a message and status 1.
type Failure = Box<dyn std::error::Error>;

/// A first-person engine that lives within the limits of a 1992 PC.
///
/// With no command, it plays.
#[derive(Parser)]
#[command(name = "mode13", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    play: play::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Play in a window
    Play(play::Arguments),
    /// Save one frame as a 320×200 PNG
    Shot(shot::Arguments),
    /// List the maps of a source, and what they hold
    Info(info::Arguments),
    /// Time the renderer on a full turn at the start
    Bench(bench::Arguments),
}

fn main() -> ExitCode {
    let Arguments { command, play } = Arguments::parse();
    let outcome = match command.unwrap_or(Command::Play(play)) {
        Command::Play(arguments) => play::run(&arguments),
        Command::Shot(arguments) => shot::run(&arguments),
        Command::Info(arguments) => info::run(&arguments),
        Command::Bench(arguments) => bench::run(&arguments),
    };
    outcome.map_or_else(
        |failure| {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// Prints a result. A reader that has gone away, as `head` does, is no failure.
fn report(result: impl std::fmt::Display) -> Result<(), Failure> {
    match writeln!(std::io::stdout(), "{result}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(format!("standard output: {error}").into())
        }
        _ => Ok(()),
    }
}

/// Refuses an output file that is one of the `inputs`, or that looks like game data.
fn protect_inputs(
    output: &std::path::Path,
    inputs: &mode13::internals::SourceArgs,
) -> Result<(), Failure> {
    let Ok(target) = output.canonicalize() else { return Ok(()) };
    let mut sources =
        inputs.paths.iter().chain(&inputs.palette).filter_map(|path| path.canonicalize().ok());
    let is_picture =
        target.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("png"));
    let is_beside = |source: &std::path::Path| {
        target.parent() == Some(source) || target.parent() == source.parent()
    };
    if sources
        .any(|source| source == target || (!is_picture && target.is_file() && is_beside(&source)))
    {
        return Err(format!(
            "{}: this may be an input, so it will not be overwritten",
            output.display()
        )
        .into());
    }
    Ok(())
}
