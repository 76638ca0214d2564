//! Spear of Destiny's objects, sprites, bosses and order of floors.

use std::fs;

use mode13::cli::episode_list;
use mode13::import::Source;
use mode13::internals::{arms, keys};
use mode13::{Engine, Status, Things};

use crate::common::wolf::{Map, Set, palette, vswap_of, words};
use crate::common::{begin, frame, hold, position, setup};

const WALL_PAGES: u16 = 10;
const SPRITES: u16 = 421;

/// Each sprite is a square whose colour is the low byte of its number.
fn vswap() -> Vec<u8> {
    let sprite = |number: u16| {
        let (texels_at, posts_at) = (4 + 2 * 64, 4 + 2 * 64 + 64);
        let mut chunk = words([0, 63].into_iter().chain([posts_at; 64]));
        chunk.extend([number as u8; 64]);
        chunk.extend(words([2 * 64, texels_at, 0, 0]));
        chunk
    };
    let pages = (0..WALL_PAGES).map(|_| vec![255; 64 * 64]);
    vswap_of(
        &Vec::from_iter(pages.chain((0..SPRITES).map(sprite))),
        WALL_PAGES,
        WALL_PAGES + SPRITES,
    )
}

/// Each floor is a corridor that leads east from the start, with one object in its fourth cell.
fn open(extension: &str, objects: &[u16]) -> Source {
    let floor = |&object| {
        let planes = [vec![108; 6], vec![20, 0, 0, object, 0, 0]];
        Some(Map { name: "Floor", width: 6, planes })
    };
    let (head, maps) =
        Set { maps: objects.iter().map(floor).collect(), has_copies: true }.map_files();
    let folder = tempfile::tempdir().unwrap();
    for (stem, bytes) in [("MAPHEAD", head), ("GAMEMAPS", maps), ("VSWAP", vswap())] {
        fs::write(folder.path().join(format!("{stem}.{extension}")), bytes).unwrap();
    }
    fs::write(folder.path().join("GAME.PAL"), palette()).unwrap();
    Source::open(&[folder.path()], &Default::default()).unwrap()
}

fn play(extension: &str, object: u16) -> Engine<'static> {
    let mut setup = setup(Things::All, 1);
    setup.no_damage = true;
    begin(open(extension, &[object]).pack(0).unwrap(), setup)
}

#[test]
fn each_object_shows_the_sprite_that_spear_of_destiny_gives_it() {
    let statics = [(23, 2), (70, 49), (71, 50), (72, 51), (73, 52), (74, 53), (124, 99)];
    // These face west, toward the player.
    let guards = [(110, 54), (136, 103), (128, 142), (218, 191), (118, 242)];
    let bosses = [(125, 326), (143, 337), (142, 349), (161, 362), (106, 377), (107, 385_u16)];
    for (object, sprite) in [&statics[..], &guards, &bosses].concat() {
        let mut engine = play("SOD", object);
        engine.set_bare(true);
        assert_eq!(frame(&mut engine).memory()[100][160], sprite as u8, "object {object}");
    }
}

#[test]
fn every_extension_has_its_title_ceiling_and_pistol() {
    for extension in ["SOD", "SDM", "sd1", "SD2", "SD3"] {
        let source = open(extension, &[0]);
        assert_eq!((source.title(), source.warnings()), ("Spear of Destiny", &[][..]));
        let picture = frame(&mut play(extension, 0));
        assert_eq!(picture.memory()[100][160], 406_u16 as u8);
        let mut engine = play(extension, 0);
        engine.set_bare(true);
        assert_eq!(frame(&mut engine).memory()[0][160], 0x6f);
    }
}

#[test]
fn objects_block_as_they_do_in_each_game() {
    let blocks = |extension, object| {
        let mut engine = play(extension, object);
        hold(&mut engine, 200, |input| input.forward = true);
        position(&engine).0 < 3.5
    };
    let objects = [38, 63, 67, 71, 73];
    assert_eq!(objects.map(|it| blocks("SOD", it)), [true, false, true, true, true]);
    assert_eq!(objects.map(|it| blocks("WL6", it)), [false, true, false, false, false]);
}

#[test]
fn the_box_has_25_rounds_and_the_spear_ends_its_floor() {
    let [ammo, spear] = [72, 74].map(|object| {
        let mut engine = play("SOD", object);
        hold(&mut engine, 200, |input| input.forward = true);
        engine
    });
    assert_eq!(arms(&ammo).last().unwrap().2, Some(8 + 25));
    assert_eq!(
        [ammo.status(), spear.status()],
        [Status::Playing, Status::Completed { secret: false }]
    );
}

#[test]
fn four_bosses_drop_the_gold_key_and_the_last_ends_the_game() {
    let ended = Status::Completed { secret: false };
    let bosses = [125, 142, 143, 161].map(|boss| (boss, 1, Status::Playing));
    for (monster, key, status) in
        bosses.into_iter().chain([(106, 0, Status::Playing), (107, 0, ended)])
    {
        let mut engine = play("SOD", monster);
        // The pistol runs out, and the knife goes on.
        hold(&mut engine, 9000, |input| (input.forward, input.fire) = (true, true));
        assert_eq!(
            (engine.tally().kills, keys(&engine), engine.status()),
            (1, key, status),
            "{monster}"
        );
    }
}

#[test]
fn the_floors_are_one_run_with_two_secret_ones() {
    let mut objects = [0; 21];
    (objects[17], objects[20]) = (74, 107);
    let source = open("SOD", &objects);
    let run = std::iter::successors(Some(0), |&map| source.next_map(map, false));
    assert_eq!(Vec::from_iter(run), Vec::from_iter((0..18).chain([20])));
    let ways = [(3, true), (18, false), (11, true), (19, false), (5, true)];
    assert_eq!(
        ways.map(|(map, secret)| source.next_map(map, secret)),
        [18, 4, 19, 12, 6].map(Some)
    );
}

#[test]
fn the_spear_leads_to_the_last_floor_and_the_angel_nowhere_from_any_floor() {
    let mut objects = [0; 21];
    (objects[2], objects[6]) = (74, 107);
    let source = open("SOD", &objects);
    assert_eq!([2, 6].map(|map| source.next_map(map, false)), [Some(20), None]);
    assert_eq!(open("SOD", &[74, 0]).next_map(0, false), Some(1));
}

#[test]
fn there_is_no_choice_of_episodes_even_if_the_tenth_floor_ends_the_game() {
    let mut objects = [0; 12];
    assert_eq!(episode_list(&open("WL6", &objects)).len(), 2);
    assert_eq!(episode_list(&open("SOD", &objects)), []);
    objects[9] = 107;
    assert_eq!(episode_list(&open("SOD", &objects)), []);
}
