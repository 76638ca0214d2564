//! All that the engine knows of the player's hands.

use crate::math::Angle;

/// What the player does during one tic. Each flag says that its control is held down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Input {
    /// Walk forward.
    pub forward: bool,
    /// Walk backward.
    pub back: bool,
    /// Step to the left.
    pub left: bool,
    /// Step to the right.
    pub right: bool,
    /// Turn to the left at the keyboard's rate.
    pub turn_left: bool,
    /// Turn to the right at the keyboard's rate.
    pub turn_right: bool,
    /// Move and turn faster.
    pub run: bool,
    /// Work a door or push a wall. It acts once for each press.
    pub operate: bool,
    /// A further turn to the left, as from a mouse. It is applied whole, however large.
    pub turn: Angle,
}
