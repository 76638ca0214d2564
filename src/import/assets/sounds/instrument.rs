//! Turns an instrument's settings, in a musician's units, into the synthesiser's.

use bytemuck::Zeroable;
use fixed::types::I32F32;

use super::words::{SongFault, Word, pairs};
use crate::pack::sound::records::{Instrument, Operator, PULSE_FRAMES};
use crate::sound::SAMPLE_RATE;

const SETTINGS: [&str; 8] =
    ["volume", "pan", "hold", "depth", "feedback", "noise", "vibrato", "sweep"];
const OPERATOR_SETTINGS: [&str; 5] = ["ratio", "attack", "decay", "sustain", "release"];

const LONGEST_MILLISECONDS: i32 = 20_000;

/// [`Instrument::depth`] for a radian: 16,384 ÷ 2π.
const DEPTH_OF_A_RADIAN: i64 = 2608;

/// [`Instrument::vibrato`] for a semitone, which is 5.9% of 4,096.
const VIBRATO_OF_A_SEMITONE: i64 = 243;

/// An instrument whose lines are being read.
pub(super) struct InstrumentPatch<'a> {
    pub name: Word<'a>,
    record: Instrument,
    /// Both in per cent.
    volume: i32,
    pan: i32,
}

impl<'a> InstrumentPatch<'a> {
    /// A plain sine wave.
    pub fn new(name: Word<'a>) -> Self {
        let operator = Operator {
            ratio: 256,
            attack: rise(5),
            decay: fall(1000),
            sustain: u16::MAX,
            release: fall(100),
        };
        let record =
            Instrument { modulator: operator, carrier: operator, hold: 256, ..Zeroable::zeroed() };
        Self { name, record, volume: 50, pan: 0 }
    }

    /// Reads a line of settings, which may begin with the name of an operator.
    pub fn read(&mut self, line: &[Word<'a>]) -> Result<(), SongFault> {
        let (operator, settings) = match line {
            [first, rest @ ..] if first.is("carrier") => (&mut self.record.carrier, rest),
            [first, rest @ ..] if first.is("modulator") => (&mut self.record.modulator, rest),
            _ => return pairs(line).try_for_each(|pair| self.set(pair?)),
        };
        pairs(settings).try_for_each(|pair| set_operator(operator, pair?))
    }

    fn set(&mut self, (name, value): (Word, Word)) -> Result<(), SongFault> {
        let record = &mut self.record;
        let what = name.text.to_ascii_lowercase();
        let share = |full: i64| value.number(&what, 0..=100).map(|part| times(part / 100, full));
        match what.as_str() {
            "volume" => self.volume = value.whole(&what, 0..=100)?,
            "pan" => self.pan = value.whole(&what, -100..=100)?,
            "hold" => record.hold = share(256)?,
            "depth" => record.depth = times(value.number(&what, 0..=25)?, DEPTH_OF_A_RADIAN),
            "feedback" => record.feedback = share(255)? as u8,
            "noise" => record.noise = share(255)? as u8,
            "vibrato" => record.vibrato = share(VIBRATO_OF_A_SEMITONE)? as u8,
            "sweep" => record.sweep = times(value.number(&what, 0..=300)? / 100, 64) as u8,
            _ => {
                let known = SETTINGS.into_iter().chain(["carrier", "modulator"]);
                return Err(name.unknown("setting", known));
            }
        }
        Ok(())
    }

    /// Whether it is a drum, whose notes stay put when a section changes key.
    pub fn is_drum(&self) -> bool {
        self.record.sweep > 0 || self.record.noise >= 128
    }

    pub fn finish(&self) -> Instrument {
        let side = |away: i32| (255 * self.volume * (100 - away.max(0)) / (100 * 100)) as u8;
        Instrument { gains: [side(self.pan), side(-self.pan)], ..self.record }
    }
}

fn set_operator(operator: &mut Operator, (name, value): (Word, Word)) -> Result<(), SongFault> {
    let what = name.text.to_ascii_lowercase();
    let milliseconds = || value.whole(&what, 0..=LONGEST_MILLISECONDS);
    match what.as_str() {
        "ratio" => operator.ratio = times(value.number(&what, 0..=32)?, 256),
        "attack" => operator.attack = rise(milliseconds()?),
        "decay" => operator.decay = fall(milliseconds()?),
        "sustain" => operator.sustain = times(value.number(&what, 0..=100)? / 100, 65_535),
        "release" => operator.release = fall(milliseconds()?),
        _ => return Err(name.unknown("operator setting", OPERATOR_SETTINGS)),
    }
    Ok(())
}

fn times(number: I32F32, scale: i64) -> u16 {
    (number * scale).round().saturating_to_num()
}

fn pulses(milliseconds: i32) -> I32F32 {
    I32F32::from_num(milliseconds) * i64::from(SAMPLE_RATE) / (1000 * i64::from(PULSE_FRAMES))
}

/// The gain in each pulse that reaches the full level in this time.
fn rise(milliseconds: i32) -> u16 {
    times(pulses(milliseconds).max(I32F32::ONE).recip(), 1 << 16)
}

/// The share lost in each pulse that leaves a hundredth after this time.
fn fall(milliseconds: i32) -> u16 {
    // With x = ln 100 ÷ pulses the share is 1 − exp(−x), which is close to x ÷ (1 + x ÷ 2).
    times(I32F32::LN_10 * 2 / (pulses(milliseconds) + I32F32::LN_10), 1 << 16)
}
