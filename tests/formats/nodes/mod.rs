//! The node builder, and `mode13 nodes`. Lengths here are in a WAD's units.

mod checks;
mod chocolate;
mod command;
mod maps;
mod trees;
mod wads;

use mode13::internals::records::{Line, NOTHING, Side};
use mode13::{Cells, Point};

/// East and south.
type Spot = [f64; 2];

fn spot(point: Point) -> Spot {
    [point.x, point.y].map(|part| part.to_num::<f64>() * 64.0)
}

fn line(start: Spot, end: Spot, sectors: [u16; 2]) -> Line {
    let point = |[x, y]: Spot| Point { x: Cells::from_num(x / 64.0), y: Cells::from_num(y / 64.0) };
    let sides = sectors.map(|sector| Side { sector, ..Side::NONE });
    Line { start: point(start), end: point(end), sides, ..bytemuck::Zeroable::zeroed() }
}

/// A side of a line: what a tree must cover with segs.
#[derive(Clone, Copy, Debug)]
struct Wall {
    /// Its line, and which side of it.
    name: (u16, u16),
    /// Its left end and its right.
    ends: [Spot; 2],
    sector: u16,
}

fn wall(lines: &[Line], line: u16, side: u16) -> Wall {
    let Line { start, end, sides, .. } = lines[usize::from(line)];
    let ends = if side == 0 { [start, end] } else { [end, start] };
    Wall { name: (line, side), ends: ends.map(spot), sector: sides[usize::from(side)].sector }
}

fn walls(lines: &[Line]) -> Vec<Wall> {
    let all = (0..lines.len()).flat_map(|line| [0, 1].map(|side| wall(lines, line as u16, side)));
    all.filter(|wall| wall.sector != NOTHING && wall.ends[0] != wall.ends[1]).collect()
}

fn distance(from: Spot, to: Spot) -> f64 {
    (to[0] - from[0]).hypot(to[1] - from[1])
}

/// How far a spot is in front of the line through two others.
fn lead([start, end]: [Spot; 2], [x, y]: Spot) -> f64 {
    let (east, south) = (end[0] - start[0], end[1] - start[1]);
    (east * (y - start[1]) - south * (x - start[0])) / (east * east + south * south).sqrt()
}

/// The spot that is `part` of the way from one to another.
fn between([start, end]: [Spot; 2], part: f64) -> Spot {
    [0, 1].map(|axis| start[axis] + (end[axis] - start[axis]) * part)
}
