//! Sector maps that are hard on a renderer, with two sets of art to draw them in.

use fastrand::Rng;
use mode13::import::{PackBuf, Source};
use mode13::internals::udmf_source;

use crate::common::wad::{self, ALWAYS, Lump, Map, NO_SIDE, Sector};

/// Units along a side of one of a town's plots, and plots along a side of the town.
const PLOT: i16 = 192;
const PLOTS: i16 = 7;

/// Each wall's name and size in the WAD, and the built-in texture that takes its place.
const WALLS: [(&str, [u16; 2], &str); 9] = [
    ("SQUARE", [64, 64], "brick"),
    ("LARGE", [256, 128], "stone"),
    ("PRIME", [37, 101], "bookshelf"),
    ("SHORT", [24, 72], "rock"),
    ("THIN", [1, 3], "jamb"),
    ("TALL", [100, 250], "iron_pipes"),
    ("BFALL1", [48, 56], "stone_moss"),
    ("SW1LEVER", [64, 72], "exit"),
    ("GRATE", [50, 90], "stone_cell"),
];
const FLATS: [(&str, &str); 4] = [
    ("FLAT1", "floor_cobble"),
    ("FLAT2", "floor_checker"),
    ("NUKAGE1", "floor_dirt"),
    ("F_SKY1", "sky"),
];
/// Each thing's number and sprite, and the built-in thing. In the WAD the second glows, the third
/// hangs, and the last is shadowy.
const THINGS: [(u16, &str, &str); 5] = [
    (2035, "BAR1", "barrel"),
    (2028, "COLU", "brazier"),
    (49, "GOR1", "chains"),
    (3004, "POSS", "watchman"),
    (58, "SARG", "hound"),
];

const UNPEGGED: [u16; 4] = [0, 8, 16, 24];
/// Scrolling each way, and lifts that are worked by hand and by foot.
const SPECIALS: [u16; 8] = [0, 0, 0, 0, 48, 85, 62, 88];

#[derive(Clone, Copy, Debug)]
pub enum Art {
    /// Doom's projection, and tiles of noise in odd sizes, in which every wrong texel shows.
    Noise,
    /// Our own projection and art.
    BuiltIn,
}

impl Art {
    pub fn pack(self, map: &Map) -> PackBuf {
        match self {
            Self::Noise => {
                let folder = tempfile::tempdir().unwrap();
                let path = folder.path().join("noise.wad");
                let lumps = [noise(), map.doom("MAP01")].concat();
                std::fs::write(&path, wad::file("IWAD", &lumps)).unwrap();
                Source::open(&[path], &Default::default()).unwrap().pack(0).unwrap()
            }
            Self::BuiltIn => {
                let tiles = WALLS.map(|(name, _, ours)| (name, ours)).into_iter().chain(FLATS);
                let tiles = tiles.map(|(name, ours)| (format!("{name:?}"), format!("{ours:?}")));
                let things = THINGS.map(|(number, _, name)| {
                    (format!("type = {number};"), format!("name = {name:?};"))
                });
                let text = tiles
                    .chain(things)
                    .fold(our_text(map), |text, (from, to)| text.replace(&from, &to));
                our_pack(&format!("{text}sky = \"wood_map\";"))
            }
        }
    }
}

/// A map's text in our own namespace, where a line has only one argument.
pub fn our_text(map: &Map) -> String {
    map.text("mode13").replace(" arg1 = 0; arg2 = 0; arg3 = 0; arg4 = 0;", "")
}

pub fn our_pack(text: &str) -> PackBuf {
    let pack = udmf_source("test.udmf", text).and_then(|source| source.pack(0));
    pack.unwrap_or_else(|error| panic!("{error}"))
}

