//! Walking, doors and pushwalls.

use fastrand::Rng;
use mode13::internals::records::Content;
use mode13::internals::{content, door_gaps, sliding_walls};
use mode13::{Angle, Engine, PlaceError};

use crate::common::{hold, operate, play, pose, position, random_input, stroll, wait};
use crate::scenes::YARD;

const RADIUS: f64 = 0.28;

fn walk(engine: &mut Engine, tics: u32) {
    hold(engine, tics, |input| input.forward = true);
}

fn assert_at(engine: &Engine, x: f64, y: f64) {
    let at = position(engine);
    assert!((at.0 - x).abs() < 1e-3 && (at.1 - y).abs() < 1e-3, "at {at:?}, not ({x}, {y})");
}

fn gap(engine: &Engine) -> f64 {
    door_gaps(engine).next().unwrap().to_num()
}

/// The walls of a row, as in a level's text.
fn walls(engine: &Engine, row: i32, width: i32) -> String {
    let symbol = |column| match content(engine, column, row) {
        Content::Wall(_) => '#',
        Content::Door(_) => '+',
        Content::Sliding(_) => '~',
        Content::Open | Content::Prop => '.',
    };
    (0..width).map(symbol).collect()
}

#[test]
fn walking_is_three_cells_a_second_straight_or_slantwise() {
    for sideways in [false, true] {
        let mut engine = play(&[".........\n"; 9].concat());
        engine.place_player(pose(1.5, 1.5, 0)).unwrap();
        hold(&mut engine, 70, |input| (input.forward, input.right) = (true, sideways));
        wait(&mut engine, 70);
        let (x, y) = position(&engine);
        assert!(((x - 1.5).hypot(y - 1.5) - 3.0).abs() < 0.03);
        assert_eq!(y > 2.0, sideways, "the right of one who faces east is south");
    }
}

#[test]
fn a_slanted_walk_slides_along_the_wall_into_the_corner() {
    let mut engine = play("######\n#....#\n#>...#\n######");
    engine.face(Angle::from_degrees(60));
    walk(&mut engine, 400);
    assert_at(&engine, 5.0 - RADIUS, 1.0 + RADIUS);
}

#[test]
fn the_edge_of_an_open_map_and_solid_things_stop_the_player() {
    let mut engine = play("[legend]\nb = thing barrel\nx = thing bones\n[map]\n..>x.b.");
    walk(&mut engine, 200);
    assert_at(&engine, 5.2 - RADIUS, 0.5);
    hold(&mut engine, 200, |input| input.back = true);
    assert_at(&engine, RADIUS, 0.5);
}

#[test]
fn random_play_never_puts_the_player_in_a_wall() {
    let (mut engine, mut random) = (stroll(YARD), Rng::with_seed(5));
    let mut visited = std::collections::HashSet::new();
    for _ in 0..20_000 {
        let input = random_input(&mut random);
        for _ in 0..15 {
            engine.tic(input, &mut ());
            let (x, y) = position(&engine);
            visited.insert((x as i32, y as i32));
            for (east, south) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)] {
                let [column, row] = [x + east * (RADIUS - 1e-4), y + south * (RADIUS - 1e-4)]
                    .map(|at| at.floor() as i32);
                match content(&engine, column, row) {
                    Content::Open | Content::Prop => {}
                    Content::Door(door) => {
                        assert!(door_gaps(&engine).nth(door.into()).unwrap() >= 0.75);
                    }
                    solid => panic!("in {solid:?} at {x},{y}"),
                }
            }
        }
    }
    assert!(visited.contains(&(12, 2)), "the walk went through no door");
}

#[test]
fn a_door_blocks_then_opens_then_closes_by_itself() {
    let mut engine = play("#######\n#>.+..#\n#######");
    operate(&mut engine);
    assert_eq!(gap(&engine), 0.0, "it is out of reach");
    walk(&mut engine, 100);
    assert_at(&engine, 3.0 - RADIUS, 1.5);
    operate(&mut engine);
    wait(&mut engine, 31);
    assert_eq!(gap(&engine), 0.5);
    walk(&mut engine, 150);
    assert_at(&engine, 6.0 - RADIUS, 1.5);
    wait(&mut engine, 300);
    assert_eq!(gap(&engine), 0.0);
}

#[test]
fn a_door_does_not_close_on_the_player() {
    let mut engine = play("#####\n#>+.#\n#####");
    operate(&mut engine);
    wait(&mut engine, 70);
    walk(&mut engine, 10);
    operate(&mut engine);
    wait(&mut engine, 2000);
    assert_eq!(gap(&engine), 1.0);
}

#[test]
fn holding_the_key_works_a_door_once() {
    let mut engine = play("#####\n#>+.#\n#####");
    hold(&mut engine, 200, |input| input.operate = true);
    assert_eq!(gap(&engine), 1.0);
    wait(&mut engine, 1);
    hold(&mut engine, 64, |input| input.operate = true);
    assert_eq!(gap(&engine), 0.0);
}

#[test]
fn a_pushwall_slides_two_cells_once() {
    let mut engine = play(">?....");
    operate(&mut engine);
    wait(&mut engine, 63);
    assert_eq!(sliding_walls(&engine).next().unwrap().0.x, 1.5);
    walk(&mut engine, 400);
    operate(&mut engine);
    wait(&mut engine, 400);
    assert_eq!(walls(&engine, 0, 6), "...#..");
}

#[test]
fn a_pushwall_stops_short_of_walls_doors_things_and_the_edge() {
    for (row, after) in
        [(">?.#", "..##"), (">?.+", "..#+"), (">?.b", "..#."), (">?+.", ".#+."), (".>?.", "...#")]
    {
        let mut engine = play(&format!("[legend]\nb = thing barrel\n[map]\n{row}"));
        operate(&mut engine);
        wait(&mut engine, 400);
        assert_eq!(walls(&engine, 0, 4), after, "{row}");
    }
}

#[test]
fn the_player_can_be_put_only_where_there_is_room() {
    let mut engine = play("####\n#>+.\n####");
    assert_eq!(engine.place_player(pose(0.5, 0.5, 0)), Err(PlaceError::Solid));
    assert_eq!(engine.place_player(pose(2.5, 1.5, 0)), Err(PlaceError::Solid));
    assert_eq!(engine.place_player(pose(-0.1, 1.5, 0)), Err(PlaceError::OffTheMap));
    assert_eq!(engine.set_eye(Some(pose(4.0, 1.5, 0))), Err(PlaceError::OffTheMap));
    engine.place_player(pose(1.01, 1.99, 0)).unwrap();
    assert_at(&engine, 1.0 + RADIUS, 2.0 - RADIUS);
}
