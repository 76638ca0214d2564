//! Tiles, for the walls, floors and skies of sector maps.

use mode13_palette::Palette;

use super::{AS_FLAT, AssetResolver, colour_named, parts};
use crate::import::assets::picture::Picture;
use crate::import::error::Error;
use crate::pack::records::{NOTHING, TEXTURE_SIZE, Tile};

/// Bars are this thick, and this far apart across and down.
const BAR: usize = 3;
const BAR_SPACING: [usize; 2] = [16, 32];

impl AssetResolver<'_> {
    /// Appends the texels of the tile called `name`.
    pub fn tile(&self, name: &str, texels: &mut Vec<u8>) -> Result<Tile, Error> {
        if let Some((tile, own)) = self.packed().and_then(|packed| packed.tile(name)) {
            self.spend(own.len())?;
            let offset = texels.len() as u32;
            texels.extend(own);
            return Ok(Tile { offset, ..tile });
        }
        let (own, built_in) = parts(name);
        let steps = match self.wad().and_then(|wad| wad.tile(own, &self.budget)) {
            Some(steps) => steps,
            None => vec![self.built_in_tile(built_in)?],
        };
        let (clear, in_its_place) = clear_colour(&steps, &self.palette).unzip();
        let (offset, hole) = (texels.len() as u32, clear.unwrap_or(0));
        for step in &steps {
            texels.reserve(step.width * step.height);
            for x in 0..step.width {
                texels.extend((0..step.height).map(|y| match step.get(x, y) {
                    None => hole,
                    Some(texel) => in_its_place.filter(|_| texel == hole).unwrap_or(texel),
                }));
            }
        }
        Ok(Tile {
            offset,
            width: steps[0].width as u16,
            height: steps[0].height as u16,
            steps: steps.len() as u16,
            clear: clear.map_or(NOTHING, u16::from),
        })
    }

    fn built_in_tile(&self, name: &str) -> Result<Picture, Error> {
        if let Some(name) = name.strip_suffix(AS_FLAT) {
            return self.built_in_tile(name).map(as_flat);
        }
        let (name, is_bars) = name.strip_suffix(" bars").map_or((name, false), |name| (name, true));
        let picture = match colour_named(name) {
            Some(colour) => {
                let colour = self.unlit(colour);
                Picture::from_fn(TEXTURE_SIZE, TEXTURE_SIZE, |_, _| Some(colour))
            }
            None => (self.picture(&format!("textures/{name}"))?)
                .unwrap_or_else(|| self.placeholder(TEXTURE_SIZE)),
        };
        if !is_bars {
            return Ok(picture);
        }
        Ok(Picture::from_fn(picture.width, picture.height, |x, y| {
            picture.get(x, y).filter(|_| x % BAR_SPACING[0] < BAR || y % BAR_SPACING[1] < BAR)
        }))
    }
}

/// A picture is repeated if it goes evenly into a flat, and is otherwise scaled.
fn as_flat(picture: Picture) -> Picture {
    let [width, height] = [picture.width, picture.height];
    if TEXTURE_SIZE.is_multiple_of(width) && TEXTURE_SIZE.is_multiple_of(height) {
        return picture.repeated(TEXTURE_SIZE, TEXTURE_SIZE);
    }
    let texture = picture.to_texture();
    Picture::from_fn(TEXTURE_SIZE, TEXTURE_SIZE, |x, y| Some(texture[x][y]))
}

/// If there are holes, the colour for them: the darkest that is not used, since it shows on a solid
/// wall. If all are used it is the rarest, whose pixels are remapped to the second colour returned.
fn clear_colour(steps: &[Picture], palette: &Palette) -> Option<(u8, u8)> {
    let pixels = || steps.iter().flat_map(Picture::pixels);
    pixels().find(|pixel| pixel.is_none())?;
    let mut uses = [0_usize; 256];
    pixels().flatten().for_each(|&texel| uses[usize::from(texel)] += 1);

    let distance = |index: u8, from: [u8; 3]| -> u32 {
        let channels = palette.0[usize::from(index)].channels().into_iter().zip(from);
        channels.map(|(one, other)| u32::from(one.abs_diff(other)).pow(2)).sum()
    };
    let clear =
        (0..=u8::MAX).min_by_key(|&index| (uses[usize::from(index)], distance(index, [0; 3])))?;
    let (others, colour) =
        ((0..=u8::MAX).filter(|&index| index != clear), palette.0[usize::from(clear)].channels());
    Some((clear, others.min_by_key(|&index| distance(index, colour))?))
}
