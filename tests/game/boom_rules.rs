//! What Boom adds to a map: separate movers, conveyors and dolls, and keys. Lengths are in a WAD's units.

use mode13::internals::udmf_source;
use mode13::{Engine, Saved, Status, Things};

use crate::common::wad::{ALWAYS, Map, Sector};
use crate::common::{begin, hold, operate, setup, wait};
use crate::doom_rules::{set_special, strip, with_tag};
use crate::sector_moves::{ceiling, east, floor, play, room, row, stand, tagged};

#[test]
fn a_floor_and_a_ceiling_move_at_the_same_time() {
    let open = |width| (width, room(0, 128));
    let mut map = strip(&[open(160), open(8), open(64), (64, tagged(64, 64)), open(64)]);
    for specials in [[2, 38], [151, 0]] {
        (0..2).for_each(|room| set_special(&mut map, room, specials[room], 1));
        let mut engine = play(&map);
        hold(&mut engine, 250, |input| input.forward = true);
        assert!(floor(&engine, 3) == 0.0 && ceiling(&engine, 3) >= 124.0, "{specials:?}");
    }
}

#[test]
fn an_elevator_keeps_its_height() {
    let mut engine = play(&row(&[room(0, 256), tagged(-96, -16)], 229));
    stand(&mut engine, 230.0, 128.0, 0);
    operate(&mut engine);
    wait(&mut engine, 70);
    assert_eq!([floor(&engine, 1), ceiling(&engine, 1)], [0.0, 80.0]);
}

/// The player's room, a shut wall, and two rooms with tag 7, which carry things east at eight units a
/// tic. A doll begins in the first of those, and `special` is on the line between them.
fn closet(special: u16) -> Map {
    let belt = (256, with_tag(7, room(0, 128)));
    let mut map = strip(&[
        (256, room(0, 128)),
        (64, room(0, 0)),
        belt,
        belt,
        (64, room(0, 0)),
        (256, tagged(0, 128)),
    ]);
    (map.lines[1].special, map.lines[1].arguments[0]) = (252, 7);
    set_special(&mut map, 2, special, 1);
    map.add_thing(1, [360, 128], ALWAYS);
    map.things.rotate_right(1);
    map
}

#[test]
fn a_conveyor_carries_a_doll_over_a_line_even_with_no_monsters() {
    let mut engine = begin(closet(52).source().pack(0).unwrap(), setup(Things::Decor, 1));
    wait(&mut engine, 50);
    assert_eq!(engine.status(), Status::Playing);
    wait(&mut engine, 30);
    assert_eq!((engine.status(), east(&engine)), (Status::Completed { secret: false }, 128.0));
}

#[test]
fn a_doll_picks_things_up_for_the_player() {
    let mut map = closet(0);
    map.add_thing(39, [600, 128], ALWAYS);
    let mut engine = play(&map);
    wait(&mut engine, 200);
    assert!(engine.inventory().has_key(0));
}

#[test]
fn a_map_that_kills_the_player_and_then_ends_leaves_nothing_to_carry_over() {
    let mut map = closet(97);
    map.add_thing(2002, [128, 128], ALWAYS);
    for (number, x) in [(14, 1000), (2035, 1000), (2035, 1040), (2035, 960), (88, 1000)] {
        map.add_thing(number, [x, 128], ALWAYS);
    }
    let mut engine = play(&map);
    wait(&mut engine, 20);
    assert!(engine.inventory().has_weapon(3));
    wait(&mut engine, 300);
    let inventory = engine.inventory();
    assert_eq!(engine.status(), Status::Completed { secret: false });
    assert!(inventory.health() == 100 && !inventory.has_weapon(3));
}

#[test]
fn a_game_that_is_saved_while_things_drift_goes_on_as_it_would_have() {
    let pack = closet(38).source().pack(0).unwrap();
    let mut engine = begin(pack.clone(), setup(Things::All, 3));
    hold(&mut engine, 31, |input| input.left = true);
    let mut bytes = Vec::new();
    engine.save(0, &mut |part| bytes.extend(part));
    let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
    let mut loaded = Engine::load(pack.pack(), &mut memory, &Saved::new(&bytes).unwrap()).unwrap();
    wait(&mut engine, 100);
    wait(&mut loaded, 100);
    assert_eq!(loaded.state_hash(), engine.state_hash());
}

#[test]
fn a_conveyor_carries_the_player_of_a_level_of_our_own() {
    let text = "namespace = \"mode13\"; thing { name = \"start\"; x = 60; y = 60; }
        vertex { x = 0; y = 0; } vertex { x = 0; y = 128; } vertex { x = 1024; y = 0; }
        linedef { v1 = 0; v2 = 1; sidefront = 0; }
        linedef { v1 = 1; v2 = 2; sidefront = 0; special = 252; id = 1; }
        linedef { v1 = 2; v2 = 0; sidefront = 0; }
        sidedef { sector = 0; } sector { heightceiling = 128; id = 1; }";
    let mut engine =
        begin(udmf_source("a.udmf", text).unwrap().pack(0).unwrap(), setup(Things::All, 1));
    wait(&mut engine, 20);
    assert!(east(&engine) > 100.0);
}

#[test]
fn a_generalised_lock_can_tell_a_card_from_a_skull_or_take_any_key() {
    let (card, skull, other) = (13, 38, 5);
    let door = |key: u16, is_either: u16| 0x3800 | is_either << 9 | key << 6 | 1 << 5 | 6;
    let cases = [
        (door(1, 0), [true, false, false]),
        (door(4, 0), [false, true, false]),
        (door(4, 1), [true, true, false]),
        (door(0, 0), [true, true, true]),
        (door(7, 1), [false, false, false]),
    ];
    for (special, expected) in cases {
        let opens = |key: Option<u16>| {
            let mut map = strip(&[(160, room(0, 128)), (64, room(0, 0)), (64, Sector::PLAIN)]);
            set_special(&mut map, 0, special, 0);
            if let Some(key) = key {
                map.add_thing(key, [128, 128], ALWAYS);
            }
            let mut engine = play(&map);
            wait(&mut engine, 8);
            operate(&mut engine);
            ceiling(&engine, 1) > 0.0
        };
        assert_eq!(([card, skull, other].map(Some).map(opens), opens(None)), (expected, false));
    }
}

#[test]
fn a_locknumber_locks_any_special() {
    let mut map = row(&[room(0, 128), room(0, 0), room(0, 128)], 12);
    (map.lines[2].arguments, map.lines[2].flags) = ([0, 16, 150, 0, 0], 0x404);
    for (lock, opens) in [(0, true), (1, false)] {
        let text = map
            .text("zdoom")
            .replace("special = 12;", &format!("special = 12; locknumber = {lock};"));
        let pack = udmf_source("a.udmf", &text).unwrap().pack(0).unwrap();
        let mut engine = begin(pack, setup(Things::All, 3));
        stand(&mut engine, 230.0, 128.0, 0);
        operate(&mut engine);
        assert_eq!(ceiling(&engine, 1) > 0.0, opens);
    }
}
