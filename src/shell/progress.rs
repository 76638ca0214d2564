//! Which levels have been reached, the best rank in each, and the bytes of the file that keeps them.

use super::slot::SLOT_NAME_BYTES;
use crate::Rank;
use crate::draw::TextBuffer;

/// A level that the player may play again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ReachedLevel {
    pub(super) map: u16,
    pub(super) name: TextBuffer<SLOT_NAME_BYTES>,
    pub(super) best: Option<Rank>,
}

impl ReachedLevel {
    /// The map at an index from 0, with the `best` rank that it has been completed with.
    pub fn new(map: usize, name: &str, best: Option<Rank>) -> Self {
        let mut kept = TextBuffer::new();
        kept.push(name);
        Self { map: map as u16, name: kept, best }
    }
}

/// The last byte is the format's version.
const MAGIC: [u8; 8] = *b"MODE13R\x01";

/// The CRC-32 of a level's name, and then 0, or its best rank counted from 1 for the worst.
type Record = [u8; 5];

/// Twice the maps of the largest WADs.
const MOST_LEVELS: usize = 200;

/// The contents of `RANKS.DAT`: eight bytes of magic, and a record for each level that has been
/// reached. A level is known by the CRC-32 of its name, so levels may be added and reordered.
pub struct Progress {
    records: [Record; MOST_LEVELS],
    count: usize,
}

impl Progress {
    /// That of a new player.
    pub const NONE: Self = Self { records: [[0; _]; _], count: 0 };

    /// Takes the place of no progress, from a file of `length` bytes, of which `read` fills a buffer from
    /// an offset. Says whether it is such a file. One that is cut short keeps its whole records.
    pub fn read(&mut self, length: usize, mut read: impl FnMut(usize, &mut [u8]) -> bool) -> bool {
        let mut magic = [0; MAGIC.len()];
        let count = (length.saturating_sub(MAGIC.len()) / size_of::<Record>()).min(MOST_LEVELS);
        let is_read = read(0, &mut magic)
            && magic == MAGIC
            && read(MAGIC.len(), self.records[..count].as_flattened_mut());
        self.count = if is_read { count } else { 0 };
        is_read || length == 0
    }

    /// Gives `sink` the bytes of its file, piece by piece.
    pub fn write(&self, sink: &mut dyn FnMut(&[u8])) {
        sink(&MAGIC);
        sink(self.records[..self.count].as_flattened());
    }

    fn find(&self, level: u32) -> Option<usize> {
        self.records.iter().take(self.count).position(|it| it[..4] == level.to_le_bytes())
    }

    /// Whether a level has been reached.
    pub fn has(&self, level: u32) -> bool {
        self.find(level).is_some()
    }

    /// The best rank with which a level has been completed.
    pub fn best(&self, level: u32) -> Option<Rank> {
        let [.., number] = self.records[self.find(level)?];
        Rank::ALL.get(usize::from(number).wrapping_sub(1)).copied()
    }

    /// Notes that a level has been reached, or completed with a `rank`. Says whether that is news.
    pub fn note(&mut self, level: u32, rank: Option<Rank>) -> bool {
        let known = self.find(level);
        if known.is_some() && rank <= self.best(level) {
            return false;
        }
        // When all are taken, the level that was reached last gives way.
        let index = known.unwrap_or(self.count.min(MOST_LEVELS - 1));
        let [a, b, c, d] = level.to_le_bytes();
        self.records[index] = [a, b, c, d, rank.map_or(0, |rank| rank as u8 + 1)];
        self.count = self.count.max(index + 1);
        true
    }

    /// Reads the bytes of a whole file, if they are such.
    #[cfg(any(feature = "cli", all(test, feature = "import")))]
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut progress = Self::NONE;
        let read = |offset: usize, buffer: &mut [u8]| {
            let part = bytes.get(offset..offset + buffer.len());
            part.map(|part| buffer.copy_from_slice(part)).is_some()
        };
        progress.read(bytes.len(), read).then_some(progress)
    }
}

#[cfg(all(test, feature = "import"))]
mod tests {
    use super::*;

    const FILE: &[u8] = b"MODE13R\x01\x07\0\0\0\x04\x01\x02\0\0\0";

    #[test]
    fn only_a_new_level_or_a_better_rank_changes_the_file() {
        let mut progress = Progress::NONE;
        let notes = [
            (7, None),
            (7, None),
            (7, Some(Rank::Thug)),
            (7, Some(Rank::Shadow)),
            (7, Some(Rank::Shadow)),
            (7, Some(Rank::Thief)),
            (7, None),
            (0x0201, None),
        ];
        let news = notes.map(|(level, rank)| progress.note(level, rank));
        assert_eq!(news, [true, false, true, true, false, false, false, true]);
        let mut bytes = Vec::new();
        progress.write(&mut |part| bytes.extend_from_slice(part));
        assert_eq!(bytes, FILE);
    }

    #[test]
    fn a_file_that_is_cut_short_keeps_its_whole_records_and_another_kind_is_refused() {
        let cut = Progress::from_bytes(&FILE[..FILE.len() - 1]).unwrap();
        assert_eq!((cut.best(7), cut.has(0x0201)), (Some(Rank::Shadow), false));
        assert!(Progress::from_bytes(b"").is_some_and(|empty| !empty.has(0)));
        assert!(Progress::from_bytes(b"MODE13R\x02").is_none());
    }

    #[test]
    fn a_full_file_keeps_its_first_levels_and_the_latest() {
        let mut progress = Progress::NONE;
        (0..300).for_each(|level| _ = progress.note(level, None));
        assert_eq!([0, 198, 199, 299].map(|level| progress.has(level)), [true, true, false, true]);
    }
}
