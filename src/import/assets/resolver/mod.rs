//! The asset resolver: finds art and sound by name. Saves hold these names, so their forms must
//! keep their meanings.
//!
//! A name is that of some built-in art. Before it may come a source's own art, and `|`.
//!
//! | Kind | Built in | In a Wolfenstein 3D set | In a WAD |
//! |---|---|---|---|
//! | Texture | `stone`, `#rrggbb` | `14`, `door 2`: a page | |
//! | Tile | The same, `stone bars` with gaps, or `copper flat` made 64×64 | | `wall STONE2`, `flat FLAT5` |
//! | Animation | `sprites/barrel`, `#rrggbb 12` | `58+66x8`: first sprites, and directions | `TROO:ABCD` |
//! | Effect | `revolver` | `5`: digitised; `adlib 31` | `DSPISTOL` |
//! | Song | `title` | `3` | `D_E1M1` |
//!
//! An animation may end with `@` and the 256ths of a cell that it is drawn nearer. A name that is found
//! nowhere gets a placeholder: a chequered picture, or silence.

mod animations;
mod packed;
mod songs;
mod sounds;
mod tiles;

use std::borrow::Cow;

use mode13_palette::{Colour, GLOWING, Palette, ShadeTables};

pub(crate) use self::packed::{PackArt, animation_in};
use super::GameAssets;
use super::audiot::Audiot;
use super::budget::ArtBudget;
use super::picture::Picture;
use super::vswap::Vswap;
use super::wad::WadArt;
use crate::import::error::Error;
use crate::pack::records::{TEXTURE_SIZE, Texture};

/// Ends the name of a tile that is a texture made to fit a floor or a ceiling.
pub(crate) const AS_FLAT: &str = " flat";

/// Resolves the names of one pack, within one budget.
pub(crate) struct AssetResolver<'a> {
    game: &'a GameAssets,
    own: SourceArt<'a>,
    /// A set may have this without its art.
    audio: Option<&'a Audiot>,
    budget: ArtBudget,
    pub palette: Palette,
}

