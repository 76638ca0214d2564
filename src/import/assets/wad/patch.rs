//! Decodes a lump that is a picture: a patch of posts, a flat, or a PNG in place of either.

use mode13_palette::Palette;

use super::{long, short};
use crate::import::assets::budget::ArtBudget;
use crate::import::assets::image::{Fit, Image};
use crate::import::assets::picture::Picture;
use crate::pack::records::TEXTURE_SIZE;

/// The most texels across or down a picture.
const MAX_SIDE: usize = 4096;
pub(super) const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1a\n";
/// A PNG's texel costs about this many of a patch's, for it must be inflated and fitted.
const PNG_COST: usize = 8;
const END_OF_COLUMN: u8 = 255;
const FLAT_BYTES: usize = TEXTURE_SIZE * TEXTURE_SIZE;

pub(super) struct Patch {
    pub picture: Picture,
    /// The origin: the column and row that are drawn at a sprite's position.
    pub origin: [i32; 2],
}

/// A transparent picture, if its size is one that a picture can have.
pub(super) fn canvas(width: usize, height: usize, budget: &ArtBudget) -> Option<Picture> {
    budget.spend(area(width, height)?)?;
    Some(Picture::clear(width, height))
}

pub(super) fn area(width: usize, height: usize) -> Option<usize> {
    [width, height].iter().all(|side| (1..=MAX_SIDE).contains(side)).then(|| width * height)
}

/// The width and height that a lump says that it has.
pub(super) fn size(bytes: &[u8]) -> Option<(usize, usize)> {
    if bytes.starts_with(PNG_SIGNATURE) {
        return Some((big_endian(bytes, 16)? as usize, big_endian(bytes, 20)? as usize));
    }
    Some((short(bytes, 0)?.try_into().ok()?, short(bytes, 2)?.try_into().ok()?))
}

fn big_endian(bytes: &[u8], offset: usize) -> Option<u32> {
    bytes.get(offset..)?.first_chunk().copied().map(u32::from_be_bytes)
}

impl Patch {
    pub fn decode(bytes: &[u8], palette: &Palette, budget: &ArtBudget) -> Option<Self> {
        let (width, height) = size(bytes)?;
        if bytes.starts_with(PNG_SIGNATURE) {
            budget.spend(PNG_COST * area(width, height)? + bytes.len())?;
            let picture = Image::from_png(bytes).ok()?.to_picture(palette, Fit::AnyColour);
            return Some(Self { picture, origin: png_origin(bytes).unwrap_or_default() });
        }
        // A lump that is no patch at all must not use up the budget.
        bytes.get(8..)?.get(..4 * width)?;
        let mut picture = canvas(width, height, budget)?;
        read_posts(bytes, |x, top, texels| {
            (top..height).zip(texels).for_each(|(y, &texel)| picture.set(x, y, texel));
        })?;
        Some(Self { picture, origin: [short(bytes, 4)?.into(), short(bytes, 6)?.into()] })
    }
}

/// Whether [`Patch::decode`] would fail on a lump. Once the `budget` is spent, no lump is examined.
pub(super) fn is_damaged(bytes: &[u8], budget: &ArtBudget) -> bool {
    let Some(area) = size(bytes).and_then(|(width, height)| area(width, height)) else {
        return true;
    };
    if bytes.starts_with(PNG_SIGNATURE) {
        budget.spend(PNG_COST * area + bytes.len()).is_some() && Image::from_png(bytes).is_err()
    } else {
        budget.spend(area).is_some() && read_posts(bytes, |_, _, _| ()).is_none()
    }
}

/// Gives `put` the column, the top row and the texels of each post. In the lump, a post is its top
/// row, its length, and its texels between two bytes of padding.
fn read_posts(bytes: &[u8], mut put: impl FnMut(usize, usize, &[u8])) -> Option<()> {
    let (width, height) = size(bytes)?;
    let starts = bytes.get(8..)?.get(..4 * width)?;
    for x in 0..width {
        let mut posts = bytes.get(long(starts, 4 * x)?..)?;
        // This bounds the work of reading overlapping posts.
        let (mut last_top, mut rows_left) = (None, 2 * height + 2);
        while *posts.first()? != END_OF_COLUMN && rows_left > 0 {
            let [top, length] = posts.first_chunk()?.map(usize::from);
            // Tall patches: a post's top row is only a byte, so one that is not below the previous
            // post's is relative to it.
            let top = last_top.filter(|&last| top <= last).map_or(top, |last| last + top);
            put(x, top, posts.get(3..3 + length)?);
            (last_top, posts) = (Some(top), posts.get(4 + length..)?);
            rows_left = rows_left.saturating_sub(length + 1);
        }
    }
    Some(())
}

/// Editors keep a PNG's offsets in a chunk of their own.
fn png_origin(bytes: &[u8]) -> Option<[i32; 2]> {
    let mut chunk = bytes.get(PNG_SIGNATURE.len()..)?;
    while chunk.get(4..8)? != b"grAb" {
        chunk = chunk.get(12..)?.get(big_endian(chunk, 0)? as usize..)?;
    }
    let offset = |at| i16::try_from(big_endian(chunk, at)?.cast_signed()).ok().map(i32::from);
    Some([offset(8)?, offset(12)?])
}

/// Whether a lump has the size of a flat. Heretic's tools leave one more row.
pub(super) fn has_size_of_flat(bytes: &[u8]) -> bool {
    bytes.len().is_multiple_of(FLAT_BYTES) || bytes.len() == FLAT_BYTES + TEXTURE_SIZE
}

/// Whether [`flat`] would fail on a lump.
pub(super) fn is_damaged_flat(bytes: &[u8], budget: &ArtBudget) -> bool {
    match bytes.starts_with(PNG_SIGNATURE) {
        true => is_damaged(bytes, budget),
        false => bytes.len() < FLAT_BYTES,
    }
}

/// A flat is bare rows of texels. One that is a larger square is a finer picture of the same floor.
pub(super) fn flat(bytes: &[u8], palette: &Palette, budget: &ArtBudget) -> Option<Picture> {
    if bytes.starts_with(PNG_SIGNATURE) {
        return Patch::decode(bytes, palette, budget).map(|patch| patch.picture);
    }
    let side = Some(bytes.len().isqrt()).filter(|side| side * side == bytes.len());
    let side = side.unwrap_or(TEXTURE_SIZE).max(TEXTURE_SIZE);
    let texels = bytes.get(..side * side)?;
    let mut picture = canvas(TEXTURE_SIZE, TEXTURE_SIZE, budget)?;
    for y in 0..TEXTURE_SIZE {
        let row = &texels[y * side / TEXTURE_SIZE * side..];
        (0..TEXTURE_SIZE).for_each(|x| picture.set(x, y, row[x * side / TEXTURE_SIZE]));
    }
    Some(picture)
}
