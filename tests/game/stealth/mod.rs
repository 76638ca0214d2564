//! Lamps, coins, floors, knock-outs, bodies and bells, and what a fight from the front costs.

mod bodies;
mod fights;
mod lamps;
mod noises;
mod rules;
mod saves;

use mode13::import::{PackBuf, Source};
use mode13::internals::senses::light_at;
use mode13::{Engine, Things};

use crate::common::{begin, level, operate, pose, setup, wait};

const LEGEND: &str = "
fade = 0
[legend]
w = thing watchman, facing west
e = thing watchman, facing east
s = thing watchman, facing south
m = thing marksman, facing west
h = thing hound, facing east
W = thing warden, facing west
E = thing warden, facing east
f = thing brazier
C = thing chandelier
B = thing bell
F = thing beacon
r = thing revolver
$ = thing coins
_ = floor floor_gravel
= = floor floor_carpet
";

/// A level with `light` per cent of full light, and more lines of legend.
fn text(light: u8, legend: &str, map: &str) -> String {
    format!("light = {light}{LEGEND}{legend}\n[map]\n{map}")
}

fn play(light: u8, map: &str) -> Engine<'static> {
    begin(level(&text(light, "", map)), setup(Things::All, 2))
}

/// The pack of a game that has these `rules`, one level, and perhaps more files.
fn with_rules(rules: &str, level: &str, files: &[(&str, &[u8])]) -> Result<PackBuf, String> {
    let folder = tempfile::tempdir().unwrap();
    let texts = [("game.toml", ""), ("rules.toml", rules), ("levels/a.lvl", level)];
    for (name, bytes) in texts.map(|(name, text)| (name, text.as_bytes())).iter().chain(files) {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    let source = Source::open(&[folder.path().to_owned()], &Default::default());
    source.and_then(|source| source.pack(0)).map_err(|error| error.to_string())
}

fn go(engine: &mut Engine, x: f64, y: f64, degrees: i32) {
    engine.place_player(pose(x, y, degrees)).unwrap();
}

/// Presses the use key at a place, and lets it go.
fn use_at(engine: &mut Engine, x: f64, y: f64, degrees: i32) {
    go(engine, x, y, degrees);
    operate(engine);
    wait(engine, 1);
}

fn light(engine: &Engine, x: f64, y: f64) -> u8 {
    light_at(engine, pose(x, y, 0).position)
}

/// Waits up to `most` tics for something, and says whether it came.
fn comes(engine: &mut Engine, most: u32, has_come: impl Fn(&Engine) -> bool) -> bool {
    (0..most).any(|_| {
        wait(engine, 1);
        has_come(engine)
    })
}

/// A thing of a sector map, on the middle line of its rooms. `x` is in cells.
fn thing(name: &str, x: f64, keys: &str) -> String {
    format!("thing {{ name = \"{name}\"; x = {}; y = 64; {keys} }}\n", x * 64.0)
}

#[test]
fn a_corner_that_only_just_catches_the_player_is_rounded() {
    // The doorway's middle is at 2.5, and a body fits within 0.22 of that.
    for (south, gets_through) in [(2.1, true), (2.9, true), (1.8, false), (3.2, false)] {
        let mut engine = crate::common::stroll("######\n#>.#.#\n#....#\n#..#.#\n######");
        engine.place_player(crate::common::pose(1.5, south, 0)).unwrap();
        crate::common::hold(&mut engine, 150, |input| input.forward = true);
        assert_eq!(crate::common::position(&engine).0 > 4.0, gets_through, "from {south}");
    }
}

#[test]
fn a_guard_who_goes_to_a_coin_keeps_his_back_turned_for_four_seconds() {
    let mut engine = crate::game(20, "############\n#>.........#\n#.....e....#\n############");
    crate::common::hold(&mut engine, 1, |input| input.throw = true);
    let poses = Vec::from_iter((0..900).filter_map(|_| {
        crate::common::wait(&mut engine, 1);
        let guard = crate::monster(&engine, 0);
        (guard.ai_state == Some(mode13::internals::AiState::SEARCHING)).then_some(guard.pose)
    }));
    let still = poses.chunk_by(|one, next| one == next).map(<[_]>::len).max();
    assert!(still >= Some(4 * 70), "{still:?} tics");
}
