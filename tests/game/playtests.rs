//! The ways to try one room of a level.

use mode13::cli::ViewArgs;
use mode13::{Setup, Status};

use crate::common::wad::Map;
use crate::common::{begin, frame, hold, level, pose, position, random_input, wait};
use crate::saves::{load, save};
use crate::sector_moves::room;

const CELLS: &str = "[legend]\nw = thing watchman, facing west\n[map]\n######\n#>w#.#\n######";

fn trying(no_clip: bool, no_damage: bool) -> Setup {
    let mut setup = Setup::default();
    (setup.no_clip, setup.no_damage) = (no_clip, no_damage);
    setup
}

#[test]
fn with_no_clipping_the_player_goes_through_all_as_far_as_the_edge_of_the_map() {
    let sectors = Map::row(&[room(0, 128), room(0, 0), room(100, 228)]).source().pack(0).unwrap();
    for (pack, wall, edge) in [(level(CELLS), 3.0, 5.99), (sectors, 4.0, 12.0)] {
        let [stopped, free] = [false, true].map(|no_clip| {
            let mut engine = begin(pack.clone(), trying(no_clip, true));
            hold(&mut engine, 300, |input| input.forward = true);
            position(&engine).0
        });
        assert!(stopped < wall && free > edge, "{stopped} and {free}");

        let (mut engine, mut random) =
            (begin(pack, trying(true, true)), fastrand::Rng::with_seed(1));
        for _ in 0..300 {
            let input = random_input(&mut random);
            (0..20).for_each(|_| engine.tic(input, &mut ()));
            frame(&mut engine);
        }
    }
}

#[test]
fn with_no_damage_nothing_hurts_and_a_save_keeps_that() {
    let source = mode13::import::Source::from_level_text("cells", CELLS).unwrap();
    let outcomes = [false, true].map(|no_damage| {
        let mut engine =
            load(&source, &save(&begin(level(CELLS), trying(false, no_damage)))).unwrap();
        wait(&mut engine, 3000);
        (engine.status(), engine.inventory().health())
    });
    assert_eq!(outcomes, [(Status::Dead, 0), (Status::Playing, 100)]);
}

#[test]
fn the_readout_is_in_the_units_that_at_takes() {
    let mut grid = begin(level(CELLS), Setup::default());
    grid.place_player(pose(4.5, 1.375, -90)).unwrap();
    assert_eq!(ViewArgs::of_eye(&grid), "--at 4.50,1.38 --angle 270");
    let mut sectors = begin(Map::row(&[room(0, 128)]).source().pack(0).unwrap(), Setup::default());
    sectors.place_player(pose(100.0 / 64.0, -30.0 / 64.0, 45)).unwrap();
    assert_eq!(ViewArgs::of_eye(&sectors), "--at 100,30 --angle 45");
}
