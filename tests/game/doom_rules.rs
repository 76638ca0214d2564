//! What a WAD's map does by Doom's rules. The oracle compares far more with another engine, but needs
//! that engine. Lengths are in a WAD's units, and expected values are Doom's.

use mode13::internals::{AiState, entities, sector_states};
use mode13::{Engine, Status, Things};

use crate::common::wad::{ALWAYS, Map, Sector};
use crate::common::{begin, hold, operate, setup, wait};
use crate::sector_moves::{ceiling, east, floor, play, room, row, stand, tagged};

const PASSES_USE: u16 = 0x200;
const BLOCKS_SOUND: u16 = 0x40;
const AMBUSH: u16 = 8;

pub fn with_tag(tag: u16, sector: Sector) -> Sector {
    Sector { tag, ..sector }
}

/// Rooms of these widths in a row, with a start at 128,128. The line at the east end of room `n` is
/// number `2 + 3 × n`.
pub fn strip(rooms: &[(i16, Sector)]) -> Map {
    let (mut map, mut west) = (Map::default(), 0);
    for &(width, sector) in rooms {
        map.add_room(&[[west, 0], [west, 256], [west + width, 256], [west + width, 0]], sector);
        west += width;
    }
    map.add_thing(1, [128, 128], ALWAYS);
    map
}

pub fn set_special(map: &mut Map, room: usize, special: u16, tag: u16) {
    let line = &mut map.lines[2 + 3 * room];
    (line.special, line.arguments[0]) = (special, tag);
}

fn run(engine: &mut Engine, tics: u32) {
    hold(engine, tics, |input| (input.forward, input.run) = (true, true));
}

fn shoot(engine: &mut Engine) {
    hold(engine, 2, |input| input.fire = true);
}

/// Two lines eight units apart, just ahead of the player, for two shut doors.
fn stacked(specials: [u16; 2]) -> Map {
    let doors = [1, 2].map(|tag| (64, with_tag(tag, room(0, 0))));
    let open = |width| (width, room(0, 128));
    let mut map = strip(&[open(160), open(8), open(64), doors[0], open(64), doors[1], open(64)]);
    set_special(&mut map, 0, specials[0], 1);
    set_special(&mut map, 1, specials[1], 2);
    map
}

fn open_doors(engine: &mut Engine) -> [bool; 2] {
    wait(engine, 40);
    [3, 5].map(|door| ceiling(engine, door) > 0.0)
}

#[test]
fn use_stops_at_a_special_until_it_is_spent_or_passes_it_on() {
    let mut engine = play(&stacked([103, 103]));
    operate(&mut engine);
    assert_eq!(open_doors(&mut engine), [true, false]);
    operate(&mut engine);
    assert_eq!(open_doors(&mut engine), [true, true]);

    let mut map = stacked([2, 103]);
    let mut engine = play(&map);
    operate(&mut engine);
    assert_eq!(open_doors(&mut engine), [false, false], "a walk-over line stops it too");
    (map.lines[2].special, map.lines[2].flags) = (61, 4 | PASSES_USE);
    let mut engine = play(&map);
    operate(&mut engine);
    assert_eq!(open_doors(&mut engine), [true, true]);
}

#[test]
fn a_bullet_activates_every_line_that_it_crosses() {
    let mut engine = play(&stacked([46, 46]));
    shoot(&mut engine);
    assert_eq!(open_doors(&mut engine), [true, true]);
}

#[test]
fn a_floor_that_is_sent_the_wrong_way_arrives_at_once() {
    let mut map = strip(&[(160, room(0, 128)), (256, room(0, 128)), (64, tagged(-256, 128))]);
    set_special(&mut map, 0, 102, 1);
    let mut engine = play(&map);
    operate(&mut engine);
    assert_eq!(floor(&engine, 2), 0.0);
}

