//! What the chip's registers hold as a song goes on.

use super::super::{Bank, MidiSong};
use super::written::{genmidi, song};
use crate::adlib::Player;
use crate::adlib::registers::{CHANNELS, FREQUENCY, KEY, KEY_ON, LEVEL, operators};

/// For each channel whose key is down at a hundredth of a second, in order: its frequency in hertz,
/// and its carrier's attenuation in steps.
fn sounding(bank: &Bank, events: &[u8], hundredths: u16) -> Vec<(u32, u8)> {
    let commands =
        MidiSong::read(&song(&[events, &[100, 0xcf, 0]].concat())).unwrap().perform(bank).unwrap();
    let (mut player, mut registers) = (Player::new(), [0; 256]);
    player.play_song(&commands, 256);
    for _ in 0..=hundredths {
        player.advance(56, &mut |register, value| registers[usize::from(register)] = value);
    }
    let at = |register: u8| registers[usize::from(register)];
    let note = |channel: u8| {
        let f_number =
            u64::from(u16::from_le_bytes([at(FREQUENCY + channel), at(KEY + channel) & 3]));
        let hertz = (((f_number * 49_716) << (at(KEY + channel) >> 2 & 7)) + (1 << 19)) >> 20;
        (hertz as u32, at(LEVEL + operators(channel)[1]) & 63)
    };
    let mut notes = Vec::from_iter((0..CHANNELS).filter(|it| at(KEY + it) & KEY_ON != 0).map(note));
    notes.sort_unstable();
    notes
}

fn hertz(bank: &Bank, events: &[u8], hundredths: u16) -> Vec<u32> {
    sounding(bank, events, hundredths).into_iter().map(|(hertz, _)| hertz).collect()
}

/// Its instruments sound at the pitch of their keys.
fn dmx() -> Bank {
    Bank::of_genmidi(&genmidi(-12)).unwrap()
}

/// A at 440 Hz, as loud as a key can be.
const A: [u8; 4] = [0, 0x90, 69, 127];

fn after_a(events: &[u8], hundredths: u16) -> Vec<u32> {
    hertz(Bank::own(), &[&A, events].concat(), hundredths)
}

#[test]
fn halving_velocity_volume_or_expression_costs_12_decibels() {
    let steps = |[velocity, volume, expression]: [u8; 3]| {
        let events = [0, 0x90, 69, velocity, 1, 0xb0, 7, volume, 0, 11, expression];
        sounding(Bank::own(), &events, 1)[0].1
    };
    let quieter = [[64, 127, 127], [127, 64, 127], [127, 127, 64], [64, 64, 127]];
    assert_eq!(quieter.map(|it| steps(it) - steps([127; 3])), [16, 16, 16, 32]);
    assert_eq!(steps([127, 0, 127]), 63);
}

#[test]
fn a_wads_bank_has_the_loudness_that_chocolate_doom_was_measured_to_have() {
    for (velocity, measured) in [(127, 0), (96, 8), (64, 19), (32, 39), (1, 62)] {
        let steps = sounding(&dmx(), &[0, 0xb0, 7, 127, 0, 0x90, 69, velocity], 0)[0].1;
        assert!(steps.abs_diff(measured) <= 1, "{velocity}: {steps}");
    }
}

#[test]
fn a_bend_goes_two_semitones_until_its_range_is_set() {
    let down = [1, 0xe0, 0, 0];
    let octave = [0, 0xb0, 101, 0, 0, 100, 0, 0, 6, 12];
    assert_eq!(after_a(&down, 1), [392]);
    assert_eq!(after_a(&[&octave[..], &down].concat(), 1), [220]);
    // Data for a parameter that is not registered changes nothing.
    assert_eq!(after_a(&[&octave[..], &[0, 99, 1, 0, 6, 1], &down].concat(), 1), [220]);
    assert_eq!(after_a(&[&down[..], &[1, 0xb0, 121, 0]].concat(), 2), [440]);
    assert_eq!(after_a(&[1, 0xe1, 0, 0], 1), [440]);
    assert_eq!(after_a(&[0, 0xb0, 101, 0, 0, 100, 2, 0, 6, 76], 1), [880]);
}

#[test]
fn the_pedal_holds_a_note_against_all_but_all_sound_off() {
    let held = |end: &[u8]| {
        let events = [&[0, 0xb0, 64, 127, 1], end, &[2, 0xb0, 64, 0]].concat();
        [2, 3].map(|time| after_a(&events, time).len())
    };
    assert_eq!(held(&[0x80, 69, 0]), [1, 0]);
    assert_eq!(held(&[0xb0, 123, 0]), [1, 0]);
    assert_eq!(held(&[0xb0, 120, 0]), [0, 0]);
    assert_eq!(held(&[0x80, 70, 0]), [1, 1]);
}

