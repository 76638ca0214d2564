//! A field of view, tested with a dot product and no square root.
//!
//! A target at offset `d` is in view if `forward · d ≥ cos(half width) × |d|`. Squaring both sides
//! does away with the root in `|d|`, and their signs then say which way the comparison goes.

use fixed::types::I2F30;

use crate::math::{Angle, Point, Pose};

/// Offsets are scaled to this many bits, so that the squares fit in 64.
const OFFSET_BITS: u32 = 15;

/// The table's directions are not exactly of length one. This much slack, one part in a million,
/// keeps what is straight ahead inside the narrowest cone.
const SLACK_SHIFT: u32 = 20;

/// All directions within some angle of straight ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cone {
    cosine: I2F30,
}

impl Cone {
    /// The cone that reaches `half_width` to each side. [`Angle::HALF_TURN`] sees all round.
    pub fn new(half_width: Angle) -> Self {
        Self { cosine: half_width.cos() }
    }

    /// Whether `viewer` has `target` in the cone, at any distance. Its own place is in every cone.
    pub fn contains(self, viewer: Pose, target: Point) -> bool {
        let offset = |to: crate::Cells, from: crate::Cells| {
            i64::from(to.to_bits()) - i64::from(from.to_bits())
        };
        let east = offset(target.x, viewer.position.x);
        let north = -offset(target.y, viewer.position.y);
        let Some(top_bit) = (east.abs() | north.abs()).checked_ilog2() else { return true };
        let scaled = |part: i64| ((part << (OFFSET_BITS - 1)) >> top_bit) as i32;
        let (east, north) = (scaled(east), scaled(north));

        // Every factor fits 32 bits, so each product is one instruction of a 386.
        let product = |left: i32, right: i32| i64::from(left) * i64::from(right);
        let forward = product(east, viewer.facing.cos().to_bits())
            + product(north, viewer.facing.sin().to_bits());
        let dot = (forward >> (I2F30::FRAC_NBITS / 2)) as i32;
        let cosine = self.cosine.to_bits();
        let cosine_squared = (product(cosine, cosine) >> I2F30::FRAC_NBITS) as u32;
        let length_squared = (east * east).cast_unsigned() + (north * north).cast_unsigned();
        let threshold = i64::from(cosine_squared) * i64::from(length_squared);
        let slack = threshold >> SLACK_SHIFT;
        if cosine >= 0 {
            dot >= 0 && product(dot, dot) >= threshold - slack
        } else {
            dot >= 0 || product(dot, dot) <= threshold + slack
        }
    }
}
