//! Furniture and ornaments, most of them big enough to hide behind.

use glam::DVec3;

use crate::ink::{Ink, Ramp::*};
use crate::materials::{BLACK, BRASS, IRON, LINEN, MARBLE, OAK, SILVER, WALNUT, glossy, matte};
use crate::model::Model;
use crate::noise::{random, swell};
use crate::solid::{ball, block, cone, egg, lathe, limb, ring, rod, slab};
use crate::space::{heading, roll, shift, xy, xyz, yaw};

/// Wood in boards one unit of `across` wide, with its grain running `along`.
pub fn planked(ink: Ink, across: f64, along: f64) -> Ink {
    let grain = 0.05 * swell(xy(across * 4.0, along), 48, 5, 1);
    let seam = if across.rem_euclid(1.0) < 0.2 { 0.55 } else { 1.0 };
    ink.lightened(0.05 * random(across.floor() as i32, 0, 2) + grain).scaled(seam)
}

pub fn barrel(model: &mut Model) {
    let staves = lathe(&[[9.5, 0.0], [11.5, 6.0], [12.5, 14.0], [11.5, 22.0], [9.5, 28.0]]);
    model.add(staves.without(rod(xyz(0, 26.5, 0), xyz(0, 30, 0), 8.3)), OAK).patterned(
        |at, ink| {
            if at.y > 26.0 {
                planked(ink, at.x / 5.0, at.z)
            } else {
                planked(ink, at.x.atan2(at.z) * 2.4, at.y)
            }
        },
    );
    for (height, lower, upper) in
        [(1, 10.3, 11.0), (8, 12.2, 12.5), (18, 12.5, 12.2), (24, 11.3, 10.6)]
    {
        model.add(
            cone(xyz(0, height, 0), lower, xyz(0, height + 2, 0), upper),
            glossy(Steel.at(0.55), 0.8),
        );
    }
    model.add(ball(xyz(2, 14, 11.8), 1.4), matte(Wood.at(0.35)));
}

pub fn packing_crate(model: &mut Model) {
    let batten = matte(Wood.at(0.88));
    model.place(shift(0, 13, 0) * yaw(26), |model| {
        model
            .add(block(DVec3::ZERO, xyz(12, 12, 12), 0), OAK)
            .patterned(|at, ink| planked(ink, (at.y + at.z) / 5.0, at.x));
        for side in 0..4 {
            model.place(yaw(90 * side), |model| {
                model.add(block(xyz(11.5, 0, 11.5), xyz(1.8, 13, 1.8), 0.4), batten);
                for y in [-11.3, 11.3] {
                    model.add(block(xyz(0, y, 11.5), xyz(12, 1.8, 1.8), 0.4), batten);
                    model.mirror(|model| {
                        model.add(block(xyz(11.3, y, 11.5), xyz(2.3, 2.1, 2.2), 0.4), IRON);
                    });
                }
                model.place(roll(45), |model| {
                    model.add(block(xyz(0, 0, 12), xyz(15, 1.8, 1), 0.4), batten);
                });
            });
        }
    });
}

pub fn table(model: &mut Model) {
    model.place(yaw(14), |model| {
        model
            .add(block(xyz(0, 19, 0), xyz(21, 1.3, 12), 0.6), OAK)
            .patterned(|at, ink| planked(ink, at.z / 8.0, at.x));
        model.add(block(xyz(0, 16, 0), xyz(17, 2, 9), 0.2), WALNUT);
        for (x, z) in [(-17, -9), (17, -9), (-17, 9), (17, 9)] {
            model.place(shift(x, 0, z), |model| {
                let turned =
                    [[1.8, 0.0], [1.1, 3.0], [2.3, 10.0], [1.2, 12.5], [2.0, 14.0], [2.0, 18.0]];
                model.add(lathe(&turned), glossy(Wood.at(0.7), 0.4));
            });
        }
    });
    model.place(shift(-9, 20, 0), |model| {
        model
            .add(
                lathe(&[[2.6, 0.0], [2.6, 7.0], [1.0, 9.0], [1.0, 13.0]]),
                glossy(Green.at(0.6), 1.0),
            )
            .patterned(|at, ink| if (2.0..5.5).contains(&at.y) { Parchment.at(0.9) } else { ink });
    });
    model.add(rod(xyz(-1, 20, 5), xyz(-1, 25.5, 5), 2.3), SILVER);
    model.add(ring(xyz(1.8, 23, 5), DVec3::Z, 1.6, 0.55), SILVER);
    model.add(cone(xyz(11, 20, 0), 4, xyz(11, 21.5, 0), 6), SILVER);
    model.add(ball(xyz(9.5, 23, 1), 2.2), glossy(Red.at(0.75), 0.6));
    model.add(ball(xyz(13, 23, 0), 2.2), glossy(Green.at(0.85), 0.6));
}

