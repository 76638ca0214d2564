//! Getting about in a sector map, and what its lines and sectors do. Lengths are in a WAD's units.

use mode13::internals::{message, sector_states};
use mode13::{Cells, Engine, Status, Things};

use crate::common::wad::{ALWAYS, Map, Sector};
use crate::common::{begin, frame, hold, operate, pose, position, setup, wait};

pub const fn room(floor: i16, ceiling: i16) -> Sector {
    Sector { heights: [floor, ceiling], ..Sector::PLAIN }
}

pub const fn tagged(floor: i16, ceiling: i16) -> Sector {
    Sector { tag: 1, ..room(floor, ceiling) }
}

pub fn play(map: &Map) -> Engine<'static> {
    begin(map.source().pack(0).unwrap(), setup(Things::All, 3))
}

/// A row of rooms, with `special` on the line at the east end of the first.
pub fn row(sectors: &[Sector], special: u16) -> Map {
    let mut map = Map::row(sectors);
    (map.lines[2].special, map.lines[2].arguments[0]) = (special, 1);
    map
}

fn units(length: Cells) -> f64 {
    length.to_num::<f64>() * 64.0
}

pub fn east(engine: &Engine) -> f64 {
    position(engine).0 * 64.0
}

fn feet(engine: &Engine) -> f64 {
    units(mode13::internals::feet(engine))
}

pub fn floor(engine: &Engine, sector: usize) -> f64 {
    units(sector_states(engine)[sector].floor)
}

pub fn ceiling(engine: &Engine, sector: usize) -> f64 {
    units(sector_states(engine)[sector].ceiling)
}

pub fn stand(engine: &mut Engine, x: f64, y: f64, degrees: i32) {
    engine.place_player(pose(x / 64.0, -y / 64.0, degrees)).unwrap();
}

pub fn walk(engine: &mut Engine, tics: u32) {
    hold(engine, tics, |input| input.forward = true);
}

/// Walks up to the end of the first room, and works it.
fn work(engine: &mut Engine) {
    stand(engine, 230.0, 128.0, 0);
    operate(engine);
}

#[test]
fn a_step_of_24_is_climbed_and_a_gap_of_56_is_entered_but_no_worse() {
    for (next, passes) in [
        (room(24, 128), true),
        (room(25, 128), false),
        (room(0, 56), true),
        (room(0, 55), false),
        (room(24, 79), false),
    ] {
        let mut engine = play(&Map::row(&[room(0, 128), next]));
        walk(&mut engine, 150);
        let (end, height) = if passes { (496.0, next.heights[0].into()) } else { (240.0, 0.0) };
        assert!(
            (end - 1.5..=end).contains(&east(&engine)),
            "{:?}: {}",
            next.heights,
            east(&engine)
        );
        assert_eq!(feet(&engine), height);
    }
}

#[test]
fn a_fall_gathers_speed_and_ends_on_the_floor() {
    let mut engine = play(&Map::row(&[room(0, 128), room(-200, 128)]));
    while feet(&engine) == 0.0 {
        walk(&mut engine, 1);
    }
    assert!(east(&engine) >= 272.0, "it falls only once all of it is over the edge");
    // In each of Doom's tics it falls by one unit more: 2 + 3 + … + 11.
    wait(&mut engine, 19);
    assert_eq!(feet(&engine), -65.0);
    wait(&mut engine, 30);
    assert_eq!(feet(&engine), -200.0);
}

#[test]
fn a_slanted_wall_is_slid_along_and_never_entered() {
    let mut map = Map::default();
    map.add_room(&[[0, 0], [0, 300], [900, 0]], Sector::PLAIN);
    map.add_thing(1, [40, 200], ALWAYS);
    let mut engine = play(&map);
    for _ in 0..200 {
        hold(&mut engine, 1, |input| (input.forward, input.run) = (true, true));
        let (x, y) = (east(&engine), -64.0 * position(&engine).1);
        assert!((x + 16.0) / 900.0 + (y + 16.0) / 300.0 <= 1.000_01 && y >= 16.0, "{x},{y}");
    }
    assert!(east(&engine) > 780.0, "it is wedged in the sharp corner, at {}", east(&engine));
}

#[test]
fn a_door_opens_to_four_below_its_lintel_waits_and_shuts() {
    let mut engine = play(&row(&[room(0, 128), room(0, 0), room(0, 100)], 1));
    work(&mut engine);
    wait(&mut engine, 100);
    assert_eq!(ceiling(&engine, 1), 96.0);
    wait(&mut engine, 250);
    assert_eq!(ceiling(&engine, 1), 96.0);
    wait(&mut engine, 200);
    assert_eq!(ceiling(&engine, 1), 0.0);
}

