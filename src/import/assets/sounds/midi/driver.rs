//! The driver: plays a score through a bank, as writes to the chip's registers.

use super::allocation::{self, Hold, VOICES, Voice, Voices};
use super::bank::{Bank, Dialect, Layer};
use super::channel::{Channel, controller};
use super::loudness;
use super::score::{Event, MIDI_CHANNELS, Message, PERCUSSION, Score};
use crate::adlib::{Command, TICKS_PER_SECOND};
use crate::import::assets::sounds::{Pitch, RegisterLog};

/// In General MIDI a drum sounds for its own time, however short its note. It keeps its voice for so
/// long.
const DRUM_TICKS: u64 = TICKS_PER_SECOND as u64 / 16;
/// The closed, pedal and open hi-hats, each of which cuts off the others.
const HI_HATS: [u8; 3] = [42, 44, 46];

/// A count for each key of each channel.
type KeyCounts = [[i32; 128]; MIDI_CHANNELS];

pub(super) fn perform(score: &Score, bank: &Bank) -> Result<Vec<Command>, String> {
    if !score.is_audible() {
        return Ok(Vec::new());
    }
    let mut driver = Driver {
        bank,
        log: RegisterLog::new(),
        now: 0,
        channels: [Channel::INITIAL; _],
        voices: Voices::default(),
        pitches: Default::default(),
        serial: 0,
        presses: [[0; _]; _],
        unpaired: unpaired_notes(score),
    };
    // What comes at the very end would have no time to sound.
    for event in score.events.iter().take_while(|event| event.ticks < score.end_ticks) {
        driver.wait_until(event.ticks);
        driver.play(event);
    }
    driver.wait_until(score.end_ticks);
    (0..driver.voices.len()).for_each(|index| driver.lift_key(index));
    driver.log.finish()
}

/// How many more times each key is pressed than it is let go.
fn unpaired_notes(score: &Score) -> KeyCounts {
    let mut counts: KeyCounts = [[0; _]; _];
    for event in &score.events {
        let keys = &mut counts[usize::from(event.channel)];
        match event.message {
            Message::NoteOn { key, .. } => keys[usize::from(key)] += 1,
            Message::NoteOff { key } => keys[usize::from(key)] -= 1,
            _ => {}
        }
    }
    counts
}

struct Driver<'a> {
    bank: &'a Bank,
    log: RegisterLog,
    now: u64,
    channels: [Channel; MIDI_CHANNELS],
    voices: Voices,
    /// Of each voice whose key is down on the chip.
    pitches: [Option<Pitch>; VOICES],
    /// Counts strikes and releases.
    serial: usize,
    /// How many notes of each key have begun and not ended.
    presses: KeyCounts,
    unpaired: KeyCounts,
}

