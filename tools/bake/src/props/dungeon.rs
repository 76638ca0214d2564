//! What is found in the cellars and the yard.

use glam::DVec3;

use super::furniture::planked;
use crate::ink::Ramp::*;
use crate::materials::{BONE, BRASS, GUNMETAL, MARBLE, OAK, glossy, matte};
use crate::model::Model;
use crate::noise::{random, swell};
use crate::skull::skull;
use crate::solid::{ball, block, cone, egg, limb, ring, rod};
use crate::space::{pitch, roll, scale, shift, xy, xyz, yaw};

fn long_bone(model: &mut Model, from: DVec3, to: DVec3) {
    model.add(limb(from, 0.85, to, 0.85), BONE);
    for end in [from, to] {
        for knuckle in [-0.8, 0.8] {
            model.add(ball(end + xyz(0, knuckle, 0), 1.1), BONE);
        }
    }
}

/// Upright, with the foot of the spine at the origin.
fn ribcage(model: &mut Model) {
    model.add(limb(xyz(0, 0, -3), 1, xyz(0, 14, -2), 0.9), BONE);
    for (height, radius) in [(4.0, 4.0), (6.7, 4.8), (9.4, 4.6), (12.0, 3.6)] {
        model.add(ring(xyz(0, height, 0), DVec3::Y, radius, 0.65), BONE);
    }
}

pub fn bones(model: &mut Model) {
    model.place(shift(16, 2, -3) * roll(84), ribcage);
    model.place(shift(-6, 5, 3) * roll(10) * pitch(-14) * scale(1.25), skull);
    long_bone(model, xyz(-21, 1.5, 6), xyz(-11, 1.5, -5));
    long_bone(model, xyz(-1, 1.5, 11), xyz(13, 1.5, 7));
    long_bone(model, xyz(16, 1.5, 9), xyz(23, 1.5, 0));
}

/// Links hanging from the ceiling, alternately face on and edge on. Returns the lower end.
fn chain(model: &mut Model, x: f64, links: i32) -> DVec3 {
    let link_at = |link: i32| xyz(x, 62 - 4 * link, 0);
    for link in 0..links {
        let axis = if link % 2 == 0 { DVec3::Z } else { DVec3::X };
        model.add(
            ring(link_at(link), axis, 1.7, 0.7).stretched(xyz(1, 1.3, 1)),
            glossy(Steel.at(0.66), 0.8),
        );
    }
    link_at(links)
}

pub fn chains(model: &mut Model) {
    for (x, links) in [(-11.5, 7), (11.5, 5)] {
        let end = chain(model, x, links);
        model.add(ring(end - xyz(0, 2, 0), xyz(0.3, 0, 1), 3.4, 1.1), GUNMETAL);
        model.add(block(end + xyz(0, 1.5, 0), xyz(1.8, 1.4, 1.5), 0.4), glossy(Brick.at(0.6), 0.3));
    }
    let end = chain(model, 0.5, 9);
    let hook = [
        xyz(0, 2, 0),
        xyz(0, -3, 0),
        xyz(-3, -6, 0),
        xyz(-2.5, -9, 0),
        xyz(1, -10.5, 0),
        xyz(4, -8, 0),
        xyz(4, -5, 0),
    ];
    for (bend, radius) in hook.windows(2).zip([1.2, 1.3, 1.3, 1.2, 1.0, 0.7]) {
        model.add(
            limb(end + bend[0], radius, end + bend[1], radius - 0.1),
            glossy(Steel.at(0.7), 0.8),
        );
    }
}

