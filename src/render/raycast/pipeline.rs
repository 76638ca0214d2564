//! One frame of the raycaster, from the rays to the screen, and the memory that it takes.

use bytemuck::{Pod, Zeroable};

use super::billboards::{SpriteList, SpriteProjector};
use super::compositor::Compositor;
use super::{columns, floors, walls};
use crate::draw::strip::{HORIZON, Strip};
use crate::draw::{DrawCommand, Paints};
use crate::kinds;
use crate::math::{Fine, Pose};
use crate::memory::{Arena, room_for};
use crate::pack::records::{Darkness, Texture};
use crate::probe::{Probe, Work};
use crate::render::camera::{Camera, Projection};
use crate::render::floor_line::{FloorLine, FloorPaint};
use crate::render::light::{Light, shade};
use crate::render::settings::Settings;
use crate::render::sprites::Billboard;
use crate::render::wall_column::{Column, WallPaint, ZBuffer};
use crate::vga::{Screen, WIDTH};
use crate::world::grid::{FaceMap, LightMap};

/// All that a frame shows. Every index in it must be in range, and the eye on the map.
pub(crate) struct GridScene<'a, M, L, S> {
    pub map: &'a M,
    pub eye: Pose,
    /// Without it nothing is shaded, and floors are plain.
    pub light: Option<&'a Light<'a, L>>,
    pub walls: WallPaint<'a>,
    pub flats: &'a [Texture],
    pub sprites: &'a S,
    pub hand: Option<Billboard>,
    pub overlay: [&'a [DrawCommand<'a>]; 2],
    pub paints: Paints<'a>,
}

/// The raycaster's working memory, but for the strip.
pub(crate) struct Buffers<'a> {
    tables: &'a mut FrameTables,
    /// For the sprites that one pass can sort. More in view than this only takes more passes.
    queue: &'a mut [Billboard],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct FrameTables {
    columns: [Column; WIDTH],
    /// The rest are by row from the horizon.
    lines: [FloorLine; HORIZON],
    depths: [Fine; HORIZON],
    fades: [Darkness; HORIZON],
    /// The colours of the ceiling and the floor where they are plain.
    plain_colours: [[u8; 2]; HORIZON],
}

impl<'a> Buffers<'a> {
    /// Draws the view. [`Self::configure`] must have had the same projection and light.
    #[inline(always)]
    pub fn draw<P: Probe>(
        &mut self,
        scene: GridScene<impl FaceMap, impl LightMap, impl SpriteList>,
        settings: &Settings,
        strip: &mut Strip,
        screen: &mut impl Screen,
        probe: &mut P,
    ) {
        let Settings { projection, detail, .. } = settings;
        probe.count(Work::Frame, 1);
        let light = scene.light.filter(|_| kinds::LIGHT);
        let half_height = projection.half_height;
        let camera = Camera::new(scene.eye.position, scene.eye.facing, projection, probe);
        let columns = &mut self.tables.columns[..projection.rays];
        let (bounds, extremes) = columns::cast(scene.map, &camera, settings, light, columns, probe);

        let floors = light.filter(|_| !detail.flat_floors).map(|light| {
            let lines = &mut self.tables.lines[..half_height];
            let hidden = extremes.iter().map(|&[shortest, _]| shortest.into()).min().unwrap_or(0);
            for (line, &depth) in lines.iter_mut().zip(&self.tables.depths).skip(hidden) {
                probe.count(Work::FloorLine, 1);
                *line = FloorLine::new(depth, &camera, projection);
            }
            FloorPaint { lines, fades: &self.tables.fades, flats: scene.flats, light }
        });
        let walls = ZBuffer { columns, ray_shift: projection.ray_shift };
        let frame = Compositor {
            projector: SpriteProjector { light, camera: &camera, projection, walls, bounds },
            sprites: scene.sprites,
            view: detail.view,
            extremes: &extremes,
            walls: scene.walls,
            floors,
            plain_colours: &self.tables.plain_colours[..half_height],
            hand: scene.hand,
            overlay: scene.overlay,
            paints: scene.paints,
            strip,
            queue: self.queue,
        };
        if detail.half_rays {
            return frame.compose::<2, P>(
                |strip, columns, paint, probe| walls::draw::<2>(strip, columns, paint, 0, probe),
                floors::draw::<2>,
                screen,
                probe,
            );
        }
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if settings.uses_vectors::<P>() {
            return super::avx2::compose(frame, screen);
        }
        // A wall that reaches the edge of the view may be taller than it seems.
        let whole = if detail.fast_walls { half_height } else { 0 };
        frame.compose::<1, P>(
            |strip, columns, paint, probe| walls::draw::<1>(strip, columns, paint, whole, probe),
            floors::draw::<1>,
            screen,
            probe,
        );
    }

    pub const fn memory_needed(queue_length: usize) -> usize {
        room_for::<FrameTables>(1) + room_for::<Billboard>(queue_length)
    }

    #[inline]
    pub fn new(queue_length: usize, arena: &mut Arena<'a>) -> Self {
        Self { tables: &mut arena.take(1)[0], queue: arena.take(queue_length) }
    }

    /// Works out each row's depth, and from it the shades of a plain ceiling and floor, which have
    /// `colours` and `darkness`.
    #[inline]
    pub fn configure(
        &mut self,
        projection: &Projection,
        light: Option<&Light<impl LightMap>>,
        colours: [u8; 2],
        darkness: Darkness,
    ) {
        for row in 0..HORIZON {
            let depth = projection.floor_depth(row);
            let mut flat = colours;
            if let Some(light) = light {
                let fade = light.fade(depth);
                let table = &light.shades[usize::from(shade(darkness, fade))];
                flat = flat.map(|colour| table[usize::from(colour)]);
                self.tables.fades[row] = fade;
            }
            self.tables.depths[row] = depth;
            self.tables.plain_colours[row] = flat;
        }
    }

    /// The depth of the wall that each of the first `rays` hit in the last frame.
    pub fn depths(&self, rays: usize) -> impl Iterator<Item = Fine> {
        self.tables.columns[..rays].iter().map(|column| column.depth)
    }
}