/// A picture of noise, with its feet near its bottom. If it `has_holes`, its columns have gaps.
fn patch([width, height]: [u16; 2], has_holes: bool, random: &mut Rng) -> Vec<u8> {
    let (mut bytes, mut posts) = (wad::shorts(&[width, height, width / 3, height - 2]), Vec::new());
    for _ in 0..width {
        bytes.extend((8 + 4 * u32::from(width) + posts.len() as u32).to_le_bytes());
        let (height, half) = (height as u8, height as u8 / 2);
        let gap = if has_holes { random.u8(..half) } else { 0 };
        for (top, length) in [(0, half - gap), (half, height - half)] {
            posts.extend([top, length]);
            posts.extend((0..length + 2).map(|_| random.u8(..)));
        }
        posts.push(u8::MAX);
    }
    [bytes, posts].concat()
}

fn noise() -> Vec<Lump> {
    let (mut lumps, mut random) = (Vec::new(), Rng::with_seed(13));
    let mut add = |name: &str, bytes: Vec<u8>| lumps.push((name.to_owned(), bytes));
    add(
        "PLAYPAL",
        Vec::from_iter((0..=255_u8).flat_map(|it| [it & 0xe0, it << 3 & 0xe0, it << 6])),
    );
    // No two shade tables agree on any colour.
    add("COLORMAP", Vec::from_iter((0..34 * 256).map(|at| (at + at / 256) as u8)));
    add("F_START", Vec::new());
    for name in ["FLAT1", "FLAT2", "NUKAGE1", "NUKAGE2", "NUKAGE3"] {
        add(name, Vec::from_iter((0..64 * 64).map(|_| random.u8(..))));
    }
    add("S_START", Vec::new());
    for ((_, name, _), step) in
        THINGS.iter().flat_map(|thing| ('A'..='N').map(move |it| (thing, it)))
    {
        add(
            &format!("{name}{step}0"),
            patch([random.u16(20..60), random.u16(30..90)], true, &mut random),
        );
    }
    add("TX_START", Vec::new());
    let others = [("BFALL4", [48, 56]), ("SW2LEVER", [64, 72]), ("SKY1", [256, 128])];
    let walls = Vec::from_iter(WALLS.map(|(name, size, _)| (name, size)).into_iter().chain(others));
    // An animation is what lies between two names in the list of textures.
    let (mut list, mut definitions) = (Vec::from((2_u32).to_le_bytes()), Vec::new());
    for (number, name) in [(0, "BFALL1"), (1, "BFALL4")] {
        list.extend((12 + definitions.len() as u32).to_le_bytes());
        definitions.extend(wad::padded(name));
        definitions.extend(wad::shorts(&[0, 0, 48, 56, 0, 0, 1, 0, 0, number, 0, 0]));
    }
    walls.iter().for_each(|&(name, size)| add(name, patch(size, name == "GRATE", &mut random)));
    add("TX_END", Vec::new());
    add("PNAMES", [wad::shorts(&[2, 0]), wad::padded("BFALL1"), wad::padded("BFALL4")].concat());
    add("TEXTURE1", [list, definitions].concat());
    lumps
}

/// A sector whose floor is a little way from `base`. Some floors are level with an eye that stands
/// on others, some ceilings are sky, and a few sectors are shut.
pub fn any_sector(base: i16, random: &mut Rng) -> Sector {
    let floor = base + [0, 0, 0, 8, 24, 32, 41, -23, -64, 73][random.usize(..10)];
    Sector {
        heights: [
            floor,
            floor + [0, 64, 96, 128, 128, 128, 160, 200, 200, 333][random.usize(..10)],
        ],
        flats: [FLATS[random.usize(..3)].0, FLATS[random.usize(..5).min(3)].0],
        light: [0, 96, 160, 160, 160, 200, 255][random.usize(..7)],
        special: [0, 0, 0, 8][random.usize(..4)],
        tag: u16::from(random.u8(..4) == 0),
    }
}

