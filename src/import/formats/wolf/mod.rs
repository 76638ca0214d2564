//! Sets of Wolfenstein 3D and Spear of Destiny: `MAPHEAD`, `GAMEMAPS` or `MAPTEMP`, and perhaps
//! `VSWAP`, `AUDIOHED` and `AUDIOT`, a palette and `tiles.toml`. Mods may be laid over a set.

mod audio;
mod build;
mod carmack;
mod edition;
mod episodes;
mod executable;
mod graphics;
mod holowalls;
mod listing;
mod lzexe;
mod maps;
mod mods;
mod order;
pub(crate) mod other_games;
pub(crate) mod overrides;
mod palette;
mod parser;
mod rlew;
pub(crate) mod single_map;
mod summary;
pub(crate) mod tiles;
mod vgagraph;

use std::path::{Path, PathBuf};

use mode13_palette::Palette;

use self::audio::AudioTable;
use self::edition::Edition;
use self::graphics::Graphics;
use self::listing::Listing;
use self::maps::MapFile;
pub(crate) use self::maps::WolfMap;
use self::mods::Mod;
use self::tiles::{PlaneObject, PlaneTile, TileOverrides, TileTable};
use crate::import::assets::audiot::Audiot;
use crate::import::assets::vswap::Vswap;
use crate::import::builder::LevelBuilder;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::{self, Volume};
use crate::import::info::{MapInfo, Shape};
use crate::import::options::Options;
use crate::import::rules::Rulebook;

/// The width and the height of the original's maps.
#[cfg(feature = "cli")]
pub(crate) const SIDE: usize = 64;

/// Files of a set, by any of which it can be opened.
const STEMS: [&str; 9] = [
    "MAPHEAD", "GAMEMAPS", "MAPTEMP", "VSWAP", "AUDIOHED", "AUDIOT", "VGADICT", "VGAGRAPH",
    "VGAHEAD",
];

/// Extensions that no file of a set has, whatever its stem.
const ARCHIVES: [&str; 3] = ["wad", "pk3", "zip"];

pub(crate) struct WolfSet {
    edition: Edition,
    maps: MapFile,
    /// Without it, the built-in art stands in.
    pub art: Option<(Vswap, Palette)>,
    /// Without it, the built-in songs and sounds do.
    pub audio: Option<Audiot>,
    audio_table: AudioTable,
    graphics: Graphics,
    pub tiles: TileTable,
    rules: Rulebook,
    /// The warning of numbers with no meaning, in place of which `mode13 check` says where each is.
    pub unknown_numbers: Option<String>,
    /// The files that it was, or could have been, read from.
    pub inputs: Vec<PathBuf>,
}

impl WolfSet {
    /// `path` is the set's folder or one of its files, and `mods` are in load order.
    pub fn open(
        volume: &Volume,
        path: &Path,
        mods: &[&Path],
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let mods = Mod::all(volume, mods)?;
        let listing = Listing::new(volume, path, mods, diagnostics)?;
        let Some(warning) = other_games::warning(&listing.head) else {
            let mut set = Self::of_listing(volume, &listing, options, diagnostics)?;
            set.summarise(diagnostics);
            return Ok(set);
        };
        diagnostics.warn(&listing.head, warning);
        let set = Self::of_listing(volume, &listing, options, diagnostics);
        set.map_err(|fault| other_games::refusal(&listing.head).unwrap_or(fault))
    }

    fn of_listing(
        volume: &Volume,
        listing: &Listing,
        options: &Options,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let maps = open_maps(volume, listing, diagnostics)?;
        let art = open_art(volume, listing, options, diagnostics)?;
        let graphics = Graphics::open(volume, listing, art.as_ref().map(|it| &it.1), diagnostics)?;
        let edition = listing.edition;
        let audio_table = AudioTable::of(edition)?;
        let audio = audio_table.open(volume, listing, diagnostics)?;
        let (mut rules, mut tiles) = edition.tables()?;
        for file in listing.overrides_files()? {
            let (name, text) =
                (file.display().to_string(), files::decode_text(&volume.read(file)?));
            tiles.lay_over(TileOverrides::parse(&name, &text, &mut rules, diagnostics));
        }
        let own = listing.files.iter().filter(|file| is_file_of_a_set(file));
        let inputs = own.chain(listing.mods.iter().flat_map(|it| &it.files)).cloned().collect();
        Ok(Self {
            edition,
            maps,
            art,
            audio,
            audio_table,
            graphics,
            tiles,
            rules,
            unknown_numbers: None,
            inputs,
        })
    }

