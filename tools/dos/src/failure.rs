//! What can go wrong, each in a line or two.

use core::fmt;

use mode13::shell::LibraryError;

use crate::disk::FileName;

#[derive(Clone, Copy)]
pub enum Failure {
    Usage,
    NoVga,
    /// In bytes, with the program's own.
    Memory {
        needed: usize,
        free: usize,
    },
    ExtendedMemory {
        needed: usize,
        free: usize,
    },
    /// There are only so many.
    NoSuchMap(usize),
    Library(LibraryError),
    File(FileName, Cause),
}

#[derive(Clone, Copy)]
pub enum Cause {
    Missing,
    Unreadable,
    NotADemo,
    /// A replay did not end in this state.
    Differs(u64),
}

impl Cause {
    #[inline(never)]
    pub fn of(self, name: &str) -> Failure {
        Failure::File(FileName::from(name).unwrap_or_default(), self)
    }
}

impl From<LibraryError> for Failure {
    fn from(error: LibraryError) -> Self {
        Self::Library(error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Usage => write!(
                f,
                "Usage: {} [/MAP N] [/BENCH [/SOUND] | /REPLAY FILE] [/MUTE]\r\n\
                 Detail: [/FULL] [/VIEW WIDTH] [/FAST] [/HALF] [/FLAT]",
                crate::pc::program_name(),
            ),
            Self::NoVga => f.write_str("MODE13 needs a VGA card."),
            Self::Memory { needed, free } | Self::ExtendedMemory { needed, free } => {
                let (needed, free) = (needed.div_ceil(1024), free / 1024);
                let [kind, cure] = match self {
                    Self::Memory { .. } => ["conventional", ""],
                    _ => ["extended", "\r\nHIMEM.SYS gives it, or HIMEMX in FreeDOS."],
                };
                write!(f, "MODE13 needs {needed} KiB of {kind} memory, and {free} are free.{cure}")
            }
            Self::NoSuchMap(count) => write!(f, "The maps are numbered 1 to {count}."),
            Self::Library(error) => error.fmt(f),
            Self::File(name, cause) => write!(f, "{}: {cause}.", name.as_str()),
        }
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Missing => "the file is missing",
            Self::Unreadable => "the file is damaged, or is not of this program's data",
            Self::NotADemo => "this is a saved game, not a demo",
            Self::Differs(hash) => return write!(f, "the recording ended in state {hash:016x}"),
        })
    }
}
