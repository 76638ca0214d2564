//! A map as rectangular rooms, with the lines that matter named by their ends.

use crate::common::wad::{self, ALWAYS, Linedef, Lump, Map, Sector, Thing, padded, shorts};

/// East and north.
pub type Place = [i16; 2];
/// West, south, east and north.
pub type Bounds = [i16; 4];

pub const BLOCKS_MONSTERS: u16 = 2;
const TWO_SIDED: u16 = 4;
pub const SECRET_LINE: u16 = 0x20;
pub const BLOCKS_SOUND: u16 = 0x40;
pub const PASSES_USE: u16 = 0x200;

pub const START: u16 = 1;
pub const LANDING: u16 = 14;

pub const SWITCH: &str = "SW1BRCOM";
pub const SHORT_LOWER: &str = "SHORT28";
pub const SHORT_UPPER: &str = "SHORT20";
/// Each texture with its height. Doom takes the first for no texture, and insists on the skies.
const TEXTURES: [(&str, u16); 12] = [
    ("AASHITTY", 64),
    ("STARTAN3", 128),
    ("STEP1", 44),
    ("BIGDOOR2", 56),
    (SHORT_LOWER, 28),
    (SHORT_UPPER, 20),
    (SWITCH, 128),
    ("SW2BRCOM", 128),
    ("SKY1", 128),
    ("SKY2", 128),
    ("SKY3", 128),
    ("SKY4", 128),
];
/// Flats that both of Freedoom's phases have, none of them animated.
pub const FLATS: [&str; 12] = [
    "FLOOR4_8", "CEIL3_5", "FLAT1", "FLAT2", "FLAT3", "FLAT4", "FLAT5", "FLAT8", "FLAT9", "FLAT10",
    "FLAT14", "FLAT17",
];

pub const fn sector(floor: i16, ceiling: i16) -> Sector {
    Sector { heights: [floor, ceiling], ..Sector::PLAIN }
}

pub const fn tagged(floor: i16, ceiling: i16, tag: u16) -> Sector {
    Sector { tag, ..sector(floor, ceiling) }
}

/// A line whose front is on the right, going from its first end to its second.
#[derive(Clone, Copy, Default)]
pub struct Line {
    ends: [Place; 2],
    pub special: u16,
    pub tag: u16,
    pub flags: u16,
    /// Textures for its front, where the usual ones will not do.
    pub upper: Option<&'static str>,
    pub lower: Option<&'static str>,
}

#[derive(Clone, Default)]
pub struct Plan {
    /// Each is the sector of its index.
    pub rooms: Vec<(Bounds, Sector)>,
    pub lines: Vec<Line>,
    pub things: Vec<Thing>,
}

impl Plan {
    /// Where two rooms touch there is an opening, whose front is in the earlier of them.
    pub fn room(&mut self, bounds: Bounds, sector: Sector) -> &mut Sector {
        &mut self.rooms.push_mut((bounds, sector)).1
    }

    /// Rooms of 64×64, eastward from a south-west corner.
    pub fn row(&mut self, [west, south]: Place, sectors: &[Sector]) {
        for (west, &sector) in (west..).step_by(64).zip(sectors) {
            self.room([west, south, west + 64, south + 64], sector);
        }
    }

    /// It is part of a room's edge, or else stands free within a room.
    pub fn line(&mut self, start: Place, end: Place, special: u16, tag: u16) -> &mut Line {
        self.lines.push_mut(Line { ends: [start, end], special, tag, ..Line::default() })
    }

    pub fn thing(&mut self, number: u16, place: Place, angle: i16) -> &mut Thing {
        self.things.push_mut(Thing { place, angle, number, flags: ALWAYS, id: 0 })
    }

