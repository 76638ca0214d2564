//! Damaged maps are refused with a cause, or else can be drawn and played.

use mode13::import::{Error, Source};
use mode13::internals::udmf_source;

use super::levels::YARD;
use super::open_files;
use super::records::sample;
use crate::common::wad::{self, ALWAYS, Linedef, Lump, Map, Sector};
use crate::common::{engine, frame, random_input};
use crate::mutated;

fn refusal(bytes: Vec<u8>) -> String {
    let packed = open_files(&[("a.wad", bytes)]).and_then(|source| source.pack(0));
    let error = packed.err().unwrap().to_string();
    error.split_once("a.wad").unwrap().1.into()
}

#[test]
fn a_wad_that_cannot_be_used_says_why() {
    let game = |lumps: &[Lump]| wad::file("IWAD", lumps);
    let mut map = Map::row(&[Sector::PLAIN]);
    assert_eq!(refusal(game(&[])), ": there is no map in it");
    assert!(refusal(b"Rar! and so on".into()).contains("this is not a WAD"));
    assert!(refusal(b"PK\x03\x04 and so on".into()).contains("the zip cannot be read"));
    assert_eq!(refusal(game(&map.doom("E1M1")[..5])), ": map E1M1: it has no SECTORS lump");

    let mut text = map.udmf("E1M1");
    text[1].1.extend(b"vertex { x = 1; }");
    assert_eq!(refusal(game(&text)), ", the TEXTMAP of E1M1:16:1: this `vertex` has no `y`");

    map.lines = vec![map.lines[0]; 70_000];
    let too_many = ": map E1M1: it has 70000 lines, and a map can have at most 65535";
    assert_eq!(refusal(game(&map.doom("E1M1"))), too_many);

    map.vertices = vec![[-32_000; 2], [32_000; 2]];
    map.lines.truncate(5000);
    assert!(refusal(game(&map.doom("E1M1"))).starts_with(": map E1M1: its lines touch over"));

    map.lines = vec![Linedef { ends: [1, 1], ..map.lines[0] }];
    assert_eq!(
        refusal(game(&map.doom("E1M1"))),
        ": map E1M1: it has no line with a length and a side"
    );
}

#[test]
fn one_damaged_map_does_not_spoil_the_others() {
    let lumps = [&sample().doom("MAP01")[..4], &sample().doom("MAP02")].concat();
    let source = super::source(&lumps);
    assert_eq!([0, 1].map(|index| source.pack(index).is_ok()), [false, true]);
}

#[test]
fn a_map_as_large_as_its_numbers_allow_is_drawn() {
    let (mut map, [low, high]) = (Map::default(), [i16::MIN, i16::MAX]);
    let sector = Sector { heights: [low, high], ..Sector::PLAIN };
    map.add_room(&[[low, low], [low, high], [high, high], [high, low]], sector);
    map.add_thing(3001, [high, low], ALWAYS);
    map.add_thing(14, [low, high], ALWAYS);
    assert!(is_played(Ok(super::source(&map.doom("MAP01"))), &mut fastrand::Rng::with_seed(1)));
}

fn is_played(source: Result<Source, Error>, random: &mut fastrand::Rng) -> bool {
    let pack = match source.and_then(|source| source.pack(0)) {
        Ok(pack) => pack,
        Err(error) => {
            // That would be a pack that import made and the engine's own check refused.
            assert!(!error.to_string().contains("damaged"), "{error}");
            return false;
        }
    };
    let mut engine = engine(pack);
    (0..20).for_each(|_| engine.tic(random_input(random), &mut ()));
    frame(&mut engine);
    true
}

#[test]
fn mutated_records_never_panic() {
    let (mut random, mut map) = (fastrand::Rng::with_seed(5), sample());
    (map.lines[2].special, map.lines[2].arguments) = (62, [9, 32, 105, 0, 0]);
    for lumps in [map.doom("MAP01"), map.hexen("MAP01"), map.udmf("MAP01")] {
        let bytes = wad::file("IWAD", &lumps);
        let played = (0..120).filter(|_| {
            // A PWAD would go looking for an IWAD.
            let bytes = [&bytes[..4], &mutated(&bytes[4..], &[], &mut random)].concat();
            is_played(open_files(&[("a.wad", bytes)]), &mut random)
        });
        assert!((3..120).contains(&played.count()));
    }
}

#[test]
fn mutated_text_never_panics() {
    let mut random = fastrand::Rng::with_seed(6);
    let (head, body) = YARD.split_at(YARD.find("title").unwrap());
    let played = (0..600).filter(|_| {
        let body = mutated(body.as_bytes(), b"0123456789-.e{};=\"\\/* \n\xc3", &mut random);
        let text = format!("{head}{}", String::from_utf8_lossy(&body));
        is_played(udmf_source("a.udmf", &text), &mut random)
    });
    assert!((10..500).contains(&played.count()));
}
