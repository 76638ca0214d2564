//! Checks a pack's sound section once, and then reads it in place.

pub(crate) mod records;

use bytemuck::Pod;

use self::records::{CHANNELS, Counts, Effect, Note, PULSE_FRAMES, Song, Track};
use super::PackError;

/// Effects and songs, each known by its index. An index that is not there plays nothing.
#[derive(Clone, Copy, Default)]
pub struct Sounds<'a> {
    effects: &'a [Effect],
    songs: &'a [Song],
    tracks: &'a [Track],
    notes: &'a [Note],
    samples: &'a [u8],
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
            tracks: take(rest, counts.tracks, "tracks")?,
            notes: take(rest, counts.notes, "notes")?,
            samples: take(rest, counts.samples, "samples")?,
        };
        sounds.check().map(|()| sounds)
    }

    /// The size of all the effects.
    #[cfg(feature = "import")]
    pub(crate) fn sampled_bytes(&self) -> usize {
        self.samples.len()
    }

    /// The bytes of a section that has only its songs.
    #[cfg(feature = "cli")]
    pub(crate) fn songs_alone(&self) -> Vec<u8> {
        use bytemuck::{bytes_of, cast_slice};
        let [songs, tracks, notes] =
            [self.songs.len(), self.tracks.len(), self.notes.len()].map(|count| count as u32);
        let counts = Counts { effects: 0, songs, tracks, notes, samples: 0 };
        [bytes_of(&counts), cast_slice(self.songs), cast_slice(self.tracks), cast_slice(self.notes)]
            .concat()
    }

    /// An effect's rate in hertz, and its samples.
    #[cfg(feature = "import")]
    pub(crate) fn recording(&self, index: usize) -> Option<(u32, &'a [u8])> {
        let (samples, speed) = self.effect(index.try_into().ok()?)?;
        Some((
            (u64::from(speed) * u64::from(records::SAMPLE_RATE)).div_ceil(1 << 16) as u32,
            samples,
        ))
    }

    fn check(&self) -> Result<(), PackError> {
        all(self.effects, "effects", |effect| {
            effect.speed > 0 && effect.samples.of(self.samples).is_some()
        })?;
        all(self.songs, "songs", |song| {
            song.tracks.of(self.tracks).is_some_and(|tracks| tracks.len() <= CHANNELS)
        })?;
        all(self.tracks, "tracks", |track| {
            track.step_frames >= PULSE_FRAMES && track.notes.of(self.notes).is_some()
        })?;
        all(self.notes, "notes", |note| note.steps > 0 && note.key <= Note::HIGHEST_KEY)
    }

    /// The samples of an effect, and its [`Effect::speed`].
    pub(crate) fn effect(&self, index: u16) -> Option<(&'a [u8], u32)> {
        let effect = self.effects.get(usize::from(index))?;
        Some((effect.samples.of(self.samples)?, effect.speed))
    }

    pub(crate) fn tracks(&self, song: u16) -> &'a [Track] {
        let song = self.songs.get(usize::from(song));
        song.and_then(|song| song.tracks.of(self.tracks)).unwrap_or_default()
    }

    pub(crate) fn notes(&self, track: &Track) -> &'a [Note] {
        track.notes.of(self.notes).unwrap_or_default()
    }
}

/// Splits `count` records from the front of `bytes`.
fn take<'a, T: Pod>(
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
