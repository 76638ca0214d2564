//! Textures and sprites' images, made from plain pixels. A pixel is an index into the palette.

use bytemuck::TransparentWrapper;

use super::error::RaycastError;
use super::pixels::{stretched, to_posts, to_texture};
use crate::pack::records::{self, Frame, TEXTURE_SIZE, WallTexture};

const SIZE: [usize; 2] = [TEXTURE_SIZE; 2];

/// The picture on a wall or a door: 64×64 texels, in 4 KiB.
///
/// ```
/// use mode13::raycast::Texture;
///
/// let chequers = Texture::new(&[7, 9, 9, 7], 2)?;
/// assert_eq!(chequers, Texture::from_fn(|x, y| if (x < 32) == (y < 32) { 7 } else { 9 }));
/// # Ok::<(), mode13::raycast::RaycastError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, TransparentWrapper)]
#[repr(transparent)]
pub struct Texture(WallTexture);

impl Texture {
    /// From rows of `width` pixels, top first. Any size is stretched to 64×64.
    pub fn new(pixels: &[u8], width: usize) -> Result<Self, RaycastError> {
        rows(pixels, width).map(Self::from_fn)
    }

    /// From the pixel at each `x` from the left and `y` from the top, both below 64.
    pub fn from_fn(pixel: impl Fn(usize, usize) -> u8) -> Self {
        Self(WallTexture::fold(&to_texture(SIZE, pixel)))
    }
}

/// The picture on a cell's floor or ceiling, with north at the top: 64×64 texels, in 4 KiB.
///
/// ```
/// use mode13::raycast::Flat;
///
/// let stripes = Flat::new(&[7, 9], 1)?;
/// assert_eq!(stripes, Flat::from_fn(|_, y| if y < 32 { 7 } else { 9 }));
/// # Ok::<(), mode13::raycast::RaycastError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, TransparentWrapper)]
#[repr(transparent)]
pub struct Flat(records::Texture);

impl Flat {
    /// From rows of `width` pixels, north first. Any size is stretched to 64×64.
    pub fn new(pixels: &[u8], width: usize) -> Result<Self, RaycastError> {
        rows(pixels, width).map(Self::from_fn)
    }

    /// From the pixel at each `x` from the west and `y` from the north, both below 64.
    pub fn from_fn(pixel: impl Fn(usize, usize) -> u8) -> Self {
        Self(to_texture(SIZE, pixel))
    }
}

/// A sprite's picture: 64×64 texels, which are one cell wide and tall. Only the opaque ones are stored,
/// in memory that you lend.
///
/// ```
/// use mode13::raycast::{RaycastError, SpriteImage};
///
/// let pixels = [0, 5, 0, 5, 5, 5];
/// let mut memory = [0; SpriteImage::MAX_BYTES];
/// let hat = SpriteImage::new(&pixels, 3, 0, &mut memory)?;
///
/// // With too little memory, the error says how much this picture takes.
/// let dot = |x, y| (x == 32 && y == 32).then_some(5);
/// assert_eq!(SpriteImage::from_fn(dot, &mut []).err(), Some(RaycastError::Memory(7)));
/// # Ok::<(), RaycastError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SpriteImage<'a> {
    pub(super) frame: Frame,
    pub(super) posts: &'a [u8],
}

impl<'a> SpriteImage<'a> {
    /// Memory that is enough for any picture.
    // The table of offsets, and columns that each have 32 posts with 33 texels among them.
    pub const MAX_BYTES: usize = 2 * (TEXTURE_SIZE + 1) + TEXTURE_SIZE * (2 * 32 + 33);

    /// From rows of `width` pixels, top first, of which those of the colour `transparent` are not drawn.
    /// Any size is stretched to 64×64.
    pub fn new(
        pixels: &[u8],
        width: usize,
        transparent: u8,
        memory: &'a mut [u8],
    ) -> Result<Self, RaycastError> {
        let pixel = rows(pixels, width)?;
        Self::from_fn(|x, y| Some(pixel(x, y)).filter(|&colour| colour != transparent), memory)
    }

    /// From the pixel, or `None`, at each `x` from the left and `y` from the top, both below 64. It is
    /// asked more than once for each.
    pub fn from_fn(
        pixel: impl Fn(usize, usize) -> Option<u8>,
        memory: &'a mut [u8],
    ) -> Result<Self, RaycastError> {
        let mut length = 0;
        let frame = to_posts(SIZE, pixel, |byte| {
            if let Some(place) = memory.get_mut(length) {
                *place = byte;
            }
            length += 1;
        });
        Ok(Self { frame, posts: memory.get(..length).ok_or(RaycastError::Memory(length))? })
    }
}

/// Reads rows of `width` pixels as if they were 64×64.
fn rows(pixels: &[u8], width: usize) -> Result<impl Fn(usize, usize) -> u8, RaycastError> {
    if pixels.is_empty() || !pixels.len().is_multiple_of(width) {
        return Err(RaycastError::PictureSize);
    }
    Ok(stretched([width, pixels.len() / width], move |x, y| pixels[y * width + x]))
}
