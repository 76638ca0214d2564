//! What both renderers know of a thing, and which frame shows it.

use bytemuck::{Pod, Zeroable};

use crate::math::{Angle, Cells, Point};
use crate::pack::records::{Look, NOTHING, Role};

/// A sign is in so many of the top rows of its frame.
pub(super) const SIGN_ROWS: u8 = 12;

/// A thing as it is now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Figure {
    pub position: Point,
    pub facing: Angle,
    pub look: u16,
    /// How far through its look's steps it is, in 255ths, or [`Figure::LOOPING`]. The game thus
    /// need not know how many steps the art has.
    pub phase: u8,
    /// Which of the kit's signs floats over it, from 1, or zero.
    pub sign: u8,
    pub role: Role,
    pub kind: u8,
}

impl Figure {
    /// It goes round its steps by the clock.
    pub const LOOPING: u8 = u8::MAX;

    /// Something that has been taken, or has yet to be dropped. It is far from every map.
    pub const ABSENT: Self = Self {
        position: Point { x: Cells::lit("-1000"), y: Cells::lit("-1000") },
        facing: Angle::ZERO,
        look: NOTHING,
        phase: Self::LOOPING,
        sign: 0,
        role: Role::DECOR,
        kind: 0,
    };

    /// The frame of `look` that shows it as it is now, from where the eye is.
    #[inline]
    pub(super) fn frame(&self, look: &Look, eye: Point, tic: u32) -> u16 {
        let mut frame = look.first_frame;
        if self.phase != Self::LOOPING {
            frame += (u32::from(self.phase) * u32::from(look.steps) / 255) as u16 * look.directions;
        } else if look.steps > 1 {
            let step = tic / u32::from(look.tics_per_step) % u32::from(look.steps);
            frame += step as u16 * look.directions;
        }
        if look.directions > 1 {
            let seen_from = self.position.bearing(eye) - self.facing;
            let eighth = Angle::QUARTER_TURN.to_bits() / 2;
            frame += (seen_from + Angle::from_bits(eighth / 2)).to_bits() / eighth;
        }
        frame
    }
}

/// Puts `item` among the first `length` of a queue that has the greatest first. If the queue is full,
/// the least is dropped. Returns the new length.
#[inline]
pub(super) fn enqueue<T: Copy, O: Ord>(
    queue: &mut [T],
    length: usize,
    item: T,
    order: fn(&T) -> O,
) -> usize {
    let place = queue[..length].partition_point(|other| order(other) > order(&item));
    let length = queue.len().min(length + 1);
    if place < length {
        queue.copy_within(place..length - 1, place + 1);
        queue[place] = item;
    }
    length
}
