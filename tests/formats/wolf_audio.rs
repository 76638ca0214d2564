//! A Wolfenstein 3D set's music and AdLib effects. Each is a sine wave, and is known by its pitch.

use std::fs;
use std::path::Path;

use fastrand::Rng;
use mode13::import::{PackBuf, Source};
use mode13::internals::records::Cue;
use mode13::internals::{Tune, effects, game_rules, play_tune, relink, song_ticks};
use mode13::{Engine, Pack, Saved};
use tempfile::TempDir;

use crate::common::wolf::{
    Map, Set, adlib_effect, audio_chunks, audio_files, imf, imf_writes, words,
};
use crate::common::{engine, hold, mutated, operate};
use crate::music::hertz;
use crate::open;
use crate::wolf_sets::{warnings, written};

/// The index of the first song in a set with the original's 87 sounds.
const SONGS: usize = 3 * 87;

fn write_audio(folder: &Path, chunks: &[Vec<u8>]) {
    for (name, bytes) in ["AUDIOHED.WL1", "AUDIOT.WL1"].into_iter().zip(audio_files(chunks)) {
        fs::write(folder.join(name), bytes).unwrap();
    }
}

/// A set of so many maps, in each of which a door is ahead.
fn set(maps: usize, chunks: &[Vec<u8>]) -> TempDir {
    let map = Map::of("Door", &["####", "#>|.", "####"]);
    let folder = written(&Set { maps: vec![Some(map); maps], has_copies: true });
    if !chunks.is_empty() {
        write_audio(folder.path(), chunks);
    }
    folder
}

fn pack(folder: &TempDir) -> PackBuf {
    open(folder.path()).unwrap().pack(0).unwrap()
}

/// The next second.
fn sound(engine: &mut Engine) -> Vec<i16> {
    let mut frames = vec![[0; 2]; 22_050];
    engine.mix(&mut frames);
    frames.iter().map(|frame| frame[0]).collect()
}

fn song(pack: PackBuf, tune: Tune) -> Vec<i16> {
    let mut engine = engine(pack);
    play_tune(&mut engine, Some(tune));
    sound(&mut engine)
}

fn song_number(pack: PackBuf, tune: Tune) -> usize {
    (hertz(&song(pack, tune)) - 190) / 20
}

fn effect_number(engine: &mut Engine) -> usize {
    engine.set_volumes(10, 0);
    (hertz(&sound(engine)) - 294) / 12
}

fn knife_number(pack: PackBuf) -> usize {
    let mut engine = engine(pack);
    hold(&mut engine, 40, |input| input.weapon = Some(0));
    hold(&mut engine, 14, |input| input.fire = true);
    effect_number(&mut engine)
}

#[test]
fn each_map_the_title_and_the_ending_have_the_originals_songs() {
    let folder = set(60, &audio_chunks(87, 27));
    let source = open(folder.path()).unwrap();
    assert_eq!(source.warnings(), [""; 0]);
    for (map, number) in [(0, 3), (1, 11), (8, 2), (9, 0), (10, 8), (29, 26), (30, 3), (59, 15)] {
        assert_eq!(song_number(source.pack(map).unwrap(), Tune::Level), number, "map {map}");
    }
    assert_eq!([Tune::Title, Tune::Ending].map(|tune| song_number(pack(&folder), tune)), [14, 24]);
    // Two seconds: the delay of the last write does not count.
    assert_eq!(song_ticks(&pack(&folder).pack(), Tune::Level), 2 * 5600);
}

#[test]
fn spear_of_destiny_has_its_own_numbers() {
    let folder = set(21, &audio_chunks(81, 24));
    for stem in ["MAPHEAD", "GAMEMAPS", "VSWAP", "AUDIOHED", "AUDIOT"] {
        let path = folder.path().join(stem);
        fs::rename(path.with_extension("WL1"), path.with_extension("SOD")).unwrap();
    }
    let tunes = [Tune::Level, Tune::Title, Tune::Ending];
    assert_eq!(tunes.map(|tune| song_number(pack(&folder), tune)), [4, 23, 6]);
    assert_eq!(song_number(open(folder.path()).unwrap().pack(20).unwrap(), Tune::Level), 17);
}

