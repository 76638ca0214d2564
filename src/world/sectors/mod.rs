//! A sector map in the manner of Doom, as it is now: its floors, ceilings and lights, and the
//! bodies that stand in it.
//!
//! The BSP tree says which sector a point is in. All other queries use the blockmap, which lists
//! the few lines that touch each cell. Lengths and heights are in cells, and a cell is 64 units.

mod automap;
mod blockmap;
mod bodies;
mod collision;
mod forces;
mod geometry;
mod goals;
mod lights;
mod momentum;
mod movers;
mod nav_grid;
mod scrollers;
mod sound_propagation;
mod specials;
mod stairs;
mod state;
mod teleports;
mod thinkers;
mod trace;

use bytemuck::{Pod, Zeroable};

pub(crate) use self::bodies::{Body, Collider};
pub(crate) use self::geometry::cross;
pub use self::geometry::is_in_front;
use self::movers::Mover;
pub(crate) use self::nav_grid::NavGrid;
use self::scrollers::Drive;
pub(crate) use self::scrollers::Scroll;
pub(crate) use self::sound_propagation::NoiseEntry;
pub(crate) use self::specials::{Activator, Outcome};
pub(crate) use self::teleports::Teleport;
pub(crate) use self::trace::Hit;
use super::active_range::ActiveRange;
use crate::kinds;
use crate::math::{Cells, Point};
use crate::memory::{Arena, room_for};
use crate::pack::SectorMap;
use crate::pack::records::{
    Cue, FARTHEST, LightEffect, Line, MapHeader, Momentum, NOTHING, SectorProperties,
};
use crate::probe::{Probe, Work};

/// A sector as it is now.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
#[expect(missing_docs, reason = "they are those of `Sector`")]
pub struct SectorState {
    pub floor: Cells,
    pub ceiling: Cells,
    pub floor_tile: u16,
    pub ceiling_tile: u16,
    pub properties: u16,
    pub light: u8,
    pub damage: u8,
    pub flags: u8,
    light_effect: LightEffect,
    /// The two light levels that its effect goes between.
    bright: u8,
    dim: u8,
}

/// The gap that a line leaves between its two sectors.
#[derive(Clone, Copy)]
struct Opening {
    bottom: Cells,
    top: Cells,
    /// The lower of the two floors.
    lower_floor: Cells,
}

pub(crate) struct Sectors<'a> {
    pub sector_map: SectorMap<'a>,
    pub sector_states: &'a mut [SectorState],
    /// One for each sector, and then one for each ceiling if the map has two movers to a sector.
    movers: &'a mut [Mover],
    /// For each line, whether its action has been used: see [`specials`].
    uses: &'a mut [u8],
    /// The player's, and then one for each entity.
    bodies: &'a mut [Body],
    /// One for each body, unless nothing on the map has momentum.
    momenta: &'a mut [Momentum],
    /// One for each scroller.
    drives: &'a mut [Drive],
    /// Tics for which the player has no thrust.
    pub frozen_tics: u8,
    // The rest is scratch, or output.
    /// The spatial hash: the first solid body in each bucket.
    buckets: &'a mut [u16],
    /// For each line, the last of the automap's rays that tested it: see [`automap`].
    line_marks: &'a mut [u8],
    /// The number of the latest ray.
    ray_number: u8,
    /// The line that last hid the player from each monster. Those whose indexes collide share one.
    blockers: [u16; 64],
    /// The first sector that has a mover or a light effect: see [`thinkers`].
    first_thinker: u16,
    /// The lines whose switches are waiting to spring back.
    pressed: ActiveRange,
    /// The bodies that gravity has yet to bring to rest.
    falling: ActiveRange,
    /// The bodies that have momentum, or may be given some.
    drifting: ActiveRange,
    /// The line that a monster has walked into and would use, until it is taken.
    pub bumped: Option<u16>,
    /// The nearest sound that a door or a lift has made, until it is taken.
    pub sound: Option<(Cue, Point)>,
    _kind: kinds::HasSectors,
}

impl<'a> Sectors<'a> {
    pub fn memory_needed(sector_map: &SectorMap, entities: usize) -> usize {
        let sectors = sector_map.sectors.len();
        room_for::<SectorState>(sectors)
            + room_for::<Mover>(mover_count(sector_map))
            + room_for::<Momentum>(momentum_count(sector_map, entities))
            + room_for::<Drive>(sector_map.scrollers.len())
            + 2 * room_for::<u8>(sector_map.lines.len())
            + room_for::<Body>(1 + entities)
            + room_for::<u16>(bodies::bucket_count(entities))
    }

