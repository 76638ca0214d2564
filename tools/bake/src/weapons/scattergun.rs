//! The scattergun: two barrels and two hammers, with the left hand under the fore-end.

use glam::DVec3;

use super::blued;
use super::glove::{GLOVE, finger, forearm};
use crate::fire::flash;
use crate::ink::Ramp::*;
use crate::materials::{BRASS, GUNMETAL, IRON, Material, SILVER, glossy};
use crate::model::Model;
use crate::noise::swell;
use crate::solid::{ball, block, cone, egg, limb, rod};
use crate::space::{pitch, roll, shift, xy, xyz, yaw};

const STOCK: Material = glossy(Brick.at(0.46), 0.7);
const BARREL_LENGTH: f64 = 62.0;

pub fn build(model: &mut Model, frame: usize) {
    let held = [
        shift(3, -31, -70) * yaw(3),
        shift(3, -32, -68) * yaw(3) * pitch(-2),
        shift(4, -30, -63) * yaw(6) * roll(-9) * pitch(13),
        shift(4, -31, -67) * yaw(4) * roll(-4) * pitch(6),
    ][frame];
    model.place(held, |model| {
        barrels(model);
        action(model, [40, -12, -12, 14][frame]);
        left_hand(model);
    });
    if frame == 1 {
        flash(model, held.transform_point3(xyz(0, -1, -BARREL_LENGTH - 3.0)), 28.0);
    }
}

fn barrels(model: &mut Model) {
    for x in [-3.5, 3.5] {
        model
            .add(cone(xyz(x, 0, 0), 3.8, xyz(x, 0, -BARREL_LENGTH), 3.3), GUNMETAL)
            .patterned(move |at, ink| blued(xy(at.x - x, at.y), ink));
        model.add(rod(xyz(x, 0, -3), xyz(x, 0, -4.5), 3.95), BRASS);
    }
    model
        .add(block(xyz(0, 2, -BARREL_LENGTH / 2.0), xyz(0.7, 0.7, BARREL_LENGTH / 2.0), 0.2), IRON);
    model.add(ball(xyz(0, 4, 2.0 - BARREL_LENGTH), 1.1), BRASS).bold();
    model.add(block(xyz(0, -4, -18), xyz(8.2, 3.4, 17), 3), STOCK);
}

fn action(model: &mut Model, hammers: i32) {
    model.add(block(xyz(0, -3, 5), xyz(7.4, 4.6, 6.5), 2.4), BRASS).patterned(|at, ink| {
        let engraved = swell(xy(at.x.abs(), at.z), 28, 28, 2).abs() < 0.14;
        ink.scaled(if engraved { 0.7 } else { 1.0 })
    });
    model.add(limb(xyz(0, -3.5, 11), 5, xyz(0, -9, 34), 5), STOCK);
    model.add(limb(xyz(0, 2, 2), 1.3, xyz(0.8, 1.6, 12), 0.9), SILVER);
    model.mirror(|model| {
        model.add(egg(xyz(3.6, 0, 0), xyz(3.9, 3.9, 2.6)), SILVER);
        model.place(shift(6, 0, 5) * pitch(hammers), |model| {
            model.add(limb(DVec3::ZERO, 1.5, xyz(-0.5, 4.2, -1), 1.1), GUNMETAL);
            model.add(limb(xyz(-0.5, 4.2, -1), 1.1, xyz(0, 6.6, 1), 0.8), SILVER);
        });
    });
}

fn left_hand(model: &mut Model) {
    model.add(egg(xyz(-7, -7, -17), xyz(8, 5.5, 10)), GLOVE);
    finger(model, &[xyz(-11, -5.5, -12), xyz(-11, -1.5, -19), xyz(-8.6, 0.8, -27)], 3.2);
    for depth in [-15, -20, -25, -30] {
        finger(model, &[xyz(5, -8, depth), xyz(10.4, -4, depth), xyz(8.8, 0.6, depth - 1)], 2.4);
    }
    forearm(model, xyz(-11, -10, -9), xyz(-0.25, -0.55, 0.8));
}
