//! The mixer, on sections that are laid out by hand.

extern crate std;

use std::vec;
use std::vec::Vec;

use bytemuck::{bytes_of, cast_slice};

use super::*;
use crate::math::{Point, Pose};
use crate::pack::PackError;
use crate::pack::sound::records::{Counts, Effect, Song, Span};

const SECOND: usize = SAMPLE_RATE as usize;

/// Effects of 1,000 samples: 64 above silence at the full rate, and 64 below it at half the rate.
const HIGH: u16 = 0;
const LOW: u16 = 1;

/// What `HIGH` gives at full volume: a half of a half of full scale.
const LEVEL: i16 = 8192;

/// A tenth of a second of [`tone`], on the AdLib card alone.
const BEEP: u16 = 2;

/// A loud sine wave on a channel below 3, which is held for so many ticks and then left for as long.
/// Its frequency is `f_number` × 0.7586 Hz.
fn tone(channel: u8, f_number: u16, ticks: u16) -> [[u8; 2]; 9] {
    let ([low, high], carrier) = (f_number.to_le_bytes(), channel + 3);
    [
        [0x20 + carrier, 0x21],
        [0xc9 + carrier, 0],
        [0x60 + carrier, 0xa0],
        [0x80 + carrier, 0x0a],
        [0xa0 + channel, low],
        [0xb0 + channel, 0x30 + high],
        ticks.to_be_bytes(),
        [0xb0 + channel, 0x10 + high],
        ticks.to_be_bytes(),
    ]
}

/// The three effects, and a song.
fn section_of(song: &[[u8; 2]]) -> Vec<u32> {
    let span = |start, length| Span { start, length };
    let (beep, song_length) = (span(0, 9), song.len() as u32);
    let mut parts = [
        bytes_of(&Counts { effects: 3, songs: 1, commands: 9 + song_length, samples: 2000 }),
        bytes_of(&Effect { samples: span(0, 1000), speed: 1 << 16, commands: beep }),
        bytes_of(&Effect { samples: span(1000, 1000), speed: 1 << 15, commands: span(0, 0) }),
        bytes_of(&Effect { samples: span(0, 0), speed: 1, commands: beep }),
        bytes_of(&Song { commands: span(9, song_length) }),
        tone(0, 870, 560).as_flattened(),
        song.as_flattened(),
        &[192; 1000],
        &[64; 1000],
    ]
    .concat();
    parts.resize(parts.len().next_multiple_of(4), 0);
    parts.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

/// The song is one second of a tone and one of rest.
fn section(f_number: u16) -> &'static [u32] {
    section_of(&tone(1, f_number, 5600)).leak()
}

/// The F-number of 440 Hz.
const A4: u16 = 580;

/// The first so many frames.
fn mix(mixer: &mut Mixer, section: &[u32], count: usize) -> Vec<[i16; 2]> {
    go_on(mixer, &mut EmulatedCard::new(), section, count)
}

fn go_on<'a>(
    mixer: &mut Mixer,
    card: &mut EmulatedCard<'a>,
    section: &'a [u32],
    count: usize,
) -> Vec<[i16; 2]> {
    let mut frames = vec![[1, -1]; count];
    mixer.mix(&Sounds::new(cast_slice(section)).unwrap(), Some(card), &mut frames);
    frames
}

fn singing() -> Mixer {
    Mixer::new(Some(0))
}

fn peak(frames: &[[i16; 2]]) -> u16 {
    frames.iter().map(|frame| frame[0].unsigned_abs()).max().unwrap()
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
    for (section, index) in [(&[][..], 0), (section(A4), 3)] {
        let mut mixer = Mixer::new(None);
        mixer.play(index, 0, Placement::HERE);
        mixer.song = Some(index);
        assert_eq!(mix(&mut mixer, section, 500), [[0, 0]; 500]);
    }
}

