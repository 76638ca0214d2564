//! A map as its file has it, whichever of the formats that is in. Places are in cells already, but
//! no index has been checked.

mod binary;
mod lamps;
mod native;
mod syntax;
mod udmf;
mod words;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use fixed::types::I48F16;

pub(super) use self::binary::Records;
pub(super) use self::native::SectorSettings;
use self::udmf::UdmfSource;
#[cfg(feature = "cli")]
pub(super) use self::udmf::error_in;
pub(super) use self::words::Words;
use super::specials::{Dialect, Special, Specials};
use crate::math::{Cells, Point, Pose};
use crate::pack::records::{FARTHEST, Line};

#[derive(Default)]
pub(super) struct DoomMap {
    pub dialect: Dialect,
    /// Only a map in our own namespace has any.
    pub settings: Option<SectorSettings>,
    /// Only a map that is text has one.
    pub script: Option<UdmfSource>,
    pub vertices: Vec<Point>,
    pub lines: Vec<Linedef>,
    pub sides: Vec<Sidedef>,
    pub sectors: Vec<Sectordef>,
    pub things: Vec<Thingdef>,
    pub names: NameTable,
    pub lamps: Vec<lamps::SectorLamp>,
    /// Only a map in our own namespace has any.
    pub words: BTreeMap<MapPart, Words>,
}

/// A record of a map, by its index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum MapPart {
    Thing(usize),
    Line(usize),
    Sector(usize),
}

pub(super) struct Linedef {
    pub ends: [usize; 2],
    /// Its front and its back.
    pub sides: [Option<usize>; 2],
    /// Those of a [`Line`].
    pub flags: u16,
    pub special: Special,
}

pub(super) struct Sidedef {
    pub sector: usize,
    /// Upper, middle and lower.
    pub textures: [Option<NameId>; 3],
    pub offset: [i16; 2],
}

pub(super) struct Sectordef {
    /// Of the floor and the ceiling.
    pub heights: [Cells; 2],
    pub flats: [NameId; 2],
    pub light: u8,
    pub special: i32,
    pub tag: u16,
}

pub(super) struct Thingdef {
    pub pose: Pose,
    pub what: ThingType,
    /// A bit for each of our skills. One that is only for several players has none.
    pub skills: u8,
    pub is_deaf: bool,
    /// What Hexen's teleports know it by.
    pub id: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ThingType {
    Start,
    /// Where another player would begin, or an editor's camera.
    Unused,
    TeleportDestination,
    /// A turning point for patrols.
    Arrow,
    Numbered(u16),
    Named(NameId),
}

impl ThingType {
    fn of_number(number: u16) -> Self {
        match number {
            1 => Self::Start,
            2..=4 | 11 | 4001..=4004 | 32_000 => Self::Unused,
            14 | 9043 | 9044 => Self::TeleportDestination,
            _ => Self::Numbered(number),
        }
    }
}

/// An index among a map's [`NameTable`].
pub(super) type NameId = usize;

/// The names of a map's textures and things, each held once.
#[derive(Default)]
pub(super) struct NameTable {
    pub all: Vec<String>,
    indexes: HashMap<String, NameId>,
}

impl NameTable {
    fn add(&mut self, name: &str) -> NameId {
        self.indexes.get(name).copied().unwrap_or_else(|| {
            self.indexes.insert(name.into(), self.all.len());
            self.all.push(name.into());
            self.all.len() - 1
        })
    }

    /// A dash stands for no texture, whatever follows it.
    fn add_texture(&mut self, name: &str) -> Option<NameId> {
        (!name.is_empty() && !name.starts_with('-')).then(|| self.add(name))
    }
}

/// A line that can be drawn: it has a length and a front, and its sides have sectors.
pub(super) struct ValidLine<'m> {
    /// Its index among all the lines.
    pub number: usize,
    pub ends: [Point; 2],
    pub front: &'m Sidedef,
    pub back: Option<&'m Sidedef>,
    pub record: &'m Linedef,
    /// Whether it had to be turned round, or lost a side.
    pub is_mended: bool,
}

