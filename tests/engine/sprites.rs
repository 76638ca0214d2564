use mode13::import::Source;
use mode13::internals::entities;
use mode13::{Engine, Setup, Skill, Things, Vga};

use crate::common::{engine, frame, level, play, pose, wolf};

const LEGEND: &str =
    "fade = 0\n[legend]\nb = thing barrel\nc = thing crate\np = thing pillar\n[map]\n";

fn view(map: &str) -> Vga {
    frame(&mut play(&format!("{LEGEND}{map}")))
}

#[test]
fn a_wall_hides_what_is_behind_it() {
    assert!(view("######\n#>.#b#\n######") == view("######\n#>.#.#\n######"));
    assert!(view("######\n#>.+b#\n######") == view("######\n#>.+.#\n######"));
    assert!(view("######\n#>..b#\n######") != view("######\n#>...#\n######"));
}

#[test]
fn the_nearer_sprite_covers_the_farther() {
    let [empty, near, both] =
        [">....", ">.c..", ">.cp."].map(|row| view(&format!("#######\n#{row}#\n#######")));
    let pixels = |vga: &Vga| vga.memory().as_flattened().to_vec();
    let (empty, near, both) = (pixels(&empty), pixels(&near), pixels(&both));
    assert!(both != near, "the pillar shows above the crate");
    assert!((0..empty.len()).all(|at| near[at] == empty[at] || both[at] == near[at]));
}

#[test]
fn a_monster_shows_the_side_that_is_toward_the_eye() {
    let folder = tempfile::tempdir().unwrap();
    let mut set = wolf::Set::sample();
    // A guard that faces east. Each of the sample's sprites is all the colour of its number.
    set.maps = vec![Some(wolf::Map::of(
        "Room",
        &[".......", ".......", ".......", "...g...", ".......", ".......", "......."],
    ))];
    set.write(folder.path());
    let mut engine =
        engine(Source::open(&[folder.path()], &Default::default()).unwrap().pack(0).unwrap());
    let around = [(2, 0), (2, -2), (0, -2), (-2, -2), (-2, 0), (-2, 2), (0, 2), (2, 2)];
    for (turn, (east, south)) in (0..).zip(around) {
        engine
            .set_eye(Some(pose(3.5 + f64::from(east), 3.5 + f64::from(south), 180 + 45 * turn)))
            .unwrap();
        assert_eq!(i32::from(frame(&mut engine).memory()[105][160]), 50 + turn);
    }
}

#[test]
fn things_and_skill_choose_what_is_there() {
    let pack = level(
        "[legend]\nb = thing barrel\nw = thing watchman\nW = thing warden, skill 3\n[map]\n>bwW",
    );
    let count = |things, skill| {
        let (mut setup, mut memory) =
            (Setup::default(), vec![0; Engine::memory_needed(&pack.pack())]);
        (setup.things, setup.skill) = (things, Skill::new(skill).unwrap());
        entities(&Engine::new(pack.pack(), &mut memory, setup).unwrap()).count()
    };
    assert_eq!(
        [
            count(Things::None, 4),
            count(Things::Decor, 4),
            count(Things::All, 2),
            count(Things::All, 3)
        ],
        [0, 1, 2, 3]
    );
}
