//! The player's hand, in a leather glove.

use glam::{DAffine3, DVec3};

use crate::ink::Ramp::*;
use crate::materials::{BRASS, Material, glossy, matte};
use crate::model::Model;
use crate::solid::{ball, block, cone, egg, limb};
use crate::space::{along, heading, xyz};

pub const GLOVE: Material = glossy(Wood.at(0.64), 0.45);

/// A finger through these joints, creased at each.
pub fn finger(model: &mut Model, joints: &[DVec3], radius: f64) {
    for (bone, taper) in joints.windows(2).zip([1.0, 0.92, 0.84]) {
        let (from, to) = (bone[0], bone[1]);
        model.add(limb(from, radius * taper, to, radius * (taper - 0.08)), GLOVE).patterned(
            move |at, ink| {
                if (0.12..0.22).contains(&along(from, to, at)) { ink.scaled(0.78) } else { ink }
            },
        );
    }
}

/// The cuff and the coat sleeve.
pub fn forearm(model: &mut Model, wrist: DVec3, towards_elbow: DVec3) {
    let at = |distance: f64| wrist + towards_elbow.normalize() * distance;
    model.add(limb(at(-3.0), 6, at(4.0), 5.6), GLOVE);
    model.add(cone(at(1.5), 6.4, at(4.0), 6.5), glossy(Wood.at(0.42), 0.3));
    model.add(ball(at(2.6) + xyz(-2.5, 5.2, 2), 1.4), BRASS);
    model.add(cone(at(4.0), 6, at(9.0), 7.8), GLOVE);
    model.add(cone(at(9.0), 7.2, at(45.0), 9.5), matte(Blue.at(0.5))).patterned(
        move |point, ink| {
            let fold = (point.distance(wrist) * 0.9 + 2.0 * (point.x * 0.3).sin()).sin();
            ink.lightened(0.07 * fold)
        },
    );
}

/// A right hand closed round a grip, which `held` moves from upright at the origin. The wrist bends
/// so that the arm leaves by the bottom of the frame.
pub fn fist(model: &mut Model, held: DAffine3) {
    model.place(held, closed_hand);
    forearm(model, held.transform_point3(xyz(3, -5, 8)), xyz(0.22, -0.72, 0.66));
}

fn closed_hand(model: &mut Model) {
    model.add(egg(xyz(4.2, -1, 3), xyz(4.8, 8.4, 8.5)), GLOVE).patterned(|at, ink| {
        let seam = at.x > 4.0 && (at.y + 0.3 * at.z).rem_euclid(3.6) < 0.7;
        ink.scaled(if seam { 0.72 } else { 1.0 })
    });
    model.add(egg(xyz(-1, -2, 7), xyz(5, 6, 4.6)), GLOVE);
    for (height, reach) in [(4.4, 1.0), (0.4, 1.05), (-3.6, 1.0), (-7.2, 0.88)] {
        let joints = [(6.0, -3.0), (1.5, -7.5), (-4.0, -5.5), (-5.0, -1.0)];
        finger(model, &joints.map(|(x, z)| xyz(x * reach, height, z * reach)), 2.5);
    }
    finger(model, &[xyz(-1, 1.5, 7.5), xyz(-5.4, 5.2, 3.5), xyz(-6, 6.4, -3)], 3.1);
}

/// A right hand, fingers up and back to the viewer, which `posed` moves from the origin.
/// `curls` is the bend at each knuckle, from the forefinger, and `thumb` is the thumb's tip.
pub fn open_hand(model: &mut Model, posed: DAffine3, curls: [i32; 4], thumb: DVec3) {
    model.place(posed, |model| {
        model.add(block(xyz(0, -0.5, 0), xyz(7.6, 8.4, 3.3), 3.2), GLOVE).patterned(|at, ink| {
            let seam = at.y.abs() < 4.5 && at.x.abs() < 4.5 && (at.x + 0.4).rem_euclid(3.6) < 0.8;
            ink.scaled(if seam { 0.72 } else { 1.0 })
        });
        let fingers = [(-5.4, 1.0), (-1.7, 1.08), (2.0, 1.0), (5.5, 0.8)];
        for ((x, length), curl) in fingers.into_iter().zip(curls) {
            let mut joints = vec![xyz(x, 6.0 * length, 0.3)];
            for (bone, bend) in [(6.0, 1.0), (4.2, 2.1), (3.6, 2.9)] {
                let way = heading(f64::from(curl) * bend);
                joints
                    .push(joints[joints.len() - 1] + xyz(x / 36.0, way.x, -way.y) * bone * length);
            }
            finger(model, &joints, 2.3);
        }
        model.add(egg(xyz(-4, -3.5, -2.5), xyz(4.2, 5.4, 4.2)), GLOVE);
        let root = xyz(-5, -4, -3);
        finger(model, &[root, root.midpoint(thumb) + xyz(-1.5, -1.8, -2), thumb], 2.8);
    });
    forearm(model, posed.transform_point3(xyz(0, -11, 0)), xyz(0.24, -0.82, 0.5));
}
