//! A WAD's own pictures.

use std::fs;

use mode13::Saved;
use tempfile::TempDir;

use super::*;
use crate::commands::run;
use crate::common::wad::{ALWAYS, Lump, Map, Sector, file, shorts};
use crate::common::{hold, wait, wolf};
use crate::games::{png, source};

const BAR: u8 = 10;
const TALL: u8 = 20;
const SMALL: u8 = 30;
const GREY: u8 = 40;
const FACE: u8 = 50;
const GOD: u8 = 58;
const DEAD: u8 = 59;
const KEY: u8 = 60;

/// Each column has one colour.
fn patch(
    name: &str,
    [width, height]: [u16; 2],
    offsets: [i16; 2],
    colour: impl Fn(u16) -> u8,
) -> Lump {
    let column =
        |x| [&[0, height as u8, 0][..], &vec![colour(x); height.into()], &[0, 255]].concat();
    let start = |x: u32| 8 + 4 * u32::from(width) + x * (u32::from(height) + 5);
    let mut bytes =
        shorts(&[width, height, offsets[0].cast_unsigned(), offsets[1].cast_unsigned()]);
    bytes.extend((0..width.into()).flat_map(|x| start(x).to_le_bytes()));
    bytes.extend((0..width).flat_map(column));
    (name.into(), bytes)
}

fn art() -> Vec<Lump> {
    let palette = wolf::palette().iter().map(|level| level << 2).collect();
    let plain = |name: &str, size, colour| patch(name, size, [0; 2], |_| colour);
    let face = |name: &str, colour| patch(name, [24, 29], [-5, -2], |_| colour);
    let mut lumps = vec![("PLAYPAL".into(), palette), plain("STBAR", [320, 32], BAR)];
    lumps.extend([plain("TITLEPIC", [320, 200], 99), face("STFGOD0", GOD), face("STFDEAD0", DEAD)]);
    for digit in 0..10 {
        lumps.push(plain(&format!("STTNUM{digit}"), [14, 16], TALL + digit));
        lumps.push(plain(&format!("STYSNUM{digit}"), [4, 6], SMALL + digit));
        lumps.push(plain(&format!("STGNUM{digit}"), [4, 6], GREY + digit));
    }
    lumps.extend((0..5).map(|pain| face(&format!("STFST{pain}1"), FACE + pain)));
    lumps.extend((0..3).map(|key| plain(&format!("STKEYS{key}"), [7, 5], KEY + key)));
    lumps
}

fn room(name: &str) -> Vec<Lump> {
    Map::row(&[Sector::PLAIN]).doom(name)
}

/// An IWAD, and a PWAD over it.
fn open(iwad: &[Lump], pwad: &[Lump]) -> (TempDir, Source) {
    let folder = TempDir::new().unwrap();
    let paths = ["game.wad", "mod.wad"].map(|name| folder.path().join(name));
    fs::write(&paths[0], file("IWAD", iwad)).unwrap();
    fs::write(&paths[1], file("PWAD", pwad)).unwrap();
    (folder, Source::open(&paths, &Default::default()).unwrap())
}

fn playing(map: &Map) -> Engine<'static> {
    begin(open(&art(), &map.doom("MAP01")).1.pack(0).unwrap(), Setup::default())
}

#[test]
fn the_status_bar_has_each_of_the_wads_pictures_where_doom_puts_it() {
    let mut map = Map::row(&[Sector::PLAIN]);
    // A blue key, a shotgun and a shield.
    [5, 2001, 2022].into_iter().for_each(|number| _ = map.add_thing(number, [200, 128], ALWAYS));
    let mut engine = playing(&map);
    let places = [
        ("the background", 0, 31, BAR, BAR),
        ("tens of shots", 16, 3, TALL + 5, BAR),
        ("hundreds of health", 48, 18, TALL + 1, TALL + 1),
        ("left of those", 47, 18, BAR, BAR),
        ("units of armour", 220, 3, TALL, TALL),
        ("the pistol", 111, 4, SMALL + 2, SMALL + 2),
        ("the shotgun", 123, 4, GREY + 3, SMALL + 3),
        ("the face", 148, 2, FACE, GOD),
        ("left of the face", 147, 2, BAR, BAR),
        ("the blue key", 239, 3, BAR, KEY),
        ("the yellow key", 239, 13, BAR, BAR),
        ("tens of bullets", 280, 5, SMALL + 5, SMALL + 5),
        ("hundreds of the most cells", 302, 23, SMALL + 3, SMALL + 3),
    ];
    for (what, x, y, before, _) in places {
        assert_eq!(on_bar(&mut engine, x, y), before, "{what}");
    }
    hold(&mut engine, 70, |input| input.forward = true);
    for (what, x, y, _, after) in places {
        assert_eq!(on_bar(&mut engine, x, y), after, "{what}");
    }
}

#[test]
fn the_face_follows_health_down_to_death() {
    let mut engine = playing(&Map::row(&[Sector { special: 5, ..Sector::PLAIN }]));
    let mut faces = Vec::new();
    for _ in 0..60 {
        let health = engine.inventory().health() as u8;
        faces.push(if health == 0 {
            DEAD
        } else {
            FACE + ((100 - u32::from(health)) * 5 / 101) as u8
        });
        assert_eq!(Some(&on_bar(&mut engine, 160, 16)), faces.last(), "at {health}");
        wait(&mut engine, 32);
    }
    faces.dedup();
    assert_eq!(faces, [FACE, FACE + 1, FACE + 2, FACE + 3, FACE + 4, DEAD]);
}

