//! Trees of sound maps, of broken ones, and of Freedoom's.

use std::f64::consts::TAU;

use fastrand::Rng;
use mode13::internals::nodes::build;
use mode13::internals::records::NOTHING;

use super::checks::{check_ray, checked, met, near_a_wall, ray, sector_at};
use super::maps::{circle, country, heap, pinwheel, ring, square};
use super::wads::{freedoom, lines_of, maps_in};
use super::{line, walls};

const FINEST: f64 = 1.0 / 1024.0;

#[test]
fn no_lines_make_one_empty_leaf() {
    let tree = build(&[]);
    assert_eq!((tree.nodes.len(), tree.subsectors.len(), tree.segs.len()), (0, 1, 0));
}

#[test]
fn a_convex_room_is_one_leaf() {
    let tree = checked(&ring(&circle(12, 256.0), [7, NOTHING]), 100);
    assert_eq!((tree.nodes.len(), tree.segs.len(), tree.subsectors[0].sector), (0, 12, 7));
}

#[test]
fn an_l_shaped_room_takes_one_partition_and_one_cut() {
    let corners = [[0., 0.], [64., 0.], [64., 64.], [128., 64.], [128., 128.], [0., 128.]];
    let tree = checked(&ring(&corners, [0, NOTHING]), 100);
    assert_eq!((tree.nodes.len(), tree.segs.len()), (1, 7));
}

#[test]
fn three_walls_in_a_cycle_are_sorted_from_every_side() {
    let lines = pinwheel();
    let (tree, walls) = (checked(&lines, 1000), walls(&lines));
    assert!(tree.segs.len() > walls.len(), "a cycle cannot be broken without a cut");
    let mut hiding = std::collections::BTreeSet::new();
    for eye in [20.0, 150.0, 400.0].into_iter().flat_map(|radius| circle(23, radius)) {
        for ray in (0..360).map(|degrees| ray(eye, (f64::from(degrees) + 0.3).to_radians())) {
            check_ray(&tree, &lines, &walls, ray);
            hiding
                .extend(met(&walls, ray).windows(2).map(|two| [two[0].1.name.0, two[1].1.name.0]));
        }
    }
    assert!([[0, 1], [1, 2], [2, 0]].iter().all(|pair| hiding.contains(pair)));
}

#[test]
fn every_spot_of_a_sound_map_is_found_in_its_own_sector() {
    let mut random = Rng::with_seed(1);
    // Whole units, fractions, a map of nearly the greatest size, and one of very short lines.
    for (square, grain) in [(64.0, 1.0), (100.0, FINEST), (4500.0, FINEST), (0.5, FINEST)] {
        for across in [2, 3, 5, 8, 14].repeat(6) {
            let country = country(&mut random, across, square, grain);
            let tree = checked(&country.lines, 50);
            for (spot, sector) in country.spots {
                assert_eq!(sector_at(&tree, spot), sector, "at {spot:?}");
            }
        }
    }
}

#[test]
fn lines_that_cross_and_overlap_are_sorted_all_the_same() {
    let mut random = Rng::with_seed(2);
    for (steps, grain) in [(3, 64.0), (1, 32767.0), (500, 1.0), (32767 * 1024, FINEST)] {
        for count in [1, 2, 3, 10, 30, 100].repeat(6) {
            checked(&heap(&mut random, count, steps, grain), 50);
        }
    }
}

#[test]
fn cuts_closer_together_than_any_two_points_leave_no_gap() {
    let mut random = Rng::with_seed(3);
    for _ in 0..50 {
        checked(&heap(&mut random, 30, 6, FINEST), 0);
    }
}

#[test]
fn a_round_room_of_twenty_thousand_walls_has_a_shallow_tree() {
    for back in [1, NOTHING] {
        let tree = checked(&ring(&circle(20_000, 30_000.0), [0, back]), 20);
        // A perfectly even tree would be 15 high.
        assert!(tree.nodes.last().unwrap().height <= 30);
        assert_eq!(sector_at(&tree, [1.0, 2.0]), 0);
    }
}

