//! The table of specials. Speeds and waits are checked against Doom's, at its 35 tics a second.

use std::ops::Range;

use mode13::Angle;
use mode13::internals::records::{
    Action, Deed, Goal, LightEffect, Line, NOTHING, Sector as Room, Trigger,
};
use mode13::internals::{SectorMap, sector_states, udmf_source};

use super::{level_of, pack, place, sector_map, sector_map_of, source, tile_name, units, warnings};
use crate::common::wad::{ALWAYS, Linedef, Map, Sector, padded, shorts};
use crate::common::{engine, hold, operate, wait};

const USED_AGAIN: u16 = 0x600;

/// Two rooms, with `special` on the line between.
fn with_special(special: u16, arguments: [u16; 5], flags: u16) -> Map {
    let mut map = Map::row(&[Sector::PLAIN, Sector { tag: 7, ..Sector::PLAIN }]);
    map.lines[2] = Linedef { special, arguments, flags: flags | 4, ..map.lines[2] };
    map
}

fn action_in(sector_map: SectorMap) -> Action {
    sector_map.actions[usize::from(sector_map.lines[2].action)]
}

fn doom(special: u16) -> Action {
    action_in(sector_map(&with_special(special, [7, 0, 0, 0, 0], 0)))
}

fn hexen(special: u16, arguments: [u16; 5], flags: u16) -> Action {
    action_in(sector_map_of(&with_special(special, arguments, flags).hexen("MAP01")))
}

/// A row of rooms, with each of `specials` on a line between two.
fn with_each(specials: Range<u16>) -> Map {
    let mut map = Map::default();
    for (special, index) in specials.zip(0..) {
        let (west, south) = (index % 100 * 64, index / 100 * 64);
        let corners = [[west, south], [west, south + 32], [west + 32, south]];
        map.add_room(&corners, Sector::PLAIN);
        let line = map.lines.last_mut().unwrap();
        (line.special, line.arguments[0], line.sides[1]) = (special, 7, line.sides[0]);
    }
    map
}

fn unknown(lumps: &[crate::common::wad::Lump]) -> String {
    let source = source(lumps);
    let all = warnings(&source).join("; ");
    String::from_iter(all.split("; ").filter(|part| part.contains("special")))
}

#[test]
fn each_of_dooms_line_specials_does_something() {
    let map = with_each(1..142);
    assert_eq!(unknown(&map.doom("MAP01")), "");
    let scrolls = Line::SCROLLS_LEFT | Line::SCROLLS_RIGHT;
    let active =
        sector_map(&map).lines.iter().filter(|it| it.action != NOTHING || it.flags & scrolls != 0);
    assert_eq!(active.count(), 141);
}

#[test]
fn all_of_booms_extended_specials_are_known() {
    assert_eq!(unknown(&with_each(142..270).doom("MAP01")), "");
    assert_eq!(unknown(&with_each(270..273).doom("MAP01")), "unknown line special 270");
}

#[test]
fn common_specials_move_as_in_doom() {
    const AGAIN: u32 = Action::REPEATS;
    const BACK: u32 = Action::RETURNS;
    const BY_HAND: u32 = Action::LOCAL | AGAIN | BACK;
    const CRUSHER: u32 = Action::CYCLES | Action::CRUSHES;
    let (walk, press, shoot) = (Trigger::WALK, Trigger::USE, Trigger::SHOOT);
    // Then units in each of Doom's tics, and its tics of waiting.
    let cases = [
        (1, press, BY_HAND | Action::MONSTERS, Deed::DOOR, Goal::LOWEST_CEILING, -4, 2.0, 150),
        (117, press, BY_HAND, Deed::DOOR, Goal::LOWEST_CEILING, -4, 8.0, 150),
        (31, press, Action::LOCAL, Deed::DOOR, Goal::LOWEST_CEILING, -4, 2.0, 0),
        (16, walk, BACK, Deed::DOOR, Goal::FLOOR, 0, 2.0, 30 * 35),
        (62, press, AGAIN | BACK, Deed::FLOOR, Goal::LOWEST_FLOOR, 0, 4.0, 3 * 35),
        (87, walk, AGAIN | Action::CYCLES, Deed::FLOOR, Goal::LOWEST_FLOOR, 0, 1.0, 3 * 35),
        (36, walk, 0, Deed::FLOOR, Goal::HIGHEST_FLOOR, 8, 4.0, 0),
        (47, shoot, Action::COPIES_FRONT, Deed::FLOOR, Goal::NEXT_FLOOR_UP, 0, 0.5, 0),
        (77, walk, AGAIN | CRUSHER, Deed::CEILING, Goal::FLOOR, 8, 2.0, 0),
        (7, press, Action::CRUSHES, Deed::STAIRS, Goal::HERE, 8, 0.25, 0),
        (139, press, AGAIN, Deed::LIGHT, Goal::HERE, 35, 0.0, 0),
        (51, press, 0, Deed::SECRET_EXIT, Goal::HERE, 0, 0.0, 0),
    ];
    for case in cases {
        let Action { trigger, flags, deed, goal, offset, speed, wait, .. } = doom(case.0);
        assert_eq!(
            (case.0, trigger, flags, deed, goal, offset, units(speed) * 2.0, wait / 2),
            case
        );
    }
}

