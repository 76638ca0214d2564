//! Follows the references that one file makes to others, as they were written on any system.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::{Volume, folded};
use crate::import::error::Error;

/// All that is read from one folder, however many times each file is referred to.
const MAX_READ_BYTES: usize = 512 << 20;

/// The entries of a folder, by their folded names.
type FolderIndex = HashMap<String, Vec<PathBuf>>;

/// Some files that refer to one another.
#[derive(Default)]
pub(crate) struct Folder {
    volume: Volume,
    /// Nothing outside this is read. There is none for a lone file that the user has named.
    root: Option<PathBuf>,
    listings: RefCell<HashMap<PathBuf, FolderIndex>>,
    bytes_read: Cell<usize>,
    /// Each file that has been read.
    pub inputs: RefCell<Vec<PathBuf>>,
}

impl Folder {
    pub fn confined_to(root: &Path, volume: Volume) -> Self {
        Self { volume, root: Some(root.into()), ..Self::default() }
    }

    /// The file or folder that `reference` means in the folder `from`, if there is one. Letter
    /// case, accents and the direction of slashes matter only where they tell two files apart.
    pub fn find(&self, from: &Path, reference: &str) -> Result<Option<PathBuf>, String> {
        let outside = || format!("`{reference}` is outside the game's folder");
        let is_absolute = reference.starts_with(['/', '\\']) || reference.get(1..2) == Some(":");
        if is_absolute {
            // It is not even looked for: on Windows that could call another machine.
            let path = self.root.is_none().then(|| PathBuf::from(reference)).ok_or_else(outside)?;
            return Ok(Some(path).filter(|path| path.exists()));
        }
        let mut path = from.to_owned();
        for part in reference.trim().split(['/', '\\']) {
            match (part, &self.root) {
                ("" | ".", _) => {}
                ("..", Some(root)) if path == *root => return Err(outside()),
                ("..", Some(_)) => _ = path.pop(),
                ("..", None) => path.push(part),
                _ => match self.entry(&path, part)? {
                    Some(entry) => path = entry,
                    None => return Ok(None),
                },
            }
        }
        Ok(Some(path))
    }

    fn entry(&self, folder: &Path, name: &str) -> Result<Option<PathBuf>, String> {
        let mut listings = self.listings.borrow_mut();
        let listing = listings.entry(folder.into()).or_insert_with(|| {
            let mut listing = FolderIndex::new();
            for entry in self.entries(folder) {
                let name = folded(&entry.file_name().unwrap_or_default().to_string_lossy());
                listing.entry(name).or_default().push(entry);
            }
            listing
        });
        let alike = listing.get(&folded(name)).map_or(&[][..], Vec::as_slice);
        match (alike.iter().find(|entry| entry.file_name().is_some_and(|own| own == name)), alike) {
            (Some(entry), _) | (None, [entry]) => Ok(Some(entry.clone())),
            (None, []) => Ok(None),
            (None, [one, other, ..]) => {
                Err(format!("`{name}` could be {} or {}", one.display(), other.display()))
            }
        }
    }

    /// What is in a folder, in natural order: `level2` comes before `Level10`. A folder that cannot be
    /// read has nothing.
    pub fn entries(&self, folder: &Path) -> Vec<PathBuf> {
        let paths = self.check(folder).and_then(|()| self.volume.entries(folder));
        let with_stem =
            |path: PathBuf| (folded(&path.file_stem().unwrap_or_default().to_string_lossy()), path);
        let mut entries = Vec::from_iter(paths.into_iter().flatten().map(with_stem));
        entries.sort_by(|(one, _), (other, _)| alphanumeric_sort::compare_str(one, other));
        entries.into_iter().map(|(_, path)| path).collect()
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.volume.is_folder(path)
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.check(path)?;
        // Reading a pipe or a device could block for ever.
        if self.root.is_some() && !self.volume.is_file(path) {
            return Err(Error::in_file(path, "it is not a file"));
        }
        if self.bytes_read.get() > MAX_READ_BYTES {
            let most = MAX_READ_BYTES >> 20;
            return Err(Error::in_file(
                path,
                format!("the files before it come to over {most} MiB"),
            ));
        }
        self.inputs.borrow_mut().push(path.into());
        self.volume.read(path).inspect(|bytes| self.bytes_read.update(|read| read + bytes.len()))
    }

    /// Refuses a path that a symbolic link leads outside the root.
    pub fn check(&self, path: &Path) -> Result<(), Error> {
        let Some(root) = self.root.as_ref().filter(|root| !self.volume.is_zipped(root)) else {
            return Ok(());
        };
        let [root, real] = [root, path].map(|path| {
            Path::new(".")
                .join(path)
                .canonicalize()
                .map_err(|error| super::cannot_read(path, &error))
        });
        match real?.starts_with(root?) {
            true => Ok(()),
            false => Err(Error::in_file(
                path,
                "it is a link to outside the game's folder, so it is not read",
            )),
        }
    }
}
