//! The frames of an animation, and their sizes in a sprite sheet.

use super::picture::Picture;
use crate::pack::records::TEXTURE_SIZE;

/// The pictures of an animation, step by step. They are of one size, and there is at least one step.
pub(crate) struct Frames {
    pub pictures: Vec<Picture>,
    pub directions: usize,
    pub anchor: [i16; 2],
}

impl Frames {
    /// Anchored at the bottom centre.
    pub fn standing(pictures: Vec<Picture>, directions: usize) -> Self {
        let anchor = [pictures[0].width as i16 / 2, pictures[0].height as i16];
        Self { pictures, directions, anchor }
    }
}

/// The size of the frames in sheets whose names begin so. Others have frames of 64×64.
const FRAME_SIZES: [(&str, usize, usize); 5] = [
    (IN_HAND, 96, 72),
    ("interface/bar", 160, 32),
    ("interface/digits", 10, 14),
    ("interface/gauge", 36, 26),
    ("interface/logo", 240, 60),
];

pub(crate) const IN_HAND: &str = "weapons/";

/// The width and height of the frames in the sheet of this name.
pub(crate) fn frame_size(path: &str) -> (usize, usize) {
    let size = FRAME_SIZES.iter().find(|(start, ..)| path.starts_with(start));
    size.map_or((TEXTURE_SIZE, TEXTURE_SIZE), |&(_, width, height)| (width, height))
}