#[test]
fn locked_doors_need_the_key_of_their_colour() {
    for (lock, specials) in
        [(1, [27, 34, 136, 137]), (2, [26, 32, 99, 133]), (4, [28, 33, 134, 135])]
    {
        assert_eq!(specials.map(|special| doom(special).lock), [lock; 4]);
    }
}

#[test]
fn a_generalised_special_equals_the_plain_one_that_it_spells_out() {
    let (once, again, switch, by_hand, normal, fast) = (0, 1, 2, 6, 1 << 3, 2 << 3);
    let pairs = [
        (0x6000 + switch + (1 << 7), 23),
        (0x6000 + again + fast + (1 << 6) + (2 << 7), 129),
        (0x6000 + once + (1 << 5) + (1 << 7) + (3 << 10), 37),
        (0x6000 + once + (1 << 6) + (6 << 7), 58),
        (0x4000 + switch + (4 << 7), 41),
        (0x3c00 + by_hand + again + (1 << 7) + (1 << 8), 1),
        (0x3c00 + once + (2 << 5) + (3 << 8), 16),
        (0x3800 + by_hand + again + (5 << 6) + (1 << 9), 26),
        (0x3400 + switch + again + normal + (1 << 6), 62),
        (0x3000 + switch + (1 << 6) + (1 << 8), 7),
        (0x2f80 + again, 73),
    ];
    for (generalised, plain) in pairs {
        // Only generalised doors ignore a second press, and only generalised stairs alternate.
        let [one, other] = [generalised, plain].map(|special| {
            let action = doom(special);
            let own = if action.deed == Deed::STAIRS { Action::CRUSHES } else { 0 };
            Action {
                flags: action.flags & !(own | Action::RUNS_ITS_COURSE | Action::ALTERNATES),
                ..action
            }
        });
        assert_eq!(one, other, "{generalised:#x}");
    }
}

#[test]
fn every_generalised_special_is_known() {
    let mut map = with_special(0, [7, 0, 0, 0, 0], 0);
    let line = map.lines[2];
    map.lines.extend((0x2f7f..0x8000).map(|special| Linedef { special, ..line }));
    assert_eq!(unknown(&map.doom("MAP01")), "unknown line special 12159");
}

#[test]
fn hexens_specials_take_their_arguments() {
    assert_eq!(hexen(12, [0, 16, 150, 0, 0], USED_AGAIN | 0x2000), doom(1));
    assert_eq!(hexen(13, [0, 16, 0, 130, 0], 0x400), doom(32));
    assert_eq!(hexen(202, [7, 64, 3, 0, 0], 0), doom(110));
    assert_eq!(hexen(206, [7, 32, 105, 0, 0], USED_AGAIN), doom(62));
    assert_eq!(hexen(242, [7, 32, 136, 0, 0], 0), doom(36));
    assert_eq!(hexen(35, [7, 8, 64, 0, 0], 0x400), doom(140));
    assert_eq!(hexen(20, [7, 8, 40, 0, 0], 0).offset, -40);
    let lift = hexen(203, [7, 8, 8, 0, 3], 0);
    assert_eq!((lift.goal, lift.offset, lift.flags), (Goal::HERE, 24, Action::RETURNS));
    assert_eq!(hexen(70, [3, 0, 0, 0, 0], 0x800).flags, Action::MONSTERS | Action::NOT_PLAYER);

    let text = with_special(12, [0, 64, 150, 0, 0], USED_AGAIN).text("ZDoom");
    let level = level_of(udmf_source("a.udmf", &text).unwrap().pack(0).unwrap());
    assert_eq!(action_in(level.sector_map().unwrap()), doom(117));
}

