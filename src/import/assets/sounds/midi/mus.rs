//! Reads MUS, Doom's compact form of MIDI: one track, timed at 140 Hz.
//!
//! An event's first byte has a flag for a delay after the event, three bits of its kind, and four of
//! its channel.

use super::channel::controller;
use super::score::{CUT_SHORT, Event, HIGHEST, MIDI_CHANNELS, Message, PERCUSSION, Score};
use crate::adlib::TICKS_PER_SECOND;

const TICKS_PER_DELAY: u64 = TICKS_PER_SECOND as u64 / 140;
/// In a byte: that a delay, a velocity or more of a number follows.
const MORE: u8 = 0x80;

const RELEASE_NOTE: u8 = 0;
const PLAY_NOTE: u8 = 1;
const BEND: u8 = 2;
const SYSTEM: u8 = 3;
const CONTROLLER: u8 = 4;
const END_OF_BAR: u8 = 5;
const END_OF_SCORE: u8 = 6;

pub(super) fn read(bytes: &[u8]) -> Result<Score, String> {
    let &[.., length_low, length_high, start_low, start_high] =
        bytes.first_chunk::<8>().ok_or(CUT_SHORT)?;
    let start = usize::from(u16::from_le_bytes([start_low, start_high]));
    let score = bytes.get(start..).ok_or(CUT_SHORT)?;
    // The stated length is often wrong, so it counts only for a score that has no end event.
    let is_whole = score.len() == usize::from(u16::from_le_bytes([length_low, length_high]));

    let mut reader = Reader { rest: score, velocities: [HIGHEST; _] };
    let (mut events, mut ticks) = (Vec::new(), 0_u64);
    while !(is_whole && reader.rest.is_empty()) {
        let first = reader.byte()?;
        let (kind, channel) = (first >> 4 & 7, midi_channel(first & 15));
        if kind == END_OF_SCORE {
            break;
        }
        let message = reader.message(kind, channel)?;
        events.extend(message.map(|message| Event { ticks, channel, message }));
        if first & MORE != 0 {
            ticks = ticks.saturating_add(reader.delay()?.saturating_mul(TICKS_PER_DELAY));
        }
    }
    Score::new(events, ticks)
}

/// MUS has its percussion last.
fn midi_channel(channel: u8) -> u8 {
    match channel {
        15 => PERCUSSION,
        PERCUSSION.. => channel + 1,
        _ => channel,
    }
}

/// What a controller of MUS does in MIDI, if it is one that is played.
fn control(number: u8, value: u8) -> Option<Message> {
    let number = match number {
        0 => return Some(Message::Program(value)),
        3 => controller::VOLUME,
        5 => controller::EXPRESSION,
        8 => controller::SUSTAIN,
        10 => controller::ALL_SOUND_OFF,
        11 => controller::ALL_NOTES_OFF,
        14 => controller::RESET,
        _ => return None,
    };
    Some(Message::Controller { number, value })
}

struct Reader<'a> {
    rest: &'a [u8],
    /// A note that gives none has the last of its channel.
    velocities: [u8; MIDI_CHANNELS],
}

impl Reader<'_> {
    fn byte(&mut self) -> Result<u8, &'static str> {
        self.rest.split_off_first().copied().ok_or(CUT_SHORT)
    }

    fn delay(&mut self) -> Result<u64, &'static str> {
        let mut delay = 0_u64;
        loop {
            let byte = self.byte()?;
            delay = delay.saturating_mul(128) | u64::from(byte & !MORE);
            if byte & MORE == 0 {
                return Ok(delay);
            }
        }
    }

    fn message(&mut self, kind: u8, channel: u8) -> Result<Option<Message>, &'static str> {
        Ok(match kind {
            RELEASE_NOTE => Some(Message::NoteOff { key: self.byte()? & !MORE }),
            PLAY_NOTE => {
                let key = self.byte()?;
                if key & MORE != 0 {
                    self.velocities[usize::from(channel)] = self.byte()?.min(HIGHEST);
                }
                Some(Message::note(key & !MORE, self.velocities[usize::from(channel)]))
            }
            BEND => Some(Message::Bend((i16::from(self.byte()?) - 128) * 64)),
            SYSTEM => Some(self.byte()?).filter(|&it| it >= 10).and_then(|it| control(it, 0)),
            CONTROLLER => control(self.byte()?, self.byte()?.min(HIGHEST)),
            END_OF_BAR => None,
            _ => return Err("it has an event of an unknown kind"),
        })
    }
}
