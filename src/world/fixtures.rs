//! Small worlds for tests, from pictures.

extern crate std;

use std::vec;
use std::vec::Vec;

use bytemuck::Zeroable;
use fixed::types::I2F30;

use super::sectors::is_in_front;
use crate::math::{Cells, Point};
use crate::memory::Arena;
use crate::pack::records::{
    Action, Branch, Cell, Content, Deed, Door, Event, Goal, Layout, Line, MapHeader, NOTHING, Node,
    Pushwall, Sector, Side, Subsector,
};
use crate::pack::{LevelSection, SectorMap};

pub fn at(x: f64, y: f64) -> Point {
    Point { x: Cells::from_num(x), y: Cells::from_num(y) }
}

pub fn arena() -> Arena<'static> {
    Arena::new(vec![0; 8192].leak())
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
        devices: crate::pack::Devices::default(),
        actions: &[],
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
        properties: &[],
        scrollers: &[],
        pushers: &[],
    }
}

/// How many sectors [`scattered_lines`] has.
pub const SCATTERED_SECTORS: usize = 48;

/// A point within four cells of the origin. Most are on a coarse lattice or next to it, so that
/// traces go through vertices, along lines and along the edges of blocks.
pub fn random_point(random: &mut fastrand::Rng) -> Point {
    let spread = [0, 0, 1, 1 << 14][random.usize(..4)];
    let mut part =
        || Cells::ONE / 2 * random.i32(-7..=7) + Cells::from_bits(random.i32(-spread..=spread));
    Point { x: part(), y: part() }
}

/// Random lines between points of that lattice, with random sectors on their sides. Each sector has
/// an event that shuts it as a door for a while. A block lists just the lines that touch it.
pub fn scattered_lines(random: &mut fastrand::Rng) -> SectorMap<'static> {
    let count = SCATTERED_SECTORS as u16;
    let mut lines = Vec::new();
    while lines.len() < 40 {
        let start = [(); 2].map(|()| random.i32(-7..=7));
        let end = start.map(|part| (part + random.i32(-3..=3)).clamp(-7, 7));
        let [start, end] =
            [start, end].map(|[x, y]| Point { x: Cells::ONE / 2 * x, y: Cells::ONE / 2 * y });
        let back = if random.u8(..4) == 0 { NOTHING } else { random.u16(..count) };
        let sides = [random.u16(..count), back].map(|sector| Side { sector, ..Side::zeroed() });
        let line = Line { start, end, sides, action: NOTHING, ..Line::zeroed() };
        lines.extend((start != end).then_some(line));
    }

    let mut block_ends = Vec::new();
    let mut blocked = Vec::new();
    for (row, column) in (-4..4).flat_map(|row| (-4..4).map(move |column| (row, column))) {
        let corners = [(column, row), (column + 1, row), (column, row + 1), (column + 1, row + 1)];
        let corners = corners.map(|(x, y)| Point { x: Cells::from_num(x), y: Cells::from_num(y) });
        let touches = |&index: &u16| {
            let Line { start, end, .. } = lines[usize::from(index)];
            let sides = corners.map(|corner| area(start, end, corner).signum());
            start.x.max(end.x) >= corners[0].x
                && start.x.min(end.x) <= corners[3].x
                && start.y.max(end.y) >= corners[0].y
                && start.y.min(end.y) <= corners[3].y
                && sides != [1; 4]
                && sides != [-1; 4]
        };
        blocked.extend((0..lines.len() as u16).filter(touches));
        block_ends.push(blocked.len() as u32);
    }

    let sectors = (1..=count).map(|tag| Sector {
        floor: Cells::ONE / 4 * random.i32(0..3),
        ceiling: Cells::ONE / 4 * random.i32(2..9),
        tag,
        ..Sector::zeroed()
    });
    let door = Action {
        deed: Deed::CEILING,
        goal: Goal::FLOOR,
        flags: Action::RETURNS,
        speed: Cells::ONE / 4,
        wait: 40,
        ..Action::zeroed()
    };
    let header = MapHeader { first_block: [-4; 2], blocks: [8; 2], ..MapHeader::zeroed() };
    SectorMap {
        header: &vec![header].leak()[0],
        sectors: Vec::from_iter(sectors).leak(),
        lines: lines.leak(),
        block_ends: block_ends.leak(),
        blocked: blocked.leak(),
        actions: vec![door].leak(),
        events: Vec::from_iter((1..=count).map(|tag| Event { tag, ..Event::zeroed() })).leak(),
        ..corridor(&["."])
    }
}

/// Twice the area of a triangle, which is above zero if its corners go clockwise.
fn area(first: Point, second: Point, third: Point) -> i128 {
    let [one, other] = [second, third].map(|corner| first.offset_to(corner).map(i128::from));
    one.x * other.y - one.y * other.x
}

/// How far from `from` to `to` a line is crossed, if it is, by the definition and with no shortcut.
pub fn plain_crossing(from: Point, to: Point, &Line { start, end, .. }: &Line) -> Option<Cells> {
    let parts_line_ends = (area(from, to, start) > 0) != (area(from, to, end) > 0);
    let parts_trace_ends = is_in_front(from, start, end) != is_in_front(to, start, end);
    let [before, after] = [from, to].map(|point| area(start, end, point).abs());
    let bits = ((before << 16) / (before + after).max(1)).max(1);
    (parts_line_ends && parts_trace_ends).then_some(Cells::from_bits(bits as i32))
}