#[test]
fn an_effect_lasts_as_long_as_its_rate_says() {
    for (effect, level, length) in [(HIGH, LEVEL, 1000), (LOW, -LEVEL, 2000)] {
        let mut mixer = Mixer::new(None);
        mixer.play(effect, 0, Placement::HERE);
        let frames = mix(&mut mixer, section(A4), 3000);
        assert_eq!(frames[0], [level; 2]);
        assert_eq!(frames.iter().position(|frame| *frame == [0, 0]), Some(length));
    }
}

#[test]
fn a_source_makes_one_sound_at_a_time() {
    let mut mixer = Mixer::new(None);
    mixer.play(LOW, 7, Placement::HERE);
    mixer.play(HIGH, 7, Placement::HERE);
    mixer.play(HIGH, 8, Placement::HERE);
    assert_eq!(mix(&mut mixer, section(A4), 1), [[2 * LEVEL; 2]]);
}

#[test]
fn a_ninth_sound_steals_the_quietest_voice_unless_it_is_out_of_earshot() {
    let mut mixer = Mixer::new(None);
    for source in 0..8 {
        mixer.play(source % 2, source, ahead(if source == 3 { 12 } else { 0 }, false));
    }
    mixer.play(HIGH, 8, ahead(30, false));
    assert_eq!(mix(&mut mixer, section(A4), 1), [[LEVEL - LEVEL / 4; 2]]);
    mixer.play(HIGH, 9, Placement::HERE);
    assert_eq!(mix(&mut mixer, section(A4), 1), [[2 * LEVEL; 2]]);
}

#[test]
fn too_much_sound_saturates() {
    for (effect, limit) in [(HIGH, i16::MAX), (LOW, i16::MIN)] {
        let mut mixer = Mixer::new(None);
        (0..8).for_each(|source| mixer.play(effect, source, Placement::HERE));
        assert_eq!(mix(&mut mixer, section(A4), 1), [[limit; 2]]);
    }
}

#[test]
fn a_muffled_sound_rises_slowly_to_half_the_level() {
    let mut mixer = Mixer::new(None);
    mixer.play(HIGH, 0, ahead(0, true));
    let frames = mix(&mut mixer, section(A4), 100);
    assert_eq!(frames[0][0], LEVEL / 8);
    assert!(frames[99][0].abs_diff(LEVEL / 2) <= 1);
}

#[test]
fn each_volume_is_louder_than_the_last_and_zero_is_silent() {
    let peak = |effects, music| {
        let mut mixer = singing();
        mixer.set_volumes(effects, music);
        mixer.play(HIGH, 0, Placement::HERE);
        peak(&mix(&mut mixer, section(A4), 500))
    };
    assert_eq!(peak(0, 0), 0);
    assert!((0..10).all(|low| peak(low, 0) < peak(low + 1, 0) && peak(0, low) < peak(0, low + 1)));
    assert_eq!(peak(255, 255), peak(10, 10));
}

#[test]
fn the_chip_runs_at_the_real_ones_pitch_and_a_channel_is_a_quarter_of_full_scale() {
    for (f_number, hertz) in [(73, 55), (345, 262), (A4, 440), (1023, 776)] {
        let frames = mix(&mut singing(), section(f_number), SECOND);
        assert!(cycles(&frames).abs_diff(hertz) <= 1, "{f_number} is at {} Hz", cycles(&frames));
        assert!((7800..8300).contains(&peak(&frames[SECOND / 2..])));
    }
}

#[test]
fn a_tone_that_is_too_high_for_the_mixer_does_not_come_back_as_a_lower_one() {
    // Three times 6,208 Hz, which would be heard at 3,426.
    let mut song = tone(1, 1023, 5600);
    (song[0][1], song[5][1]) = (0x23, 0x3f);
    assert!(peak(&mix(&mut singing(), &section_of(&song), SECOND)[SECOND / 2..]) < 8192 / 10);
}

