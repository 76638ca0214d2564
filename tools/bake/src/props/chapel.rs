//! The bell, the lectern and the angel.

use glam::DVec3;

use super::furniture::planked;
use crate::ink::{Ink, Ramp::*};
use crate::materials::{BRASS, GOLD, IRON, MARBLE, OAK, WALNUT, glossy, matte};
use crate::model::Model;
use crate::noise::{speckle, swell};
use crate::solid::{ball, block, cone, egg, lathe, limb, ring, rod};
use crate::space::{pitch, roll, shift, xy, xyz};

/// The alarm bell in its frame, `swing` degrees from rest.
pub fn bell(model: &mut Model, swing: i32) {
    model.mirror(|model| {
        model
            .add(block(xyz(19, 27, -4), xyz(2.2, 27, 2.2), 0.5), OAK)
            .patterned(|at, ink| planked(ink, 0.5 + at.x / 50.0, at.y));
        model.add(block(xyz(19, 2, -4), xyz(5, 2, 8), 0.8), WALNUT);
        model.add(rod(xyz(18, 45, -4), xyz(11, 53, -4), 1.4), WALNUT);
        for y in [8, 47] {
            model.add(block(xyz(19, y, -4), xyz(2.6, 1.2, 2.6), 0.3), IRON);
        }
        model.add(ball(xyz(19, 54, -1), 1.1), BRASS);
    });
    model
        .add(block(xyz(0, 54, -4), xyz(24, 2.2, 2.8), 0.6), OAK)
        .patterned(|at, ink| planked(ink, 0.5 + at.y / 500.0, at.x));
    model.place(shift(0, 51, 0) * roll(swing), |model| {
        model.add(ring(xyz(0, -1, 0), DVec3::Z, 2.2, 1), IRON);
        let profile = [
            [12.0, -24.0],
            [11.4, -22.0],
            [8.8, -19.0],
            [7.2, -14.0],
            [6.6, -8.0],
            [5.2, -5.0],
            [2.0, -3.4],
        ];
        model.add(lathe(&profile), GOLD);
        for (height, radius) in [(-23.4, 11.6), (-18.5, 8.3), (-8.5, 6.4)] {
            model.add(ring(xyz(0, height, 0), DVec3::Y, radius, 0.75), BRASS);
        }
        model.place(shift(0, -26.5, 0) * roll(-swing * 3 / 2), |model| {
            model.add(ball(DVec3::ZERO, 2.4), IRON);
            model.add(rod(DVec3::ZERO, xyz(0, -9, 0), 0.8), matte(Parchment.at(0.85)));
            model.add(limb(xyz(0, -9, 0), 1.7, xyz(0, -17, 0), 1.7), matte(Red.at(0.8))).patterned(
                |at, ink| if (at.y + at.x).rem_euclid(4.0) < 1.6 { Grey.at(0.95) } else { ink },
            );
        });
    });
}

pub fn lectern(model: &mut Model) {
    let stem = [
        [9.0, 0.0],
        [9.0, 2.0],
        [4.5, 4.0],
        [2.0, 7.0],
        [3.8, 12.0],
        [2.0, 17.0],
        [2.0, 22.0],
        [4.5, 27.0],
    ];
    model.add(lathe(&stem), glossy(Wood.at(0.68), 0.5));
    for height in [6, 18] {
        model.add(ring(xyz(0, height, 0), DVec3::Y, 2.4, 1), BRASS);
    }
    model.place(shift(0, 31, 3) * pitch(-42), |model| {
        model.add(block(xyz(0, 0, 0), xyz(14, 9, 1), 0.5), WALNUT);
        model.add(block(xyz(0, -9, 1.5), xyz(14, 0.9, 2.2), 0.5), BRASS);
        model.add(block(xyz(0, 0.5, 1.3), xyz(12.5, 8.8, 0.5), 0.3), matte(Blue.at(0.6)));
        model.mirror(|model| {
            let pages = block(xyz(5.8, 0.8, 2.2), xyz(5.7, 8, 1.6), 1.3);
            model.add(pages, matte(Parchment.at(0.95))).patterned(|at, ink| {
                let is_line = (2.0..9.5).contains(&at.x) && at.y.abs() < 6.5;
                let is_word = speckle(xy(at.x / 1.5, at.y / 2.4), 3) > -0.6;
                if is_line && is_word && at.y.rem_euclid(2.4) < 1.0 {
                    ink.scaled(0.45)
                } else {
                    ink
                }
            });
        });
        model.add(block(xyz(-8, 5, 3.8), xyz(1.4, 1.6, 0.2), 0), matte(Red.at(0.75)));
        model.add(block(xyz(0.5, -1, 3.6), xyz(0.7, 9, 0.3), 0), matte(Red.at(0.75)));
    });
    model.add(block(xyz(0.5, 21, 12), xyz(1, 5, 0.3), 0), matte(Red.at(0.75)));
}

