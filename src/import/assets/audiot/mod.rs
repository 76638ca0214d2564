//! `AUDIOHED` and `AUDIOT`: a Wolfenstein 3D set's music and AdLib effects.
//!
//! `AUDIOHED` has the offset of each chunk of `AUDIOT`, and then that file's length. Neither says how
//! many sounds there are, which differs between editions and mods.
//!
//! ```text
//! | n for the PC speaker | n for the AdLib card | n blank, for digitised sounds | songs |
//! ```

mod effect;
mod imf;

use std::ops::Range;

use self::effect::Effect;
use self::imf::Imf;
use crate::adlib::Command;

/// The original has under 300.
const MAX_CHUNKS: usize = 4096;

/// The original's editor puts this at the end of each of the first three parts.
const END_OF_PART: &[u8] = b"!ID!";

/// What the program of an edition knows of its sounds.
#[derive(Clone, Default, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SoundTable {
    /// How many there are, unless a mod has changed that.
    count: usize,
    /// For each digitised sound in `VSWAP`, the number of its AdLib form.
    digitised: Vec<usize>,
}

pub(crate) struct Audiot {
    bytes: Vec<u8>,
    /// There are none if the files cannot be read.
    chunks: Vec<Range<usize>>,
    table: SoundTable,
}

/// A chunk that cannot be played.
#[derive(Clone, Copy)]
struct Damaged(&'static str);

const CUT_SHORT: Damaged = Damaged("is cut short");

impl Audiot {
    /// `head` and `bytes` are the two files. If they are from different mods, they must fit
    /// exactly. An error says why nothing can be read.
    pub fn new(
        head: &[u8],
        bytes: Vec<u8>,
        table: &SoundTable,
        came_apart: bool,
    ) -> Result<Self, String> {
        let offsets = head.as_chunks().0;
        if offsets.len() > MAX_CHUNKS + 1 {
            return Err(format!("AUDIOHED lists over {MAX_CHUNKS} chunks"));
        }
        let offsets = Vec::from_iter(offsets.iter().map(|&it| u32::from_le_bytes(it) as usize));
        if !offsets.is_sorted() {
            return Err("the offsets in AUDIOHED are out of order".into());
        } else if came_apart && offsets.last() != Some(&bytes.len()) {
            return Err("AUDIOHED and AUDIOT do not match, and a mod needs both".into());
        }
        let chunks = offsets.array_windows().map(|&[start, end]| start..end).collect();
        let mut audio = Self { bytes, chunks, table: table.clone() };
        audio.table.count = audio.count_sounds().ok_or("no sounds or songs are found in it")?;
        Ok(audio)
    }

    /// In place of files that cannot be read. Every song is damaged, and it has no effects.
    pub fn unreadable() -> Self {
        Self { bytes: Vec::new(), chunks: Vec::new(), table: SoundTable::default() }
    }

    /// The count with which the most chunks are of the kind that their places call for.
    fn count_sounds(&self) -> Option<usize> {
        let is_blank = |index: usize| self.chunks[index].len() <= END_OF_PART.len();
        let as_effect =
            Vec::from_iter((0..self.chunks.len()).map(|index| match self.chunk(index) {
                _ if is_blank(index) => 0,
                Ok(chunk) if Effect::is_whole(chunk) => 1,
                _ => -1,
            }));
        let likelihood = |count: usize| {
            let misplaced = (2 * count..3 * count).filter(|&index| !is_blank(index)).count();
            let fit = as_effect[count..2 * count].iter().sum::<isize>() - misplaced as isize;
            let is_marked = self.chunk(3 * count - 1).is_ok_and(|chunk| chunk == END_OF_PART);
            (fit, is_marked, count == self.table.count, count)
        };
        let (fit, .., count) = (1..=self.chunks.len() / 3).map(likelihood).max()?;
        (fit >= 0).then_some(count)
    }

    /// One past the last is empty.
    fn chunk(&self, index: usize) -> Result<&[u8], Damaged> {
        match self.chunks.get(index) {
            Some(range) if range.len() > END_OF_PART.len() => {
                self.bytes.get(range.clone()).ok_or(CUT_SHORT)
            }
            range => Ok(range.and_then(|range| self.bytes.get(range.clone())).unwrap_or_default()),
        }
    }

    fn read_effect(&self, number: usize) -> Result<Option<Effect<'_>>, Damaged> {
        match number < self.table.count {
            true => Effect::read(self.chunk(self.table.count + number)?),
            false => Ok(None),
        }
    }

    fn read_song(&self, number: usize) -> Result<Option<Imf<'_>>, Damaged> {
        match self.chunks.is_empty() {
            true => Err(CUT_SHORT),
            false => Imf::read(self.chunk(3 * self.table.count + number)?),
        }
    }

    /// The first song that is damaged, or else the first effect, and how many there are in all.
    pub fn damage(&self) -> Option<(String, usize)> {
        let songs = (0..self.chunks.len() - 3 * self.table.count)
            .filter_map(|number| Some(("song", number, self.read_song(number).err()?)));
        let effects = (0..self.table.count)
            .filter_map(|number| Some(("AdLib effect", number, self.read_effect(number).err()?)));
        let mut all = songs.chain(effects);
        let (kind, number, Damaged(cause)) = all.next()?;
        Some((format!("{kind} {number} {cause}"), 1 + all.count()))
    }

    /// An AdLib effect, if the set has it. One that is damaged is silence.
    pub fn effect(&self, number: usize) -> Option<Vec<Command>> {
        let effect = self.read_effect(number).transpose()?;
        Some(effect.map(|effect| effect.to_commands()).unwrap_or_default())
    }

    /// The number of the AdLib effect that stands for a digitised sound.
    pub fn adlib_form(&self, digitised: usize) -> Option<usize> {
        self.table.digitised.get(digitised).copied()
    }

    /// A song, if the set has it. One that is damaged is silence. `spend` is first given its size.
    pub fn song<E>(
        &self,
        number: usize,
        spend: impl FnOnce(usize) -> Result<(), E>,
    ) -> Result<Option<Vec<Command>>, E> {
        match self.read_song(number) {
            Ok(Some(song)) => spend(song.bytes()).map(|()| Some(song.to_commands())),
            Ok(None) => Ok(None),
            Err(_) => Ok(Some(Vec::new())),
        }
    }
}