#[test]
fn a_door_never_closes_on_somebody() {
    let mut engine = play(&row(&[room(0, 128), room(0, 0), room(0, 128)], 1));
    work(&mut engine);
    wait(&mut engine, 130);
    walk(&mut engine, 20);
    let heights = Vec::from_iter((0..1000).map(|_| (wait(&mut engine, 1), ceiling(&engine, 1)).1));
    assert_eq!(heights.iter().copied().fold(f64::MAX, f64::min), 56.0);
    assert_eq!(engine.inventory().health(), 100);
}

#[test]
fn a_locked_door_names_its_key_and_opens_with_it() {
    let mut map = row(&[room(0, 128), room(0, 0), room(0, 128)], 26);
    map.add_thing(13, [40, 40], ALWAYS);
    map.add_thing(5, [40, 200], ALWAYS);
    let mut engine = play(&map);
    for (key, opens) in [(40.0, false), (200.0, true)] {
        stand(&mut engine, 40.0, key, 0);
        wait(&mut engine, 5);
        work(&mut engine);
        wait(&mut engine, 20);
        assert_eq!(
            (ceiling(&engine, 1) > 0.0, message(&engine).contains("needs the blue")),
            (opens, !opens)
        );
    }
}

#[test]
fn a_lift_comes_down_and_carries_the_player_up() {
    let mut engine = play(&row(&[room(0, 300), tagged(100, 300), room(100, 300)], 62));
    work(&mut engine);
    wait(&mut engine, 60);
    assert_eq!(floor(&engine, 1), 0.0);
    walk(&mut engine, 20);
    for _ in 0..300 {
        wait(&mut engine, 1);
        assert_eq!(feet(&engine), floor(&engine, 1));
    }
    assert_eq!(feet(&engine), 100.0);
}

#[test]
fn a_line_that_is_walked_over_once_works_once() {
    // It raises the tagged floor by 24.
    for (special, height) in [(58, 24.0), (92, 72.0)] {
        let mut engine = play(&row(&[room(0, 300), room(0, 300), tagged(0, 300)], special));
        for forward in [true, false, true] {
            hold(&mut engine, 50, |input| (input.forward, input.back) = (forward, !forward));
            wait(&mut engine, 70);
        }
        assert_eq!(floor(&engine, 2), height);
    }
}

#[test]
fn stairs_rise_step_by_step_as_far_as_their_flat_goes() {
    let other = Sector { flats: ["FLAT1"; 2], ..room(0, 128) };
    let mut engine =
        play(&row(&[room(0, 128), tagged(0, 128), room(0, 128), room(0, 128), other], 7));
    work(&mut engine);
    wait(&mut engine, 300);
    assert_eq!([0, 1, 2, 3, 4].map(|sector| floor(&engine, sector)), [0.0, 8.0, 16.0, 24.0, 0.0]);
}

#[test]
fn a_switch_shows_that_it_has_been_worked_and_a_button_springs_back() {
    use mode13::internals::{pack_of, sections, shown_tile};
    for (special, springs_back) in [(103, false), (63, true)] {
        let mut map = row(&[room(0, 128), tagged(0, 0), room(0, 128)], special);
        map.sides[2].upper = "SW1BRCOM";
        let mut engine = play(&map);
        let tile = sections(&pack_of(&engine)).0.sector_map().unwrap().lines[2].sides[0].upper;
        work(&mut engine);
        assert_ne!(shown_tile(&engine, 2, tile), tile);
        wait(&mut engine, 100);
        assert_eq!(shown_tile(&engine, 2, tile) == tile, springs_back);
    }
}

#[test]
fn a_teleport_works_from_the_front_and_kills_whoever_is_there() {
    let mut map = row(&[room(0, 128), room(0, 128), room(0, 0), tagged(64, 192)], 97);
    map.add_thing(14, [900, 60], ALWAYS).angle = 90;
    map.add_thing(3002, [900, 60], ALWAYS);
    let mut engine = play(&map);
    stand(&mut engine, 300.0, 128.0, 180);
    walk(&mut engine, 40);
    assert!(east(&engine) < 230.0);
    stand(&mut engine, 250.0, 128.0, 0);
    while east(&engine) < 260.0 {
        walk(&mut engine, 1);
    }
    assert_eq!((engine.player(), feet(&engine)), (pose(900.0 / 64.0, -60.0 / 64.0, 90), 64.0));
    assert_eq!(engine.tally().kills, 1);
}

