//! What parsers look names up in: a game's art, sound, palette and rules. A game inherits from the
//! built-in one whatever it lacks. The decoders of other games' art are here too.

pub(crate) mod audiot;
pub(crate) mod budget;
pub(crate) mod built_in;
pub(crate) mod custom;
mod frames;
pub(crate) mod image;
pub(crate) mod palettes;
pub(crate) mod picture;
pub(crate) mod resolver;
pub(crate) mod sounds;
pub(crate) mod vswap;
pub(crate) mod wad;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use mode13_palette::{GLOWING, Palette};

use self::built_in::{BUILT_IN, MANIFEST, RULES, built_in_file, built_in_files, built_in_text};
use self::custom::{ART_FOLDERS, CustomAssets};
use self::image::{Fit, Image};
use self::picture::Picture;
use crate::import::error::Error;
use crate::import::files;
use crate::import::rules::interface::Interface;
use crate::import::rules::{AssetNames, Rulebook};
use crate::pack::records::TEXTURE_SIZE;

pub(crate) struct GameAssets {
    /// There is none for a level that is opened by itself.
    pub name: Option<String>,
    /// Whether its manifest gives that name. If not, it is its folder's.
    pub has_stated_name: bool,
    pub ending: String,
    /// Lines, in the font's letters.
    pub credits: Vec<String>,
    /// The indexes of the levels that only a secret exit leads to.
    pub secret_levels: Vec<usize>,
    pub rules: Rulebook,
    pub interface: Interface,
    pub palette: Palette,
    pub own: CustomAssets,
    /// For each folder of art, its own and the built-in names there, in order.
    names: HashMap<&'static str, Vec<String>>,
}

fn names_of_art(own: &CustomAssets) -> HashMap<&'static str, Vec<String>> {
    let names_in = |folder| {
        let built_in = built_in_files(folder).map(Path::new);
        let own = own.paths.keys().map(Path::new);
        let paths = built_in.chain(own.filter(|path| path.starts_with(folder)));
        let names = BTreeSet::from_iter(paths.filter_map(|path| path.file_stem()?.to_str()));
        names.into_iter().map(String::from).collect()
    };
    ART_FOLDERS.map(|(folder, _)| (folder, names_in(folder))).into()
}

impl GameAssets {
    /// The built-in art and rules, for levels that belong to no game.
    pub fn plain() -> Result<Self, Error> {
        let rules = files::parse_toml(RULES, &built_in_text(RULES))?;
        Ok(Self {
            name: None,
            has_stated_name: false,
            ending: String::new(),
            credits: Vec::new(),
            secret_levels: Vec::new(),
            rules,
            interface: Interface::with_overrides(&built_in_text(MANIFEST), (MANIFEST, ""))?,
            palette: Palette::DEFAULT,
            own: CustomAssets::default(),
            names: names_of_art(&CustomAssets::default()),
        })
    }

    /// Lays a game's own files over the built-in ones.
    pub fn set_own(&mut self, own: CustomAssets) {
        self.names = names_of_art(&own);
        self.own = own;
    }

    /// Whether the palette has the full-bright colours, which it must leave unchanged to keep.
    pub fn has_glow(&self) -> bool {
        GLOWING.map(usize::from).all(|index| self.palette.0[index] == Palette::DEFAULT.0[index])
    }

    pub fn has_own_logo(&self) -> bool {
        self.own.pictures.contains_key("interface/logo.png")
    }

    /// A sound or a song.
    pub fn file(&self, path: &str) -> Option<&[u8]> {
        self.own.files.get(path).map(Vec::as_slice).or(built_in_file(path))
    }

    /// Its own pictures are in its own palette. A built-in one is fitted to whichever is asked for.
    pub fn picture(
        &self,
        path: &str,
        palette: &Palette,
    ) -> Result<Option<Cow<'_, Picture>>, Error> {
        if let Some(own) = self.own.pictures.get(path) {
            return Ok(Some(Cow::Borrowed(own)));
        }
        Ok(built_in_picture(path, palette)?.map(Cow::Owned))
    }

    /// Whether a texture is not of the one size that floors and ceilings have.
    pub fn has_odd_size(&self, texture: &str) -> bool {
        let picture = self.picture(&format!("textures/{texture}.png"), &self.palette);
        picture.ok().flatten().is_some_and(|it| [it.width, it.height] != [TEXTURE_SIZE; 2])
    }
}

impl AssetNames for GameAssets {
    fn has(&self, path: &str) -> bool {
        self.has_own(path) || built_in_file(path).is_some()
    }

    fn has_own(&self, path: &str) -> bool {
        self.own.paths.contains_key(path) || self.own.pictures.contains_key(path)
    }

    fn names(&self, folder: &str) -> &[String] {
        self.names.get(folder).map_or(&[], Vec::as_slice)
    }
}

/// A built-in picture, fitted to `palette`. Every map of a source asks for much the same ones, so the
/// last fitting of each is kept.
fn built_in_picture(path: &str, palette: &Palette) -> Result<Option<Picture>, Error> {
    static FITTED: Mutex<BTreeMap<String, (Palette, Picture)>> = Mutex::new(BTreeMap::new());
    let fitted = || FITTED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, picture)) = fitted().get(path).filter(|(its, _)| its == palette) {
        return Ok(Some(picture.clone()));
    }
    // Another spelling of a path, such as a save may have, finds the same file. Only one is kept.
    let Some(file) = BUILT_IN.get_file(path) else { return Ok(None) };
    let image = Image::from_png(file.contents()).map_err(|cause| Error::named(path, cause))?;
    let picture = image.to_picture(palette, Fit::AnyColour);
    fitted().insert(file.path().to_string_lossy().into(), (*palette, picture.clone()));
    Ok(Some(picture))
}
