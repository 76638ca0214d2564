//! Five line-of-sight tests: brute force, fixed-step marching, marching with a search radius,
//! spatial buckets, and the DDA. Only the last is the engine's.

use std::cell::RefCell;
use std::collections::BTreeSet;

use glam::{DVec2, dvec2};
use mode13::Cells;
use mode13::senses::{Floorplan, Passage, first_obstacle};

use crate::diagram::to_point;

pub const SIZE: (usize, usize) = (16, 12);
/// Cells along the side of a bucket.
pub const BUCKET: i32 = 4;

/// A column and a row.
pub type Cell = (i32, i32);

pub struct Walls(pub BTreeSet<Cell>);

impl Floorplan for Walls {
    fn size(&self) -> (usize, usize) {
        SIZE
    }

    fn passage(&self, column: u8, row: u8) -> Passage {
        if self.0.contains(&(column.into(), row.into())) { Passage::Wall } else { Passage::Open }
    }
}

/// A floorplan that lists the cells that it is asked about.
pub struct RecordingFloorplan<'a, F>(&'a F, RefCell<Vec<Cell>>);

impl<F: Floorplan> Floorplan for RecordingFloorplan<'_, F> {
    fn size(&self) -> (usize, usize) {
        self.0.size()
    }

    fn passage(&self, column: u8, row: u8) -> Passage {
        self.1.borrow_mut().push((column.into(), row.into()));
        self.0.passage(column, row)
    }
}

/// The engine's DDA along a line: the cells that it enters, and the wall that stops it.
pub fn dda(floorplan: &impl Floorplan, [from, to]: [DVec2; 2]) -> (Vec<Cell>, Option<Cell>) {
    let recording = RecordingFloorplan(floorplan, RefCell::default());
    let obstacle = first_obstacle(&recording, to_point(from), to_point(to));
    (recording.1.into_inner(), obstacle)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    EveryWall,
    FixedSteps,
    SearchRadius,
    Buckets,
    Dda,
}

/// What a method found, and how.
#[derive(Default)]
pub struct SightTest {
    pub obstacle: Option<Cell>,
    /// Each look at a cell or a bucket, test of a wall, and comparison in a sort.
    pub operations: usize,
    /// The cells that it looked at or tested.
    pub cells: Vec<Cell>,
    /// The points that a marching method sampled.
    pub samples: Vec<DVec2>,
    pub buckets: Vec<Cell>,
}

impl Method {
    pub const ALL: [Self; 5] =
        [Self::EveryWall, Self::FixedSteps, Self::SearchRadius, Self::Buckets, Self::Dda];

    /// `step` is in cells, and only the two marching methods use it.
    pub fn find(self, walls: &Walls, line: [DVec2; 2], step: f64) -> SightTest {
        let mut test = SightTest::default();
        match self {
            Self::EveryWall => test.test_and_sort(walls.0.iter().copied(), line),
            Self::FixedSteps => test.march(walls, line, step, 0.0),
            Self::SearchRadius => test.march(walls, line, step, step / 2.0),
            Self::Buckets => test.search_buckets(walls, line),
            Self::Dda => (test.cells, test.obstacle) = dda(walls, line),
        }
        test.operations += test.cells.len() + test.buckets.len();
        test
    }
}

impl SightTest {
    fn test_and_sort(&mut self, walls: impl Iterator<Item = Cell>, line: [DVec2; 2]) {
        let tested = walls.inspect(|&wall| self.cells.push(wall));
        let mut hits = Vec::from_iter(tested.filter_map(|wall| Some((entry(wall, line)?, wall))));
        hits.sort_by(|(one, _), (other, _)| {
            self.operations += 1;
            one.total_cmp(other)
        });
        self.obstacle = hits.first().map(|&(_, wall)| wall);
    }

    /// Samples the line every `step`, and tests the cells within `radius` of each sample.
    fn march(&mut self, walls: &Walls, [from, to]: [DVec2; 2], step: f64, radius: f64) {
        for count in 0..=(from.distance(to) / step).ceil() as i32 {
            let sample = from.move_towards(to, f64::from(count) * step);
            self.samples.push(sample);
            let [low, high] =
                [sample - radius, sample + radius].map(|corner| corner.floor().as_ivec2());
            for cell in
                (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| (column, row)))
            {
                self.cells.push(cell);
                if walls.0.contains(&cell) && distance(cell, sample) <= radius {
                    self.obstacle = Some(cell);
                    return;
                }
            }
        }
    }

    fn search_buckets(&mut self, walls: &Walls, line: [DVec2; 2]) {
        let coarse = line.map(|end| end / f64::from(BUCKET));
        for bucket in dda(&Walls(BTreeSet::new()), coarse).0 {
            self.buckets.push(bucket);
            // A game would sort its walls into buckets once, so that is not counted.
            let listed = walls.0.iter().filter(|wall| (wall.0 / BUCKET, wall.1 / BUCKET) == bucket);
            self.test_and_sort(listed.copied(), line);
            if self.obstacle.is_some() {
                return;
            }
        }
    }
}

fn corner((column, row): Cell) -> DVec2 {
    dvec2(column.into(), row.into())
}

/// The distance from a position to the nearest point of a cell.
pub fn distance(cell: Cell, position: DVec2) -> f64 {
    position.distance(position.clamp(corner(cell), corner(cell) + 1.0))
}

/// The slab test: the fraction of a line at which it enters a cell, if it touches that cell.
pub fn entry(cell: Cell, line: [DVec2; 2]) -> Option<f64> {
    // As in the engine, a position is offset by half of its least significant bit, so that it is
    // never exactly on a cell's edge.
    let half_step = Cells::DELTA.to_num::<f64>() / 2.0;
    let [from, to] = line.map(|end| crate::diagram::to_vector(to_point(end)) + half_step);
    let [near, far] = [0.0, 1.0].map(|side| (corner(cell) + side - from) / (to - from));
    let (enters, leaves) = (near.min(far).max_element(), near.max(far).min_element());
    (enters.max(0.0) <= leaves.min(1.0)).then_some(enters)
}
