//! `tablegen`: `mode13 tables` as a program of its own, which builds even while the engine's listing
//! is out of date.

use std::process::ExitCode;

use clap::Parser;
use mode13_tablegen::internals::{Arguments, examples};

/// Generates correctly rounded fixed-point tables.
#[derive(Parser)]
#[command(name = "tablegen", version, after_help = examples("tablegen"))]
struct CommandLine {
    #[command(flatten)]
    arguments: Arguments,
}

fn main() -> ExitCode {
    match CommandLine::parse().arguments.run("tablegen") {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
