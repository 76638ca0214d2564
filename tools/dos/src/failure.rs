//! What can go wrong, each in a line of at most 80 characters.

use core::fmt;

use mode13::internals::TextBuffer;
use mode13::{Mismatch, PackError, SaveError};

use crate::pc::Name;

pub enum Failure {
    Usage,
    NoVga,
    /// In bytes, with the program's own.
    Memory {
        needed: usize,
        free: usize,
    },
    /// There are only so many.
    NoSuchMap(usize),
    File(TextBuffer<12>, Cause),
}

pub enum Cause {
    Missing,
    Unreadable,
    Unwritable,
    NotADemo,
    Pack(PackError),
    Save(SaveError),
    Demo(Mismatch),
    /// A replay did not end in this state.
    Differs(u64),
}

impl Cause {
    #[inline(never)]
    pub fn of(self, name: &Name) -> Failure {
        Failure::File(TextBuffer::of(format_args!("{}", name.file())), self)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage => f.write_str(
                "Usage: MODE13 [/MAP N] [/BENCH | /REPLAY FILE] [/FLAT] [/HALF] [/MUTE]",
            ),
            Self::NoVga => f.write_str("MODE13 needs a VGA card."),
            Self::Memory { needed, free } => {
                let (needed, free) = (needed.div_ceil(1024), free / 1024);
                write!(f, "MODE13 needs {needed} KiB of conventional memory, and {free} are free.")
            }
            Self::NoSuchMap(count) => write!(f, "The maps are numbered 1 to {count}."),
            Self::File(name, cause) => write!(f, "{}: {cause}.", name.as_str()),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "the file is missing",
            Self::Unreadable => "the file is damaged, or is not of this program's data",
            Self::Unwritable => "the file cannot be written; is the disk full?",
            Self::NotADemo => "this is a saved game, not a demo",
            Self::Save(SaveError::OtherLevel) => {
                "it is of a level that is not here, or has changed"
            }
            Self::Pack(error) => return error.fmt(f),
            Self::Save(error) => return error.fmt(f),
            Self::Demo(mismatch) => return mismatch.fmt(f),
            Self::Differs(hash) => return write!(f, "the recording ended in state {hash:016x}"),
        })
    }
}
