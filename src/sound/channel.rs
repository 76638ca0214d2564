//! One channel of the synthesiser: two operators, in the manner of the Ad Lib card.
//!
//! ```text
//!  ┌─ feedback ─┐
//!  └▶ modulator ┴─ × depth ─▶ carrier ─┬─ × loudness ─▶ left, right
//!                               noise ─┘
//! ```
//!
//! A phase is a `u32` that wraps once a turn, and a pitch is what it gains each frame. Waves span
//! ±2¹⁵ and what scales them is below 2¹⁶, so every product fits an `i32`.

use super::envelope::{Envelope, EnvelopeStage, Ramp};
use super::{GAIN_BITS, SAMPLE_RATE, Sum, UNITY};
use crate::pack::sound::records::{Instrument, Note, PULSE_FRAMES, Track};

/// The pitches of the highest octave, from C. Each lower octave is half of the one above.
const TOP_OCTAVE: [u32; 12] = {
    /// The twelfth root of two, with 30 bits of fraction.
    const SEMITONE: u64 = 1_137_589_835;
    const TOP_C_MILLIHERTZ: u64 = 4_186_009;
    let mut pitches = [((TOP_C_MILLIHERTZ << 32) / (SAMPLE_RATE as u64 * 1000)) as u32; 12];
    let mut key = 1;
    while key < pitches.len() {
        pitches[key] = ((pitches[key - 1] as u64 * SEMITONE) >> 30) as u32;
        key += 1;
    }
    pitches
};

/// The turn of the vibrato in a pulse, in 65,536ths: 5.5 Hz.
const VIBRATO_SPEED: u16 = 523;

/// Pulses over which the vibrato grows to its full width, as a player's would.
const VIBRATO_ONSET: u16 = 256;

/// A track in progress.
#[derive(Clone, Copy, Default)]
pub(super) struct Channel {
    next_note: u32,
    /// Frames until the next note, and how many of those are left when the key comes up.
    frames_left: u32,
    frames_after_release: u32,
    /// Pulses since the note began.
    age: u16,
    key: u8,
    loudness: u8,
    modulator: Oscillator,
    carrier: Oscillator,
    /// The modulator's last two values. Feeding back their mean keeps it from ringing.
    history: [i32; 2],
    noise: u32,
}

#[derive(Clone, Copy, Default)]
struct Oscillator {
    phase: u32,
    pitch: u32,
    envelope: Envelope,
    amplitude: Ramp,
}

impl Oscillator {
    /// The next value of the wave, with its phase bent by some 65,536ths of a turn.
    fn advance(&mut self, bend: i32) -> i32 {
        self.phase = self.phase.wrapping_add(self.pitch);
        sine(((self.phase >> 16) as u16).wrapping_add(bend as u16))
    }
}

impl Channel {
    /// Moves on by a pulse (one control-rate update): through the notes, the envelopes and the
    /// vibrato. `fade` is a gain.
    pub fn pulse(&mut self, track: &Track, notes: &[Note], fade: u16) {
        let instrument = &track.instrument;
        self.follow(track, notes);
        self.modulator.envelope.pulse(&instrument.modulator);
        self.carrier.envelope.pulse(&instrument.carrier);
        self.modulator.amplitude.aim(self.modulator.envelope.scale(instrument.depth));
        self.carrier.amplitude.aim(self.carrier.envelope.scale(u16::from(self.loudness) * fade));

        // Whole multiples of one number keep the two waves in step, so the tone cannot drift.
        let pitch = self.pitch(instrument);
        self.modulator.pitch = pitch.wrapping_mul(instrument.modulator.ratio.into());
        self.carrier.pitch = pitch.wrapping_mul(instrument.carrier.ratio.into());
        self.age = self.age.checked_add(1).unwrap_or(VIBRATO_ONSET);
    }

    /// Presses and releases keys. What is left of a pulse is carried over, so tracks never drift.
    fn follow(&mut self, track: &Track, notes: &[Note]) {
        let pulse = u32::from(PULSE_FRAMES);
        if self.frames_left < pulse {
            let index = Some(self.next_note).filter(|&next| (next as usize) < notes.len());
            let index = index.unwrap_or(0);
            let Some(&note) = notes.get(index as usize) else { return };
            let frames = u32::from(note.steps) * u32::from(track.step_frames);
            let unheld = (UNITY as u32).saturating_sub(track.instrument.hold.into());
            self.next_note = index + 1;
            self.frames_left += frames;
            self.frames_after_release = (frames >> GAIN_BITS) * unheld;
            self.begin(note);
        } else if self.frames_left < self.frames_after_release {
            self.enter(EnvelopeStage::Release);
        }
        self.frames_left -= pulse;
    }

    fn begin(&mut self, note: Note) {
        if note.loudness == 0 {
            return self.enter(EnvelopeStage::Release);
        }
        self.key = note.key;
        self.loudness = note.loudness;
        self.age = 0;
        self.enter(EnvelopeStage::Attack);
    }

    fn enter(&mut self, stage: EnvelopeStage) {
        self.modulator.envelope.stage = stage;
        self.carrier.envelope.stage = stage;
    }

    /// A 256th of the pitch of the note, with its vibrato and sweep.
    fn pitch(&self, instrument: &Instrument) -> u32 {
        let octaves_down = Note::HIGHEST_KEY / 12 - self.key / 12;
        let steady = TOP_OCTAVE[usize::from(self.key % 12)] >> (octaves_down + 8);
        let width = i32::from(instrument.vibrato) * i32::from(self.age.min(VIBRATO_ONSET));
        let vibrato = (sine(self.age.wrapping_mul(VIBRATO_SPEED)) * width) >> 19;
        let sweep = (i32::from(instrument.sweep) * i32::from(self.modulator.envelope.level)) >> 6;
        ((i64::from(steady) * i64::from((1 << 16) + vibrato + sweep)) >> 16) as u32
    }

    /// Adds its next frames, which must all lie within one pulse, to `sums`.
    pub fn add_to(&mut self, instrument: &Instrument, sums: &mut [Sum]) {
        if self.carrier.amplitude.is_zero() {
            return;
        }
        let feedback = i32::from(instrument.feedback);
        let noise = i32::from(instrument.noise);
        for sum in sums {
            let [last, before] = self.history;
            let modulation = self.modulator.advance(((last + before) * feedback) >> 10);
            self.history = [modulation, last];
            let bend = (modulation * self.modulator.amplitude.advance()) >> 13;
            let mut wave = self.carrier.advance(bend);
            if noise > 0 {
                wave += ((self.hiss() - wave) * noise) >> GAIN_BITS;
            }
            let sample = (wave * self.carrier.amplitude.advance()) >> 16;
            for (side, gain) in sum.iter_mut().zip(instrument.gains) {
                *side += (sample * i32::from(gain)) >> GAIN_BITS;
            }
        }
    }

    /// White noise, from the top bits of a linear congruential generator.
    fn hiss(&mut self) -> i32 {
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.noise.cast_signed() >> 16
    }
}

fn sine(angle: u16) -> i32 {
    mode13_tables::sin(angle).to_bits() >> 15
}
