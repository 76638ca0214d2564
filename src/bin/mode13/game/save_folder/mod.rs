//! Finds the folder that holds a source's saved games, wherever the source has moved.
//!
//! Each folder has a record of the [`Identity`] of the source that last used it. The rules are in
//! `docs/saves.md`. No rule deletes or replaces a save.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use mode13::Saved;
use mode13::cli::{Identity, decode_text, parse_toml, read_file, write_file};
use mode13::cli::{Likeness, inputs, likeness};
use mode13::import::Source;
use mode13::shell::{AUTO_SLOT, QUICK_SLOT, SLOTS};

use crate::{Failure, hash};

const RECORD: &str = "source.toml";
const BUILT_IN: &str = "built-in";

/// Where one source's saves are, or will be.
pub struct SaveFolder {
    pub path: PathBuf,
    /// The built-in game never moves, and needs none.
    identity: Option<Identity>,
}

/// A folder of saves that is there already.
struct Candidate {
    path: PathBuf,
    /// The first release wrote none.
    record: Option<Identity>,
}

impl SaveFolder {
    /// The folder under `root` for the `source` that `paths` opened. If saves could not be brought
    /// into it, that is reported, and they stay where they are.
    pub fn find(root: &Path, source: &Source, paths: &[PathBuf]) -> Self {
        if paths.is_empty() {
            return Self { path: root.join(BUILT_IN), identity: None };
        }
        let identity = Identity::of(source, paths);
        let candidates = Candidate::all_in(root);
        let first =
            |is_wanted: &dyn Fn(&Candidate) -> bool| candidates.iter().find(|it| is_wanted(it));

        let spellings = names_by_path(source, paths, &identity);
        let by_path = Vec::from_iter(candidates.iter().filter(|candidate| {
            candidate.record.is_none()
                && spellings.iter().any(|name| candidate.path.ends_with(name))
        }));
        let own = first(&|it| it.is_at_home(source, &identity))
            .or(by_path.first().copied())
            .or_else(|| first(&|it| it.has_moved(source, &identity)));
        let others = match own {
            Some(own) => Vec::from_iter(by_path.into_iter().filter(|other| other.path != own.path)),
            None => Vec::from_iter(first(&|it| it.is_of_a_copy(source, &identity))),
        };

        let path = own.map_or_else(|| unused_path(root, &identity), |own| own.path.clone());
        let was_recorded = own.is_some_and(|own| own.record.as_ref() == Some(&identity));
        let folder = Self { path, identity: Some(identity) };
        if !was_recorded && (own.is_some() || !others.is_empty()) {
            let gathered = others.iter().try_for_each(|other| folder.gather(&other.path));
            if let Err(cause) = gathered.and_then(|()| folder.make()) {
                eprintln!("warning: {cause}");
            }
        }
        folder
    }

    /// Makes the folder and its record, unless they are there.
    pub fn make(&self) -> Result<(), Failure> {
        self.create()?;
        match &self.identity {
            Some(identity) if read_record(&self.path).as_ref() != Some(identity) => {
                Ok(write_file(&self.path.join(RECORD), toml::to_string(identity)?.as_bytes())?)
            }
            _ => Ok(()),
        }
    }

    fn create(&self) -> Result<(), String> {
        fs::create_dir_all(&self.path)
            .map_err(|cause| format!("{}: cannot be made: {cause}", self.path.display()))
    }

    /// Copies another folder's saves: each to its own slot or, if that is taken, to a free one. Its
    /// automatic save and its ranks are copied only if there are none here.
    fn gather(&self, other: &Path) -> Result<(), Failure> {
        self.create()?;
        let is_free = |&slot: &usize| !slot_path(&self.path, slot).exists();
        for path_in in [ranks_path, |folder: &Path| slot_path(folder, AUTO_SLOT)] {
            if path_in(other).exists() && !path_in(&self.path).exists() {
                write_file(&path_in(&self.path), &read_file(&path_in(other))?)?;
            }
        }
        let mut saves = Vec::from_iter(saves_in(other).filter(|&(slot, _)| slot != AUTO_SLOT));
        saves.sort_by_key(|(slot, _)| !is_free(slot));
        for (own, bytes) in saves {
            if saves_in(&self.path).any(|(slot, present)| slot != AUTO_SLOT && present == bytes) {
                continue;
            }
            let slot = [own].into_iter().chain(1..AUTO_SLOT).find(is_free);
            let slot =
                slot.ok_or(format!("{}: no slot is free for all its saves", other.display()))?;
            write_file(&slot_path(&self.path, slot), &bytes)?;
        }
        Ok(())
    }
}

impl Candidate {
    /// The one that was saved in last comes first.
    fn all_in(root: &Path) -> Vec<Self> {
        let paths = root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let paths = paths.filter(|path| path.is_dir() && !path.ends_with(BUILT_IN));
        let mut all = Vec::from_iter(paths.map(|path| Self { record: read_record(&path), path }));
        all.sort_by_cached_key(|candidate| Reverse(candidate.last_saved()));
        all
    }