/// Gives the lines random tiles, offsets, pegging and specials. A few tiles are missing.
pub fn dress(map: &mut Map, random: &mut Rng) {
    for line in &mut map.lines {
        line.flags |= UNPEGGED[random.usize(..UNPEGGED.len())];
        (line.special, line.arguments[0]) = (SPECIALS[random.usize(..SPECIALS.len())], 1);
        for side in line.sides.into_iter().filter(|&side| side != NO_SIDE) {
            let side = &mut map.sides[usize::from(side)];
            let mut tile = || match (line.special, random.u8(..20)) {
                (_, 0) => "-",
                (62, _) => "SW1LEVER",
                _ => WALLS[random.usize(..WALLS.len())].0,
            };
            [side.upper, side.middle, side.lower] = [tile(), tile(), tile()];
            if line.sides[1] != NO_SIDE {
                side.middle = if random.u8(..8) == 0 { "GRATE" } else { "-" };
            }
            side.offset =
                [0, 1].map(|_| [0, random.i16(-40..40), random.i16(..)][random.usize(..3)]);
            // Further than this, a masked wall would not be seen.
            side.offset[1] %= if side.middle == "GRATE" { 40 } else { i16::MAX };
        }
    }
}

pub fn add_any_thing(map: &mut Map, place: [i16; 2], random: &mut Rng) {
    map.add_thing(THINGS[random.usize(..THINGS.len())].0, place, ALWAYS).angle = random.i16(0..360);
}

/// Plots about `centre`, with floors about the height `base`. Some are solid and some are cut in two.
/// About half of the corners are out of true, so lines run along the axes, at 45° and anyhow.
pub fn town(centre: [i16; 2], base: i16) -> Map {
    let (mut map, mut random) = (Map::default(), Rng::with_seed(13));
    let corner = |column: i16, row: i16| {
        let mut random = Rng::with_seed((column * 100 + row) as u64);
        let stray = if random.u8(..5) < 2 { PLOT / 5 } else { 0 };
        let place =
            [column, row].map(|part| part * PLOT - PLOTS * PLOT / 2 + random.i16(-stray..=stray));
        [centre[0] + place[0], centre[1] + place[1]]
    };
    for (x, y) in (0..PLOTS * PLOTS).map(|plot| (plot % PLOTS, plot / PLOTS)) {
        let mut corners = [corner(x, y), corner(x, y + 1), corner(x + 1, y + 1), corner(x + 1, y)];
        let [west, south] = corners[0];
        corners.rotate_left(random.usize(..2));
        let [first, second, third, fourth] = corners;
        match random.u8(..8) {
            0 if (x, y) != (0, 0) => continue,
            1..4 => {
                map.add_room(&[first, second, third], any_sector(base, &mut random));
                map.add_room(&[first, third, fourth], any_sector(base, &mut random));
            }
            _ => map.add_room(&corners, any_sector(base, &mut random)),
        }
        let [east, north] = [0, 1].map(|_| random.i16(2 * PLOT / 5..3 * PLOT / 5));
        add_any_thing(&mut map, [west + east, south + north], &mut random);
    }
    dress(&mut map, &mut random);
    map
}

/// A street from `start` to `end`, of three lanes that are each 128 units from south to north.
pub fn street(start: [i16; 2], end: [i16; 2]) -> Map {
    let (mut map, mut random) = (Map::default(), Rng::with_seed(13));
    for (south, heights) in [(0, [0, 200]), (128, [-24, 256]), (256, [16, 128])] {
        let corners = [(start, 0), (start, 128), (end, 128), (end, 0)];
        let corners = corners.map(|([x, y], north)| [x, y + south + north]);
        map.add_room(&corners, Sector { heights, light: 200, ..any_sector(0, &mut random) });
    }
    for share in 1..100 {
        let [x, y] = [0, 1].map(|axis| {
            (i32::from(start[axis]) * share + i32::from(end[axis]) * (100 - share)) / 100
        });
        add_any_thing(&mut map, [x as i16, y as i16 + random.i16(20..360)], &mut random);
    }
    dress(&mut map, &mut random);
    map
}
