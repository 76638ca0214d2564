//! What can go wrong with a flat game, each in one line.

use core::fmt;

use super::files::FileName;
use crate::{MemoryError, PackError, SaveError};

/// A file of a [`Library`](super::Library) cannot be used. The message names the file and the cause.
#[derive(Clone, Copy)]
pub struct LibraryError {
    file: FileName,
    cause: Cause,
}

#[derive(Clone, Copy)]
pub(super) enum Cause {
    Missing,
    Unreadable,
    Unwritable,
    NoSuchMap,
    /// A save or a demo needs a migration, for which there is no room here.
    Earlier,
    Memory(MemoryError),
    Pack(PackError),
    Save(SaveError),
}

impl Cause {
    #[inline(never)]
    pub fn of(self, file: &FileName) -> LibraryError {
        LibraryError { file: *file, cause: self }
    }
}

impl fmt::Display for LibraryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause: &dyn fmt::Display = match &self.cause {
            Cause::Missing => &"the file is missing",
            Cause::Unreadable => &"the file is damaged, or is not of this program's data",
            Cause::Unwritable => &"the file cannot be written; is the disk full?",
            Cause::NoSuchMap => &"the game has no such map",
            Cause::Earlier => &"an earlier release made it, so open it in the desktop program",
            Cause::Save(SaveError::OtherLevel) => {
                &"it is of a level that is not here, or has changed"
            }
            Cause::Memory(error) => error,
            Cause::Pack(error) => error,
            Cause::Save(error) => error,
        };
        write!(f, "{}: {cause}.", self.file.as_str())
    }
}

impl fmt::Debug for LibraryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for LibraryError {}
