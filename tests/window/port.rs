//! `examples/port.rs`, driven by keys from the title to the ending.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use mode13::import::Source;
use mode13::internals::menu::{Menu, Scene};
use mode13::shell::Settings;
use mode13::{Engine, HEIGHT, Setup, Vga, WIDTH};

use crate::desktop::{Process, patiently};
use crate::game::program;

const HALL: &str = "name = Hall\nintro = First.\n[map]\n####\n#.>!\n####\n";
const YARD: &str = "namespace = \"mode13\"; title = \"Yard\"; intro = \"Second.\";
    vertex { x = 0; y = 0; } vertex { x = 0; y = 512; } vertex { x = 512; y = 0; }
    linedef { v1 = 0; v2 = 1; sidefront = 0; } linedef { v1 = 1; v2 = 2; sidefront = 0; }
    linedef { v1 = 2; v2 = 0; sidefront = 0; special = 11; }
    sidedef { sector = 0; texturemiddle = \"brick\"; } sector { heightceiling = 96; }
    thing { x = 60; y = 40; angle = 270; name = \"start\"; }";

/// What the terminal is sent for a scene of the menus over a map, without the move to its corner.
fn page(source: &Source, map: usize, scene: Scene) -> String {
    let pack = source.pack(map).unwrap();
    let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
    let mut engine = Engine::new(pack.pack(), &mut memory, Setup::default()).unwrap();
    let mut vga = Vga::new();
    Menu::new(scene, Settings::default()).draw(&mut engine, &mut vga, &mut ());
    let colour = |x: usize, y: usize| {
        let [red, green, blue] = vga.dac().0[usize::from(vga.memory()[y][x])].to_rgb8();
        format!("2;{red};{green};{blue}m")
    };
    let row = |y: usize| {
        let cell = |x| format!("\x1b[38;{}\x1b[48;{}▀", colour(x, y), colour(x, y + 4));
        (0..WIDTH).step_by(3).map(cell).collect::<String>() + "\x1b[0m\r\n"
    };
    (0..HEIGHT).step_by(8).map(row).collect()
}

#[test]
#[ignore = "builds an example, and plays in real time"]
fn the_example_port_plays_a_flat_game_from_its_title_to_its_ending() {
    let folder = tempfile::tempdir().unwrap();
    let manifest = "name = 'Two rooms'\nending = 'The end.'\nlevels = ['hall', 'yard']";
    fs::create_dir(folder.path().join("levels")).unwrap();
    for (file, text) in
        [("game.toml", manifest), ("levels/hall.lvl", HALL), ("levels/yard.udmf", YARD)]
    {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let source = Source::open(&[folder.path()], &Default::default()).unwrap();
    let flat = tempfile::tempdir().unwrap();
    let mut pack = program(folder.path());
    assert!(pack.args(["pack", ".", "--flat", "-o"]).arg(flat.path()).status().unwrap().success());

    let cargo = |command| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.current_dir(env!("CARGO_MANIFEST_DIR")).args([
            command,
            "--quiet",
            "--example",
            "port",
        ]);
        cargo
    };
    assert!(cargo("build").status().unwrap().success());
    let mut run = cargo("run");
    let mut port =
        Process::start(run.arg(flat.path()).stdin(Stdio::piped()).stdout(Stdio::piped()));
    let mut keys = port.0.stdin.take().unwrap();
    let mut terminal = BufReader::new(port.0.stdout.take().unwrap());
    let shown = Arc::new(Mutex::new(String::new()));
    let screen = shown.clone();
    std::thread::spawn(move || {
        loop {
            let mut frame = String::new();
            if (0..HEIGHT / 8).any(|_| !matches!(terminal.read_line(&mut frame), Ok(1..))) {
                return;
            }
            *screen.lock().unwrap() = frame;
        }
    });

    // Keys are lost while the screen fades, so they are typed until they have led the way.
    let mut type_until = |typed: &str, map, scene| {
        let wanted = page(&source, map, scene);
        let outcome = patiently(|| {
            for key in typed.bytes() {
                if shown.lock().unwrap().ends_with(&wanted) {
                    return Ok(());
                }
                keys.write_all(&[key]).unwrap();
                std::thread::sleep(Duration::from_millis(600));
            }
            Err(format!("no {scene:?} of map {map}"))
        });
        outcome.unwrap();
    };
    type_until("\r", 0, Scene::Intro);
    type_until(" ", 1, Scene::Intro);
    type_until(" ", 1, Scene::Ending);
    drop(keys);
    assert!(port.0.wait().unwrap().success());
}
