//! A game's `.mid` files, and the sound of our own instruments.

use std::f64::consts::TAU;

use mode13::SAMPLE_RATE;
use mode13::internals::{Tune, play_tune};

use super::*;
use crate::commands::run;
use crate::common::engine;
use crate::common::midi::{song, tone};

const SECOND: usize = SAMPLE_RATE as usize;
const LEVEL: (&str, &[u8]) = ("levels/room.lvl", b"music = mine\n#####\n#>.*#\n#####\n");

fn mixed(pack: PackBuf, tune: Tune, length: usize) -> Vec<f64> {
    let (mut engine, mut frames) = (engine(pack), vec![[0; 2]; length]);
    play_tune(&mut engine, Some(tune));
    engine.mix(&mut frames);
    frames.iter().map(|frame| frame[0].into()).collect()
}

/// Half a second of a song, from soon after its start.
pub fn sound(pack: PackBuf, tune: Tune) -> Vec<f64> {
    mixed(pack, tune, SECOND * 3 / 4).split_off(SECOND / 4)
}

/// The frequency of a nearly pure tone, to the nearest 10 Hz.
pub fn hertz(samples: &[f64]) -> u32 {
    let rises = samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
    ((rises * SECOND / samples.len() + 5) / 10 * 10) as u32
}

#[test]
fn a_midi_file_plays_wherever_a_song_does() {
    let [mine, title, ending] = [69, 57, 81].map(tone);
    let files = [
        LEVEL,
        ("music/Mine.MID", &mine),
        ("music/title.mid", &title),
        ("music/ending.mid", &ending),
    ];
    let folder = game(&files);
    assert_eq!(warnings(&files), [""; 0]);
    let zip = zips::zipped(folder.path(), "mine/");
    assert_eq!(run(folder.path(), "pack . -o out.pack").0, 0);
    for path in [folder.path(), &zip.path().join("download.zip"), &folder.path().join("out.pack")] {
        let tunes = [Tune::Level, Tune::Title, Tune::Ending];
        assert_eq!(tunes.map(|tune| hertz(&sound(first_pack(path), tune))), [440, 220, 880]);
    }
}

#[test]
fn a_damaged_midi_file_is_one_warning_and_silence() {
    let files = [LEVEL, ("music/mine.mid", &tone(69)[..28])];
    assert_eq!(warnings(&files), ["music/mine.mid: it is cut short, so it plays as silence"]);
    assert!(sound(first_pack(game(&files)), Tune::Level).iter().all(|&sample| sample == 0.0));
}

#[test]
fn a_midi_file_that_no_level_plays_or_that_a_song_hides_is_named() {
    let (midi, text) = (tone(69), b"instrument a\nsection s\na a5:16\nplay s");
    let files =
        [LEVEL, ("music/mine.mid", &midi), ("music/mine.song", text), ("music/towr.mid", &midi)];
    let expected = [
        "music/mine.mid: not used: mine.song has the same name, and plays instead",
        "music/towr.mid: not used: no level has it as its `music`; did you mean `tower`?",
    ];
    assert_eq!(warnings(&files), expected);
    assert_eq!(hertz(&sound(first_pack(game(&files)), Tune::Level)), 880);
}

/// The sound of each of some `notes`, which have a second each. Every one ends with its key up.
fn in_turn(notes: &[Vec<u8>]) -> Vec<Vec<f64>> {
    let pack = first_pack(game(&[LEVEL, ("music/mine.mid", &song(&notes.concat()))]));
    mixed(pack, Tune::Level, notes.len() * SECOND).chunks(SECOND).map(Vec::from).collect()
}

/// Of the loudest tenth of a second, relative to full scale.
fn decibels(samples: &[f64]) -> f64 {
    let power = |part: &[f64]| {
        part.iter().map(|it| (it / 32768.0).powi(2)).sum::<f64>() / part.len() as f64
    };
    10.0 * samples.chunks(SECOND / 10).map(power).fold(0.0, f64::max).log10()
}

/// The power of the first eight harmonics of a frequency, under a Hann window.
fn harmonic_power(samples: &[f64], hertz: f64) -> f64 {
    let window = |at: usize| 1.0 - (TAU * at as f64 / samples.len() as f64).cos();
    let power = |harmonic: u8| {
        let step = TAU * hertz * f64::from(harmonic) / SECOND as f64;
        let part = |wave: fn(f64) -> f64| -> f64 {
            samples
                .iter()
                .enumerate()
                .map(|(at, it)| it * window(at) * wave(step * at as f64))
                .sum()
        };
        part(f64::sin).powi(2) + part(f64::cos).powi(2)
    };
    (1..=8).map(power).sum()
}

#[test]
fn every_program_is_about_as_loud_as_the_piano_and_those_with_a_pitch_are_in_tune() {
    const PITCHED: usize = 119;
    let note = |program| vec![0, 0xc0, program, 0, 0x90, 69, 100, 70, 69, 0, 30, 0xb0, 120, 0];
    let sounds = in_turn(&Vec::from_iter((0..128).map(note)));
    for (program, samples) in sounds.iter().enumerate() {
        let difference = decibels(samples) - decibels(&sounds[0]);
        // The effects include slow swells.
        let allowed = if program < PITCHED { 6.0 } else { 12.0 };
        assert!(difference.abs() < allowed, "program {}: {difference} dB", program + 1);
        // Drums and some bells are an octave down.
        let power =
            |cents: f64| harmonic_power(&samples[..SECOND / 2], 220.0 * (cents / 1200.0).exp2());
        let is_in_tune =
            [-100.0, -30.0, 30.0, 100.0].iter().all(|&it| power(0.0) > 2.0 * power(it));
        assert!(is_in_tune || program >= PITCHED, "program {}", program + 1);
    }
}

#[test]
fn every_drum_is_heard_and_dies_away_by_itself() {
    let rest = [100, 0xb0, 0, 0];
    let notes = (35..=81)
        .flat_map(|key| [[&[0, 0x99, key, 100][..], &rest].concat(), rest.into(), rest.into()]);
    for (seconds, key) in in_turn(&Vec::from_iter(notes)).chunks(3).zip(35..) {
        let [first, _, third] = [0, 1, 2].map(|second| decibels(&seconds[second]));
        assert!((-50.0..-15.0).contains(&first) && third < first - 24.0, "{key}: {first}, {third}");
    }
}