#[test]
fn an_adlib_effect_is_played_unless_the_set_has_it_digitised() {
    let folder = set(1, &audio_chunks(87, 27));
    assert_eq!(knife_number(pack(&folder)), 23);

    let whole = pack(&folder);
    let door = game_rules(&whole.pack()).0.cues[Cue::DoorOpen as usize];
    let door = effects(&whole.pack()).nth(door.into()).unwrap();
    assert!(door.samples == [200; 1000] && !door.commands.is_empty());
    let mut sampled = engine(whole.clone());
    sampled.set_volumes(10, 0);
    operate(&mut sampled);
    assert_eq!(hertz(&sound(&mut sampled)), 0);

    fs::remove_file(folder.path().join("VSWAP.WL1")).unwrap();
    let mut with_no_samples = engine(pack(&folder));
    operate(&mut with_no_samples);
    assert_eq!(effect_number(&mut with_no_samples), 18);
}

#[test]
fn a_mod_of_only_audio_is_heard_whatever_its_count_of_sounds() {
    let base = set(1, &audio_chunks(87, 0));
    for (sounds, is_marked) in [(30, false), (73, true), (86, false), (88, true), (100, false)] {
        // Blanks on both sides of the digitised sounds' hide where those begin and end.
        let mut chunks = audio_chunks(sounds, 8);
        let songs = 3 * usize::from(sounds);
        for blank in [songs / 3 * 2 - 2, songs / 3 * 2 - 1, songs, songs + 1, songs + 2] {
            chunks[blank].clear();
        }
        chunks[songs - 1].extend(b"!ID!".iter().filter(|_| is_marked));
        let own = TempDir::new().unwrap();
        write_audio(own.path(), &chunks);
        // Naming either file brings the other.
        for path in [own.path(), &own.path().join("AUDIOT.WL1")] {
            let source = Source::open(&[base.path(), path], &Default::default()).unwrap();
            assert_eq!(source.warnings(), [""; 0]);
            assert_eq!(song_number(source.pack(0).unwrap(), Tune::Level), 3, "{sounds}");
            assert_eq!(knife_number(source.pack(0).unwrap()), 23, "{sounds}");
        }
    }
}

#[test]
fn a_song_may_be_of_type_0_and_one_that_the_set_leaves_out_is_the_built_in() {
    let mut chunks = audio_chunks(87, 15);
    chunks[SONGS + 3] = imf(&[]);
    chunks[SONGS + 14] = [vec![0; 100], imf_writes(600)].concat();
    let (folder, plain) = (set(1, &chunks), set(1, &[]));
    assert_eq!([warnings(&folder, ""), warnings(&plain, "")], [[""; 0]; 2]);
    assert_eq!(song_number(pack(&folder), Tune::Title), 20);
    let built_in = Source::built_in().unwrap().pack(0).unwrap();
    for tune in [Tune::Level, Tune::Ending] {
        let expected = song(built_in.clone(), tune);
        assert!(expected.iter().any(|&sample| sample > 100));
        assert!(song(pack(&folder), tune) == expected && song(pack(&plain), tune) == expected);
    }

    fs::remove_file(folder.path().join("AUDIOHED.WL1")).unwrap();
    assert!(matches!(&warnings(&folder, "")[..], [one] if one.contains("needs both")));
    assert!(pack(&folder) == pack(&plain));
}

#[track_caller]
fn assert_warned_and_silent(source: &Source, cause: &str) {
    let warnings = source.warnings();
    assert!(
        matches!(warnings, [one] if one.contains("AUDIOT") && one.contains(cause)),
        "{warnings:?}"
    );
    assert_eq!(song_ticks(&source.pack(0).unwrap().pack(), Tune::Level), 0);
}

