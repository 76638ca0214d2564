//! Extended memory: levels that are too large for 560 KiB, and the driver left as it was found.

use std::fs;
use std::path::Path;
use std::process::Command;

use mode13::Things;
use mode13::import::{Recorder, Source};
use tempfile::TempDir;

use crate::common::{begin, installed, random_input, setup};
use crate::disk::{Disk, complaint, xtask};

/// A small sector map, and then a grid that is too large for conventional memory.
fn write_large_game() -> TempDir {
    let folder = TempDir::new().unwrap();
    let (wall, floor) = ("#".repeat(256), format!("#{}#\n", ".".repeat(254)));
    let field = format!(
        "[level]\nlight = 80\n[map]\n{wall}\n{}{}{wall}\n",
        floor.replacen("#..", "!<.", 1),
        floor.repeat(253)
    );
    let manifest = "name = \"Large\"\nlevels = [\"yard\", \"field\"]\n";
    fs::create_dir(folder.path().join("levels")).unwrap();
    fs::write(folder.path().join("game.toml"), manifest).unwrap();
    fs::write(folder.path().join("levels/yard.udmf"), crate::playing::YARD).unwrap();
    fs::write(folder.path().join("levels/field.lvl"), field).unwrap();
    folder
}

/// That game's disk, the folder that it is from, and the KiB of XMS that it is said to need.
pub fn large_game() -> (Disk, TempDir, usize) {
    let (folder, disk) = (write_large_game(), Disk::empty());
    let output = xtask(&[folder.path()], &disk.path("")).output().unwrap();
    assert!(output.status.success(), "{}", complaint(&output));
    let said = String::from_utf8(output.stdout).unwrap();
    let kib = said.strip_suffix(" KiB of XMS\n").and_then(|it| it.rsplit(' ').next()?.parse().ok());
    (disk, folder, kib.expect(&said))
}

/// Writes `TEST.DEM`, of three seconds at random, and gives the line that the desktop program prints for it.
fn record(disk: &Disk, path: &Path, map: usize) -> String {
    let source = Source::open(&[path], &Default::default()).unwrap();
    let mut engine = begin(source.pack(map).unwrap(), setup(Things::All, 3));
    let (mut recorder, mut random) =
        (Recorder::begin(&engine, map as u16), fastrand::Rng::with_seed(1));
    for input in std::iter::repeat_with(|| [random_input(&mut random); 10]).take(21).flatten() {
        recorder.push(input);
        engine.tic(input, &mut ());
    }
    fs::write(disk.path("TEST.DEM"), recorder.finish(&engine)).unwrap();
    let mut desktop = Command::new(env!("CARGO_BIN_EXE_mode13"));
    desktop.args(["replay", "--headless"]).arg(disk.path("TEST.DEM"));
    let output = desktop.arg(path).output().unwrap();
    assert!(output.status.success(), "{}", complaint(&output));
    String::from_utf8(output.stdout).unwrap().trim().into()
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_large_level_replays_from_xms_and_without_it_says_what_it_needs() {
    let (mut disk, folder, kib) = large_game();
    let expected = record(&disk, folder.path(), 1);
    assert_eq!(disk.run(&["MODE13 /REPLAY TEST.DEM"]), [expected.as_str()]);
    // DOSBox has 632 KiB free, of which LOADFIX takes some.
    assert_eq!(disk.run(&["LOADFIX -300", "MODE13 /REPLAY TEST.DEM"]).last(), Some(&expected));
    let said = disk.run(&["LOADFIX -385", "MODE13"]);
    assert!(
        said[said.len() - 2].ends_with("KiB of conventional memory, and 247 are free."),
        "{said:?}"
    );

    disk.mib = 1;
    let refusal = format!("MODE13 needs {kib} KiB of extended memory, and 0 are free.");
    let said = disk.run(&["LOADFIX -72", "MODE13"]);
    assert_eq!(
        said[said.len() - 3..],
        [&refusal, "HIMEM.SYS gives it, or HIMEMX in FreeDOS.", "failed"]
    );
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn xms_and_a20_are_given_back_after_an_end_a_failure_and_a_fault() {
    let (disk, folder, _) = large_game();
    record(&disk, folder.path(), 1);
    disk.assemble("xms");
    let last_words = |command| {
        let said = disk.run(&["XMS", command, "XMS"]);
        assert!(said[0].starts_with("0000 3") && said.last() == said.first(), "{said:?}");
        said[1].clone()
    };
    assert!(last_words("MODE13 /REPLAY TEST.DEM").starts_with("210 tics"));
    assert_eq!(last_words("MODE13 /MAP 3"), "The maps are numbered 1 to 2.");

    disk.make_play_fault("MODE13.OVL");
    assert!(last_words("MODE13 /REPLAY TEST.DEM").starts_with("MODE13 has a bug: fault 6"));
}

#[test]
#[ignore = "needs DOSBox, Freedoom, NASM and rust-src"]
fn a_map_of_freedoom_replays_on_a_pc_of_4_mib_and_one_of_2_is_told_why_not() {
    let wad = installed("freedoom1.wad");
    let mut disk = Disk::of(&[&wad, "--map".as_ref(), "E1M1".as_ref()]);
    let expected = record(&disk, &wad, 0);
    disk.mib = 4;
    assert_eq!(disk.run(&["MODE13 /REPLAY TEST.DEM"]), [expected]);
    disk.mib = 2;
    let said = disk.run(&["MODE13"]);
    assert!(said[0].ends_with("KiB of extended memory, and 960 are free."), "{said:?}");
}