#[test]
fn raise_and_change_clears_keeps_or_copies_the_special_by_its_line() {
    let hurting = |special, sector| Sector { special, ..sector };
    for (special, damage) in [(20, 0), (15, 5), (160, 10)] {
        let rooms = [hurting(5, room(0, 128)), hurting(7, tagged(-8, 128))];
        let mut engine = play(&row(&rooms, special));
        stand(&mut engine, 230.0, 128.0, 0);
        operate(&mut engine);
        assert_eq!(sector_states(&engine)[1].damage, damage, "{special}");
    }
}

#[test]
fn a_run_is_as_fast_as_dooms_and_faster_on_the_diagonal() {
    for (is_diagonal, degrees, speed) in [(false, 0, 16.67), (true, 39, 21.34)] {
        let mut engine = play(&strip(&[(4096, room(0, 128))]));
        stand(&mut engine, 128.0, 128.0, degrees);
        let mut places = [0.0; 2];
        for (place, tics) in places.iter_mut().zip([200, 20]) {
            hold(&mut engine, tics, |it| {
                (it.forward, it.run, it.right) = (true, true, is_diagonal);
            });
            *place = east(&engine);
        }
        let found = (places[1] - places[0]) / 10.0;
        assert!((found - speed).abs() < 0.02, "{found}");
    }
}

#[test]
fn a_running_jump_clears_128_units_but_not_152() {
    for (gap, is_cleared) in [(128, true), (152, false)] {
        let level = |width| (width, room(0, 256));
        let mut engine = play(&strip(&[level(1024), (gap, room(-512, 256)), level(256)]));
        run(&mut engine, 240);
        assert_eq!(east(&engine) > 1200.0, is_cleared, "{gap}");
    }
}

#[test]
fn a_landing_goes_by_skill_and_mode_and_then_by_the_lowest_sector() {
    let mut map = row(&[room(0, 128), room(0, 128), tagged(0, 128), tagged(0, 128)], 97);
    for (x, flags) in [(900, ALWAYS), (600, ALWAYS | 16), (700, 1)] {
        map.add_thing(14, [x, 20], flags).angle = 90;
    }
    for (skill, x) in [(1, 700.0), (4, 900.0)] {
        let mut engine = begin(map.source().pack(0).unwrap(), setup(Things::All, skill));
        hold(&mut engine, 80, |input| input.forward = true);
        assert_eq!(east(&engine).round(), x);
    }
}

#[test]
fn a_landing_that_is_on_a_line_is_in_the_sector_to_its_west() {
    let mut map = row(&[room(0, 128), room(0, 128), tagged(0, 128), room(0, 128)], 97);
    map.add_thing(14, [768, 20], ALWAYS).angle = 90;
    let mut engine = play(&map);
    hold(&mut engine, 80, |input| input.forward = true);
    assert_eq!(east(&engine).round(), 768.0);
}

/// Whether a shot wakes a monster that faces away, 6,000 units off and behind so many lines that block
/// sound.
fn wakes(muffling_lines: usize, flags: u16) -> bool {
    let mut map = strip(&[(2048, room(0, 128)); 3]);
    (0..muffling_lines).for_each(|room| map.lines[2 + 3 * room].flags |= BLOCKS_SOUND);
    map.add_thing(3001, [6000, 30], ALWAYS | flags);
    let mut engine = play(&map);
    shoot(&mut engine);
    entities(&engine).next().unwrap().ai_state == Some(AiState::HUNTING)
}

#[test]
fn a_shot_is_heard_at_any_distance_but_not_past_two_blocking_lines_or_in_ambush() {
    assert_eq!(
        [wakes(0, 0), wakes(1, 0), wakes(2, 0), wakes(0, AMBUSH)],
        [true, true, false, false]
    );
}

