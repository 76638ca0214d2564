//! The `mode13` program.

mod audio;
mod bench;
mod budget;
mod check;
mod detail;
mod diagram;
mod doom_flags;
mod export;
mod game;
mod game_and_lab;
mod gamepad;
mod info;
mod keys;
mod lab;
mod level;
mod music;
mod new;
mod nodes;
mod overlay;
mod pack;
mod pc;
mod play;
mod progress;
mod replay;
mod session;
mod settings;
mod shot;
mod standalone;
mod watcher;
mod window;
mod xray;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use mode13_tablegen::internals as tablegen;

/// Anything that ends the program with a message and status 1.
type Failure = Box<dyn std::error::Error>;

/// A first-person engine that lives within the limits of a 1992 PC.
///
/// With no command, it plays. Doom's flags, such as -iwad, -file, -warp and -skill, work too.
#[derive(Parser)]
#[command(name = "mode13", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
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
    /// Write a map's music, or a .song or .mid file, as a WAV
    Music(music::Arguments),
    /// List the maps of a source, and what they hold
    Info(info::Arguments),
    /// Report all that is wrong with a game, a level, a set or WADs
    Check(check::Arguments),
    /// Time the renderer on a full turn at the start
    Bench(bench::Arguments),
    /// Tell whether a level fits the memory and the speed of a 1992 PC
    Budget(budget::Arguments),
    /// Show a demo, check it, or write it as a GIF
    Replay(replay::Arguments),
    /// Watch each of the engine's ideas at work
    Lab(lab::Arguments),
    /// Make a small game to begin from
    New(new::Arguments),
    /// Write a source as one file that plays anywhere
    Pack(pack::Arguments),
    /// Make a web page, a DOS disk or a program of a game, to give to others
    Export(export::Arguments),
    /// Copy a WAD, with new nodes that Doom can read
    Nodes(nodes::Arguments),
    /// Generate a fixed-point table, as source code or as bytes
    #[command(after_help = tablegen::examples("mode13 tables"))]
    Tables(tablegen::Arguments),
    /// Print a script that makes a shell complete these commands
    Completions {
        /// The shell that is to read it
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    if let Some(outcome) = standalone::run() {
        return status_of(outcome);
    }
    let (arguments, ignored) = doom_flags::translate(std::env::args_os(), CommandLine::command());
    let CommandLine { command, play } = CommandLine::parse_from(arguments);
    if !ignored.is_empty() {
        eprintln!("warning: ignoring {}", ignored.join(", "));
    }
    let outcome = match command.unwrap_or(Command::Play(play)) {
        Command::Play(arguments) => play::run(&arguments),
        Command::Shot(arguments) => shot::run(&arguments),
        Command::Music(arguments) => music::run(&arguments),
        Command::Info(arguments) => info::run(&arguments),
        Command::Check(arguments) => match check::run(&arguments) {
            Ok(status) => return status,
            Err(failure) => Err(failure),
        },
        Command::Bench(arguments) => bench::run(&arguments),
        Command::Budget(arguments) => budget::run(&arguments),
        Command::Replay(arguments) => replay::run(&arguments),
        Command::Lab(arguments) => lab::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Pack(arguments) => pack::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Nodes(arguments) => nodes::run(&arguments),
        Command::Tables(arguments) => arguments.run("mode13 tables"),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut CommandLine::command(), "mode13", &mut script);
            report(String::from_utf8_lossy(&script).trim_end())
        }
    };
    status_of(outcome)
}

/// Reports a failure.
fn status_of(outcome: Result<(), Failure>) -> ExitCode {
    outcome.map_or_else(
        |failure| {
            eprintln!("error: {failure:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

/// The 64-bit FNV-1a hash, which is the same on every machine and in every release.
fn hash<'a>(bytes: impl IntoIterator<Item = &'a u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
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
