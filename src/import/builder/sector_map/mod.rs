//! Builds a sector map. An importer supplies sectors and lines, and the BSP tree, the blockmap and
//! each sector's line list are derived here.

mod blockmap;
mod start;

use fixed::types::I2F30;

pub(crate) use self::blockmap::Extent;
use super::nodes;
use super::writer::Writer;
use crate::math::Point;
use crate::pack::records::{
    Action, Event, Line, MapHeader, PointPusher, Scroller, Sector, SectorProperties, Switch,
    TeleportDestination,
};

/// What an importer knows of a sector map. It has at least one line.
pub(crate) struct SectorMapBuilder {
    /// The blockmap's origin and size are filled in later.
    pub header: MapHeader,
    /// Their line lists are filled in later.
    pub sectors: Vec<Sector>,
    pub lines: Vec<Line>,
    pub actions: Vec<Action>,
    pub destinations: Vec<TeleportDestination>,
    pub events: Vec<Event>,
    pub switches: Vec<Switch>,
    pub properties: Vec<SectorProperties>,
    pub scrollers: Vec<Scroller>,
    pub pushers: Vec<PointPusher>,
}

impl SectorMapBuilder {
    /// The sector map's bytes. Its blocks are `extent`, which must hold every line.
    pub fn into_bytes(mut self, extent: Extent) -> Result<Vec<u8>, String> {
        let (block_ends, blocked) = extent.list(&self.lines)?;
        let (tree, borders) = (nodes::build(&self.lines), self.borders());
        if tree.is_tangled {
            return Err("its lines cross one another too often".into());
        }
        let header =
            MapHeader { first_block: extent.first(), blocks: extent.size(), ..self.header };
        let sector_map = Writer::default()
            .array(&[header])
            .array(&self.sectors)
            .array(&self.lines)
            .array(&tree.segs)
            .array(&tree.subsectors)
            .array(&tree.nodes)
            .array(&borders)
            .array(&block_ends)
            .array(&blocked)
            .array(&self.actions)
            .array(&self.destinations)
            .array(&self.events)
            .array(&self.switches)
            .array(&self.properties)
            .array(&self.scrollers)
            .array(&self.pushers);
        Ok(sector_map.0)
    }

    /// The lines of each sector in turn. Each sector is told where its own end.
    fn borders(&mut self) -> Vec<u16> {
        let mut lists = vec![Vec::new(); self.sectors.len()];
        for (index, line) in self.lines.iter().enumerate() {
            let [front, back] = line.sides.map(|side| usize::from(side.sector));
            lists[front].push(index as u16);
            if let Some(list) = lists.get_mut(back).filter(|_| back != front) {
                list.push(index as u16);
            }
        }
        let mut borders = Vec::new();
        for (sector, list) in self.sectors.iter_mut().zip(lists) {
            borders.extend(list);
            sector.borders_end = borders.len() as u32;
        }
        borders
    }
}

/// A point's coordinates, in 65,536ths of a cell. On a map they take 26 bits with their sign.
fn steps(point: Point) -> [i64; 2] {
    [point.x, point.y].map(|part| part.to_bits().into())
}

/// The direction of length one from `start` to `end`, which differ, rounded to the nearest.
pub(crate) fn direction(start: Point, end: Point) -> [I2F30; 2] {
    let (start, end) = (steps(start), steps(end));
    let offset = [0, 1].map(|axis| i128::from(end[axis] - start[axis]));
    // With 32 more bits after the point, even the shortest line's length is exact enough.
    let length = ((offset[0].pow(2) + offset[1].pow(2)) << 64).isqrt();
    offset.map(|part| {
        let size = ((part.abs() << (32 + I2F30::FRAC_NBITS)) + length / 2) / length;
        I2F30::from_bits((size * part.signum()) as i32)
    })
}
