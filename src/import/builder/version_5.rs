//! Brings a sound section from version 4, whose songs are notes and instruments, to version 5, whose
//! songs are commands for the AdLib card.

use bytemuck::{Pod, Zeroable};
use fixed::types::I32F32;

use super::writer::aligned;
use crate::import::assets::sounds::Score;
use crate::import::assets::sounds::song::{Instrument, MAX_INSTRUMENTS, MAX_STEPS, Note, Operator};
use crate::pack::PackError;
use crate::pack::sound::records::{Effect, SAMPLE_RATE, Song, Span};
use crate::pack::sound::{section, take};

/// A pack has the songs of its level, the title and the ending.
const MAX_SONGS: u32 = 3;

/// Envelopes moved once in so many frames.
const PULSE_FRAMES: i64 = 32;

/// At 30 steps a minute.
const LONGEST_STEP_FRAMES: u32 = 2 * SAMPLE_RATE;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct OldEffect {
    samples: Span,
    speed: u32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct OldTrack {
    notes: Span,
    step_frames: u16,
    modulator: OldOperator,
    carrier: OldOperator,
    /// In 16,384ths of a turn.
    depth: u16,
    /// Both in 255ths.
    feedback: u8,
    noise: u8,
    /// In 243rds of a semitone.
    vibrato: u8,
    /// In 64ths.
    sweep: u8,
    /// In 256ths.
    hold: u16,
    /// Left and right, in 255ths.
    gains: [u8; 2],
}

/// The ratio is in 256ths. The rest are in 65,536ths: gains and shares for each pulse, and a level.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct OldOperator {
    ratio: u16,
    attack: u16,
    decay: u16,
    sustain: u16,
    release: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct OldNote {
    steps: u16,
    key: u8,
    loudness: u8,
}

pub(super) fn sound(old: &[u8]) -> Result<Vec<u8>, PackError> {
    if old.is_empty() {
        return Ok(Vec::new());
    }
    let words = aligned(old);
    let rest = &mut &bytemuck::cast_slice(&words)[..old.len()];
    let [effects, songs, tracks, notes, samples]: [u32; 5] = take(rest, 1, "sound section")?[0];
    let effects: &[OldEffect] = take(rest, effects, "effects")?;
    let old_songs: &[Span] = take(rest, songs, "songs")?;
    let tracks = take(rest, tracks, "tracks")?;
    let notes = take(rest, notes, "notes")?;
    let samples = take(rest, samples, "samples")?;
    if songs > MAX_SONGS {
        return Err(PackError::Damaged("songs"));
    }

    let (mut songs, mut commands) = (Vec::new(), Vec::new());
    for song in old_songs {
        let score = song.of(tracks).and_then(|tracks| score(tracks, notes));
        let song = score.and_then(|it| it.to_commands().ok()).ok_or(PackError::Damaged("songs"))?;
        songs.push(Song { commands: Span::appending(&mut commands, &song) });
    }
    let effects = effects.iter().map(|&OldEffect { samples, speed }| Effect {
        samples,
        speed,
        commands: Span::zeroed(),
    });
    Ok(section(&Vec::from_iter(effects), &songs, &commands, samples))
}

/// There is none unless a `.song` file could have given the tracks.
fn score(tracks: &[OldTrack], all_notes: &[OldNote]) -> Option<Score> {
    let step_frames = tracks.first().map_or(0, |track| track.step_frames.into());
    if tracks.len() > MAX_INSTRUMENTS || step_frames > LONGEST_STEP_FRAMES {
        return None;
    }
    let track = |track: &OldTrack| {
        let notes = track.notes.of(all_notes)?;
        let steps: u64 = notes.iter().map(|note| u64::from(note.steps.max(1))).sum();
        let notes =
            notes.iter().map(|&OldNote { steps, key, loudness }| Note { steps, key, loudness });
        (steps <= u64::from(MAX_STEPS)).then(|| (instrument(track), notes.collect()))
    };
    let step_seconds = share(step_frames, SAMPLE_RATE.into());
    Some(Score { step_seconds, tracks: tracks.iter().map(track).collect::<Option<_>>()? })
}

fn share(part: impl Into<i64>, whole: i64) -> I32F32 {
    I32F32::from_num(part.into()) / whole
}

fn instrument(track: &OldTrack) -> Instrument {
    Instrument {
        modulator: operator(&track.modulator),
        carrier: operator(&track.carrier),
        volume: share(track.gains[0].max(track.gains[1]), 255),
        hold: share(track.hold.min(256), 256),
        depth_radians: share(track.depth, 16_384) * I32F32::TAU,
        feedback: share(track.feedback, 255),
        noise: share(track.noise, 255),
        vibrato_cents: share(track.vibrato, 243) * 100,
        sweep: share(track.sweep, 64),
    }
}

fn operator(old: &OldOperator) -> Operator {
    let pulse_ms = share(1000 * PULSE_FRAMES, SAMPLE_RATE.into());
    let pulses = |step: u16| share(1 << 16, step.max(1).into());
    // The share lost in a pulse was 2 ln 10 ÷ (pulses + ln 10).
    let falling = |step| (pulses(step) * 2 - I32F32::ONE) * I32F32::LN_10 * pulse_ms;
    Operator {
        ratio: share(old.ratio, 256),
        wave: 0,
        attack_ms: if old.attack == u16::MAX {
            I32F32::ZERO
        } else {
            pulses(old.attack) * pulse_ms
        },
        decay_ms: falling(old.decay),
        sustain: share(old.sustain, u16::MAX.into()),
        release_ms: falling(old.release),
    }
}

#[cfg(test)]
mod tests {
    use bytemuck::{bytes_of, cast_slice};

    use super::*;
    use crate::pack::sound::Sounds;

    /// The records below are this song's, in version 4.
    const SONG: &str = "tempo 60 beat 2
        instrument bell
          volume 80  pan -50  hold 75  depth 2  feedback 40  vibrato 14  sweep 25
          modulator ratio 3.5  attack 0  decay 200  sustain 50
          carrier attack 100  decay 800  sustain 0  release 400
        section verse
          bell a4:2 r:1 p f#3
        play verse";

    fn old_section(songs: u32, steps: u16) -> Vec<u8> {
        let span = |start, length| Span { start, length };
        let track = OldTrack {
            notes: span(0, 3),
            step_frames: 11_025,
            modulator: OldOperator {
                ratio: 896,
                attack: 65_535,
                decay: 2154,
                sustain: 32_768,
                release: 4238,
            },
            carrier: OldOperator { ratio: 256, attack: 951, decay: 545, sustain: 0, release: 1086 },
            depth: 5216,
            feedback: 102,
            noise: 0,
            vibrato: 34,
            sweep: 16,
            hold: 192,
            gains: [204, 102],
        };
        let notes = [(steps, 69, 180), (1, 0, 0), (1, 54, 64)];
        [
            cast_slice(&[1, songs, 1, 3, 4]),
            bytes_of(&OldEffect { samples: span(1, 2), speed: 1 << 15 }),
            cast_slice(&[span(0, 1)].repeat(songs as usize)),
            bytes_of(&track),
            cast_slice(&notes.map(|(steps, key, loudness)| OldNote { steps, key, loudness })),
            &[5, 6, 7, 8],
        ]
        .concat()
    }

    #[test]
    fn an_old_packs_song_plays_as_its_file_does_and_its_effects_are_kept() {
        let section = aligned(&sound(&old_section(1, 2)).unwrap());
        let sounds = Sounds::new(cast_slice(&section)).unwrap();
        assert_eq!(sounds.song(0), Score::read("", SONG).unwrap().to_commands().unwrap());
        let effect = sounds.effect(0).unwrap();
        assert_eq!((effect.rate_hz(), effect.samples), (11_025, &[6, 7][..]));
    }

    #[test]
    fn what_no_release_wrote_is_refused() {
        let whole = old_section(3, 65_533);
        assert!(sound(&whole).is_ok());
        assert!((1..whole.len()).all(|length| sound(&whole[..length]).is_err()));
        for section in [old_section(4, 2), old_section(1, 65_534)] {
            assert_eq!(sound(&section), Err(PackError::Damaged("songs")));
        }
    }
}