pub fn pillar(model: &mut Model) {
    model
        .add(rod(xyz(0, 6, 0), xyz(0, 58, 0), 8).pleated(12, 0.3), MARBLE)
        .patterned(|at, ink| ink.lightened(0.04 * swell(xy(at.x, at.y), 12, 8, 1)));
    for (end, inward) in [(0.0, 1.0), (64.0, -1.0)] {
        let at = |distance: f64| xyz(0, end + inward * distance, 0);
        model.add(rod(at(0.0), at(4.0), 13), MARBLE);
        model.add(ring(at(5.5), DVec3::Y, 10, 1.8), MARBLE);
        model.add(ring(at(8.5), DVec3::Y, 8.4, 1.1), BRASS);
    }
}

pub fn armour(model: &mut Model) {
    model.add(block(xyz(0, 2, 0), xyz(12, 2, 7), 0.8), WALNUT);
    model.mirror(|model| {
        model.add(egg(xyz(4, 5, 2), xyz(2.6, 2, 4.5)), SILVER);
        model.add(limb(xyz(3.7, 7, 0), 1.9, xyz(3.7, 14, 0), 2.5), SILVER);
        model.add(ball(xyz(3.7, 16, 1), 2.6), BRASS);
        model.add(limb(xyz(3.7, 18, 0), 2.5, xyz(3.2, 25, 0), 3.1), SILVER);
        model.add(egg(xyz(7.6, 41, 0), xyz(4, 3.2, 3.8)), SILVER);
        model.add(limb(xyz(8.6, 39, 0), 2.1, xyz(9.5, 33, 1), 2), SILVER);
        model.add(ball(xyz(9.6, 33, 1), 2.4), BRASS);
        model.add(limb(xyz(9, 32.5, 2), 1.8, xyz(2, 30.5, 7), 2.1), SILVER);
    });
    for lame in [23, 26] {
        model.add(
            cone(xyz(0, lame, 0), 11.2 - f64::from(lame) / 6.0, xyz(0, lame + 4, 0), 4.8)
                .stretched(xyz(1, 1, 0.75)),
            SILVER,
        );
    }
    model.add(egg(xyz(0, 37, 0), xyz(6.6, 7.5, 5)), SILVER);
    model.add(ring(xyz(0, 44, 0), DVec3::Y, 3, 1), BRASS);
    model.add(limb(xyz(0, 47, 0.5), 3.7, xyz(0, 50, 0), 3.9), SILVER);
    model.add(block(xyz(0, 49, 3), xyz(3, 0.6, 1.6), 0.3), BLACK).bold();
    model.add(limb(xyz(0, 55, 0), 1.4, xyz(2, 57, -2), 2.4), matte(Red.at(0.8)));
    model.add(limb(xyz(2, 57, -2), 2.4, xyz(6.5, 53, -4), 1), matte(Red.at(0.8)));
    model.add(limb(xyz(-5, 26.5, 8), 0.9, xyz(5, 26.5, 8), 0.9), BRASS);
    model.add(limb(xyz(0, 27, 8), 0.9, xyz(0, 34, 8), 1.3), BRASS);
    model.place(shift(0, 0, 7), |model| {
        model.add(
            slab(&[[0.0, 3.0], [1.2, 7.0], [1.2, 26.0], [-1.2, 26.0], [-1.2, 7.0]], 0.5, 0.4),
            glossy(Grey.at(0.95), 1.0),
        );
    });
}

