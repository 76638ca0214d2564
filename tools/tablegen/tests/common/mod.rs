//! Running programs in a scratch folder.

use std::path::Path;
use std::process::{Command, Output};

pub const TABLEGEN: &str = env!("CARGO_BIN_EXE_tablegen");

/// Runs `program` in `folder`. The arguments are separated by spaces.
pub fn run(folder: &Path, program: &str, arguments: &str) -> Output {
    let mut command = Command::new(program);
    command.current_dir(folder).args(arguments.split_whitespace());
    command.output().unwrap_or_else(|cause| panic!("cannot run {program}: {cause}"))
}

/// The standard output of a run that must succeed.
pub fn succeed(folder: &Path, program: &str, arguments: &str) -> Vec<u8> {
    let output = run(folder, program, arguments);
    let messages = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{program} {arguments}: {messages}");
    output.stdout
}
