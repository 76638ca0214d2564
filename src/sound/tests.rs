//! The mixer, on sections that are laid out by hand.

extern crate std;

use std::vec;
use std::vec::Vec;

use bytemuck::{bytes_of, cast_slice};

use super::*;
use crate::math::{Point, Pose};
use crate::pack::PackError;
use crate::pack::sound::records::{Counts, Effect, Instrument, Note, Operator, Song, Span, Track};

const SECOND: usize = SAMPLE_RATE as usize;

/// Effects of 1,000 samples: 64 above silence at the full rate, and 64 below it at half the rate.
const HIGH: u16 = 0;
const LOW: u16 = 1;

/// What `HIGH` gives at full volume: a half of a half of full scale.
const LEVEL: i16 = 8192;

/// The two effects, and a song of one second of `key` on a plain sine and one of rest.
fn section(key: u8) -> Vec<u32> {
    let span = |start, length| Span { start, length };
    let sine = Operator { ratio: 256, attack: 20_000, decay: 0, sustain: 0, release: 9000 };
    let plain: Instrument = bytemuck::Zeroable::zeroed();
    let instrument = Instrument { carrier: sine, hold: 256, gains: [255, 0], ..plain };
    let parts = [
        bytes_of(&Counts { effects: 2, songs: 1, tracks: 1, notes: 2, samples: 2000 }),
        bytes_of(&Effect { samples: span(0, 1000), speed: 1 << 16 }),
        bytes_of(&Effect { samples: span(1000, 1000), speed: 1 << 15 }),
        bytes_of(&Song { tracks: span(0, 1) }),
        bytes_of(&Track { notes: span(0, 2), step_frames: 2205, instrument }),
        cast_slice(&[255, 0].map(|loudness| Note { steps: 10, key, loudness })),
        &[192; 1000],
        &[64; 1000],
    ]
    .concat();
    parts.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

fn mix(mixer: &mut Mixer, section: &[u32], count: usize) -> Vec<[i16; 2]> {
    let mut frames = vec![[1, -1]; count];
    mixer.mix(&Sounds::new(cast_slice(section)).unwrap(), &mut frames);
    frames
}

fn singing() -> Mixer {
    let mut mixer = Mixer::new();
    mixer.play_song(Some(0));
    mixer
}

fn ahead(cells: u8, is_muffled: bool) -> Placement {
    let listener = Pose { position: Point::centre_of(0, 0), ..Pose::default() };
    Placement::of(listener, Point::centre_of(cells, 0), is_muffled)
}

fn cycles(frames: &[[i16; 2]]) -> usize {
    frames.windows(2).filter(|pair| pair[0][0] < 0 && pair[1][0] >= 0).count()
}

#[test]
fn an_empty_section_and_unknown_indices_are_silent() {
    for (section, index) in [(Vec::new(), 0), (section(69), 2)] {
        let mut mixer = Mixer::new();
        mixer.play(index, 0, Placement::HERE);
        mixer.play_song(Some(index));
        assert_eq!(mix(&mut mixer, &section, 500), [[0, 0]; 500]);
    }
}

#[test]
fn an_effect_lasts_as_long_as_its_rate_says() {
    for (effect, level, length) in [(HIGH, LEVEL, 1000), (LOW, -LEVEL, 2000)] {
        let mut mixer = Mixer::new();
        mixer.play(effect, 0, Placement::HERE);
        let frames = mix(&mut mixer, &section(69), 3000);
        assert_eq!(frames[0], [level; 2]);
        assert_eq!(frames.iter().position(|frame| *frame == [0, 0]), Some(length));
    }
}

#[test]
fn a_source_makes_one_sound_at_a_time() {
    let mut mixer = Mixer::new();
    mixer.play(LOW, 7, Placement::HERE);
    mixer.play(HIGH, 7, Placement::HERE);
    mixer.play(HIGH, 8, Placement::HERE);
    assert_eq!(mix(&mut mixer, &section(69), 1), [[2 * LEVEL; 2]]);
}

#[test]
fn a_ninth_sound_steals_the_quietest_voice_unless_it_is_out_of_earshot() {
    let mut mixer = Mixer::new();
    for source in 0..8 {
        mixer.play(source % 2, source, ahead(if source == 3 { 12 } else { 0 }, false));
    }
    mixer.play(HIGH, 8, ahead(30, false));
    assert_eq!(mix(&mut mixer, &section(69), 1), [[LEVEL - LEVEL / 4; 2]]);
    mixer.play(HIGH, 9, Placement::HERE);
    assert_eq!(mix(&mut mixer, &section(69), 1), [[2 * LEVEL; 2]]);
}

#[test]
fn too_much_sound_saturates() {
    for (effect, limit) in [(HIGH, i16::MAX), (LOW, i16::MIN)] {
        let mut mixer = Mixer::new();
        (0..8).for_each(|source| mixer.play(effect, source, Placement::HERE));
        assert_eq!(mix(&mut mixer, &section(69), 1), [[limit; 2]]);
    }
}

#[test]
fn a_muffled_sound_rises_slowly_to_half_the_level() {
    let mut mixer = Mixer::new();
    mixer.play(HIGH, 0, ahead(0, true));
    let frames = mix(&mut mixer, &section(69), 100);
    assert_eq!(frames[0][0], LEVEL / 8);
    assert!(frames[99][0].abs_diff(LEVEL / 2) <= 1);
}

#[test]
fn each_volume_is_louder_than_the_last_and_zero_is_silent() {
    let peak = |effects, music| {
        let mut mixer = singing();
        mixer.set_volumes(effects, music);
        mixer.play(HIGH, 0, Placement::HERE);
        mix(&mut mixer, &section(69), 500).iter().map(|frame| frame[0].abs()).max()
    };
    assert_eq!(peak(0, 0), Some(0));
    assert!((0..10).all(|low| peak(low, 0) < peak(low + 1, 0) && peak(0, low) < peak(0, low + 1)));
    assert_eq!(peak(255, 255), peak(10, 10));
}

#[test]
fn notes_are_at_concert_pitch() {
    for (key, hertz) in [(33, 55), (60, 262), (69, 440), (88, 1319), (107, 3951)] {
        let counted = cycles(&mix(&mut singing(), &section(key), SECOND));
        assert!(counted.abs_diff(hertz) <= 1, "key {key} is at {counted} Hz");
    }
}

#[test]
fn a_song_loops_and_then_stops_without_a_click() {
    let mut mixer = singing();
    let section = section(45);
    let mut frames = mix(&mut mixer, &section, SECOND * 5 / 2);
    mixer.play_song(None);
    frames.extend(mix(&mut mixer, &section, SECOND / 2));
    let quarters: Vec<_> = frames.chunks(SECOND / 4).map(|part| cycles(part) > 20).collect();
    assert_eq!(quarters[..12], [1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0].map(|sounds| sounds == 1));
    assert_eq!(frames.last(), Some(&[0, 0]));
    // A 110 Hz sine of this height moves by at most 257 a frame, and its attack adds 78.
    assert!(frames.windows(2).all(|pair| pair[0][0].abs_diff(pair[1][0]) < 335));
}

#[test]
fn chunking_and_asking_again_for_the_song_change_nothing() {
    let section = section(69);
    let mut start = singing();
    start.play(LOW, 0, ahead(3, true));
    let whole = mix(&mut start.clone(), &section, 50_400);
    for size in [1, 7, 32, 315] {
        let mut mixer = start.clone();
        let pieces = (0..whole.len() / size).flat_map(|_| {
            mixer.play_song(Some(0));
            mix(&mut mixer, &section, size)
        });
        assert!(pieces.eq(whole.iter().copied()), "in chunks of {size}");
    }
}

#[test]
fn a_short_or_misaligned_section_is_refused() {
    let section = section(69);
    let bytes: &[u8] = cast_slice(&section);
    assert!((1..bytes.len()).all(|length| Sounds::new(&bytes[..length]).is_err()));
    assert_eq!(Sounds::new(&bytes[1..]).err(), Some(PackError::Misaligned));
}

#[test]
fn whatever_passes_the_check_can_be_mixed() {
    let mut random = fastrand::Rng::with_seed(13);
    let mut passed = 0;
    for _ in 0..3000 {
        let mut section = section(random.u8(..120));
        let records = section.len() - 500;
        for _ in 0..8 {
            let value = [0, u16::MAX, random.u16(..)][random.usize(..3)];
            bytemuck::cast_slice_mut(&mut section)[random.usize(14..records * 2)] = value;
        }
        if Sounds::new(cast_slice(&section)).is_ok() {
            let mut mixer = singing();
            mixer.play(random.u16(..2), 0, Placement::HERE);
            mix(&mut mixer, &section, 10_000);
            passed += 1;
        }
    }
    assert!((100..2900).contains(&passed), "{passed} passed");
}
