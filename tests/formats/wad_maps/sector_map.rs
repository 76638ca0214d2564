//! What is worked out from a map's shape: directions, borders, blocks and a place to begin.

use super::{level_of, pack, place, sector_map};
use crate::common::wad::{ALWAYS, Map, Sector};

/// Triangles of all sizes, far enough apart not to cross.
fn triangles(random: &mut fastrand::Rng) -> Map {
    let mut map = Map::default();
    for (reach, west) in
        [2, 5, 64, 128, 700, 3000].into_iter().cycle().zip((-15..15).map(|it| it * 2000))
    {
        let mut length = || random.i16(1..=reach);
        let (south, north) = (-length(), length());
        let corners =
            [[west, south], [west + length() % 900, north], [west + 900.min(reach), south - 1]];
        map.add_room(&corners, Sector::PLAIN);
    }
    map.add_room(&[[-640, 4096], [-640, 4224], [-512, 4096]], Sector::PLAIN);
    map
}

#[test]
fn a_lines_direction_is_exact_to_its_last_bit() {
    let mut map = triangles(&mut fastrand::Rng::with_seed(1));
    map.add_room(&[[-32_767, -32_767], [32_767, -9000], [32_767, -32_000]], Sector::PLAIN);
    for line in sector_map(&map).lines {
        let offset =
            [line.end.x - line.start.x, line.end.y - line.start.y].map(|it| it.to_num::<f64>());
        for (found, part) in line.direction.into_iter().zip(offset) {
            let exact = part / offset[0].hypot(offset[1]) * f64::from(1 << 30);
            assert!((f64::from(found.to_bits()) - exact).abs() < 0.501, "{line:?}");
        }
    }
}

/// Whether a line meets a square, by clipping it to each pair of the square's sides.
fn meets(ends: [[f64; 2]; 2], corner: [i32; 2], margin: f64) -> bool {
    let (mut enters, mut subsectors) = (0.0_f64, 1.0_f64);
    for axis in 0..2 {
        let (start, step) = (ends[0][axis], ends[1][axis] - ends[0][axis]);
        let sides = [-margin, 1.0 + margin].map(|side| f64::from(corner[axis]) + side - start);
        let [one, other] = sides.map(|side| side / step);
        (enters, subsectors) = (enters.max(one.min(other)), subsectors.min(one.max(other)));
    }
    enters <= subsectors
}

#[test]
fn a_block_lists_the_lines_that_touch_it_and_no_others() {
    let sector_map = sector_map(&triangles(&mut fastrand::Rng::with_seed(2)));
    let mut listed = 0;
    for (index, line) in (0..).zip(sector_map.lines) {
        let ends = [line.start, line.end].map(|end| [end.x, end.y].map(|it| it.to_num::<f64>()));
        let around = |axis: usize| {
            let (one, other) = (ends[0][axis] as i32, ends[1][axis] as i32);
            one.min(other) - 3..one.max(other) + 3
        };
        for (column, row) in around(0).flat_map(|column| around(1).map(move |row| (column, row))) {
            let is_listed = sector_map.lines_in(column, row).contains(&index);
            let margin = if is_listed { 1e-4 } else { 1e-9 };
            assert_eq!(meets(ends, [column, row], margin), is_listed, "{line:?} in {column},{row}");
            listed += usize::from(is_listed);
        }
    }
    assert_eq!(listed, sector_map.blocked.len());
}

#[test]
fn a_sectors_borders_are_its_lines_once_each() {
    let mut map = Map::row(&[Sector::PLAIN; 3]);
    // The last room joins the second, and its own sector is left with no lines.
    map.sides.iter_mut().for_each(|side| side.sector = side.sector.min(1));
    let sector_map = sector_map(&map);
    let borders: [&[u16]; 3] = [&[0, 1, 2, 3], &[2, 4, 5, 6, 7, 8, 9], &[]];
    assert_eq!([0, 1, 2].map(|sector| sector_map.borders_of(sector)), borders);
}

#[test]
fn things_just_outside_are_kept_and_those_far_outside_left_out() {
    let mut map = Map::row(&[Sector::PLAIN]);
    for (number, place) in
        [(2035, [-200, 100]), (2035, [9000, 100]), (14, [0, 400]), (14, [0, -9000])]
    {
        map.add_thing(number, place, ALWAYS);
    }
    let level = level_of(pack(&map.doom("MAP01")));
    let sector_map = level.sector_map().unwrap();
    assert_eq!(Vec::from_iter(level.things.iter().map(|it| place(it.position))), [[-200.0, 100.0]]);
    assert_eq!(
        Vec::from_iter(sector_map.destinations.iter().map(|it| place(it.position))),
        [[0.0, 400.0]]
    );
    assert_eq!((sector_map.header.first_block, sector_map.header.blocks), ([-4, -7], [9, 8]));
}

#[test]
fn a_map_with_no_start_begins_where_there_is_room() {
    let mut map = Map::default();
    let hall = |south| [[0, south], [0, south + 500], [2000, south + 500], [2000, south]];
    map.add_room(&hall(0), Sector { heights: [0, 40], ..Sector::PLAIN });
    map.add_room(&hall(600), Sector { special: 16, ..Sector::PLAIN });
    map.add_room(&[[0, 1200], [0, 1230], [3000, 1230], [3000, 1200]], Sector::PLAIN);
    map.add_room(&[[-900, 0], [-700, 200], [-500, 0], [-700, -200]], Sector::PLAIN);
    let [x, y] = place(level_of(pack(&map.doom("MAP01"))).layout.start);
    assert!((x + 700.0).abs() + y.abs() < 100.0, "{x},{y}");

    map.add_thing(1, [30_000, 30_000], ALWAYS);
    assert_eq!(place(level_of(pack(&map.doom("MAP01"))).layout.start), [x, y]);
}
