//! Packs: one level and all that it needs, as bytes that the engine reads in place.
//!
//! A pack is a [`Header`] and six [`Sections`]. Most are series of arrays of [`records`], in the
//! order of the fields of such types as [`LevelSection`] and [`ArtSection`]. Each section and
//! each array begins with its length in bytes as a `u32`, and is padded to a multiple of four.

mod art_kind;
mod check;
mod interface;
mod posts;
pub mod records;
mod sector_map;
pub(crate) mod sound;
mod stealth;

use core::fmt;

use bytemuck::Pod;
use mode13_palette::{Palette, ShadeTables};
use records::{
    Animation, Cell, Door, Frame, GameConfig, Header, Inks, Item, Layout, LevelAction, LightPatch,
    Marker, Missile, Monster, Pushwall, Rules, Surface, Texture, Thing, Tile, WallKind,
    WallTexture, Weapon,
};

pub(crate) use self::art_kind::{ArtKind, MAX_ART_NAMES};
pub(crate) use self::interface::InterfaceSection;
pub use self::sector_map::SectorMap;
use self::sound::Sounds;
pub use self::stealth::Devices;
use self::stealth::StealthRules;
use crate::hash::Crc;
use crate::kinds;

#[cfg(target_endian = "big")]
compile_error!("packs are read in place, and they are little-endian");

/// A level with its rules and art, checked and ready for an [`Engine`](crate::Engine).
#[derive(Clone, Copy)]
pub struct Pack<'a> {
    pub(crate) level: LevelSection<'a>,
    pub(crate) rules: &'a Rules,
    pub(crate) config: &'a GameConfig,
    pub(crate) weapons: &'a [Weapon],
    pub(crate) items: &'a [Item],
    pub(crate) monsters: &'a [Monster],
    pub(crate) missiles: &'a [Missile],
    pub(crate) stealth: StealthRules<'a>,
    pub(crate) art: ArtSection<'a>,
    pub(crate) sounds: Sounds<'a>,
    pub(crate) interface: InterfaceSection<'a>,
    pub(crate) bytes: Sections<'a>,
}

/// Embeds a pack's file in the program, as a `&'static [u8]` that is aligned for [`Pack::new`].
///
/// As with [`include_bytes!`], the path is from the source file that it is in.
///
/// ```
/// static ROOM: &[u8] = mode13::include_pack!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/room.pack"));
/// assert!(mode13::Pack::new(ROOM).is_ok());
/// ```
#[macro_export]
macro_rules! include_pack {
    ($path:expr) => {{
        #[repr(C, align(4))]
        struct Aligned<Bytes: ?Sized>(Bytes);
        static ALIGNED: &Aligned<[u8]> = &Aligned(*::core::include_bytes!($path));
        &ALIGNED.0
    }};
}

/// The bytes of a pack's sections, in order. Saves hold the first two, and demos check the third.
#[derive(Clone, Copy)]
pub(crate) struct Sections<'a> {
    pub level: &'a [u8],
    pub rules: &'a [u8],
    pub art: &'a [u8],
    pub sound: &'a [u8],
    pub interface: &'a [u8],
    /// Empty, unless the pack was restored for a save of an earlier version. It is then the hash of
    /// that save's contents as a `u64`, and its state in today's layout.
    pub migrated_save: &'a [u8],
}

/// The first file of an album. A zip has that file's name at [`ALBUM_INDEX_AT`].
pub(crate) const ALBUM_INDEX: &str = "mode13-album.toml";
pub(crate) const ALBUM_INDEX_AT: usize = 30;

/// Whether `bytes` begin as an album does.
pub(crate) fn is_album(bytes: &[u8]) -> bool {
    let name = bytes.get(ALBUM_INDEX_AT..).unwrap_or_default();
    bytes.starts_with(b"PK") && name.starts_with(ALBUM_INDEX.as_bytes())
}

/// The level section.
#[derive(Clone, Copy)]
pub struct LevelSection<'a> {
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
    /// Unseen meanings of cells.
    pub markers: &'a [Marker],
    /// In a lit level, a surface for each cell: see [`Layout::surface_shift`].
    pub surfaces: &'a [Surface],
    /// The patches that surfaces name.
    pub light: &'a [LightPatch],
    /// The bytes of its [`SectorMap`], if it is a sector map. It then has no cells.
    pub sector_map: &'a [u8],
    /// What the player is told, one text on each line.
    pub texts: &'a str,
    /// The name of each piece of art and sound that the level and its rules use, one on each line.
    /// The engine does not read them: they let a saved level be given art again.
    pub art_names: &'a str,
    /// Its lamps and bells.
    pub devices: Devices<'a>,
    /// What its switches and triggers do.
    pub actions: &'a [LevelAction],
}

