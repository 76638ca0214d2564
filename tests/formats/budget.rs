//! `mode13 budget`, and through it the model of the machines.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::commands::{json_of, run};
use crate::common::wolf::{Map, Set};
use crate::wolf_sets::written;

fn number(report: &Value, name: &str) -> f64 {
    report[name].as_f64().unwrap()
}

/// Rooms, passages and doors of the usual sizes, with things in them.
fn like_wolfenstein() -> Set {
    let rows = [
        "##########################",
        "#.....##2222222222##.....#",
        "#.b...##2b......b2##..g..#",
        "#..>..|..........|.......#",
        "#.....##2...g....2##.b...#",
        "###-####2........2####.###",
        "###.####2b......b2####.###",
        "###.####2222-22222####.###",
        "#.....#####...########.###",
        "#..g..|................###",
        "#b....#####...############",
        "##########################",
    ];
    Set { maps: vec![Some(Map::of("Rooms", &rows))], has_copies: true }
}

#[test]
fn a_scene_like_wolfenstein_comes_near_the_published_frame_rates() {
    let folder = written(&like_wolfenstein());
    for (cpu, near) in [("286-12", 6.3..7.7), ("286-25", 17.0..21.0), ("386-40", 20.0..34.0)] {
        let report = json_of(
            folder.path(),
            &format!("budget . --cpu {cpu} --view 304x152 --rays full --json"),
        );
        assert!(near.contains(&number(&report, "modelled_fps")), "{report:#}");
        let is_slow_card = number(&report, "uncalibrated_fps") > number(&report, "modelled_fps");
        assert_eq!(is_slow_card, cpu == "286-12");
    }
}

#[test]
fn the_built_in_levels_fit_1992_and_the_grids_make_15_frames_a_second_on_the_286_25() {
    let info = json_of(Path::new("."), "info --json");
    let levels = info["maps"].as_array().unwrap();
    let are_grids = Vec::from_iter(levels.iter().map(|level| level.get("sectors").is_none()));
    assert_eq!(are_grids, [true, true, true, true, true, false, true, false]);
    for (level, is_grid) in (1..).zip(are_grids) {
        let report = json_of(Path::new("."), &format!("budget --map {level} --json"));
        assert_eq!((&report["cpu"], &report["fits"]), (&"286-25".into(), &true.into()));
        // A sector map is played with the turbo button on.
        let least_fps = if is_grid { 15.0 } else { 3.0 };
        assert!(number(&report, "modelled_fps") >= least_fps, "{report:#}");
        assert!(number(&report, "worst_fps") < number(&report, "modelled_fps"));
        assert_eq!(report["cells_sampled"], report["open_cells"]);
        assert_eq!(number(&report, "max_writes_per_pixel"), 1.0);
        let [state, tables, pack] =
            ["state_bytes", "table_bytes", "pack_bytes"].map(|name| number(&report, name));
        assert!(state <= 65_536.0 && tables <= 16_384.0 && pack <= 300.0 * 1024.0, "{report:#}");
        let sectors = number(&report, "sector_state_bytes");
        assert_eq!(sectors == 0.0, is_grid);
        assert_eq!(state + tables + pack + sectors, number(&report, "total_bytes"));
    }
}

#[test]
fn each_remedy_is_really_cheaper() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("hall.lvl"),
        "..........\n..*....*..\n....>.....\n..........\n..........",
    )
    .unwrap();
    let rate = |view, rays, floors| {
        let arguments =
            format!("budget hall.lvl --view {view} --rays {rays} --floors {floors} --json");
        number(&json_of(folder.path(), &arguments), "modelled_fps")
    };
    let full = rate("320x200", "full", "textured");
    assert!(rate("224x112", "full", "textured") > 1.8 * full);
    // A row of floor crosses as many squares of light with half the rays.
    assert!(rate("320x200", "half", "textured") > 1.3 * full);
    assert!(rate("320x200", "full", "flat") > 1.4 * full);
}

#[test]
fn the_worst_pose_is_among_the_crowd_and_the_map_is_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let level = "[legend]\np = thing pillar\n[map]\n>...#.....pp\n....+.....pp\n....#.....pp\n############\n..pppppppppp";
    fs::write(folder.path().join("a.lvl"), level).unwrap();
    let worst = &json_of(folder.path(), "budget a.lvl --json -o cost.png")["worst_pose"];
    assert!(number(worst, "x") > 5.0 && number(worst, "y") < 3.0, "{worst}");

    let file = std::io::Cursor::new(fs::read(folder.path().join("cost.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    // Cells are 32 pixels, and the map is centred in 960. A higher index is a dearer cell.
    let cell = |column: usize, row: usize| pixels[(32 * row + 16) * 960 + 288 + 32 * column + 2];
    assert!(cell(9, 1) > cell(1, 1) && cell(1, 1) >= 128);
    assert_eq!(cell(0, 4), 0, "what cannot be reached is left out");
}

#[test]
fn a_level_that_is_too_large_is_told_so() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("vast.lvl"),
        format!(">#\n{}", ("#".repeat(256) + "\n").repeat(255)),
    )
    .unwrap();
    let (status, text, _) = run(folder.path(), "budget vast.lvl");
    assert!(
        status == 0
            && text
                .lines()
                .any(|line| line.starts_with("Working memory") && line.ends_with("OVER")),
        "{text}"
    );
    assert_eq!(json_of(folder.path(), "budget vast.lvl --cpu turbo --json")["modelled_fps"], 70.1);
}
