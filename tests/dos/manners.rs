//! What cannot be done gets one line, and the PC is left as it was found.

use std::fs;

use crate::disk::{Card, Disk};

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_pc_that_cannot_run_it_is_told_why() {
    let mut disk = Disk::of(&[]);
    disk.mib = 1;
    disk.assemble("pretend");
    assert_eq!(disk.run(&["PRETEND 286"]), ["MODE13 needs a 386 or a later processor.", "failed"]);
    let said = disk.run(&["PRETEND V86"]);
    let [refusal, cure, end] = &said[..] else { panic!("{said:?}") };
    assert!(refusal.starts_with("MODE13 cannot run under JEMMEX, EMM386"), "{said:?}");
    assert!(cure.contains("HIMEM alone") && cure.contains("Safe Mode") && end == "failed");

    // DOSBox has 632 KiB free, of which LOADFIX takes some.
    let said = disk.run(&["LOADFIX -200", "MODE13"]);
    let [.., line, end] = &said[..] else { panic!("{said:?}") };
    assert!(
        line.starts_with("MODE13 needs 5") && line.contains("and 43") && end == "failed",
        "{said:?}"
    );
    // The header counts the pages of 512 bytes that DOS loads.
    let exe = fs::read(disk.path("MODE13.EXE")).unwrap();
    let image = u16::from_le_bytes([exe[4], exe[5]]) / 2;
    let said = disk.run(&[&format!("LOADFIX -{}", 632 - image - 8), "MODE13"]);
    assert_eq!(
        said[said.len() - 2..],
        ["MODE13 needs more conventional memory than is free.", "failed"]
    );
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_sector_map_plays_in_560_kib_with_no_xms() {
    let mut disk = Disk::of(&[]);
    disk.mib = 1;
    let said = disk.run(&["LOADFIX -71", "MEM", "MODE13 /REPLAY 8.DEM"]);
    assert!(said.iter().any(|line| line.contains("560 Kb free conventional")), "{said:?}");
    assert!(said.last().unwrap().contains("level completed"), "{said:?}");
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_file_that_is_missing_or_damaged_is_named() {
    let disk = Disk::of(&[]);
    for file in ["GAME.DAT", "1.PAK", "4.SPK", "5.SND", "SAMPLES.DAT", "MODE13.OVL"] {
        fs::rename(disk.path(file), disk.path("HIDDEN")).unwrap();
        assert_eq!(disk.run(&["MODE13"]), [&format!("{file}: the file is missing."), "failed"]);
        fs::rename(disk.path("HIDDEN"), disk.path(file)).unwrap();
    }
    for (file, map) in [("2.PAK", 2), ("MODE13.OVL", 6)] {
        fs::write(disk.path(file), &fs::read(disk.path(file)).unwrap()[..100_000]).unwrap();
        let said = disk.run(&[&format!("MODE13 /MAP {map}")]);
        assert!(
            said[0].starts_with(file) && said[0].contains("damaged") && said[1..] == ["failed"],
            "{said:?}"
        );
    }
    assert!(disk.run(&["MODE13 /VIEW 100"])[0].starts_with("Usage: MODE13"));
    assert_eq!(disk.run(&["MODE13 /MAP 9"]), ["The maps are numbered 1 to 8.", "failed"]);
    assert!(disk.run(&["MODE13 /?"])[0].starts_with("Usage: MODE13"));
}

#[test]
#[ignore = "needs DOSBox, NASM and rust-src"]
fn a_benchmark_keeps_time_and_gives_back_the_screen_the_timer_and_the_keyboard() {
    let mut disk = Disk::of(&[]);
    disk.card = Card::SoundBlaster;
    disk.assemble("state");
    // The sector map makes one build hand the PC over to the other.
    let said = disk.run(&["STATE", "MODE13 /BENCH /SOUND /MAP 8", "STATE"]);
    let [before, report, after] = &said[..] else { panic!("{said:?}") };
    let numbers = |line: &str| {
        Vec::from_iter(line.split_whitespace().map(|it| u16::from_str_radix(it, 16).unwrap()))
    };
    let (before, after) = (numbers(before), numbers(after));
    assert_eq!(before[..5], after[..5]);
    assert!((17..=19).contains(&after[5]), "{said:?}");

    let words = Vec::from_iter(report.split(' '));
    let [fps, "fps:", frames, "frames", "of", "304x152", "in", tics, "tics"] = words[..] else {
        panic!("{report}")
    };
    let [fps, frames, tics] = [fps, frames, tics].map(|number| number.parse::<f64>().unwrap());
    assert!(frames > 0.0 && (fps - 70.0 * frames / tics).abs() < 0.051, "{report}");
    // By the BIOS's clock, which is an emulated one, the rest is a second of STATE and some loading.
    let seconds = f64::from(after[6].wrapping_sub(before[6])) / 18.2065;
    assert!((0.9..2.0).contains(&(seconds - tics / 70.0)), "{said:?}");
}
