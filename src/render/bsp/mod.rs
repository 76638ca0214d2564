//! The sector renderer: a BSP renderer of the same kind as Doom's. `docs/sectors.md` has the rules
//! that fix every pixel, and `tools/reference` follows them in plain `f64`.
//!
//! Doom runs each pass once over the whole screen. This runs them all for each strip of 32 columns,
//! so a set of columns is one word and the scratch memory is small and fixed:
//!
//! 1. [`traversal`] visits the BSP tree from front to back, culled by the [`frustum`].
//! 2. [`walls`] draws each seg within the [`clip`] ranges, and records [`drawsegs`] and visplanes.
//! 3. [`visplanes`] draws the floors and ceilings, as [`spans`].
//! 4. [`masked`] draws [`vissprites`] and masked midtextures over them, from back to front.
//!
//! [`Scratch::draw`] is Doom's `R_RenderPlayerView`.

mod clip;
mod columns;
mod drawsegs;
mod frustum;
mod kernels;
mod lighting;
mod masked;
mod projected_seg;
mod reciprocal;
mod sky;
mod spans;
mod sprites;
mod texture_mapping;
mod textures;
mod tiers;
mod traversal;
mod view_transform;
mod visplanes;
mod vissprites;
mod walls;

use bytemuck::{Pod, Zeroable};

use self::drawsegs::{ClippedDrawseg, DrawsegSummary, Drawsegs};
use self::kernels::Kernels;
use self::masked::MaskedPass;
use self::textures::TileImage;
use self::view_transform::ViewTransform;
use self::visplanes::Visplanes;
use self::vissprites::Vissprite;
use self::walls::RenderTarget;
use super::camera::{Camera, Projection};
use super::runs::columns_between;
use super::{Scene, Settings};
use crate::draw::strip::{HORIZON, Row, STRIP_WIDTH, Strip};
use crate::draw::{Area, Canvas, Paints};
use crate::kinds;
use crate::math::{Angle, Cells, Fine, Ratio, Vector};
use crate::memory::{Arena, room_for};
use crate::pack::{ArtSection, Pack, SectorMap};
use crate::probe::{Probe, Work};
use crate::vga::{Screen, WIDTH};
use crate::world::entity::Entity;
use crate::world::sectors::{Sectors, cross};

/// The most vissprites that are sorted in one batch.
const SORT_QUEUE: usize = 128;

/// How many ceiling visplanes there is room for, and as many floors. With more in view, some are
/// drawn early. A small map seldom has many.
fn visplane_capacity(sector_map: &SectorMap) -> usize {
    (sector_map.sectors.len() / 20).clamp(3, 8)
}

/// How many drawsegs and vissprites there is room for.
fn list_capacities(pack: &Pack, sector_map: &SectorMap) -> [usize; 2] {
    [
        (sector_map.segs.len() / 12).clamp(48, 168),
        SORT_QUEUE + (2 * pack.level.things.len()).clamp(SORT_QUEUE, 768),
    ]
}

/// Tables that change only with the projection.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct ProjectionTables {
    /// By row from the horizon, the depth of a floor that is half a cell below the eye.
    row_depths: [Fine; HORIZON],
    /// The angle from straight ahead to each ray, for the sky: Doom's `xtoviewangle`.
    ray_angles: [Angle; WIDTH],
}

/// The renderer's own memory. The strip, drawsegs and vissprites are in transient memory, which the
/// game uses between frames.
pub(super) struct Scratch<'a> {
    tables: &'a mut ProjectionTables,
    ceilings: Visplanes<'a>,
    floors: Visplanes<'a>,
    drawseg_capacity: usize,
    /// The sort queue and the whole view's list together.
    vissprite_capacity: usize,
    node_stack: &'a mut [u32],
    centred: u8,
    _kind: kinds::HasSectors,
}

/// Everything that stays the same while one frame is drawn.
struct ViewState<'a> {
    transform: ViewTransform,
    kernels: Kernels,
    facing: Angle,
    /// The view's width in pixels.
    width: usize,
    /// The view's first row in the strip, and the row after its last.
    rows: [usize; 2],
    tables: &'a ProjectionTables,
    sectors: &'a Sectors<'a>,
    entities: &'a [Entity],
    art: &'a ArtSection<'a>,
    signs: [u16; 3],
    sky: Option<TileImage<'a>>,
    distance_lighting: u8,
    is_floodlit: bool,
    has_flat_floors: bool,
    tic: u32,
}

fn tree_height(sector_map: &SectorMap) -> usize {
    sector_map.nodes.last().map_or(0, |root| root.height as usize)
}

impl<'a> Scratch<'a> {
    pub fn memory_needed(sector_map: &SectorMap) -> usize {
        room_for::<ProjectionTables>(1)
            + 2 * Visplanes::memory_needed(visplane_capacity(sector_map))
            + room_for::<u32>(tree_height(sector_map))
    }

    /// Bytes of transient memory that a frame needs beside the strip.
    pub fn list_bytes(pack: &Pack, sector_map: &SectorMap) -> usize {
        let [drawsegs, vissprites] = list_capacities(pack, sector_map);
        room_for::<ClippedDrawseg>(drawsegs) + room_for::<Vissprite>(vissprites)
    }

    pub fn new(pack: &Pack, sector_map: &SectorMap, arena: &mut Arena<'a>) -> Self {
        let [drawseg_capacity, vissprite_capacity] = list_capacities(pack, sector_map);
        Self {
            tables: &mut arena.take(1)[0],
            ceilings: Visplanes::new(arena, visplane_capacity(sector_map)),
            floors: Visplanes::new(arena, visplane_capacity(sector_map)),
            drawseg_capacity,
            vissprite_capacity,
            node_stack: arena.take(tree_height(sector_map)),
            centred: sector_map.header.centred,
            _kind: kinds::witness(kinds::SECTORS),
        }
    }