impl Driver<'_> {
    fn wait_until(&mut self, ticks: u64) {
        self.now = ticks;
        self.log.wait_until(ticks);
    }

    fn is_general_midi(&self) -> bool {
        self.bank.dialect == Dialect::GeneralMidi
    }

    fn play(&mut self, &Event { channel, message, .. }: &Event) {
        let state = &mut self.channels[usize::from(channel)];
        match message {
            Message::NoteOn { key, velocity } => self.note_on(channel, key, velocity),
            Message::NoteOff { key } => self.note_off(channel, key),
            Message::Program(program) => state.program = program,
            Message::Bend(bend) => {
                state.bend = bend;
                self.for_held(channel, |_| true, Self::write_pitch);
            }
            Message::Controller { number: controller::ALL_SOUND_OFF, .. } => {
                self.presses[usize::from(channel)].fill(0);
                self.for_held(channel, |_| true, Self::release);
            }
            Message::Controller { number: controller::ALL_NOTES_OFF.., .. } => {
                self.presses[usize::from(channel)].fill(0);
                self.for_held(channel, |_| true, Self::let_go);
            }
            Message::Controller { number, value } => {
                if state.control(number, value) {
                    self.for_held(channel, |voice| voice.hold == Hold::Pedal, Self::let_go);
                    self.for_held(channel, |_| true, Self::write_patch);
                    self.for_held(channel, |_| true, Self::write_pitch);
                }
            }
        }
    }

    /// Does `act` to some of the voices that a channel holds, in the order that they were struck.
    fn for_held(
        &mut self,
        channel: u8,
        is_wanted: impl Fn(&Voice) -> bool,
        act: fn(&mut Self, usize),
    ) {
        for index in allocation::in_order_struck(&self.voices) {
            let voice = &self.voices[index];
            if voice.channel == channel && voice.is_held() && is_wanted(voice) {
                act(self, index);
            }
        }
    }

    fn note_on(&mut self, channel: u8, key: u8, velocity: u8) {
        self.presses[usize::from(channel)][usize::from(key)] += 1;
        // A key that is struck again has one note, except that DMX doubles one that is still down.
        let is_general_midi = self.is_general_midi();
        let is_replaced = |it: &Voice| it.key == key && (is_general_midi || it.hold == Hold::Pedal);
        self.for_held(channel, is_replaced, Self::release);

        let (bank, program) = (self.bank, self.channels[usize::from(channel)].program);
        let is_one_shot = is_general_midi && channel == PERCUSSION;
        for (layer, is_second_layer) in
            bank.instrument(channel, program, key).iter().zip([false, true])
        {
            let own = is_one_shot.then(|| self.voice_of_drum(key, is_second_layer)).flatten();
            let Some(index) = own.or_else(|| self.voice_for(layer, is_second_layer)) else { break };
            self.lift_key(index);
            self.serial += 1;
            self.voices[index] = Voice {
                channel,
                key,
                velocity,
                patch: layer.patch,
                sounding_key: layer.sounding_key(key, bank.dialect),
                is_second_layer,
                hold: if is_one_shot {
                    Hold::Until { ticks: self.now + DRUM_TICKS }
                } else {
                    Hold::Key
                },
                strike_order: self.serial,
                release_order: self.serial,
                struck_ticks: self.now,
            };
            self.write_patch(index);
            self.write_pitch(index);
        }
    }

    /// The voice that last played this layer of a drum, or of one that it cuts off.
    fn voice_of_drum(&self, key: u8, is_second_layer: bool) -> Option<usize> {
        let is_same = |other| other == key || HI_HATS.contains(&key) && HI_HATS.contains(&other);
        self.voices.iter().position(|voice| {
            voice.channel == PERCUSSION
                && is_same(voice.key)
                && voice.is_second_layer == is_second_layer
        })
    }

    fn voice_for(&self, layer: &Layer, is_second_layer: bool) -> Option<usize> {
        let stolen = || allocation::stolen_voice(&self.voices, self.bank.dialect, self.now);
        let free = allocation::free_voice(&self.voices, &layer.patch, self.now);
        free.or_else(|| (!is_second_layer).then(stolen))
    }

    /// Where notes of one key overlap, the end of the earlier does not end the later. That cannot be
    /// told in a song that leaves some of them without an end.
    fn note_off(&mut self, channel: u8, key: u8) {
        let is_paired =
            self.is_general_midi() && self.unpaired[usize::from(channel)][usize::from(key)] == 0;
        let presses = &mut self.presses[usize::from(channel)][usize::from(key)];
        *presses = if is_paired { (*presses - 1).max(0) } else { 0 };
        if *presses == 0 {
            self.for_held(channel, |voice| voice.key == key, Self::let_go);
        }
    }

    /// Releases a voice, unless the pedal holds it.
    fn let_go(&mut self, index: usize) {
        match self.channels[usize::from(self.voices[index].channel)].is_pedal_down {
            true => self.voices[index].hold = Hold::Pedal,
            false => self.release(index),
        }
    }

    fn release(&mut self, index: usize) {
        self.lift_key(index);
        self.serial += 1;
        self.voices[index].hold = Hold::Until { ticks: self.now };
        self.voices[index].release_order = self.serial;
    }

    fn lift_key(&mut self, index: usize) {
        if let Some(pitch) = self.pitches[index].take() {
            self.log.set_pitch(index as u8, pitch, false);
        }
    }

    fn write_patch(&mut self, index: usize) {
        let Voice { patch, velocity, channel, .. } = self.voices[index];
        let channel = &self.channels[usize::from(channel)];
        let patch = loudness::at_velocity(patch, velocity, channel, self.bank.dialect);
        self.log.set_patch(index as u8, &patch);
    }

    /// This presses the key on the chip, if that is up.
    fn write_pitch(&mut self, index: usize) {
        let Voice { sounding_key, channel, .. } = self.voices[index];
        let key = sounding_key + self.channels[usize::from(channel)].semitones();
        let pitch = Pitch::of_hertz(Pitch::hertz_of_key(key));
        self.pitches[index] = Some(pitch);
        self.log.set_pitch(index as u8, pitch, true);
    }
}
