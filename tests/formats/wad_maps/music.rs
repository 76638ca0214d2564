//! Which of a WAD's songs play, with which instruments, and what is said of those that cannot.

use mode13::import::Source;
use mode13::internals::Tune;

use super::art::*;
use super::sources::maps;
use super::umapinfo::with_umapinfo;
use super::zips::zipped;
use super::{level_of, notices, source};
use crate::common::midi::{genmidi, mus, tone};
use crate::common::wad::{self, Lump};
use crate::games::music::{hertz, sound};

/// The names of the songs of a map, of its title screen and of its ending.
fn songs(source: &Source, map: &str) -> Vec<&'static str> {
    let level = level_of(source.pack(source.find_map(map).unwrap()).unwrap());
    level.art_names.lines().filter_map(|line| line.strip_prefix("s ")).collect()
}

fn named(names: &str) -> Vec<Lump> {
    names.split(' ').map(|name| lump(name, tone(69))).collect()
}

/// The pitch of the first map's song.
fn pitch(source: &Source) -> u32 {
    hertz(&sound(source.pack(0).unwrap(), Tune::Level))
}

#[test]
fn maps_and_screens_have_the_songs_of_their_slots() {
    let lumps = named("D_RUNNIN D_DEAD2 D_ULTIMA D_DM2TTL D_READ_M");
    let second = source(&[maps("MAP01 MAP02 MAP16 MAP32 MAP33", 1), lumps].concat());
    assert_eq!(songs(&second, "MAP01"), ["D_RUNNIN|foundry", "D_DM2TTL|title", "D_READ_M|ending"]);
    let firsts = ["MAP02", "MAP16", "MAP32", "MAP33"].map(|map| songs(&second, map)[0]);
    assert_eq!(firsts, ["cellars", "D_DEAD2|tower", "D_ULTIMA|gatehouse", "foundry"]);

    let lumps = named("D_E1M9 D_E3M2 D_E4M2 D_INTRO D_INTROA D_VICTOR");
    let first = source(&[maps("E1M9 E4M2 E4M9", 1), lumps].concat());
    assert_eq!(songs(&first, "E1M9"), ["D_E1M9|foundry", "D_INTROA|title", "D_VICTOR|ending"]);
    assert_eq!(
        ["E4M2", "E4M9"].map(|map| songs(&first, map)[0]),
        ["D_E4M2|cellars", "D_E1M9|tower"]
    );
}

#[test]
fn a_pwads_title_song_beats_the_iwads_for_the_adlib_card() {
    let lumps = [
        wad::file("PWAD", &named("D_INTROA")),
        wad::file("PWAD", &[maps("E1M1", 1), named("D_INTRO")].concat()),
    ];
    let source = over_game(&Vec::from_iter(["a.wad", "b.wad"].into_iter().zip(lumps)));
    assert_eq!(songs(&source, "E1M1")[1], "D_INTRO|title");
}

#[test]
fn umapinfo_chooses_songs_and_one_that_is_missing_leaves_the_usual() {
    let lumps = [maps("MAP01 MAP02", 1), named("D_STALKS MINE LAST")].concat();
    let text = r#"map MAP01 { music = "mine" intermusic = "last" } map MAP02 { music = "NONE" }"#;
    let source = with_umapinfo(&lumps, text);
    assert_eq!(songs(&source, "MAP01"), ["MINE|foundry", "title", "LAST|ending"]);
    assert_eq!((pitch(&source), songs(&source, "MAP02")[0]), (440, "D_STALKS|cellars"));
    assert_eq!(notices(&source), ["mine.wad: unknown song NONE"]);
}

#[test]
fn a_song_is_played_with_the_wads_bank_or_else_with_ours() {
    let song = lump("D_RUNNIN", mus(&[0x40, 0, 79, 0x90, 69, 127, 0x60]));
    let with = |bank: &[Lump]| patched(&room(), &[std::slice::from_ref(&song), bank].concat());
    assert_eq!(pitch(&with(&[lump("GENMIDI", genmidi(0))])), 880);
    assert_eq!(pitch(&with(&[])), 440);
    let damaged = with(&[lump("GENMIDI", &genmidi(0)[..999])]);
    assert_eq!(pitch(&damaged), 440);
    assert_eq!(
        notices(&damaged),
        ["mine.wad: GENMIDI is damaged, so the built-in instruments are used"]
    );
}

#[test]
fn a_damaged_song_is_one_warning_and_silence_and_an_empty_one_only_silence() {
    let cut = ["mine.wad: silence for unreadable song D_RUNNIN (it is cut short)"];
    for (bytes, expected) in [(&tone(69)[..28], &cut[..]), (&[], &[])] {
        let source = patched(&room(), &[lump("D_RUNNIN", tone(69)), lump("D_RUNNIN", bytes)]);
        assert_eq!(notices(&source), expected);
        assert!(sound(source.pack(0).unwrap(), Tune::Level).iter().all(|&sample| sample == 0.0));
    }
}

#[test]
fn a_song_in_another_format_is_named_and_leaves_the_one_before_it() {
    let (ogg, module) = (lump("D_RUNNIN", *b"OggS\0"), lump("D_DM2TTL", *b"IMPM"));
    let source = patched(&room(), &[lump("D_RUNNIN", tone(57)), ogg.clone(), module]);
    let expected =
        "mine.wad: not supported: IT module music (song D_DM2TTL), Ogg music (song D_RUNNIN)";
    assert_eq!((notices(&source), pitch(&source)), (vec![expected.into()], 220));
    let [alone, none] = [&[ogg][..], &[]].map(|lumps| patched(&room(), lumps).pack(0).unwrap());
    assert!(sound(alone, Tune::Level) == sound(none, Tune::Level));
}

#[test]
fn a_pk3_has_songs_in_its_folder_and_at_its_top() {
    let pk3 = |files: &[(&str, Vec<u8>)]| {
        let map = ("maps/map01.wad", wad::file("PWAD", &room().doom("MAP01")));
        over_game(&[("a.pk3", zipped(&[files, &[map]].concat()))])
    };
    assert_eq!(pitch(&pk3(&[("music/act1/d_running.mid", tone(69))])), 440);
    assert_eq!(pitch(&pk3(&[("D_RUNNIN.mid", tone(69)), ("genmidi.lmp", genmidi(0))])), 880);
    // It has the name of a patch, which it does not hide.
    let source = pk3(&[
        ("umapinfo.txt", br#"map MAP01 { music = "wall" }"#.into()),
        ("music/wall.mid", tone(57)),
        ("music/d_dm2ttl.mp3", b"ID3".into()),
    ]);
    assert_eq!(
        (notices(&source), pitch(&source)),
        (vec!["a.pk3: ignored: music/*.mp3".into()], 220)
    );
}

#[test]
fn a_save_gets_its_song_back_from_the_wad() {
    let source = patched(&room(), &[lump("D_RUNNIN", tone(69))]);
    let mut bytes = Vec::new();
    crate::common::engine(source.pack(0).unwrap()).save(0, &mut |part| bytes.extend(part));
    let restored = source.restore(&mode13::Saved::new(&bytes).unwrap()).unwrap();
    assert_eq!(hertz(&sound(restored, Tune::Level)), 440);
}