    /// Leaves room for only `count` entries in each list, but at least one, for tests of running
    /// out.
    pub fn shrink(&mut self, count: usize) {
        let count = count.max(1);
        self.ceilings.shrink(count);
        self.floors.shrink(count);
        self.drawseg_capacity = self.drawseg_capacity.min(count);
        self.vissprite_capacity = self.vissprite_capacity.min(2 * count);
    }

    pub fn configure(&mut self, projection: &Projection) {
        self.tables.row_depths = core::array::from_fn(|row| projection.floor_depth(row));
        for (ray, angle) in self.tables.ray_angles[..projection.rays].iter_mut().enumerate() {
            let half_spacings = 2 * ray as i32 - projection.rays as i32 + i32::from(self.centred);
            let [ahead, rightward] = [Ratio::ONE, projection.half_spacing * half_spacings];
            let [ahead, rightward] = [ahead, rightward].map(Ratio::to_bits);
            let nearest = Angle::of_offset(Cells::from_bits(ahead), Cells::from_bits(rightward));
            // Round down, so that the ray gets the same column of sky as its exact angle would.
            let toward = Vector::towards(nearest).map(Ratio::to_bits);
            let is_over = cross(toward, Vector { x: ahead, y: rightward }) > 0;
            *angle = nearest - Angle::from_bits(is_over.into());
        }
    }

    #[inline(never)]
    pub fn draw<P: Probe>(
        &mut self,
        (scene, sectors): (&Scene, &Sectors),
        settings: &Settings,
        strip: &mut Strip,
        mut lists: Arena,
        screen: &mut impl Screen,
        probe: &mut P,
    ) {
        let Settings { projection, detail, .. } = *settings;
        let header = sectors.sector_map.header;
        let art = &scene.pack.art;
        let camera = Camera::new(scene.eye.position, scene.eye.facing, &projection, probe);
        let mut view = ViewState {
            transform: ViewTransform::new(&camera, scene.eye_height, projection, header.centred),
            kernels: Kernels::new::<P>(settings),
            facing: scene.eye.facing,
            width: detail.view.width(),
            rows: [HORIZON - projection.half_height, HORIZON + projection.half_height],
            tables: self.tables,
            sectors,
            entities: scene.entities,
            art,
            signs: scene.pack.config.signs,
            sky: None,
            distance_lighting: header.distance_lighting,
            is_floodlit: scene.is_floodlit,
            has_flat_floors: detail.flat_floors,
            tic: scene.tic,
        };
        view.sky = view.image(header.sky);
        let page: &mut [ClippedDrawseg] = lists.take_uncleared(self.drawseg_capacity);
        let vissprites: &mut [Vissprite] = lists.take_uncleared(self.vissprite_capacity);
        let (queue, room) = vissprites.split_at_mut(SORT_QUEUE.min(vissprites.len() / 2));
        let vissprites = view.all_vissprites(room, probe);
        let hand = scene.hand.and_then(|hand| hand.project(art, detail));

        let area = Area::of_view(detail.view);
        let wide = 1 + usize::from(detail.half_rays);
        for first_ray in (0..projection.rays).step_by(STRIP_WIDTH / wide) {
            let rays = first_ray..projection.rays.min(first_ray + STRIP_WIDTH / wide);
            let mut target = RenderTarget {
                strip,
                ceilings: self.ceilings.reborrow(),
                floors: self.floors.reborrow(),
            };
            let mut drawsegs = Drawsegs {
                page,
                first: 0,
                summary: DrawsegSummary::default(),
                node_stack: self.node_stack,
            };
            view.paint_solids(first_ray, rays.len(), &mut target, &mut drawsegs, probe);
            view.kernels.transpose_to_rows(target.strip);
            target.ceilings.paint(&view, first_ray, target.strip, probe);
            target.floors.paint(&view, first_ray, target.strip, probe);
            MaskedPass { view: &view, first_ray, strip, drawsegs, vissprites, queue }
                .paint(rays.len(), probe);

            if detail.half_rays {
                probe.count(Work::StripFill, 4 * STRIP_WIDTH * detail.view.height());
                strip.0[view.rows[0]..view.rows[1]].iter_mut().for_each(widen);
            }
            let left = area.left + (first_ray * wide) as i16;
            let area = Area { left, right: left + (rays.len() * wide) as i16, ..area };
            match &hand {
                Some(hand) if detail.half_rays => {
                    super::sprites::draw::<2>(strip, rays, hand, None, art, probe);
                }
                Some(hand) => super::sprites::draw::<1>(strip, rays, hand, None, art, probe),
                None => {}
            }
            let mut canvas =
                Canvas { rows: &mut strip.0[view.rows[0]..], area, paints: Paints::of(scene.pack) };
            scene
                .overlay
                .into_iter()
                .flatten()
                .for_each(|command| command.paint(&mut canvas, probe));
            canvas.show(screen, probe);
        }
    }
}

/// Doubles each pixel of a row's left half, for low detail.
fn widen(row: &mut Row) {
    for column in (0..STRIP_WIDTH / 2).rev() {
        let pixel = row[column];
        row[2 * column + 1] = pixel;
        row[2 * column] = pixel;
    }
}

impl ViewState<'_> {
    #[inline(never)]
    fn paint_solids(
        &self,
        first_ray: usize,
        width: usize,
        target: &mut RenderTarget,
        drawsegs: &mut Drawsegs,
        probe: &mut impl Probe,
    ) {
        self.draw_walls(first_ray, columns_between(0, width), Some(target), drawsegs, probe);
    }
}
