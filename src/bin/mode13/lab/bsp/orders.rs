//! One view, drawn in three orders, with a count of the writes to each pixel.

use glam::DVec2;
use mode13::internals::{Area, is_in_front};
use mode13::{HEIGHT, Pose, WIDTH};

use super::Map;
use crate::board::{ASPECT, Board, Chalk, heading, place};
use crate::lab::rays::grouped;

const COLUMNS: usize = 96;
const ROWS: usize = 52;
/// The view is 90° wide, and the walls are three cells tall.
const FOCAL_LENGTH: f64 = COLUMNS as f64 / 2.0;
const HALF_WALL: f64 = 1.5;

/// In 2,048ths of a cell.
type Depth = u16;

/// By the writes to a pixel, from none.
const HEAT: [Chalk; 6] =
    [Chalk::BLACK, Chalk::BLUE, Chalk::GREEN, Chalk::GOLD, Chalk::ORANGE, Chalk::RED];

/// A seg that faces the eye, with the depth at which each column's ray meets it.
pub struct Wall {
    line: u16,
    columns: Vec<(usize, f64)>,
}

/// Those that are in the field of view, hidden or not, from near to far.
pub(super) fn in_view(map: &Map, eye: Pose) -> Vec<Wall> {
    let (regions, forward) = (map.regions(Some(eye)), heading(eye.facing));
    let subsectors = regions.iter().filter(|region| region.branch.node().is_none());
    let segs = subsectors.flat_map(|region| map.tree().segs_of(region.branch.index()));
    let walls = segs.filter(|seg| is_in_front(eye.position, seg.start, seg.end)).map(|seg| {
        let [start, end] = [seg.start, seg.end].map(|end| place(end) - place(eye.position));
        let depth = |column: usize| {
            let ray: DVec2 =
                forward + forward.perp() * ((column as f64 + 0.5) / FOCAL_LENGTH - 1.0);
            let is_met = start.perp_dot(ray) >= 0.0 && end.perp_dot(ray) < 0.0;
            is_met.then(|| (column, start.perp_dot(end) / ray.perp_dot(end - start)))
        };
        Wall { line: seg.line, columns: (0..COLUMNS).filter_map(depth).collect() }
    });
    walls.filter(|wall| !wall.columns.is_empty()).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    BackToFront,
    DepthBuffer,
    FrontToBack,
}

/// Both are row by row.
pub struct View {
    pub pixels: Vec<Chalk>,
    pub writes: Vec<usize>,
}

impl View {
    fn write(&mut self, column: usize, row: usize, chalk: Chalk) {
        self.pixels[row * COLUMNS + column] = chalk;
        self.writes[row * COLUMNS + column] += 1;
    }
}

fn ground(row: usize) -> Chalk {
    if row < ROWS / 2 { Chalk::PANEL } else { Chalk::RULE }
}

impl Order {
    pub const ALL: [Self; 3] = [Self::BackToFront, Self::DepthBuffer, Self::FrontToBack];

    /// What it must remember of the picture, for a whole screen.
    pub fn bytes(self) -> usize {
        match self {
            Self::BackToFront => 0,
            Self::DepthBuffer => WIDTH * HEIGHT * size_of::<Depth>(),
            Self::FrontToBack => WIDTH * size_of::<bool>(),
        }
    }

    /// The view after at most `count` of `walls`, which are from near to far.
    pub fn draw(self, walls: &[Wall], count: usize) -> View {
        let mut view =
            View { pixels: vec![Chalk::BLACK; COLUMNS * ROWS], writes: vec![0; COLUMNS * ROWS] };
        let (mut depths, mut is_closed) = (vec![Depth::MAX; COLUMNS * ROWS], [false; COLUMNS]);
        let mut walls = Vec::from_iter(walls);
        match self {
            Self::BackToFront => walls.reverse(),
            // It needs no tree, so it takes the walls as the map lists them.
            Self::DepthBuffer => walls.sort_by_key(|wall| wall.line),
            Self::FrontToBack => {}
        }
        if self != Self::FrontToBack {
            (0..COLUMNS * ROWS)
                .for_each(|at| view.write(at % COLUMNS, at / COLUMNS, ground(at / COLUMNS)));
        }
        for wall in walls.into_iter().take(count) {
            for &(column, depth) in &wall.columns {
                if self == Self::FrontToBack && std::mem::replace(&mut is_closed[column], true) {
                    continue;
                }
                let half =
                    ((HALF_WALL * FOCAL_LENGTH / ASPECT / depth).round() as usize).min(ROWS / 2);
                let chalk = Chalk::nth(wall.line.into()).dim((100.0 - 4.0 * depth) as u8);
                for row in 0..ROWS {
                    let (known, depth) =
                        (&mut depths[row * COLUMNS + column], (depth * 2048.0) as Depth);
                    match (self, (ROWS / 2 - half..ROWS / 2 + half).contains(&row)) {
                        (Self::DepthBuffer, true) if depth < *known => {
                            *known = depth;
                            view.write(column, row, chalk);
                        }
                        (Self::BackToFront | Self::FrontToBack, true) => {
                            view.write(column, row, chalk);
                        }
                        (Self::FrontToBack, false) => view.write(column, row, ground(row)),
                        _ => {}
                    }
                }
            }
        }
        view
    }
}

pub(super) fn draw(map: &Map, eye: Pose, count: usize, board: &mut Board) {
    let walls = in_view(map, eye);
    let titles = ["Back to front", "Depth buffer", "Front to back"];
    for (index, (order, title)) in (0..).zip(Order::ALL.into_iter().zip(titles)) {
        let (view, left) = (order.draw(&walls, count), 8 + 104 * index);
        board.text(left, 16, Chalk::GOLD, title);
        for (at, (&chalk, &writes)) in view.pixels.iter().zip(&view.writes).enumerate() {
            let (x, y) = (left + (at % COLUMNS) as i16, 26 + (at / COLUMNS) as i16);
            board.dot(x, y, chalk);
            board.dot(x, y + ROWS as i16 + 15, heat(writes));
        }
        let text = Area::sized(left, 149, COLUMNS as i16, 20);
        let overdraw = view.writes.iter().sum::<usize>() as f64 / view.writes.len() as f64;
        board.reading(text, 0, "Writes a pixel", (Chalk::TEXT, &format!("{overdraw:.2}")));
        board.reading(text, 1, "Memory", (Chalk::TEXT, &format!("{} B", grouped(order.bytes()))));
    }
    let mut left = board.text(8, 83, Chalk::QUIET, "Times that each pixel is written:") + 4;
    for writes in 1..HEAT.len() {
        board.fill(Area::sized(left, 83, 8, 7), heat(writes));
        let more = if writes + 1 == HEAT.len() { "+" } else { "" };
        left = board.text(left + 10, 83, Chalk::TEXT, &format!("{writes}{more}")) + 6;
    }
}

fn heat(writes: usize) -> Chalk {
    HEAT[writes.min(HEAT.len() - 1)].dim(if writes == 1 { 45 } else { 90 })
}
