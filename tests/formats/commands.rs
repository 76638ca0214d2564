//! The program's commands that need no display.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use crate::common::wolf::Set;
use crate::common::{frame, play, pose};
use crate::wolf_sets::written;

const ROOM: &str = "#####\n#>.*#\n#...#\n#####\n";

/// The exit status, standard output and standard error.
pub fn run(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mode13"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn json_of(folder: &Path, arguments: &str) -> Value {
    let (status, output, messages) = run(folder, arguments);
    assert_eq!((status, &*messages), (0, ""));
    serde_json::from_str(&output).unwrap()
}

#[test]
fn info_prints_each_map_as_json() {
    let folder = written(&Set::sample());
    let maps = json!([
        { "name": "Sample", "start": { "x": 2.5, "y": 2.5, "angle": 0 }, "monsters": 3,
          "width": 12, "height": 8, "walls": 43, "doors": 2, "pushwalls": 1 },
        { "name": "Sixteen letters!", "start": null, "monsters": 0,
          "width": 3, "height": 2, "walls": 1, "doors": 0, "pushwalls": 0 },
    ]);
    assert_eq!(json_of(folder.path(), "info . --json"), json!({ "maps": maps }));
    assert_eq!(
        json_of(folder.path(), "info --json GAMEMAPS.WL1 MAPHEAD.WL1"),
        json!({ "maps": maps })
    );
    assert!(run(folder.path(), "info .").1.contains("2.5,2.5 facing 0°"));
}

#[test]
fn shot_writes_the_frame_as_an_indexed_png() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("room.lvl"), ROOM).unwrap();
    let quiet = (0, String::new(), String::new());
    assert_eq!(
        run(folder.path(), "shot room.lvl --at 1.25,2.5 --angle -330 --bare -o out.png"),
        quiet
    );

    let file = std::io::Cursor::new(fs::read(folder.path().join("out.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut pixels = vec![0; 64_000];
    let info = reader.next_frame(&mut pixels).unwrap();
    assert_eq!((info.width, info.height, info.color_type), (320, 200, png::ColorType::Indexed));
    let mut engine = play(ROOM);
    engine.set_eye(Some(pose(1.25, 2.5, 30))).unwrap();
    let vga = frame(&mut engine);
    assert!(pixels == vga.memory().as_flattened());
    assert_eq!(
        reader.info().palette.as_deref(),
        Some(vga.dac().0.map(|colour| colour.to_rgb8()).as_flattened())
    );
}

#[test]
fn bench_reports_the_time_of_a_frame() {
    let report = json_of(Path::new("."), "bench --frames 5 --portable --json");
    assert!(report["us_per_frame"].as_f64().unwrap() > 0.0);
    assert_eq!((&report["frames"], &report["kernels"]), (&json!(5), &json!("portable")));
    let report = json_of(Path::new("."), "bench --frames 5 --kernels portable --json");
    assert_eq!(report["kernels"], "portable");
}

#[test]
fn bad_input_exits_1_and_bad_usage_2_and_neither_touches_a_file() {
    let folder = written(&Set::sample());
    fs::write(folder.path().join("room.lvl"), ROOM).unwrap();
    fs::write(folder.path().join("notes.txt"), "").unwrap();
    let cases = [
        ("info missing.lvl", 1, "missing.lvl: there is no such file"),
        ("info notes.txt", 1, "notes.txt: mode13 cannot open this"),
        ("info room.lvl .", 1, "only one level or set"),
        ("shot . --map 9 -o out.png", 1, "there is no map 9"),
        (
            "shot room.lvl --at -1,2 -o out.png",
            1,
            "--at -1,2: that place is outside the map; the map is 5×4",
        ),
        ("shot room.lvl -o room.lvl", 1, "will not be overwritten"),
        ("shot . -o VSWAP.WL1", 1, "will not be overwritten"),
        ("shot -o nowhere/out.png", 1, "out.png: cannot be written"),
        ("room.lvl --at 0.5,0.5", 1, "inside a wall"),
        ("shot", 2, "--output"),
        ("shot --fov 101 -o out.png", 2, "from 45 to 100"),
        ("shot --at 3 -o out.png", 2, "two numbers"),
        ("bench --frames 0", 2, "--frames"),
        ("--skill 5", 2, "1, 2, 3 or 4"),
    ];
    for (arguments, expected_status, expected) in cases {
        let (status, output, messages) = run(folder.path(), arguments);
        assert_eq!((status, &*output), (expected_status, ""), "{arguments}");
        assert!(messages.contains(expected), "{arguments}: {messages}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("room.lvl")).unwrap(), ROOM);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}

#[test]
fn a_doom_editors_flags_choose_the_files_the_map_and_the_things() {
    use crate::common::wad::{ALWAYS, Map, Sector, file};
    let folder = tempfile::tempdir().unwrap();
    let (plain, mut guarded) = (Map::row(&[Sector::PLAIN]), Map::row(&[Sector::PLAIN; 2]));
    guarded.add_thing(3001, [300, 128], ALWAYS);
    fs::write(folder.path().join("game.wad"), file("IWAD", &plain.doom("MAP01"))).unwrap();
    let maps = [plain.doom("MAP02"), guarded.doom("MAP07"), guarded.doom("E2M3")].concat();
    fs::write(folder.path().join("mine.wad"), file("PWAD", &maps)).unwrap();
    let shot = |arguments: &str| {
        assert_eq!(
            run(folder.path(), &format!("shot -o shot.png {arguments}")).0,
            0,
            "{arguments}"
        );
        fs::read(folder.path().join("shot.png")).unwrap()
    };
    let ours = shot("game.wad mine.wad --map MAP07 --things decor");
    assert!(shot("-iwad game.wad -file mine.wad -warp 07 -nomonsters") == ours);
    assert!(shot("-iwad game.wad -file mine.wad -warp map07 +sv_cheats 1 -nomonsters") == ours);
    assert!(shot("-iwad game.wad -file mine.wad -warp 07") != ours);
    assert!(shot("-file mine.wad -warp 2 3 -iwad game") == shot("game.wad mine.wad --map E2M3"));
    let missing = run(folder.path(), "info -iwad nosuch -file art").2;
    assert_eq!(missing, "error: nosuch: there is no such file or folder\n");
}

#[test]
fn each_shell_gets_a_script_that_knows_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let (status, script, _) = run(Path::new("."), &format!("completions {shell}"));
        assert!(
            status == 0 && ["budget", "no-clip"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}

#[test]
fn tables_needs_no_checkout() {
    let folder = tempfile::tempdir().unwrap();
    let (status, table, summary) =
        run(folder.path(), "tables sin -n 4 --span -90..270 --format Q8.8");
    assert_eq!((status, &*table), (0, "index,SIN_TABLE\n0,-256\n1,0\n2,256\n3,0\n"));
    assert!(summary.starts_with("SIN_TABLE: 4 entries of Q8.8"), "{summary}");
    for (arguments, expected, message) in [
        ("tables", 1, "`mode13 tables sin`"),
        ("tables sqrt --unit turns", 2, "Usage: mode13 tables"),
    ] {
        let (status, _, messages) = run(folder.path(), arguments);
        assert!(status == expected && messages.contains(message), "{arguments}: {messages}");
    }
}
