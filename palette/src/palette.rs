//! The 256 colours of the DAC, and the search for the nearest one.

use core::ops::RangeInclusive;

use bytemuck::{Pod, Zeroable};

use crate::appearance::Appearance;
use crate::{Colour, ShadeTables, ramps, shade};

/// The colour of each pixel value.
#[derive(Clone, Copy, Debug, Eq, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub struct Palette(pub [Colour; 256]);

impl Palette {
    /// The palette of the built-in game: thirteen ramps from dark to light, then the
    /// [`GLOWING`](crate::GLOWING) colours.
    ///
    /// Index 0 is black. Index 255 marks transparency in pictures; it repeats black, so that no
    /// search prefers it.
    pub const DEFAULT: Self = Self(ramps::default_colours());

    /// The index of the entry that looks most like `colour`; the lowest, if several do.
    pub fn nearest(&self, colour: Colour) -> u8 {
        self.nearest_in(colour, 0..=u8::MAX)
    }

    /// Like [`Self::nearest`], among `indices` only. An empty range gives its start.
    pub fn nearest_in(&self, colour: Colour, indices: RangeInclusive<u8>) -> u8 {
        let wanted = Appearance::of(colour);
        let start = *indices.start();
        indices
            .min_by_key(|&index| Appearance::of(self.0[usize::from(index)]).distance(wanted))
            .unwrap_or(start)
    }

    /// What each colour becomes at each level of darkness.
    ///
    /// The `glowing` colours give their own light: they stay themselves in every row, and no other
    /// colour becomes one of them.
    pub fn shade_tables(&self, glowing: Option<RangeInclusive<u8>>) -> ShadeTables {
        shade::tables(self, |index| glowing.as_ref().is_some_and(|range| range.contains(&index)))
    }
}
