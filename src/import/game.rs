//! A game folder: its manifest, its levels and its art. The built-in one is `assets/`, embedded.

use std::collections::BTreeMap;

use include_dir::{Dir, include_dir};
use mode13_palette::Palette;
use serde::Deserialize;

use super::draft::Animation;
use super::picture::Picture;
use super::{Error, files, lvl};
use crate::pack::records::{TEXTURE_SIZE, Texture};

static BUILT_IN: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets");

const MANIFEST: &str = "game.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    name: String,
    levels: Vec<String>,
    things: BTreeMap<String, ThingKind>,
}

/// What a game says of a kind of thing. Its sprite has the same name.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ThingKind {
    pub solid: bool,
    pub monster: bool,
    /// Tics for each row of its sprite, if there are several.
    tics: Option<std::num::NonZeroU16>,
    pub lamp: Option<Glow>,
}

/// The light that a thing gives.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Glow {
    /// Cells at which it has faded to nothing.
    pub reach: u8,
    /// Per cent of full light, at the lamp itself.
    pub strength: u8,
}

pub(super) struct Game {
    manifest: Manifest,
}

impl Game {
    pub fn built_in() -> Result<Self, Error> {
        Ok(Self { manifest: files::parse_toml(MANIFEST, &files::decode_text(read(MANIFEST)?))? })
    }

    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn levels(&self) -> Result<Vec<lvl::Level>, Error> {
        let parse = |name| {
            let file = format!("levels/{name}.lvl");
            lvl::Level::parse(&file, &files::decode_text(read(&file)?), self)
        };
        self.manifest.levels.iter().map(parse).collect()
    }

    pub fn texture_names(&self) -> impl Iterator<Item = &str> {
        let files = BUILT_IN.get_dir("textures").into_iter().flat_map(Dir::files);
        files.filter_map(|file| file.path().file_stem()?.to_str())
    }

    pub fn thing_names(&self) -> impl Iterator<Item = &str> {
        self.manifest.things.keys().map(String::as_str)
    }

    pub fn thing(&self, name: &str) -> ThingKind {
        self.manifest.things.get(name).copied().unwrap_or_default()
    }

    pub fn texture(&self, name: &str, palette: &Palette) -> Result<Texture, Error> {
        Ok(picture(&format!("textures/{name}.png"), palette)?.to_texture())
    }

    /// A thing's sprite: a sheet with a row for each step, and one column or eight.
    pub fn animation(&self, name: &str, palette: &Palette) -> Result<Animation, Error> {
        let file = format!("sprites/{name}.png");
        let sheet = picture(&file, palette)?;
        let directions = sheet.width / TEXTURE_SIZE;
        let fits = sheet.width % TEXTURE_SIZE == 0 && sheet.height % TEXTURE_SIZE == 0;
        if !fits || !matches!(directions, 1 | 8) {
            let cause = "a sprite must be 64 or 512 pixels wide, and a multiple of 64 tall";
            return Err(Error::named(&file, cause));
        }
        let tics_per_step = self.thing(name).tics.map_or(8, u16::from);
        Ok(Animation {
            frames: sheet.frames().collect(),
            directions: directions as u16,
            tics_per_step,
        })
    }
}

fn read(file: &str) -> Result<&'static [u8], Error> {
    let found = BUILT_IN.get_file(file).map(|file| file.contents());
    found.ok_or_else(|| Error::named(file, "the game has no such file"))
}

fn picture(file: &str, palette: &Palette) -> Result<Picture, Error> {
    Picture::from_png(read(file)?, palette).map_err(|error| Error::named(file, error))
}