    /// A map with nobody in it yet.
    #[cfg_attr(feature = "only-grid", allow(unused_variables, reason = "it may be left out"))]
    pub fn new(sector_map: SectorMap<'a>, entities: usize, arena: &mut Arena<'a>) -> Self {
        let sector_states = arena.take(sector_map.sectors.len());
        for (sector_state, sector) in sector_states.iter_mut().zip(sector_map.sectors) {
            *sector_state = SectorState {
                floor: sector.floor,
                ceiling: sector.ceiling,
                floor_tile: sector.floor_tile,
                ceiling_tile: sector.ceiling_tile,
                properties: sector.properties,
                light: sector.light,
                damage: sector.damage,
                flags: sector.flags,
                light_effect: LightEffect::STEADY,
                bright: sector.light,
                dim: sector.light,
            };
        }
        let mut sectors = Self {
            sector_map,
            movers: arena.take(mover_count(&sector_map)),
            sector_states,
            uses: arena.take(sector_map.lines.len()),
            bodies: arena.take(1 + entities),
            momenta: arena.take(momentum_count(&sector_map, entities)),
            drives: arena.take(sector_map.scrollers.len()),
            frozen_tics: 0,
            buckets: arena.take(bodies::bucket_count(entities)),
            line_marks: arena.take(sector_map.lines.len()),
            ray_number: 0,
            blockers: [NOTHING; _],
            first_thinker: NOTHING,
            pressed: ActiveRange::EMPTY,
            falling: ActiveRange::EMPTY,
            drifting: ActiveRange::EMPTY,
            bumped: None,
            sound: None,
            _kind: kinds::witness(kinds::SECTORS),
        };
        sectors.buckets.fill(NOTHING);
        for (index, sector) in sector_map.sectors.iter().enumerate() {
            sectors.set_light_effect(index, sector.light_effect);
        }
        sectors.link_thinkers();
        sectors
    }

    /// Whether it is a WAD's map.
    #[inline(always)]
    pub fn is_doom(&self) -> bool {
        self.sector_map.has(MapHeader::DOOM)
    }

    #[inline(always)]
    pub fn is_boom(&self) -> bool {
        self.sector_map.has(MapHeader::BOOM)
    }

    /// Whether it has the quirks of Doom's that Boom corrected.
    #[inline(always)]
    fn is_vanilla(&self) -> bool {
        self.is_doom() && !self.is_boom()
    }

    #[inline(always)]
    pub fn properties_of(&self, sector: usize) -> Option<&'a SectorProperties> {
        self.sector_map.properties_at(self.sector_states[sector].properties)
    }

    /// The point of the map that is nearest to `point`.
    #[inline(never)]
    pub fn clamp(&self, point: Point) -> Point {
        self.sector_map.clamp(point)
    }

    /// The subsector that a point is in, by a descent of the BSP tree.
    #[inline(never)]
    fn subsector_at(&self, point: Point, probe: &mut impl Probe) -> usize {
        let (point, mut branch) = (self.sector_map.off_lines(point), self.sector_map.root());
        while let Some(node) = branch.node().map(|index| &self.sector_map.nodes[index]) {
            probe.count(Work::Partition, 1);
            branch = node.children[usize::from(!is_in_front(point, node.start, node.end))];
        }
        branch.index()
    }

    /// The sector that a point is in. Within a wall, it is one that is near.
    pub fn sector_at(&self, point: Point) -> usize {
        self.find_sector(point, &mut ())
    }

    /// The same, with its work counted.
    #[inline(never)]
    fn find_sector(&self, point: Point, probe: &mut impl Probe) -> usize {
        self.sector_map.subsectors[self.subsector_at(point, probe)].sector.into()
    }

    /// Whether a point is in the open, and not within a wall, a pillar or a shut door.
    pub fn is_open_at(&self, point: Point) -> bool {
        let subsector = self.subsector_at(point, &mut ());
        let sector_state = &self.sector_states[self.sector_at(point)];
        let mut segs = self.sector_map.segs_of(subsector).iter();
        let point = self.sector_map.off_lines(point);
        sector_state.ceiling > sector_state.floor
            && segs.all(|seg| {
                let line = self.line(seg.line);
                line.sides[1].sector != NOTHING || is_in_front(point, line.start, line.end)
            })
    }

    #[inline(always)]
    fn line(&self, index: u16) -> &'a Line {
        &self.sector_map.lines[usize::from(index)]
    }

    /// A solid wall has none.
    #[inline]
    fn opening(&self, line: &Line) -> Option<Opening> {
        let back = self.sector_states.get(usize::from(line.sides[1].sector))?;
        let front = &self.sector_states[usize::from(line.sides[0].sector)];
        Some(Opening {
            bottom: front.floor.max(back.floor),
            top: front.ceiling.min(back.ceiling),
            lower_floor: front.floor.min(back.floor),
        })
    }

    /// Each line of a sector that leads to another, with that other.
    #[inline(never)]
    fn neighbours(&self, sector: usize) -> impl Iterator<Item = (&'a Line, usize)> + use<'a> {
        let lines = self.sector_map.lines;
        out_of_line(self.sector_map.borders_of(sector).iter().filter_map(move |&line| {
            let line = &lines[usize::from(line)];
            let other = line.sides.iter().find(|side| usize::from(side.sector) != sector)?.sector;
            (other != NOTHING).then_some((line, other.into()))
        }))
    }
}

fn mover_count(sector_map: &SectorMap) -> usize {
    sector_map.sectors.len() << usize::from(sector_map.has(MapHeader::TWO_MOVERS))
}

fn momentum_count(sector_map: &SectorMap, entities: usize) -> usize {
    if sector_map.has(MapHeader::DOOM | MapHeader::BOOM) { 1 + entities } else { 0 }
}

/// Whether a tic is the second half of one of Doom's, of which a second has 35.
pub(crate) fn ends_doom_tic(tic: u32) -> bool {
    tic % 2 == 1
}

/// The same items, from one copy of the code. Otherwise each search, fold or loop over a chain of
/// adapters has a copy of the whole chain.
fn out_of_line<T>(mut items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    core::iter::from_fn(
        #[inline(never)]
        move || items.next(),
    )
}

fn is_height(height: Cells) -> bool {
    (-FARTHEST..=FARTHEST).contains(&height)
}
