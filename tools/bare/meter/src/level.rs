//! The levels that are measured.

use std::error::Error;
use std::iter::repeat_n;

use mode13::import::{PackBuf, Shape, Source};
use mode13::internals::{sections, udmf_source};

const SIDE: usize = 64;
const MONSTERS: usize = 150;
const OBJECTS: usize = 400;
const DOORS: usize = 64;

/// Walls right across the map, with a door or a pushwall in every other cell.
const PARTITIONS: [usize; 3] = [52, 56, 60];

const HEADING: &str = "\
[level]
name = Limits
floor = floor_flagstone
ceiling = ceiling_stone

[legend]
m = thing watchman
b = thing barrel
c = thing coins

[map]
";

/// As much of everything as Wolfenstein 3D allows. One hall holds every thing, so that more are in
/// view than the renderer can sort at once. The player starts at a door to it.
pub fn at_the_limits() -> Result<PackBuf, Box<dyn Error>> {
    let mut map = [['#'; SIDE]; SIDE];
    let objects = ['b', 'c', 'b', 'c', '*'].into_iter().cycle().take(OBJECTS);
    let mut things = objects.chain(repeat_n('m', MONSTERS));
    let mut openings = repeat_n('+', DOORS);
    for (row, cells) in map.iter_mut().enumerate().take(SIDE - 1).skip(1) {
        for (column, cell) in cells.iter_mut().enumerate().take(SIDE - 1).skip(1) {
            *cell = match PARTITIONS.contains(&row) {
                true if column % 2 == 0 => '#',
                true => openings.next().unwrap_or('?'),
                false if (row + column) % 5 == 0 => things.next().unwrap_or('.'),
                false => '.',
            };
        }
    }
    map[PARTITIONS[0] + 1][SIDE / 2 - 1] = '^';

    let rows = map.map(String::from_iter).join("\n");
    let source = Source::from_level_text("limits.lvl", &format!("{HEADING}{rows}\n"))?;
    let (info, pack) = (source.info(0)?, source.pack(0)?);
    let is_full = matches!(info.shape, Shape::Grid { width: SIDE, height: SIDE, doors: DOORS, .. })
        && info.monsters == MONSTERS
        && sections(&pack.pack()).0.things.len() == MONSTERS + OBJECTS;
    if is_full { Ok(pack) } else { Err(format!("the level is not at the limits: {info:?}").into()) }
}

/// The built-in game's sector level.
pub fn with_sectors() -> Result<PackBuf, Box<dyn Error>> {
    let source = Source::built_in()?;
    for map in 0..source.map_count() {
        if matches!(source.info(map)?.shape, Shape::Sectors { .. }) {
            return Ok(source.pack(map)?);
        }
    }
    Err("the built-in game has no sector level".into())
}

/// A sector map that is large enough for the renderer to take all the scratch that it ever does:
/// 1,024 triangular rooms, each with a barrel.
pub fn with_many_sectors() -> Result<PackBuf, Box<dyn Error>> {
    let mut text =
        String::from("namespace = \"mode13\"; thing { name = \"start\"; x = 40; y = 40; }");
    for room in 0..1024 {
        let (x, y) = (room % 32 * 256, room / 32 * 256);
        for (corner, (east, north)) in [(0, 0), (0, 200), (200, 0)].into_iter().enumerate() {
            let (from, to) = (3 * room + corner, 3 * room + (corner + 1) % 3);
            text += &format!("vertex {{ x = {}; y = {}; }}", x + east, y + north);
            text += &format!("linedef {{ v1 = {from}; v2 = {to}; sidefront = {room}; }}");
        }
        text += &format!("sidedef {{ sector = {room}; }} sector {{ heightceiling = 128; }}");
        text += &format!("thing {{ name = \"barrel\"; x = {}; y = {}; }}", x + 100, y + 40);
    }
    Ok(udmf_source("rooms.udmf", &text)?.pack(0)?)
}
