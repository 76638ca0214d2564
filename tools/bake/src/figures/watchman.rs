//! The watchman: a scarlet greatcoat, a white breastplate, a spiked helmet and a revolver.

use glam::DVec3;

use super::skeleton::{Hold, Physique, Skeleton, wound};
use super::{Action, pool};
use crate::fire::flash;
use crate::guns::{REVOLVER_MUZZLE, revolver};
use crate::ink::Ramp::*;
use crate::materials::{
    BLACK, BLACK_LEATHER, FLESH, GOLD, LEATHER, LINEN, Material, glossy, matte,
};
use crate::model::Model;
use crate::solid::{ball, block, cone, egg, limb, rod};
use crate::space::{pitch, roll, scale, shift, xyz, yaw};

const COAT: Material = matte(Red.at(0.72));
const FACINGS: Material = matte(Blue.at(0.5));
const KNAPSACK: Material = matte(Blue.at(0.62));
const HELMET: Material = glossy(Steel.at(0.5), 1.0);

pub fn build(model: &mut Model, action: Action) {
    let physique = Physique {
        shoulder_width: 7.0,
        hip_width: 3.0,
        carry: Hold { weapon: shift(-9.5, 1, 5) * yaw(-8) * pitch(35), left_hand: None },
        raise: Hold { weapon: shift(-12, 11, 8) * yaw(-25) * pitch(-62), left_hand: None },
        aim: Hold { weapon: shift(-9, 13, 14) * yaw(-14) * scale(1.25), left_hand: None },
    };
    let skeleton = physique.skeleton(action);
    model.place(skeleton.torso, |model| {
        torso(model);
        wound(model, action, xyz(-1.5, 9, 6.6));
    });
    model.place(skeleton.head, |model| head(model, action));
    limbs(model, &skeleton);
    model.place(skeleton.weapon, revolver);
    let helmet_place = match action {
        Action::Reel => shift(-4, 7, -2) * skeleton.head * pitch(35) * roll(25),
        Action::Buckle => shift(-17, 41, -6) * roll(65),
        Action::Topple => shift(-21, 28, -6) * roll(130),
        Action::Lie => shift(-21, 0, 19) * roll(14),
        _ => skeleton.head,
    };
    model.place(helmet_place, helmet);
    match action {
        Action::Fire => flash(model, skeleton.weapon.transform_point3(REVOLVER_MUZZLE), 7.5),
        Action::Lie => pool(model),
        _ => {}
    }
}

fn torso(model: &mut Model) {
    let chest = limb(xyz(0, 3, 0), 5.4, xyz(0, 10.5, 0), 6.8).stretched(xyz(1, 0.95, 0.74));
    model.add(chest, COAT);
    // White in front and dark behind, so that it is plain from far away which way he faces.
    let breastplate = limb(xyz(0, 5.5, 3.4), 3.4, xyz(0, 11, 3.4), 5).stretched(xyz(1, 1, 0.8));
    model.add(breastplate, LINEN).patterned(|_, ink| ink.lightened(0.2));
    for height in [7, 11] {
        model.add(ball(xyz(0, height, 6.4), 1), GOLD).bold();
    }
    model.add(block(xyz(0, 9, -6.6), xyz(4.6, 4.6, 2.4), 1.2), KNAPSACK);
    model.add(rod(xyz(-5, 14.8, -6.2), xyz(5, 14.8, -6.2), 1.7), LEATHER);
    model.add(rod(xyz(0, 1.6, 0), xyz(0, 3.8, 0), 5.9).stretched(xyz(1, 1, 0.8)), BLACK_LEATHER);
    model.add(block(xyz(0, 2.7, 4.6), xyz(1.3, 1.1, 0.6), 0.3), GOLD).bold();
    model.add(rod(xyz(0, 15, 0.2), xyz(0, 17.4, 0.2), 3.1), FACINGS);
    model.mirror(|model| {
        model.add(egg(xyz(7, 15.3, 0), xyz(3, 1.3, 2.6)), GOLD);
    });
}

fn head(model: &mut Model, action: Action) {
    let hair = matte(Wood.at(0.4));
    model.add(egg(DVec3::ZERO, xyz(3.6, 4.3, 3.8)), FLESH).patterned(move |at, ink| {
        if at.z < -0.6 && at.y > -2.2 || at.y > 2.8 { hair.ink } else { ink.lightened(0.08) }
    });
    model.add(ball(xyz(0, -0.5, 3.7), 0.9), FLESH);
    model.mirror(|model| {
        model.add(ball(xyz(1.5, 0.7, 3.1), 0.62), BLACK).bold();
        model.add(limb(xyz(0.4, -1.6, 3.5), 0.6, xyz(2.5, -2.2, 2.5), 0.55), hair);
    });
    if matches!(action, Action::Flinch | Action::Reel | Action::Buckle) {
        model.add(ball(xyz(0, -2.8, 2.3), 1.1), BLACK).bold();
    }
}

fn helmet(model: &mut Model) {
    model.add(egg(xyz(0, 2.4, -0.3), xyz(4.2, 4.8, 4.4)).above(2.2), HELMET);
    model.place(shift(0, 2, -0.4) * pitch(-12), |model| {
        model.add(cone(DVec3::ZERO, 5.3, xyz(0, 1.1, 0), 4), HELMET);
    });
    model.add(cone(xyz(0, 6.8, -0.3), 1.4, xyz(0, 10.5, -0.3), 0.4), GOLD).bold();
    model.add(ball(xyz(0, 4.7, 3), 1.3), GOLD).bold();
}

fn limbs(model: &mut Model, skeleton: &Skeleton) {
    for [shoulder, elbow, wrist] in skeleton.arms {
        model.add(limb(shoulder, 2.6, elbow, 2.2), COAT);
        model.add(limb(elbow, 2.2, elbow.lerp(wrist, 0.6), 1.9), COAT);
        model.add(rod(elbow.lerp(wrist, 0.5), elbow.lerp(wrist, 0.82), 2.3), FACINGS);
        model.add(ball(wrist, 1.9), LINEN);
    }
    let waist = skeleton.torso.transform_point3(xyz(0, 2, 0));
    let between_knees = skeleton.legs[0][1].midpoint(skeleton.legs[1][1]);
    model
        .add(cone(waist, 3, waist.lerp(between_knees, 0.93), 4.2), COAT)
        .patterned(|_, ink| ink.scaled(0.85));
    for ([hip, knee, ankle], foot) in skeleton.legs.into_iter().zip(skeleton.feet) {
        // Each half of the skirt follows its own thigh, so the coat swings and parts in a stride.
        let (top, hem) = (waist.lerp(hip, 0.55), hip.lerp(knee, 0.95));
        model.add(cone(top, 4, hem, 4.7), COAT);
        model.add(rod(top.lerp(hem, 0.92), top.lerp(hem, 1.01), 4.75), FACINGS);
        model.add(limb(hip, 2.8, knee, 2.4), FACINGS);
        model.add(limb(knee, 2.4, ankle, 1.8), FACINGS);
        model.add(cone(knee.lerp(ankle, 0.25), 2.7, ankle, 2), BLACK_LEATHER);
        model.place(foot, |model| {
            model.add(block(xyz(0, -1, 1.4), xyz(2, 1.5, 3.7), 1.3), BLACK_LEATHER);
        });
    }
}
