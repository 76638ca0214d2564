//! Gathers timed writes to an OPL2's registers, from any kind of music, as the engine's commands.

use super::compression::compress;
use super::patch::{Patch, Pitch};
use crate::adlib::registers::{
    ATTACK_DECAY, CHANNELS, CHARACTER, CONNECTION, FREQUENCY, KEY, KEY_ON, LEVEL, RHYTHM,
    SUSTAIN_RELEASE, WAVEFORM, operators,
};
use crate::adlib::{Command, Meaning, Sequence};

/// The most writes and waits in a song, before it is compressed. The longest `.song` has fewer.
const MAX_COMMANDS: usize = 1 << 24;

/// In `RHYTHM`. The last two channels' modulators are then drums of their own.
const RHYTHM_MODE: u8 = 0x20;
const FIRST_DRUM_CHANNEL: u8 = 6;

/// Writes in the order of their times. One that would change nothing is left out.
pub(crate) struct RegisterLog {
    commands: Vec<Command>,
    /// The time of the last command, and of the next write.
    written_ticks: u64,
    ticks: u64,
    /// What each register has been given. None is known at the start, since a song loops.
    values: [Option<u8>; 256],
    /// The last command for each register.
    last: [Option<Meaning>; 256],
}

impl RegisterLog {
    pub fn new() -> Self {
        let commands = Vec::new();
        Self { commands, written_ticks: 0, ticks: 0, values: [None; _], last: [None; _] }
    }

    /// Moves on to so many [ticks](crate::adlib::TICKS_PER_SECOND) from the start. It never goes back.
    pub fn wait_until(&mut self, ticks: u64) {
        self.ticks = self.ticks.max(ticks);
    }

    /// Whether it has passed its limit, so that there is no use in going on.
    pub fn is_full(&self) -> bool {
        self.commands.len() > MAX_COMMANDS
    }

    /// A register that makes no sound, such as a timer's, is ignored.
    pub fn write(&mut self, register: u8, value: u8) {
        let channel = register & 0x0f;
        let is_of_operator = register & 0x1f < 0x16 && register & 7 < 6;
        self.values[usize::from(register)] = Some(value);
        match register & 0xf0 {
            _ if register == RHYTHM => {
                let is_on = value & RHYTHM_MODE != 0;
                (FIRST_DRUM_CHANNEL..CHANNELS).for_each(|it| self.write_levels(it, is_on));
            }
            KEY if channel < CHANNELS => self.write_levels(channel, value & KEY_ON != 0),
            CONNECTION if channel < CHANNELS => self.write_levels(channel, false),
            FREQUENCY if channel < CHANNELS => {}
            _ if !is_of_operator => return,
            _ => match register & 0xe0 {
                LEVEL => {
                    return self.write_levels((register & 0x18) / 8 * 3 + register % 8 % 3, false);
                }
                CHARACTER | ATTACK_DECAY | SUSTAIN_RELEASE | WAVEFORM => {}
                _ => return,
            },
        }
        self.push(register, Meaning::Write { register, value });
    }

    pub fn set_patch(&mut self, channel: u8, patch: &Patch) {
        self.write(CONNECTION + channel, patch.connection);
        for (offset, part) in operators(channel).into_iter().zip([patch.modulator, patch.carrier]) {
            self.write(CHARACTER + offset, part.character);
            self.write(LEVEL + offset, part.level);
            self.write(ATTACK_DECAY + offset, part.attack_decay);
            self.write(SUSTAIN_RELEASE + offset, part.sustain_release);
            self.write(WAVEFORM + offset, part.waveform);
        }
    }

    /// A note is struck when its key goes from up to down.
    pub fn set_pitch(&mut self, channel: u8, pitch: Pitch, is_down: bool) {
        let [low, high] = pitch.f_number.to_le_bytes();
        self.write(FREQUENCY + channel, low);
        self.write(KEY + channel, if is_down { KEY_ON } else { 0 } | pitch.block << 2 | high);
    }

