//! Boom's transfers and scrollers. Each must give the picture of a plain map that has that look.

use mode13::{Engine, Vga};

use crate::common::wad::{ALWAYS, Map, Sector};
use crate::common::{engine, frame, pose, wait};

const POOL: Sector =
    Sector { heights: [-64, 128], flats: ["NUKAGE1", "CEIL3_5"], tag: 1, ..Sector::PLAIN };

/// A room, one beyond it that is `seen`, and a `control` apart from both. The control's north wall is
/// 128 units long, runs east and has `special`.
fn rooms(seen: Sector, control: Sector, special: u16) -> Map {
    let mut map = Map::row(&[Sector::PLAIN, seen]);
    map.add_room(&[[0, 512], [0, 640], [128, 640], [128, 512]], control);
    let line = map.lines.len() - 3;
    (map.lines[line].special, map.lines[line].arguments[0]) = (special, 1);
    map
}

fn start(map: &Map) -> Engine<'static> {
    let mut engine = engine(map.source().pack(0).unwrap());
    engine.set_eye(Some(pose(3.0, -2.0, 0))).unwrap();
    engine
}

fn picture(map: &Map, tics: u32) -> Vga {
    let mut engine = start(map);
    wait(&mut engine, tics);
    frame(&mut engine)
}

fn is_alike(one: &Vga, other: &Vga) -> bool {
    one.memory() == other.memory()
}

#[test]
fn deep_water_is_drawn_at_its_controls_heights() {
    let water = picture(&rooms(POOL, Sector::PLAIN, 242), 0);
    let level = Sector { heights: [0, 128], ..POOL };
    assert!(is_alike(&water, &picture(&rooms(level, Sector::PLAIN, 0), 0)));
    assert!(!is_alike(&water, &picture(&rooms(POOL, Sector::PLAIN, 0), 0)));
}

#[test]
fn deep_water_hides_what_is_under_it() {
    let empty = rooms(Sector { heights: [-128, 128], ..POOL }, Sector::PLAIN, 242);
    let mut sunk = empty.clone();
    sunk.add_thing(2035, [300, 128], ALWAYS);
    assert!(is_alike(&picture(&sunk, 0), &picture(&empty, 0)));
    sunk.sectors[1].heights[0] = -8;
    assert!(!is_alike(&picture(&sunk, 0), &picture(&empty, 0)));
}

#[test]
fn under_water_the_controls_tiles_and_light_show() {
    let control =
        Sector { heights: [64, 128], flats: ["FLAT10", "NUKAGE1"], light: 96, ..Sector::PLAIN };
    let inside = |map: &Map| {
        let mut engine = start(map);
        engine.set_eye(Some(pose(4.5, -2.0, 0))).unwrap();
        frame(&mut engine)
    };
    let under = inside(&rooms(POOL, control, 242));
    let plain = inside(&rooms(Sector { heights: [-64, 64], ..control }, control, 0));
    assert!(is_alike(&under, &plain));
}

#[test]
fn a_floor_or_a_ceiling_takes_its_controls_light() {
    let (seen, dark) = (Sector { tag: 1, ..Sector::PLAIN }, Sector { light: 64, ..Sector::PLAIN });
    let [lit, unlit] = [seen, dark].map(|seen| picture(&rooms(seen, dark, 0), 0));
    // These rows have only the further room's floor and its ceiling, in the middle of the view.
    let [floor, ceiling] =
        [150, 20].map(|row| move |vga: &Vga| vga.memory()[row][150..170].to_vec());
    for (special, expected) in [(213, [&unlit, &lit]), (261, [&lit, &unlit])] {
        let found = picture(&rooms(seen, dark, special), 0);
        assert!(floor(&found) == floor(expected[0]) && ceiling(&found) == ceiling(expected[1]));
    }
    assert!(floor(&lit) != floor(&unlit) && ceiling(&lit) != ceiling(&unlit));
}

#[test]
fn a_sky_is_taken_from_the_upper_texture_of_its_line() {
    let outdoors = Sector { flats: ["FLOOR4_8", "F_SKY1"], tag: 1, ..Sector::PLAIN };
    let with = |special, upper| {
        let mut map = rooms(outdoors, Sector::PLAIN, special);
        let side = map.sides.len() - 3;
        map.sides[side].upper = upper;
        picture(&map, 0)
    };
    let (plain, own) = (with(0, "BRICK1"), with(272, "BRICK1"));
    assert!(!is_alike(&own, &plain) && own.memory()[100..] == plain.memory()[100..]);
    assert!(!is_alike(&own, &with(271, "BRICK1")) && !is_alike(&own, &with(272, "WOOD1")));
}

#[test]
fn a_floor_scrolls_by_a_32nd_of_its_lines_length_in_a_doom_tic() {
    let map = rooms(Sector { tag: 1, ..Sector::PLAIN }, Sector::PLAIN, 251);
    let still = picture(&map, 0);
    // At four units in two tics, a tile of 64 comes round in 32.
    assert!(!is_alike(&picture(&map, 16), &still) && is_alike(&picture(&map, 32), &still));
}

#[test]
fn a_wall_scrolls_by_its_own_offsets() {
    let with = |special, offset| {
        let mut map = rooms(Sector::PLAIN, Sector::PLAIN, 0);
        map.lines[5].special = special;
        map.sides[usize::from(map.lines[5].sides[0])].offset = offset;
        map
    };
    assert!(is_alike(&picture(&with(255, [2, 3]), 10), &picture(&with(0, [-8, 18]), 0)));
}
