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

use crate::math::{Axis, Fine, Vector};
use crate::pack::Pack;
use crate::pack::records::{Darkness, LIGHT_SQUARES, TEXTURE_SIZE};
use crate::probe::{Probe, Work};
use crate::world::grid::{Face, LevelLight, LightMap};

const SQUARE: Fine = Fine::lit("0.25");
const HALF_SQUARE: Fine = Fine::lit("0.125");
const TEXELS_PER_SQUARE: usize = TEXTURE_SIZE / LIGHT_SQUARES;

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
    pub fn of(pack: &Pack<'a>) -> Option<Self> {
        Some(Self {
            shades: pack.art.shades?,
            map: LevelLight::of(&pack.level),
            fade: pack.rules.fade,
            side_darkness: pack.rules.side_darkness,
        })
    }
}

impl<L: LightMap> Light<'_, L> {
    /// The darkness that `depth` adds.
    #[inline]
    pub fn fade(&self, depth: Fine) -> Darkness {
        let product = u64::from(depth.to_bits() as u32) * u64::from(self.fade.to_bits());
        (product >> (Fine::FRAC_NBITS + U8F8::FRAC_NBITS)).min(Darkness::MAX.into()) as Darkness
    }

    pub(super) fn on_face(
        &self,
        face: &Face,
        eye: Vector<Fine>,
        probe: &mut impl Probe,
    ) -> FaceLight<'_, L> {
        probe.count(Work::FloorSquare, LIGHT_SQUARES + 2);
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
        FaceLight { light: self, squares, side }
    }
}

/// The light along one face.
pub(super) struct FaceLight<'a, L> {
    light: &'a Light<'a, L>,
    /// At the middles of its own four squares, and of one more beyond each end.
    squares: [Darkness; LIGHT_SQUARES + 2],
    side: Darkness,
}

impl<L: LightMap> FaceLight<'_, L> {
    /// The shade table of the column `texel` texels from the face's west or north end.
    #[inline]
    pub fn shade(&self, texel: usize, depth: Fine, probe: &mut impl Probe) -> u8 {
        // One for the blend, and two for the fade, whose rate has 16 bits.
        probe.count(Work::Multiply16, 3);
        // In half texels, from the middle of the square before the face to the middle of this texel.
        const SPAN: usize = 2 * TEXELS_PER_SQUARE;
        let place = 2 * (texel % TEXTURE_SIZE) + 1 + TEXELS_PER_SQUARE;
        let (square, part) = (place / SPAN, place % SPAN);
        let (from, to) = (i16::from(self.squares[square]), i16::from(self.squares[square + 1]));
        let blend = from + (((to - from) * part as i16) >> SPAN.ilog2());
        shade((blend as Darkness).saturating_add(self.side), self.light.fade(depth))
    }
}
