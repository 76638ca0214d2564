//! Which frame shows an entity, and the queue in which both renderers sort sprites.

use crate::math::{Angle, Point};
use crate::pack::records::Animation;
use crate::world::entity::Entity;

/// A sign is in so many of the top rows of its frame.
pub(super) const SIGN_ROWS: u8 = 12;

impl Entity {
    /// The frame of `animation` that shows it as it is now, from where the eye is.
    #[inline]
    pub(super) fn frame(&self, animation: &Animation, eye: Point, tic: u32) -> u16 {
        let mut frame = animation.first_frame;
        if self.phase != Self::LOOPING {
            frame += (u32::from(self.phase) * u32::from(animation.steps) / 255) as u16
                * animation.directions;
        } else if animation.steps > 1 {
            let step = tic / u32::from(animation.tics_per_step) % u32::from(animation.steps);
            frame += step as u16 * animation.directions;
        }
        if animation.directions > 1 {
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
