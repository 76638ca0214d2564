//! An AdLib effect: one instrument on channel 0, and a pitch for each 140th of a second.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 4 | The number of steps |
//! | 2 | A priority |
//! | 10 | The registers `20`, `40`, `60`, `80` and `E0`, each for the modulator and then the carrier |
//! | 6 | What only the editor used. The game always plays with no feedback |
//! | 1 | The block |
//! | 1 a step | The low byte of the F-number, or zero for a rest |

use super::{CUT_SHORT, Damaged, END_OF_PART};
use crate::adlib::registers::KEY;
use crate::adlib::{Command, TICKS_PER_SECOND};
use crate::import::assets::sounds::{OperatorPatch, Patch, Pitch, RegisterLog};

const STEPS_PER_SECOND: usize = 140;
const TICKS_PER_STEP: u64 = TICKS_PER_SECOND as u64 / STEPS_PER_SECOND as u64;

/// The shareware's longest lasts under three.
const MAX_EFFECT_SECONDS: usize = 60;

type Header = [u8; 23];
const REGISTERS_AT: usize = 6;

pub(super) struct Effect<'a> {
    patch: Patch,
    block: u8,
    steps: &'a [u8],
}

fn header_and_steps(chunk: &[u8]) -> Option<(&Header, &[u8])> {
    let (header, rest): (&Header, _) = chunk.split_first_chunk()?;
    Some((header, rest.get(..u32::from_le_bytes(*header.first_chunk()?) as usize)?))
}

impl<'a> Effect<'a> {
    /// One for the PC speaker is not, since it has the same number in front and a shorter header.
    pub fn is_whole(chunk: &[u8]) -> bool {
        header_and_steps(chunk).is_some()
    }

    /// There is none in a chunk that only holds a place.
    pub fn read(chunk: &'a [u8]) -> Result<Option<Self>, Damaged> {
        if chunk.len() <= END_OF_PART.len() {
            return Ok(None);
        }
        let (header @ &[.., block], steps) = header_and_steps(chunk).ok_or(CUT_SHORT)?;
        let [modulator, carrier] = [0, 1].map(|operator| {
            let [character, level, attack_decay, sustain_release, waveform] =
                std::array::from_fn(|register| header[REGISTERS_AT + 2 * register + operator]);
            OperatorPatch { character, level, attack_decay, sustain_release, waveform }
        });
        if steps.len() > MAX_EFFECT_SECONDS * STEPS_PER_SECOND {
            return Err(Damaged("lasts over a minute"));
        }
        let patch = Patch { modulator, carrier, connection: 0 };
        Ok((!steps.is_empty()).then_some(Self { patch, block: block & 7, steps }))
    }

    /// As in the original, a rest clears the block too, and the key comes up as soon as the last step
    /// has been written.
    pub fn to_commands(&self) -> Vec<Command> {
        let mut log = RegisterLog::new();
        log.set_patch(0, &self.patch);
        for (time, &step) in (0..).zip(self.steps) {
            log.wait_until(time * TICKS_PER_STEP);
            match step {
                0 => log.write(KEY, 0),
                _ => log.set_pitch(0, Pitch { f_number: step.into(), block: self.block }, true),
            }
        }
        log.write(KEY, 0);
        log.finish().expect("an effect within our limit is within the log's")
    }
}
