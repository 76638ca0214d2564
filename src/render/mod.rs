//! The grid renderer.
//!
//! A frame has three stages. [`columns`] casts the rays. [`billboards`] finds and sorts the sprites.
//! Then [`frame`] goes from left to right, 32 columns at a time: it composes floors, walls, sprites
//! and text in the strip, and writes the strip to the screen. Overdraw happens only in the strip,
//! so the monitor's beam never catches a wall that a sprite is about to cover.

mod billboards;
mod camera;
mod columns;
mod floors;
mod frame;
mod hand;
mod light;
mod settings;
mod sheet;
mod sprites;
mod strip;
mod surround;
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
mod vector;
mod walls;

pub(crate) use billboards::Figure;
use bytemuck::{Pod, Zeroable};
pub(crate) use hand::Hand;
pub(crate) use light::Light;
pub use settings::{Detail, FieldOfView, ViewSize};
pub(crate) use strip::{Row, STRIP_WIDTH};

use self::billboards::{Billboard, Stage};
use self::camera::{Camera, Projection};
use self::columns::Column;
use self::floors::{FloorLine, FloorPaint};
use self::frame::Frame;
use self::light::shade;
use self::strip::{HORIZON, Strip};
pub(crate) use self::surround::Surround;
use self::walls::WallPaint;
use crate::grid::Grid;
use crate::math::{Fine, Pose};
use crate::memory::{Arena, room_for};
use crate::pack::Pack;
use crate::pack::records::Darkness;
use crate::probe::{Probe, Work};
use crate::ui::{Automap, Mark, Paints};
use crate::vga::{Screen, WIDTH};

/// What there is to see.
pub(crate) struct Scene<'a> {
    pub pack: &'a Pack<'a>,
    pub grid: &'a Grid<'a>,
    pub figures: &'a [Figure],
    pub eye: Pose,
    pub tic: u32,
    pub hand: Option<Hand>,
    /// What covers the view in place of the level.
    pub sheet: Option<&'a Automap<'a>>,
    /// Marks that are all outside the view.
    pub bar: &'a [Mark<'a>],
    /// The engine's own marks, and then its caller's.
    pub overlay: [&'a [Mark<'a>]; 2],
}

/// The renderer's working memory, but for the queue of sprites.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Scratch {
    columns: [Column; WIDTH],
    /// The rest are by row from the horizon.
    lines: [FloorLine; HORIZON],
    depths: [Fine; HORIZON],
    fades: [Darkness; HORIZON],
    /// The colours of the ceiling and the floor where they are flat.
    flat: [[u8; 2]; HORIZON],
}

pub(crate) struct Renderer<'a> {
    field_of_view: FieldOfView,
    detail: Detail,
    projection: Projection,
    scratch: &'a mut Scratch,
    strip: &'a mut Strip,
    queue: &'a mut [Billboard],
    pub surround: Surround,
    pub keep_portable: bool,
}

/// Whether this build has vector kernels that this processor can run.
pub fn has_vector_kernels() -> bool {
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    return vector::is_available();
    #[cfg(not(all(feature = "vector", target_arch = "x86_64")))]
    false
}

impl<'a> Renderer<'a> {
    /// Sprites that one pass can sort. More in view than this only takes more passes.
    fn queue_length(pack: &Pack) -> usize {
        (pack.level.things.len() / 8).max(64)
    }

    pub fn memory_needed(pack: &Pack) -> usize {
        room_for::<Strip>(1)
            + room_for::<Scratch>(1)
            + room_for::<Billboard>(Self::queue_length(pack))
    }

    pub fn new(pack: &Pack, arena: &mut Arena<'a>) -> Self {
        let field_of_view = FieldOfView::from_half(pack.rules.half_view).unwrap_or_default();
        let detail = Detail::default();
        let mut renderer = Self {
            field_of_view,
            detail,
            projection: Projection::new(field_of_view, pack.rules.aspect, detail),
            strip: &mut arena.take(1)[0],
            scratch: &mut arena.take(1)[0],
            queue: arena.take(Self::queue_length(pack)),
            surround: Surround::default(),
            keep_portable: false,
        };
        renderer.configure(pack, field_of_view, detail);
        renderer
    }

