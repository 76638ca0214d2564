//! Finds art by name. Saves hold these names, so their forms must keep their meanings.
//!
//! | Kind | Built in | In a Wolfenstein 3D set, with the built-in art to fall back on |
//! |---|---|---|
//! | Texture | `stone`, or `#rrggbb` | `14\|stone` or `door 2\|jamb`: a page |
//! | Look | `sprites/barrel` | `58+66x8\|sprites/watchman_walk`: first sprites, and directions |
//! | Effect | `revolver` | `5\|revolver` |
//! | Song | `title` | |
//!
//! A look may end with `@` and the 256ths of a cell that it is drawn nearer. A name that is found
//! nowhere gets a placeholder: a chequered picture, or silence.

use fixed::types::U0F16;
use mode13_palette::{Colour, GLOWING, Palette};

use super::game::Game;
use super::picture::Picture;
use super::sounds::SoundBank;
use super::wolf::Vswap;
use super::{Error, files};
use crate::pack::records::{Look, TEXTURE_SIZE, Texture};

/// The size of the frames in sheets whose names begin so. Others have frames of 64×64.
const FRAME_SIZES: [(&str, usize, usize); 5] = [
    ("weapons/", 96, 72),
    ("interface/bar", 160, 32),
    ("interface/digits", 10, 14),
    ("interface/gauge", 36, 26),
    ("interface/logo", 240, 60),
];

/// The built-in weapons have a texel to a pixel in the largest view above the status bar.
const BUILT_IN_SPAN: u16 = 168;

const MAX_STEPS: usize = 16;

pub(super) struct Artist<'a> {
    game: &'a Game,
    vswap: Option<&'a Vswap>,
    pub palette: Palette,
}

/// A name's part for a set's own art, and its part for the built-in art.
fn parts(name: &str) -> (&str, &str) {
    name.split_once('|').unwrap_or(("", name))
}

impl<'a> Artist<'a> {
    pub fn new(game: &'a Game, own: Option<&'a (Vswap, Palette)>) -> Self {
        Self {
            game,
            vswap: own.map(|own| &own.0),
            palette: own.map_or(Palette::DEFAULT, |own| own.1),
        }
    }

    fn picture(&self, path: &str) -> Result<Option<Picture>, Error> {
        let file = format!("{path}.png");
        let picture = self.game.file(&file).map(|bytes| Picture::from_png(bytes, &self.palette));
        picture.transpose().map_err(|error| Error::named(&file, error))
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
        self.palette.nearest_in(colour, 0..=GLOWING.start() - 1)
    }

    pub fn texture(&self, name: &str) -> Result<Texture, Error> {
        let (own, built_in) = parts(name);
        let page = own.trim_start_matches("door ").parse::<u16>().ok().map(usize::from);
        if let (Some(vswap), Some(page)) = (self.vswap, page)
            && let Some(texture) = if own.starts_with("door") {
                vswap.door_texture(page)
            } else {
                vswap.texture(page)
            }?
        {
            return Ok(texture);
        }
        if let Some(Ok(rgb)) =
            built_in.strip_prefix('#').map(|digits| u32::from_str_radix(digits, 16))
        {
            let [_, rgb @ ..] = rgb.to_be_bytes();
            return Ok([[self.unlit(Colour::from_rgb8(rgb)); TEXTURE_SIZE]; TEXTURE_SIZE]);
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

    /// A look that begins at frame 0, and its frames.
    pub fn look(&self, name: &str) -> Result<(Look, Vec<Picture>), Error> {
        let (name, nearer) = name.split_once('@').unwrap_or((name, "0"));
        let (own, built_in) = parts(name);
        let (frames, directions, span) = match self.own_sprites(own)? {
            Some((frames, directions)) => (frames, directions, TEXTURE_SIZE as u16),
            None => self
                .sheet(built_in)
                .map(|(frames, directions)| (frames, directions, BUILT_IN_SPAN))?,
        };
        let thing =
            built_in.strip_prefix("sprites/").and_then(|thing| self.game.rules.thing(thing));
        let look = Look {
            first_frame: 0,
            directions: directions as u16,
            steps: (frames.len() / directions) as u16,
            tics_per_step: thing.and_then(|thing| thing.tics).map_or(8, u16::from),
            nearer: U0F16::from_bits(u16::from(nearer.parse::<u8>().unwrap_or(0)) << 8)
                .min(Look::MAX_NEARER),
            width: frames[0].width as u8,
            height: frames[0].height as u8,
            span,
            anchor: [frames[0].width as i16 / 2, frames[0].height as i16],
            flags: 0,
        };
        Ok((look, frames))
    }

    /// The frames and the number of directions, if the set has every one.
    fn own_sprites(&self, own: &str) -> Result<Option<(Vec<Picture>, usize)>, Error> {
        let (firsts, directions) = own.strip_suffix("x8").map_or((own, 1), |firsts| (firsts, 8));
        let firsts: Result<Vec<u16>, _> =
            firsts.split('+').take(MAX_STEPS).map(str::parse).collect();
        let (Some(vswap), Ok(firsts)) = (self.vswap, firsts) else { return Ok(None) };
        let numbers = firsts.into_iter().flat_map(|first| (usize::from(first)..).take(directions));
        let frames: Result<Option<_>, Error> = numbers.map(|number| vswap.sprite(number)).collect();
        Ok(frames?.map(|frames| (frames, directions)))
    }

    /// A sheet has its steps in reading order, unless it is a sprite of eight columns: those are
    /// directions.
    fn sheet(&self, path: &str) -> Result<(Vec<Picture>, usize), Error> {
        let Some(sheet) = self.picture(path)? else {
            return Ok((
                vec![if path.is_empty() { Picture::blank() } else { self.placeholder(32) }],
                1,
            ));
        };
        let size = FRAME_SIZES.iter().find(|(start, ..)| path.starts_with(start));
        let (width, height) =
            size.map_or((TEXTURE_SIZE, TEXTURE_SIZE), |&(_, width, height)| (width, height));
        if sheet.width % width != 0 || sheet.height % height != 0 {
            return Err(Error::named(
                &format!("{path}.png"),
                format!("it must be a sheet of frames of {width}×{height}"),
            ));
        }
        let directions = if size.is_none() && sheet.width == 8 * width { 8 } else { 1 };
        Ok((sheet.frames(width, height).collect(), directions))
    }

    pub fn add_effect(&self, name: &str, bank: &mut SoundBank) -> Result<(), Error> {
        let (own, built_in) = parts(name);
        let (own, file) = (
            own.parse::<u16>().ok().and_then(|number| self.vswap?.sound(number.into())),
            format!("sounds/{built_in}.wav"),
        );
        match (own, self.game.file(&file)) {
            (None, Some(bytes)) => bank.add_wav(&file, bytes)?,
            (samples, _) => bank.add_effect(Vswap::SOUND_RATE, &samples.unwrap_or_default()),
        }
        Ok(())
    }

    pub fn add_song(&self, name: &str, bank: &mut SoundBank) -> Result<(), Error> {
        let file = format!("music/{name}.song");
        match self.game.file(&file) {
            Some(bytes) => bank.add_song(&file, &files::decode_text(bytes))?,
            None => bank.add_silent_song(),
        }
        Ok(())
    }
}
