//! The part of the level section that only a sector map has.

use super::records::{
    Action, Branch, Event, FARTHEST, Landing, Leaf, Line, Node, Sector, Seg, Survey, Switch,
};
use super::{PackError, Reader};
use crate::math::{Cells, Point};

/// A sector map. In a pack it is a series of arrays, in the order of these fields.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    /// What holds for all of it.
    pub survey: &'a Survey,
    /// Its sectors, as they are at the start.
    pub sectors: &'a [Sector],
    /// Its lines.
    pub lines: &'a [Line],
    /// The segs of each leaf in turn.
    pub segs: &'a [Seg],
    /// The tree's leaves.
    pub leaves: &'a [Leaf],
    /// The tree's nodes.
    pub nodes: &'a [Node],
    /// The lines of each sector in turn.
    pub borders: &'a [u16],
    /// For each block, row by row, where its list ends in `blocked`.
    pub block_ends: &'a [u32],
    /// The lines that touch each block in turn.
    pub blocked: &'a [u16],
    /// The actions that lines and events name.
    pub actions: &'a [Action],
    /// Where teleports lead.
    pub landings: &'a [Landing],
    /// What happens by itself.
    pub events: &'a [Event],
    /// Tiles that change when their line is worked.
    pub switches: &'a [Switch],
}

/// The list at `index`, among lists that lie end to end.
#[inline]
fn list<'a, E, T>(ends: &[E], end_of: fn(&E) -> u32, index: usize, items: &'a [T]) -> &'a [T] {
    let start = index.checked_sub(1).map_or(0, |last| end_of(&ends[last]));
    &items[start as usize..end_of(&ends[index]) as usize]
}

impl<'a> Terrain<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self, PackError> {
        let mut terrain = Reader(bytes);
        Ok(Self {
            survey: terrain.one("survey")?,
            sectors: terrain.array("sectors")?,
            lines: terrain.array("lines")?,
            segs: terrain.array("segs")?,
            leaves: terrain.array("leaves")?,
            nodes: terrain.array("nodes")?,
            borders: terrain.array("borders")?,
            block_ends: terrain.array("blocks")?,
            blocked: terrain.array("blocks")?,
            actions: terrain.array("actions")?,
            landings: terrain.array("landings")?,
            events: terrain.array("events")?,
            switches: terrain.array("switches")?,
        })
    }

    /// The point of the map that is nearest to `point`. The map is as large as its blocks.
    pub fn clamp(&self, point: Point) -> Point {
        let within = |part: Cells, axis: usize| {
            let first = Cells::from_num(self.survey.first_block[axis]);
            let last = first + Cells::from_num(self.survey.blocks[axis]) - Cells::DELTA;
            part.clamp(first, last).clamp(-FARTHEST, FARTHEST)
        };
        Point { x: within(point.x, 0), y: within(point.y, 1) }
    }

    /// The whole tree.
    pub fn root(&self) -> Branch {
        self.nodes.len().checked_sub(1).map_or(Branch::of_leaf(0), Branch::of_node)
    }

    /// The segs of a leaf.
    #[inline]
    pub fn segs_of(&self, leaf: usize) -> &'a [Seg] {
        list(self.leaves, |leaf| leaf.segs_end, leaf, self.segs)
    }

    /// The lines that have a side in a sector.
    pub fn borders_of(&self, sector: usize) -> &'a [u16] {
        list(self.sectors, |sector| sector.borders_end, sector, self.borders)
    }

    /// The lines that touch the cell at a column and a row.
    #[inline]
    pub fn lines_in(&self, column: i32, row: i32) -> &'a [u16] {
        let Survey { first_block: [west, north], blocks: [across, down], .. } = *self.survey;
        let (across, down) = (usize::from(across), usize::from(down));
        let (column, row) =
            ((column - i32::from(west)) as usize, (row - i32::from(north)) as usize);
        if column >= across || row >= down {
            return &[];
        }
        list(self.block_ends, |&end| end, row * across + column, self.blocked)
    }
}
