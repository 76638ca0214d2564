//! Checks a view, and hands it to the engine's raycaster.

use core::borrow::Borrow;
use core::iter::repeat_n;
use core::ops::Range;

use bytemuck::TransparentWrapper;
use fixed::types::{U0F16, U1F15, U8F8};
use mode13_palette::{SHADES, ShadeTables};

use super::art::{Flat, Texture};
use super::error::RaycastError;
use super::hit::nearest_cells;
use super::map::{Block, CheckedMap, Map};
use super::view::{Lighting, Sprite, View};
use crate::draw::Paints;
use crate::draw::strip::Strip;
use crate::math::{Cells, Point};
use crate::memory::{Arena, room_for};
use crate::pack::records::{self, Darkness, Frame, LightPatch};
use crate::probe::Probe;
use crate::render::Settings;
use crate::render::light::Light;
use crate::render::raycast::{Buffers, GridScene, SpriteList, SpriteProjector};
use crate::render::sprites::{Billboard, SpriteArt};
use crate::render::wall_column::WallPaint;
use crate::vga::Screen;
use crate::world::grid::LightMap;

/// Sprites that one pass can sort. More in view only take more passes.
const QUEUE_LENGTH: usize = 64;

/// Floor casting always looks its texels up in a shade table. These, for unlit flats, change nothing.
static UNSHADED: ShadeTables = {
    let mut table = [0; 256];
    let mut colour = 0;
    while colour < table.len() {
        table[colour] = colour as u8;
        colour += 1;
    }
    [table; SHADES]
};

/// Draws views, in working memory that you lend it. [The module](super) has an example.
pub struct Raycaster<'a> {
    buffers: Buffers<'a>,
    strip: &'a mut Strip,
    /// How many rays the last frame had.
    rays: usize,
    pixels_per_ray: usize,
}

impl<'a> Raycaster<'a> {
    /// Bytes of working memory, about 16 KiB, whatever the map and the view.
    pub const MEMORY: usize = Buffers::memory_needed(QUEUE_LENGTH) + room_for::<Strip>(1);

    /// `memory` may have any alignment and contents.
    pub fn new(memory: &'a mut [u8; Raycaster::MEMORY]) -> Self {
        let mut arena = Arena::new(memory);
        let buffers = Buffers::new(QUEUE_LENGTH, &mut arena);
        Self { buffers, strip: &mut arena.take(1)[0], rays: 0, pixels_per_ray: 1 }
    }

    /// Draws a frame, and writes each pixel of the view exactly once.
    ///
    /// A texture or a flat that the view lacks is found only when the map names it. The frame is then
    /// finished with the first in its place, and the error is returned. On any other error, nothing is
    /// drawn.
    pub fn draw(
        &mut self,
        map: &impl Map,
        view: &View,
        screen: &mut impl Screen,
    ) -> Result<(), RaycastError> {
        let map = &CheckedMap::new(map, view.eye.position, view.textures.len())?;
        if view.textures.is_empty() {
            return Err(RaycastError::NoTexture(0));
        }
        if u16::try_from(view.sprites.len().saturating_sub(1)).is_err() {
            return Err(RaycastError::TooManySprites);
        }

        let mut detail = view.detail;
        detail.flat_floors |= view.flats.is_empty();
        let aspect =
            if view.square_pixels { U1F15::ONE } else { U1F15::ONE / const { U1F15::lit("1.2") } };
        let settings = Settings::new(view.field_of_view, aspect, detail);

        let unlit =
            Lighting { shades: &UNSHADED, darkness: 0, fade: Cells::ZERO, side_darkness: 0 };
        let lighting = view.lighting.or((!detail.flat_floors).then_some(unlit));
        let darkness = lighting.map_or(0, |lighting| lighting.darkness);
        let shades = lighting.map(|lighting| lighting.shades);
        let flats = (!detail.flat_floors).then_some(view.flats.len());
        let light = lighting.map(|lighting| Light {
            shades: lighting.shades,
            map: MapLight { map, flats, darkness },
            fade: U8F8::saturating_from_num(lighting.fade),
            side_darkness: lighting.side_darkness,
        });
        let colours = [view.ceiling_colour, view.floor_colour];
        self.buffers.configure(&settings.projection, light.as_ref(), colours, darkness);

        if let Some(palette) = view.palette {
            screen.set_dac(0, &palette.0);
        }
        let texels = bytemuck::cast_slice(Texture::peel_slice(view.textures));
        let scene = GridScene {
            map,
            eye: view.eye,
            light: light.as_ref(),
            walls: WallPaint { texels, shades },
            flats: Flat::peel_slice(view.flats),
            sprites: &ViewSprites { sprites: view.sprites, shades },
            hand: None,
            overlay: [&[]; 2],
            paints: Paints::NONE,
        };
        self.buffers.draw(scene, &settings, self.strip, screen, &mut ());
        self.rays = settings.projection.rays;
        self.pixels_per_ray = if detail.half_rays { 2 } else { 1 };
        map.error.get().map_or(Ok(()), Err)
    }

