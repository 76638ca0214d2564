//! Wolfenstein 3D sets: `MAPHEAD`, `GAMEMAPS` or `MAPTEMP`, and perhaps `VSWAP`, a palette and
//! `tiles.toml`.

#[cfg(feature = "cli")]
mod audit;
mod build;
mod bytes;
mod compression;
mod lzexe;
mod maps;
mod meanings;
mod phrase;
mod tiles;
mod vswap;

use std::path::{Path, PathBuf};

use mode13_palette::Palette;

pub(super) use self::maps::Map;
use self::maps::MapFile;
use self::meanings::Meanings;
use self::tiles::{Object, Structure, Tiles};
pub(super) use self::vswap::Vswap;
use super::draft::Draft;
use super::files::Volume;
use super::rulebook::Rulebook;
use super::{Error, MapInfo, Options, Remarks, Shape, files, palettes};

/// The width and the height of the original's maps.
#[cfg(feature = "cli")]
pub(super) const SIDE: usize = 64;

/// Files of a set, by any of which it can be opened.
const STEMS: [&str; 9] = [
    "MAPHEAD", "GAMEMAPS", "MAPTEMP", "VSWAP", "AUDIOHED", "AUDIOT", "VGADICT", "VGAGRAPH",
    "VGAHEAD",
];

pub(super) struct Set {
    maps: MapFile,
    /// Without it, the built-in art stands in.
    pub art: Option<(Vswap, Palette)>,
    tiles: Tiles,
    rules: Rulebook,
    /// The files that it was, or could have been, read from.
    pub inputs: Vec<PathBuf>,
}

impl Set {
    /// `path` is the set's folder or one of its files.
    pub fn open(
        volume: &Volume,
        path: &Path,
        options: &Options,
        remarks: &mut Remarks,
    ) -> Result<Self, Error> {
        let warnings = &mut remarks.warnings;
        if !volume.is_zipped(path) {
            path.metadata().map_err(|error| files::cannot_read(path, &error))?;
        }
        let is_folder = volume.is_folder(path);
        let beside = volume.list(if is_folder { path } else { path.parent().unwrap_or(path) })?;
        let mut heads: Vec<_> =
            beside.iter().filter(|file| files::has_stem(file, "MAPHEAD")).collect();
        let is_sibling = |file: &&PathBuf| same_extension(file, path);
        if !is_folder && !is_file_of_a_set(path) && !heads.iter().any(is_sibling) {
            let kinds = "a game's folder, a .lvl, .tmx or .udmf level, a pack, WADs, a Wolfenstein 3D \
                         set by its folder or one of its files, or a zip";
            return Err(Error::in_file(path, format!("mode13 cannot open this; it opens {kinds}")));
        }
        if !is_folder && heads.iter().any(is_sibling) {
            heads.retain(is_sibling);
        }
        let Some(head) = heads.last() else {
            return Err(Error::in_file(
                path,
                "found no game.toml, which a game needs, or MAPHEAD file, which a Wolfenstein 3D set needs",
            ));
        };
        if heads.len() > 1 {
            let advice = "name a file of another set to open that one";
            warnings.push(format!("{}: using this of several sets; {advice}", head.display()));
        }

        // A file of another set is used only if there is no other set for it to belong to.
        let has_one_set =
            beside.iter().filter(|file| files::has_stem(file, "MAPHEAD")).count() == 1;
        let find = |stem| {
            let mut named = beside.iter().filter(move |file| files::has_stem(file, stem));
            let asked_for = named.clone().find(|file| *file == path);
            let matching = named.clone().find(|file| same_extension(file, head));
            asked_for.or(matching).or(named.next().filter(|_| has_one_set))
        };
        let prefers_temp = files::has_stem(path, "MAPTEMP");
        let maps = match (find("GAMEMAPS").filter(|_| !prefers_temp), find("MAPTEMP")) {
            (Some(file), _) => MapFile::open(volume, head, file, true)?,
            (None, Some(file)) => MapFile::open(volume, head, file, false)?,
            (None, None) => {
                return Err(Error::in_file(head, "found no GAMEMAPS or MAPTEMP file beside it"));
            }
        };

        let art = match find("VSWAP") {
            None => {
                options
                    .palette
                    .as_deref()
                    .map(|file| palettes::parse(file, &volume.read(file)?))
                    .transpose()?;
                warnings
                    .push(format!("{}: no VSWAP file, so the art is the built-in", path.display()));
                None
            }
            Some(file) => {
                let (vswap, palette) =
                    (Vswap::open(volume, file)?, find_palette(volume, &beside, options, warnings)?);
                if palette.is_none() {
                    let advice = "put WOLF3D.EXE or a .pal file beside it, or give --palette";
                    let effect = "no palette was found, so the art is the built-in";
                    warnings.push(format!("{}: {effect}; {advice}", file.display()));
                }
                palette.map(|palette| (vswap, palette))
            }
        };
        let mut rules = files::parse_toml("rules.toml", include_str!("rules.toml"))?;
        let own = match Vec::from_iter(beside.iter().filter(|file| has_meanings(file)))[..] {
            [] => Meanings::default(),
            [file] => {
                let text = files::decode_text(&volume.read(file)?);
                Meanings::parse(&file.display().to_string(), &text, &mut rules, remarks)
            }
            [_, other, ..] => {
                return Err(Error::in_file(
                    other,
                    "another file has this name, but for letter case",
                ));
            }
        };
        let inputs = beside.iter().filter(|file| is_file_of_a_set(file)).cloned().collect();
        Ok(Self { maps, art, tiles: Tiles::new(own)?, rules, inputs })
    }