/// The art that a source brings with it.
#[derive(Clone, Copy)]
enum SourceArt<'a> {
    Nothing,
    Wolf(&'a Vswap),
    Wad(&'a WadArt),
    Pack(&'a PackArt<'a>),
}

/// A name's part for a source's own art, and its part for the built-in art.
fn parts(name: &str) -> (&str, &str) {
    name.split_once('|').unwrap_or(("", name))
}

/// The colour of a name such as `#rrggbb`.
fn colour_named(name: &str) -> Option<Colour> {
    let [_, rgb @ ..] = u32::from_str_radix(name.strip_prefix('#')?, 16).ok()?.to_be_bytes();
    Some(Colour::from_rgb8(rgb))
}

impl<'a> AssetResolver<'a> {
    pub fn new(game: &'a GameAssets, own: Option<&'a (Vswap, Palette)>) -> Self {
        Self {
            game,
            own: own.map_or(SourceArt::Nothing, |own| SourceArt::Wolf(&own.0)),
            audio: None,
            budget: ArtBudget::new(),
            palette: own.map_or(game.palette, |own| own.1),
        }
    }

    pub fn with_audio(self, audio: Option<&'a Audiot>) -> Self {
        Self { audio, ..self }
    }

    pub fn of_wads(game: &'a GameAssets, art: &'a WadArt) -> Self {
        let palette = art.palette().unwrap_or(Palette::DEFAULT);
        Self { game, own: SourceArt::Wad(art), audio: None, budget: ArtBudget::new(), palette }
    }

    pub fn of_pack(game: &'a GameAssets, packed: &'a PackArt) -> Self {
        Self {
            game,
            own: SourceArt::Pack(packed),
            audio: None,
            budget: ArtBudget::new(),
            palette: *packed.pack.art.palette,
        }
    }

    fn packed(&self) -> Option<&'a PackArt<'a>> {
        if let SourceArt::Pack(packed) = self.own { Some(packed) } else { None }
    }

    fn vswap(&self) -> Option<&'a Vswap> {
        if let SourceArt::Wolf(vswap) = self.own { Some(vswap) } else { None }
    }

    fn wad(&self) -> Option<&'a WadArt> {
        if let SourceArt::Wad(art) = self.own { Some(art) } else { None }
    }

    /// Whether the palette has colours that glow. A WAD's has none.
    fn has_glow(&self) -> bool {
        self.game.has_glow() && self.wad().is_none_or(|wad| wad.palette().is_none())
    }

    pub fn shade_tables(&self) -> ShadeTables {
        let packed = self.packed().and_then(|packed| packed.pack.art.shades.copied());
        let own = packed.or_else(|| self.wad()?.shade_tables());
        own.unwrap_or_else(|| self.palette.shade_tables(self.has_glow().then_some(GLOWING)))
    }

    /// Whether more art has been asked for than a pack may have. Nothing more is made after that.
    pub fn is_exhausted(&self) -> bool {
        self.budget.is_exceeded()
    }

    fn spend(&self, bytes: usize) -> Result<(), Error> {
        self.budget.spend(bytes).ok_or_else(|| Error::named("the art", "there is too much of it"))
    }

    fn picture(&self, path: &str) -> Result<Option<Picture>, Error> {
        let picture =
            self.game.picture(&format!("{path}.png"), &self.palette)?.map(Cow::into_owned);
        self.spend(picture.as_ref().map_or(0, |picture| picture.width * picture.height))?;
        Ok(picture)
    }

    fn placeholder(&self, size: usize) -> Picture {
        let colours =
            [Colour::new(48, 8, 48), Colour::new(8, 8, 8)].map(|colour| self.unlit(colour));
        let (mut picture, margin) = (Picture::blank(), (TEXTURE_SIZE - size) / 2);
        for (x, y) in
            (margin..margin + size).flat_map(|x| (2 * margin..TEXTURE_SIZE).map(move |y| (x, y)))
        {
            picture.set(x, y, colours[(x / 8 + y / 8) % 2]);
        }
        picture
    }

    /// The nearest colour that darkens in the shade.
    fn unlit(&self, colour: Colour) -> u8 {
        let last = if self.has_glow() { GLOWING.start() - 1 } else { u8::MAX };
        self.palette.nearest_in(colour, 0..=last)
    }

    pub fn texture(&self, name: &str) -> Result<Texture, Error> {
        if let Some(texture) = self.packed().and_then(|packed| packed.texture(name)) {
            return Ok(texture);
        }
        let (own, built_in) = parts(name);
        let page = own.trim_start_matches("door ").parse::<u16>().ok().map(usize::from);
        if let (Some(vswap), Some(page)) = (self.vswap(), page)
            && let Some(texture) = if own.starts_with("door") {
                vswap.door_texture(page)
            } else {
                vswap.texture(page)
            }?
        {
            return Ok(texture);
        }
        if let Some(colour) = colour_named(built_in) {
            return Ok([[self.unlit(colour); TEXTURE_SIZE]; TEXTURE_SIZE]);
        }
        let picture = self.picture(&format!("textures/{built_in}"))?;
        let mut texture = picture.unwrap_or_else(|| self.placeholder(TEXTURE_SIZE)).to_texture();

        // A set's odd pages are for faces that look east and west, and are darker.
        let mut darker = [None; 256];
        for texel in
            texture.as_flattened_mut().iter_mut().filter(|_| page.is_some_and(|page| page % 2 == 1))
        {
            *texel = *darker[usize::from(*texel)].get_or_insert_with(|| {
                let [red, green, blue] =
                    self.palette.0[usize::from(*texel)].channels().map(|level| level * 3 / 4);
                self.palette.nearest(Colour::new(red, green, blue))
            });
        }
        Ok(texture)
    }

    pub fn mean_colour(&self, texture: &str) -> Result<u8, Error> {
        let texture = self.texture(texture)?;
        let colours = || {
            texture
                .as_flattened()
                .iter()
                .map(|&texel| self.palette.0[usize::from(texel)].channels())
        };
        let mean = |channel: usize| {
            colours().map(|colour| usize::from(colour[channel])).sum::<usize>()
                / size_of::<Texture>()
        };
        Ok(self.unlit(Colour::new(mean(0) as u8, mean(1) as u8, mean(2) as u8)))
    }
}
