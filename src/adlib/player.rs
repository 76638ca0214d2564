//! Plays a song and an effect at once on one chip, each at its own volume.

use super::TICKS_PER_SECOND;
use super::command::{Command, Meaning};
use super::registers::{
    ATTACK_DECAY, CHANNELS, CHARACTER, CONNECTION, FREQUENCY, KEY, LEVEL, OPERATOR_OFFSETS,
    QUIETEST, RHYTHM, SUSTAIN_RELEASE, WAVEFORM, operators,
};
use super::sequence::Sequence;

/// At this release rate a note is gone in 38 ms, with no click. The next song waits for that.
const QUICK_RELEASE: u8 = 0xfb;
const RELEASE_TICKS: i32 = TICKS_PER_SECOND as i32 / 20;

/// So many commands of a track are followed in one call, and the rest in later ones. No song needs
/// as many, and a stranger's that never waits cannot hang the game.
const MOST_AT_ONCE: usize = 512;

/// Takes a register and its new value.
type Chip<'c> = &'c mut dyn FnMut(u8, u8);

/// Says what to write to an OPL2, and when. Only [`Self::advance`] writes.
///
/// ```
/// use mode13::adlib::{Command, Player};
///
/// // Press a key on channel 1, and wait for 700 ticks.
/// let song: &[Command] = bytemuck::cast_slice(&[0xb1_u8, 0x31, 0x02, 0xbc]);
/// let mut player = Player::new();
/// player.play_song(song, 256);
/// let mut last = None;
/// player.advance(8, &mut |register, value| last = Some((register, value)));
/// assert_eq!(last, Some((0xb1, 0x31)));
/// ```
#[derive(Clone)]
pub struct Player<'a> {
    song: Track<'a>,
    effect: Track<'a>,
    wanted: &'a [Command],
    /// In 256ths.
    effect_gain: u16,
    is_reset: bool,
}

impl<'a> Player<'a> {
    /// It plays nothing.
    pub const fn new() -> Self {
        let silence = Track::new(&[], 0);
        Self {
            song: silence,
            effect: Track::new(&[], 0),
            wanted: &[],
            effect_gain: 0,
            is_reset: true,
        }
    }

    /// Loops a song at a `gain` in 256ths, once the last has died away. The song that is playing just
    /// goes on, at the new gain. An empty one is silence, and so is a gain of zero.
    pub fn play_song(&mut self, song: &'a [Command], gain: u16) {
        self.wanted = if gain > 0 { song } else { &[] };
        self.song.wanted_attenuation = attenuation(gain);
    }

    /// Plays an effect once, in place of the last, unless that is still sounding and twice as loud.
    pub fn play_effect(&mut self, effect: &'a [Command], gain: u16) {
        let is_drowned = !self.effect.is_empty() && gain < self.effect_gain / 2;
        if gain > 0 && !is_drowned {
            self.effect = Track::new(effect, attenuation(gain));
            self.effect_gain = gain;
        }
    }

    /// Whether [`Self::advance`] has nothing to do.
    pub fn is_idle(&self) -> bool {
        self.wanted.is_empty() && self.song.is_empty() && self.effect.is_empty()
    }

    /// Gives `chip` each register and value that is due in the next so many
    /// [ticks](super::TICKS_PER_SECOND).
    pub fn advance(&mut self, ticks: u16, chip: Chip) {
        let playing = self.song.sequence.commands();
        let stays_silent = playing.is_empty() && self.wanted.is_empty();
        if !(stays_silent || core::ptr::eq(playing, self.wanted)) {
            self.song = Track::new(self.wanted, self.song.wanted_attenuation);
            self.is_reset = self.wanted.is_empty();
            if !playing.is_empty() {
                release_all(chip);
                self.song.ticks_left = RELEASE_TICKS;
            }
        }
        if !self.is_reset && self.song.ticks_left < i32::from(ticks) {
            self.is_reset = true;
            reset(chip);
        }
        if !self.song.is_empty() {
            self.song.advance(ticks, true, chip);
        }
        if !self.effect.is_empty() {
            // The key must come up for the next to be struck.
            if !self.effect.has_begun {
                chip(KEY, 0);
            }
            self.effect.advance(ticks, false, chip);
        }
    }
}

