//! Checks a pack's sound section once, and then reads it in place.

pub(crate) mod records;

use bytemuck::Pod;

use self::records::{Counts, Effect, Song};
use super::PackError;
use crate::adlib::Command;

/// Effects and songs, each known by its index. An index that is not there plays nothing.
#[derive(Clone, Copy, Default)]
pub struct Sounds<'a> {
    effects: &'a [Effect],
    songs: &'a [Song],
    commands: &'a [Command],
    samples: &'a [u8],
}

/// An effect, in each form that it has.
#[derive(Clone, Copy)]
pub struct EffectData<'a> {
    /// Unsigned 8-bit mono.
    pub samples: &'a [u8],
    pub(crate) speed: u32,
    /// The same for an AdLib card.
    pub commands: &'a [Command],
}

#[cfg(feature = "import")]
impl EffectData<'_> {
    /// Samples in a second.
    pub fn rate_hz(&self) -> u32 {
        (u64::from(self.speed) * u64::from(records::SAMPLE_RATE)).div_ceil(1 << 16) as u32
    }
}

impl<'a> Sounds<'a> {
    /// Checks `section`, which must be aligned to four bytes. An empty one is silence.
    pub fn new(mut section: &'a [u8]) -> Result<Self, PackError> {
        if section.is_empty() {
            return Ok(Self::default());
        }
        if !section.as_ptr().cast::<u32>().is_aligned() {
            return Err(PackError::Misaligned);
        }
        let rest = &mut section;
        let counts: Counts = take(rest, 1, "sound section")?[0];
        let sounds = Self {
            effects: take(rest, counts.effects, "effects")?,
            songs: take(rest, counts.songs, "songs")?,
            commands: take(rest, counts.commands, "music")?,
            samples: take(rest, counts.samples, "samples")?,
        };
        sounds.check().map(|()| sounds)
    }

    /// The size of all the effects.
    #[cfg(feature = "import")]
    pub(crate) fn sampled_bytes(&self) -> usize {
        self.samples.len()
    }

    fn check(&self) -> Result<(), PackError> {
        all(self.effects, "effects", |effect| effect.speed > 0 && self.data_of(effect).is_some())?;
        all(self.songs, "songs", |song| song.commands.of(self.commands).is_some())
    }

    fn data_of(&self, effect: &Effect) -> Option<EffectData<'a>> {
        Some(EffectData {
            samples: effect.samples.of(self.samples)?,
            speed: effect.speed,
            commands: effect.commands.of(self.commands)?,
        })
    }

    pub(crate) fn effect(&self, index: u16) -> Option<EffectData<'a>> {
        self.data_of(self.effects.get(usize::from(index))?)
    }

    pub(crate) fn song(&self, index: u16) -> &'a [Command] {
        let song = self.songs.get(usize::from(index));
        song.and_then(|song| song.commands.of(self.commands)).unwrap_or_default()
    }

    #[cfg(feature = "import")]
    pub(crate) fn effects(self) -> impl Iterator<Item = EffectData<'a>> {
        self.effects.iter().filter_map(move |effect| self.data_of(effect))
    }

    #[cfg(feature = "import")]
    pub(crate) fn songs(self) -> impl Iterator<Item = &'a [Command]> {
        self.songs.iter().filter_map(|song| song.commands.of(self.commands))
    }

    /// The bytes of the same section with no samples.
    #[cfg(feature = "cli")]
    pub(crate) fn without_samples(&self) -> Vec<u8> {
        let samples = records::Span { start: 0, length: 0 };
        let effects = Vec::from_iter(self.effects.iter().map(|&it| Effect { samples, ..it }));
        section(&effects, self.songs, self.commands, &[])
    }
}

/// The bytes of a section.
#[cfg(feature = "import")]
pub(crate) fn section(
    effects: &[Effect],
    songs: &[Song],
    commands: &[Command],
    samples: &[u8],
) -> Vec<u8> {
    use bytemuck::{bytes_of, cast_slice};
    let counts = Counts {
        effects: effects.len() as u32,
        songs: songs.len() as u32,
        commands: commands.len() as u32,
        samples: samples.len() as u32,
    };
    let mut bytes =
        [bytes_of(&counts), cast_slice(effects), cast_slice(songs), cast_slice(commands), samples]
            .concat();
    bytes.resize(bytes.len().next_multiple_of(4), 0);
    bytes
}

/// Splits `count` records from the front of `bytes`.
pub(crate) fn take<'a, T: Pod>(
    bytes: &mut &'a [u8],
    count: u32,
    part: &'static str,
) -> Result<&'a [T], PackError> {
    let length = (count as usize).checked_mul(size_of::<T>());
    let taken = length.and_then(|length| bytes.split_off(..length));
    taken.and_then(|taken| bytemuck::try_cast_slice(taken).ok()).ok_or(PackError::Damaged(part))
}

fn all<T>(items: &[T], part: &'static str, is_valid: impl Fn(&T) -> bool) -> Result<(), PackError> {
    items.iter().all(is_valid).then_some(()).ok_or(PackError::Damaged(part))
}
