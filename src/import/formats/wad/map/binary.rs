//! Doom's and Hexen's map records. Boom has Doom's.

use std::collections::BTreeMap;

use super::{
    DoomMap, Linedef, NameTable, Sectordef, Sidedef, ThingType, Thingdef, cells, point, skills,
};
use crate::import::files::wad::name_of;
use crate::import::formats::wad::specials::{Dialect, Special};
use crate::math::{Angle, Pose};
use crate::pack::records::{Action, Line, Trigger};

/// The lumps of a map. A partial record at the end of one is ignored, as in Doom.
pub(crate) struct Records<'w> {
    pub dialect: Dialect,
    pub things: &'w [u8],
    pub lines: &'w [u8],
    pub sides: &'w [u8],
    pub vertices: &'w [u8],
    pub sectors: &'w [u8],
}

/// Doom's flags in the order of their bits. The third says that a line has a back, which its sides
/// say better.
const LINE_FLAGS: [u16; 9] = [
    Line::BLOCKS,
    Line::BLOCKS_MONSTERS,
    0,
    Line::UPPER_UNPEGGED,
    Line::LOWER_UNPEGGED,
    Line::SECRET,
    Line::MUFFLES,
    Line::UNMAPPED,
    Line::MAPPED,
];

/// Boom's and MBF21's flags, with their bits.
const LATER_LINE_FLAGS: [(u16, u16); 3] =
    [(1 << 9, Line::PASSES_USE), (1 << 12, Line::BLOCKS_WALKERS), (1 << 13, Line::BLOCKS_PLAYER)];
/// No flag has this bit. Some old editors set it with all the others that Doom does not use.
const GARBAGE: u16 = 1 << 11;

const DEAF: u16 = 1 << 3;
const DOOM_NOT_ALONE: u16 = 1 << 4;
const HEXEN_ALONE: u16 = 1 << 8;
const HEXEN_REPEATS: u16 = 1 << 9;
const HEXEN_USE_THROUGH: u16 = 6;
const HEXEN_MONSTERS: u16 = 1 << 13;
/// It stops players, or everything.
const HEXEN_BLOCKS: u16 = 0b11 << 14;

fn unsigned(record: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([record[at], record[at + 1]])
}

fn signed(record: &[u8], at: usize) -> i16 {
    unsigned(record, at).cast_signed()
}

fn name(record: &[u8], at: usize) -> String {
    name_of(&record[at..at + 8])
}

impl Records<'_> {
    pub fn read(&self) -> DoomMap {
        let (dialect, mut names) = (self.dialect, NameTable::default());
        let (thing_size, line_size) = if dialect == Dialect::Doom { (10, 14) } else { (20, 16) };
        let vertex = |record| point(signed(record, 0), signed(record, 2));
        DoomMap {
            lamps: Vec::new(),
            words: BTreeMap::new(),
            dialect,
            settings: None,
            script: None,
            vertices: self.vertices.chunks_exact(4).map(vertex).collect(),
            lines: self.lines.chunks_exact(line_size).map(|it| line(it, dialect)).collect(),
            sides: self.sides.chunks_exact(30).map(|it| side(it, &mut names)).collect(),
            sectors: self.sectors.chunks_exact(26).map(|it| sector(it, &mut names)).collect(),
            things: self.things.chunks_exact(thing_size).map(|it| thing(it, dialect)).collect(),
            names,
        }
    }
}

fn line(record: &[u8], dialect: Dialect) -> Linedef {
    let bits = unsigned(record, 4);
    let is_set = |&(bit, _): &(usize, u16)| bits >> bit & 1 != 0;
    let mut flags: u16 =
        LINE_FLAGS.into_iter().enumerate().filter(is_set).map(|(_, flag)| flag).sum();
    let special = match dialect {
        Dialect::Doom => {
            let is_set = |&&(bit, _): &&(u16, u16)| bits & (bit | GARBAGE) == bit;
            flags |= LATER_LINE_FLAGS.iter().filter(is_set).map(|&(_, flag)| flag).sum::<u16>();
            Special::of_doom(unsigned(record, 6).into(), unsigned(record, 8).into())
        }
        Dialect::Hexen => {
            flags |= if bits & HEXEN_BLOCKS == 0 { 0 } else { Line::BLOCKS };
            flags |= if bits >> 10 & 7 == HEXEN_USE_THROUGH { Line::PASSES_USE } else { 0 };
            Special {
                number: record[6].into(),
                arguments: std::array::from_fn(|index| record[7 + index].into()),
                activation: Some(activation(bits)),
                lock: 0,
            }
        }
    };
    let side = |at| Some(unsigned(record, at)).filter(|&side| side != u16::MAX).map(usize::from);
    Linedef {
        ends: [0, 2].map(|at| unsigned(record, at).into()),
        sides: [record.len() - 4, record.len() - 2].map(side),
        flags,
        special,
    }
}

/// Bumping into a line is taken as using it, and a missile's crossing it as shooting it.
fn activation(bits: u16) -> (Trigger, u32) {
    let (trigger, who) = match bits >> 10 & 7 {
        0 => (Trigger::WALK, 0),
        2 => (Trigger::WALK, Action::MONSTERS | Action::NOT_PLAYER),
        1 | 4 | HEXEN_USE_THROUGH => (Trigger::USE, 0),
        _ => (Trigger::SHOOT, 0),
    };
    let flag = |bit, flag| if bits & bit == 0 { 0 } else { flag };
    (trigger, who | flag(HEXEN_REPEATS, Action::REPEATS) | flag(HEXEN_MONSTERS, Action::MONSTERS))
}

fn side(record: &[u8], names: &mut NameTable) -> Sidedef {
    Sidedef {
        sector: unsigned(record, 28).into(),
        // The file has the lower texture before the middle one.
        textures: [4, 20, 12].map(|at| names.add_texture(&name(record, at))),
        offset: [signed(record, 0), signed(record, 2)],
    }
}

fn sector(record: &[u8], names: &mut NameTable) -> Sectordef {
    Sectordef {
        heights: [0, 2].map(|at| cells(signed(record, at))),
        flats: [4, 12].map(|at| names.add(&name(record, at))),
        light: signed(record, 20).clamp(0, 255) as u8,
        special: unsigned(record, 22).into(),
        tag: unsigned(record, 24),
    }
}

fn thing(record: &[u8], dialect: Dialect) -> Thingdef {
    let [x, y, angle, number, flags] =
        if dialect == Dialect::Doom { [0, 2, 4, 6, 8] } else { [2, 4, 8, 10, 12] };
    let (flags, mut what) =
        (unsigned(record, flags), ThingType::of_number(unsigned(record, number)));
    let (is_for_one_player, id) = match dialect {
        Dialect::Doom => (flags & DOOM_NOT_ALONE == 0, 0),
        Dialect::Hexen => (flags & HEXEN_ALONE != 0, unsigned(record, 0)),
    };
    // A start with an argument is where one comes in from another map of a hub.
    if what == ThingType::Start && record.get(15).is_some_and(|&entrance| entrance != 0) {
        what = ThingType::Unused;
    }
    Thingdef {
        pose: Pose {
            position: point(signed(record, x), signed(record, y)),
            facing: Angle::from_degrees(i32::from(signed(record, angle)).rem_euclid(360)),
        },
        what,
        skills: skills([1, 2, 4].map(|bit| is_for_one_player && flags & bit != 0)),
        is_deaf: flags & DEAF != 0,
        id,
    }
}
