//! What MIDI files and MUS lumps say.

use super::super::MidiSong;
use super::super::score::Message::{self, Bend, Controller, NoteOff, NoteOn, Program};
use super::written::{END_OF_TRACK, file, mus, song, tone};

/// Each message with its millisecond and its channel, and then the millisecond of the end.
fn read(bytes: &[u8]) -> (Vec<(u64, u8, Message)>, u64) {
    let score = MidiSong::read(bytes).unwrap().0;
    let milliseconds = |ticks| (ticks * 10 + 28) / 56;
    let events = score.events.iter().map(|it| (milliseconds(it.ticks), it.channel, it.message));
    (events.collect(), milliseconds(score.end_ticks))
}

fn fault(bytes: &[u8]) -> String {
    MidiSong::read(bytes).err().expect("it is refused")
}

const ON: Message = NoteOn { key: 60, velocity: 90 };
const OFF: Message = NoteOff { key: 60 };
/// A note after 100 pulses, for 100 more.
const NOTE: [u8; 11] = [100, 0x92, 60, 90, 100, 60, 0, 0, 0xff, 0x2f, 0];

#[test]
fn a_tempo_in_one_track_times_the_others_unless_they_take_turns() {
    // After 150 pulses, a beat goes from 0.5 s to 0.25 s.
    let tempo = [&[0x81, 22, 0xff, 0x51, 3, 0x03, 0xd0, 0x90][..], &END_OF_TRACK].concat();
    assert_eq!(read(&file(1, 100, &[&NOTE, &tempo])), (vec![(500, 2, ON), (875, 2, OFF)], 875));
    assert_eq!(read(&file(2, 100, &[&tempo, &NOTE])).0, [(1000, 2, ON), (1250, 2, OFF)]);
}

#[test]
fn smpte_time_ignores_the_tempo() {
    let track = [&[0, 0xff, 0x51, 3, 1, 0, 0][..], &NOTE].concat();
    for (frames, pulses, milliseconds) in [(25_i8, 40, 200), (24, 4, 2083), (29, 1, 6673)] {
        let division = u16::from_be_bytes([-frames as u8, pulses]);
        assert_eq!(read(&file(0, division, &[&track])).1, milliseconds);
    }
}

#[test]
fn many_short_delays_add_up_exactly() {
    let track = [1, 0xc0, 0].repeat(9600);
    assert_eq!(read(&file(0, 960, &[&track])).1, 5000);
}

#[test]
fn what_sequencers_get_wrong_is_read_as_it_was_meant() {
    let plain = file(0, 100, &[&NOTE]);
    let wrapped =
        [b"RIFF\xff\0\0\0RMIDdata", &(plain.len() as u32).to_le_bytes()[..], &plain].concat();
    let after = |first: &[u8]| file(0, 100, &[&[first, &NOTE].concat()]);
    let forms = [
        wrapped,
        [&plain[..], &[0x1a; 50]].concat(),
        [&plain[..14], b"XFIH\0\0\0\x01a", &plain[14..]].concat(),
        [&plain[..21], &[99], &plain[22..]].concat(),
        file(0, 100, &[&NOTE[..7]]),
        file(0, 100, &[&[&NOTE[..], &[9, 0xf4]].concat()]),
        // A running status across a text and a system exclusive message.
        file(0, 100, &[&[&NOTE[..4], &[0, 0xff, 1, 0, 0, 0xf0, 1, 0xf7], &NOTE[4..]].concat()]),
        after(&[0, 0xff, 0x54, 5, 99, 99, 99, 99, 99]),
        after(&[0, 0xff, 0x59, 1, 0]),
        after(&[0, 0xff, 0x51, 3, 0, 0, 0]),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(read(form), (vec![(500, 2, ON), (1000, 2, OFF)], 1000), "{index}");
    }
    assert_eq!(read(&song(&[0, 0xb0, 7, 200])).0, [(0, 0, Controller { number: 7, value: 127 })]);
}

#[test]
fn a_mus_lump_has_the_messages_of_midi() {
    let score = [
        &[0x40, 0, 30, 0x49, 3, 200, 0x40, 4, 0][..],
        &[0x9f, 0x80 | 60, 90, 0x81, 12],
        &[0x0f, 60, 0x50, 0x1f, 60, 0x21, 192, 0xb1, 11, 70, 0x60],
    ];
    let expected = vec![
        (0, 0, Program(30)),
        (0, 10, Controller { number: 7, value: 127 }),
        (0, 9, ON),
        (1000, 9, OFF),
        (1000, 9, ON),
        (1000, 1, Bend(4096)),
        (1000, 1, Controller { number: 123, value: 0 }),
    ];
    assert_eq!(read(&mus(&score.concat())), (expected, 1500));
}

#[test]
fn a_song_that_is_cut_anywhere_in_its_notes_is_refused() {
    let (midi, mus) = (tone(60), mus(&[0x90, 60, 9, 0x00, 60, 0x60]));
    (4..midi.len() - 1).for_each(|length| _ = fault(&midi[..length]));
    (4..mus.len()).for_each(|length| assert_eq!(fault(&mus[..length]), "it is cut short"));
    assert_eq!(fault(&midi[..28]), "it is cut short");
}

#[test]
fn a_fault_is_named() {
    for division in [0, 0x8001, 0xe700] {
        assert_eq!(fault(&file(0, division, &[&NOTE])), "its header is damaged");
    }
    assert_eq!(fault(&file(1, 96, &[])), "it has no track");
    assert_eq!(fault(&file(1, 96, &[&NOTE, &[0, 60, 60, 0]])), "its track 2 is damaged");
    assert_eq!(fault(&mus(&[0x70, 0, 0x60])), "it has an event of an unknown kind");
    assert_eq!(fault(b"OggS"), "it is Ogg music, not MIDI");
    assert_eq!(fault(b""), "it is neither MIDI nor MUS");
}

#[test]
fn a_song_ends_within_ten_seconds_of_its_last_event() {
    assert_eq!(read(&song(&[100, 0xc0, 0, 0xff, 0xff, 0xff, 0x7f, 0xff, 1, 0])).1, 11_000);
}
