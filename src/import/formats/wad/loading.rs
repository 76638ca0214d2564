//! Opens WADs in load order, and lays them over a game.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::build::Compatibility;
use super::contents::{self, MapEntry};
use super::definitions::Definitions;
use super::episodes::{self, WadEpisode};
use super::summary::Summary;
use super::{WadSet, details, foreign, freedoom, interface, is_udmf, iwad, order, pk3, pk3_lumps};
use crate::import::assets::GameAssets;
use crate::import::assets::wad::WadArt;
use crate::import::error::{Error, printable};
use crate::import::files::wad::Wad;
use crate::import::files::{self, Volume};

/// What has been read, in load order.
#[derive(Default)]
struct Loaded<'a> {
    wads: Vec<Wad>,
    maps: Vec<MapEntry>,
    /// The `DeHackEd` patches that are files of their own.
    patches: Vec<(&'a Path, Vec<u8>)>,
    /// The root folders of the PK3s.
    pk3s: &'a [PathBuf],
    /// The files of resource folders.
    inputs: Vec<PathBuf>,
    summary: Summary,
}

impl WadSet {
    /// Opens one or more `paths` in load order: WADs, maps' texts, `DeHackEd` patches, and the roots
    /// of `pk3s`, which some of the others may be in.
    pub fn open(
        volume: &Volume,
        paths: &[&Path],
        pk3s: &[PathBuf],
        game: &GameAssets,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let mut loaded = Loaded { pk3s, ..Loaded::default() };
        let mut unreadable = Vec::new();
        let all_paths = HashSet::from_iter(paths.iter().copied());
        for &path in paths {
            if loaded.is_pk3(path) {
                let (wad, inputs) =
                    pk3_lumps::read(volume, path, &all_paths, loaded.summary.of(path))?;
                loaded.wads.push(wad);
                loaded.inputs.extend(inputs);
            } else if pk3::is_dehacked(path) {
                loaded.patches.push((path, volume.read(path)?));
            } else if !is_udmf(path) {
                let wad = Wad::open_in(volume, path)?;
                match foreign::why_unreadable(&wad) {
                    Some(cause) => unreadable.push(Error::in_file(path, cause)),
                    None => loaded.wads.push(wad),
                }
            }
        }
        iwad::identify(&mut loaded.wads);
        loaded.find_maps(volume, paths)?;
        if let Some(error) = unreadable.first()
            && loaded.maps.iter().all(MapEntry::is_in_iwad)
        {
            return Err(error.clone());
        }
        warnings.extend(unreadable.iter().map(Error::to_string));
        let first = loaded.owner(paths[0]);
        loaded.into_set(first, game, warnings)
    }

    /// The map in a text that is not in our own namespace. Errors call it `file`.
    pub fn of_text(
        file: &str,
        text: &str,
        game: &GameAssets,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let loaded =
            Loaded { maps: vec![MapEntry::of_text(file, text.into())], ..Loaded::default() };
        loaded.into_set(Path::new(file), game, warnings)
    }
}

