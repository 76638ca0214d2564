//! The two renderers, and what they share.
//!
//! [`raycast`] draws a grid, and [`bsp`] a sector map. Both go from left to right, 32 columns at a
//! time: they compose those in the strip, and then write the strip to the screen. Overdraw happens
//! only in the strip, so the monitor's beam never catches a wall that a sprite is about to cover.

mod bsp;
mod camera;
mod entity;
mod hand;
mod raycast;
mod runs;
mod settings;
mod sheet;
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
mod simd;
mod sprites;
mod surround;

pub(crate) use hand::Hand;
pub use settings::Detail;

use self::camera::Projection;
pub(crate) use self::surround::Surround;
use crate::draw::strip::Strip;
use crate::draw::{DrawCommand, Paints};
use crate::math::{Cells, FieldOfView, Fine, Pose};
use crate::memory::{Arena, room_for};
use crate::pack::Pack;
use crate::probe::Probe;
use crate::ui::Automap;
use crate::vga::Screen;
use crate::world::World;
use crate::world::entity::Entity;

/// What there is to see.
pub(crate) struct Scene<'a> {
    pub pack: &'a Pack<'a>,
    pub world: &'a World<'a>,
    pub entities: &'a [Entity],
    pub eye: Pose,
    /// In a sector map, the eye's height and whether all is in full light.
    pub eye_height: Cells,
    pub is_floodlit: bool,
    pub tic: u32,
    pub hand: Option<Hand>,
    /// What covers the view in place of the level.
    pub sheet: Option<&'a Automap<'a>>,
    /// Marks that are all outside the view, unless all that is outside it is known to be right.
    pub bar: Option<&'a [DrawCommand<'a>]>,
    /// The engine's own draw commands, and then its caller's.
    pub overlay: [&'a [DrawCommand<'a>]; 2],
}

/// What stays the same from frame to frame.
pub(crate) struct Settings {
    pub field_of_view: FieldOfView,
    pub detail: Detail,
    projection: Projection,
    pub keep_portable: bool,
}

impl Settings {
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    fn uses_vectors<P: Probe>(&self) -> bool {
        !P::LISTENING && !self.keep_portable && simd::is_available()
    }
}

enum Scratch<'a> {
    Raycaster(raycast::Scratch<'a>),
    Bsp(bsp::Scratch<'a>),
}

pub(crate) struct Renderer<'a> {
    pub settings: Settings,
    scratch: Scratch<'a>,
    /// For the strip and a frame's lists. Between frames it is the game's.
    pub transient: &'a mut [u8],
    pub surround: Surround,
}

/// Whether this build has vector kernels that this processor can run.
pub fn has_vector_kernels() -> bool {
    #[cfg(all(feature = "vector", target_arch = "x86_64"))]
    return simd::is_available();
    #[cfg(not(all(feature = "vector", target_arch = "x86_64")))]
    false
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
        let projection = Projection::new(field_of_view, pack.rules.aspect, detail);
        let mut renderer = Self {
            settings: Settings { field_of_view, detail, projection, keep_portable: false },
            transient: arena.take(Self::transient_bytes(pack)),
            scratch: match pack.level.sector_map() {
                Some(sector_map) => Scratch::Bsp(bsp::Scratch::new(pack, &sector_map, arena)),
                None => Scratch::Raycaster(raycast::Scratch::new(pack, arena)),
            },
            surround: Surround::default(),
        };
        renderer.configure(pack, field_of_view, detail);
        renderer
    }

    pub fn configure(&mut self, pack: &Pack, field_of_view: FieldOfView, detail: Detail) {
        let projection = Projection::new(field_of_view, pack.rules.aspect, detail);
        self.settings = Settings { field_of_view, detail, projection, ..self.settings };
        match &mut self.scratch {
            Scratch::Raycaster(scratch) => scratch.configure(pack, &projection),
            Scratch::Bsp(scratch) => scratch.configure(&projection),
        }
    }

    /// The depth of the wall that each ray met in the last frame of a grid.
    pub fn depths(&self) -> impl Iterator<Item = Fine> {
        let Scratch::Raycaster(scratch) = &self.scratch else { return None.into_iter().flatten() };
        Some(scratch.depths(self.settings.projection.rays)).into_iter().flatten()
    }

    /// Leaves the sector renderer room for only so many of each thing that it lists.
    pub fn shrink_scratch(&mut self, count: usize) {
        if let Scratch::Bsp(scratch) = &mut self.scratch {
            scratch.shrink(count);
        }
    }

    pub fn forget_screen(&mut self) {
        self.surround = Surround::default();
    }

    pub fn draw(&mut self, scene: &Scene, screen: &mut impl Screen, probe: &mut impl Probe) {
        let (view, paints) = (self.settings.detail.view, Paints::of(scene.pack));
        let [own, overlay] = scene.overlay;
        let mut arena = Arena::new(self.transient);
        let strip: &mut Strip = &mut arena.take_uncleared(1)[0];
        if let Some(bar) = scene.bar {
            self.surround.update(strip, view, [bar, own, overlay], paints, screen, probe);
        }
        if let Some(automap) = scene.sheet {
            return sheet::draw(strip, view, automap, scene.overlay, paints, screen, probe);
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
