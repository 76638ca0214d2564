//! Our own bank, from the table in `instruments.txt`. The head of that file explains its columns.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use super::bank::{Bank, Dialect, Instrument, Layer};
use super::loudness::ADDITIVE;
use crate::adlib::registers::QUIETEST;
use crate::import::assets::sounds::{OperatorPatch, Patch};

/// What each value of an operator's multiplier stands for. A dash is the same as the one before it.
const MULTIPLIERS: [&str; 16] =
    ["0.5", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "-", "12", "-", "15", "-"];
const WAVEFORMS: [&str; 4] = ["sin", "half", "abs", "pulse"];
/// Decibels an octave, in the order of the chip's values.
const KEY_SCALINGS: [&str; 4] = ["0", "3", "1.5", "6"];
const FLAGS: [(char, u8); 5] = [('t', 0x80), ('v', 0x40), ('s', 0x20), ('k', 0x10), ('-', 0)];

impl Bank {
    pub fn own() -> &'static Self {
        static OWN: LazyLock<Bank> = LazyLock::new(|| {
            parse(include_str!("instruments.txt")).unwrap_or_else(|row| panic!("a bad row: {row}"))
        });
        &OWN
    }
}

/// An error is the row that is at fault.
fn parse(table: &str) -> Result<Bank, &str> {
    let (programs, drums) = table.split_once("\n[drums]").ok_or("[drums]")?;
    Ok(Bank {
        dialect: Dialect::GeneralMidi,
        programs: instruments(programs)?.into_values().collect(),
        drums: instruments(drums)?,
    })
}

/// By the numbers of their rows. A row with the number of the one before is a second layer.
fn instruments(rows: &str) -> Result<BTreeMap<u8, Instrument>, &str> {
    let mut instruments = BTreeMap::<u8, Instrument>::new();
    for row in rows.lines().filter(|row| !row.trim().is_empty() && !row.starts_with('#')) {
        let (number, layer) = numbered_layer(row).ok_or(row)?;
        instruments.entry(number).or_default().push(layer);
    }
    Ok(instruments)
}

fn numbered_layer(row: &str) -> Option<(u8, Layer)> {
    let parts = Vec::from_iter(row.split('|').map(|part| Vec::from_iter(part.split_whitespace())));
    let [head, modulator, carrier] = &parts[..] else { return None };
    let &[number, .., pitch, connection, feedback] = &head[..] else { return None };
    let feedback = feedback.parse().ok().filter(|&feedback: &u8| feedback < 8)?;
    let patch = Patch {
        modulator: operator(modulator)?,
        carrier: operator(carrier)?,
        connection: feedback << 1 | (index_of(connection, &["fm", "add"])? * ADDITIVE),
    };
    let semitones = pitch.trim_start_matches('=').parse().ok()?;
    Some((number.parse().ok()?, Layer { patch, follows_key: !pitch.starts_with('='), semitones }))
}

fn operator(words: &[&str]) -> Option<OperatorPatch> {
    let &[multiplier, waveform, level, key_scaling, envelope, flags] = words else { return None };
    let flag = |letter| Some(FLAGS.iter().find(|&&(it, _)| it == letter)?.1);
    let flags = flags.chars().try_fold(0, |bits, letter| Some(bits | flag(letter)?))?;
    let level = level.parse::<u8>().ok().filter(|&level| level <= QUIETEST)?;
    let [attack_decay, sustain_release] = u16::from_str_radix(envelope, 16).ok()?.to_be_bytes();
    Some(OperatorPatch {
        character: flags | index_of(multiplier, &MULTIPLIERS)?,
        level: index_of(key_scaling, &KEY_SCALINGS)? << 6 | level,
        attack_decay,
        sustain_release,
        waveform: index_of(waveform, &WAVEFORMS)?,
    })
}

fn index_of(word: &str, words: &[&str]) -> Option<u8> {
    words.iter().position(|&other| other == word).map(|index| index as u8)
}
