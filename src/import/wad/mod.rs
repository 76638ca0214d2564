//! Doom WADs, and maps in UDMF text on their own.

pub(super) mod art;
#[cfg(feature = "cli")]
mod atlas;
mod build;
mod contents;
mod freedoom;
mod level;
pub(super) mod lumps;
mod map;
mod order;
mod specials;
mod summary;

use std::borrow::Cow;
use std::path::Path;

use self::art::WadArt;
#[cfg(feature = "cli")]
pub(super) use self::atlas::Atlas;
use self::build::{Style, Wardrobe};
use self::contents::Entry;
#[cfg(feature = "cli")]
pub use self::freedoom::find as find_wad;
pub(super) use self::level::Level;
use self::lumps::Wad;
use self::map::Map;
#[cfg(feature = "cli")]
pub(super) use self::map::point;
use self::summary::Summary;
use super::draft::Draft;
use super::files::{Volume, begins_with};
use super::game::Game;
use super::rulebook::Rulebook;
use super::{Error, MapInfo, files};

/// The built-in songs that maps take in turn.
const SONGS: [&str; 4] = ["foundry", "cellars", "tower", "gatehouse"];
const ENDING: &str = "You have come to the end of the episode.";

/// Some WADs, of which the later override the earlier.
pub(super) struct Set {
    pub title: String,
    pub art: WadArt,
    /// Those of the PWADs come first.
    maps: Vec<Entry>,
    rules: Rulebook,
}

fn is_iwad(path: &Path) -> bool {
    begins_with(path, b"IWAD")
}

/// Whether a file is a WAD by its first bytes, or claims to be one by its name.
pub(super) fn is_wad(path: &Path) -> bool {
    is_iwad(path)
        || begins_with(path, b"PWAD")
        || files::has_extension(path, "wad") && !path.is_dir()
}

/// Whether a file is named as a map's text.
pub(super) fn is_udmf(path: &Path) -> bool {
    let has_the_name = files::has_extension(path, "udmf") || files::has_stem(path, "TEXTMAP");
    has_the_name && !path.is_dir() && !is_wad(path)
}

impl Set {
    /// Opens WADs and maps' texts, in load order.
    pub fn open(
        volume: &Volume,
        paths: &[&Path],
        game: &Game,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let (mut wads, mut maps, mut summary) = (Vec::new(), Vec::new(), Summary::default());
        for &path in paths {
            if ["deh", "bex"].iter().any(|patch| files::has_extension(path, patch)) {
                volume.read(path)?;
                summary.note_patch();
            } else if is_udmf(path) {
                let text = files::decode_text(&volume.read(path)?);
                maps.push(Entry::of_text(&path.display().to_string(), text));
            } else {
                let wad = Wad::open_in(volume, path)?;
                maps.extend(contents::maps_in(&wad)?);
                summary.note_lumps(&wad);
                wads.push(wad);
            }
        }
        Self::of(paths, wads, maps, summary, game, warnings)
    }

    /// The map in a text that is not in our own namespace. Errors call it `file`.
    pub fn of_text(
        file: &str,
        text: &str,
        game: &Game,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let maps = vec![Entry::of_text(file, text.into())];
        Self::of(&[Path::new(file)], Vec::new(), maps, Summary::default(), game, warnings)
    }

    fn of(
        paths: &[&Path],
        mut wads: Vec<Wad>,
        mut maps: Vec<Entry>,
        mut summary: Summary,
        game: &Game,
        warnings: &mut Vec<String>,
    ) -> Result<Self, Error> {
        // As in Doom, a game goes under its patches wherever it is named.
        wads.sort_by_key(|wad| !wad.is_iwad);
        maps = order::arrange(maps);
        let named = maps.first().map_or(paths[0], |map| &map.file).to_owned();
        if !wads.iter().any(|wad| wad.is_iwad) {
            let found = freedoom::choose(&named, &wads, &maps, game, warnings);
            let art = found.as_ref().map_or_else(
                || {
                    "no Freedoom is installed, so what it lacks is drawn with the built-in art"
                        .into()
                },
                |iwad| format!("using {}", iwad.path.display()),
            );
            warnings.push(format!("{}: no IWAD was given; {art}", named.display()));
            if let Some(iwad) = found {
                if maps.is_empty() {
                    maps = order::arrange(contents::maps_in(&iwad)?);
                }
                wads.insert(0, iwad);
            }
        }
        if maps.is_empty() {
            return Err(Error::in_file(&named, "there is no map in it"));
        }

        let title = named.file_stem().unwrap_or_default().to_string_lossy();
        let set = Self {
            title: super::error::printable(&title),
            art: WadArt::new(&wads, warnings),
            maps,
            rules: files::parse_toml("rules.toml", include_str!("rules.toml"))?,
        };
        // Without a game's art, all its textures would be listed.
        let art = Some(&set.art).filter(|_| wads.iter().any(|wad| wad.is_iwad));
        // Whoever opens a PWAD's maps has no use for news of the IWAD's. A map that cannot be read
        // says why when it is asked for.
        let own = set.maps[..set.own_maps()].iter();
        for (entry, map) in own.filter_map(|it| Some((it, it.read(game).ok()?))) {
            summary.note_map(entry, &map, &set.rules, art);
        }
        warnings.extend(summary.text().map(|text| format!("{}: {text}", named.display())));
        Ok(set)
    }

    pub fn map_count(&self) -> usize {
        self.maps.len()
    }

    /// How many maps the PWADs have or, if they have none, the IWAD.
    pub fn own_maps(&self) -> usize {
        self.maps.iter().take_while(|map| map.is_in_iwad() == self.maps[0].is_in_iwad()).count()
    }

    /// Where a map's parts are in its file. Faults that can be read past go in `remarks`.
    #[cfg(feature = "cli")]
    pub fn atlas(
        &self,
        index: usize,
        game: &Game,
        remarks: &mut super::Remarks,
    ) -> Result<Atlas, Error> {
        let entry = &self.maps[index];
        let map = entry.read_leniently(game, remarks)?;
        Ok(Atlas::new(entry.file.display().to_string(), &entry.name, &map))
    }

    pub fn map_name(&self, index: usize) -> &str {
        &self.maps[index].name
    }

    pub fn info(&self, index: usize, game: &Game) -> Result<MapInfo, Error> {
        let map = self.maps[index].read(game)?;
        Ok(build::info(&map, &self.style(index, &map, game)))
    }

    pub fn draft(&self, index: usize, game: &Game) -> Result<Draft, Error> {
        let (entry, map) = (&self.maps[index], self.maps[index].read(game)?);
        build::draft(&map, &self.style(index, &map, game), ENDING)
            .map_err(|cause| entry.error(cause))
    }

    fn style<'a>(&'a self, index: usize, map: &'a Map, game: &'a Game) -> Style<'a> {
        let name = self.map_name(index);
        let (rules, wardrobe) = match &map.settings {
            Some(_) => (&game.rules, Wardrobe::BuiltIn(game)),
            None => (&self.rules, Wardrobe::Wad(&self.art)),
        };
        let settings = map.settings.as_ref().map_or_else(
            || Cow::Owned(build::doom(self.art.sky_tile(name), SONGS[index % SONGS.len()])),
            Cow::Borrowed,
        );
        Style { name, settings, rules, wardrobe }
    }

    pub fn next_map(&self, index: usize, secret: bool) -> Option<usize> {
        order::next(&self.maps, index, secret)
    }
}
