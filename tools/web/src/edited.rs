//! Loads a save whose level has been edited since, as happens between two exports of a game.
//!
//! A [`Library`](mode13::shell::Library) has no room to do so. A page has.

use core::fmt::Write;

use arrayvec::ArrayString;
use mode13::internals::relink;
use mode13::shell::{AUTO_SLOT, Files, QUICK_SLOT};
use mode13::{Engine, Pack, SaveError, Saved};

use crate::browser::{self, PageFiles};
use crate::level::Level;

/// Memory for a save, today's pack of its level, and the pack that is made of the two.
#[derive(Default)]
pub struct Relinker(&'static mut [u8]);

/// A save, and the pack of its own level.
pub struct Relinked<'a> {
    saved: Saved<'a>,
    pack: &'a [u8],
    working_bytes: usize,
}

impl Relinker {
    /// The save in a slot with the art of the map at an index, unless that art is not enough.
    pub fn relink(&mut self, slot: usize, map: usize) -> Option<Relinked<'_>> {
        let mut names = [ArrayString::<16>::new(); 2];
        match slot {
            QUICK_SLOT => names[0].push_str("QUICK.SAV"),
            AUTO_SLOT => names[0].push_str("AUTO.SAV"),
            _ => write!(names[0], "{slot}.SAV").ok()?,
        }
        write!(names[1], "{}.PAK", map + 1).ok()?;
        let (save_bytes, pack_bytes) = (PageFiles.length(&names[0])?, PageFiles.length(&names[1])?);
        let needed = 3 * (save_bytes + pack_bytes);
        if self.0.len() < needed {
            self.0 = browser::allocate(needed);
        }

        let (today, rest) = self.0.split_at_mut(pack_bytes);
        let (rest, save) = rest.split_at_mut(rest.len() - save_bytes);
        (PageFiles.read(&names[0], 0, save) && PageFiles.read(&names[1], 0, today)).then_some(())?;
        let saved = Saved::new(save).ok()?;
        let pack = relink(&saved, &Pack::new(today).ok()?, rest)?;
        let working_bytes = Engine::memory_needed(&Pack::new(pack).ok()?);
        Some(Relinked { saved, pack, working_bytes })
    }
}

impl Relinked<'_> {
    /// Goes on with the saved game, in place of `level`.
    pub fn begin(&self, level: &mut Level) -> Result<(), SaveError> {
        level.begin(self.pack.len() + self.working_bytes, |memory| {
            let (pack, working) = memory.split_at_mut(self.pack.len());
            pack.copy_from_slice(self.pack);
            Engine::load(Pack::new(pack).or(Err(SaveError::Impossible))?, working, &self.saved)
        })
    }
}
