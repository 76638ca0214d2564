//! The cosh, a leather club weighted with lead: raised, and brought down.

use glam::DVec3;

use super::glove::fist;
use crate::ink::Ramp::*;
use crate::materials::{BRASS, LEATHER, glossy};
use crate::model::Model;
use crate::solid::{ball, limb, ring};
use crate::space::{pitch, roll, shift, xyz, yaw};

pub fn build(model: &mut Model, frame: usize) {
    let held = [
        shift(7, -42, -88) * roll(-16) * pitch(-4) * yaw(48),
        shift(5, -39, -102) * roll(48) * pitch(-34) * yaw(30),
    ][frame];
    fist(model, held);
    model.place(held, |model| {
        let hide = glossy(Grey.at(0.42), 0.8);
        model.add(limb(xyz(0, -11, 0), 2.8, xyz(0, 15, 0), 2.2), LEATHER).patterned(|at, ink| {
            ink.scaled(if (at.y + 0.5 * at.x).rem_euclid(2.0) < 0.7 { 0.7 } else { 1.3 })
        });
        model.add(ball(xyz(0, -11.5, 0), 3.3), BRASS);
        model.add(ring(xyz(0, 14, 0), DVec3::Y, 2.4, 0.9), BRASS);
        model.add(limb(xyz(0, 16, 0), 2.4, xyz(0, 26, 0), 5.2), hide).patterned(|at, ink| {
            let is_seam = (at.x + 0.4 * at.z).abs() < 0.9 && at.y.rem_euclid(2.2) < 0.9;
            if is_seam { Parchment.at(0.8) } else { ink }
        });
    });
}
