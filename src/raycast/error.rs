//! What can be wrong with the raycaster's arguments.

use core::fmt;

/// An argument that the raycaster cannot use.
///
/// ```
/// use mode13::raycast::{RaycastError, Texture};
///
/// assert_eq!(Texture::new(&[1, 2, 3], 2), Err(RaycastError::PictureSize));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RaycastError {
    /// A side of the map is not from 1 to 256 cells.
    MapSize,
    /// The eye, or the start of the ray, is outside the map.
    OffTheMap,
    /// The map names this texture, and the view has none at that index.
    NoTexture(u16),
    /// The map names this flat, and the view has none at that index.
    NoFlat(u8),
    /// There are more than 65,536 sprites.
    TooManySprites,
    /// The pixels are not one or more whole rows of that width.
    PictureSize,
    /// A sprite's image needs this many bytes, and was lent fewer.
    Memory(usize),
}

impl fmt::Display for RaycastError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MapSize => f.write_str("each side of a map must be from 1 to 256 cells"),
            Self::OffTheMap => f.write_str("the position is outside the map"),
            Self::NoTexture(index) => write!(f, "the view has no texture {index}"),
            Self::NoFlat(index) => write!(f, "the view has no flat {index}"),
            Self::TooManySprites => f.write_str("a view may have at most 65,536 sprites"),
            Self::PictureSize => f.write_str("the pixels are not whole rows of that width"),
            Self::Memory(needed) => write!(f, "the sprite's image needs {needed} bytes of memory"),
        }
    }
}

impl core::error::Error for RaycastError {}