impl<'a> LevelSection<'a> {
    pub(crate) fn read(section: &'a [u8]) -> Result<Self, PackError> {
        let mut level = Reader(section);
        Ok(Self {
            layout: level.one("layout")?,
            cells: level.array("cells")?,
            walls: level.array("walls")?,
            doors: level.array("doors")?,
            pushwalls: level.array("pushwalls")?,
            things: level.array("things")?,
            markers: level.array("markers")?,
            surfaces: level.array("surfaces")?,
            light: level.array("light")?,
            sector_map: level.array("terrain")?,
            texts: level.text("texts")?,
            art_names: level.text("names of art")?,
            actions: level.array("actions")?,
            devices: Devices::read(&mut level)?,
        })
    }

    /// Its shape, if it is a sector map.
    pub fn sector_map(&self) -> Option<SectorMap<'a>> {
        kinds::SECTORS.and_then(|_| SectorMap::read(self.sector_map).ok())
    }

    /// Whether its art needs shade tables.
    pub(crate) fn is_lit(&self) -> bool {
        self.sector_map().map_or(!self.surfaces.is_empty(), |map| map.header.distance_lighting > 0)
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.texts.lines()
    }

    /// The value of a cell's marker of one kind, if it has one.
    pub(crate) fn marker(&self, cell: (u8, u8), kind: u16) -> Option<u16> {
        let is_wanted =
            |marker: &&Marker| (marker.column, marker.row) == cell && marker.kind == kind;
        self.markers.iter().find(is_wanted).map(|marker| marker.value)
    }

    /// The text at `index`, which is empty if there is none.
    pub fn text(&self, index: u16) -> &'a str {
        self.texts().nth(index.into()).unwrap_or_default()
    }

    /// The name that the player is shown.
    pub(crate) fn title(&self) -> &'a str {
        let title = self.texts().find_map(|text| text.strip_prefix(records::TITLE_MARK));
        title.unwrap_or_else(|| self.text(records::NAME_TEXT))
    }
}

/// The art section.
#[derive(Clone, Copy)]
pub struct ArtSection<'a> {
    /// The DAC's colours.
    pub palette: &'a Palette,
    /// Colours for text.
    pub inks: &'a Inks,
    /// Present in a lit level. Without them there is no shading, and floors are flat.
    pub shades: Option<&'a ShadeTables>,
    /// Textures for floors and ceilings.
    pub flats: &'a [Texture],
    /// Textures for walls and doors.
    pub textures: &'a [WallTexture],
    /// The animations that things name.
    pub animations: &'a [Animation],
    /// The frames that animations name.
    pub frames: &'a [Frame],
    /// The texels of the frames.
    pub posts: &'a [u8],
    /// The tiles of a sector map.
    pub tiles: &'a [Tile],
    /// Their texels.
    pub texels: &'a [u8],
}

impl<'a> ArtSection<'a> {
    #[inline]
    pub(crate) fn read(section: &'a [u8]) -> Result<Self, PackError> {
        let mut art = Reader(section);
        Ok(Self {
            palette: art.one("palette")?,
            inks: art.one("inks")?,
            shades: art.array("shade tables")?.first(),
            flats: art.array("flats")?,
            textures: art.array("textures")?,
            animations: art.array("looks")?,
            frames: art.array("frames")?,
            posts: art.array("posts")?,
            tiles: art.array("tiles")?,
            texels: art.array("texels")?,
        })
    }
}

