//! A song as MIDI's channel messages in the order of their times, whichever format it came in.

use crate::adlib::TICKS_PER_SECOND;

pub(super) const MIDI_CHANNELS: usize = 16;
/// The one that General MIDI calls 10.
pub(super) const PERCUSSION: u8 = 9;
/// Of a key, a velocity, a program or a controller's value.
pub(super) const HIGHEST: u8 = 127;

/// An event makes at most 32 commands, so that so many always fit in a song.
const MAX_EVENTS: usize = 200_000;
const MAX_MINUTES: u64 = 60;
/// Some sequencers put a song's end long after its last event.
const LONGEST_FINAL_REST: u64 = 10 * TICKS_PER_SECOND as u64;

pub(super) const CUT_SHORT: &str = "it is cut short";

/// No number in one is above [`HIGHEST`], but for a bend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Message {
    /// The velocity is not zero.
    NoteOn {
        key: u8,
        velocity: u8,
    },
    NoteOff {
        key: u8,
    },
    Program(u8),
    Controller {
        number: u8,
        value: u8,
    },
    /// In 8,192ths of the channel's range.
    Bend(i16),
}

impl Message {
    /// A note with no velocity ends the note of that key.
    pub fn note(key: u8, velocity: u8) -> Self {
        if velocity == 0 { Self::NoteOff { key } } else { Self::NoteOn { key, velocity } }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Event {
    /// From the start, at [`TICKS_PER_SECOND`].
    pub ticks: u64,
    pub channel: u8,
    pub message: Message,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Score {
    pub events: Vec<Event>,
    /// When it begins again.
    pub end_ticks: u64,
}

impl Score {
    /// Refuses one that is beyond the limits.
    pub fn new(events: Vec<Event>, end_ticks: u64) -> Result<Self, String> {
        let last_ticks = events.last().map_or(0, |event| event.ticks);
        if events.len() > MAX_EVENTS {
            return Err(format!("it has over {MAX_EVENTS} events"));
        } else if last_ticks > MAX_MINUTES * 60 * u64::from(TICKS_PER_SECOND) {
            return Err(format!("it lasts over {MAX_MINUTES} minutes"));
        }
        Ok(Self { events, end_ticks: end_ticks.min(last_ticks + LONGEST_FINAL_REST) })
    }

    /// Whether it has a note, and time to sound it in.
    pub fn is_audible(&self) -> bool {
        let is_note = |event: &Event| matches!(event.message, Message::NoteOn { .. });
        self.events.iter().any(|event| is_note(event) && event.ticks < self.end_ticks)
    }
}
