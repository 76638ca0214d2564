//! What a caller may choose about the picture.

use crate::draw::ViewSize;

/// Ways to trade the picture for speed. The default gives up nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detail {
    /// The size of the view.
    pub view: ViewSize,
    /// One ray for every two columns: 160 across the whole screen. A grid's sprites keep every column.
    pub half_rays: bool,
    /// Floors and ceilings in plain colours, shaded only by distance.
    pub flat_floors: bool,
    /// A grid's walls as Wolfenstein 3D draws them: a whole number of rows on each side of the horizon,
    /// and one height for all the neighbouring columns that show the same column of texels.
    pub fast_walls: bool,
}

impl Default for Detail {
    fn default() -> Self {
        Self {
            view: ViewSize::LARGEST_WITH_BAR,
            half_rays: false,
            flat_floors: false,
            fast_walls: false,
        }
    }
}
