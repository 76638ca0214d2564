//! Doors open when worked, wait, and close again once the doorway is empty.

use bytemuck::{Pod, Zeroable};

use super::{Grid, Square};
use crate::math::Cells;
use crate::probe::{Probe, Work};

/// Tics from shut to wide open: one texel a tic.
const TRAVEL_TICS: u16 = 64;

/// Tics from being worked to starting to close.
const HOLD_TICS: u16 = TRAVEL_TICS + 4 * crate::TICS_PER_SECOND as u16;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct DoorState {
    /// How far it has opened, up to [`TRAVEL_TICS`].
    travel: u16,
    /// Tics until it starts to close. Until then it opens.
    hold: u16,
}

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

    fn is_busy(self) -> bool {
        self.travel > 0 || self.hold > 0
    }
}

impl Grid<'_> {
    /// Opens a door that is shut or closing, and closes one that is wide open.
    pub(super) fn toggle_door(&mut self, index: usize, body: Square) {
        let occupied = self.doorway_holds(index, body);
        let door = &mut self.doors[index];
        self.busy_doors += u16::from(!door.is_busy());
        door.hold = if door.is_wide_open() && !occupied { 0 } else { HOLD_TICS };
    }

    pub(super) fn move_doors(&mut self, body: Square, probe: &mut impl Probe) {
        if self.busy_doors == 0 {
            return;
        }
        probe.count(Work::Scan, self.doors.len());
        for index in 0..self.doors.len() {
            let mut door = self.doors[index];
            if !door.is_busy() {
                continue;
            }
            probe.count(Work::Actor, 1);
            if door.hold == 0 {
                door.travel -= 1;
                self.busy_doors -= u16::from(!door.is_busy());
            } else {
                door.travel = (door.travel + 1).min(TRAVEL_TICS);
                door.hold -= u16::from(door.hold > 1 || !self.doorway_holds(index, body));
            }
            self.doors[index] = door;
        }
    }

    fn doorway_holds(&self, index: usize, body: Square) -> bool {
        let door = &self.level.doors[index];
        body.overlaps(Square::of_cell(door.column.into(), door.row.into()))
    }

    /// The width of each door's opening.
    pub fn door_gaps(&self) -> impl Iterator<Item = Cells> {
        self.doors.iter().map(|door| door.gap())
    }
}
