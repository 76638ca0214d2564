//! The revolver: cocked, fired, kicking and coming back down.

use glam::DVec3;

use super::blued;
use super::glove::fist;
use crate::fire::flash;

use crate::materials::{BLACK_LEATHER, BRASS, GUNMETAL, IRON, SILVER};
use crate::model::Model;
use crate::solid::{ball, block, limb, ring, rod};
use crate::space::{heading, pitch, roll, shift, xyz, yaw};

const MUZZLE: DVec3 = DVec3::new(0.0, 14.0, -42.0);

pub fn build(model: &mut Model, frame: usize) {
    let held = [
        shift(8, -43, -76) * yaw(17) * pitch(1),
        shift(8, -43.5, -74) * yaw(17),
        shift(8, -41, -73) * yaw(19) * roll(-7) * pitch(17),
        shift(8, -42, -75) * yaw(18) * roll(-3) * pitch(8),
    ][frame];
    fist(model, held);
    model.place(held, |model| {
        frame_and_barrel(model);
        model.place(shift(0, 11.5, 0) * roll([0, 0, 15, 40][frame]), cylinder);
        model.place(shift(0, 11, 1) * pitch([38, -8, -8, 18][frame]), hammer);
    });
    if frame == 1 {
        flash(model, held.transform_point3(MUZZLE + xyz(0, 0, -4)), 21.0);
    }
}

fn frame_and_barrel(model: &mut Model) {
    model.add(limb(xyz(0, -8, 3), 3.4, xyz(0, 6, 1), 2.8), BLACK_LEATHER);
    model.add(block(xyz(0, 9.5, -1), xyz(2.4, 4.5, 3.4), 1.6), GUNMETAL);
    model.add(ball(xyz(0, 11.5, -3.5), 4.2).stretched(xyz(1, 1, 0.55)), GUNMETAL);
    model.add(block(xyz(0, 16.6, -10), xyz(1.4, 0.8, 7.5), 0.5), IRON);
    model.add(block(xyz(0, 11.5, -17.5), xyz(2, 5.5, 2), 1), GUNMETAL);
    model
        .add(rod(xyz(0, 14, -16), MUZZLE, 2.4), SILVER)
        .patterned(|at, ink| blued((at - MUZZLE).truncate(), ink));
    model.add(rod(MUZZLE + xyz(0, 0, 2), MUZZLE, 2.8), GUNMETAL);
    model.add(rod(xyz(0, 10.2, -16), xyz(0, 10.2, -33), 1.3), GUNMETAL);
    model.add(block(MUZZLE + xyz(0, 3.4, 2), xyz(0.55, 1.4, 1.6), 0.4), BRASS);
    model.add(ring(xyz(0, 4, -9), DVec3::X, 4.2, 0.8), BRASS);
    model.add(ball(xyz(-2.2, 8.5, -0.5), 0.9), BRASS);
    model.mirror(|model| {
        model.add(block(xyz(1.2, 17.7, -3.6), xyz(0.55, 0.8, 0.7), 0.2), IRON);
    });
}

fn cylinder(model: &mut Model) {
    let mut drum = rod(xyz(0, 0, -4.6), xyz(0, 0, -15), 5.5);
    for chamber in 0..6 {
        let (flute, bore) = (heading(60 * chamber + 30) * 6.1, heading(60 * chamber) * 3.9);
        drum = drum.without(limb(flute.extend(-8.0), 1.6, flute.extend(-16.0), 1.6));
        model.add(rod(bore.extend(-4.0), bore.extend(-5.0), 1.3), BRASS);
    }
    model
        .add(drum, SILVER)
        .patterned(|at, ink| ink.scaled(if at.truncate().length() < 5.25 { 0.5 } else { 1.2 }));
}

fn hammer(model: &mut Model) {
    model.add(block(xyz(0, 2.5, 0), xyz(0.9, 3.2, 1.3), 0.6), IRON);
    model.add(block(xyz(0, 5.6, 1.4), xyz(1.3, 0.7, 2.2), 0.6), SILVER);
}
