//! A breadth-first flood fill from one cell along open paths, ring by ring. Its distances give
//! sound propagation, and following them downhill gives a shortest route to that cell.

use super::{Floorplan, Passage, Paths};
use crate::probe::{Probe, Work};

const UNREACHED: u8 = u8::MAX;

/// The steps to the cells that share a side with one: east, north, west and south.
pub(crate) const SIDES: [(i32, i32); 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];

/// Distances along open paths from one cell, in memory that the caller lends.
pub struct Flood<'a> {
    distances: &'a mut [u8],
    /// A ring buffer of cells, each as its row and its column. None is in it twice.
    queue: &'a mut [u16],
    width: usize,
}

impl<'a> Flood<'a> {
    /// `distances` needs an entry for every cell of the plans that it will be spread on. `queue`
    /// holds only the flood's edge: with an entry for every cell it cannot fill, and a quarter of
    /// that is enough for any map that is not made to defeat it. Where it fills, the flood stops.
    pub fn new(distances: &'a mut [u8], queue: &'a mut [u16]) -> Self {
        Self { distances, queue, width: 0 }
    }

    /// Finds every cell within `range` steps of `from`. A closed door counts as `door_steps` more.
    /// Returns how many cells were reached.
    ///
    /// # Panics
    ///
    /// If the floorplan has more cells than the flood has distances for, or its queue is empty.
    pub fn spread(
        &mut self,
        floorplan: &impl Floorplan,
        from: (u8, u8),
        range: u8,
        door_steps: u8,
    ) -> usize {
        self.spread_until(floorplan, from, range, door_steps, None, &mut ())
    }

    /// The same, but it stops as soon as the way from `until` is known.
    pub(crate) fn spread_until(
        &mut self,
        floorplan: &impl Paths,
        from: (u8, u8),
        range: u8,
        door_steps: u8,
        until: Option<(u8, u8)>,
        probe: &mut impl Probe,
    ) -> usize {
        let (width, height) = floorplan.size();
        assert!(
            width * height <= self.distances.len() && !self.queue.is_empty(),
            "the flood has too little memory"
        );
        self.width = width;
        probe.count(Work::StripFill, self.distances.len());
        self.distances.fill(UNREACHED);
        if usize::from(from.0) >= width || usize::from(from.1) >= height {
            return 0;
        }
        let range = range.min(UNREACHED - 1);
        let mut queue = Queue { cells: self.queue, head: 0, length: 0 };
        let mut reached = 1;
        let index = |(column, row): (u8, u8)| usize::from(row) * width + usize::from(column);
        self.distances[index(from)] = 0;
        queue.push(from);

        for ring in 0..range {
            let is_found = until
                .and_then(|cell| self.distances.get(index(cell)))
                .is_some_and(|&steps| steps != UNREACHED);
            if is_found || queue.length == 0 {
                break;
            }
            for _ in 0..queue.length {
                let cell = queue.pop();
                // A door waits in the queue until the rings catch up with it.
                if self.distances[index(cell)] > ring {
                    queue.push(cell);
                    continue;
                }
                probe.count(Work::FloodCell, 1);
                for &(east, south) in &SIDES {
                    let (column, row) = (i32::from(cell.0) + east, i32::from(cell.1) + south);
                    if column as usize >= width || row as usize >= height {
                        continue;
                    }
                    let next = (column as u8, row as u8);
                    let distance = &mut self.distances[index(next)];
                    if *distance != UNREACHED {
                        continue;
                    }
                    let steps = match floorplan.step(cell, next, probe) {
                        Passage::Open => ring + 1,
                        Passage::Door => (ring + 1).saturating_add(door_steps),
                        Passage::Wall => continue,
                    };
                    let has_room = queue.length < queue.cells.len();
                    if steps <= range && has_room {
                        *distance = steps;
                        reached += 1;
                        queue.push(next);
                    }
                }
            }
        }
        reached
    }

    /// Steps from where the flood began to the cell at a column and a row, if it got there.
    pub fn distance(&self, (column, row): (u8, u8)) -> Option<u8> {
        let index = (usize::from(column) < self.width)
            .then(|| usize::from(row) * self.width + usize::from(column))?;
        self.distances.get(index).copied().filter(|&steps| steps != UNREACHED)
    }

    /// The cells of a shortest way from `from` to where the flood began, leaving out `from`.
    pub fn way_back(&self, from: (u8, u8)) -> impl Iterator<Item = (u8, u8)> {
        self.way_back_by(from, |_, _| true)
    }

    /// The same, where a thin wall may part two cells: `leads` says whether none does.
    pub(crate) fn way_back_by(
        &self,
        from: (u8, u8),
        leads: impl Fn((u8, u8), (u8, u8)) -> bool,
    ) -> impl Iterator<Item = (u8, u8)> {
        let nearer = move |&cell: &(u8, u8)| {
            let here = self.distance(cell)?;
            let mut nearest = None;
            for (east, south) in SIDES {
                if let Some(column) = cell.0.checked_add_signed(east as i8)
                    && let Some(row) = cell.1.checked_add_signed(south as i8)
                    && let Some(steps) = self.distance((column, row))
                    && steps < here
                    && leads(cell, (column, row))
                    && nearest.is_none_or(|known| [steps, column, row] < known)
                {
                    nearest = Some([steps, column, row]);
                }
            }
            nearest.map(|[_, column, row]| (column, row))
        };
        core::iter::successors(Some(from), nearer).skip(1)
    }
}

struct Queue<'a> {
    cells: &'a mut [u16],
    head: usize,
    length: usize,
}

impl Queue<'_> {
    fn wrapped(&self, index: usize) -> usize {
        index.checked_sub(self.cells.len()).unwrap_or(index)
    }

    fn push(&mut self, (column, row): (u8, u8)) {
        self.cells[self.wrapped(self.head + self.length)] = u16::from_le_bytes([column, row]);
        self.length += 1;
    }

    fn pop(&mut self) -> (u8, u8) {
        let [column, row] = self.cells[self.head].to_le_bytes();
        self.head = self.wrapped(self.head + 1);
        self.length -= 1;
        (column, row)
    }
}