#[test]
fn hexens_common_specials_are_known() {
    for specials in [10..14, 20..29, 35..37, 40..47, 60..68, 70..72, 192..200, 238..245, 253..256] {
        assert_eq!(unknown(&with_each(specials).hexen("MAP01")), "");
    }
}

#[test]
fn a_floor_rises_by_the_shortest_lower_texture_around_it() {
    let mut map = with_special(30, [7, 0, 0, 0, 0], 0);
    map.sides[2].lower = "TALL";
    let mut list = shorts(&[2, 0, 12, 0, 34, 0]);
    for (name, height) in [("TALL", 128), ("STEP1", 24)] {
        list.extend([padded(name), shorts(&[0, 0, 64, height, 0, 0, 0])].concat());
    }
    let art = vec![("TEXTURE1".into(), list), ("PNAMES".into(), vec![0; 4])];
    let mut engine = engine(pack(&[map.doom("MAP01"), art].concat()));
    hold(&mut engine, 140, |input| input.forward = true);
    assert_eq!(units(sector_states(&engine)[1].floor), 24.0);
}

#[test]
fn sector_specials_give_light_damage_and_secrets() {
    let cases = [
        (1, LightEffect::FAULTY, 0, 0),
        (4, LightEffect::FAST, 20, 0),
        (5, LightEffect::STEADY, 10, 0),
        (7, LightEffect::STEADY, 5, 0),
        (9, LightEffect::STEADY, 0, Room::SECRET),
        (11, LightEffect::STEADY, 20, Room::ENDS_LEVEL),
        (12, LightEffect::SLOW_IN_STEP, 0, 0),
        (17, LightEffect::FIRE, 0, 0),
        (8 + (2 << 5) + (1 << 7), LightEffect::GLOW, 10, Room::SECRET),
    ];
    let rooms = |specials: &mut dyn Iterator<Item = u16>| {
        Map::row(&Vec::from_iter(specials.map(|special| Sector { special, ..Sector::PLAIN })))
    };
    let in_doom = rooms(&mut cases.iter().map(|case| case.0)).doom("MAP01");
    let in_zdoom = rooms(&mut cases.iter().map(|case| 64 + case.0 % 32 + (case.0 >> 5 << 8)));
    for lumps in [in_doom, in_zdoom.hexen("MAP01")] {
        for (room, case) in sector_map_of(&lumps).sectors.iter().zip(cases) {
            assert_eq!((case.0, room.light_effect, room.damage, room.flags), case);
        }
    }
    assert_eq!(unknown(&rooms(&mut (1..=18)).doom("MAP01")), "unknown sector special 18");
}

#[test]
fn timed_doors_are_events() {
    let sector_map =
        sector_map(&Map::row(&[0, 14, 10].map(|special| Sector { special, ..Sector::PLAIN })));
    let found = sector_map.events.iter().map(|event| {
        let action = sector_map.actions[usize::from(event.action)];
        (event.monster, event.seconds, event.tag, action.goal, action.flags)
    });
    let opens = (NOTHING, 300, 1, Goal::LOWEST_CEILING, Action::LOCAL | Action::RETURNS);
    assert_eq!(Vec::from_iter(found), [opens, (NOTHING, 30, 2, Goal::FLOOR, Action::LOCAL)]);
}