    /// The name of the game that it is of.
    pub fn title(&self) -> &'static str {
        self.edition.title()
    }

    /// The file that the maps are in.
    pub fn file(&self) -> &Path {
        &self.maps.path
    }

    pub fn map(&self, index: usize) -> Result<WolfMap, Error> {
        self.maps.read(index)
    }

    pub fn map_count(&self) -> usize {
        self.maps.count()
    }

    fn is_monster(&self, name: &str) -> bool {
        self.rules.thing(name).is_some_and(|thing| thing.is_monster())
    }

    pub fn info(&self, index: usize) -> Result<MapInfo, Error> {
        let map = self.map(index)?;
        let WolfMap { width, height, .. } = map;
        let count = |plane: &[u16], is: &dyn Fn(u16) -> bool| {
            plane.iter().filter(|&&tile| is(tile)).count()
        };
        Ok(MapInfo {
            start: self.tiles.start(&map),
            monsters: count(
                &map.objects,
                &|tile| matches!(self.tiles.object(tile), Some(PlaneObject::Thing { name, .. }) if self.is_monster(&name)),
            ),
            shape: Shape::Grid {
                width,
                height,
                walls: count(&map.structure, &|tile| self.tiles.structure(tile).is_wall()),
                doors: count(&map.structure, &|tile| {
                    matches!(self.tiles.structure(tile), PlaneTile::Door { .. })
                }),
                pushwalls: count(&map.objects, &|tile| {
                    self.tiles.object(tile) == Some(PlaneObject::Pushwall)
                }),
            },
            name: map.name,
        })
    }

    pub fn build_level(&self, index: usize) -> Result<LevelBuilder, Error> {
        let map = self.map(index)?;
        build::build_level(self, &map)
            .map_err(|cause| Error::in_file(self.file(), format!("map `{}`: {cause}", map.name)))
    }
}

fn is_file_of_a_set(path: &Path) -> bool {
    let has_the_name = STEMS.iter().any(|stem| files::has_stem(path, stem));
    (has_the_name && !files::has_extension(path, "png"))
        || is_overrides_file(path)
        || ["exe", "pal"].iter().any(|extension| files::has_extension(path, extension))
}

fn is_overrides_file(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(overrides::FILE))
}

fn is_palette_file(path: &Path) -> bool {
    has_any_extension(path, &["pal", "gpl", "act"])
}

fn has_any_extension(path: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| files::has_extension(path, extension))
}

/// An editor may leave both `GAMEMAPS` and `MAPTEMP`, and `MAPHEAD` has the offsets of only one.
fn open_maps(
    volume: &Volume,
    listing: &Listing,
    diagnostics: &mut Diagnostics,
) -> Result<MapFile, Error> {
    let kinds = match &listing.of_mods(&["GAMEMAPS", "MAPTEMP"])?[..] {
        [] => vec![listing.candidates("GAMEMAPS")?, listing.candidates("MAPTEMP")?],
        modded => Vec::from_iter(modded.iter().map(|&file| vec![file])),
    };
    let open =
        |file: &Path| MapFile::open(volume, &listing.head, file, files::has_stem(file, "GAMEMAPS"));
    let firsts = kinds.iter().filter_map(|files| files.first().copied());
    let mut opened = firsts.map(open).collect::<Result<Vec<_>, _>>()?;
    opened.sort_by_cached_key(|maps| (maps.read(0).is_err(), maps.path != listing.named));
    let Some(maps) = opened.into_iter().next() else {
        return Err(Error::in_file(&listing.head, "found no GAMEMAPS or MAPTEMP file beside it"));
    };
    if !listing.came_together([&listing.head, &maps.path])
        && (0..maps.count()).any(|index| maps.read(index).is_err())
    {
        let cause = format!("its offsets are not those of the maps in {}", maps.path.display());
        let advice = "a mod that changes maps needs both its MAPHEAD and its GAMEMAPS or MAPTEMP";
        return Err(Error::in_file(&listing.head, format!("{cause}; {advice}")));
    }
    listing.note_choice(&maps.path, &kinds.concat(), diagnostics);
    Ok(maps)
}

fn open_art(
    volume: &Volume,
    listing: &Listing,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Result<Option<(Vswap, Palette)>, Error> {
    let given = options.palette.as_deref().map(|file| palette::read(volume, file)).transpose()?;
    let candidates = listing.candidates("VSWAP")?;
    let Some(file) = candidates.first() else {
        diagnostics.warn(&listing.head, "its set has no VSWAP file, so the art is the built-in");
        let beside = palette::files_in(&listing.files).filter(|_| given.is_none());
        for unused in beside.chain(options.palette.as_deref()) {
            diagnostics.warn(unused, "not used: the built-in art has its own palette");
        }
        return Ok(None);
    };
    listing.note_choice(file, &candidates, diagnostics);
    let vswap = Vswap::open(volume, file)?;
    let found = if given.is_some() { given } else { palette::find(volume, listing, diagnostics)? };
    let Some(palette) = found else {
        let advice = "put WOLF3D.EXE or a .pal file beside it, or give --palette";
        diagnostics
            .warn(file, format!("no palette was found, so the art is the built-in; {advice}"));
        return Ok(None);
    };
    if vswap.is_high_resolution() {
        diagnostics.warn(file, "its pictures are 128×128, and are drawn at 64×64");
    }
    Ok(Some((vswap, palette)))
}

/// Whether a file holds the maps or the art of a Wolfenstein 3D set.
pub(crate) fn is_wolf_data(path: &Path) -> bool {
    let stems = ["MAPHEAD", "GAMEMAPS", "MAPTEMP", "VSWAP"];
    !has_any_extension(path, &ARCHIVES) && stems.iter().any(|stem| files::has_stem(path, stem))
}

/// Whether a path opens a set: it is a folder with such data, or one of the set's files in it.
pub(crate) fn is_set(volume: &Volume, path: &Path) -> bool {
    let is_folder = volume.is_folder(path);
    let beside = volume.list(if is_folder { path } else { path.parent().unwrap_or(path) });
    let is_archive = has_any_extension(path, &ARCHIVES);
    beside.unwrap_or_default().iter().filter(|file| is_wolf_data(file)).any(|data| {
        is_folder || !is_archive && (is_file_of_a_set(path) || listing::same_extension(data, path))
    })
}
