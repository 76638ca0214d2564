//! Sliding doors. They open when used, wait, and close again once the doorway is empty.

use bytemuck::{Pod, Zeroable};

use super::{Grid, Occupancy, Square};
use crate::math::{Cells, Point};
use crate::probe::{Probe, Work};
use crate::world::active_range::ActiveRange;

/// Tics from shut to wide open: one texel a tic.
const TRAVEL_TICS: u16 = 64;

/// Tics from being used to starting to close.
const HOLD_TICS: u16 = TRAVEL_TICS + 4 * crate::TICS_PER_SECOND as u16;

/// In place of those tics, for a door that never closes.
const FOR_GOOD: u16 = u16::MAX;

/// Tics after which a door that found somebody in its way tries again.
const RETRY_TICS: u16 = 35;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DoorState {
    /// How far it has opened, up to [`TRAVEL_TICS`].
    travel: u16,
    /// Tics until it starts to close. Until then it opens.
    hold: u16,
}

crate::codec::fields!(DoorState: travel, hold);

impl DoorState {
    /// The width of the opening.
    pub fn gap(self) -> Cells {
        Cells::from_num(self.travel) / i32::from(TRAVEL_TICS)
    }

    #[inline]
    pub fn is_wide_open(self) -> bool {
        self.travel == TRAVEL_TICS
    }

    /// Bodies may enter a little before it is wide open, which saves a bump in every doorway.
    pub fn lets_through(self) -> bool {
        self.hold > 0 && self.travel >= TRAVEL_TICS * 3 / 4
    }

    /// Whether it is open enough to see, hear and shoot through.
    #[inline]
    pub fn is_ajar(self) -> bool {
        self.travel >= TRAVEL_TICS / 2
    }

    fn is_busy(self) -> bool {
        match self.hold {
            FOR_GOOD => !self.is_wide_open(),
            hold => self.travel > 0 || hold > 0,
        }
    }
}

impl Grid<'_> {
    pub fn lets_through(&self, door: u16) -> bool {
        self.doors[usize::from(door)].lets_through()
    }

    /// A bit for each key that a door needs.
    pub fn lock_of(&self, door: u16) -> u8 {
        self.level.doors[usize::from(door)].lock
    }

    pub fn is_locked(&self, door: u16) -> bool {
        self.lock_of(door) != 0
    }

    /// Opens a door or keeps it open, and says whether it was shut or closing.
    pub fn open_door(&mut self, index: usize) -> bool {
        self.busy_doors.include(index);
        let hold = &mut self.doors[index].hold;
        core::mem::replace(hold, HOLD_TICS.max(*hold)) == 0
    }

    /// Opens a door so that nothing closes it again, and gives its place.
    pub fn open_door_for_good(&mut self, index: usize) -> Point {
        self.busy_doors.include(index);
        self.doors[index].hold = FOR_GOOD;
        self.doorway(index).centre
    }

    pub fn is_open_for_good(&self, door: u16) -> bool {
        self.doors[usize::from(door)].hold == FOR_GOOD
    }

    /// Closes a door that is wide open and empty, and opens any other. Says whether it opens.
    pub fn toggle_door(&mut self, index: usize, is_occupied: Occupancy) -> bool {
        let closes = self.doors[index].is_wide_open() && !is_occupied(self.doorway(index));
        if closes {
            self.doors[index].hold = 0;
        } else {
            self.open_door(index);
        }
        !closes
    }

    pub(super) fn move_doors(
        &mut self,
        is_occupied: Occupancy,
        probe: &mut impl Probe,
    ) -> Option<Point> {
        let mut closing = None;
        for index in self.busy_doors.take() {
            probe.count(Work::Scan, 1);
            let mut door = self.doors[index];
            if !door.is_busy() {
                continue;
            }
            probe.count(Work::Turn, 1);
            self.busy_doors.include(index);
            if door.hold == 0 {
                door.travel -= 1;
            } else {
                door.travel = (door.travel + 1).min(TRAVEL_TICS);
                door.hold = match door.hold {
                    1 if is_occupied(self.doorway(index)) => RETRY_TICS,
                    FOR_GOOD => FOR_GOOD,
                    hold => hold - 1,
                };
                closing = (door.hold == 0).then(|| self.doorway(index).centre).or(closing);
            }
            self.doors[index] = door;
        }
        closing
    }

    fn doorway(&self, index: usize) -> Square {
        let door = &self.level.doors[index];
        Square::of_cell(door.column.into(), door.row.into())
    }

    pub(super) fn restore_doors(&mut self) -> Option<()> {
        self.busy_doors = ActiveRange::all(self.doors.len());
        self.doors.iter().all(|door| door.travel <= TRAVEL_TICS).then_some(())
    }

    /// The width of each door's opening.
    pub fn door_gaps(&self) -> impl Iterator<Item = Cells> {
        self.doors.iter().map(|door| door.gap())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::world::fixtures::{arena, grid_level};

    fn gap_after(grid: &mut Grid, tics: u32, is_occupied: bool) -> f64 {
        for _ in 0..tics {
            grid.tic(&|_| is_occupied, &mut ());
        }
        grid.doors[0].gap().to_num()
    }

    #[test]
    fn a_door_opens_a_texel_a_tic_and_closes_only_once_it_is_empty() {
        let mut grid = Grid::new(grid_level(&[".D."]), &mut arena());
        assert!(grid.open_door(0));
        assert_eq!(gap_after(&mut grid, 16, false), 0.25);
        assert_eq!(gap_after(&mut grid, 1000, true), 1.0);
        assert_eq!(gap_after(&mut grid, 100, false), 0.0);
    }
}
