//! Saved games and demos.

use fastrand::Rng;
use mode13::import::{Recorder, Source};
use mode13::internals::sections;
use mode13::{Engine, Input, Mismatch, SaveError, Saved, Things};

use crate::common::{begin, frame, hash, random_input, setup, wolf};
use crate::{LEGEND, game};

pub const ARENA: &str = "\
P...#..h.+...m
.b..+....#.?..
.rs.#.p..#....
>.f.#....+..$.
.?..##+###.b.e
....k....#G#.W";

pub fn save(engine: &Engine) -> Vec<u8> {
    let mut bytes = Vec::new();
    engine.save(3, &mut |part| bytes.extend(part));
    bytes
}

pub fn load(source: &Source, bytes: &[u8]) -> Result<Engine<'static>, String> {
    let saved = Saved::new(bytes).map_err(|error| error.to_string())?;
    let pack =
        Box::leak(Box::new(source.restore(&saved).map_err(|error| error.to_string())?)).pack();
    Engine::load(pack, vec![0x5a; Engine::memory_needed(&pack)].leak(), &saved)
        .map_err(|error| error.to_string())
}

/// Each random input is held for a few tics.
pub fn inputs(seed: u64) -> impl Iterator<Item = Input> {
    let mut random = Rng::with_seed(seed);
    std::iter::repeat_with(move || std::iter::repeat_n(random_input(&mut random), 12)).flatten()
}