    /// The commands, which end at the last time that was waited for, or else why there are none.
    pub fn finish(mut self) -> Result<Vec<Command>, String> {
        if self.commands.is_empty() {
            return Ok(Vec::new());
        }
        self.push_wait();
        if self.is_full() {
            return Err(format!("it comes to over {MAX_COMMANDS} commands for the AdLib card"));
        }
        Ok(compress(&self.commands))
    }

    /// Writes those of a channel's levels that have changed, in value or in whether they are heard. A
    /// channel that `sounds` needs both, and one that was never given is 0, as on a new chip.
    fn write_levels(&mut self, channel: u8, sounds: bool) {
        let has = |register: u8, bit| self.values[usize::from(register)].unwrap_or(0) & bit != 0;
        let is_drum = channel > FIRST_DRUM_CHANNEL && has(RHYTHM, RHYTHM_MODE);
        let are_heard = [is_drum || has(CONNECTION + channel, 1), true];
        for (operator, is_heard) in operators(channel).into_iter().zip(are_heard) {
            let register = LEVEL + operator;
            match self.values[usize::from(register)].or(sounds.then_some(0)) {
                Some(value) if is_heard => {
                    self.push(register, Meaning::HeardLevel { operator, value });
                }
                Some(value) => self.push(register, Meaning::Write { register, value }),
                None => {}
            }
        }
    }

    fn push(&mut self, register: u8, meaning: Meaning) {
        if self.last[usize::from(register)].replace(meaning) != Some(meaning) && !self.is_full() {
            self.push_wait();
            self.commands.push(Command::of(meaning));
        }
    }

    fn push_wait(&mut self) {
        while self.written_ticks < self.ticks && !self.is_full() {
            let ticks = (self.ticks - self.written_ticks).min(Command::LONGEST_WAIT.into());
            self.commands.push(Command::of(Meaning::Wait { ticks: ticks as u16 }));
            self.written_ticks += ticks;
        }
    }
}

/// How many ticks a song lasts, once through. A stranger's is cut off where ours would be refused.
pub(crate) fn ticks_of(song: &[Command]) -> u64 {
    let ticks = |meaning| if let Meaning::Wait { ticks } = meaning { u64::from(ticks) } else { 0 };
    Sequence::new(song).take(2 * MAX_COMMANDS).map(ticks).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bytes_of(writes: &[(u64, u8, u8)], end: u64) -> Vec<u8> {
        let mut log = RegisterLog::new();
        for &(ticks, register, value) in writes {
            log.wait_until(ticks);
            log.write(register, value);
        }
        log.wait_until(end);
        bytemuck::cast_slice(&log.finish().unwrap()).into()
    }

    #[test]
    fn writes_that_change_nothing_or_make_no_sound_are_left_out() {
        let unused = [0x04, 0x26, 0x36, 0xa9, 0xb9, 0xc9, 0xd0, 0xff].map(|it| (5, it, 1));
        let writes = [&[(0, 0xa0, 7), (3, 0xa0, 7)], &unused[..], &[(9000, 0xa0, 8)]].concat();
        assert_eq!(bytes_of(&writes, 9002), [0xa0, 7, 0x1f, 0xff, 0x03, 0x29, 0xa0, 8, 0, 2]);
    }

    #[test]
    fn a_modulators_level_is_marked_while_it_is_heard() {
        let additive = [(0, 0x41, 9), (0, 0x44, 5), (0, 0xc1, 1), (0, 0xc1, 0)];
        assert_eq!(bytes_of(&additive, 0), [0x41, 9, 0xcd, 5, 0xca, 9, 0xc1, 1, 0x41, 9, 0xc1, 0]);
        // The hi-hat is channel 7's modulator.
        assert!(bytes_of(&[(0, 0x51, 9), (0, 0xbd, 0x21)], 0).chunks(2).any(|it| it == [0xda, 9]));
    }
}