impl Loaded<'_> {
    fn is_pk3(&self, path: &Path) -> bool {
        self.pk3s.iter().any(|root| root == path)
    }

    /// The PK3 that a file is in, or else that file.
    fn owner<'f>(&self, file: &'f Path) -> &'f Path {
        file.ancestors().find(|folder| self.is_pk3(folder)).unwrap_or(file)
    }

    /// Finds the maps of those `paths` that are its WADs or are texts.
    fn find_maps(&mut self, volume: &Volume, paths: &[&Path]) -> Result<(), Error> {
        let mut wads = self.wads.iter().peekable();
        for &path in paths {
            if let Some(wad) = wads.next_if(|wad| wad.path == path) {
                if self.is_pk3(path) {
                    continue;
                }
                let mut maps = contents::maps_in(wad)?;
                // Editors mark every map of a PK3 alike, since ports go by the file's name.
                if let [only] = &mut maps[..]
                    && pk3::root_of_map(path) == Some(self.owner(path))
                {
                    only.name = contents::name_after(path);
                }
                self.maps.extend(maps);
            } else if is_udmf(path) {
                let text = files::decode_text(&volume.read(path)?);
                self.maps.push(MapEntry::of_text(&path.display().to_string(), text));
            }
        }
        Ok(())
    }

    /// If there is no map, messages name the file that was given `first`.
    fn into_set(
        mut self,
        first: &Path,
        game: &GameAssets,
        warnings: &mut Vec<String>,
    ) -> Result<WadSet, Error> {
        // As in Doom, the IWAD loads before the PWADs, wherever it is named.
        self.wads.sort_by_key(|wad| !wad.is_iwad);
        let has_own_maps = !self.maps.iter().all(MapEntry::is_in_iwad);
        for wad in &self.wads {
            // What a PK3 ignores goes by its files, and has been noted.
            if !self.is_pk3(&wad.path) {
                self.summary.note_wad(wad, has_own_maps);
            }
        }
        self.maps = order::arrange(std::mem::take(&mut self.maps), &mut self.summary);
        let named = self.owner(self.maps.first().map_or(first, |map| &map.file)).to_owned();
        if !self.wads.iter().any(|wad| wad.is_iwad) {
            self.add_freedoom(&named, game, warnings)?;
        }
        if self.maps.is_empty() {
            return Err(Error::in_file(&named, "there is no map in it"));
        }
        self.note_patches_with_no_map();

        let art = WadArt::new(&self.wads, warnings);
        let rules = files::parse_toml("rules.toml", include_str!("rules.toml"))?;
        let definitions = self.read_definitions();
        let mut episodes = episodes::list(&self.maps, &definitions, &art);
        if let [only] = &mut episodes[..] {
            self.begin_with(only);
        }
        // The folder `.` has a name only in its whole path.
        let whole = std::path::absolute(&named).unwrap_or(named);
        let set = WadSet {
            title: printable(&whole.file_stem().unwrap_or_default().to_string_lossy()),
            details: details::of_maps(&self.maps, &definitions, (game, &art), &mut self.summary),
            compatibility: self.compatibility(),
            maps: std::mem::take(&mut self.maps),
            inputs: std::mem::take(&mut self.inputs),
            interface: interface::of_art(&art)?,
            art,
            episodes,
            rules,
        };
        let has_game = self.wads.iter().any(|wad| wad.is_iwad);
        // The IWAD's maps get no warnings when a PWAD has maps. A map that cannot be read says why
        // when it is asked for.
        let own = set.maps.iter().zip(&set.details).take(set.own_maps());
        for (entry, details) in own {
            let Ok(map) = entry.read(game) else { continue };
            let (file, sky) = (self.owner(&entry.file), details.sky.as_deref());
            self.summary.note_map(file, (entry, sky), &map, &set.rules, &set.art, has_game);
        }
        self.summary.note_art(&set.art);
        let songs = set.details.iter().take(set.own_maps()).flat_map(|it| it.songs.lumps());
        self.summary.note_songs(&set.art, songs.collect());
        warnings.extend(self.summary.warnings());
        Ok(set)
    }

    fn read_definitions(&mut self) -> Definitions {
        let mut definitions = Definitions::default();
        self.wads.iter().for_each(|wad| definitions.read_wad(wad, &mut self.summary));
        for (file, bytes) in &self.patches {
            definitions.read_patch(file, bytes, &mut self.summary);
        }
        definitions
    }

    /// With no choice of episode a new game begins at the first map, so that must be the episode's.
    fn begin_with(&mut self, episode: &mut WadEpisode) {
        if self.maps[episode.first_map].is_in_iwad() == self.maps[0].is_in_iwad() {
            self.maps[..=episode.first_map].rotate_right(1);
            episode.first_map = 0;
        }
    }

    fn add_freedoom(
        &mut self,
        beside: &Path,
        game: &GameAssets,
        warnings: &mut Vec<String>,
    ) -> Result<(), Error> {
        let found = freedoom::choose(beside, &self.wads, &self.maps, game, warnings);
        let art = found.as_ref().map_or_else(
            || "no Freedoom is installed, so what it lacks is drawn with the built-in art".into(),
            |iwad| format!("using {}", iwad.path.display()),
        );
        warnings.push(format!("{}: no IWAD was given; {art}", beside.display()));
        if let Some(iwad) = found {
            if self.maps.is_empty() {
                self.maps = order::arrange(contents::maps_in(&iwad)?, &mut self.summary);
            }
            self.wads.insert(0, iwad);
        }
        Ok(())
    }

    /// What the last `COMPLVL` says. An IWAD's does not speak for a PWAD's maps.
    fn compatibility(&self) -> Option<Compatibility> {
        let is_iwads = self.maps[0].is_in_iwad();
        let mut wads = self.wads.iter().rev().filter(|wad| is_iwads || !wad.is_iwad);
        wads.find_map(|wad| {
            Compatibility::named(wad.bytes(wad.lumps().iter().rfind(|it| it.name == "COMPLVL")?))
        })
    }

    /// Beside a PWAD with maps, one with none is a resource WAD, and needs no warning.
    fn note_patches_with_no_map(&mut self) {
        let Some(shown) = self.maps.first().filter(|map| map.is_in_iwad()) else { return };
        let sentence = format!("it has no map, so those of {} are shown", shown.file.display());
        let patches = self.wads.iter().filter(|wad| !wad.is_iwad).map(|wad| &wad.path);
        for patch in patches {
            let file = self.owner(patch);
            self.summary.of(file).sentences.insert(sentence.clone());
        }
    }
}