/// A hooded angel at prayer, on a mossy plinth.
pub fn statue(model: &mut Model) {
    let mossy = |at: DVec3, ink: Ink| {
        let damp = swell(xy(at.x, at.y), 14, 14, 2) - at.y / 7.0;
        if damp > -0.25 { Green.at(0.55) } else { ink.lightened(0.04 * damp.max(-1.0)) }
    };
    for (middle, half) in [(1.5, xyz(12, 1.5, 9)), (6.0, xyz(9.5, 4, 7)), (11.0, xyz(11.5, 1.3, 8))]
    {
        model.add(block(xyz(0, middle, 0), half, 0.5), matte(Stone.at(0.66))).patterned(mossy);
    }
    model.add(block(xyz(0, 6.5, 7), xyz(4.5, 1.6, 0.4), 0.2), BRASS);
    let marble = glossy(Stone.at(0.9), 0.15);
    let robe = lathe(&[[8.5, 12.0], [7.0, 18.0], [5.6, 28.0], [4.2, 36.0]]);
    model.add(robe.pleated(11, 0.55).stretched(xyz(1, 1, 0.8)), marble);
    model.add(egg(xyz(0, 40, 0), xyz(5.4, 7, 4)), marble);
    model.add(ring(xyz(0, 34, 0), DVec3::Y, 4, 0.9), MARBLE);
    let hood = egg(xyz(0, 50.5, 0.8), xyz(4.6, 5.6, 4.8));
    model.add(hood.without(egg(xyz(0, 49.6, 5), xyz(3.5, 4.4, 4))), marble).patterned(|at, ink| {
        if (xy(at.x, at.y - 49.6) / xy(3.5, 4.4)).length() < 1.0 { ink.scaled(0.4) } else { ink }
    });
    model.add(egg(xyz(0, 49.2, 3.8), xyz(2.4, 3.1, 2.2)), glossy(Stone.at(1.0), 0.1));
    model.add(ring(xyz(0, 52.5, -4), DVec3::Z, 6.2, 0.7), BRASS);
    model.mirror(|model| {
        model.add(block(xyz(1.5, 49.6, 5.4), xyz(0.6, 0.5, 0.4), 0), matte(Stone.at(0.5)));
        model.add(limb(xyz(5, 43.5, 0), 2.4, xyz(6.6, 36.5, 2), 2.2), marble);
        model.add(cone(xyz(6.6, 36.5, 2), 2.2, xyz(2, 38.5, 6), 2.6), marble);
        model.add(limb(xyz(4.5, 36, 4.5), 2, xyz(5.4, 29, 4), 0.8), marble);
        model.add(limb(xyz(1, 39.5, 7), 1.2, xyz(0.5, 43, 7.5), 0.8), glossy(Stone.at(1.0), 0.1));
        wing(model);
    });
}

fn wing(model: &mut Model) {
    let bone = [xyz(4, 44, -5), xyz(10, 53, -5), xyz(14, 56, -5), xyz(17, 52, -5)];
    for pair in bone.windows(2) {
        model.add(limb(pair[0], 1.9, pair[1], 1.8), MARBLE);
    }
    let feathers = [(7, 46, 7, 31), (10, 51, 11, 26), (13, 54, 15, 22), (16, 52, 19, 28)];
    for (root_x, root_y, tip_x, tip_y) in feathers {
        let (root, tip) = (xyz(root_x, root_y, -7), xyz(tip_x, tip_y, -7));
        model.add(limb(root, 2.5, tip, 1.1), MARBLE);
        for (share, depth) in [(0.55, 1.4), (0.28, 2.6)] {
            model.add(limb(root, 1.6, root.lerp(tip, share) + xyz(0, 0, depth), 1.6), MARBLE);
        }
    }
}
