//! The marksman: a green hooded cloak, glowing goggles and a rifle nearly as long as he is.

use glam::{DAffine3, DVec3};

use super::skeleton::{Hold, Physique, Skeleton, wound};
use super::{Action, pool};
use crate::fire::flash;
use crate::guns::{RIFLE_MUZZLE, rifle};
use crate::ink::Ramp::*;
use crate::materials::{BLACK, GOLD, LEATHER, Material, matte};
use crate::model::Model;
use crate::solid::{ball, block, cone, egg, lathe, limb, rod};
use crate::space::{pitch, roll, shift, xyz, yaw};

const CLOAK: Material = matte(Green.at(0.68));
const JERKIN: Material = matte(Parchment.at(0.72));
const BREECHES: Material = matte(Stone.at(0.5));

fn two_handed(weapon: DAffine3) -> Hold {
    Hold { weapon, left_hand: Some(weapon.transform_point3(xyz(0, -0.5, 9))) }
}

pub fn build(model: &mut Model, action: Action) {
    let physique = Physique {
        shoulder_width: 6.0,
        hip_width: 2.7,
        carry: two_handed(shift(-4, 3.5, 6.5) * yaw(58) * pitch(-42)),
        raise: two_handed(shift(-3, 8, 7) * yaw(-42) * pitch(-36)),
        aim: two_handed(shift(-4, 14, 8) * yaw(-15) * pitch(2)),
    };
    let skeleton = physique.skeleton(action);
    model.place(skeleton.torso, |model| {
        torso(model);
        cloak(model, action);
        wound(model, action, xyz(0, 8, 4.2));
    });
    model.place(skeleton.head, |model| hood(model, action));
    limbs(model, &skeleton);
    let rifle_place = match action {
        Action::Reel => shift(-15, 28, 6) * roll(12) * pitch(-80),
        Action::Buckle => shift(16, 14, 10) * roll(-14) * pitch(-90),
        Action::Topple => shift(2, 6, 18) * yaw(90) * pitch(-20),
        Action::Lie => shift(-2, 1.5, 20) * yaw(94) * roll(50),
        _ => skeleton.weapon,
    };
    model.place(rifle_place, rifle);
    match action {
        Action::Fire => flash(model, skeleton.weapon.transform_point3(RIFLE_MUZZLE), 8.5),
        Action::Lie => pool(model),
        _ => {}
    }
}

fn torso(model: &mut Model) {
    let chest = limb(xyz(0, 1, 0), 4.8, xyz(0, 10.5, 0), 5.6).stretched(xyz(1, 1, 0.76));
    model.add(chest, JERKIN).patterned(|at, ink| {
        let on_bandolier = (at.y - 8.0 + at.x).abs() < 1.7;
        match at.y {
            1.0..3.0 => LEATHER.ink,
            _ if on_bandolier && at.x.rem_euclid(2.0) < 1.0 => GOLD.ink,
            _ if on_bandolier => LEATHER.ink,
            _ => ink,
        }
    });
    let mantle = lathe(&[[9.4, 10.5], [8.6, 14.0], [6.0, 16.4], [3.0, 17.6]]).pleated(9, 0.3);
    let parting = egg(xyz(0, 9, 6), xyz(4.5, 6, 6));
    model.add(mantle.stretched(xyz(1, 1, 0.66)).without(parting), CLOAK);
    model.add(ball(xyz(0, 15, 4), 1.2), GOLD).bold();
}

fn cloak(model: &mut Model, action: Action) {
    let (billow, thickness) = match action {
        Action::Walk(step) => (9 + 4 * (step % 2), 0.62),
        Action::Topple => (-14, 0.3),
        Action::Lie => (-3, 0.3),
        _ => (3, 0.62),
    };
    model.place(shift(0, 14, -1.5) * pitch(billow), |model| {
        let cloth = cone(xyz(0, -29, 0), 11.5, DVec3::ZERO, 7).pleated(11, 0.7);
        let cloth = cloth.stretched(xyz(1, 1, thickness)).beyond(xyz(0, 0, 0.5), DVec3::NEG_Z);
        // The lining is all that shows from the front.
        model
            .add(cloth, CLOAK)
            .patterned(|at, ink| if at.z > 0.3 { ink.scaled(0.78) } else { ink });
    });
}

fn hood(model: &mut Model, action: Action) {
    let opening = egg(xyz(0, -0.5, 4), xyz(3.3, 3.6, 4));
    model.add(egg(xyz(0, 0.4, 0), xyz(4.8, 5.3, 5.2)).without(opening), CLOAK);
    model.add(limb(xyz(0, 2.6, -1.8), 3.1, xyz(0, 6.6, -4), 0.6), CLOAK);
    model.add(egg(xyz(0, -0.3, 0.2), xyz(3.4, 3.9, 3.4)), BLACK);
    model.add(egg(xyz(0, -2.6, 1.6), xyz(2.9, 1.7, 2.6)), matte(Steel.at(0.4)));
    let lens = if action == Action::Lie { Teal.at(0.6) } else { GreenEye.at(1.0) };
    model.mirror(|model| {
        model.add(ball(xyz(1.9, 0.5, 3), 0.8), matte(lens)).bold();
    });
}

fn limbs(model: &mut Model, skeleton: &Skeleton) {
    for [shoulder, elbow, wrist] in skeleton.arms {
        model.add(limb(shoulder, 2.2, elbow, 2), CLOAK);
        model.add(limb(elbow, 1.9, wrist, 1.4), JERKIN);
        model.add(ball(wrist, 1.7), LEATHER);
    }
    for ([hip, knee, ankle], foot) in skeleton.legs.into_iter().zip(skeleton.feet) {
        model.add(limb(hip, 2.8, knee, 2.1), BREECHES);
        model.add(limb(knee, 2.1, ankle, 1.6), LEATHER);
        model.add(rod(knee.lerp(ankle, 0.05), knee.lerp(ankle, 0.28), 2.6), matte(Wood.at(0.75)));
        model.place(foot, |model| {
            model.add(block(xyz(0, -1.1, 1.4), xyz(1.7, 1.4, 3.5), 1.3), LEATHER);
        });
    }
}