pub fn cage(model: &mut Model) {
    let bar = glossy(Steel.at(0.5), 0.7);
    chain(model, 0.0, 3);
    model.add(ball(xyz(0, 51, 0), 2.2), bar);
    for angle in (22..360).step_by(45) {
        model.place(yaw(angle), |model| {
            let rib = [xyz(0, 14, 11.5), xyz(0, 41, 11.5), xyz(0, 47, 8), xyz(0, 50.5, 1)];
            for bend in rib.windows(2) {
                model.add(limb(bend[0], 0.65, bend[1], 0.65), bar);
            }
        });
    }
    model.add(ring(xyz(0, 42, 0), DVec3::Y, 11.2, 1), bar);
    model.add(cone(xyz(0, 12, 0), 10.5, xyz(0, 15, 0), 12.5), bar);
    model.place(shift(-1, 16, 0) * roll(-6), ribcage);
    model.place(shift(0, 34, 2) * roll(-14) * scale(1.1), skull);
    long_bone(model, xyz(2, 17, 4), xyz(7, 19, 13));
    long_bone(model, xyz(7, 19, 13), xyz(7.5, 7, 13));
    long_bone(model, xyz(-6, 28, 1), xyz(-8, 18, 5));
}

pub fn well(model: &mut Model) {
    let shaft = rod(xyz(0, 0, 0), xyz(0, 14, 0), 17).without(rod(xyz(0, 2, 0), xyz(0, 20, 0), 13));
    model.add(shaft, MARBLE).patterned(|at, ink| {
        let course = (at.y / 5.0).floor();
        let round = at.x.atan2(at.z) * 1.9 + course / 2.0;
        let joint = round.rem_euclid(1.0) < 0.11 || at.y.rem_euclid(5.0) < 1.0;
        ink.scaled(if joint {
            0.45
        } else {
            0.88 + 0.1 * random(round.floor() as i32, course as i32, 1)
        })
    });
    model.add(ring(xyz(0, 15, 0), DVec3::Y, 15.5, 2.2), MARBLE);
    model.add(rod(xyz(0, 2, 0), xyz(0, 14, 0), 13.5), matte(Blue.at(0.5)));
    model.mirror(|model| {
        model.add(block(xyz(15.5, 30, 0), xyz(1.6, 16, 1.6), 0.4), OAK);
        model.place(shift(0, 53, 0) * roll(-30), |model| {
            model
                .add(block(xyz(12, 0, 0), xyz(12.5, 1.3, 10), 0.5), matte(Brick.at(0.72)))
                .patterned(|at, ink| planked(ink, at.x / 4.0, at.z));
        });
    });
    model.add(rod(xyz(-17, 36, 0), xyz(21, 36, 0), 1.5), OAK);
    model
        .add(rod(xyz(-5, 36, 0), xyz(5, 36, 0), 2.8), matte(Parchment.at(0.85)))
        .patterned(|at, ink| planked(ink, at.x / 2.0, 0.0));
    model.add(limb(xyz(21, 36, 0), 0.9, xyz(21, 30, 0), 0.9), GUNMETAL);
    model.add(limb(xyz(21, 30, 0), 1, xyz(25, 30, 0), 1), BRASS);
    model.add(rod(xyz(0.5, 28, 2), xyz(0.5, 35, 2), 0.6), matte(Parchment.at(0.9)));
    model.add(ring(xyz(0.5, 26, 2), DVec3::Z, 3.4, 0.5), GUNMETAL);
    model
        .add(cone(xyz(0.5, 20, 2), 3, xyz(0.5, 26, 2), 4), OAK)
        .patterned(|at, ink| if (22.0..23.5).contains(&at.y) { GUNMETAL.ink } else { ink });
}

pub fn puddle(model: &mut Model) {
    for (x, z, width, depth) in [(-3, 0, 17, 10), (10, 4, 12, 7), (-15, -4, 9, 5), (25, -3, 3, 3)] {
        model.add(egg(xyz(x, 0, z), xyz(width, 0.6, depth)), matte(Blue.at(0.6))).patterned(
            |at, ink| {
                let ripple = (xy(at.x + 3.0, at.z * 1.5).length() - 8.0).abs() < 1.1;
                let shine = swell(xy(at.x, at.z), 7, 24, 3);
                ink.lightened(if ripple { 0.3 } else { 0.16 * shine })
            },
        );
    }
}
