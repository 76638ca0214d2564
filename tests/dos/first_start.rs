//! With no settings, the program times itself and keeps the detail that suits the PC.

use std::fs;

use mode13::Detail;
use mode13::shell::Settings;

use crate::desktop::{Process, patiently};
use crate::disk::Disk;

/// The detail that `command` stores, on a PC that has no settings yet.
fn chosen(disk: &Disk, command: &str) -> Detail {
    let path = disk.path("MODE13.CFG");
    assert!(!path.exists());
    let _dosbox = Process::start(&mut disk.dosbox(&[command.into()]));
    let bytes = patiently(|| fs::read(&path).map_err(|error| error.to_string())).unwrap();
    Settings::from_bytes(&bytes).unwrap().detail
}

/// The switches that ask for `detail`.
fn switches(detail: Detail) -> String {
    let flags = [
        (detail.fast_walls, " /FAST"),
        (detail.half_rays, " /HALF"),
        (detail.flat_floors, " /FLAT"),
    ];
    let flags = String::from_iter(flags.iter().filter(|flag| flag.0).map(|flag| flag.1));
    format!("/VIEW {}{flags}", detail.view.width())
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_fast_pc_gets_the_best_detail_and_one_that_is_too_slow_for_any_gets_the_fastest() {
    let mut disk = Disk::of(&[]);
    assert_eq!(switches(chosen(&disk, "MODE13")), "/VIEW 304");
    // For the sector map, the other build does the timing.
    for command in ["MODE13", "MODE13 /MAP 8"] {
        fs::remove_file(disk.path("MODE13.CFG")).unwrap();
        disk.cycles = 600;
        assert_eq!(switches(chosen(&disk, command)), "/VIEW 128 /FAST /HALF /FLAT");
    }
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_slow_pc_gets_a_detail_that_makes_15_frames_a_second_and_not_many_more() {
    let mut disk = Disk::of(&[]);
    disk.cycles = 3000;
    let switches = switches(chosen(&disk, "MODE13"));
    let said = disk.run(&[&format!("MODE13 /BENCH {switches}")]);
    let fps: f64 = said[0].split(' ').next().unwrap().parse().unwrap();
    assert!((15.0..26.0).contains(&fps), "{switches}: {said:?}");
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_benchmark_and_a_replay_choose_nothing() {
    let disk = Disk::of(&[]);
    let said = disk.run(&["MODE13 /BENCH", "MODE13 /REPLAY 1.DEM"]);
    assert!(said[0].contains("304x152") && said[1].contains("level completed"), "{said:?}");
    assert!(!disk.path("MODE13.CFG").exists());
}