    pub fn settings(&self) -> (FieldOfView, Detail) {
        (self.field_of_view, self.detail)
    }

    pub fn configure(&mut self, pack: &Pack, field_of_view: FieldOfView, detail: Detail) {
        (self.field_of_view, self.detail) = (field_of_view, detail);
        self.projection = Projection::new(field_of_view, pack.rules.aspect, detail);
        let (layout, light) = (pack.level.layout, Light::of(pack));
        for row in 0..HORIZON {
            let depth = self.projection.floor_depth(row);
            let mut flat = [layout.ceiling_colour, layout.floor_colour];
            if let Some(light) = &light {
                let fade = light.fade(depth);
                let table = &light.shades[usize::from(shade(layout.flat_darkness, fade))];
                flat = flat.map(|colour| table[usize::from(colour)]);
                self.scratch.fades[row] = fade;
            }
            (self.scratch.depths[row], self.scratch.flat[row]) = (depth, flat);
        }
    }

    /// The depth of the wall that each ray met in the last frame.
    pub fn depths(&self) -> impl Iterator<Item = Fine> {
        self.scratch.columns[..self.projection.rays].iter().map(|column| column.depth)
    }

    pub fn forget_screen(&mut self) {
        self.surround = Surround::default();
    }

    pub fn draw<P: Probe>(&mut self, scene: &Scene, screen: &mut impl Screen, probe: &mut P) {
        let (pack, light) = (scene.pack, Light::of(scene.pack));
        let (view, paints) = (self.detail.view, Paints::of(pack));
        let [own, overlay] = scene.overlay;
        self.surround.update(self.strip, view, [scene.bar, own, overlay], paints, screen, probe);
        if let Some(automap) = scene.sheet {
            return sheet::draw(self.strip, view, automap, scene.overlay, paints, screen, probe);
        }

        let (projection, light) = (&self.projection, light.as_ref());
        let half_height = projection.half_height;
        let camera = Camera::new(scene.eye.position, scene.eye.facing, projection, probe);
        let columns = &mut self.scratch.columns[..projection.rays];
        let extent = columns::cast(scene.grid, &camera, projection, light, columns, probe);

        let floors = light.filter(|_| !self.detail.flat_floors).map(|light| {
            let lines = &mut self.scratch.lines[..half_height];
            let hidden = columns.iter().map(|column| column.rows.into()).min().unwrap_or(0);
            for (line, &depth) in lines.iter_mut().zip(&self.scratch.depths).skip(hidden) {
                probe.count(Work::Multiply32, 4);
                *line = FloorLine::new(depth, &camera, projection);
            }
            FloorPaint { lines, fades: &self.scratch.fades, flats: pack.art.flats, light }
        });
        let art = &pack.art;
        let (figures, tic) = (scene.figures, scene.tic);
        let frame = Frame {
            stage: Stage {
                figures,
                signs: pack.kit.signs,
                art,
                light,
                camera: &camera,
                projection,
                columns,
                extent,
                tic,
            },
            view,
            walls: WallPaint { texels: art.textures.as_flattened(), shades: art.shades },
            floors,
            flat: &self.scratch.flat[..half_height],
            hand: scene.hand.and_then(|hand| hand.project(art, self.detail)),
            overlay: scene.overlay,
            paints,
            strip: self.strip,
            queue: self.queue,
        };

        if self.detail.half_rays {
            return frame.compose::<2, P>(walls::draw::<2>, floors::draw::<2>, screen, probe);
        }
        #[cfg(all(feature = "vector", target_arch = "x86_64"))]
        if !P::LISTENING && !self.keep_portable && vector::is_available() {
            return vector::compose(frame, screen);
        }
        frame.compose::<1, P>(walls::draw::<1>, floors::draw::<1>, screen, probe);
    }
}
