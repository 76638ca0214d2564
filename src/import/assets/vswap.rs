//! `VSWAP`: a series of chunks, which are textures, then sprites, then sounds.
//!
//! Pictures are 64×64. Sets for later ports may have them at 128×128, of which every other texel is taken.

use std::path::{Path, PathBuf};

use super::picture::Picture;
use crate::import::error::Error;
use crate::import::files::Volume;
use crate::import::files::cursor::{ByteFault, Cursor};
use crate::pack::records::{TEXTURE_SIZE, Texture};

/// The last texture pages are those of doors.
const DOOR_PAGES: usize = 8;
/// The side of a high-resolution picture.
const LARGE_SIDE: usize = 2 * TEXTURE_SIZE;

pub(crate) struct Vswap {
    pub path: PathBuf,
    bytes: Vec<u8>,
    first_sprite: usize,
    first_sound: usize,
    /// The offset and the length of each. Either is zero if the chunk is empty.
    chunks: Vec<(usize, usize)>,
    /// In texels.
    sprite_side: usize,
}

impl Vswap {
    /// Samples in a second.
    pub const SOUND_RATE: u32 = 7042;

    pub fn open(volume: &Volume, path: &Path) -> Result<Self, Error> {
        let bytes = volume.read(path)?;
        let directory = |mut cursor: Cursor| {
            let count = usize::from(cursor.word()?);
            let starts = [cursor.word()?, cursor.word()?].map(usize::from);
            if starts[0] > starts[1] || starts[1] > count {
                return Err(Cursor::at(&[], 2).fault("its sprites and sounds are out of order"));
            }
            let mut lengths = Cursor::at(&bytes, cursor.offset + 4 * count);
            let chunks = (0..count).map(|_| Ok((cursor.long()? as usize, lengths.word()?.into())));
            Ok((starts, chunks.collect::<Result<Vec<_>, ByteFault>>()?))
        };
        let ([first_sprite, first_sound], chunks) = directory(Cursor::at(&bytes, 0))
            .map_err(|fault| fault.in_file(path, "the list of chunks"))?;
        // A length has 16 bits, so that of a 256×256 page is stored as zero.
        let is_too_large = |&[(offset, length), (next, _)]: &[(usize, usize); 2]| {
            offset != 0 && length == 0 && next.checked_sub(offset) == Some(1 << u16::BITS)
        };
        if chunks.array_windows().take(first_sprite).any(is_too_large) {
            let cause = "its textures are 256×256; they can be 64×64 or 128×128";
            return Err(Error::in_file(path, cause));
        }
        let sprite_side = TEXTURE_SIZE;
        let mut vswap =
            Self { path: path.into(), bytes, first_sprite, first_sound, chunks, sprite_side };
        // A sprite does not give its size, but among a set's some reach past the middle.
        let last_column = |index| {
            let mut header = vswap.chunk(index)?;
            header.word().and_then(|_| header.word()).ok().map(usize::from)
        };
        let mut last_columns = (first_sprite..first_sound).filter_map(last_column);
        if vswap.is_high_resolution() && last_columns.any(|column| column >= TEXTURE_SIZE) {
            vswap.sprite_side = LARGE_SIDE;
        }
        Ok(vswap)
    }

    pub fn is_high_resolution(&self) -> bool {
        (0..self.first_sprite).any(|page| self.texture_side(page) == LARGE_SIDE)
    }

    fn texture_side(&self, page: usize) -> usize {
        if self.chunks[page].1 >= LARGE_SIDE * LARGE_SIDE { LARGE_SIDE } else { TEXTURE_SIZE }
    }

    /// A cursor at the start of a chunk, which ends with it. There is none if the chunk is empty.
    fn chunk(&self, index: usize) -> Option<Cursor<'_>> {
        let &(offset, length) =
            self.chunks.get(index).filter(|chunk| chunk.0 != 0 && chunk.1 != 0)?;
        Some(Cursor::at(&self.bytes[..self.bytes.len().min(offset.saturating_add(length))], offset))
    }

    /// A page of texture, if the file has it.
    pub fn texture(&self, page: usize) -> Result<Option<Texture>, Error> {
        let Some(mut chunk) = self.chunk(page).filter(|_| page < self.first_sprite) else {
            return Ok(None);
        };
        let side = self.texture_side(page);
        let texels = chunk.take(side * side);
        let texels =
            texels.map_err(|fault| fault.in_file(&self.path, &format!("texture {page}")))?;
        let step = side / TEXTURE_SIZE;
        Ok(Some(std::array::from_fn(|x| std::array::from_fn(|y| texels[step * (x * side + y)]))))
    }

    /// A page among those of doors, if the file has it.
    pub fn door_texture(&self, page: usize) -> Result<Option<Texture>, Error> {
        self.first_sprite
            .checked_sub(DOOR_PAGES)
            .map_or(Ok(None), |first| self.texture(first + page))
    }

    /// A digitised sound: unsigned bytes at [`Vswap::SOUND_RATE`]. The last chunk lists the first
    /// chunk and the length of each. A sound that is absent or cut short is not there.
    pub fn sound(&self, number: usize) -> Option<Vec<u8>> {
        let last = self.chunks.len().checked_sub(1).filter(|&last| last > self.first_sound)?;
        let mut list = self.chunk(last)?;
        list.take(4 * number).ok()?;
        let (first, length) =
            (self.first_sound + usize::from(list.word().ok()?), usize::from(list.word().ok()?));
        let mut samples = Vec::new();
        for index in first..last {
            samples.extend(self.chunk(index)?.take(self.chunks[index].1).ok()?);
            if samples.len() >= length {
                samples.truncate(length);
                return Some(samples);
            }
        }
        None
    }

    /// A sprite by its number among the sprites, if the file has it.
    pub fn sprite(&self, number: usize) -> Result<Option<Picture>, Error> {
        let index = self.first_sprite + number;
        let chunk = self.chunk(index).filter(|_| index < self.first_sound);
        let picture = chunk.map(|chunk| read_sprite(chunk, self.sprite_side));
        picture.transpose().map_err(|fault| fault.in_file(&self.path, &format!("sprite {number}")))
    }
}

/// A sprite has its first and last columns, and the offset of each column's list of posts. A post
/// is twice its end row, the signed offset of its row 0, and twice its first row.
fn read_sprite(chunk: Cursor, side: usize) -> Result<Picture, ByteFault> {
    let at = |offset: isize| {
        let mut cursor = chunk.clone();
        cursor.offset = cursor.offset.saturating_add_signed(offset);
        cursor
    };
    let mut header = chunk.clone();
    let columns = usize::from(header.word()?)..=usize::from(header.word()?);
    if *columns.end() >= side {
        return Err(chunk.fault(format!("it is more than {side} texels wide")));
    }
    let step = side / TEXTURE_SIZE;
    let mut picture = Picture::blank();
    for x in columns {
        let mut posts = at(header.word()? as isize);
        while let end @ 1.. = usize::from(posts.word()? / 2) {
            let (origin, top) = (posts.word()?.cast_signed(), usize::from(posts.word()? / 2));
            if top > end || end > side {
                return Err(posts.fault(format!("a post is outside its {side} rows")));
            }
            let texels = at(isize::from(origin) + top as isize).take(end - top)?;
            let kept = (top..end).zip(texels).filter(|(y, _)| x % step == 0 && y % step == 0);
            kept.for_each(|(y, &colour)| picture.set(x / step, y / step, colour));
        }
    }
    Ok(picture)
}
