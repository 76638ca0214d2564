//! What the node builder needs of a map in Doom's or Hexen's format, with the file's own indices.

use std::fmt::Display;

use bytemuck::Zeroable;

use crate::import::error::Error;
use crate::import::files::wad::{Lump, Wad};
use crate::import::formats::wad::contents::{
    DOOM_LINE_BYTES, HEXEN_LINE_BYTES, PARTS, has_hexen_records,
};
use crate::math::Point;
use crate::pack::records::{Line, MAX_LINES, NOTHING, Side, UNIT};

/// The lumps that follow from the others, and are always made afresh.
const MADE: [&str; 5] = ["SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP"];
const VERTEX_BYTES: usize = 4;
const SIDE_BYTES: usize = 30;
const SECTOR_BYTES: usize = 26;

/// A point as a WAD has it: whole units east and north.
pub type Vertex = [i16; 2];

/// The lumps of one map.
pub struct BinaryMap<'a> {
    pub name: &'a str,
    /// Those that follow its marker.
    pub lumps: &'a [Lump],
    first: usize,
    wad: &'a Wad,
}

/// A map's vertices and lines, as the node builder takes them.
pub struct NodeInput {
    /// As far as the last that a line uses. Any more were the cuts of an earlier tree.
    pub vertices: Vec<Vertex>,
    /// For each line, the indices of its start and its end.
    pub ends: Vec<[u16; 2]>,
    pub lines: Vec<Line>,
    pub sectors: usize,
}

impl NodeInput {
    /// The sides that get segs.
    pub fn sides(&self) -> usize {
        let lines = self.lines.iter().filter(|line| line.start != line.end);
        lines.flat_map(|line| line.sides).filter(|side| side.sector != NOTHING).count()
    }

    pub fn ends_of(&self, line: usize) -> [Vertex; 2] {
        self.ends[line].map(|end| self.vertices[usize::from(end)])
    }
}

impl<'a> BinaryMap<'a> {
    /// The map whose marker is the lump at `marker`, if that is one.
    pub fn after(wad: &'a Wad, marker: usize) -> Option<Self> {
        let (name, first) = (&*wad.lumps()[marker].name, marker + 1);
        let rest = &wad.lumps()[first..];
        let belongs = |&(index, lump): &(usize, &Lump)| {
            PARTS.contains(&&*lump.name) && rest[..index].iter().all(|seen| seen.name != lump.name)
        };
        let count = rest.iter().enumerate().take_while(belongs).count();
        let map = Self { name, lumps: &rest[..count], first, wad };
        map.index_of("LINEDEFS").map(|_| map)
    }

    /// Where one of its lumps is in the WAD's directory.
    pub fn index_of(&self, name: &str) -> Option<usize> {
        self.lumps.iter().position(|lump| lump.name == name).map(|index| self.first + index)
    }

    /// A lump that is missing counts as empty.
    pub fn bytes(&self, name: &str) -> &'a [u8] {
        self.index_of(name).map_or(&[], |index| self.wad.bytes(&self.wad.lumps()[index]))
    }

    pub fn error(&self, cause: impl Display) -> Error {
        Error::in_file(&self.wad.path, format!("{}: {cause}", self.name))
    }

    pub fn node_input(&self) -> Result<NodeInput, Error> {
        let is_made = |lump: &Lump| MADE.contains(&&*lump.name);
        if let Some(lump) = self.lumps.iter().find(|lump| lump.is_cut && !is_made(lump)) {
            return Err(self.error(format!("its {} lump is not within the file", lump.name)));
        }
        let is_hexen =
            has_hexen_records(self.index_of("BEHAVIOR").is_some(), self.bytes("LINEDEFS"));
        let size = if is_hexen { HEXEN_LINE_BYTES } else { DOOM_LINE_BYTES };
        let records = self.bytes("LINEDEFS").chunks_exact(size);
        if records.len() > MAX_LINES {
            return Err(self.error(format!("it has more than {MAX_LINES} lines")));
        }
        let sectors = self.bytes("SECTORS").len() / SECTOR_BYTES;
        let mut node_input =
            NodeInput { vertices: Vec::new(), ends: Vec::new(), lines: Vec::new(), sectors };
        for (index, record) in records.enumerate() {
            let fault = |cause| self.error(format!("line {index}: {cause}"));
            // In both formats a record begins with its two vertices, and ends with its two sides.
            let ends = [0, 2].map(|at| word(record, at));
            let [start, end] = ends.map(|end| self.point(end).map_err(fault));
            let [front, back] = [4, 2].map(|at| self.side(word(record, size - at), sectors));
            let sides = [front.map_err(fault)?, back.map_err(fault)?];
            node_input.lines.push(Line { start: start?, end: end?, sides, ..Line::zeroed() });
            node_input.ends.push(ends);
        }
        if node_input.sides() == 0 {
            return Err(self.error("it has no walls"));
        }
        let last = node_input.ends.as_flattened().iter().copied().max().unwrap_or(0);
        node_input.vertices = (0..=last).filter_map(|index| self.vertex(index)).collect();
        Ok(node_input)
    }

    fn record(&self, lump: &str, size: usize, index: u16) -> Option<&'a [u8]> {
        self.bytes(lump).chunks_exact(size).nth(index.into())
    }

    fn vertex(&self, index: u16) -> Option<Vertex> {
        let record = self.record("VERTEXES", VERTEX_BYTES, index)?;
        Some([0, 2].map(|at| word(record, at).cast_signed()))
    }

    fn point(&self, index: u16) -> Result<Point, String> {
        match self.vertex(index) {
            None => Err(format!("there is no vertex {index}")),
            Some([i16::MIN, _] | [_, i16::MIN]) => Err(format!("vertex {index} is beyond ±32,767")),
            Some([x, y]) => Ok(Point { x: UNIT * i32::from(x), y: -UNIT * i32::from(y) }),
        }
    }

    fn side(&self, index: u16, sectors: usize) -> Result<Side, String> {
        if index == NOTHING {
            return Ok(Side::NONE);
        }
        let record = self.record("SIDEDEFS", SIDE_BYTES, index);
        let sector =
            word(record.ok_or_else(|| format!("there is no side {index}"))?, SIDE_BYTES - 2);
        if usize::from(sector) >= sectors || sector == NOTHING {
            return Err(format!("side {index} faces sector {sector}, and there is no such sector"));
        }
        Ok(Side { sector, ..Side::NONE })
    }
}

fn word(record: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([record[at], record[at + 1]])
}

/// The bytes of a lump of 16-bit numbers.
pub fn lump_of(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}
