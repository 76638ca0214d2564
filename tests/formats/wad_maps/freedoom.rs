//! The 100 maps of Freedoom and `FreeDM` 0.12.1, from `DOOMWADDIR` or where Debian puts them.

use std::collections::BTreeSet;

use mode13::import::Shape;
use mode13::{Setup, Status};

use super::{open_files, place, warnings};
use crate::common::wad::{self, Map, Sector};
use crate::common::{begin, engine, frame, freedoom, random_input};

#[test]
#[ignore = "needs Freedoom"]
fn every_map_opens_draws_and_plays() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, maps) in [("freedoom1.wad", 36), ("freedoom2.wad", 32), ("freedm.wad", 32)] {
        let source = freedoom(name);
        assert_eq!(source.map_count(), maps);
        for index in 0..maps {
            let mut engine = engine(source.pack(index).unwrap());
            let colours = BTreeSet::from_iter(frame(&mut engine).memory().as_flattened().to_vec());
            assert!(colours.len() > 8, "map {index} of {name} shows {colours:?}");
            (0..70).for_each(|_| engine.tic(random_input(&mut random), &mut ()));
            frame(&mut engine);
        }
    }
}

/// 340 is no special of Doom's or Boom's.
#[test]
#[ignore = "needs Freedoom"]
fn all_is_known_but_one_special() {
    assert_eq!(warnings(&freedoom("freedoom1.wad")), ["unknown line special 340"]);
    assert_eq!(warnings(&freedoom("freedoom2.wad")), [""; 0]);
    assert_eq!(warnings(&freedoom("freedm.wad")), ["ignored: ZMAPINFO"]);
}

#[test]
#[ignore = "needs Freedoom"]
fn the_first_map_has_its_title_and_the_counts_of_its_lumps() {
    let info = freedoom("freedoom1.wad").info(0).unwrap();
    assert_eq!((&*info.name, place(info.start.unwrap().position)), ("E1M1", [-160.0, 304.0]));
    assert_eq!(engine(freedoom("freedoom1.wad").pack(0).unwrap()).name(), "C1M1: Outer Prison");
    assert!(matches!(info.shape, Shape::Sectors { lines: 812, sectors: 133, .. }));
}

#[test]
#[ignore = "needs Freedoom"]
fn a_patch_alone_finds_the_installed_game_whatever_its_header_says() {
    let pwad = wad::file("PWAD", &Map::row(&[Sector::PLAIN; 2]).doom("MAP01"));
    for bytes in [[b"IWAD", &pwad[4..]].concat(), pwad] {
        let source = open_files(&[("mine.wad", bytes)]).unwrap();
        assert!(matches!(warnings(&source)[..], [said] if said.ends_with("freedoom2.wad")));
    }
}

/// They need keys, lifts, teleports and the deaths of bosses.
#[test]
#[ignore = "needs Freedoom"]
fn the_bot_finishes_some_maps_if_it_takes_no_damage() {
    let mut setup = Setup::default();
    setup.no_damage = true;
    let first = ["E1M1", "E1M8", "E2M1", "E3M8"];
    let second = ["MAP01", "MAP06", "MAP07", "MAP30"];
    for (file, maps) in [("freedoom1.wad", first), ("freedoom2.wad", second)] {
        let source = freedoom(file);
        for map in maps {
            let index = source.find_map(map).unwrap();
            let mut engine = begin(source.pack(index).unwrap(), setup);
            mode13_bot::play(&mut engine, index as u16);
            assert!(matches!(engine.status(), Status::Completed { .. }), "{map}");
        }
    }
}
