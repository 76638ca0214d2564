//! The sector renderer. `docs/sectors.md` says what its picture is.
//!
//! It too goes strip by strip. For each, [`walk`] takes the tree from front to back, and [`walls`]
//! paints each seg in the rows that are still open. [`planes`] then paints the floors and ceilings
//! that those revealed, and [`layers`] puts sprites and masked walls on top.

mod brush;
mod coat;
mod columns;
mod layers;
mod lens;
mod paint;
mod pieces;
mod planes;
mod profile;
mod reciprocal;
mod sightings;
mod sprites;
mod walk;
mod walls;

use bytemuck::{Pod, Zeroable};

use self::brush::Brush;
use self::layers::Layers;
use self::lens::Lens;
use self::paint::Picture;
use self::pieces::{Entry, Pieces, Summary};
use self::planes::Planes;
#[cfg(all(feature = "vector", target_arch = "x86_64"))]
pub(super) use self::planes::runs;
use self::sightings::Sighting;
use self::walk::between;
use self::walls::Easel;
use super::camera::{Camera, Projection};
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

/// Sprites that one pass can sort, at most.
const QUEUE: usize = 128;

/// The ceilings that there is room for at once, and as many floors. More than this in view only takes
/// more passes, and a small map seldom has many.
fn plane_capacity(sector_map: &SectorMap) -> usize {
    (sector_map.sectors.len() / 20).clamp(3, 8)
}

/// The same for pieces and for sightings.
fn list_capacities(pack: &Pack, sector_map: &SectorMap) -> [usize; 2] {
    [
        (sector_map.segs.len() / 12).clamp(48, 168),
        QUEUE + (2 * pack.level.things.len()).clamp(QUEUE, 768),
    ]
}

/// What follows from the projection.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Tables {
    /// By row from the horizon, the depth of a floor that is half a cell below the eye.
    row_depths: [Fine; HORIZON],
    /// From straight ahead to each ray.
    ray_angles: [Angle; WIDTH],
}

/// The renderer's working memory, but for what is transient.
pub(super) struct Scratch<'a> {
    tables: &'a mut Tables,
    ceilings: Planes<'a>,
    floors: Planes<'a>,
    piece_capacity: usize,
    /// For the queue, and then those of the whole view.
    sighting_capacity: usize,
    waiting: &'a mut [u32],
    centred: u8,
    _kind: kinds::HasSectors,
}

/// All that one frame is drawn from.
struct View<'a> {
    lens: Lens,
    brush: Brush,
    facing: Angle,
    /// The view's width in pixels, and its first row and its end in the strip.
    width: usize,
    rows: [usize; 2],
    tables: &'a Tables,
    sectors: &'a Sectors<'a>,
    entities: &'a [Entity],
    art: &'a ArtSection<'a>,
    signs: [u16; 3],
    sky: Option<Picture<'a>>,
    distance_lighting: u8,
    is_floodlit: bool,
    has_flat_floors: bool,
    tic: u32,
}

fn height_of(sector_map: &SectorMap) -> usize {
    sector_map.nodes.last().map_or(0, |root| root.height as usize)
}

impl<'a> Scratch<'a> {
    pub fn memory_needed(sector_map: &SectorMap) -> usize {
        room_for::<Tables>(1)
            + 2 * Planes::memory_needed(plane_capacity(sector_map))
            + room_for::<u32>(height_of(sector_map))
    }

    /// Bytes of transient memory that a frame needs beside the strip.
    pub fn list_bytes(pack: &Pack, sector_map: &SectorMap) -> usize {
        let [pieces, sightings] = list_capacities(pack, sector_map);
        room_for::<Entry>(pieces) + room_for::<Sighting>(sightings)
    }

    pub fn new(pack: &Pack, sector_map: &SectorMap, arena: &mut Arena<'a>) -> Self {
        let [piece_capacity, sighting_capacity] = list_capacities(pack, sector_map);
        Self {
            tables: &mut arena.take(1)[0],
            ceilings: Planes::new(arena, plane_capacity(sector_map)),
            floors: Planes::new(arena, plane_capacity(sector_map)),
            piece_capacity,
            sighting_capacity,
            waiting: arena.take(height_of(sector_map)),
            centred: sector_map.header.centred,
            _kind: kinds::witness(kinds::SECTORS),
        }
    }

    /// Gives up all but room for so many of each thing, from 1.
    pub fn shrink(&mut self, count: usize) {
        let count = count.max(1);
        self.ceilings.shrink(count);
        self.floors.shrink(count);
        self.piece_capacity = self.piece_capacity.min(count);
        self.sighting_capacity = self.sighting_capacity.min(2 * count);
    }

    pub fn configure(&mut self, projection: &Projection) {
        self.tables.row_depths = core::array::from_fn(|row| projection.floor_depth(row));
        for (ray, angle) in self.tables.ray_angles[..projection.rays].iter_mut().enumerate() {
            let half_spacings = 2 * ray as i32 - projection.rays as i32 + i32::from(self.centred);
            let [ahead, rightward] = [Ratio::ONE, projection.half_spacing * half_spacings];
            let [ahead, rightward] = [ahead, rightward].map(Ratio::to_bits);
            let nearest = Angle::of_offset(Cells::from_bits(ahead), Cells::from_bits(rightward));
            // Rounded down, so that it has just the column of sky that the exact angle has.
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
        let (header, art) = (sectors.sector_map.header, &scene.pack.art);
        let camera = Camera::new(scene.eye.position, scene.eye.facing, &projection, probe);
        let mut view = View {
            lens: Lens::new(&camera, scene.eye_height, projection, header.centred),
            brush: Brush::new::<P>(settings),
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
        view.sky = view.picture(header.sky);
        let page: &mut [Entry] = lists.take_uncleared(self.piece_capacity);
        let sightings: &mut [Sighting] = lists.take_uncleared(self.sighting_capacity);
        let (queue, room) = sightings.split_at_mut(QUEUE.min(sightings.len() / 2));
        let sightings = view.sight_all(room, probe);
        let hand = scene.hand.and_then(|hand| hand.project(art, detail));

        let (area, wide) = (Area::of_view(detail.view), 1 + usize::from(detail.half_rays));
        for first_ray in (0..projection.rays).step_by(STRIP_WIDTH / wide) {
            let rays = first_ray..projection.rays.min(first_ray + STRIP_WIDTH / wide);
            let mut easel =
                Easel { strip, ceilings: self.ceilings.reborrow(), floors: self.floors.reborrow() };
            let mut pieces =
                Pieces { page, first: 0, summary: Summary::default(), waiting: self.waiting };
            view.paint_solids(first_ray, rays.len(), &mut easel, &mut pieces, probe);
            view.brush.turn_to_rows(easel.strip);
            easel.ceilings.paint(&view, first_ray, easel.strip, probe);
            easel.floors.paint(&view, first_ray, easel.strip, probe);
            Layers { view: &view, first_ray, strip, pieces, sightings, queue }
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

/// Stretches the left half of a row over all of it.
fn widen(row: &mut Row) {
    for column in (0..STRIP_WIDTH / 2).rev() {
        (row[2 * column + 1], row[2 * column]) = (row[column], row[column]);
    }
}

impl View<'_> {
    #[inline(never)]
    fn paint_solids(
        &self,
        first_ray: usize,
        width: usize,
        easel: &mut Easel,
        pieces: &mut Pieces,
        probe: &mut impl Probe,
    ) {
        self.walk_walls(first_ray, between(0, width), Some(easel), pieces, probe);
    }
}
