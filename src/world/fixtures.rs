//! Small worlds for tests, from pictures.

extern crate std;

use std::vec;
use std::vec::Vec;

use bytemuck::Zeroable;
use fixed::types::I2F30;

use crate::math::{Cells, Point};
use crate::memory::Arena;
use crate::pack::records::{
    Branch, Cell, Content, Door, Layout, Line, MapHeader, NOTHING, Node, Pushwall, Sector, Side,
    Subsector,
};
use crate::pack::{LevelSection, SectorMap};

pub fn at(x: f64, y: f64) -> Point {
    Point { x: Cells::from_num(x), y: Cells::from_num(y) }
}

pub fn arena() -> Arena<'static> {
    Arena::new(vec![0; 4096].leak())
}

/// A grid from above: `#` is a wall, `D` a door and `P` a pushwall.
pub fn grid_level(rows: &[&str]) -> LevelSection<'static> {
    let mut cells = Vec::new();
    let mut doors = Vec::new();
    let mut pushwalls = Vec::new();
    for (row, letters) in (0..).zip(rows) {
        for (column, letter) in (0..).zip(letters.chars()) {
            cells.push(Cell::new(match letter {
                '#' | 'P' => Content::Wall(0),
                'D' => Content::Door(doors.len() as u16),
                _ => Content::Open,
            }));
            doors.extend((letter == 'D').then_some(Door { column, row, ..Door::zeroed() }));
            pushwalls.extend((letter == 'P').then_some(Pushwall { column, row }));
        }
    }
    let layout =
        Layout { width: rows[0].len() as u16, height: rows.len() as u16, ..Layout::zeroed() };
    LevelSection {
        layout: &vec![layout].leak()[0],
        cells: cells.leak(),
        walls: &[],
        doors: doors.leak(),
        pushwalls: pushwalls.leak(),
        things: &[],
        markers: &[],
        surfaces: &[],
        light: &[],
        sector_map: &[],
        texts: "",
        art_names: "",
    }
}

/// A corridor from the side, with west on the left. Each column is a sector of 2×2 cells, each row
/// is a quarter of a cell high, and `#` is solid. The corridor's north-west corner is the origin.
pub fn corridor(rows: &[&str]) -> SectorMap<'static> {
    let count = rows[0].len() as u16;
    let corner = |column: u16, y| at(f64::from(2 * column), y);
    let mut lines = Vec::new();
    let mut add_line = |start, end, direction: [i8; 2], sectors: [u16; 2]| {
        let sides = sectors.map(|sector| Side { sector, ..Side::zeroed() });
        lines.push(Line {
            start,
            end,
            direction: direction.map(I2F30::from_num),
            sides,
            action: NOTHING,
            ..Line::zeroed()
        });
    };
    add_line(corner(0, 2.0), corner(0, 0.0), [0, -1], [0, NOTHING]);
    for sector in 0..count {
        let next = if sector + 1 < count { sector + 1 } else { NOTHING };
        add_line(corner(sector, 0.0), corner(sector + 1, 0.0), [1, 0], [sector, NOTHING]);
        add_line(corner(sector + 1, 0.0), corner(sector + 1, 2.0), [0, 1], [sector, next]);
        add_line(corner(sector + 1, 2.0), corner(sector, 2.0), [-1, 0], [sector, NOTHING]);
    }

    let mut sectors = Vec::new();
    let mut borders = Vec::new();
    for sector in 0..count {
        let upward = || rows.iter().rev().map(|row| row.as_bytes()[usize::from(sector)]);
        let floor = upward().take_while(|&letter| letter == b'#').count();
        let ceiling = floor + upward().filter(|&letter| letter != b'#').count();
        let [floor, ceiling] = [floor, ceiling].map(|rows| Cells::from_num(rows) / 4);
        let is_border =
            |&line: &u16| lines[usize::from(line)].sides.iter().any(|side| side.sector == sector);
        borders.extend((0..lines.len() as u16).filter(is_border));
        sectors.push(Sector {
            floor,
            ceiling,
            borders_end: borders.len() as u32,
            ..Sector::zeroed()
        });
    }

    // Each node parts one sector from all those to its west.
    let nodes = (1..count).map(|sector| {
        let west =
            usize::from(sector).checked_sub(2).map_or(Branch::of_subsector(0), Branch::of_node);
        Node {
            start: corner(sector, 0.0),
            end: corner(sector, 2.0),
            children: [west, Branch::of_subsector(sector.into())],
            ..Node::zeroed()
        }
    });
    // Every block lists every line.
    let header = MapHeader { blocks: [2 * count + 1, 3], ..MapHeader::zeroed() };
    let blocks = usize::from(header.blocks[0] * header.blocks[1]);
    SectorMap {
        header: &vec![header].leak()[0],
        sectors: sectors.leak(),
        segs: &[],
        subsectors: Vec::from_iter(
            (0..count).map(|sector| Subsector { sector, ..Subsector::zeroed() }),
        )
        .leak(),
        nodes: Vec::from_iter(nodes).leak(),
        borders: borders.leak(),
        block_ends: Vec::from_iter((1..=blocks).map(|block| (block * lines.len()) as u32)).leak(),
        blocked: Vec::from_iter(0..lines.len() as u16).repeat(blocks).leak(),
        lines: lines.leak(),
        actions: &[],
        destinations: &[],
        events: &[],
        switches: &[],
    }
}
