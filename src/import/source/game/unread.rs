//! Finds the files in a game's folder that look as if they were meant for it, but are not read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::manifest::{PALETTE_KINDS, is_level};
use super::{LEVEL_KINDS, MANIFEST};
use crate::import::assets::built_in::{RULES, built_in_file};
use crate::import::assets::custom::ART_FOLDERS;
use crate::import::files::{self, Folder, closest_match};
use crate::import::formats::tiled::JSON_KINDS;

const LEVELS: &str = "levels";
/// Extensions of level formats that a game cannot use.
const FOREIGN_LEVELS: [&str; 1] = ["wad"];
/// Other names that people give to our folders.
const SYNONYMS: [(&str, &str); 5] = [
    ("maps", LEVELS),
    ("walls", "textures"),
    ("sfx", "sounds"),
    ("audio", "sounds"),
    ("songs", "music"),
];
/// What the names of notes, and of systems' own files, begin with.
const NOTES: [&str; 10] = [
    "readme",
    "license",
    "licence",
    "copying",
    "credits",
    "authors",
    "notes",
    "todo",
    "thumbs.db",
    "desktop.ini",
];
/// The extensions of editors' projects and backups, and of documents.
const PROJECTS: [&str; 23] = [
    "xcf",
    "psd",
    "kra",
    "ora",
    "pdn",
    "ase",
    "aseprite",
    "pxo",
    "blend",
    "aup",
    "aup3",
    "sfxr",
    "tsx",
    "tx",
    "tsj",
    "tj",
    "tiled-project",
    "tiled-session",
    "world",
    "dbs",
    "bak",
    "swp",
    "md",
];
/// Symbolic links can form a cycle.
const MAX_ENTRIES: usize = 50_000;

/// Any more are only counted.
pub(crate) const MAX_NAMED: usize = 30;

/// A file or a folder, and why it is not used.
pub(crate) type UnusedFile = (PathBuf, String);

pub(crate) struct UnreadSearch<'a> {
    pub folder: &'a Folder,
    pub root: &'a Path,
    /// The manifest, the rules, the palette and the levels.
    pub read: HashSet<&'a Path>,
    /// The names of the levels that are left out on purpose. With `None`, any may be.
    pub excused: Option<HashSet<String>>,
}

