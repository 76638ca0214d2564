//! What a [`Library`](super::Library) asks of a disk, and a buffered reader on that.

use core::ops::Range;

use crate::draw::TextBuffer;
use crate::shell::slot::Date;

/// The contents of a file that is to be written. Call it with a function that takes each piece in turn.
pub type FileContents<'a> = &'a dyn Fn(&mut dyn FnMut(&[u8]));

/// A folder of files with short names in capitals, such as `GAME.DAT` and `1.PAK`.
pub trait Files {
    /// The length of a file in bytes, if there is such a file.
    fn length(&mut self, name: &str) -> Option<usize>;

    /// Fills `bytes` from a file, beginning at `offset`. Says whether it could.
    fn read(&mut self, name: &str, offset: usize, bytes: &mut [u8]) -> bool;

    /// Makes or replaces a file, and says whether it could. If not, an earlier file must be left as it was.
    fn write(&mut self, name: &str, contents: FileContents) -> bool;

    /// When a file was last written, if that is known.
    fn date(&mut self, _name: &str) -> Option<Date> {
        None
    }
}

/// The name of a file. Those of DOS have at most 12 letters.
pub(super) type FileName = TextBuffer<32>;

/// One sector of a disk.
const BUFFER_BYTES: usize = 512;

/// Reads a part of a file from start to end, in small pieces.
pub(super) struct FileReader {
    name: FileName,
    /// The bytes of the file that are not yet in the buffer.
    unread: Range<usize>,
    buffer: [u8; BUFFER_BYTES],
    /// The bytes of the buffer that have not been given out.
    waiting: Range<usize>,
}

impl FileReader {
    pub fn new(name: FileName, part: Range<usize>) -> Self {
        Self { name, unread: part, buffer: [0; BUFFER_BYTES], waiting: 0..0 }
    }

    /// Fills `bytes` with the next ones, and says whether there were so many.
    #[inline(never)]
    pub fn fill(&mut self, files: &mut dyn Files, mut bytes: &mut [u8]) -> bool {
        while !bytes.is_empty() {
            if self.waiting.is_empty() {
                let count = self.unread.len().min(BUFFER_BYTES);
                let buffer = &mut self.buffer[..count];
                if count == 0 || !files.read(self.name.as_str(), self.unread.start, buffer) {
                    return false;
                }
                self.unread.start += count;
                self.waiting = 0..count;
            }
            let (now, later) = bytes.split_at_mut(self.waiting.len().min(bytes.len()));
            now.copy_from_slice(&self.buffer[self.waiting.start..][..now.len()]);
            self.waiting.start += now.len();
            bytes = later;
        }
        true
    }
}
