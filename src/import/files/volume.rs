//! Where files are: on the disk, or in a zip as it was downloaded. A file in a zip has a path that
//! goes through the zip's own, as `wolf.zip/WOLF3D/VSWAP.WL1` does. A zip may be in another.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use zip::ZipArchive;

use super::{MAX_FILE_BYTES, has_extension, in_natural_order, list, read_at_most, too_large};
use crate::import::error::Error;

/// As large as the largest WAD.
const MAX_ZIP_BYTES: u64 = 1 << 30;
/// All the files that are read from one zip, unpacked.
const MAX_UNPACKED_BYTES: u64 = 2 << 30;
/// Beyond [`MAX_FILE_BYTES`], they can be only so many times the zip's own size. WADs and packs are
/// about three times, and a bomb a thousand.
const MAX_RATIO: u64 = 100;
const MAX_ENTRIES: usize = 20_000;

/// The disk, with some zips opened on it.
#[derive(Clone, Default)]
pub(crate) struct Volume {
    zips: Vec<Arc<Zip>>,
}

struct Zip {
    path: PathBuf,
    /// Each file's index in the archive.
    files: BTreeMap<PathBuf, usize>,
    /// A zip shares this with the zips that are in it, so that nesting multiplies no limit.
    budget: Arc<Mutex<UnzipBudget>>,
    archive: Mutex<Archive>,
}

struct Archive {
    zip: ZipArchive<Cursor<Vec<u8>>>,
    /// The files that have been read. Each counts once, since a map is read each time it is begun.
    counted: BTreeSet<usize>,
}

struct UnzipBudget {
    /// The most that the files can come to.
    most_bytes: u64,
    counted_bytes: u64,
    counted_entries: usize,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(crate) fn is_zip(path: &Path) -> bool {
    super::begins_with(path, b"PK\x03\x04") || has_extension(path, "zip") && !path.is_dir()
}

impl Volume {
    /// Opens the zip at `path`.
    pub fn mount(&mut self, path: &Path) -> Result<(), Error> {
        if self.zips.iter().any(|zip| zip.path == path) {
            return Ok(());
        }
        self.mount_bytes(path, self.read_at_most(path, MAX_ZIP_BYTES)?)
    }

    /// Opens the `bytes` of a zip as if they were at `path`.
    pub fn mount_bytes(&mut self, path: &Path, bytes: Vec<u8>) -> Result<(), Error> {
        let fault = |cause| Error::in_file(path, format!("the zip cannot be read: {cause}"));
        let most_bytes = (MAX_RATIO * bytes.len() as u64).clamp(MAX_FILE_BYTES, MAX_UNPACKED_BYTES);
        let budget = self.zip_of(path).map_or_else(
            || {
                Arc::new(Mutex::new(UnzipBudget {
                    most_bytes,
                    counted_bytes: 0,
                    counted_entries: 0,
                }))
            },
            |outer| outer.budget.clone(),
        );
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(fault)?;
        locked(&budget).counted_entries += archive.len();
        if locked(&budget).counted_entries > MAX_ENTRIES {
            return Err(Error::in_file(
                path,
                format!("a zip can have at most {MAX_ENTRIES} files"),
            ));
        }
        let file = |index| {
            let name =
                archive.name_for_index(index)?.ok().filter(|name| !name.ends_with(['/', '\\']))?;
            let parts = name.split(['/', '\\']).filter(|&part| !matches!(part, "" | "."));
            // That leaves out `..`, drives, and the hidden copies that macOS adds.
            let is_plain =
                |part: &str| !part.starts_with('.') && !part.contains(':') && part != "__MACOSX";
            parts.clone().all(is_plain).then(|| (path.join(PathBuf::from_iter(parts)), index))
        };
        let files = BTreeMap::from_iter(
            (0..archive.len()).filter_map(file).filter(|(file, _)| file != path),
        );
        let archive = Mutex::new(Archive { zip: archive, counted: BTreeSet::new() });
        self.zips.push(Arc::new(Zip { path: path.into(), files, budget, archive }));
        Ok(())
    }

    /// The innermost, which was opened last.
    fn zip_of(&self, path: &Path) -> Option<&Zip> {
        self.zips.iter().rfind(|zip| path.starts_with(&zip.path)).map(|zip| &**zip)
    }

    /// The files at any depth in a zip, or in a `folder` of one, in natural order.
    pub fn zipped_files(&self, folder: &Path) -> Vec<PathBuf> {
        let files = self.zip_of(folder).into_iter().flat_map(|zip| zip.under(folder));
        in_natural_order(files.map(PathBuf::from))
    }

    pub fn is_zipped(&self, path: &Path) -> bool {
        self.zip_of(path).is_some()
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.zip_of(path)
            .map_or_else(|| path.is_dir(), |zip| zip.under(path).any(|file| file != path))
    }

    pub fn is_file(&self, path: &Path) -> bool {
        self.zip_of(path).map_or_else(|| path.is_file(), |zip| zip.files.contains_key(path))
    }

    /// The files and folders in `folder`, in order of name.
    pub fn entries(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        let Some(zip) = self.zip_of(folder) else { return super::entries(folder) };
        let first =
            |file: &Path| Some(folder.join(file.strip_prefix(folder).ok()?.components().next()?));
        let mut entries = Vec::from_iter(zip.under(folder).filter_map(first));
        entries.dedup();
        Ok(entries)
    }

    /// The files among those.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Error> {
        match self.zip_of(folder) {
            Some(_) => {
                Ok(self.entries(folder)?.into_iter().filter(|path| self.is_file(path)).collect())
            }
            None => list(folder),
        }
    }

    pub fn read(&self, path: &Path) -> Result<Vec<u8>, Error> {
        self.read_at_most(path, MAX_FILE_BYTES)
    }

    pub fn read_at_most(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
        self.zip_of(path).map_or_else(|| read_at_most(path, limit), |zip| zip.read(path, limit))
    }
}

impl Zip {
    fn under<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let later = self.files.range(folder.to_owned()..).map(|(file, _)| file.as_path());
        later.take_while(move |file| file.starts_with(folder))
    }

    fn read(&self, path: &Path, limit: u64) -> Result<Vec<u8>, Error> {
        let fault = |cause: &dyn std::fmt::Display| {
            Error::in_file(
                path,
                format!("cannot be unpacked ({cause}); unpack the zip, and open that"),
            )
        };
        let &index =
            self.files.get(path).ok_or_else(|| Error::in_file(path, "there is no such file"))?;
        let Archive { zip, counted } = &mut *locked(&self.archive);
        let file = zip.by_index(index).map_err(|error| fault(&error))?;
        let size = file.size();
        if size > limit {
            return Err(too_large(path, limit));
        }
        if !counted.contains(&index) {
            let UnzipBudget { most_bytes, counted_bytes, .. } = &mut *locked(&self.budget);
            if *counted_bytes + size > *most_bytes {
                return Err(fault(&format!("the files come to over {} MiB", *most_bytes >> 20)));
            }
            counted.insert(index);
            *counted_bytes += size;
        }
        // The stated size may be a lie, so it bounds what is read but reserves nothing.
        let mut bytes = Vec::new();
        file.take(size + 1).read_to_end(&mut bytes).map_err(|error| fault(&error))?;
        (bytes.len() as u64 == size)
            .then_some(bytes)
            .ok_or_else(|| fault(&"its size is not as stated"))
    }
}