fn name_of(path: &Path) -> String {
    files::folded(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn is_of(path: &Path, kinds: &[&str]) -> bool {
    kinds.iter().any(|kind| files::has_extension(path, kind))
}

/// Whether nobody would expect a game to read it.
fn is_incidental(path: &Path) -> bool {
    let name = name_of(path);
    files::is_hidden(path)
        || name.ends_with(['~', '#'])
        || is_of(path, &PROJECTS)
        || NOTES.iter().any(|start| name.starts_with(start)) && !is_of(path, &LEVEL_KINDS)
}

/// Advice for a name such as `b.lvl.txt`: Notepad adds the `.txt`, and Windows hides it.
fn second_extension(path: &Path, kinds: &[&str]) -> Option<String> {
    let stem = Path::new(path.file_stem()?);
    is_of(stem, kinds).then(|| format!("it has a second extension; call it {}", stem.display()))
}

impl UnreadSearch<'_> {
    pub fn unused_files(&self) -> Vec<UnusedFile> {
        let mut unused_files = Vec::new();
        let mut budget = MAX_ENTRIES;
        for path in self.entries(self.root) {
            match self.folder.is_folder(&path) {
                true => unused_files.extend(self.in_folder(&path, &mut budget)),
                false => unused_files.extend(self.at_root(&path).map(|cause| (path, cause))),
            }
        }
        unused_files
    }

    fn entries(&self, folder: &Path) -> impl Iterator<Item = PathBuf> {
        let entries = self.folder.entries(folder).into_iter();
        entries.filter(|path| !is_incidental(path) && !self.read.contains(path.as_path()))
    }

    /// The files in a folder and in those within it, until `budget` runs out.
    fn files_under(&self, folder: &Path, budget: &mut usize) -> Vec<PathBuf> {
        let mut files = Vec::new();
        let mut folders = vec![folder.to_owned()];
        while let Some(folder) = folders.pop().filter(|_| *budget > 0) {
            for path in self.entries(&folder) {
                *budget = budget.saturating_sub(1);
                if self.folder.is_folder(&path) { &mut folders } else { &mut files }.push(path);
            }
        }
        files
    }

    fn at_root(&self, path: &Path) -> Option<String> {
        let name = name_of(path);
        let stem = name.split('.').next().unwrap_or_default();
        let is_text = path.extension().is_none() || is_of(path, &["toml", "txt", "tml", "ini"]);
        let is_rules = is_text && closest_match(stem, ["rules"]).is_some();
        let is_art = |(subfolder, kind): &(&str, &str)| {
            files::has_extension(path, kind)
                && (*kind != "png" || built_in_file(&format!("{subfolder}/{name}")).is_some())
        };
        if is_rules || name.starts_with(MANIFEST) {
            Some(format!("only {} is read", if is_rules { RULES } else { MANIFEST }))
        } else if is_of(path, &PALETTE_KINDS) || stem == "palette" && !is_of(path, &["png"]) {
            Some(
                "the palette is the one that game.toml names, or else palette.gpl, .pal or .act"
                    .into(),
            )
        } else if let Some((subfolder, _)) = ART_FOLDERS.into_iter().find(is_art) {
            Some(format!("it goes in the folder `{subfolder}`"))
        } else {
            self.as_level(path)
        }
    }

    /// Why a file is not played, if it looks like a level.
    fn as_level(&self, path: &Path) -> Option<String> {
        if !is_level(self.folder, path) {
            return second_extension(path, &[&LEVEL_KINDS[..], &JSON_KINDS].concat());
        }
        let excused = self.excused.as_ref()?;
        let stem = name_of(Path::new(path.file_stem()?));
        let is_listed_elsewhere = |other: &&Path| other.file_stem() == path.file_stem();
        if excused.contains(&name_of(path))
            || excused.contains(&stem) && !self.read.iter().any(is_listed_elsewhere)
        {
            return None;
        }
        let subfolder = self.folder.find(self.root, LEVELS).ok().flatten();
        Some(match path.parent() == subfolder.as_deref() {
            true => {
                "`levels` in game.toml leaves it out; list it, or name it in a comment there".into()
            }
            false => "move it to the folder `levels`, or list its path in game.toml".into(),
        })
    }

    /// The unread files in one of the root's folders.
    fn in_folder(&self, folder: &Path, budget: &mut usize) -> Vec<UnusedFile> {
        let name = name_of(folder);
        let names = ART_FOLDERS.map(|(subfolder, _)| subfolder).into_iter().chain([LEVELS]);
        let synonym = SYNONYMS.into_iter().find(|&(other, _)| other == name);
        let Some(subfolder) =
            closest_match(&name, names).or(synonym.map(|(_, subfolder)| subfolder))
        else {
            return Vec::new();
        };
        let files = self.files_under(folder, budget);
        let is_read =
            self.folder.find(self.root, subfolder).ok().flatten().as_deref() == Some(folder);
        let has_listed_level = self.read.iter().any(|path| path.starts_with(folder));
        if !is_read && !has_listed_level {
            let cause = format!("the folder that is read is called `{subfolder}`");
            return Vec::from_iter((!files.is_empty()).then(|| (folder.into(), cause)));
        }
        let kinds = ART_FOLDERS.into_iter().filter(|&(other, _)| other == subfolder);
        let kinds = Vec::from_iter(kinds.map(|(_, kind)| kind));
        let cause = |path: &Path| match kinds[..] {
            [_, ..] if !is_of(path, &kinds) => second_extension(path, &kinds)
                .or_else(|| Some(format!("the files in {subfolder} are .{}", kinds.join(" or .")))),
            [_, ..] => (path.parent() != Some(folder))
                .then(|| format!("folders within `{subfolder}` are not read; move it up")),
            // Pictures there are for Tiled.
            [] => self.as_level(path).or_else(|| {
                let is_text = path.extension().is_none_or(|kind| {
                    let kinds =
                        ["lvl", "level", "map", "txt", "xml"].into_iter().chain(FOREIGN_LEVELS);
                    closest_match(&kind.to_string_lossy(), kinds).is_some()
                });
                (is_text && !is_of(path, &LEVEL_KINDS) && !is_of(path, &JSON_KINDS))
                    .then(|| "a level is a .lvl, .tmx, .tmj or .udmf file".into())
            }),
        };
        files.into_iter().filter_map(|path| cause(&path).map(|cause| (path, cause))).collect()
    }
}
