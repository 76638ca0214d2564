//! The grid renderer.
//!
//! A frame has three stages. [`columns`] casts the rays. [`billboards`] finds and
//! sorts the sprites. Then [`frame`] composes floors, walls, sprites and text, strip by
//! strip.

pub(super) mod billboards;
pub(super) mod columns;
pub(super) mod floors;
pub(super) mod frame;
pub(super) mod light;
pub(super) mod walls;

use bytemuck::{Pod, Zeroable};

use self::billboards::{Billboard, Stage};
use self::columns::Column;
use self::floors::{FloorLine, FloorPaint};
use self::frame::Frame;
use self::light::{Light, shade};
use self::walls::WallPaint;
use super::camera::{Camera, Projection};
use super::{Scene, Settings};
use crate::draw::Paints;
use crate::draw::strip::{HORIZON, Strip};
use crate::kinds;
use crate::math::Fine;
use crate::memory::{Arena, room_for};
use crate::pack::Pack;
use crate::pack::records::Darkness;
use crate::probe::{Probe, Work};
use crate::vga::{Screen, WIDTH};
use crate::world::grid::Grid;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tables {
    columns: [Column; WIDTH],
    /// The rest are by row from the horizon.
    lines: [FloorLine; HORIZON],
    depths: [Fine; HORIZON],
    fades: [Darkness; HORIZON],
    /// The colours of the ceiling and the floor where they are flat.
    flat: [[u8; 2]; HORIZON],
}

/// The renderer's working memory, but for the strip.
pub(in crate::render) struct Scratch<'a> {
    tables: &'a mut Tables,
    queue: &'a mut [Billboard],
    _kind: kinds::HasGrids,
}

/// Sprites that one pass can sort. More in view than this only takes more passes.
fn queue_length(pack: &Pack) -> usize {
    (pack.level.things.len() / 8).max(64)
}

impl<'a> Scratch<'a> {
    pub fn memory_needed(pack: &Pack) -> usize {
        room_for::<Tables>(1) + room_for::<Billboard>(queue_length(pack))
    }

    pub fn new(pack: &Pack, arena: &mut Arena<'a>) -> Self {
        Self {
            tables: &mut arena.take(1)[0],
            queue: arena.take(queue_length(pack)),
            _kind: kinds::witness(kinds::GRIDS),
        }
    }

    pub fn configure(&mut self, pack: &Pack, projection: &Projection) {
        let (layout, light) = (pack.level.layout, Light::of(pack));
        for row in 0..HORIZON {
            let depth = projection.floor_depth(row);
            let mut flat = [layout.ceiling_colour, layout.floor_colour];
            if let Some(light) = &light {
                let fade = light.fade(depth);
                let table = &light.shades[usize::from(shade(layout.flat_darkness, fade))];
                flat = flat.map(|colour| table[usize::from(colour)]);
                self.tables.fades[row] = fade;
            }
            (self.tables.depths[row], self.tables.flat[row]) = (depth, flat);
        }
    }

    /// The depth of the wall that each of so many rays met in the last frame.
    pub fn depths(&self, rays: usize) -> impl Iterator<Item = Fine> {
        self.tables.columns[..rays].iter().map(|column| column.depth)
    }

    #[inline(never)]
    pub fn draw<P: Probe>(
        &mut self,
        (scene, grid): (&Scene, &Grid),
        settings: &Settings,
        strip: &mut Strip,
        screen: &mut impl Screen,
        probe: &mut P,
    ) {
        let (pack, light) = (scene.pack, Light::of(scene.pack));
        let (Settings { projection, detail, .. }, light) = (settings, light.as_ref());
        let half_height = projection.half_height;
        let camera = Camera::new(scene.eye.position, scene.eye.facing, projection, probe);
        let columns = &mut self.tables.columns[..projection.rays];
        let extent = columns::cast(grid, &camera, projection, light, columns, probe);

        let floors = light.filter(|_| !detail.flat_floors).map(|light| {
            let lines = &mut self.tables.lines[..half_height];
            let hidden = columns.iter().map(|column| column.rows.into()).min().unwrap_or(0);
            for (line, &depth) in lines.iter_mut().zip(&self.tables.depths).skip(hidden) {
                probe.count(Work::Multiply32, 4);
                *line = FloorLine::new(depth, &camera, projection);
            }
            FloorPaint { lines, fades: &self.tables.fades, flats: pack.art.flats, light }
        });
        let art = &pack.art;
        let (entities, tic) = (scene.entities, scene.tic);
        let frame = Frame {
            stage: Stage {
                entities,
                signs: pack.config.signs,
                art,
                light,
                camera: &camera,
                projection,
                columns,
                extent,
                tic,
            },
            view: detail.view,
            walls: WallPaint { texels: bytemuck::cast_slice(art.textures), shades: art.shades },
            floors,
            flat: &self.tables.flat[..half_height],
            hand: scene.hand.and_then(|hand| hand.project(art, *detail)),
            overlay: scene.overlay,
            paints: Paints::of(pack),
            strip,
            queue: self.queue,
        };
        if detail.half_rays {
            return frame.compose::<2, P>(walls::draw::<2>, floors::draw::<2>, screen, probe);
        }
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if settings.uses_vectors::<P>() {
            return super::simd::compose(frame, screen);
        }
        frame.compose::<1, P>(walls::draw::<1>, floors::draw::<1>, screen, probe);
    }
}
