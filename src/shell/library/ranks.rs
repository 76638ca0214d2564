//! Keeps a flat game's [`Progress`] in a file.

use super::save_file::Heading;
use super::{Files, Library, slot_name};
use crate::Rank;
use crate::shell::progress::{Progress, ReachedLevel};
use crate::shell::slot::SLOTS;

const FILE: &str = "RANKS.DAT";

impl<F: Files> Library<F> {
    /// Says whether the file may be written: one that cannot be read is left as it is.
    #[inline(never)]
    fn read_progress(&mut self, progress: &mut Progress) -> bool {
        self.files.length(FILE).is_none_or(|length| {
            progress.read(length, |offset, bytes| self.files.read(FILE, offset, bytes))
        })
    }

    /// Says whether it was news.
    #[inline(never)]
    pub(super) fn note_in_ranks(&mut self, map: usize, rank: Option<Rank>) -> bool {
        let mut progress = Progress::NONE;
        let is_news = self.read_progress(&mut progress)
            && self.entry(map).is_some_and(|entry| progress.note(entry.name_checksum, rank));
        if is_news {
            // The game goes on whether or not the disk takes it.
            self.files.write(FILE, &|sink| progress.write(sink));
        }
        is_news
    }

    /// The first level counts as reached, and so does that of each save.
    #[inline(never)]
    pub(super) fn list_reached(&mut self, visit: &mut dyn FnMut(ReachedLevel)) {
        let mut progress = Progress::NONE;
        self.read_progress(&mut progress);
        for name in (0..SLOTS).map(slot_name) {
            if let Some(length) = self.files.length(name.as_str())
                && let Ok(heading) = Heading::read(&mut self.files, &name, length)
            {
                progress.note(heading.name_checksum, None);
            }
        }
        for map in 0..self.map_count() {
            if let Some(entry) = self.entry(map)
                && (map == 0 || progress.has(entry.name_checksum))
            {
                let title = str::from_utf8(entry.title.trim_ascii_end()).unwrap_or_default();
                visit(ReachedLevel::new(map, title, progress.best(entry.name_checksum)));
            }
        }
    }
}
