//! Keys and loot.

use glam::DVec3;

use super::furniture::planked;
use crate::flat::{Flat, stencil};
use crate::ink::{Ink, Ramp::*};
use crate::materials::{BLACK, BRASS, GOLD, LINEN, Material, WALNUT, glossy, matte};
use crate::model::Model;
use crate::noise::speckle;
use crate::solid::{ball, block, cone, cutout, egg, lathe, ring, rod};
use crate::space::{heading, pitch, roll, shift, xy, xyz, yaw};

fn jewel(model: &mut Model, centre: DVec3, radius: f64, ink: Ink) {
    model.add(ball(centre, radius), glossy(ink, 1.0)).bold();
}

/// The shank and bit of a key whose bow is at the origin.
fn shank(model: &mut Model, metal: Material) {
    model.add(rod(xyz(4, 0, 0), xyz(22, 0, 0), 1.4), metal);
    model.add(ring(xyz(7, 0, 0), DVec3::X, 1.6, 1), metal);
    for x in [16, 20] {
        model.add(block(xyz(x, -3.2, 0), xyz(1.2, 3, 1), 0.5), metal);
    }
    model.add(block(xyz(18, -2, 0), xyz(2, 1.4, 0.9), 0.3), metal);
}

pub fn key_gold(model: &mut Model) {
    model.place(shift(-7, 12, 0) * roll(-14), |model| {
        shank(model, GOLD);
        for angle in [70, 180, 290] {
            model.add(ring((heading(angle) * 3.8).extend(0.0), DVec3::Z, 2.8, 1.15), GOLD);
        }
        model.add(rod(DVec3::ZERO, xyz(5, 0, 0), 1.4), GOLD);
        jewel(model, xyz(0, 0, 1), 1.9, Red.at(0.8));
    });
}

pub fn key_silver(model: &mut Model) {
    let silver = glossy(Grey.at(0.86), 1.0);
    model.place(shift(-7, 12, 0) * roll(-14), |model| {
        shank(model, silver);
        model.add(ring(xyz(-1, 0, 0), DVec3::Z, 4.8, 1.4), silver);
        jewel(model, xyz(4, 0, 1), 1.9, Blue.at(0.85));
    });
}

pub fn coins(model: &mut Model) {
    model.add(egg(xyz(-5, 5.5, -3), xyz(7, 6, 6)), matte(Violet.at(0.8)));
    model.place(shift(-5, 0, -3), |model| {
        model.add(
            cone(xyz(0, 11, 0), 1.8, xyz(0, 15, 0), 4).pleated(7, 0.4),
            matte(Violet.at(0.85)),
        );
        model.add(ring(xyz(0, 11.5, 0), DVec3::Y, 2.3, 0.8), GOLD);
    });
    for (x, z, height) in [(6, -1, 10), (11, 3, 6), (3, 6, 4), (-11, 6, 1)] {
        model.add(rod(xyz(x, 0, z), xyz(x, height, z), 3.1), GOLD).patterned(|at, ink| {
            if (0.1..0.9).contains(&at.y.rem_euclid(2.0)) {
                ink.scaled(0.68)
            } else {
                ink.scaled(1.1)
            }
        });
    }
    model.add(rod(xyz(-4, 3, 6), xyz(-4.2, 3.4, 7), 3.2), GOLD);
}

pub fn goblet(model: &mut Model) {
    let cup = lathe(&[
        [5.5, 0.0],
        [5.0, 1.2],
        [1.4, 3.0],
        [1.2, 9.0],
        [4.5, 11.0],
        [6.2, 14.5],
        [6.6, 20.0],
    ]);
    model.add(cup.without(ball(xyz(0, 20, 0), 5.6)), GOLD);
    model.add(ball(xyz(0, 6, 0), 2.2), GOLD);
    model.add(rod(xyz(0, 17, 0), xyz(0, 19.2, 0), 5.6), matte(Red.at(0.5)));
    for (angle, ink) in [(-48, Green.at(0.85)), (0, Red.at(0.8)), (48, Green.at(0.85))] {
        model.place(yaw(angle), |model| jewel(model, xyz(0, 15.5, 5.8), 1.4, ink));
    }
}

pub fn chest(model: &mut Model) {
    model.place(yaw(16), |model| {
        let banded = |at: DVec3, ink| {
            if (at.x.abs() - 9.0).abs() < 1.3 { BRASS.ink } else { planked(ink, at.y / 4.0, at.x) }
        };
        model.add(block(xyz(0, 5.5, 0), xyz(13, 5.5, 7), 0.6), WALNUT).patterned(banded);
        for y in [0.8, 10.5] {
            model.add(block(xyz(0, y, 0), xyz(13.5, 0.9, 7.5), 0.4), BRASS);
        }
        model.add(block(xyz(0, 7, 7), xyz(2.5, 3, 1), 0.8), GOLD);
        model.add(block(xyz(0, 6.6, 8), xyz(0.6, 1.3, 0.3), 0), BLACK).bold();
        model
            .add(egg(xyz(0, 11, 0), xyz(12, 5, 6.5)).above(11), GOLD)
            .patterned(|at, ink| ink.lightened(0.1 + 0.3 * speckle(xy(at.x / 2.0, at.z / 2.0), 1)));
        for (x, ink) in [(-6, Red.at(0.85)), (1, Teal.at(0.95)), (7, Violet.at(0.95))] {
            jewel(model, xyz(x, 14.5, 3), 1.7, ink);
        }
        model.place(shift(0, 11, -7) * pitch(-8), |model| {
            model.add(block(xyz(0, 6, -1), xyz(13.4, 6, 1.5), 1.2), BRASS);
            model.add(block(xyz(0, 5.5, 0), xyz(11.5, 4.8, 0.8), 0.6), matte(Red.at(0.55)));
        });
    });
}

