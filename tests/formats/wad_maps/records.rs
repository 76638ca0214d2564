//! What becomes of lines, sides, sectors and things.

use mode13::import::Shape;
use mode13::internals::records::{Line, NOTHING, Role, SKY, Side, Thing};
use mode13::internals::sections;
use mode13::{Angle, Cells};

use super::{level_of, pack, place, sector_map, source, tile_name, units, warnings};
use crate::common::wad::{ALWAYS, Linedef, Map, NO_SIDE, Sector};

const IMP: u16 = 3001;
const BARREL: u16 = 2035;

/// A room and a yard, with something in every field that all formats have.
pub fn sample() -> Map {
    let yard =
        Sector { heights: [-24, 200], flats: ["nukage1", "F_SKY1"], tag: 9, ..Sector::PLAIN };
    let mut map = Map::row(&[Sector::PLAIN, yard]);
    map.lines[2].flags |= 0b1_1111_1010;
    (map.sides[2].offset, map.sides[2].middle) = ([-5, 300], "MIDGRATE");
    map.add_thing(IMP, [400, 100], 4 | 8).angle = 135;
    map.add_thing(IMP, [400, 200], ALWAYS | 16);
    map.add_thing(BARREL, [300, 30], ALWAYS);
    map
}

#[test]
fn a_map_keeps_its_heights_textures_and_flags() {
    let level = level_of(pack(&sample().doom("E1M1")));
    let sector_map = level.sector_map().unwrap();
    let (yard, line) = (sector_map.sectors[1], sector_map.lines[2]);
    assert_eq!([yard.floor, yard.ceiling].map(units), [-24.0, 200.0]);
    assert_eq!((yard.light, yard.tag, yard.ceiling_tile), (192, 9, SKY));
    assert_eq!(tile_name(&level, yard.floor_tile), "flat NUKAGE1");

    assert_eq!([line.start, line.end].map(place), [[256.0, 256.0], [256.0, 0.0]]);
    let [front, back] = line.sides;
    assert_eq!((front.sector, back.sector, front.offset, back.middle), (0, 1, [-5, 300], NOTHING));
    assert_eq!(
        [front.upper, front.middle, front.lower].map(|tile| tile_name(&level, tile)),
        ["wall BIGDOOR2", "wall MIDGRATE", "wall STEP1"]
    );
    assert_eq!(line.flags, (Line::MAPPED << 1) - 1 - Line::BLOCKS);
    assert_eq!(
        (sector_map.lines[0].flags, sector_map.lines[0].sides[1]),
        (Line::BLOCKS, Side::NONE)
    );
}

#[test]
fn each_of_dooms_line_flags_keeps_its_meaning() {
    let meanings = [
        (1, Line::BLOCKS),
        (2, Line::BLOCKS_MONSTERS),
        (8, Line::UPPER_UNPEGGED),
        (16, Line::LOWER_UNPEGGED),
        (32, Line::SECRET),
        (64, Line::MUFFLES),
        (128, Line::UNMAPPED),
        (256, Line::MAPPED),
    ];
    let mut map = Map::row(&[Sector::PLAIN; 3]);
    map.lines.iter_mut().zip(meanings).for_each(|(line, (bit, _))| line.flags = bit);
    for lumps in [map.doom("MAP01"), map.udmf("MAP01")] {
        let found = super::sector_map_of(&lumps).lines[..8].iter().map(|line| line.flags);
        assert_eq!(Vec::from_iter(found), meanings.map(|(_, flag)| flag));
    }
}

#[test]
fn one_map_gives_one_pack_in_every_format() {
    // A map in Hexen's format always follows Boom.
    let for_boom = |lumps| pack(&[lumps, vec![("COMPLVL".into(), b"boom".into())]].concat());
    let map = sample();
    assert!(pack(&map.hexen("MAP01")) == for_boom(map.doom("MAP01")));
    assert!(pack(&map.udmf("MAP01")) == pack(&map.doom("MAP01")));
}

#[test]
fn lumps_are_found_by_name_whatever_the_nodes_are() {
    let mut lumps = sample().doom("map01");
    lumps[1..].reverse();
    lumps.insert(2, ("NODES".into(), b"XNOD and rubbish".into()));
    lumps.insert(4, ("segs".into(), Vec::new()));
    assert!(pack(&lumps) == pack(&sample().doom("MAP01")));
}

