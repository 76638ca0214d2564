//! Chooses, among the files of a folder, those that make one set. The files of a set share an
//! extension, as `MAPHEAD.WL1` and `VSWAP.WL1` do. Those of its mods come before its own.

use std::path::{Path, PathBuf};

use super::edition::Edition;
use super::mods::Mod;
use super::{has_any_extension, is_file_of_a_set, is_overrides_file, other_games};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::{self, Volume};

/// The extensions of Spear of Destiny's two mission packs, which are installed beside it.
const MISSION_PACKS: [&str; 2] = ["SD2", "SD3"];

pub(super) struct Listing {
    /// All that is in the game's folder, in order of name.
    pub files: Vec<PathBuf>,
    /// In load order.
    pub mods: Vec<Mod>,
    /// The `MAPHEAD` that is read: that of the last mod which has one, or else the game's.
    pub head: PathBuf,
    game_head: PathBuf,
    /// What the set was opened by.
    pub named: PathBuf,
    pub edition: Edition,
    has_one_set: bool,
}

impl Listing {
    /// `path` is the set's folder or one of its files.
    pub fn new(
        volume: &Volume,
        path: &Path,
        mods: Vec<Mod>,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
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
                let kinds = "a game's folder, a .lvl, .tmx, .tmj or .udmf level, a pack, WADs, a \
                             Wolfenstein 3D set by its folder or one of its files, or a zip";
                let cause = format!("mode13 cannot open this; it opens {kinds}");
                return Err(Error::in_file(path, cause));
            }
        }
        let closest_match = || heads.iter().max_by_key(|head| likelihood(head, &beside, &mods));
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
        let (head, game_head) = (head.into(), head.into());
        let named = path.into();
        let mut listing =
            Self { files: beside, mods, head, game_head, named, edition, has_one_set };
        listing.take_head_of_mods(diagnostics)?;
        Ok(listing)
    }

    /// The maps say which of the two games it is, and a mod cannot give them the other's sprites.
    fn take_head_of_mods(&mut self, diagnostics: &mut Diagnostics) -> Result<(), Error> {
        let game = self.edition;
        if let Some(head) = self.of_mods(&["MAPHEAD"])?.first().map(PathBuf::from) {
            self.edition = Edition::of(&head).unwrap_or(game);
            self.head = head;
            if with_stem(&self.files, "VSWAP").next().is_none() && self.is_modded("VSWAP")? {
                let advice = "name the game first, and then its mods";
                diagnostics.warn(&self.named, format!("its maps are all replaced; {advice}"));
            }
        }
        let Some(&vswap) = self.candidates("VSWAP")?.first() else { return Ok(()) };
        let art = Edition::of(vswap).unwrap_or(game);
        if art != self.edition && (self.is_modded("MAPHEAD")? || self.is_modded("VSWAP")?) {
            let [maps, art] = [self.edition, art].map(Edition::title);
            let cause =
                format!("these are maps of {maps}, but {} is art of {art}", vswap.display());
            return Err(Error::in_file(&self.head, format!("{cause}; a mod needs its own game")));
        }
        Ok(())
    }

    fn is_modded(&self, stem: &str) -> Result<bool, Error> {
        self.of_mods(&[stem]).map(|files| !files.is_empty())
    }

    /// The files with any of these `stems` in the last mod that has one.
    pub fn of_mods(&self, stems: &[&str]) -> Result<Vec<&Path>, Error> {
        for each in self.mods.iter().rev() {
            let found = stems.iter().filter_map(|stem| each.file(stem, &self.head).transpose());
            let found = found.collect::<Result<Vec<_>, _>>()?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    /// Whether two files are both the game's, or both of one mod.
    pub fn came_together(&self, files: [&Path; 2]) -> bool {
        let mod_of = |file| self.mods.iter().rposition(|it| it.data().any(|own| own == file));
        mod_of(files[0]) == mod_of(files[1])
    }

    /// The game's `tiles.toml`, and then each mod's.
    pub fn overrides_files(&self) -> Result<Vec<&Path>, Error> {
        let own = self.files.iter().find(|file| is_overrides_file(file));
        own.map_or(Ok(()), |file| refuse_duplicates(file, &self.files))?;
        let of_mods = self.mods.iter().filter_map(|it| it.overrides_file(&self.head).transpose());
        own.map(|file| Ok(file.as_path())).into_iter().chain(of_mods).collect()
    }

    /// The files that the set could take as its `stem`, the likeliest first. One with another
    /// extension is among them only if it was named, or has no other set to belong to.
    pub fn candidates(&self, stem: &str) -> Result<Vec<&Path>, Error> {
        if self.is_modded(stem)? {
            return self.of_mods(&[stem]);
        }
        let is_own = |file: &Path| same_extension(file, &self.game_head);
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
        if self.came_together([chosen, &self.game_head]) && !same_extension(chosen, &self.game_head)
        {
            let head = name_of(&self.game_head);
            diagnostics
                .warn(chosen, format!("used with {head}, though its extension is another set's"));
        }
        for other in candidates.iter().filter(|&&other| other != chosen) {
            diagnostics.warn(other, format!("not used: {} takes its place", name_of(chosen)));
        }
    }
}

/// Of several sets, a whole one of Wolfenstein 3D's goes before a backup or another game's, and
/// the one that the `mods` were made for before the others.
fn likelihood(head: &Path, beside: &[PathBuf], mods: &[Mod]) -> [bool; 7] {
    let modded = || mods.iter().flat_map(Mod::data);
    let has = |stem| with_stem(beside, stem).any(|file| same_extension(file, head));
    [
        has("GAMEMAPS") || has("MAPTEMP"),
        other_games::game_of(head).is_none(),
        has("VSWAP"),
        Edition::of(head).is_some(),
        modded().any(|file| Edition::of(file) == Edition::of(head)),
        modded().any(|file| same_extension(file, head)),
        !has_any_extension(head, &MISSION_PACKS),
    ]
}

/// In DOS a mod's files replace the game's. Unpacked where letter case counts, both may be left.
pub(super) fn refuse_duplicates(file: &Path, beside: &[PathBuf]) -> Result<(), Error> {
    let name = file.file_name().unwrap_or_default();
    let mut alike = beside.iter().filter(|other| {
        other.parent() == file.parent()
            && other.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name))
    });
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

pub(super) fn same_extension(one: &Path, other: &Path) -> bool {
    one.extension().unwrap_or_default().eq_ignore_ascii_case(other.extension().unwrap_or_default())
}