impl Default for Player<'_> {
    fn default() -> Self {
        Self::new()
    }
}

/// Lets go of every key, and makes each note end quickly.
#[inline(never)]
fn release_all(chip: Chip) {
    chip(RHYTHM, 0);
    for channel in 0..CHANNELS {
        for operator in operators(channel) {
            chip(SUSTAIN_RELEASE + operator, QUICK_RELEASE);
        }
        chip(KEY + channel, 0);
    }
}

/// Gives `chip` the writes that silence it and clear its instruments.
#[inline(never)]
pub fn reset(chip: Chip) {
    release_all(chip);
    for channel in 0..CHANNELS {
        for operator in operators(channel) {
            chip(LEVEL + operator, QUIETEST);
            for register in [CHARACTER, ATTACK_DECAY, WAVEFORM] {
                chip(register + operator, 0);
            }
        }
        chip(FREQUENCY + channel, 0);
        chip(CONNECTION + channel, 0);
    }
}

/// The steps of 0.75 dB that come nearest to a gain in 256ths.
fn attenuation(gain: u16) -> u8 {
    // A step leaves 235/256, and half a step 245/256.
    let (mut steps, mut boundary) = (0, 245 << 8);
    while u32::from(gain) << 8 < boundary && steps < QUIETEST {
        boundary = boundary * 235 / 256;
        steps += 1;
    }
    steps
}

/// A song or an effect in progress.
#[derive(Clone)]
struct Track<'a> {
    sequence: Sequence<'a>,
    /// Until the next command.
    ticks_left: i32,
    has_begun: bool,
    /// What is added to the level of each operator that is heard.
    attenuation: u8,
    wanted_attenuation: u8,
    /// Those levels as the commands gave them, for when the volume changes.
    heard_levels: [Option<u8>; OPERATOR_OFFSETS as usize],
}

impl<'a> Track<'a> {
    const fn new(commands: &'a [Command], attenuation: u8) -> Self {
        Self {
            sequence: Sequence::new(commands),
            ticks_left: 0,
            has_begun: false,
            attenuation,
            wanted_attenuation: attenuation,
            heard_levels: [None; _],
        }
    }

    fn is_empty(&self) -> bool {
        self.sequence.commands().is_empty()
    }

    fn advance(&mut self, ticks: u16, loops: bool, chip: Chip) {
        self.has_begun = true;
        if self.attenuation != self.wanted_attenuation {
            self.attenuation = self.wanted_attenuation;
            (0..OPERATOR_OFFSETS).for_each(|operator| self.write_level(operator, chip));
        }
        self.ticks_left -= i32::from(ticks);
        for _ in 0..MOST_AT_ONCE {
            if self.ticks_left >= 0 {
                return;
            }
            match self.sequence.next() {
                Some(Meaning::Wait { ticks }) => self.ticks_left += i32::from(ticks),
                Some(Meaning::HeardLevel { operator, value }) => {
                    self.heard_levels[usize::from(operator)] = Some(value);
                    self.write_level(operator, chip);
                }
                Some(Meaning::Write { register, value }) => {
                    let operator = usize::from(register.wrapping_sub(LEVEL));
                    self.heard_levels.get_mut(operator).map(Option::take);
                    chip(register, value);
                }
                Some(Meaning::Repeat { .. }) => {}
                None if loops => self.sequence = Sequence::new(self.sequence.commands()),
                None => return self.sequence = Sequence::new(&[]),
            }
        }
        self.ticks_left = self.ticks_left.max(0);
    }

    fn write_level(&self, operator: u8, chip: Chip) {
        if let Some(value) = self.heard_levels[usize::from(operator)] {
            let level = ((value & QUIETEST) + self.attenuation).min(QUIETEST);
            chip(LEVEL + operator, value & !QUIETEST | level);
        }
    }
}
