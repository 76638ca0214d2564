//! Hidden-surface removal in three ways: the painter's algorithm (back to front), a depth buffer,
//! and front to back with a flag for each finished column. Writes to each pixel are counted, to
//! show the overdraw.

use glam::DVec2;
use mode13::internals::{Area, is_in_front};
use mode13::{HEIGHT, Pose, WIDTH};

use super::SampleMap;
use crate::diagram::{ASPECT, Canvas, Rgba, to_vector, unit_vector};
use crate::lab::rays::grouped;

const COLUMNS: usize = 96;
const ROWS: usize = 52;
/// The view is 90° wide, and the walls are three cells tall.
const FOCAL_LENGTH: f64 = COLUMNS as f64 / 2.0;
const HALF_WALL: f64 = 1.5;

/// In 2,048ths of a cell.
type Depth = u16;

/// The colour for each number of writes to a pixel, from zero.
const HEAT: [Rgba; 6] = [Rgba::BLACK, Rgba::BLUE, Rgba::GREEN, Rgba::GOLD, Rgba::ORANGE, Rgba::RED];

/// A seg that faces the eye, with the depth at which each column's ray meets it.
pub struct ProjectedSeg {
    line: u16,
    columns: Vec<(usize, f64)>,
}

/// The front-facing segs in the field of view, occluded or not, from near to far.
pub(super) fn in_view(map: &SampleMap, eye: Pose) -> Vec<ProjectedSeg> {
    let (regions, forward) = (map.regions(Some(eye)), unit_vector(eye.facing));
    let subsectors = regions.iter().filter(|region| region.branch.node().is_none());
    let segs = subsectors.flat_map(|region| map.tree().segs_of(region.branch.index()));
    let walls = segs.filter(|seg| is_in_front(eye.position, seg.start, seg.end)).map(|seg| {
        let [start, end] = [seg.start, seg.end].map(|end| to_vector(end) - to_vector(eye.position));
        let depth = |column: usize| {
            let ray: DVec2 =
                forward + forward.perp() * ((column as f64 + 0.5) / FOCAL_LENGTH - 1.0);
            let is_hit = start.perp_dot(ray) >= 0.0 && end.perp_dot(ray) < 0.0;
            is_hit.then(|| (column, start.perp_dot(end) / ray.perp_dot(end - start)))
        };
        ProjectedSeg { line: seg.line, columns: (0..COLUMNS).filter_map(depth).collect() }
    });
    walls.filter(|wall| !wall.columns.is_empty()).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Order {
    Painters,
    DepthBuffer,
    FrontToBack,
}

/// Both are row by row.
pub struct Rendering {
    pub pixels: Vec<Rgba>,
    pub writes: Vec<usize>,
}

impl Rendering {
    fn write(&mut self, column: usize, row: usize, colour: Rgba) {
        self.pixels[row * COLUMNS + column] = colour;
        self.writes[row * COLUMNS + column] += 1;
    }
}

fn ground(row: usize) -> Rgba {
    if row < ROWS / 2 { Rgba::PANEL } else { Rgba::BORDER }
}

impl Order {
    pub const ALL: [Self; 3] = [Self::Painters, Self::DepthBuffer, Self::FrontToBack];

    /// The memory that it needs for a whole screen.
    pub fn bytes(self) -> usize {
        match self {
            Self::Painters => 0,
            Self::DepthBuffer => WIDTH * HEIGHT * size_of::<Depth>(),
            Self::FrontToBack => WIDTH * size_of::<bool>(),
        }
    }

    /// The view after at most `count` of `walls`, which are from near to far.
    pub fn draw(self, walls: &[ProjectedSeg], count: usize) -> Rendering {
        let mut view = Rendering {
            pixels: vec![Rgba::BLACK; COLUMNS * ROWS],
            writes: vec![0; COLUMNS * ROWS],
        };
        let (mut depths, mut is_closed) = (vec![Depth::MAX; COLUMNS * ROWS], [false; COLUMNS]);
        let mut walls = Vec::from_iter(walls);
        match self {
            Self::Painters => walls.reverse(),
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
                let colour = Rgba::nth(wall.line.into()).dim((100.0 - 4.0 * depth) as u8);
                for row in 0..ROWS {
                    let stored = &mut depths[row * COLUMNS + column];
                    let depth = (depth * 2048.0) as Depth;
                    match (self, (ROWS / 2 - half..ROWS / 2 + half).contains(&row)) {
                        (Self::DepthBuffer, true) if depth < *stored => {
                            *stored = depth;
                            view.write(column, row, colour);
                        }
                        (Self::Painters | Self::FrontToBack, true) => {
                            view.write(column, row, colour);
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

pub(super) fn draw(map: &SampleMap, eye: Pose, count: usize, canvas: &mut Canvas) {
    let walls = in_view(map, eye);
    let titles = ["Back to front", "Depth buffer", "Front to back"];
    for (index, (order, title)) in (0..).zip(Order::ALL.into_iter().zip(titles)) {
        let (view, left) = (order.draw(&walls, count), 8 + 104 * index);
        canvas.text(left, 16, Rgba::GOLD, title);
        for (at, (&colour, &writes)) in view.pixels.iter().zip(&view.writes).enumerate() {
            let (x, y) = (left + (at % COLUMNS) as i16, 26 + (at / COLUMNS) as i16);
            canvas.plot(x, y, colour);
            canvas.plot(x, y + ROWS as i16 + 15, heat(writes));
        }
        let text = Area::sized(left, 149, COLUMNS as i16, 20);
        let overdraw = view.writes.iter().sum::<usize>() as f64 / view.writes.len() as f64;
        canvas.readout(text, 0, "Writes a pixel", (Rgba::TEXT, &format!("{overdraw:.2}")));
        canvas.readout(text, 1, "Memory", (Rgba::TEXT, &format!("{} B", grouped(order.bytes()))));
    }
    let mut left = canvas.text(8, 83, Rgba::MUTED, "Times that each pixel is written:") + 4;
    for writes in 1..HEAT.len() {
        canvas.fill(Area::sized(left, 83, 8, 7), heat(writes));
        let more = if writes + 1 == HEAT.len() { "+" } else { "" };
        left = canvas.text(left + 10, 83, Rgba::TEXT, &format!("{writes}{more}")) + 6;
    }
}

fn heat(writes: usize) -> Rgba {
    HEAT[writes.min(HEAT.len() - 1)].dim(if writes == 1 { 45 } else { 90 })
}
