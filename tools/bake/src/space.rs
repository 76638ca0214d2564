//! Short spellings of points and motions, since a model is mostly coordinates.

use glam::{DAffine3, DVec2, DVec3};

/// A whole or fractional number, so that `3` need not be written `3.0`.
pub trait Number: Into<f64> + Copy {}

impl<T: Into<f64> + Copy> Number for T {}

pub fn xy(x: impl Number, y: impl Number) -> DVec2 {
    DVec2::new(x.into(), y.into())
}

/// A point of a model: x to the viewer's right, y up from the floor, z towards the viewer.
pub fn xyz(x: impl Number, y: impl Number, z: impl Number) -> DVec3 {
    DVec3::new(x.into(), y.into(), z.into())
}

/// The unit vector that is `degrees` round from x towards y.
pub fn heading(degrees: impl Number) -> DVec2 {
    DVec2::from_angle(degrees.into().to_radians())
}

pub fn shift(x: impl Number, y: impl Number, z: impl Number) -> DAffine3 {
    DAffine3::from_translation(xyz(x, y, z))
}

pub fn scale(factor: impl Number) -> DAffine3 {
    DAffine3::from_scale(DVec3::splat(factor.into()))
}

/// Tips the top towards the viewer.
pub fn pitch(degrees: impl Number) -> DAffine3 {
    DAffine3::from_rotation_x(degrees.into().to_radians())
}

/// Turns the front towards the viewer's right.
pub fn yaw(degrees: impl Number) -> DAffine3 {
    DAffine3::from_rotation_y(degrees.into().to_radians())
}

/// Tips the top towards the viewer's left.
pub fn roll(degrees: impl Number) -> DAffine3 {
    DAffine3::from_rotation_z(degrees.into().to_radians())
}

/// How far along the segment, from 0 to 1, lies its nearest point to `point`.
pub fn along(from: DVec3, to: DVec3, point: DVec3) -> f64 {
    let span = to - from;
    ((point - from).dot(span) / span.length_squared().max(1e-9)).clamp(0.0, 1.0)
}
