//! Reads a Standard MIDI file: merges its tracks, and follows its tempo.
//!
//! `midly` parses each event. It ends a track in silence at anything that the standard forbids, so
//! the events are taken one at a time: what sequencers are known to get wrong is mended, and the rest
//! is reported.

use midly::{EventIter, Format, Fps, MetaMessage, MidiMessage, Timing, TrackEventKind};

use super::score::{CUT_SHORT, Event, HIGHEST, Message, Score};
use crate::adlib::TICKS_PER_SECOND;

const MICROSECONDS_PER_SECOND: u128 = 1_000_000;
/// The microseconds of a beat until a file sets them: 120 beats a minute.
const FIRST_TEMPO: u32 = 500_000;
const BAD_HEADER: &str = "its header is damaged";

/// What happens at some pulse, which is the file's own unit of time.
#[derive(Clone, Copy)]
enum Item {
    Message { channel: u8, message: Message },
    Tempo { microseconds: u32 },
    EndOfTrack,
}

pub(super) fn read(bytes: &[u8]) -> Result<Score, String> {
    if has_impossible_frame_rate(bytes) {
        return Err(BAD_HEADER.into());
    }
    let (header, tracks) = midly::parse(bytes).map_err(|_| BAD_HEADER)?;
    let mut clock = Clock::new(header.timing).ok_or(BAD_HEADER)?;
    let mut items: Vec<(u64, Item)> = Vec::new();
    for (index, track) in tracks.flatten().enumerate() {
        let previous = items.last().filter(|_| header.format == Format::Sequential);
        let start = previous.map_or(0, |&(pulses, _)| pulses);
        let (track, number) = (track.unread(), index + 1);
        match read_track(track, start, &mut items) {
            Ending::Marked => {}
            _ if is_cut(bytes, track) => return Err(CUT_SHORT.into()),
            Ending::Unmarked => {}
            Ending::BadEvent => return Err(format!("its track {number} is damaged")),
        }
    }
    if items.is_empty() {
        return Err("it has no track".into());
    }
    items.sort_by_key(|&(pulses, _)| pulses);

    let (mut events, mut ticks) = (Vec::new(), 0);
    for (pulses, item) in items {
        ticks = clock.advance_to(pulses);
        match item {
            Item::Message { channel, message } => events.push(Event { ticks, channel, message }),
            Item::Tempo { microseconds } => clock.set_tempo(microseconds),
            Item::EndOfTrack => {}
        }
    }
    Score::new(events, ticks)
}

/// Whether a header gives −128 frames a second, which `midly` would overflow in negating. It reads
/// every header that it meets.
fn has_impossible_frame_rate(bytes: &[u8]) -> bool {
    bytes
        .array_windows()
        .any(|it| matches!(it, [b'M', b'T', b'h', b'd', _, _, _, _, 0, _, _, _, 0x80]))
}

/// Whether `track`, which is a part of `file`, is shorter than the length before it says.
fn is_cut(file: &[u8], track: &[u8]) -> bool {
    let before = &file[..track.as_ptr().addr() - file.as_ptr().addr()];
    before.last_chunk().is_some_and(|&length| u32::from_be_bytes(length) as usize > track.len())
}

enum Ending {
    Marked,
    Unmarked,
    BadEvent,
}

/// Adds the items of a track that begins at `pulses`. The last is its end.
fn read_track(track: &[u8], mut pulses: u64, items: &mut Vec<(u64, Item)>) -> Ending {
    let mut track = track.to_vec();
    let (mut offset, mut status, mut ending) = (0, None, Ending::Unmarked);
    while offset < track.len() {
        let mut events = EventIter::new(&track[offset..]);
        *events.running_status_mut() = status;
        let Some(Ok(event)) = events.next() else {
            match mend(&mut track[offset..], status) {
                Some(()) => continue,
                None => return Ending::BadEvent,
            }
        };
        // Old sequencers keep a running status across meta events, which should cancel it.
        status = events.running_status().or(status);
        offset = track.len() - events.unread().len();
        pulses += u64::from(event.delta.as_int());
        let item = match event.kind {
            TrackEventKind::Midi { channel, message } => {
                played(message).map(|message| Item::Message { channel: channel.into(), message })
            }
            TrackEventKind::Meta(MetaMessage::Tempo(tempo)) => {
                Some(Item::Tempo { microseconds: tempo.into() })
            }
            TrackEventKind::Meta(MetaMessage::EndOfTrack) => {
                ending = Ending::Marked;
                break;
            }
            _ => None,
        };
        items.extend(item.map(|item| (pulses, item)));
    }
    items.push((pulses, Item::EndOfTrack));
    ending
}

