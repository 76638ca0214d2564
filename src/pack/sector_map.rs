//! The part of the level section that only a sector map has.

use super::records::{
    Action, Branch, Event, FARTHEST, Line, MapHeader, Node, PointPusher, Scroller, Sector,
    SectorProperties, Seg, Subsector, Switch, TeleportDestination,
};
use super::{PackError, Reader};
use crate::kinds;
use crate::math::{Cells, Point};

/// A sector map. In a pack it is a series of arrays, in the order of these fields.
#[derive(Clone, Copy)]
pub struct SectorMap<'a> {
    /// Its blockmap's bounds, its sky and how it is drawn.
    pub header: &'a MapHeader,
    /// Its sectors, as they are at the start.
    pub sectors: &'a [Sector],
    /// Its lines.
    pub lines: &'a [Line],
    /// The segs of each subsector in turn.
    pub segs: &'a [Seg],
    /// The BSP tree's leaves.
    pub subsectors: &'a [Subsector],
    /// The BSP tree's nodes.
    pub nodes: &'a [Node],
    /// The lines of each sector in turn.
    pub borders: &'a [u16],
    /// The blockmap: for each block, row by row, where its list ends in `blocked`.
    pub block_ends: &'a [u32],
    /// The lines that touch each block in turn.
    pub blocked: &'a [u16],
    /// The actions that lines and events name.
    pub actions: &'a [Action],
    /// Where teleports lead.
    pub destinations: &'a [TeleportDestination],
    /// What happens by itself.
    pub events: &'a [Event],
    /// Tiles that change when their line is used.
    pub switches: &'a [Switch],
    /// The properties that sectors name.
    pub properties: &'a [SectorProperties],
    /// The scrollers that those and lines name.
    pub scrollers: &'a [Scroller],
    /// Points that push or pull the player.
    pub pushers: &'a [PointPusher],
}

/// The list at `index`, among lists that lie end to end.
#[inline]
fn list<'a, E, T>(ends: &[E], end_of: fn(&E) -> u32, index: usize, items: &'a [T]) -> &'a [T] {
    let start = index.checked_sub(1).map_or(0, |last| end_of(&ends[last]));
    &items[start as usize..end_of(&ends[index]) as usize]
}

impl<'a> SectorMap<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self, PackError> {
        let mut sector_map = Reader(bytes);
        Ok(Self {
            header: sector_map.one("survey")?,
            sectors: sector_map.array("sectors")?,
            lines: sector_map.array("lines")?,
            segs: sector_map.array("segs")?,
            subsectors: sector_map.array("leaves")?,
            nodes: sector_map.array("nodes")?,
            borders: sector_map.array("borders")?,
            block_ends: sector_map.array("blocks")?,
            blocked: sector_map.array("blocks")?,
            actions: sector_map.array("actions")?,
            destinations: sector_map.array("landings")?,
            events: sector_map.array("events")?,
            switches: sector_map.array("switches")?,
            properties: sector_map.array("properties")?,
            scrollers: sector_map.array("scrollers")?,
            pushers: sector_map.array("pushers")?,
        })
    }

    /// Whether it has any of some of [`MapHeader`]'s flags.
    #[inline(always)]
    pub fn has(&self, flags: u32) -> bool {
        kinds::DOOM_RULES && self.header.flags & flags != 0
    }

    /// Whether it needs the code that the feature `only-native` leaves out.
    pub fn needs_doom_rules(&self) -> bool {
        self.header.flags != 0 || !self.properties.is_empty()
    }

    /// The properties at an index, which may be [`NOTHING`](super::records::NOTHING).
    #[inline(always)]
    pub fn properties_at(&self, index: u16) -> Option<&'a SectorProperties> {
        self.properties.get(usize::from(index)).filter(|_| kinds::DOOM_RULES)
    }

    /// The point of the map that is nearest to `point`. The map is as large as its blocks.
    pub fn clamp(&self, point: Point) -> Point {
        let within = |part: Cells, axis: usize| {
            let first = Cells::from_num(self.header.first_block[axis]);
            let last = first + Cells::from_num(self.header.blocks[axis]) - Cells::DELTA;
            part.clamp(first, last).clamp(-FARTHEST, FARTHEST)
        };
        Point { x: within(point.x, 0), y: within(point.y, 1) }
    }

    /// The point to look up in the tree for `point`. What stands exactly on a line is to its south
    /// and its east, but in Doom it is to its west.
    #[inline(always)]
    pub fn off_lines(&self, point: Point) -> Point {
        let shift = if self.has(MapHeader::DOOM) { Cells::DELTA } else { Cells::ZERO };
        Point { x: point.x - shift, ..point }
    }

    /// The whole tree.
    pub fn root(&self) -> Branch {
        self.nodes.len().checked_sub(1).map_or(Branch::of_subsector(0), Branch::of_node)
    }

    /// The segs of a subsector.
    #[inline]
    pub fn segs_of(&self, subsector: usize) -> &'a [Seg] {
        list(self.subsectors, |subsector| subsector.segs_end, subsector, self.segs)
    }

    /// The lines that have a side in a sector.
    pub fn borders_of(&self, sector: usize) -> &'a [u16] {
        list(self.sectors, |sector| sector.borders_end, sector, self.borders)
    }

    /// The lines that touch the cell at a column and a row.
    #[inline]
    pub fn lines_in(&self, column: i32, row: i32) -> &'a [u16] {
        let MapHeader { first_block: [west, north], blocks: [across, down], .. } = *self.header;
        let (across, down) = (usize::from(across), usize::from(down));
        let (column, row) =
            ((column - i32::from(west)) as usize, (row - i32::from(north)) as usize);
        if column >= across || row >= down {
            return &[];
        }
        list(self.block_ends, |&end| end, row * across + column, self.blocked)
    }
}
