//! `mode13 export --to dos`, which builds the sources that the program carries.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use crate::disk::{Disk, complaint};

fn export(game: &Path, name: &str, disk: &Disk) -> Output {
    let mut export = Command::new(env!("CARGO_BIN_EXE_mode13"));
    export.arg("export").arg(game).args(["--to", "dos", "--name", name, "-o"]).arg(disk.path(""));
    export.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
    export.output().unwrap()
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn the_program_has_the_games_name_and_replaces_only_an_earlier_one() {
    let disk = Disk::empty();
    let level = disk.path("hall.lvl");
    fs::write(&level, "#####\n#>..!\n#####").unwrap();
    let output = export(&level, "The Red Sky", &disk);
    assert!(output.status.success(), "{}", complaint(&output));
    let said = disk.run(&["REDSKY /BENCH", "REDSKY /?"]);
    assert!(said[0].contains(" fps: ") && said[1].starts_with("Usage: REDSKY [/MAP"), "{said:?}");

    let others = vec![b'M'; fs::read(disk.path("REDSKY.EXE")).unwrap().len()];
    for file in ["SETUP.EXE", "1.SAV"] {
        fs::write(disk.path(file), &others).unwrap();
    }
    let refusal = complaint(&export(&level, "Setup", &disk));
    assert!(refusal.contains("SETUP.EXE: this is not of an earlier build"), "{refusal}");
    assert!(disk.path("REDSKY.EXE").exists());

    // Nothing is compiled a second time, so there is no progress to tell of.
    let output = export(&level, "Dusk", &disk);
    assert_eq!((output.status.code(), &*complaint(&output)), (Some(0), ""));
    assert!(disk.path("DUSK.EXE").exists() && !disk.path("REDSKY.EXE").exists());
    assert!(["SETUP.EXE", "1.SAV"].iter().all(|file| fs::read(disk.path(file)).unwrap() == others));
}
