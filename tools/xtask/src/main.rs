//! The project's chores: `cargo xtask`.

#[path = "../../../src/bin/mode13/pc/costs.rs"]
#[expect(dead_code, reason = "only the instructions are checked here")]
mod costs;
#[path = "../../../src/bin/mode13/export/cross.rs"]
mod cross;
#[path = "../../../src/bin/mode13/export/dos/mod.rs"]
mod dos;
mod dos_disk;
mod dosbox;
mod ir;
mod nodes;
mod rules;
mod thumb;
mod workshop;

use std::process::ExitCode;

use clap::Parser;

/// What went wrong, in words.
type Failure = Box<dyn std::error::Error>;

/// The chores of the mode13 project.
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask")]
enum Chore {
    /// Check the 1992 rules, and that each check fails on a planted violation
    Rules(rules::Arguments),
    /// Build the DOS program and its data
    Dos(dos_disk::Arguments),
    /// Time the DOS program in DOSBox, and compare the cycle model with that
    Dosbox(dosbox::Arguments),
    /// Time the node builder against an installed ZDBSP
    Nodes(nodes::Arguments),
    /// Link the engine for a Cortex-M0, and print its sizes
    Thumb,
}

fn main() -> ExitCode {
    let outcome = match Chore::parse() {
        Chore::Rules(arguments) => rules::run(&arguments),
        Chore::Dos(arguments) => dos_disk::run(&arguments),
        Chore::Dosbox(arguments) => dosbox::run(&arguments),
        Chore::Nodes(arguments) => nodes::run(&arguments),
        Chore::Thumb => thumb::run(),
    };
    outcome.map_or_else(
        |failure| {
            eprintln!("error: {failure}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