#[test]
fn the_end_of_a_note_does_not_end_the_next_of_its_key() {
    let overlapping = [2, 69, 127, 1, 69, 0, 2, 69, 0];
    assert_eq!([4, 5].map(|time| after_a(&overlapping, time).len()), [1, 0]);
    // With an end missing, none may hang.
    assert_eq!(after_a(&overlapping[..6], 4), [0_u32; 0]);
}

#[test]
fn no_note_hangs_over_when_a_song_begins_again() {
    let late = [50, 0x90, 69, 127];
    let notes = [149, 151, 199, 200].map(|time| hertz(Bank::own(), &late, time).len());
    assert_eq!(notes, [1, 0, 0, 1]);
}

#[test]
fn a_tenth_note_takes_the_voice_of_a_chord_and_not_of_the_melody() {
    let chord = (45..53).flat_map(|key| [1, 0x91, key, 99]);
    let notes = after_a(&Vec::from_iter(chord.chain([1, 0x92, 81, 99])), 9);
    // The chord has lost its oldest note, which was at 110 Hz.
    assert_eq!((notes[0], &notes[7..]), (117, &[440, 880][..]));
}

#[test]
fn a_wads_song_loses_a_note_of_its_last_channel() {
    let notes =
        (0..10).rev().flat_map(|channel| [1, 0x90 + channel + channel / 9, 57 + channel, 99]);
    let notes = hertz(&dmx(), &Vec::from_iter(notes), 10);
    assert_eq!((notes.len(), notes[0], notes[8]), (9, 220, 349));
}

#[test]
fn a_second_voice_is_detuned_and_needs_a_free_channel() {
    let mut lump = genmidi(-12);
    // Two voices, of which the second is two semitones down.
    (lump[8], lump[10]) = (4, 0);
    let bank = Bank::of_genmidi(&lump).unwrap();
    assert_eq!(hertz(&bank, &A, 0), [392, 440]);
    let others = (45..53).flat_map(|key| [0, 0x91, key, 99]);
    let notes = hertz(&bank, &Vec::from_iter([0, 0xc1, 1].into_iter().chain(others).chain(A)), 0);
    assert_eq!((notes[0], &notes[7..]), (110, &[165, 440][..]));
}

#[test]
fn a_blank_instrument_takes_no_voice() {
    let mut lump = genmidi(-12);
    lump[8..8 + 36].fill(0);
    assert_eq!(hertz(&Bank::of_genmidi(&lump).unwrap(), &A, 0), [0_u32; 0]);
}

#[test]
fn a_wads_drum_has_its_fixed_key_an_octave_up_or_else_middle_c() {
    let mut lump = genmidi(-12);
    (lump[8 + 128 * 36], lump[8 + 128 * 36 + 3]) = (1, 45);
    let bank = Bank::of_genmidi(&lump).unwrap();
    let drums = [34, 35, 81, 82].map(|key| hertz(&bank, &[0, 0x99, key, 99], 0));
    assert_eq!(drums, [vec![], vec![220], vec![262], vec![]]);
    assert!(Bank::of_genmidi(&lump[..lump.len() - 1]).is_none());
}

#[test]
fn a_key_beyond_the_chip_drops_by_octaves() {
    assert_eq!(hertz(Bank::own(), &[0, 0x90, 117, 99], 0), [3520]);
    assert_eq!(hertz(&dmx(), &[0, 0x90, 117, 99], 0), [3520]);
}

#[test]
fn our_drums_outlast_their_notes_and_a_hi_hat_cuts_off_another() {
    let count = |events: &[u8]| hertz(Bank::own(), events, 9).len();
    assert_eq!(count(&[0, 0x99, 36, 99, 0, 36, 0]), 1);
    assert_eq!(count(&[0, 0x99, 46, 99, 1, 49, 99]), 2);
    assert_eq!(count(&[0, 0x99, 46, 99, 1, 42, 99]), 1);
}

#[test]
fn a_song_with_no_notes_or_no_length_has_no_commands() {
    for events in [&[9, 0xc0, 1][..], &A] {
        assert_eq!(MidiSong::read(&song(events)).unwrap().perform(Bank::own()).unwrap(), []);
    }
}