    /// The z-buffer of the last frame: for each column of the view, from the left, the depth of its wall
    /// along the line of sight. That is Lodev's `perpWallDist`.
    pub fn depths(&self) -> impl Iterator<Item = Cells> {
        let depths = self.buffers.depths(self.rays);
        depths.flat_map(|depth| repeat_n(nearest_cells(depth), self.pixels_per_ray))
    }
}

/// The caller's surfaces as a light map. All of a cell's squares are equally dark, so a surface's
/// `light` is that darkness itself.
struct MapLight<'a, M> {
    map: &'a CheckedMap<'a, M>,
    /// How many flats there are, if any are drawn.
    flats: Option<usize>,
    darkness: Darkness,
}

impl<M> Copy for MapLight<'_, M> {}

impl<M> Clone for MapLight<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<M: Map> LightMap for MapLight<'_, M> {
    #[inline(always)]
    fn surface(&self, column: u8, row: u8) -> records::Surface {
        let (column, row) = (column.into(), row.into());
        if !self.map.contains(column, row) {
            return records::Surface::default();
        }
        let surface = self.map.map.surface(column, row);
        let checked = |flat: u8| {
            if self.flats.is_none_or(|count| usize::from(flat) < count) {
                return flat;
            }
            self.map.error.set(Some(RaycastError::NoFlat(flat)));
            0
        };
        records::Surface {
            floor: checked(surface.floor),
            ceiling: checked(surface.ceiling),
            light: surface.darkness.saturating_add(self.darkness).into(),
        }
    }

    #[inline]
    fn is_open(&self, column: u8, row: u8, _: records::Surface) -> bool {
        matches!(self.map.block(column.into(), row.into()), Some(Block::Empty | Block::Door { .. }))
    }

    #[inline(always)]
    fn patch(&self, surface: records::Surface) -> impl Borrow<LightPatch> {
        [surface.light as Darkness; size_of::<LightPatch>()]
    }

    #[inline(always)]
    fn darkness(&self, surface: records::Surface, _: usize) -> Darkness {
        surface.light as Darkness
    }
}

struct ViewSprites<'a> {
    sprites: &'a [Sprite<'a>],
    shades: Option<&'a ShadeTables>,
}

impl<'a> SpriteList for ViewSprites<'a> {
    type Sprite = Sprite<'a>;

    fn all(&self) -> &[Sprite<'a>] {
        self.sprites
    }

    #[inline]
    fn position(sprite: &Sprite) -> Point {
        sprite.position
    }

    fn project<P: Probe>(
        &self,
        index: usize,
        sprite: &Sprite,
        projector: &SpriteProjector<impl LightMap>,
        pixels: &Range<usize>,
        mut add: impl FnMut(Billboard, &mut P),
        probe: &mut P,
    ) {
        let frame = |_: &mut P| (0, &sprite.image.frame);
        let found = projector.project(index, sprite.position, U0F16::ZERO, frame, pixels, probe);
        if let Some(billboard) = found {
            let shade = if sprite.glows { 0 } else { billboard.shade };
            add(Billboard { shade, ..billboard }, probe);
        }
    }

    fn art(&self) -> &impl SpriteArt {
        self
    }
}

impl SpriteArt for ViewSprites<'_> {
    #[inline]
    fn image(&self, billboard: &Billboard) -> (&Frame, &[u8]) {
        let image = self.sprites[usize::from(billboard.source)].image;
        (&image.frame, image.posts)
    }

    #[inline]
    fn shades(&self) -> Option<&ShadeTables> {
        self.shades
    }
}