    fn last_saved(&self) -> Option<SystemTime> {
        let files = (0..SLOTS).filter_map(|slot| slot_path(&self.path, slot).metadata().ok());
        files.filter_map(|file| file.modified().ok()).max()
    }

    /// How like the source's own levels those of its saves are.
    fn likenesses(&self, source: &Source) -> impl Iterator<Item = Likeness> {
        saves_in(&self.path)
            .filter_map(|(_, bytes)| Saved::new(&bytes).ok().map(|saved| likeness(source, &saved)))
    }

    fn resembles(&self, source: &Source) -> bool {
        self.likenesses(source).any(|likeness| likeness >= Likeness::Edited)
    }

    /// Its source was where this one is, and has not been replaced by another game.
    fn is_at_home(&self, source: &Source, now: &Identity) -> bool {
        self.record.as_ref().is_some_and(|then| {
            let keeps_its_names = match (&then.title, &now.title) {
                (Some(old), Some(new)) => old == new,
                _ => then.maps.iter().any(|name| now.maps.contains(name)),
            };
            then.home == now.home && (keeps_its_names || self.resembles(source))
        })
    }

    /// Its source is no longer where it was, and this one is that game.
    fn has_moved(&self, source: &Source, now: &Identity) -> bool {
        self.record.as_ref().is_some_and(|then| {
            let keeps_its_name = match (&then.title, &now.title) {
                (Some(old), Some(new)) if old != new => return false,
                (Some(_), Some(_)) => true,
                _ => file_names(then).eq(file_names(now)),
            };
            let is_gone = then.home.iter().any(|path| !Path::new(path).exists());
            is_gone && (keeps_its_name && then.maps == now.maps || self.resembles(source))
        })
    }

    /// Its source may still be elsewhere, and this one is the same as far as the saves can tell.
    fn is_of_a_copy(&self, source: &Source, now: &Identity) -> bool {
        let least = match &self.record {
            Some(then) if (&then.title, &then.maps) != (&now.title, &now.maps) => return false,
            Some(_) => Likeness::Identical,
            // Another release may have built the same level a little differently.
            None => Likeness::SameLayout,
        };
        self.likenesses(source).any(|likeness| likeness >= least)
    }
}

fn file_names(identity: &Identity) -> impl Iterator<Item = Option<&std::ffi::OsStr>> {
    identity.home.iter().map(|path| Path::new(path).file_name())
}

fn read_record(folder: &Path) -> Option<Identity> {
    parse_toml(RECORD, &decode_text(&read_file(&folder.join(RECORD)).ok()?)).ok()
}

/// A file that has been copied from DOS has its name in capitals.
fn file_in(folder: &Path, name: &str) -> PathBuf {
    let [own, copied] = [folder.join(name), folder.join(name.to_uppercase())];
    if copied.exists() && !own.exists() { copied } else { own }
}

pub fn slot_path(folder: &Path, slot: usize) -> PathBuf {
    match slot {
        QUICK_SLOT => file_in(folder, "quick.sav"),
        AUTO_SLOT => file_in(folder, "auto.sav"),
        _ => file_in(folder, &format!("{slot}.sav")),
    }
}

pub fn ranks_path(folder: &Path) -> PathBuf {
    file_in(folder, "ranks.dat")
}

/// Each slot of a folder that has a file, with its bytes.
pub fn saves_in(folder: &Path) -> impl Iterator<Item = (usize, Vec<u8>)> {
    (0..SLOTS).filter_map(|slot| Some((slot, read_file(&slot_path(folder, slot)).ok()?)))
}

fn unused_path(root: &Path, identity: &Identity) -> PathBuf {
    let name = folder_name(&Vec::from_iter(identity.home.iter().map(PathBuf::from)));
    let numbered = (2_u32..).map(|number| format!("{name}-{number}"));
    let mut paths = [name.clone()].into_iter().chain(numbered).map(|name| root.join(name));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// The first release knew a folder only by the paths that were typed. These are its names for each
/// way to open the source.
fn names_by_path(source: &Source, paths: &[PathBuf], identity: &Identity) -> Vec<String> {
    let home = Vec::from_iter(identity.home.iter().map(PathBuf::from));
    let mut names = vec![folder_name(paths), folder_name(&home)];
    names.extend(identity.other_paths(inputs(source)).into_iter().map(|path| folder_name(&[path])));
    names
}

/// A name that the player can recognise, and a number that tells sources of one name apart.
fn folder_name(paths: &[PathBuf]) -> String {
    let whole = |path: &PathBuf| path.canonicalize().unwrap_or_else(|_| path.clone());
    let paths = Vec::from_iter(paths.iter().map(whole));
    let stem = paths.last().and_then(|last| last.file_stem()).unwrap_or_default().to_string_lossy();
    let name = String::from_iter(stem.chars().filter(|letter| letter.is_alphanumeric()).take(24));
    let bytes = paths.iter().flat_map(|path| path.as_os_str().as_encoded_bytes());
    format!("{name}-{:016x}", hash(bytes))
}

#[cfg(test)]
mod tests;