#[test]
fn exits_are_worked_or_walked_over() {
    for (special, secret) in [(11, false), (51, true), (52, false), (124, true)] {
        let mut engine = play(&row(&[room(0, 128), room(0, 128)], special));
        work(&mut engine);
        assert_eq!(engine.status() == Status::Playing, special > 51);
        walk(&mut engine, 30);
        assert_eq!(engine.status(), Status::Completed { secret });
    }
}

#[test]
fn a_floor_hurts_only_bare_feet_that_are_on_it() {
    let slime = Sector { special: 5, ..room(-8, 128) };
    let health_after = |x: f64, has_suit: bool| {
        let mut map = Map::row(&[room(0, 128), slime]);
        map.add_thing(if has_suit { 2025 } else { 34 }, [128, 128], ALWAYS);
        let mut engine = play(&map);
        wait(&mut engine, 5);
        stand(&mut engine, x, 128.0, 0);
        wait(&mut engine, 200);
        engine.inventory().health()
    };
    // Three times ten. At 260 the player is on the brink.
    assert_eq!(
        [health_after(400.0, false), health_after(260.0, false), health_after(400.0, true)],
        [70, 100, 100]
    );
}

#[test]
fn a_crusher_hurts_and_goes_on_until_it_is_stopped() {
    let mut map = row(&[room(0, 128), room(0, 128), tagged(0, 72)], 73);
    let mut engine = play(&map);
    walk(&mut engine, 45);
    let heights = Vec::from_iter((0..400).map(|_| (wait(&mut engine, 1), ceiling(&engine, 2)).1));
    assert!(heights.contains(&8.0) && heights[200..].contains(&72.0));
    stand(&mut engine, 640.0, 128.0, 0);
    wait(&mut engine, 400);
    assert_eq!(engine.inventory().health(), 0);

    (map.lines[5].special, map.lines[5].arguments[0]) = (74, 1);
    let mut engine = play(&map);
    walk(&mut engine, 60);
    stand(&mut engine, 508.0, 128.0, 0);
    walk(&mut engine, 10);
    let halted = ceiling(&engine, 2);
    wait(&mut engine, 100);
    assert!(halted < 72.0 && ceiling(&engine, 2) == halted);
}

#[test]
fn a_secret_counts_once() {
    let mut engine = play(&Map::row(&[room(0, 128), Sector { special: 9, ..room(0, 128) }]));
    assert_eq!((engine.tally().secrets, engine.tally().secrets_found), (1, 0));
    walk(&mut engine, 100);
    assert_eq!((engine.tally().secrets_found, message(&engine)), (1, "A secret!"));
}

#[test]
fn each_light_effect_keeps_between_its_own_light_and_its_neighbours() {
    for special in [1, 2, 3, 8, 12, 13, 17] {
        let dim = Sector { light: 96, ..room(0, 128) };
        let mut engine = play(&Map::row(&[Sector { special, ..room(0, 128) }, dim]));
        let lights = Vec::from_iter(
            (0..500).map(|_| (wait(&mut engine, 1), sector_states(&engine)[0].light).1),
        );
        let (least, most) = match special {
            8 => (104, 184),
            17 => (144, 192),
            _ => (96, 192),
        };
        assert_eq!(
            (lights.iter().min(), lights.iter().max()),
            (Some(&least), Some(&most)),
            "special {special}"
        );
    }
}

#[test]
fn the_automap_shows_what_has_been_seen_and_not_what_is_behind_a_door() {
    let furthest_ink = |opens: bool| {
        let mut engine = play(&row(&[room(0, 128), room(0, 0), room(0, 128)], 31));
        stand(&mut engine, 230.0, 128.0, 0);
        hold(&mut engine, 300, |input| (input.map, input.operate) = (true, opens));
        let picture = frame(&mut engine);
        let blank = picture.memory()[50][0];
        picture.memory()[50..120]
            .iter()
            .filter_map(|row| row.iter().rposition(|&pixel| pixel != blank))
            .max()
    };
    // A cell is six pixels, and the player is at 160. The door ends at 512, and the map at 768.
    assert!(furthest_ink(false) < Some(170));
    assert_eq!(furthest_ink(true), Some(160 + 72 - 21));
}
