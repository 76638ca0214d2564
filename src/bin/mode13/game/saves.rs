//! Saved games, which are kept in the platform's data folder: a folder for each source.

use std::path::{Path, PathBuf};

use mode13::cli::{read_file, saved_title, write_file};
use mode13::import::Source;
use mode13::shell::{QUICK_SLOT, Slot};
use mode13::{Engine, Saved};

use super::save_folder::SaveFolder;
use crate::Failure;

pub struct Saves {
    /// A user with no home has none.
    folder: Option<SaveFolder>,
}

pub(super) fn slot_path(folder: &Path, slot: usize) -> PathBuf {
    let name: String = if slot == QUICK_SLOT { "quick.sav".into() } else { format!("{slot}.sav") };
    // A save that has been copied from DOS has its name in capitals.
    let [own, copied] = [folder.join(&name), folder.join(name.to_uppercase())];
    if copied.exists() && !own.exists() { copied } else { own }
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

    fn folder(&self) -> Result<&SaveFolder, &'static str> {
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
        Saved::new(&bytes)
            .map_or(Slot::DAMAGED, |saved| Slot::game(&saved_title(&saved), saved.tics()))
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

    use mode13::Setup;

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
        assert!(saves.describe(2) == Slot::game("room", 0));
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