/// An aspidistra.
pub fn plant(model: &mut Model) {
    model.add(
        lathe(&[[5.5, 0.0], [5.5, 1.5], [4.5, 2.5], [7.5, 8.0], [7.5, 13.0]]),
        glossy(Brick.at(0.76), 0.3),
    );
    model.add(ring(xyz(0, 13, 0), DVec3::Y, 7.4, 1.4), glossy(Brick.at(0.8), 0.3));
    let leaves = [
        (4, 25, -4),
        (-20, 22, -3),
        (25, 21, -3),
        (-42, 17, -1),
        (47, 16, -1),
        (-8, 15, 1),
        (16, 12, 3),
        (-64, 11, 3),
        (70, 10, 3),
        (-30, 8, 5),
    ];
    for (lean, stalk, depth) in leaves {
        let tip = (heading(90 + lean * 2 / 3) * f64::from(stalk)).extend(f64::from(depth))
            + xyz(0, 13, 0);
        model.add(limb(xyz(-lean / 20, 12, 0), 0.7, tip, 0.6), matte(Green.at(0.6)));
        model.place(shift(tip.x, tip.y, tip.z) * roll(lean * 3 / 2) * yaw(lean / 3), |model| {
            let blade = [
                [0.0, -2.0],
                [2.8, 1.0],
                [3.4, 5.0],
                [2.2, 9.0],
                [0.0, 14.0],
                [-2.2, 9.0],
                [-3.4, 5.0],
                [-2.8, 1.0],
            ];
            model
                .add(slab(&blade, 0.6, 0.5), glossy(Green.at(0.72), 0.4))
                .patterned(|at, ink| ink.lightened(-0.11 * at.x.signum()));
        });
    }
}

pub fn urn(model: &mut Model) {
    let belly = [
        [6.0, 0.0],
        [6.0, 2.0],
        [3.5, 4.0],
        [7.0, 9.0],
        [9.6, 15.0],
        [10.3, 19.0],
        [9.4, 23.0],
        [6.5, 26.0],
        [3.8, 28.0],
        [3.6, 32.0],
        [6.0, 35.0],
    ];
    model.add(lathe(&belly), glossy(Blue.at(0.72), 1.0)).patterned(|at, ink| {
        let zigzag = ((at.x.atan2(at.z) * 1.9).rem_euclid(1.0) - 0.5).abs() * 7.0;
        match at.y {
            y if (y - 16.3 - zigzag).abs() < 0.9 => Blue.at(0.6),
            14.5..21.5 => Parchment.at(0.95),
            13.0..23.0 | ..2.0 => BRASS.ink,
            _ => ink,
        }
    });
    model.add(ring(xyz(0, 35, 0), DVec3::Y, 5.6, 1), BRASS);
    model.mirror(|model| {
        model.add(ring(xyz(7.5, 28, 0), DVec3::Z, 3.8, 1), BRASS);
    });
}

pub fn bed(model: &mut Model) {
    model.place(yaw(-24), |model| {
        for (x, height) in [(-23, 24), (23, 15)] {
            for z in [-10, 10] {
                model.add(block(xyz(x, height / 2, z), xyz(1.5, height / 2, 1.5), 0.5), WALNUT);
                model.add(ball(xyz(x, height + 1, z), 2), BRASS);
            }
            model
                .add(block(xyz(x, height / 2 + 2, 0), xyz(0.8, height / 2 - 3, 10), 0.4), OAK)
                .patterned(|at, ink| planked(ink, at.z / 5.0, at.y));
        }
        model.add(block(xyz(0, 6, 0), xyz(23, 1.6, 10.8), 0.4), WALNUT);
        model.add(block(xyz(0, 10, 0), xyz(22, 3, 10), 2), LINEN);
        model.place(shift(-16.5, 15, 0) * roll(-24), |model| {
            model.add(block(DVec3::ZERO, xyz(5, 2.3, 7.5), 2.2), LINEN);
        });
        let blanket = block(xyz(7, 10, 0), xyz(15, 4.2, 11.6), 2.6)
            .embossed(0.35, |at| (at.x * 0.9 + (at.z * 0.3).sin()).sin());
        model.add(blanket, matte(Red.at(0.66))).patterned(|at, ink| {
            if (13.0..15.0).contains(&at.x) || (7.0..8.2).contains(&at.y) {
                Gold.at(0.7)
            } else {
                ink
            }
        });
        model.add(block(xyz(-7, 10.6, 0), xyz(2.6, 4.2, 12), 2.2), LINEN);
    });
}