#[test]
fn a_bosss_death_is_an_event_only_in_its_own_map() {
    let cases = [
        ("E1M8", 3003, Some((Deed::FLOOR, 666))),
        ("E1M7", 3003, None),
        ("E2M8", 16, Some((Deed::EXIT, 0))),
        ("E3M8", 7, Some((Deed::EXIT, 0))),
        ("E4M6", 16, Some((Deed::DOOR, 666))),
        ("E4M8", 7, Some((Deed::FLOOR, 666))),
        ("MAP07", 67, Some((Deed::FLOOR, 666))),
        ("MAP07", 68, Some((Deed::FLOOR, 667))),
        ("MAP19", 72, Some((Deed::DOOR, 666))),
    ];
    for (name, boss, expected) in cases {
        let mut map = Map::row(&[Sector::PLAIN; 2]);
        map.add_thing(3001, [30, 30], ALWAYS);
        map.add_thing(boss, [384, 128], ALWAYS);
        let level = level_of(pack(&map.doom(name)));
        let sector_map = level.sector_map().unwrap();
        let found = sector_map.events.iter().map(|event| {
            assert_eq!(event.monster, u16::from(level.things[1].kind));
            (sector_map.actions[usize::from(event.action)].deed, event.tag)
        });
        assert_eq!(Vec::from_iter(found), Vec::from_iter(expected), "{name}");
    }
}

#[test]
fn a_switch_is_paired_only_where_its_line_does_something() {
    let mut map = Map::row(&[Sector::PLAIN]);
    (map.sides[0].middle, map.sides[1].middle, map.sides[2].middle) =
        ("SW2COMP", "SW1GRAY", "SW1COMP");
    (map.lines[0].special, map.lines[2].special) = (11, 11);
    let level = level_of(pack(&map.doom("MAP01")));
    let pairs = level.sector_map().unwrap().switches.iter();
    let pairs = pairs.map(|pair| pair.map(|tile| tile_name(&level, tile)));
    assert_eq!(Vec::from_iter(pairs), [["wall SW2COMP", "wall SW1COMP"]]);
}

/// Where the player is after a second's walk from just before line 2, working it first.
fn after_crossing(
    mut map: Map,
    lumps: fn(&Map, &str) -> Vec<crate::common::wad::Lump>,
) -> ([f64; 2], Angle) {
    map.add_thing(1, [230, 128], ALWAYS);
    let mut engine = engine(pack(&lumps(&map, "MAP01")));
    operate(&mut engine);
    wait(&mut engine, 140);
    hold(&mut engine, 30, |input| input.forward = true);
    (place(engine.player().position), engine.player().facing)
}

#[test]
fn a_door_lets_the_player_through_unless_it_is_locked() {
    for (special, gets_through) in [(1, true), (26, false)] {
        let mut map = with_special(special, [0; 5], 0);
        map.sectors[1].heights = [0, 0];
        assert_eq!(after_crossing(map, Map::doom).0[0] > 256.0, gets_through);
    }
}

#[test]
fn teleports_lead_to_a_tagged_sector_a_landings_id_or_another_line() {
    let mut map = Map::row(&[0, 0, 7, 0].map(|tag| Sector { tag, ..Sector::PLAIN }));
    let destination = map.add_thing(14, [600, 20], ALWAYS);
    (destination.angle, destination.id) = (90, 3);
    let destination = map.add_thing(14, [900, 20], ALWAYS);
    (destination.angle, destination.id) = (90, 7);
    let with = |special, arguments| {
        let mut map = map.clone();
        (map.lines[2].special, map.lines[2].arguments) = (special, arguments);
        map
    };
    assert_eq!(after_crossing(with(97, [7, 0, 0, 0, 0]), Map::doom).0[0].round(), 600.0);
    assert_eq!(after_crossing(with(70, [0, 7, 0, 0, 0]), Map::hexen).0[0].round(), 600.0);
    assert_eq!(after_crossing(with(70, [7, 0, 0, 0, 0]), Map::hexen).0[0].round(), 900.0);

    // Line 8 is between the last two rooms, with its front to the west.
    for (special, east_of_it, facing) in [(244, false, Angle::HALF_TURN), (263, true, Angle::ZERO)]
    {
        let mut map = with(special, [5, 0, 0, 0, 0]);
        map.lines[8].arguments[0] = 5;
        let ([x, _], found) = after_crossing(map, Map::doom);
        assert_eq!((x > 512.0, x > 768.0, found), (true, east_of_it, facing));
    }
}
