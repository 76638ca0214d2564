//! Packs: one level and all that it needs, as bytes that the engine reads in place.
//!
//! A pack is a [`Header`] and three sections: level, rules and art. A section is a series of
//! arrays of [`records`], in the order of the fields of [`Level`] and [`Art`]. Each section and
//! each array begins with its length in bytes as a `u32`, and is padded to a multiple of four.

mod check;
mod posts;
pub mod records;

use core::fmt;

use bytemuck::Pod;
use mode13_palette::{Palette, ShadeTables};
use records::{
    Cell, Door, Frame, Header, Inks, Layout, LightPatch, Look, Pushwall, Rules, Surface, Texture,
    Thing, WallKind,
};

#[cfg(target_endian = "big")]
compile_error!("packs are read in place, and they are little-endian");

/// A level with its rules and art, checked and ready for an [`Engine`](crate::Engine).
#[derive(Clone, Copy)]
pub struct Pack<'a> {
    pub(crate) level: Level<'a>,
    pub(crate) rules: &'a Rules,
    pub(crate) art: Art<'a>,
}

/// The level section.
#[derive(Clone, Copy)]
pub struct Level<'a> {
    /// Its size and start.
    pub layout: &'a Layout,
    /// Its cells, row by row from the north.
    pub cells: &'a [Cell],
    /// The kinds of wall that cells name.
    pub walls: &'a [WallKind],
    /// The doors that cells name.
    pub doors: &'a [Door],
    /// Walls that can be pushed.
    pub pushwalls: &'a [Pushwall],
    /// Things, for every skill.
    pub things: &'a [Thing],
    /// In a lit level, a surface for each cell: see [`Layout::surface_shift`].
    pub surfaces: &'a [Surface],
    /// The patches that surfaces name.
    pub light: &'a [LightPatch],
}

/// The art section.
#[derive(Clone, Copy)]
pub struct Art<'a> {
    /// The DAC's colours.
    pub palette: &'a Palette,
    /// Colours for text.
    pub inks: &'a Inks,
    /// Present in a lit level. Without them there is no shading, and floors are flat.
    pub shades: Option<&'a ShadeTables>,
    /// Textures for floors and ceilings.
    pub flats: &'a [Texture],
    /// Textures for walls and doors.
    pub textures: &'a [Texture],
    /// The looks that things name.
    pub looks: &'a [Look],
    /// The frames that looks name.
    pub frames: &'a [Frame],
    /// The texels of the frames.
    pub posts: &'a [u8],
}

/// Why some bytes are not a pack that this engine can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// They do not begin as a pack does.
    NotAPack,
    /// They are not at an address that is a multiple of four.
    Misaligned,
    /// The pack has this version, which the engine does not know.
    Version(u32),
    /// The named part is cut short, or holds a value that cannot be.
    Damaged(&'static str),
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPack => f.write_str("this is not a mode13 pack"),
            Self::Misaligned => f.write_str("the pack must be aligned to four bytes in memory"),
            Self::Version(version) => {
                write!(f, "the pack has version {version}; this engine reads {}", Header::VERSION)
            }
            Self::Damaged(part) => write!(f, "the pack is damaged, in its {part}"),
        }
    }
}

impl core::error::Error for PackError {}

impl<'a> Pack<'a> {
    /// Checks `bytes`, which must be aligned to four bytes. Whatever passes can be drawn and played.
    pub fn new(bytes: &'a [u8]) -> Result<Self, PackError> {
        if !bytes.starts_with(&Header::MAGIC) {
            return Err(PackError::NotAPack);
        }
        let (header, body) =
            bytes.split_at_checked(size_of::<Header>()).ok_or(PackError::Damaged("header"))?;
        let header: &Header = bytemuck::try_from_bytes(header).or(Err(PackError::Misaligned))?;
        if header.version != Header::VERSION {
            return Err(PackError::Version(header.version));
        }

        let mut sections = Reader(body);
        let mut level = Reader(sections.array("level section")?);
        let mut rules = Reader(sections.array("rules section")?);
        let mut art = Reader(sections.array("art section")?);
        let pack = Self {
            level: Level {
                layout: level.one("layout")?,
                cells: level.array("cells")?,
                walls: level.array("walls")?,
                doors: level.array("doors")?,
                pushwalls: level.array("pushwalls")?,
                things: level.array("things")?,
                surfaces: level.array("surfaces")?,
                light: level.array("light")?,
            },
            rules: rules.one("rules")?,
            art: Art {
                palette: art.one("palette")?,
                inks: art.one("inks")?,
                shades: art.array("shade tables")?.first(),
                flats: art.array("flats")?,
                textures: art.array("textures")?,
                looks: art.array("looks")?,
                frames: art.array("frames")?,
                posts: art.array("posts")?,
            },
        };
        check::all(&pack).map(|()| pack)
    }
}

/// Bytes that are yet to be read.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn array<T: Pod>(&mut self, part: &'static str) -> Result<&'a [T], PackError> {
        let damaged = PackError::Damaged(part);
        let (length, rest) = self.0.split_first_chunk().ok_or(damaged)?;
        let length = u32::from_le_bytes(*length) as usize;
        let bytes = rest.get(..length).ok_or(damaged)?;
        self.0 = rest.get(length.next_multiple_of(4)..).ok_or(damaged)?;
        bytemuck::try_cast_slice(bytes).or(Err(damaged))
    }

    fn one<T: Pod>(&mut self, part: &'static str) -> Result<&'a T, PackError> {
        match self.array(part)? {
            [record] => Ok(record),
            _ => Err(PackError::Damaged(part)),
        }
    }
}