/// Mends the event that `bytes` begin with, if it has a velocity or a controller's value above 127, or
/// is a malformed SMPTE offset or key signature. Those two become texts.
fn mend(bytes: &mut [u8], running_status: Option<u8>) -> Option<()> {
    const META: u8 = 0xff;
    const TEXT: u8 = 0x01;
    const SMPTE_OFFSET: u8 = 0x54;
    const KEY_SIGNATURE: u8 = 0x59;
    let after_delta = bytes.iter().take(4).position(|&byte| byte <= HIGHEST)? + 1;
    let (status, data) = match &mut bytes[after_delta..] {
        [status @ 0x80..=0xff, data @ ..] => (*status, data),
        data => (running_status?, data),
    };
    match (status, data) {
        (0x80..=0xbf, [..=HIGHEST, value @ 0x80..=0xff, ..]) => *value = HIGHEST,
        (META, [kind @ (SMPTE_OFFSET | KEY_SIGNATURE), ..]) => *kind = TEXT,
        _ => return None,
    }
    Some(())
}

fn played(message: MidiMessage) -> Option<Message> {
    Some(match message {
        MidiMessage::NoteOn { key, vel } => Message::note(key.into(), vel.into()),
        MidiMessage::NoteOff { key, .. } => Message::NoteOff { key: key.into() },
        MidiMessage::ProgramChange { program } => Message::Program(program.into()),
        MidiMessage::Controller { controller, value } => {
            Message::Controller { number: controller.into(), value: value.into() }
        }
        MidiMessage::PitchBend { bend } => Message::Bend(bend.as_int()),
        MidiMessage::Aftertouch { .. } | MidiMessage::ChannelAftertouch { .. } => return None,
    })
}

/// Turns pulses into ticks, with no error that adds up.
struct Clock {
    /// A beat or, in SMPTE time, about a second.
    pulses_per_period: u128,
    period_microseconds: u32,
    follows_tempo: bool,
    pulses: u64,
    /// Microseconds times `pulses_per_period`.
    elapsed: u128,
}

impl Clock {
    fn new(timing: Timing) -> Option<Self> {
        let (pulses_per_period, period_microseconds) = match timing {
            Timing::Metrical(pulses) => (pulses.as_int().into(), FIRST_TEMPO),
            // "29" is 30 frames in 1.001 seconds.
            Timing::Timecode(Fps::Fps29, pulses) => (30 * u128::from(pulses), 1_001_000),
            Timing::Timecode(rate, pulses) => {
                (u128::from(rate.as_int()) * u128::from(pulses), 1_000_000)
            }
        };
        let follows_tempo = matches!(timing, Timing::Metrical(_));
        let clock =
            Self { pulses_per_period, period_microseconds, follows_tempo, pulses: 0, elapsed: 0 };
        (pulses_per_period > 0).then_some(clock)
    }

    fn set_tempo(&mut self, microseconds: u32) {
        if self.follows_tempo && microseconds > 0 {
            self.period_microseconds = microseconds;
        }
    }

    /// The nearest tick.
    fn advance_to(&mut self, pulses: u64) -> u64 {
        self.elapsed += u128::from(pulses - self.pulses) * u128::from(self.period_microseconds);
        self.pulses = pulses;
        let second = self.pulses_per_period * MICROSECONDS_PER_SECOND;
        let ticks = (self.elapsed * u128::from(TICKS_PER_SECOND) + second / 2) / second;
        ticks.try_into().unwrap_or(u64::MAX)
    }
}
