//! Saved games, which are kept in the platform's data folder: a folder for each source.

use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use chrono::{DateTime, Datelike, Local, Timelike};
use mode13::cli::{read_file, saved_skill, saved_title, write_file};
use mode13::import::Source;
use mode13::shell::{Date, QUICK_SLOT, Slot};
use mode13::{Engine, Saved};

use super::save_folder::{SaveFolder, slot_path};
use crate::Failure;

pub struct Saves {
    /// A user with no home has none.
    folder: Option<SaveFolder>,
}

/// When a file was last written, in local time.
fn date_of(path: &Path) -> Option<Date> {
    let since = path.metadata().ok()?.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
    let time = DateTime::from_timestamp(since.as_secs().try_into().ok()?, 0)?.with_timezone(&Local);
    let [month, day, hour, minute] =
        [time.month(), time.day(), time.hour(), time.minute()].map(|number| number as u8);
    Some(Date { year: time.year().try_into().ok()?, month, day, hour, minute })
}

impl Saves {
    /// Those of the `source` that `paths` opened.
    pub fn of_source(source: &Source, paths: &[PathBuf]) -> Self {
        let root = dirs::data_dir().map(|folder| folder.join("mode13").join("saves"));
        Self { folder: root.map(|root| SaveFolder::find(&root, source, paths)) }
    }

    #[cfg(test)]
    pub(super) fn in_folder(folder: SaveFolder) -> Self {
        Self { folder: Some(folder) }
    }

    pub(super) fn folder(&self) -> Result<&SaveFolder, &'static str> {
        self.folder.as_ref().ok_or("there is no folder for saved games")
    }

    fn path(&self, slot: usize) -> Result<PathBuf, Failure> {
        Ok(slot_path(&self.folder()?.path, slot))
    }

    pub fn describe(&self, slot: usize) -> Slot {
        let Some(path) = self.path(slot).ok().filter(|path| path.exists()) else {
            return Slot::EMPTY;
        };
        let bytes = read_file(&path).unwrap_or_default();
        Saved::new(&bytes).map_or(Slot::DAMAGED, |saved| {
            Slot::dated_game(
                &saved_title(&saved),
                saved.tics(),
                saved_skill(&saved),
                date_of(&path),
            )
        })
    }

    /// Gives the slot's bytes to `load`.
    pub fn read<T>(
        &self,
        slot: usize,
        load: impl FnOnce(&[u8]) -> Result<T, Failure>,
    ) -> Result<T, Failure> {
        let path = self.path(slot)?;
        if !path.exists() {
            let place = if slot == QUICK_SLOT { "the quick slot" } else { "that slot" };
            return Err(format!("Nothing has been saved in {place}.").into());
        }
        let name = path.file_name().unwrap_or_default().display();
        load(&read_file(&path)?)
            .map_err(|cause| format!("{name}: {cause}. The file is left as it is.").into())
    }

    pub fn write(&self, slot: usize, engine: &Engine, map: usize) -> Result<(), Failure> {
        let (path, mut bytes) = (self.path(slot)?, Vec::new());
        engine.save(map as u16, &mut |part| bytes.extend_from_slice(part));
        self.folder()?.make()?;
        Ok(write_file(&path, &bytes)?)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use chrono::TimeZone;
    use mode13::{Setup, Skill};

    use super::*;
    use crate::level::Level;

    #[test]
    fn an_empty_or_damaged_slot_is_refused_and_left_as_it_is() {
        let folder = tempfile::tempdir().unwrap();
        let source = Source::from_level_text("room", "####\n#>.#\n####").unwrap();
        let saves = Saves::in_folder(SaveFolder::find(folder.path(), &source, &[]));
        let load = |slot| saves.read(slot, |bytes| Level::load(&source, &Saved::new(bytes)?));
        let refusal = |slot| load(slot).err().unwrap().to_string();
        assert!(saves.describe(2) == Slot::EMPTY && refusal(2).starts_with("Nothing"));

        let level = Level::begin(&source, 0, Setup::default()).unwrap();
        saves.write(2, level.engine(), 0).unwrap();
        let date = Date { year: 1992, month: 5, day: 6, hour: 16, minute: 7 };
        let written = Local.with_ymd_and_hms(1992, 5, 6, 16, 7, 59).unwrap();
        let file = fs::File::options().write(true).open(saves.path(2).unwrap()).unwrap();
        file.set_modified(written.into()).unwrap();
        drop(file);
        assert_eq!(saves.describe(2), Slot::dated_game("room", 0, Skill::new(4), Some(date)));
        assert_eq!(load(2).unwrap().engine().state_hash(), level.engine().state_hash());

        fs::copy(saves.path(2).unwrap(), folder.path().join("built-in/3.SAV")).unwrap();
        assert_eq!(load(3).unwrap().engine().state_hash(), level.engine().state_hash());

        let path = saves.path(2).unwrap();
        let mut bytes = fs::read(&path).unwrap();
        bytes[100] ^= 1;
        fs::write(&path, &bytes).unwrap();
        assert!(saves.describe(2) == Slot::DAMAGED && refusal(2).starts_with("2.sav: "));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
