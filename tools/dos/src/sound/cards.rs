//! A level's songs and effects on the sound cards, which the timer's interrupt keeps going.

use bytemuck::{try_cast_slice, try_cast_slice_mut};
use mode13::TICS_PER_SECOND;
use mode13::adlib::{Command, Player, TICKS_PER_SECOND};

use super::mixer::Mixer;
use super::sample_cache::SampleCache;
use crate::disk::{self, Game};
use crate::failure::{Cause, Failure};
use crate::names::{self, SoundCounts, SoundEntry};
use crate::pc::{AdLib, Cards, File, PERIODS_IN_TIC, Path, Playback, Spare, Task};

const TICKS_IN_PERIOD: u16 = (TICKS_PER_SECOND / TICS_PER_SECOND) as u16 / PERIODS_IN_TIC;

/// After a longer wait for the disk, the song goes on from where it was.
const MOST_PERIODS_AT_ONCE: u16 = 4 * PERIODS_IN_TIC;

/// About a second of samples.
const LONG_EFFECT_BLOCKS: u32 = 86;

pub struct CardSound<'m> {
    songs: &'m [SoundEntry],
    effects: &'m [SoundEntry],
    commands: &'m [Command],
    adlib: Option<AdLib>,
    player: Player<'m>,
    blaster: Option<Sampled<'m>>,
}

struct Sampled<'m> {
    playback: Playback<'m>,
    cache: SampleCache<'m>,
    mixer: Mixer,
    /// Of the timer, since the last refill.
    periods: u16,
}

impl<'m> CardSound<'m> {
    /// Reads a map's sound into the `spare` memory. There is none without a card, or without room.
    #[inline(never)]
    pub fn load(
        game: &mut Game,
        map: usize,
        cards: Cards,
        spare: &'m mut Spare,
    ) -> Result<Option<Self>, Failure> {
        if cards.adlib.is_none() && cards.blaster.is_none() {
            return Ok(None);
        }
        let (mut conventional, mut extended) = (&mut *spare.conventional, &mut *spare.extended);
        let name = disk::file_of_map(map, names::SOUND);
        let roomier =
            if extended.len() > conventional.len() { &mut extended } else { &mut conventional };
        let Some(file) = disk::read_into(game, &name, roomier)? else { return Ok(None) };
        let mut sound = Self::of(file, cards.adlib).ok_or_else(|| Cause::Unreadable.of(&name))?;
        let samples = File::open(&Path::beside_the_program(names::SAMPLES));
        sound.blaster = cards.blaster.zip(samples).and_then(|(blaster, samples)| {
            let playback = blaster.play(&mut conventional)?;
            let memory = if extended.len() > conventional.len() { extended } else { conventional };
            let cache = SampleCache::new(samples, sound.effects, memory)?;
            Some(Sampled { playback, cache, mixer: Mixer::default(), periods: 0 })
        });
        Ok(Some(sound))
    }

    fn of(file: &'m mut [u8], adlib: Option<AdLib>) -> Option<Self> {
        let (counts, rest) = file.split_at_mut_checked(size_of::<SoundCounts>())?;
        let SoundCounts { songs, effects } = try_cast_slice_mut(counts).ok()?[0];
        let count = usize::from(songs) + usize::from(effects);
        let (entries, commands) = rest.split_at_checked(count * size_of::<SoundEntry>())?;
        let (songs, effects) = try_cast_slice(entries).ok()?.split_at_checked(songs.into())?;
        let commands = try_cast_slice(commands).ok()?;
        Some(Self { songs, effects, commands, adlib, player: Player::new(), blaster: None })
    }

    #[inline(never)]
    fn commands_of(&self, entry: Option<&SoundEntry>) -> &'m [Command] {
        entry.and_then(|entry| self.commands.get(entry.commands.range())).unwrap_or_default()
    }

    /// A gain is in 256ths.
    pub fn play_song(&mut self, song: Option<u16>, gain: u16) {
        let song = self.commands_of(song.and_then(|song| self.songs.get(usize::from(song))));
        self.player.play_song(song, gain);
    }

    /// Says whether a card can play it.
    #[inline(never)]
    pub fn play_effect(&mut self, effect: usize, gain: u16) -> bool {
        let entry = self.effects.get(effect);
        let has_samples = entry.is_some_and(|entry| entry.blocks.length > 0);
        if let Some(Sampled { cache, mixer, .. }) = self.blaster.as_mut().filter(|_| has_samples) {
            if mixer.would_play(gain)
                && let Some(blocks) = cache.find(effect, &mut |lost| mixer.stop_within(lost))
            {
                mixer.play(blocks, gain);
            }
            return true;
        }
        let commands = self.commands_of(entry);
        let can_play = self.adlib.is_some() && !commands.is_empty();
        if can_play {
            self.player.play_effect(commands, gain);
        }
        can_play
    }

    /// For a benchmark: gives each voice that is free a long effect.
    pub fn fill_voices(&mut self) {
        for (index, effect) in self.effects.iter().enumerate() {
            if !self.blaster.as_ref().is_some_and(|it| it.mixer.has_free_voice()) {
                break;
            } else if effect.blocks.length >= LONG_EFFECT_BLOCKS {
                self.play_effect(index, 128);
            }
        }
    }
}

impl Task for CardSound<'_> {
    fn run(&mut self, periods: u16) {
        let periods = periods.min(MOST_PERIODS_AT_ONCE);
        if let Some(adlib) = self.adlib {
            let write = &mut |register, value| adlib.write(register, value);
            self.player.advance(periods * TICKS_IN_PERIOD, write);
        }
        if let Some(sampled) = &mut self.blaster {
            sampled.periods += periods;
            if sampled.periods >= PERIODS_IN_TIC {
                sampled.periods = 0;
                sampled.playback.refill(|block| sampled.mixer.mix(sampled.cache.blocks, block));
            }
        }
    }
}

impl Drop for CardSound<'_> {
    fn drop(&mut self) {
        if let Some(adlib) = self.adlib {
            adlib.silence();
        }
    }
}