    pub fn map(&self) -> Map {
        let mut map = Map { things: self.things.clone(), ..Map::default() };
        let corners = self.rooms.iter().flat_map(|&(bounds, _)| corners(bounds));
        let vertices = Vec::from_iter(corners.chain(self.lines.iter().flat_map(|it| it.ends)));
        for &(bounds, sector) in &self.rooms {
            map.add_room(&outline(bounds, &vertices), sector);
        }
        for line in &self.lines {
            let index = find(&mut map, line.ends).unwrap_or_else(|| self.add_free(&mut map, line));
            let linedef = &mut map.lines[index];
            linedef.special = line.special;
            linedef.arguments[0] = line.tag;
            linedef.flags |= line.flags;
            let front = &mut map.sides[usize::from(linedef.sides[0])];
            front.upper = line.upper.unwrap_or(front.upper);
            front.lower = line.lower.unwrap_or(front.lower);
        }
        map
    }

    /// Adds a line that has the same sector on both sides, and gives its index.
    fn add_free(&self, map: &mut Map, line: &Line) -> usize {
        let [x, y] = [0, 1].map(|axis| line.ends[0][axis].midpoint(line.ends[1][axis]));
        let sector = self.rooms.iter().position(|&([west, south, east, north], _)| {
            west < x && x < east && south < y && y < north
        });
        let sector = sector.unwrap_or_else(|| panic!("the line {:?} is astray", line.ends)) as u16;
        let side = wad::Sidedef { offset: [0; 2], upper: "-", lower: "-", middle: "-", sector };
        let next_two = |count: usize| [count as u16, count as u16 + 1];
        map.lines.push(Linedef {
            ends: next_two(map.vertices.len()),
            sides: next_two(map.sides.len()),
            flags: TWO_SIDED,
            ..Linedef::default()
        });
        map.vertices.extend(line.ends);
        map.sides.extend([side; 2]);
        map.lines.len() - 1
    }
}

/// Clockwise from the south-west.
fn corners([west, south, east, north]: Bounds) -> [Place; 4] {
    [[west, south], [west, north], [east, north], [east, south]]
}

/// Those of `vertices` that are on a room's edge, clockwise from the south-west.
fn outline(bounds: Bounds, vertices: &[Place]) -> Vec<Place> {
    let corners = corners(bounds);
    let distance = |a: Place, b: Place| a[0].abs_diff(b[0]) + a[1].abs_diff(b[1]);
    let edges = (0..4).flat_map(|index| {
        let (start, end) = (corners[index], corners[(index + 1) % 4]);
        let mut along = vertices.to_vec();
        along.retain(|&it| {
            it != end && distance(start, it) + distance(it, end) == distance(start, end)
        });
        along.sort_by_key(|&it| distance(start, it));
        along.dedup();
        along
    });
    edges.collect()
}

/// The index of the line between `ends`, which is turned round if it runs the other way.
fn find(map: &mut Map, ends: [Place; 2]) -> Option<usize> {
    let ends_of = |line: &Linedef| line.ends.map(|vertex| map.vertices[usize::from(vertex)]);
    let index =
        map.lines.iter().position(|it| [ends, [ends[1], ends[0]]].contains(&ends_of(it)))?;
    let line = &mut map.lines[index];
    if ends_of(line) != ends {
        assert!(line.flags & TWO_SIDED != 0, "the wall {ends:?} would face outward");
        line.ends.reverse();
        line.sides.reverse();
    }
    Some(index)
}

/// The list of textures, of which only the names and heights matter. Each is patch 0.
pub fn textures() -> Lump {
    let definitions = TEXTURES.map(|(name, height)| {
        [padded(name), shorts(&[0, 0, 64, height, 0, 0, 1, 0, 0, 0, 0, 0])].concat()
    });
    let (count, size) = (definitions.len(), definitions[0].len());
    let offsets = (0..count).map(|index| 4 + 4 * count + index * size);
    let head = [count].into_iter().chain(offsets).flat_map(|it| (it as u32).to_le_bytes());
    ("TEXTURE1".into(), head.chain(definitions.concat()).collect())
}