/// `bytes` with the checksum that a careful forger would give them.
pub fn resealed(mut bytes: Vec<u8>) -> Vec<u8> {
    let end = bytes.len() - 4;
    let checksum = crc32fast::hash(&bytes[..end]);
    bytes[end..].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

#[test]
fn saving_loading_and_playing_on_is_the_same_as_not_stopping() {
    let (source, mut random) = (Source::built_in().unwrap(), Rng::with_seed(11));
    for seed in 0..30 {
        let mut steady = begin(
            crate::common::level(&format!("light = 60{LEGEND}{ARENA}")),
            setup(Things::All, 1),
        );
        let mut inputs = inputs(seed);
        for _ in 0..6 {
            inputs.by_ref().take(random.usize(..400)).for_each(|input| steady.tic(input, &mut ()));
            let mut loaded = load(&source, &save(&steady)).unwrap();
            for input in inputs.by_ref().take(250) {
                steady.tic(input, &mut ());
                loaded.tic(input, &mut ());
            }
            assert_eq!(
                (loaded.state_hash(), loaded.tally()),
                (steady.state_hash(), steady.tally())
            );
            [&mut loaded, &mut steady].into_iter().for_each(|engine| engine.set_bare(true));
            assert!(frame(&mut loaded) == frame(&mut steady));
        }
    }
}

#[test]
fn a_level_that_is_full_of_things_saves_and_loads() {
    let mut engine = game(50, &format!(">{}", format!("{}\n", "p$hf".repeat(30)).repeat(100)));
    inputs(1).take(100).for_each(|input| engine.tic(input, &mut ()));
    assert_eq!(
        load(&Source::built_in().unwrap(), &save(&engine)).unwrap().state_hash(),
        engine.state_hash()
    );
}

#[test]
fn a_save_opens_after_its_level_is_edited_and_art_that_is_gone_gets_a_placeholder() {
    let mut engine = game(100, "#####\n#>.b#\n#####");
    inputs(2).take(50).for_each(|input| engine.tic(input, &mut ()));
    engine.set_bare(true);
    let (bytes, edited) = (save(&engine), Source::from_level_text("test.lvl", "..\n.v").unwrap());
    let mut same = load(&edited, &bytes).unwrap();
    same.set_bare(true);
    assert!(frame(&mut same) == frame(&mut engine));

    let mut renamed = bytes.clone();
    for (name, gone) in
        [(&b"t stone"[..], &b"t gones"[..]), (b"/barrel", b"/gonest"), (b"e step", b"e gone")]
    {
        let at = renamed.windows(name.len()).position(|window| window == name).unwrap();
        renamed[at..][..name.len()].copy_from_slice(gone);
    }
    let mut loaded = load(&edited, &resealed(renamed)).unwrap();
    assert_eq!(loaded.state_hash(), engine.state_hash());
    loaded.set_bare(true);
    assert!(frame(&mut loaded) != frame(&mut engine));
    let wall = sections(&mode13::internals::pack_of(&loaded)).2.textures[0].unfold();
    assert!(wall[0][0] == wall[8][8] && wall[0][0] != wall[8][0], "it is chequered");
}

#[test]
fn a_damaged_save_is_refused_with_its_cause() {
    let bytes = save(&game(100, ARENA));
    let changed = |at: usize| [&bytes[..at], &[bytes[at] ^ 8], &bytes[at + 1..]].concat();
    let refusal = |bytes: &[u8]| Saved::new(bytes).err();
    assert_eq!(resealed(bytes.clone()), bytes, "the checksum is CRC-32");
    assert_eq!(
        [refusal(&[]), refusal(&changed(0)), refusal(&changed(8))],
        [SaveError::Empty, SaveError::NotASave, SaveError::Version(12)].map(Some)
    );
    for at in (12..bytes.len()).step_by(37) {
        assert_eq!([refusal(&changed(at)), refusal(&bytes[..at])], [Some(SaveError::Checksum); 2]);
    }
    let (other, saved) = (crate::common::level(">."), Saved::new(&bytes).unwrap());
    assert_eq!((saved.map(), saved.name(), saved.is_demo()), (3, "test", false));
    assert_eq!(
        Engine::load(other.pack(), &mut vec![0; 65_536], &saved).err(),
        Some(SaveError::OtherLevel)
    );
}

#[test]
fn a_forged_save_is_refused_or_else_plays() {
    let (mut engine, mut random) = (game(100, ARENA), Rng::with_seed(12));
    inputs(3).take(300).for_each(|input| engine.tic(input, &mut ()));
    let (bytes, pack) = (save(&engine), mode13::internals::pack_of(&engine));
    let (mut memory, mut played) = (vec![0; Engine::memory_needed(&pack)], 0);
    for _ in 0..3000 {
        let mut forged = bytes.clone();
        for _ in 0..random.u8(1..5) {
            forged[bytes.len() - random.usize(5..800)] =
                [0, 255, 128, random.u8(..)][random.usize(..4)];
        }
        let forged = resealed(forged);
        if let Ok(mut engine) =
            Saved::new(&forged).and_then(|saved| Engine::load(pack, &mut memory, &saved))
        {
            inputs(4).take(150).for_each(|input| engine.tic(input, &mut ()));
            frame(&mut engine);
            played += 1;
        }
    }
    assert!((500..2900).contains(&played), "{played} played");
}

#[test]
fn a_demo_replays_from_its_snapshot_and_reports_a_mismatch() {
    let (source, mut engine) = (Source::built_in().unwrap(), game(60, ARENA));
    let mut inputs = inputs(5);
    inputs.by_ref().take(100).for_each(|input| engine.tic(input, &mut ()));
    let mut recorder = Recorder::begin(&engine, 0);
    for input in inputs.take(400).chain([Input::default(); 600]) {
        recorder.push(input);
        engine.tic(input, &mut ());
    }
    let bytes = recorder.finish(&engine);
    let (demo, mut replay) = (Saved::new(&bytes).unwrap(), load(&source, &bytes).unwrap());
    demo.inputs().for_each(|input| replay.tic(input, &mut ()));
    assert_eq!((demo.inputs().count(), demo.final_hash()), (1000, Some(replay.state_hash())));
    assert_eq!(demo.mismatch(&source.restore(&demo).unwrap().pack()), None);

    let folder = tempfile::tempdir().unwrap();
    wolf::Set::sample().write(folder.path());
    let other_art =
        Source::open(&[folder.path()], &Default::default()).unwrap().restore(&demo).unwrap();
    assert_eq!(demo.mismatch(&other_art.pack()), Some(Mismatch::Art));
    let later = resealed([&bytes[..12], &[99], &bytes[13..]].concat());
    assert!(matches!(
        Saved::new(&later).unwrap().mismatch(&other_art.pack()),
        Some(Mismatch::Simulation { recorded: 99, .. })
    ));
    assert!(replay.status() == engine.status() && hash(&save(&replay)) == hash(&save(&engine)));
}

#[test]
fn a_demo_says_how_wide_its_inputs_are_so_that_they_can_grow() {
    let engine = game(60, ARENA);
    let (mut recorder, mut input) = (Recorder::begin(&engine, 0), Input::default());
    input.forward = true;
    (0..3).for_each(|_| recorder.push(input));
    let bytes = recorder.finish(&engine);
    // It ends with the width, the length of its one run, that run, and the checksum.
    let (head, tail) = bytes.split_at(bytes.len() - 15);
    assert_eq!(tail[..6], [5, 6, 0, 0, 0, 3]);
    let with_width = |width: u8| {
        let bits = tail[6..11].iter().copied().chain([0; 255]).take(width.into());
        let run = Vec::from_iter([width, width + 1, 0, 0, 0, 3].into_iter().chain(bits));
        let bytes = resealed([head, &run, &[0; 4]].concat());
        Saved::new(&bytes).map(|demo| Vec::from_iter(demo.inputs()))
    };
    assert!([2, 4, 5, 8, 16].into_iter().all(|width| with_width(width) == Ok(vec![input; 3])));
    assert_eq!([0, 17].map(with_width), [Err(SaveError::Impossible), Err(SaveError::Impossible)]);
}