/// The line specials whose upper texture is a sky.
const SKY_TRANSFERS: [i32; 2] = [271, 272];

impl ValidLine<'_> {
    /// The textures of each side that can be seen. A solid wall has only its middle one, and
    /// the upper one if that is a sky.
    pub fn textures(&self) -> [[Option<NameId>; 3]; 2] {
        match self.back {
            Some(back) => [self.front.textures, back.textures],
            None => {
                let [upper, middle, _] = self.front.textures;
                let is_sky = SKY_TRANSFERS.contains(&self.record.special.number);
                [[upper.filter(|_| is_sky), middle, None], [None; 3]]
            }
        }
    }
}

impl DoomMap {
    /// Its lines, but for those that are beyond repair.
    pub fn valid_lines(&self) -> impl Iterator<Item = ValidLine<'_>> {
        self.lines.iter().enumerate().filter_map(|(number, record)| {
            let [start, end] = record.ends.map(|index| self.vertices.get(index).copied());
            let sides = record.sides.map(|index| {
                self.sides.get(index?).filter(|side| side.sector < self.sectors.len())
            });
            let (ends, front, back) = match sides {
                [Some(front), back] => ([start?, end?], front, back),
                [None, back] => ([end?, start?], back?, None),
            };
            let is_mended = sides[0].is_none() || back.is_some() != record.sides[1].is_some();
            (start != end).then_some(ValidLine { number, ends, front, back, record, is_mended })
        })
    }

    /// In a WAD, every start but the last is a voodoo doll.
    pub fn dolls(&self) -> impl Iterator<Item = &Thingdef> {
        let mut starts = self.things.iter().filter(|thing| thing.what == ThingType::Start);
        starts.next_back();
        starts.filter(|_| self.settings.is_none())
    }

    /// Whether it has a special or a flag that Doom lacks.
    pub fn needs_boom(&self) -> bool {
        let numbers = BTreeSet::from_iter(self.lines.iter().map(|line| line.special.number));
        self.dialect == Dialect::Hexen
            || numbers.into_iter().any(|number| Specials::standard().is_booms_line(number))
            || self.lines.iter().any(|line| line.flags & Line::PASSES_USE != 0)
            || self.sectors.iter().any(|sector| Specials::is_booms_sector(sector.special))
    }

    /// The last start counts.
    pub fn start(&self) -> Option<Pose> {
        self.things.iter().rfind(|thing| thing.what == ThingType::Start).map(|thing| thing.pose)
    }
}

/// A length in a WAD's units, as near as a map can hold it.
pub(crate) fn cells(units: impl Into<I48F16>) -> Cells {
    let steps = units.into().to_bits().saturating_add(32) >> 6;
    Cells::saturating_from_num(I48F16::from_bits(steps)).clamp(-FARTHEST, FARTHEST)
}

/// A place by a WAD's units and axes.
pub(crate) fn point(east: impl Into<I48F16>, north: impl Into<I48F16>) -> Point {
    Point { x: cells(east), y: -cells(north) }
}

/// Our skills for Doom's three: the two in the middle are both its medium.
fn skills([easy, medium, hard]: [bool; 3]) -> u8 {
    u8::from(easy) | (u8::from(medium) * 0b0110) | u8::from(hard) << 3
}

/// The UDMF keys of a linedef, and their flags.
const LINE_FLAGS: [(&str, u16); 12] = [
    ("blocking", Line::BLOCKS),
    ("blockeverything", Line::BLOCKS),
    ("blockplayers", Line::BLOCKS_PLAYER),
    ("blocklandmonsters", Line::BLOCKS_WALKERS),
    ("passuse", Line::PASSES_USE),
    ("blockmonsters", Line::BLOCKS_MONSTERS),
    ("dontpegtop", Line::UPPER_UNPEGGED),
    ("dontpegbottom", Line::LOWER_UNPEGGED),
    ("secret", Line::SECRET),
    ("blocksound", Line::MUFFLES),
    ("dontdraw", Line::UNMAPPED),
    ("mapped", Line::MAPPED),
];