    /// The file that the maps are in.
    pub fn file(&self) -> &Path {
        &self.maps.path
    }

    pub fn map(&self, index: usize) -> Result<Map, Error> {
        self.maps.read(index)
    }

    pub fn map_count(&self) -> usize {
        self.maps.count()
    }

    pub fn info(&self, index: usize) -> Result<MapInfo, Error> {
        let map = self.map(index)?;
        let Map { width, height, .. } = map;
        let count = |plane: &[u16], is: &dyn Fn(u16) -> bool| {
            plane.iter().filter(|&&tile| is(tile)).count()
        };
        Ok(MapInfo {
            start: self.tiles.start(&map),
            monsters: count(&map.objects, &|tile| {
                matches!(self.tiles.object(tile), Some(Object::Thing { name, .. })
                    if self.rules.thing(&name).is_some_and(|thing| thing.is_monster()))
            }),
            shape: Shape::Grid {
                width,
                height,
                walls: count(&map.structure, &|tile| self.tiles.structure(tile).is_wall()),
                doors: count(&map.structure, &|tile| {
                    matches!(self.tiles.structure(tile), Structure::Door { .. })
                }),
                pushwalls: count(&map.objects, &|tile| {
                    self.tiles.object(tile) == Some(Object::Pushwall)
                }),
            },
            name: map.name,
        })
    }

    pub fn draft(&self, index: usize) -> Result<Draft, Error> {
        let map = self.map(index)?;
        build::draft(self, &map)
            .map_err(|cause| Error::in_file(self.file(), format!("map `{}`: {cause}", map.name)))
    }

    /// An episode has ten slots: eight maps, the boss's, and the secret one.
    pub fn next_map(&self, index: usize, secret: bool) -> Option<usize> {
        let slot = self.maps.slots().nth(index)?;
        let (episode, first) = (slot / 10, slot - slot % 10);
        let index_of = |wanted| self.maps.slots().position(|slot| slot == wanted);
        let following = |from| self.maps.slots().position(|slot| slot >= from && slot < first + 9);
        match slot % 10 {
            9 => following(first + self.tiles.after_secret.get(episode)?),
            _ => index_of(first + 9).filter(|_| secret).or_else(|| following(slot + 1)),
        }
    }
}

fn is_file_of_a_set(path: &Path) -> bool {
    let has_the_name = STEMS.iter().any(|stem| files::has_stem(path, stem));
    (has_the_name && !files::has_extension(path, "png"))
        || has_meanings(path)
        || ["exe", "pal"].iter().any(|extension| files::has_extension(path, extension))
}

fn has_meanings(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(meanings::FILE))
}

fn same_extension(one: &Path, other: &Path) -> bool {
    one.extension().unwrap_or_default().eq_ignore_ascii_case(other.extension().unwrap_or_default())
}

/// The palette is in no data file. It is taken from the options, from a `.pal` file, or from the
/// game's program, in that order.
fn find_palette(
    volume: &Volume,
    beside: &[PathBuf],
    options: &Options,
    warnings: &mut Vec<String>,
) -> Result<Option<Palette>, Error> {
    let with_extension =
        |wanted| beside.iter().filter(move |file| files::has_extension(file, wanted));
    if let Some(file) = options.palette.as_ref().or_else(|| with_extension("pal").next()) {
        let is_program = files::has_extension(file, "exe");
        return if is_program {
            lzexe::palette(volume, file)
        } else {
            palettes::parse(file, &volume.read(file)?)
        }
        .map(Some);
    }
    let mut programs: Vec<_> = with_extension("exe").collect();
    programs.sort_by_key(|file| !files::has_stem(file, "WOLF3D"));
    Ok(programs.into_iter().find_map(|file| {
        let found = lzexe::palette(volume, file);
        if let (Err(error), true) = (&found, files::has_stem(file, "WOLF3D")) {
            warnings.push(error.to_string());
        }
        found.ok()
    }))
}