#[test]
fn a_monster_in_a_closet_finds_a_teleport_that_is_away_from_the_player() {
    let tunnel = (2048, room(120, 128));
    let mut map = strip(&[(256, tagged(0, 128)), tunnel, (256, room(0, 128)), (64, room(0, 128))]);
    set_special(&mut map, 2, 126, 1);
    map.add_thing(3001, [2400, 128], ALWAYS).angle = 180;
    map.add_thing(14, [40, 40], ALWAYS);
    let mut engine = play(&map);
    shoot(&mut engine);
    let has_come = |_| {
        wait(&mut engine, 70);
        entities(&engine).next().unwrap().pose.position.x < 4
    };
    assert!((0..90).any(has_come));
}

#[test]
fn a_monster_that_throws_fire_strikes_when_the_player_is_near() {
    let mut map = strip(&[(256, room(0, 128))]);
    map.add_thing(3001, [170, 128], ALWAYS).angle = 180;
    let mut engine = play(&map);
    while engine.inventory().health() == 100 {
        wait(&mut engine, 1);
        assert!(entities(&engine).count() == 1 && engine.tally().tics < 300, "no fireball flies");
    }
}

#[test]
fn a_missile_hits_a_body_that_hangs() {
    let mut map =
        strip(&[(512, room(0, 128)), (64, with_tag(666, room(0, 0))), (64, room(0, 128))]);
    map.add_thing(72, [400, 128], ALWAYS);
    map.add_thing(2004, [128, 128], ALWAYS);
    let mut engine = play(&map);
    wait(&mut engine, 30);
    hold(&mut engine, 300, |input| input.fire = true);
    assert!(ceiling(&engine, 1) > 0.0);
}

#[test]
fn no_blast_hurts_the_two_largest_monsters() {
    for (number, radius, is_hurt) in [(3003, 24, true), (16, 40, false), (7, 128, false)] {
        // The monster is in ambush and faces away, so only a wound wakes it. A crusher sets the barrel off.
        let mut map = strip(&[
            (160, room(0, 128)),
            (256, room(0, 256)),
            (64, tagged(0, 48)),
            (512, room(0, 256)),
        ]);
        set_special(&mut map, 0, 49, 1);
        map.add_thing(number, [490 + radius, 128], ALWAYS | AMBUSH);
        map.add_thing(2035, [448, 128], ALWAYS);
        let mut engine = play(&map);
        operate(&mut engine);
        wait(&mut engine, 70);
        let states = Vec::from_iter(entities(&engine).map_while(|it| it.ai_state));
        assert_eq!((states[0] != AiState::POSTED, states[1]), (is_hurt, AiState::DEAD), "{number}");
    }
}

#[test]
fn a_floor_that_ends_the_level_does_so_with_no_damage_too() {
    let map = strip(&[(256, Sector { special: 11, ..room(0, 128) })]);
    let mut setup = setup(Things::All, 3);
    setup.no_damage = true;
    let mut engine = begin(map.source().pack(0).unwrap(), setup);
    wait(&mut engine, 70);
    assert_eq!(engine.status(), Status::Completed { secret: false });
}

#[test]
fn a_slide_along_a_wall_keeps_its_speed_to_the_walls_end() {
    // The north wall ends at x = 256, where the room widens to the west of it.
    let mut map = Map::default();
    map.add_room(&[[0, 0], [0, 512], [256, 512], [256, 256], [1024, 256], [1024, 0]], room(0, 128));
    map.add_thing(1, [900, 239], ALWAYS).angle = 135;
    let mut engine = play(&map);
    let mut places = vec![east(&engine)];
    while east(&engine) > 230.0 && places.len() < 200 {
        run(&mut engine, 2);
        places.push(east(&engine));
    }
    assert!(places[20..].windows(2).all(|two| two[0] - two[1] > 9.0), "{places:?}");
}

#[test]
fn the_burners_attack_throws_the_player_up_by_55_units() {
    let mut map = strip(&[(1024, room(0, 256))]);
    map.add_thing(64, [400, 128], ALWAYS).angle = 180;
    let mut engine = play(&map);
    let heights = (0..400).map(|_| (wait(&mut engine, 1), mode13::internals::feet(&engine)).1);
    assert_eq!(heights.max().unwrap() * 64, 55);
}
