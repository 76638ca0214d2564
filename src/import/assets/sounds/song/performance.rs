//! Plays a score into the AdLib card's registers, with an instrument on each channel.

use fixed::types::I32F32;

use super::instrument::Instrument;
use super::voicing::Voicing;
use super::{Note, Score};
use crate::adlib::registers::{LEVEL, RHYTHM, operators};
use crate::adlib::{Command, TICKS_PER_SECOND};
use crate::import::assets::sounds::steps::attenuation;
use crate::import::assets::sounds::{Pitch, RegisterLog};

/// A step this long is rounded to whole ticks. That changes the tempo by at most 0.2%, and makes the
/// commands of each bar the same when it comes again, so that they compress.
const ROUNDED_STEP_TICKS: i32 = 250;

/// In `RHYTHM`: 14 cents and not 7.
const DEEP_VIBRATO: u8 = 0x40;
const LEAST_DEEP_VIBRATO_CENTS: i32 = 11;

/// A sweep is played as at most so many pitches, one after another.
const SWEEP_PITCHES: i64 = 6;

#[derive(Clone, Copy)]
enum Change {
    Loudness { attenuation: u8 },
    Key { pitch: Pitch, is_down: bool },
}

/// The changes to a channel, each with its time in ticks.
type Changes = Vec<(u64, Change)>;

impl Score {
    /// The song for the AdLib card, or else why it cannot be one.
    pub fn to_commands(&self) -> Result<Vec<Command>, String> {
        let exact = self.step_seconds * i64::from(TICKS_PER_SECOND);
        let step_ticks = if exact < ROUNDED_STEP_TICKS { exact } else { exact.round() };
        let mut log = RegisterLog::new();
        if self.tracks.iter().any(|(it, _)| it.vibrato_cents >= LEAST_DEEP_VIBRATO_CENTS) {
            log.write(RHYTHM, DEEP_VIBRATO);
        }
        let mut timeline = Vec::new();
        for (channel, (instrument, notes)) in (1..).zip(&self.tracks) {
            let keys = notes.iter().filter(|note| note.loudness > 0).map(|note| note.key);
            let Some((lowest, highest)) = keys.clone().min().zip(keys.max()) else { continue };
            let voicing = Voicing::of(instrument, lowest..=highest);
            log.set_patch(channel, &voicing.patch);
            let changes = changes(instrument, &voicing, notes, step_ticks);
            timeline.extend(changes.into_iter().map(|(ticks, change)| (ticks, channel, change)));
        }
        timeline.sort_by_key(|&(ticks, ..)| ticks);
        for (ticks, channel, change) in timeline {
            log.wait_until(ticks);
            match change {
                Change::Loudness { attenuation } => {
                    log.write(LEVEL + operators(channel)[1], attenuation);
                }
                Change::Key { pitch, is_down } => log.set_pitch(channel, pitch, is_down),
            }
        }
        let steps = |notes: &[Note]| notes.iter().map(|note| i64::from(note.steps)).sum::<i64>();
        let steps = self.tracks.iter().map(|(_, notes)| steps(notes)).max().unwrap_or(0);
        log.wait_until((step_ticks * steps).round().to_num());
        log.finish()
    }
}

fn changes(
    instrument: &Instrument,
    voicing: &Voicing,
    notes: &[Note],
    step_ticks: I32F32,
) -> Changes {
    // Striking a key again restarts its waves with a click. An instrument that neither fades nor lets
    // go between notes has no need of that.
    let is_steady = [instrument.modulator, instrument.carrier].iter().all(|it| it.sustain == 1);
    let is_legato = is_steady && instrument.hold == 1;
    let sweep = sweep(instrument);
    let is_heard = |note: &Note| note.loudness > 0 && instrument.volume > 0;
    let (mut changes, mut steps) = (Changes::new(), 0);
    for (index, note) in notes.iter().enumerate() {
        let time_of = |steps: i64| (step_ticks * steps).round().to_num::<u64>();
        let start = time_of(steps);
        steps += i64::from(note.steps);
        if !is_heard(note) {
            continue;
        }
        let held_ticks = instrument.hold * (time_of(steps) - start) as i64;
        let release = start + held_ticks.round().to_num::<u64>();
        let level = attenuation(instrument.volume * i64::from(note.loudness) / 255);
        changes.push((start, Change::Loudness { attenuation: level }));
        let hertz = Pitch::hertz_of_key(note.key.into());
        let mut pitch = Pitch::default();
        for &(after, ratio) in
            sweep.iter().filter(|&&(after, _)| after == 0 || start + after < release)
        {
            pitch = voicing.pitch(hertz * ratio);
            changes.push((start + after, Change::Key { pitch, is_down: true }));
        }
        if !(is_legato && notes.get(index + 1).is_some_and(is_heard)) {
            changes.push((release, Change::Key { pitch, is_down: false }));
        }
    }
    changes
}

/// The pitches of a note as multiples of its own, each with the ticks after which it begins.
fn sweep(instrument: &Instrument) -> Vec<(u64, I32F32)> {
    let modulator = &instrument.modulator;
    let ratio_at = |level: I32F32| I32F32::ONE + instrument.sweep * level;
    // There is a pitch for about each semitone that it falls, and equal falls between them.
    let fall = I32F32::ONE - modulator.sustain;
    let falls = (instrument.sweep * fall * 17).to_num::<i64>().min(SWEEP_PITCHES - 1);
    let pitch = |index: i64| {
        let left = I32F32::from_num(falls - index) / falls.max(1);
        // Each takes over when the envelope is halfway from the last.
        let halfway = left + I32F32::ONE / (2 * falls.max(1));
        let decays = I32F32::from(attenuation(halfway)) * 3 / 4 / 40;
        let milliseconds = modulator.attack_ms + modulator.decay_ms * decays;
        let ticks = if index > 0 {
            milliseconds * i64::from(TICKS_PER_SECOND) / 1000
        } else {
            I32F32::ZERO
        };
        (ticks.round().to_num(), ratio_at(modulator.sustain + fall * left))
    };
    (0..=falls).map(pitch).collect()
}
