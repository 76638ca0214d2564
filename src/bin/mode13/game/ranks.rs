//! The levels that have been reached and their best ranks, which are kept beside a game's saves.

use std::path::Path;

use mode13::cli::{Progress, legible, map_name, map_title, name_checksum, read_file, write_file};
use mode13::import::Source;
use mode13::shell::ReachedLevel;
use mode13::{Rank, Saved};

use super::Saves;
use super::save_folder::{ranks_path, saves_in};
use crate::Failure;

fn read(path: &Path) -> Result<Progress, Failure> {
    let bytes = if path.exists() { read_file(path)? } else { Vec::new() };
    Progress::from_bytes(&bytes).ok_or_else(|| {
        format!("{}: this is not a file of ranks, so it is left as it is", path.display()).into()
    })
}

impl Saves {
    /// Notes that a map has been reached, or completed with a `rank`. Says whether that rank is better
    /// than any before it.
    pub fn keep_progress(&self, source: &Source, map: usize, rank: Option<Rank>) -> bool {
        let Some(name) = map_name(source, map) else { return false };
        match self.note(&name, rank) {
            Ok(is_news) => is_news && rank.is_some(),
            // Only the loss of a rank is worth a word.
            Err(cause) => {
                if rank.is_some() {
                    eprintln!("warning: the rank was not kept: {cause}");
                }
                false
            }
        }
    }

    /// The file is read each time, since another copy of the program may have changed it.
    fn note(&self, name: &str, rank: Option<Rank>) -> Result<bool, Failure> {
        let folder = self.folder()?;
        let path = ranks_path(&folder.path);
        let mut progress = read(&path)?;
        let is_news = progress.note(name_checksum(name), rank);
        if is_news {
            let mut bytes = Vec::new();
            progress.write(&mut |part| bytes.extend_from_slice(part));
            folder.make()?;
            write_file(&path, &bytes)?;
        }
        Ok(is_news)
    }

    /// The first level counts as reached, and so does that of each save.
    pub fn reached_levels(&self, source: &Source) -> Vec<ReachedLevel> {
        let folder = self.folder().ok().map(|folder| &*folder.path);
        let progress = folder.and_then(|it| read(&ranks_path(it)).ok()).unwrap_or(Progress::NONE);
        let saves = folder.into_iter().flat_map(saves_in);
        let saved =
            Vec::from_iter(saves.filter_map(|(_, it)| source.find_saved(&Saved::new(&it).ok()?)));
        let reached = |map| {
            let name = map_name(source, map)?;
            let level = name_checksum(&name);
            let title = legible(map_title(source, map).unwrap_or(&name));
            (map == 0 || progress.has(level) || saved.contains(&map))
                .then(|| ReachedLevel::new(map, &title, progress.best(level)))
        };
        (0..source.map_count()).filter_map(reached).collect()
    }
}
