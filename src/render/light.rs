//! Lighting on a grid, by place and by distance. Light is a look-up in one of 32 shade tables, which
//! Doom calls colormaps. Darkness is counted in eighths of a shade table, and adds up:
//!
//! ```text
//! shade table = min(31, (darkness of the place + ⌊depth × fade⌋ + side darkness) / 8)
//! ```
//!
//! Each cell has 4×4 squares of darkness. Floors, ceilings and sprites take that of the square they
//! are in. A wall blends those of the squares at its foot, from one column of texels to the next.

use fixed::types::U8F8;
use mode13_palette::ShadeTables;

use super::wall_column::Column;
use crate::kinds;
use crate::math::{Axis, Fine, Vector};
use crate::pack::Pack;
use crate::pack::records::{Darkness, LIGHT_SQUARES, LightPatch, TEXTURE_SIZE};
use crate::probe::{Probe, Work};
use crate::world::grid::{Face, LevelLight, LightMap};

const SQUARE: Fine = Fine::lit("0.25");
const HALF_SQUARE: Fine = Fine::lit("0.125");
const TEXELS_PER_SQUARE: usize = TEXTURE_SIZE / LIGHT_SQUARES;

/// The shade table that changes nothing.
pub(super) static UNSHADED: [u8; 256] = {
    let mut table = [0; 256];
    let mut colour = 0;
    while colour < table.len() {
        table[colour] = colour as u8;
        colour += 1;
    }
    table
};

/// The shade table for the sum of two darknesses.
#[inline]
pub(super) fn shade(first: Darkness, second: Darkness) -> u8 {
    first.saturating_add(second) / 8
}

/// The light of a lit grid.
#[derive(Clone, Copy)]
pub(crate) struct Light<'a, L> {
    pub shades: &'a ShadeTables,
    pub map: L,
    /// The darkness that each cell of depth adds.
    pub fade: U8F8,
    /// The darkness added to faces that look east or west.
    pub side_darkness: Darkness,
}

impl<'a> Light<'a, LevelLight<'a>> {
    /// `patches` are those that the level's surfaces name.
    pub fn of(pack: &Pack<'a>, patches: &'a [LightPatch]) -> Option<Self> {
        Some(Self {
            shades: pack.art.shades.filter(|_| kinds::LIGHT)?,
            map: LevelLight::of(&pack.level, patches),
            fade: pack.rules.fade,
            side_darkness: pack.rules.side_darkness,
        })
    }
}

impl<L: LightMap> Light<'_, L> {
    /// The darkness that `depth` adds.
    #[inline]
    pub fn fade(&self, depth: Fine) -> Darkness {
        fade_at(depth, self.fade).min(Darkness::MAX.into()) as Darkness
    }

    #[inline(never)]
    pub(super) fn on_face(
        &self,
        face: &Face,
        eye: Vector<Fine>,
        probe: &mut impl Probe,
    ) -> FaceLight {
        probe.count(Work::FaceLight, 1);
        let to_foot = if face.plane < 0 { HALF_SQUARE } else { -HALF_SQUARE };
        let across = eye.get(face.axis) + face.plane + to_foot;
        let mut along = eye.get(face.axis.other()) + face.start - SQUARE - HALF_SQUARE;
        let samples: [_; LIGHT_SQUARES + 2] = core::array::from_fn(|_| {
            along += SQUARE;
            self.map
                .at(face.axis.pick(Vector { x: across, y: along }, Vector { x: along, y: across }))
        });
        // In a corner the square beyond the face's end is solid, so the end's own square stands in for it.
        let mut squares = samples.map(|sample| sample.unwrap_or(Darkness::MAX));
        squares[0] = samples[0].unwrap_or(squares[1]);
        squares[LIGHT_SQUARES + 1] = samples[LIGHT_SQUARES + 1].unwrap_or(squares[LIGHT_SQUARES]);
        let side = if face.axis == Axis::X { self.side_darkness } else { 0 };
        let squares = squares.map(|square| i32::from(square) + i32::from(side));
        FaceLight { squares, fade: self.fade, reversal: face.reversal() }
    }
}

/// The darkness that `depth` adds at some `rate`. It may be over [`Darkness::MAX`].
#[inline(always)]
fn fade_at(depth: Fine, rate: U8F8) -> u32 {
    // With these shifts, the answer is the high word of the product.
    let rate = u32::from(rate.to_bits()) << (u32::BITS - Fine::FRAC_NBITS - U8F8::FRAC_NBITS);
    ((u64::from(depth.to_bits() as u32) * u64::from(rate)) >> u32::BITS) as u32
}

/// The light along one face.
pub(super) struct FaceLight {
    /// The darkness at the middles of its own four squares, and of one more beyond each end, with that of
    /// its side.
    squares: [i32; LIGHT_SQUARES + 2],
    fade: U8F8,
    reversal: usize,
}

impl FaceLight {
    /// Sets the shade table of each of the face's columns.
    #[inline(never)]
    pub fn shade(&self, columns: &mut [Column], probe: &mut impl Probe) {
        probe.count(Work::WallLight, columns.len());
        // In half texels, from the middle of one square to the middle of the next.
        const SPAN: usize = 2 * TEXELS_PER_SQUARE;
        for column in columns {
            let texel = (column.texels as usize ^ self.reversal) % TEXTURE_SIZE;
            // From the middle of the square before the face to the middle of this texel.
            let place = 2 * texel + 1 + TEXELS_PER_SQUARE;
            let from = self.squares[place / SPAN];
            let to = self.squares[place / SPAN + 1];
            let blend = from + (((to - from) * (place % SPAN) as i32) >> SPAN.ilog2());
            let sum = blend as u32 + fade_at(column.depth, self.fade);
            column.shade = (sum.min(Darkness::MAX.into()) / 8) as u8;
        }
    }
}
