//! Finds slime trails in the engine's picture: vertical streaks of wrong pixels, which in Doom come
//! from rounded seg vertices. A pixel counts as wrong only if no small rounding error would give
//! it.

use std::f64::consts::TAU;

use super::scene::{RoundingError, SectorScene};
use crate::shared::Column;

/// Rounding may turn a ray by this many pixels.
const TURNS: [f64; 5] = [0.0, 0.01, -0.01, 0.0001, -0.0001];
/// It may take a neighbouring texel.
const NEXT_TEXELS: [[f64; 2]; 5] = [[0.0, 0.0], [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
/// It may take the next shade table, when the light is within this much of it.
const NEXT_SHADES: [f64; 3] = [0.0, 0.001, -0.001];
/// It may take the next direction of a sprite, when the eye is within this many radians of it: the
/// least step of an `Angle`.
const NEXT_DIRECTIONS: [f64; 2] = [TAU / 65_536.0, -TAU / 65_536.0];
/// This many wrong pixels, one above another, are a slime trail.
const TRAIL_ROWS: usize = 4;

pub struct Detector<'a> {
    exact: &'a SectorScene<'a>,
    /// The same scene with each rounding error.
    rounded: Vec<SectorScene<'a>>,
}

impl<'a> Detector<'a> {
    pub fn new(exact: &'a SectorScene<'a>) -> Self {
        let none = RoundingError::default();
        let errors = NEXT_SHADES
            .iter()
            .flat_map(|&shades| NEXT_TEXELS.map(|texels| RoundingError { texels, shades, ..none }))
            .chain(NEXT_DIRECTIONS.map(|radians| RoundingError { radians, ..none }));
        let rounded = errors.map(|error| SectorScene { error, ..exact.clone() }).collect();
        Self { exact, rounded }
    }

    /// Whether the column `drawn` at `x` has a trail. `draw` takes a scene for the solid pass and one for
    /// the masked pass, because each is rounded by itself.
    pub fn is_trail(
        &self,
        drawn: &Column,
        x: f64,
        draw: impl Fn([&SectorScene; 2], f64) -> Column,
    ) -> bool {
        let pairs =
            self.rounded.iter().flat_map(|one| [[one, one], [one, self.exact], [self.exact, one]]);
        let trials = pairs.flat_map(|pair| TURNS.map(|pixels| (pair, x + pixels)));
        has_trail(drawn, trials.map(|(pair, x)| draw(pair, x)))
    }
}

/// Whether `drawn` has a run of pixels that are in none of the `allowed` columns.
fn has_trail(drawn: &Column, mut allowed: impl Iterator<Item = Column>) -> bool {
    let mut is_wrong = vec![true; drawn.len()];
    allowed.all(|column| {
        (0..drawn.len()).for_each(|row| is_wrong[row] &= column[row] != drawn[row]);
        is_wrong.windows(TRAIL_ROWS).any(|run| run == [true; TRAIL_ROWS])
    })
}
