//! Billboards of 64 by 64 pixels, with the floor at the bottom edge and the ceiling at the top.

use crate::model::Model;
use crate::picture::Picture;
use crate::render::Frame;

const SIZE: i32 = 64;
/// Rows rendered below the floor line, for whatever the tilt brings down there.
const MARGIN: i32 = 14;

/// A model seen from above by `tilt`, then moved until its lowest pixel touches the floor.
pub fn grounded(model: &Model, tilt: f64) -> Picture {
    let frame = Frame::parallel(model, tilt, MARGIN);
    frame.picture(frame.foot(), SIZE)
}

/// A model left at the height where it was built: hanging, leaping or reaching the ceiling.
pub fn in_place(model: &Model, tilt: f64) -> Picture {
    Frame::parallel(model, tilt, 0).picture(SIZE, SIZE)
}