#[test]
fn a_song_or_an_effect_that_is_damaged_or_too_long_is_one_warning_and_silence() {
    let long_effect = [words([8401, 0]), adlib_effect(400).split_off(4), vec![1; 8401]].concat();
    for (chunk, cause) in [
        (words([4000, 0, 0]), "song 3 is cut short, so it is silent, like 1 more"),
        (imf(&[0xa0, 1, 0xff, 0xff].repeat(39)), "song 3 lasts over an hour"),
        (vec![0; (1 << 20) + 4], "song 3 is over 1 MiB"),
    ] {
        let mut chunks = audio_chunks(87, 15);
        (chunks[SONGS + 3], chunks[87 + 23]) = (chunk, long_effect.clone());
        let folder = set(1, &chunks);
        assert_warned_and_silent(&open(folder.path()).unwrap(), cause);
        assert_eq!(song_number(pack(&folder), Tune::Title), 14);
    }
}

#[test]
fn files_that_cannot_be_read_are_one_warning_and_silence() {
    let [head, file] = audio_files(&audio_chunks(87, 8));
    for (name, bytes, cause) in [
        ("AUDIOHED.WL1", &[][..], "no sounds or songs"),
        ("AUDIOHED.WL1", &[&head[8..], &head[..8]].concat(), "out of order"),
        ("AUDIOHED.WL1", &[0; 4 * 4098], "over 4096 chunks"),
        ("AUDIOT.WL1", &[], "no sounds or songs"),
        ("AUDIOT.WL1", &file[..file.len() - 600], "song 3 is cut short"),
    ] {
        let folder = set(1, &audio_chunks(87, 8));
        fs::write(folder.path().join(name), bytes).unwrap();
        assert_warned_and_silent(&open(folder.path()).unwrap(), cause);
    }
    let (base, half) = (set(1, &audio_chunks(87, 7)), TempDir::new().unwrap());
    fs::write(half.path().join("AUDIOT.WL1"), file).unwrap();
    let source = Source::open(&[base.path(), half.path()], &Default::default()).unwrap();
    assert_warned_and_silent(&source, "a mod needs both");
}

#[test]
fn mutated_audio_gives_at_most_one_warning_and_plays() {
    let (mut random, mut warned) = (Rng::with_seed(700), 0);
    let whole = audio_chunks(24, 8);
    let folder = set(1, &whole);
    for round in 0..240 {
        let mut chunks = whole.clone();
        // The knife and the map's song, and then each file as a whole.
        for played in [24 + 23, 3 * 24 + 3] {
            chunks[played] = mutated(&chunks[played], &[], &mut random);
        }
        write_audio(folder.path(), &chunks);
        if let Some(name) = ["AUDIOHED.WL1", "AUDIOT.WL1"].get(round % 4) {
            let path = folder.path().join(name);
            fs::write(&path, mutated(&fs::read(&path).unwrap(), &[], &mut random)).unwrap();
        }
        let source = open(folder.path()).unwrap();
        assert!(source.warnings().len() <= 1, "{:?}", source.warnings());
        warned += source.warnings().len();
        let mut engine = engine(source.pack(0).unwrap());
        hold(&mut engine, 40, |input| input.weapon = Some(0));
        hold(&mut engine, 14, |input| input.fire = true);
        engine.mix(&mut [[0; 2]; 2000]);
    }
    assert!((40..200).contains(&warned), "{warned}");
}

#[test]
fn a_save_that_names_only_the_built_in_song_still_has_music() {
    let folder = set(1, &audio_chunks(87, 8));
    let mut bytes = Vec::<u8>::new();
    engine(pack(&folder)).save(0, &mut |part| bytes.extend(part));
    let at = bytes.windows(11).position(|name| name == b"3|gatehouse").unwrap();
    bytes[at..at + 11].copy_from_slice(b"gatehouse\n\n");
    let (body, checksum) = bytes.split_last_chunk_mut().unwrap();
    *checksum = crc32fast::hash(body).to_le_bytes();
    let saved = Saved::new(&bytes).unwrap();

    let restored = open(folder.path()).unwrap().restore(&saved).unwrap();
    assert!(song(restored, Tune::Level) == song(pack(&set(1, &[])), Tune::Level));

    // A host with no `import` has only the song that took its place.
    let (today, mut buffer) = (pack(&folder), vec![0_u32; 1 << 19]);
    let relinked = relink(&saved, &today.pack(), bytemuck::cast_slice_mut(&mut buffer));
    assert_eq!(song_ticks(&Pack::new(relinked.unwrap()).unwrap(), Tune::Level), 2 * 5600);
}