/// Why some bytes are not a pack that this engine can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// They do not begin as a pack does.
    NotAPack,
    /// They are an album of a whole game's packs.
    Album,
    /// They are not at an address that is a multiple of four.
    Misaligned,
    /// The pack has this version, which is not the engine's. `mode13 pack` upgrades an older one,
    /// and so does `import::PackBuf::new`.
    Version(u32),
    /// Its checksum is wrong, so it has been changed.
    Checksum,
    /// The named part is cut short, or holds a value that cannot be.
    Damaged(&'static str),
    /// It needs code that one of the features that begin with `only-` has left out.
    LeftOut,
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotAPack => f.write_str("this is not a mode13 pack"),
            Self::Album => {
                f.write_str("this is an album of several packs; `mode13 pack --map` takes one out")
            }
            Self::Misaligned => f.write_str("the pack must be aligned to four bytes in memory"),
            Self::Version(version @ 1..Header::VERSION) => {
                write!(f, "the pack has the older version {version}; `mode13 pack` upgrades it")
            }
            Self::Version(version) => {
                write!(f, "the pack has version {version}; this engine reads {}", Header::VERSION)
            }
            Self::Checksum => f.write_str("the pack is damaged: its checksum is wrong"),
            Self::LeftOut => f.write_str("this program was built without the pack's kind of world"),
            Self::Damaged(part) => write!(f, "the pack is damaged, in its {part}"),
        }
    }
}

impl core::error::Error for PackError {}

impl<'a> Sections<'a> {
    /// The sections of a whole pack of today's version.
    fn checked(bytes: &'a [u8]) -> Result<Self, PackError> {
        if is_album(bytes) {
            return Err(PackError::Album);
        }
        let version = Header::version_of(bytes)?;
        if version != Header::VERSION {
            return Err(PackError::Version(version));
        }
        let (header, body) =
            bytes.split_at_checked(size_of::<Header>()).ok_or(PackError::Damaged("header"))?;
        let header: &Header = bytemuck::try_from_bytes(header).or(Err(PackError::Misaligned))?;
        // Whatever follows the last section, such as a flash page's padding, is no part of it.
        let (sections, length) = Self::split(body)?;
        if Crc::of(&body[..length]) != header.checksum {
            return Err(PackError::Checksum);
        }
        Ok(sections)
    }

    /// The sections that follow a header, and the bytes that they take.
    pub fn split(body: &'a [u8]) -> Result<(Self, usize), PackError> {
        let mut rest = Reader(body);
        let sections = Self {
            level: rest.array("level section")?,
            rules: rest.array("rules section")?,
            art: rest.array("art section")?,
            sound: rest.array("sound section")?,
            interface: rest.array("interface")?,
            migrated_save: rest.array("last section")?,
        };
        Ok((sections, body.len() - rest.0.len()))
    }
}

impl<'a> Pack<'a> {
    /// Checks `bytes`, which must be aligned to four bytes. Whatever passes can be drawn and
    /// played.
    pub fn new(bytes: &'a [u8]) -> Result<Self, PackError> {
        Self::read(Sections::checked(bytes)?)
    }

    /// Checks every index and range in the sections.
    pub(crate) fn read(bytes: Sections<'a>) -> Result<Self, PackError> {
        let mut rules = Reader(bytes.rules);
        let pack = Self {
            bytes,
            level: LevelSection::read(bytes.level)?,
            rules: rules.one("rules")?,
            config: rules.one("kit")?,
            weapons: rules.array("weapons")?,
            items: rules.array("items")?,
            monsters: rules.array("monsters")?,
            missiles: rules.array("missiles")?,
            stealth: StealthRules::read(&mut rules)?,
            sounds: Sounds::new(bytes.sound)?,
            interface: InterfaceSection::read(bytes.interface)?,
            art: ArtSection::read(bytes.art)?,
        };
        check::all(&pack).map(|()| pack)
    }
}

/// Whether a character could drive a terminal, break a line, or turn the writing around it round.
pub(crate) fn is_control_code(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Bytes that are yet to be read.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    #[inline(never)]
    fn bytes(&mut self) -> Option<&'a [u8]> {
        let (length, rest) = self.0.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        let bytes = rest.get(..length)?;
        self.0 = rest.get(length.next_multiple_of(4)..)?;
        Some(bytes)
    }

    pub fn array<T: Pod>(&mut self, part: &'static str) -> Result<&'a [T], PackError> {
        let items = self.bytes().and_then(|bytes| bytemuck::try_cast_slice(bytes).ok());
        items.ok_or(PackError::Damaged(part))
    }

    fn text(&mut self, part: &'static str) -> Result<&'a str, PackError> {
        let text = str::from_utf8(self.array(part)?).ok();
        let is_printable =
            |text: &&str| !text.contains(|letter| is_control_code(letter) && letter != '\n');
        text.filter(is_printable).ok_or(PackError::Damaged(part))
    }

    pub fn one<T: Pod>(&mut self, part: &'static str) -> Result<&'a T, PackError> {
        match self.array(part)? {
            [record] => Ok(record),
            _ => Err(PackError::Damaged(part)),
        }
    }
}
