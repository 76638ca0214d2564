//! The two renderers, and what they share.
//!
//! [`raycast`] draws a grid, and [`bsp`] a sector map. Both go from left to right, 32 columns at a
//! time: they compose those in the strip, and then write the strip to the screen. Overdraw happens
//! only in the strip, so the monitor's beam never catches a wall that a sprite is about to cover.

mod automap;
mod border;
mod bsp;
mod camera;
mod detail;
mod entity;
mod floor_line;
mod hand;
pub(crate) mod light;
pub(crate) mod raycast;
mod runs;
mod scene;
mod settings;
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
mod simd;
pub(crate) mod sprites;
mod textured_column;
pub(crate) mod wall_column;

pub use detail::Detail;
pub(crate) use hand::Hand;
pub(crate) use scene::Scene;
pub(crate) use settings::Settings;
pub use settings::has_vector_kernels;

use self::border::Border;
use crate::draw::strip::Strip;
use crate::draw::{Area, Canvas, Paints};
use crate::math::{FieldOfView, Fine};
use crate::memory::{Arena, room_for};
use crate::pack::Pack;
use crate::probe::Probe;
use crate::vga::Screen;
use crate::world::World;

enum Scratch<'a> {
    Raycaster(raycast::Scratch<'a>),
    Bsp(bsp::Scratch<'a>),
}

pub(crate) struct Renderer<'a> {
    pub settings: Settings,
    scratch: Scratch<'a>,
    /// For the strip and a frame's lists. Between frames it is the game's.
    pub transient: &'a mut [u8],
    pub border: Border,
}

impl<'a> Renderer<'a> {
    pub fn memory_needed(pack: &Pack) -> usize {
        Self::transient_bytes(pack)
            + match pack.level.sector_map() {
                Some(sector_map) => bsp::Scratch::memory_needed(&sector_map),
                None => raycast::Scratch::memory_needed(pack),
            }
    }

    fn transient_bytes(pack: &Pack) -> usize {
        let lists = pack
            .level
            .sector_map()
            .map_or(0, |sector_map| bsp::Scratch::list_bytes(pack, &sector_map));
        (room_for::<Strip>(1) + lists).max(World::flood_bytes(pack))
    }

    #[inline(never)]
    pub fn new(pack: &Pack, arena: &mut Arena<'a>) -> Self {
        let field_of_view = FieldOfView::from_half(pack.rules.half_view).unwrap_or_default();
        let detail = Detail::default();
        let mut renderer = Self {
            settings: Settings::new(field_of_view, pack.rules.aspect, detail),
            transient: arena.take(Self::transient_bytes(pack)),
            scratch: match pack.level.sector_map() {
                Some(sector_map) => Scratch::Bsp(bsp::Scratch::new(pack, &sector_map, arena)),
                None => Scratch::Raycaster(raycast::Scratch::new(pack, arena)),
            },
            border: Border::default(),
        };
        renderer.configure(pack, field_of_view, detail);
        renderer
    }

    pub fn configure(&mut self, pack: &Pack, field_of_view: FieldOfView, detail: Detail) {
        let keep_portable = self.settings.keep_portable;
        self.settings =
            Settings { keep_portable, ..Settings::new(field_of_view, pack.rules.aspect, detail) };
        let projection = &self.settings.projection;
        match &mut self.scratch {
            Scratch::Raycaster(scratch) => scratch.configure(pack, projection),
            Scratch::Bsp(scratch) => scratch.configure(projection),
        }
    }

    /// The depth of the wall that each ray met in the last frame of a grid.
    pub fn depths(&self) -> impl Iterator<Item = Fine> {
        let Scratch::Raycaster(scratch) = &self.scratch else { return None.into_iter().flatten() };
        Some(scratch.buffers.depths(self.settings.projection.rays)).into_iter().flatten()
    }

    /// Leaves the sector renderer room for only so many of each thing that it lists.
    pub fn shrink_scratch(&mut self, count: usize) {
        if let Scratch::Bsp(scratch) = &mut self.scratch {
            scratch.shrink(count);
        }
    }

    pub fn forget_screen(&mut self) {
        self.border = Border::default();
    }

    /// Draws a frame. `automap`, if there is one, paints each strip of the view in place of the level.
    pub fn draw<P: Probe>(
        &mut self,
        scene: &Scene,
        automap: Option<impl Fn(&mut Canvas, Area, &mut P)>,
        screen: &mut impl Screen,
        probe: &mut P,
    ) {
        let view = self.settings.detail.view;
        let paints = Paints::of(scene.pack);
        let [own, overlay] = scene.overlay;
        let mut arena = Arena::new(self.transient);
        let strip: &mut Strip = &mut arena.take_uncleared(1)[0];
        if let Some(bar) = scene.bar {
            self.border.update(strip, view, [bar, own, overlay], paints, screen, probe);
        }
        if let Some(automap) = automap {
            return automap::draw(strip, view, automap, scene.overlay, paints, screen, probe);
        }
        match (&mut self.scratch, scene.world) {
            (Scratch::Raycaster(scratch), World::Grid(grid)) => {
                scratch.draw((scene, grid), &self.settings, strip, screen, probe);
            }
            (Scratch::Bsp(scratch), World::Sectors(sectors)) => {
                scratch.draw((scene, sectors), &self.settings, strip, arena, screen, probe);
            }
            _ => unreachable!("the scratch and the world were made from one pack"),
        }
    }
}