#[test]
fn a_pwads_title_replaces_the_iwads_and_the_middle_of_a_wide_one_shows() {
    let title = |lump: Option<Lump>| {
        let source = open(&art(), &[room("MAP01"), Vec::from_iter(lump)].concat()).1;
        title_screen(source.pack(0).unwrap())
            .memory()
            .map(|row| [row[0], row[159], row[160], row[319]])
    };
    assert_eq!(title(None), [[99; 4]; 200]);
    let wide = patch("TITLEPIC", [426, 200], [0; 2], |x| (x / 2) as u8);
    assert_eq!(title(Some(wide)), [[26, 106, 106, 186]; 200]);
    // Square pixels at 16:9, of which 4:3 is 480 columns. Colours 1 to 3 are blue, green and cyan.
    let colour = |x| match x {
        80..320 => [0, 0, 170, 255],
        320..560 => [0, 170, 0, 255],
        _ => [0, 170, 170, 255],
    };
    let large = ("TITLEPIC".into(), png(640, 360, |x, _| colour(x)));
    assert_eq!(title(Some(large)), [[1, 1, 2, 2]; 200]);
}

#[test]
fn a_wad_with_art_or_without_has_nothing_of_lantern_keep() {
    for iwad in [art(), Vec::new()] {
        let pack = open(&iwad, &room("MAP01")).1.pack(0).unwrap();
        assert_is_not_lantern_keep(&pack);
        assert_eq!(has_text(&pack, "HEALTH"), iwad.is_empty());
    }
}

#[test]
fn the_automap_has_the_levels_name() {
    let corner = |name| {
        let mut engine = begin(open(&art(), &room(name)).1.pack(0).unwrap(), Setup::default());
        hold(&mut engine, 1, |input| input.map = true);
        frame(&mut engine).memory()[150..BAR_TOP].to_vec()
    };
    assert!(corner("MAP01") == corner("MAP01") && corner("MAP01") != corner("MAP02"));
}

#[test]
fn a_flat_game_and_an_album_offer_the_episodes_and_only_one_pack_has_the_title() {
    let maps = ["E1M1", "E1M2", "E2M1", "E3M1"].map(room).concat();
    let (folder, wads) = open(&art(), &maps);
    assert_eq!(run(folder.path(), "pack game.wad mod.wad -o all.pack").0, 0);
    assert_eq!(run(folder.path(), "pack game.wad mod.wad --map E2M1 -o one.pack").0, 0);
    let [album, one] = ["all.pack", "one.pack"].map(|name| source(folder.path().join(name)));
    assert_eq!([0, 1, 2].map(|down| new_game(&wads, down)), [(0, 2), (2, 2), (3, 2)]);
    assert_eq!((new_game(&album, 1), new_game(&one, 1)), ((2, 2), (0, 1)));
    assert_eq!(new_game(&open(&art(), &room("E2M1")).1, 1), (0, 1));

    for source in [&album, &one] {
        assert_eq!(title_screen(source.pack(0).unwrap()).memory(), &[[99; 320]; 200]);
    }
    let [first, second] = [0, 1].map(|map| wads.pack(map).unwrap());
    assert!(first.as_bytes().len() > second.as_bytes().len() + 30_000);
    let lighter = mode13::internals::without_screen_pictures(&first);
    assert!(first.as_bytes().len() > lighter.as_bytes().len() + 30_000);
    assert_ne!(title_screen(lighter).memory(), &[[99; 320]; 200]);
}

#[test]
fn the_menu_offers_eight_episodes_and_a_warning_tells_of_more() {
    for count in [8, 9, 32] {
        let mut lumps = Vec::from_iter((1..=count).flat_map(|map| room(&format!("MAP{map:02}"))));
        let entry = |map| format!(r#"map MAP{map:02} {{ episode = "NONE", "Part {map}", "p" }} "#);
        lumps.push(("UMAPINFO".into(), String::from_iter((1..=count).map(entry)).into()));
        let source = open(&art(), &lumps).1;
        assert_eq!([7, 8].map(|down| new_game(&source, down)), [(7, 2), (0, 2)]);
        let warning = format!("mod.wad: the menu offers the first 8 of its {count} episodes");
        assert_eq!(source.warnings().concat().contains(&warning), count > 8);
    }
}

#[test]
fn a_save_gets_the_status_bar_of_the_source_that_restores_it() {
    let mut bytes = Vec::new();
    let plain = open(&[], &room("MAP01")).1.pack(0).unwrap();
    begin(plain, Setup::default()).save(0, &mut |part| bytes.extend(part));
    let saved = Saved::new(&bytes).unwrap();

    let (folder, wads) = open(&art(), &Map::row(&[Sector::PLAIN; 2]).doom("MAP01"));
    assert_eq!(run(folder.path(), "pack game.wad mod.wad -o edited.pack").0, 0);
    for source in [wads, source(folder.path().join("edited.pack"))] {
        let pack = source.restore(&saved).unwrap();
        let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
        let mut engine = Engine::load(pack.pack(), &mut memory, &saved).unwrap();
        assert_eq!([0, 48, 160].map(|x| on_bar(&mut engine, x, 9)), [BAR, TALL + 1, FACE]);
    }
}