#[test]
fn a_change_of_pitch_does_not_strike_the_note_again() {
    // It has died away by the time that its key's register is written again.
    let mut song = tone(1, A4, 2800);
    (song[2][1], song[3][1], song[7][1]) = (0xf8, 0xf8, 0x36);
    let frames = mix(&mut singing(), &section_of(&song), SECOND);
    assert!(peak(&frames[..SECOND / 2]) > 7000 && peak(&frames[SECOND / 2..]) < 50);
}

#[test]
fn an_effect_with_no_samples_is_played_on_the_card_at_the_volume_of_effects() {
    let heard = |volume| {
        let mut mixer = Mixer::new(None);
        mixer.set_volumes(volume, 0);
        mixer.play(BEEP, 0, Placement::HERE);
        mix(&mut mixer, section(A4), SECOND / 2)
    };
    let (beep, after) = heard(10).leak().split_at(SECOND / 10);
    assert!(cycles(beep).abs_diff(66) <= 1 && peak(&after[SECOND / 10..]) < 50);
    // Volume 5 is a third.
    assert!((peak(&heard(5)) * 3).abs_diff(peak(beep)) < 500);
    assert_eq!(peak(&heard(0)), 0);
}

#[test]
fn a_song_loops_and_then_stops_without_a_click() {
    let mut song = tone(1, 145, 5600);
    // An attack of 40 ms.
    song[2][1] = 0x70;
    let section = &section_of(&song);
    let (mut mixer, mut card) = (singing(), EmulatedCard::new());
    let mut frames = go_on(&mut mixer, &mut card, section, SECOND * 5 / 2 + 50);
    assert!(peak(&frames[frames.len() - 1..]) > 7000, "it is stopped at the top of a wave");
    mixer.song = None;
    frames.extend(go_on(&mut mixer, &mut card, section, SECOND / 2));
    let quarters: Vec<_> = frames.chunks(SECOND / 4).map(|part| cycles(part) > 20).collect();
    assert_eq!(quarters[..12], [1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 0, 0].map(|sounds| sounds == 1));
    assert_eq!(frames.last(), Some(&[0, 0]));
    // A 110 Hz sine of this height moves by at most 257 a frame, and a step of the chip's attack adds 400.
    assert!(frames.windows(2).all(|pair| pair[0][0].abs_diff(pair[1][0]) < 657));
}

#[test]
fn chunking_changes_nothing() {
    let section = section(A4);
    let start = || {
        let mut mixer = singing();
        mixer.play(LOW, 0, ahead(3, true));
        mixer.play(BEEP, 1, ahead(3, true));
        mixer
    };
    let whole = mix(&mut start(), section, 50_400);
    for size in [1, 7, 32, 315] {
        let (mut mixer, mut card) = (start(), EmulatedCard::new());
        let pieces =
            (0..whole.len() / size).flat_map(|_| go_on(&mut mixer, &mut card, section, size));
        assert!(pieces.eq(whole.iter().copied()), "in chunks of {size}");
    }
}

#[test]
fn a_short_or_misaligned_section_is_refused() {
    let section = section(A4);
    let bytes: &[u8] = cast_slice(section);
    assert!((1..bytes.len()).all(|length| Sounds::new(&bytes[..length]).is_err()));
    assert_eq!(Sounds::new(&bytes[1..]).err(), Some(PackError::Misaligned));
}

#[test]
fn whatever_passes_the_check_can_be_mixed() {
    let mut random = fastrand::Rng::with_seed(13);
    let mut passed = 0;
    for _ in 0..3000 {
        let mut section = section(random.u16(..1024)).to_vec();
        let records = section.len() - 500;
        for _ in 0..4 {
            let value = [0, u16::MAX, random.u16(..)][random.usize(..3)];
            bytemuck::cast_slice_mut(&mut section)[random.usize(8..records * 2)] = value;
        }
        if Sounds::new(cast_slice(&section)).is_ok() {
            let mut mixer = singing();
            mixer.play(random.u16(..3), 0, Placement::HERE);
            mix(&mut mixer, &section, 10_000);
            passed += 1;
        }
    }
    assert!((100..2900).contains(&passed), "{passed} passed");
}
