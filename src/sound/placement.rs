//! Positional sound: attenuation with distance, and stereo panning.

use super::{GAIN_BITS, UNITY};
use crate::math::{Angle, Cells, Point, Pose};

/// The distance at which a sound has faded to nothing, in 256ths of a cell.
const EARSHOT: i32 = 24 * UNITY;

/// What the far ear loses of a sound that is square to one side.
const HEAD_SHADOW: i32 = UNITY * 3 / 4;

/// How loud a sound is in each ear.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement {
    /// Left and right, in 256ths.
    pub(super) gains: [u16; 2],
    pub(super) is_muffled: bool,
}

impl Placement {
    /// In the listener's own hands, or in a menu.
    pub const HERE: Self = Self { gains: [UNITY as u16; 2], is_muffled: false };

    /// A sound at `source`. One that is muffled, as by a wall, is duller and half as loud.
    pub fn of(listener: Pose, source: Point, is_muffled: bool) -> Self {
        let east = source.x.saturating_sub(listener.position.x);
        let south = source.y.saturating_sub(listener.position.y);
        // Cut to earshot, the squares fit an `i32`.
        let coarse = |offset: Cells| (offset.to_bits() >> 8).abs().min(EARSHOT);
        let distance = (coarse(east).pow(2) + coarse(south).pow(2)).isqrt().min(EARSHOT);
        let nearness = (EARSHOT - distance) * UNITY / EARSHOT;
        let loudness = nearness * nearness / if is_muffled { 2 * UNITY } else { UNITY };

        // Within a cell the sound drifts to the middle, so that it cannot leap from ear to ear.
        let bearing = Angle::of_offset(east, south) - listener.facing;
        let leftward = bearing.sin().to_bits() / (1 << (30 - GAIN_BITS));
        let shadow = leftward * distance.min(UNITY) * HEAD_SHADOW / (UNITY * UNITY);
        let ear = |shadow: i32| (loudness * (UNITY - shadow.max(0)) / UNITY) as u16;
        Self { gains: [ear(-shadow), ear(shadow)], is_muffled }
    }

    /// The gain in the nearer ear.
    pub(super) fn loudness(self) -> u16 {
        self.gains[0].max(self.gains[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn heard(facing: i32, column: u8, row: u8) -> [u16; 2] {
        let listener =
            Pose { position: Point::centre_of(30, 30), facing: Angle::from_degrees(facing) };
        Placement::of(listener, Point::centre_of(column, row), false).gains
    }

    #[test]
    fn north_is_on_the_left_of_one_who_faces_east() {
        // Half of earshot leaves a quarter, and the far ear gets a quarter of that.
        assert_eq!(heard(0, 30, 18), [64, 16]);
        assert_eq!(heard(180, 30, 18), [16, 64]);
        assert_eq!(heard(90, 30, 18), [64, 64]);
    }

    #[test]
    fn sound_fades_to_nothing_within_24_cells() {
        assert_eq!(heard(45, 30, 30), Placement::HERE.gains);
        assert!((30..52).all(|column| heard(0, column, 30) > heard(0, column + 1, 30)));
        assert_eq!(heard(0, 54, 30), [0, 0]);
    }

    #[test]
    fn the_farthest_points_do_not_overflow() {
        let [near, far] = [Cells::MIN, Cells::MAX].map(|end| Point { x: end, y: end });
        for (position, source) in [(near, far), (far, near)] {
            let listener = Pose { position, facing: Angle::ZERO };
            assert_eq!(Placement::of(listener, source, true).gains, [0, 0]);
        }
    }
}
