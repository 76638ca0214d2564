//! An instrument's settings, in a musician's units, and the lines that give them.

use fixed::types::I32F32;

use super::words::{SongFault, Word, pairs};

const SETTINGS: [&str; 7] = ["volume", "hold", "depth", "feedback", "noise", "vibrato", "sweep"];
const OPERATOR_SETTINGS: [&str; 6] = ["ratio", "wave", "attack", "decay", "sustain", "release"];

const LONGEST_MILLISECONDS: i32 = 20_000;

/// Two waves, of which the modulator bends the phase of the carrier. A share is from 0 to 1.
#[derive(Clone, Copy)]
pub(crate) struct Instrument {
    pub modulator: Operator,
    pub carrier: Operator,
    /// A share of the loudest.
    pub volume: I32F32,
    /// The share of a note for which its key is down.
    pub hold: I32F32,
    /// How far the modulator bends the carrier.
    pub depth_radians: I32F32,
    /// How far it bends itself, as a share of a quarter of a turn.
    pub feedback: I32F32,
    /// A share of the sound.
    pub noise: I32F32,
    pub vibrato_cents: I32F32,
    /// What the modulator's envelope adds to the pitch at its height, as a multiple of the pitch.
    pub sweep: I32F32,
}

/// One wave and its envelope.
#[derive(Clone, Copy)]
pub(crate) struct Operator {
    /// Its frequency, as a multiple of the note's.
    pub ratio: I32F32,
    /// The chip's number for it.
    pub wave: u8,
    /// To the full level.
    pub attack_ms: I32F32,
    /// To fall 99% of the way to `sustain`.
    pub decay_ms: I32F32,
    /// A share of the full level.
    pub sustain: I32F32,
    /// To fall by 99% once the key is up.
    pub release_ms: I32F32,
}

impl Instrument {
    /// A plain sine wave.
    pub(super) const PLAIN: Self = Self {
        modulator: Operator::PLAIN,
        carrier: Operator::PLAIN,
        volume: I32F32::lit("0.5"),
        hold: I32F32::ONE,
        depth_radians: I32F32::ZERO,
        feedback: I32F32::ZERO,
        noise: I32F32::ZERO,
        vibrato_cents: I32F32::ZERO,
        sweep: I32F32::ZERO,
    };

    /// Reads a line of settings, which may begin with the name of an operator.
    pub(super) fn read(&mut self, line: &[Word]) -> Result<(), SongFault> {
        let (operator, settings) = match line {
            [first, rest @ ..] if first.is("carrier") => (&mut self.carrier, rest),
            [first, rest @ ..] if first.is("modulator") => (&mut self.modulator, rest),
            _ => return pairs(line).try_for_each(|pair| self.set(pair?)),
        };
        pairs(settings).try_for_each(|pair| operator.set(pair?))
    }

    fn set(&mut self, (name, value): (Word, Word)) -> Result<(), SongFault> {
        let what = name.text.to_ascii_lowercase();
        let share = || value.number(&what, 0..=100).map(|per_cent| per_cent / 100);
        match what.as_str() {
            "volume" => self.volume = share()?,
            // The card is mono, but makers' songs have this setting.
            "pan" => _ = value.whole(&what, -100..=100)?,
            "hold" => self.hold = share()?,
            "depth" => self.depth_radians = value.number(&what, 0..=25)?,
            "feedback" => self.feedback = share()?,
            "noise" => self.noise = share()?,
            "vibrato" => self.vibrato_cents = value.number(&what, 0..=100)?,
            "sweep" => self.sweep = value.number(&what, 0..=300)? / 100,
            _ => {
                let known = SETTINGS.into_iter().chain(["carrier", "modulator"]);
                return Err(name.unknown("setting", known));
            }
        }
        Ok(())
    }

    /// Whether it is noise and has no pitch: a channel of the card cannot be both.
    pub(super) fn is_noise(&self) -> bool {
        self.noise * 2 >= 1
    }

    /// Whether it is a drum, whose notes stay put when a section changes key.
    pub(super) fn is_drum(&self) -> bool {
        self.sweep > 0 || self.is_noise()
    }
}

impl Operator {
    pub(super) const PLAIN: Self = Self {
        ratio: I32F32::ONE,
        wave: 0,
        attack_ms: I32F32::lit("5"),
        decay_ms: I32F32::lit("1000"),
        sustain: I32F32::ONE,
        release_ms: I32F32::lit("100"),
    };

    fn set(&mut self, (name, value): (Word, Word)) -> Result<(), SongFault> {
        let what = name.text.to_ascii_lowercase();
        let milliseconds = || value.whole(&what, 0..=LONGEST_MILLISECONDS).map(I32F32::from);
        match what.as_str() {
            "ratio" => self.ratio = value.number(&what, 0..=32)?,
            "wave" => self.wave = value.whole(&what, 0..=3)? as u8,
            "attack" => self.attack_ms = milliseconds()?,
            "decay" => self.decay_ms = milliseconds()?,
            "sustain" => self.sustain = value.number(&what, 0..=100)? / 100,
            "release" => self.release_ms = milliseconds()?,
            _ => return Err(name.unknown("operator setting", OPERATOR_SETTINGS)),
        }
        Ok(())
    }
}
