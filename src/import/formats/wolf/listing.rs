//! Chooses, among the files of a folder, those that make one set. The files of a set share an
//! extension, as `MAPHEAD.WL1` and `VSWAP.WL1` do.

use std::path::{Path, PathBuf};

use super::edition::Edition;
use super::{has_any_extension, is_file_of_a_set, other_games};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::{self, Volume};

/// The extensions of Spear of Destiny's two mission packs, which are installed beside it.
const MISSION_PACKS: [&str; 2] = ["SD2", "SD3"];

pub(super) struct Listing {
    /// All that is in the folder, in order of name.
    pub files: Vec<PathBuf>,
    /// The set's `MAPHEAD`.
    pub head: PathBuf,
    /// What the set was opened by.
    pub named: PathBuf,
    pub edition: Edition,
    has_one_set: bool,
}

impl Listing {
    /// `path` is the set's folder or one of its files.
    pub fn new(volume: &Volume, path: &Path, diagnostics: &mut Diagnostics) -> Result<Self, Error> {
        if !volume.is_zipped(path) {
            path.metadata().map_err(|error| files::cannot_read(path, &error))?;
        }
        let is_folder = volume.is_folder(path);
        let mut beside =
            volume.list(if is_folder { path } else { path.parent().unwrap_or(path) })?;
        beside.retain(|file| !files::is_hidden(file));
        let heads = Vec::from_iter(with_stem(&beside, "MAPHEAD"));
        let sibling = heads.iter().find(|head| !is_folder && same_extension(head, path));
        if !is_folder && sibling.is_none() {
            other_games::refusal(path).map_or(Ok(()), Err)?;
            if !is_file_of_a_set(path) {
                let kinds = "a game's folder, a .lvl, .tmx or .udmf level, a pack, WADs, a \
                             Wolfenstein 3D set by its folder or one of its files, or a zip";
                let cause = format!("mode13 cannot open this; it opens {kinds}");
                return Err(Error::in_file(path, cause));
            }
        }
        let closest_match = || heads.iter().max_by_key(|head| likelihood(head, &beside));
        let Some(&head) = sibling.or_else(closest_match) else {
            let cause = "found no game.toml, which a game needs, or MAPHEAD file, which a \
                         Wolfenstein 3D set needs";
            let refusal = beside.iter().find_map(|file| other_games::refusal(file));
            return Err(refusal.unwrap_or_else(|| Error::in_file(path, cause)));
        };
        refuse_duplicates(head, &beside)?;
        for other in heads.iter().filter(|&&other| sibling.is_none() && other != head) {
            let advice = "name this file to open its set";
            diagnostics.warn(other, format!("not used: {} is opened; {advice}", name_of(head)));
        }
        let has_one_set = heads.len() == 1;
        let edition = Edition::of(head).unwrap_or_default();
        Ok(Self { head: head.into(), named: path.into(), edition, has_one_set, files: beside })
    }

    /// The files that the set could take as its `stem`, the likeliest first. One with another
    /// extension is among them only if it was named, or has no other set to belong to.
    pub fn candidates(&self, stem: &str) -> Result<Vec<&Path>, Error> {
        let is_own = |file: &Path| same_extension(file, &self.head);
        let mut found = Vec::from_iter(
            with_stem(&self.files, stem)
                .filter(|&file| file == self.named || is_own(file) || self.has_one_set),
        );
        found.sort_by_key(|&file| (file != self.named, !is_own(file)));
        found.first().map_or(Ok(()), |first| refuse_duplicates(first, &self.files))?;
        Ok(found)
    }

    /// Warns of the `candidates` that lost to the `chosen`, and of a choice that is only a guess.
    pub fn note_choice(&self, chosen: &Path, candidates: &[&Path], diagnostics: &mut Diagnostics) {
        if !same_extension(chosen, &self.head) {
            let head = name_of(&self.head);
            diagnostics
                .warn(chosen, format!("used with {head}, though its extension is another set's"));
        }
        for other in candidates.iter().filter(|&&other| other != chosen) {
            diagnostics.warn(other, format!("not used: {} takes its place", name_of(chosen)));
        }
    }
}

/// Of several sets, a whole one of Wolfenstein 3D's goes before a backup or another game's.
fn likelihood(head: &Path, beside: &[PathBuf]) -> [bool; 5] {
    let has = |stem| with_stem(beside, stem).any(|file| same_extension(file, head));
    [
        has("GAMEMAPS") || has("MAPTEMP"),
        other_games::game_of(head).is_none(),
        has("VSWAP"),
        Edition::of(head).is_some(),
        !has_any_extension(head, &MISSION_PACKS),
    ]
}

/// In DOS a mod's files replace the game's. Unpacked where letter case counts, both may be left.
pub(super) fn refuse_duplicates(file: &Path, beside: &[PathBuf]) -> Result<(), Error> {
    let name = file.file_name().unwrap_or_default();
    let mut alike =
        beside.iter().filter(|it| it.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name)));
    let (Some(first), Some(second)) = (alike.next(), alike.next()) else { return Ok(()) };
    let advice = format!("remove this or {}", name_of(first));
    Err(Error::in_file(
        second,
        format!("another file has this name, but for letter case; {advice}"),
    ))
}

pub(super) fn name_of(file: &Path) -> impl std::fmt::Display {
    file.file_name().unwrap_or_default().display()
}

/// An image such as `VSWAP.PNG` is not a `VSWAP` file.
fn with_stem<'a>(beside: &'a [PathBuf], stem: &str) -> impl Iterator<Item = &'a Path> {
    let beside = beside.iter().map(PathBuf::as_path);
    beside.filter(move |file| files::has_stem(file, stem) && !files::has_extension(file, "png"))
}

fn same_extension(one: &Path, other: &Path) -> bool {
    one.extension().unwrap_or_default().eq_ignore_ascii_case(other.extension().unwrap_or_default())
}
