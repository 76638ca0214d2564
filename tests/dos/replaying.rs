//! `/REPLAY`: the same inputs give the same state and pixels on a 386.

use std::fs;
use std::process::Command;

use crate::disk::Disk;

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn every_built_in_level_replays_to_the_hashes_of_the_desktop_program() {
    let disk = Disk::of(&[]);
    for demo in (1..=8).map(|number| format!("{number}.DEM")) {
        let mut desktop = Command::new(env!("CARGO_BIN_EXE_mode13"));
        let output = desktop.args(["replay", "--headless"]).arg(disk.path(&demo)).output().unwrap();
        let expected = String::from_utf8(output.stdout).unwrap();
        assert!(expected.contains("level completed"), "{expected}");
        assert_eq!(disk.run(&[&format!("MODE13 /REPLAY {demo}")]), [expected.trim()]);
    }
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_demo_of_another_simulation_plays_and_says_that_it_may_go_differently() {
    let fixtures = crate::disk::root().join("tests/fixtures/4");
    let disk = Disk::of(&[&fixtures.join("hall.pack")]);
    let mut demo = fs::read(fixtures.join("hall.demo")).unwrap();
    demo[12] = 99;
    let (body, checksum) = demo.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
    fs::write(disk.path("LATER.DEM"), demo).unwrap();
    let said = disk.run(&["MODE13 /REPLAY LATER.DEM"]);
    let [outcome, warning] = &said[..] else { panic!("{said:?}") };
    assert!(outcome.contains("level completed"), "{outcome}");
    assert!(warning.ends_with("may go differently."), "{warning}");
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn what_is_not_a_demo_of_this_game_is_refused_with_its_cause() {
    let disk = Disk::of(&[]);
    let demo = fs::read(disk.path("1.DEM")).unwrap();
    let mut changed = demo.clone();
    changed[5000] ^= 1;
    let fixture = |name| fs::read(crate::disk::root().join("tests/fixtures").join(name)).unwrap();
    for (bytes, cause) in [
        (&[][..], "the file is empty"),
        (b"MZ and so on", "this is not a mode13 save or demo"),
        (&demo[..demo.len() - 1], "the file is damaged or cut short: its checksum is wrong"),
        (&changed, "the file is damaged or cut short: its checksum is wrong"),
        (&fixture("4/hall.demo"), "it is of a level that is not here, or has changed"),
        (&fixture("3/hall.demo"), "an earlier release made it, so open it in the desktop program"),
    ] {
        fs::write(disk.path("BAD.DEM"), bytes).unwrap();
        assert_eq!(
            disk.run(&["mode13 /replay BAD.DEM"]),
            [&format!("BAD.DEM: {cause}."), "failed"]
        );
    }
}