#[test]
fn rings_within_rings_are_halved_and_not_peeled() {
    let step = |index: u16| ring(&square(f64::from(index + 1) * 8.0), [index, index + 1]);
    let lines: Vec<_> = (0..2000).flat_map(step).collect();
    let tree = checked(&lines, 20);
    assert!(tree.nodes.last().unwrap().height <= 100);
    assert_eq!(sector_at(&tree, [8004.0, 3.0]), 1000);
}

#[test]
fn the_builder_gives_up_on_lines_that_would_need_millions_of_cuts() {
    let tree = build(&heap(&mut Rng::with_seed(4), 5000, 30_000, 1.0));
    assert!(tree.is_tangled && tree.segs.len() < 1_000_000);
    assert_eq!(tree.subsectors.len(), tree.nodes.len() + 1);
}

#[test]
fn two_rooms_are_parted_where_the_line_between_them_is_missing() {
    let corners = [[0., 0.], [90., 0.], [200., 0.], [200., 64.], [110., 64.], [0., 64.]];
    let mut lines = ring(&corners, [0, NOTHING]);
    lines[1..4].iter_mut().for_each(|line| line.sides[0].sector = 1);
    let tree = checked(&lines, 100);
    assert_eq!([[98.0, 32.0], [102.0, 32.0]].map(|spot| sector_at(&tree, spot)), [0, 1]);
}

#[test]
fn one_wall_of_the_wrong_sector_is_outvoted() {
    for wrong in 0..4 {
        let mut lines = ring(&square(64.0), [5, NOTHING]);
        lines[wrong].sides[0].sector = 2;
        assert_eq!(sector_at(&checked(&lines, 10), [1.0, 2.0]), 5);
    }
}

#[test]
fn an_invisible_platform_keeps_its_sector_to_itself() {
    let lines = [ring(&square(64.0), [1, 1]), ring(&square(256.0), [0, NOTHING])].concat();
    let tree = checked(&lines, 100);
    assert_eq!(sector_at(&tree, [1.0, 2.0]), 1);
    assert!(circle(16, 100.0).into_iter().all(|spot| sector_at(&tree, spot) == 0));
}

#[test]
fn all_four_sides_of_two_crossing_lines_are_cut_at_the_same_point() {
    let lines = [line([0., 0.], [700., 301.], [0, 1]), line([13., 500.], [611., -97.], [0, 1])];
    let tree = checked(&lines, 100);
    let is_cut = |point| lines.iter().all(|line| line.start != point && line.end != point);
    let cuts: Vec<_> = tree.segs.iter().map(|seg| seg.start).filter(|&at| is_cut(at)).collect();
    assert_eq!(cuts, [cuts[0]; 4]);
}

#[test]
#[ignore = "needs Freedoom"]
fn every_freedoom_map_has_a_sound_tree_that_finds_its_sectors() {
    let (mut random, mut maps, mut located) = (Rng::with_seed(5), 0, 0);
    for file in ["freedoom1.wad", "freedoom2.wad", "freedm.wad"] {
        for map in maps_in(&freedoom(file)) {
            let lines = lines_of(map);
            let (tree, walls) = (checked(&lines, 200), walls(&lines));
            for _ in 0..200 {
                // A spot is in a closed sector if that is what it sees first, all around.
                let eye = near_a_wall(&walls, &mut random);
                let seen = |step| {
                    let nearest = met(&walls, ray(eye, (f64::from(step) + 0.1) / 16.0 * TAU));
                    nearest.first().map(|(_, wall)| wall.sector)
                };
                if let Some(sector) = seen(0).filter(|&it| (1..16).all(|to| seen(to) == Some(it))) {
                    assert_eq!(sector_at(&tree, eye), sector, "{file} {} {eye:?}", map[0].0);
                    located += 1;
                }
            }
            maps += 1;
        }
    }
    assert_eq!(maps, 100);
    assert!(located > 10_000, "only {located} spots were in closed sectors");
}

#[test]
#[ignore = "needs Freedoom"]
fn freedoom_needs_fewer_splits_than_its_own_trees_have() {
    let (mut ours, mut shipped) = (0, 0);
    for map in maps_in(&freedoom("freedoom1.wad")) {
        ours += build(&lines_of(map)).segs.len();
        shipped += super::wads::records::<6>(map, "SEGS").len();
    }
    assert!(ours < shipped, "{ours} segs against {shipped}");
}
