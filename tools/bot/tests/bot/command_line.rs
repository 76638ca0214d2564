//! The program.

use std::process::Command;

use mode13::Saved;

fn bot(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bot"));
    command.args(arguments.split(' '));
    command
}

#[test]
fn a_reader_that_has_gone_is_no_failure_and_costs_no_demo() {
    let folder = tempfile::tempdir().unwrap();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = bot("--style rusher -o").arg(folder.path()).stdout(writer).output().unwrap();
    assert_eq!((output.status.code(), &*String::from_utf8_lossy(&output.stderr)), (Some(0), ""));
    assert!(folder.path().join("5.demo").exists());
}

#[test]
fn the_ghost_records_a_demo_and_lists_what_it_did() {
    let folder = tempfile::tempdir().unwrap();
    let output =
        bot("--style ghost --skill 2 --map 1 --verbose -o").arg(folder.path()).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.starts_with("The Gatehouse: finished") && text.contains(": sneaks\n"), "{text}");
    assert!(Saved::new(&std::fs::read(folder.path().join("1.demo")).unwrap()).unwrap().is_demo());
}