pub fn crown(model: &mut Model) {
    model.add(egg(xyz(0, 2.5, 0), xyz(14, 3, 10)), matte(Violet.at(0.8)));
    model.add(egg(xyz(0, 12, 0), xyz(7, 6.5, 7)), matte(Red.at(0.62)));
    model.add(cone(xyz(0, 6, 0), 7.8, xyz(0, 11, 0), 8.4), GOLD);
    model.add(ring(xyz(0, 6, 0), DVec3::Y, 8, 1.4), LINEN);
    for point in 0..8 {
        model.place(yaw(45 * point), |model| {
            model.add(cone(xyz(0, 10, 7), 2.3, xyz(0, 17, 9.6), 0.5), GOLD);
            model.add(ball(xyz(0, 17.5, 9.7), 1.3), GOLD);
            jewel(
                model,
                xyz(0, 9.4, 8.4),
                1.2,
                if point % 2 == 0 { Blue.at(0.85) } else { Green.at(0.85) },
            );
        });
    }
    model.add(ball(xyz(0, 20.5, 0), 2.2), GOLD);
}

/// The arms of the keep in gold leaf, with its top left pixel at `corner`.
fn device(model: &mut Model, corner: DVec3) {
    let lantern = stencil(&[
        "...#...", "..###..", "#######", ".#...#.", ".#.#.#.", ".#.#.#.", ".#...#.", ".#####.",
        "...#...",
    ]);
    let upright = Flat::new(move |point| lantern.distance(point * xy(1, -1)));
    model.place(shift(corner.x, corner.y, corner.z), |model| {
        model.add(cutout(upright, 12.0), matte(Gold.at(0.95)));
    });
}

/// The Warden's book of informers, standing on end.
pub fn ledger(model: &mut Model) {
    model.place(shift(0, 12, 0) * yaw(-24) * pitch(-8), |model| {
        let binding = glossy(Red.at(0.62), 0.4);
        model
            .add(block(DVec3::ZERO, xyz(8.4, 11, 2.8), 0.2), matte(Parchment.at(1.1)))
            .patterned(|at, ink| ink.lightened(0.12 * (at.z * 3.0).sin()));
        for z in [-3.2, 3.2] {
            model
                .add(block(xyz(0, 0, z), xyz(9, 12, 0.7), 0.4), binding)
                .patterned(|at, ink| if at.x.abs() + at.y.abs() > 16.5 { GOLD.ink } else { ink });
        }
        model.add(rod(xyz(-8, -12, 0), xyz(-8, 12, 0), 3.6), binding);
        model.add(block(xyz(8, 0, 0), xyz(2.2, 1.8, 4.4), 0.6), GOLD);
        model.add(block(xyz(2, 13, 0), xyz(1, 2.5, 0.3), 0), matte(Teal.at(0.9)));
    });
    device(model, xyz(-5, 17.3, 5.4));
}

/// The Warden's stamp, and its print in wax.
pub fn seal(model: &mut Model) {
    model.place(shift(-6, 0, -3), |model| {
        model.add(lathe(&[[6.5, 0.0], [6.5, 3.0], [3.0, 5.0], [2.0, 8.0], [3.0, 9.5]]), GOLD);
        let handle = [[2.0, 9.0], [1.8, 12.0], [3.6, 16.0], [4.6, 19.0], [4.0, 21.5], [2.0, 23.0]];
        model.add(lathe(&handle), glossy(Teal.at(0.8), 1.0));
        model.add(ring(xyz(0, 18.5, 0), DVec3::Y, 4.2, 0.7), GOLD);
        jewel(model, xyz(0, 24, 0), 1.8, Red.at(0.85));
    });
    model.place(shift(6.5, 7.6, 4) * pitch(-8), |model| {
        let wax = glossy(Red.at(0.72), 0.7);
        model.add(rod(xyz(0, 0, -1), xyz(0, 0, 0.5), 7), matte(Red.at(0.55)));
        let rim = ring(DVec3::ZERO, DVec3::Z, 6.8, 1.1);
        model.add(rim.embossed(0.3, |at| (at.x.atan2(at.y) * 7.0).sin()), wax);
    });
    device(model, xyz(3, 12.4, 5.8));
}

/// A thrown coin, a little below the eye, turned by `spin` degrees. Its glint shows in the dark.
pub fn coin(model: &mut Model, spin: i32) {
    model.place(shift(0, 26, 0) * roll(20) * pitch(spin), |model| {
        model.add(rod(xyz(0, 0, -0.5), xyz(0, 0, 0.5), 2.4), GOLD);
        model.add(ring(DVec3::ZERO, DVec3::Z, 2.4, 0.65), GOLD);
    });
    model.add(ball(xyz(-1.5, 26.5, 4), 0.6), matte(Flame.at(0.9))).bold();
}
