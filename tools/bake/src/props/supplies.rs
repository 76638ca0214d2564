//! Food, medicine, ammunition and guns. All are larger than life, to be seen across a room.

use glam::DVec3;

use crate::guns;
use crate::ink::Ramp::*;
use crate::materials::{BRASS, COPPER, ENAMEL, GOLD, OAK, SILVER, glossy, matte};
use crate::model::Model;
use crate::solid::{block, cone, egg, lathe, limb, ring, rod, slab};
use crate::space::{pitch, roll, scale, shift, xyz, yaw};

pub fn bread(model: &mut Model) {
    model.add(cone(xyz(0, 0, 0), 11, xyz(0, 1.5, 0), 15).stretched(xyz(1, 1, 0.65)), SILVER);
    model.add(egg(xyz(-3, 4, -1), xyz(10, 5.6, 5.5)), glossy(Wood.at(0.88), 0.3)).patterned(
        |at, ink| {
            let slash = (at.x - 0.5 * at.y).rem_euclid(4.6) < 1.4;
            if slash && at.y > 6.0 { Parchment.at(0.95) } else { ink }
        },
    );
    model.place(shift(3, 1.5, 5), |model| {
        model.add(slab(&[[0, 0], [10, 0], [10, 6], [0, 2]], 2.0, 0.4), matte(Gold.at(0.92)));
    });
}

/// A bottle of tonic with a heart on its label, and a roll of bandage.
pub fn medicine(model: &mut Model) {
    let flask =
        lathe(&[[6.0, 0.0], [6.8, 1.5], [6.8, 13.0], [5.0, 15.5], [2.2, 17.0], [2.2, 20.0]]);
    model.add(flask, glossy(Teal.at(0.8), 1.0)).patterned(|at, ink| {
        let heart = at.x.hypot((at.y - 8.0 - 0.75 * at.x.abs()) * 1.1) < 3.7;
        match at.y {
            _ if heart => Red.at(0.85),
            3.0..13.0 => Grey.at(1.0),
            _ => ink,
        }
    });
    model.add(ring(xyz(0, 19.5, 0), DVec3::Y, 2.4, 0.8), SILVER);
    model.add(cone(xyz(0, 20, 0), 1.7, xyz(0, 23, 0), 2.2), OAK);
    model.add(ring(xyz(10, 3.5, 3), xyz(0.5, 0, 1), 2.1, 1.6), matte(Parchment.at(1.0)));
}

fn cartridge(model: &mut Model) {
    model.add(rod(DVec3::ZERO, xyz(0, 7, 0), 1.6), GOLD);
    model.add(limb(xyz(0, 7, 0), 1.5, xyz(0, 9.5, 0), 0.7), COPPER);
}

pub fn bullets(model: &mut Model) {
    model.add(block(xyz(0, 3.5, 0), xyz(9, 3.5, 3.5), 0.6), matte(Green.at(0.62))).patterned(
        |at, ink| {
            if at.x.abs() < 5.0 && (2.0..5.0).contains(&at.y) { Parchment.at(0.95) } else { ink }
        },
    );
    for x in [-6, -2, 2, 6] {
        model.place(shift(x, 4, 0), cartridge);
    }
    model.place(shift(6, 1.6, 7) * yaw(20) * roll(-90), cartridge);
}

fn shell(model: &mut Model) {
    model.add(rod(DVec3::ZERO, xyz(0, 13, 0), 2.3), ENAMEL);
    model.add(rod(DVec3::ZERO, xyz(0, 4, 0), 2.45), GOLD);
    model.add(rod(DVec3::ZERO, xyz(0, 1, 0), 2.9), BRASS);
}

pub fn shells(model: &mut Model) {
    for x in [-9, -3, 3] {
        model.place(shift(x, 0, 0), shell);
    }

    model.place(shift(3, 2.5, 8) * yaw(20) * roll(-90), shell);
}

pub fn revolver(model: &mut Model) {
    model.place(shift(-9, 9, 0) * roll(-12) * pitch(8) * yaw(90) * scale(2.3), guns::revolver);
}

pub fn scattergun(model: &mut Model) {
    model.place(shift(-7, 8, 0) * roll(9) * yaw(90) * scale(1.7), guns::scattergun);
}
