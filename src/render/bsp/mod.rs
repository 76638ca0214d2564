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
mod drawsegs;
mod frustum;
mod kernels;
mod lighting;
mod masked;
mod paging;
mod projected_seg;
mod reciprocal;
mod sky;
mod spans;
mod sprites;
mod texture_mapping;
mod textures;
mod tiers;
mod transfers;
mod traversal;
mod view_transform;
mod visplanes;
mod vissprites;
mod walls;

use bytemuck::{Pod, Zeroable};

use self::clip::ClipRanges;
use self::drawsegs::{ClippedDrawseg, DrawsegList, Drawsegs};
use self::kernels::Kernels;
use self::lighting::{BRIGHTEST, Shades};
use self::masked::MaskedPass;
use self::texture_mapping::WallColumns;
use self::textures::TileImage;
use self::transfers::Zone;
use self::view_transform::ViewTransform;
use self::visplanes::Visplanes;
use self::vissprites::{Vissprite, Vissprites};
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

/// How many ceiling visplanes there is room for, and as many floors. With more in view, some are
/// drawn early. A small map seldom has many.
fn visplane_capacity(sector_map: &SectorMap) -> usize {
    (sector_map.sectors.len() / 20).clamp(3, 8)
}

/// How many drawsegs a page holds.
fn drawseg_capacity(sector_map: &SectorMap) -> usize {
    (sector_map.segs.len() / 12).clamp(48, 168)
}

/// How many vissprites there is room for. With more in view, the entities are scanned again.
fn vissprite_capacity(pack: &Pack) -> usize {
    (2 * pack.level.things.len()).clamp(128, 896)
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
    rows: [u8; 2],
    /// Those rows, in every column.
    whole_view: ClipRanges,
    shades: Shades<'a>,
    tables: &'a ProjectionTables,
    sectors: &'a Sectors<'a>,
    entities: &'a [Entity],
    art: &'a ArtSection<'a>,
    signs: [u16; 3],
    sky: Option<TileImage<'a>>,
    /// Where the eye is, in a sector with deep water or a false ceiling.
    zone: Zone,
    distance_lighting: u8,
    /// No light level counts as less than this.
    least_level: u8,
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
        room_for::<ClippedDrawseg>(drawseg_capacity(sector_map))
            + room_for::<Vissprite>(vissprite_capacity(pack))
    }

    pub fn new(pack: &Pack, sector_map: &SectorMap, arena: &mut Arena<'a>) -> Self {
        Self {
            tables: &mut arena.take(1)[0],
            ceilings: Visplanes::new(arena, visplane_capacity(sector_map)),
            floors: Visplanes::new(arena, visplane_capacity(sector_map)),
            drawseg_capacity: drawseg_capacity(sector_map),
            vissprite_capacity: vissprite_capacity(pack),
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
        self.vissprite_capacity = self.vissprite_capacity.min(count);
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
        let rows = HORIZON - projection.half_height..HORIZON + projection.half_height;
        let row_bytes = [rows.start as u8, rows.end as u8];
        let mut view = ViewState {
            transform: ViewTransform::new(&camera, scene.eye_height, projection, header.centred),
            kernels: Kernels::new::<P>(settings),
            facing: scene.eye.facing,
            width: detail.view.width(),
            rows: row_bytes,
            whole_view: ClipRanges::all_between(row_bytes),
            shades: Shades::of(art.shades),
            tables: self.tables,
            sectors,
            entities: scene.entities,
            art,
            signs: scene.pack.config.signs,
            sky: None,
            zone: Zone::of_eye(sectors, scene.eye.position, scene.eye_height),
            distance_lighting: header.distance_lighting,
            least_level: if scene.is_floodlit { BRIGHTEST } else { 0 },
            has_flat_floors: detail.flat_floors,
            tic: scene.tic,
        };
        view.sky = view.image(header.sky);
        let page: &mut [ClippedDrawseg] = lists.take_uncleared(self.drawseg_capacity);
        let vissprites = &mut Vissprites::new(lists.take_uncleared(self.vissprite_capacity));
        let covered = &mut WallColumns::zeroed();
        probe.count(Work::Frame, 1);
        let hand = scene.hand.and_then(|hand| hand.project(art, detail));

        let area = Area::of_view(detail.view);
        let wide = 1 + usize::from(detail.half_rays);
        for first_ray in (0..projection.rays).step_by(STRIP_WIDTH / wide) {
            let rays = first_ray..projection.rays.min(first_ray + STRIP_WIDTH / wide);
            probe.count(Work::Strip, 1);
            view.transform.begin_strip(first_ray);
            let mut target = RenderTarget {
                strip,
                ceilings: self.ceilings.reborrow(),
                floors: self.floors.reborrow(),
            };
            let mut drawsegs =
                Drawsegs { list: DrawsegList::new(page), node_stack: self.node_stack, covered };
            view.draw_walls(
                columns_between(0, rays.len()),
                Some(&mut target),
                &mut drawsegs,
                probe,
            );
            view.kernels.transpose(target.strip);
            target.ceilings.paint(&view, target.strip, probe);
            target.floors.paint(&view, target.strip, probe);
            MaskedPass { view: &view, strip, drawsegs, vissprites }.paint(rays.len(), probe);

            if detail.half_rays {
                probe.count(Work::WideRow, rows.len());
                widen(&mut strip.0[rows.clone()]);
            }
            let left = area.left + (first_ray * wide) as i16;
            let area = Area { left, right: left + (rays.len() * wide) as i16, ..area };
            if let Some(hand) = &hand {
                let pixels = rays.start * wide..rays.end * wide;
                super::sprites::draw(strip, pixels, hand, None, art, probe);
            }
            let mut canvas =
                Canvas { rows: &mut strip.0[rows.start..], area, paints: Paints::of(scene.pack) };
            scene
                .overlay
                .into_iter()
                .flatten()
                .for_each(|command| command.paint(&mut canvas, probe));
            canvas.show(screen, probe);
        }
    }
}

/// Doubles each pixel of each row's left half, for low detail.
#[inline(never)]
fn widen(rows: &mut [Row]) {
    // Pixel `n` and the next belong at `2n + 1` and the next, so they are copied as a pair.
    #[inline(always)]
    fn copy_pair(row: &mut Row, n: usize) {
        let pair: u16 = bytemuck::pod_read_unaligned(&row[n..n + 2]);
        if let Some(to) = row[2 * n + 1..].first_chunk_mut() {
            *to = pair.to_ne_bytes();
        }
    }
    #[inline(always)]
    fn copy_pairs<const FIRST: usize>(row: &mut Row) {
        copy_pair(row, FIRST + 4);
        copy_pair(row, FIRST + 3);
        copy_pair(row, FIRST + 2);
        copy_pair(row, FIRST + 1);
        copy_pair(row, FIRST);
    }
    // From the right, so that no pixel is overwritten before it is read.
    for row in rows {
        row[31] = row[15];
        copy_pairs::<10>(row);
        copy_pairs::<5>(row);
        copy_pairs::<0>(row);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn widening_doubles_each_pixel_of_the_left_half() {
        let mut rows = [core::array::from_fn(|x| x as u8)];
        widen(&mut rows);
        assert_eq!(rows, [core::array::from_fn(|x| x as u8 / 2)]);
    }
}