#[test]
fn a_wad_has_dooms_projection() {
    let pack = pack(&sample().doom("MAP01"));
    let (level, rules, _) = sections(&pack.pack());
    let header = level.sector_map().unwrap().header;
    assert_eq!((rules.half_view, rules.aspect.to_num()), (Angle::from_degrees(45), 1.0));
    assert_eq!([rules.radius, header.eye_height, rules.eye_setback].map(units), [16.0, 41.0, 0.0]);
    assert_eq!((header.distance_lighting, header.centred), (20, 0));
}

#[test]
fn things_keep_their_skills_and_none_is_only_for_several_players() {
    let mut map = Map::row(&[Sector::PLAIN]);
    for (flags, x) in [1, 2, 4, 7 | 8, 7 | 16, 0].into_iter().zip((20..).step_by(40)) {
        map.add_thing(IMP, [x, 40], flags);
    }
    for other_start in [2, 3, 4, 11] {
        map.add_thing(other_start, [200, 200], ALWAYS);
    }
    for lumps in [map.doom("MAP01"), map.hexen("MAP01"), map.udmf("MAP01")] {
        let (source, things) = (source(&lumps), level_of(pack(&lumps)).things);
        assert!(things.iter().all(|thing| thing.role == Role::MONSTER));
        assert_eq!(
            Vec::from_iter(things.iter().map(|thing| (thing.skills, thing.flags))),
            [(0b0001, 0), (0b0110, 0), (0b1000, 0), (0b1111, Thing::DEAF)]
        );
        assert_eq!(source.info(0).unwrap().monsters, 2);
        assert!(!warnings(&source).concat().contains("thing"));
    }
}

#[test]
fn info_has_the_files_own_counts_and_its_last_start() {
    let mut map = sample();
    map.add_thing(1, [-8, 32], 0).angle = 360 + 90;
    map.lines.push(Linedef { sides: [NO_SIDE; 2], ..map.lines[0] });
    let info = source(&map.doom("E2M3")).info(0).unwrap();
    let start = info.start.unwrap();
    assert_eq!((&*info.name, info.monsters), ("E2M3", 1));
    assert_eq!((place(start.position), start.facing), ([-8.0, 32.0], Angle::QUARTER_TURN));
    assert!(matches!(info.shape, Shape::Sectors { lines: 8, sectors: 2, .. }));
}

#[test]
fn broken_lines_are_mended_or_left_out_and_counted() {
    let mut map = Map::row(&[Sector::PLAIN; 2]);
    let (sound, wall) = (sector_map(&map), map.lines[0]);
    map.lines[0] = Linedef { ends: [wall.ends[1], wall.ends[0]], sides: [NO_SIDE, 0], ..wall };
    map.lines[1].sides[1] = 40_000;
    // The flag for two sides, where there is one, and none where there are two.
    (map.lines[3].flags, map.lines[2].flags) = (1 | 4, 0);
    map.sides.push(crate::common::wad::Sidedef { sector: 2, ..map.sides[0] });
    map.vertices.push(map.vertices[0]);
    map.lines.extend([
        Linedef { sides: [NO_SIDE; 2], ..wall },
        Linedef { sides: [8, NO_SIDE], ..wall },
        Linedef { ends: [0, 6], ..wall },
        Linedef { ends: [0, 40_000], ..wall },
    ]);
    let shape = |line: &Line| (line.start, line.end, line.sides, line.flags);
    assert!(sector_map(&map).lines.iter().map(shape).eq(sound.lines.iter().map(shape)));
    let source = source(&map.doom("MAP01"));
    assert!(warnings(&source).concat().ends_with("6 broken lines were mended or left out"));
}

#[test]
fn odd_sectors_are_kept_within_what_a_pack_holds() {
    let odd = |heights, light| Sector { heights, light, ..Sector::PLAIN };
    let sectors =
        sector_map(&Map::row(&[odd([64, 0], 256), odd([i16::MIN, i16::MAX], -1)])).sectors;
    assert_eq!((sectors[0].floor, sectors[0].ceiling), (Cells::ONE, Cells::ZERO));
    assert_eq!([sectors[1].floor, sectors[1].ceiling].map(units), [-32_767.0, 32_767.0]);
    assert_eq!([sectors[0].light, sectors[1].light], [255, 0]);
}

#[test]
fn indices_above_32767_are_not_negative() {
    let mut map = Map::row(&[Sector::PLAIN]);
    map.vertices.splice(0..0, vec![[0; 2]; 40_000]);
    map.sides.splice(0..0, vec![map.sides[0]; 50_000]);
    for line in &mut map.lines {
        line.ends = line.ends.map(|end| end + 40_000);
        line.sides[0] += 50_000;
    }
    assert!(pack(&map.doom("MAP01")) == pack(&Map::row(&[Sector::PLAIN]).doom("MAP01")));
}
