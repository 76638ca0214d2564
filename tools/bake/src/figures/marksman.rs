//! The marksman: a green hood and cloak, a glowing eyeglass, and a rifle nearly as long as he is.

use glam::{DAffine3, DVec3};

use super::Action;
use super::blood::{pool, wound};
use super::cloth::{Drape, blend, sleeve};
use super::heads::{MARKSMAN, MARKSMAN_DOZING, MARKSMAN_HURT, MARKSMAN_SENSELESS, SNORE};
use super::pose::Pose;
use super::skeleton::Skeleton;
use super::stencil::Stamp;
use crate::fire::flash;
use crate::guns::{RIFLE_MUZZLE, rifle};
use crate::ink::Ramp::*;
use crate::materials::{FLESH, GOLD, LEATHER, Material, matte};
use crate::model::Model;
use crate::solid::{ball, cone, egg, limb};
use crate::space::{pitch, roll, scale, shift, xy, xyz, yaw};

const CLOAK: Material = matte(Green.at(0.5));
const JERKIN: Material = matte(Stone.at(1.04));
const BREECHES: Material = matte(Stone.at(0.8));
const MANTLE: Material = matte(Green.at(0.6));
const BOOT_TOPS: Material = matte(Wood.at(0.7));

pub fn build(model: &mut Model, action: Action) -> Vec<Stamp> {
    let mut pose = Pose::of(action);
    let held = hold(&mut pose, action);
    let skeleton = Skeleton::new(pose, 6.1, 2.7);
    model.place(skeleton.trunk, |model| {
        trunk(model);
        cloak(model, action, pose.swing);
        wound(model, action, xyz(0, 9, 4));
    });
    limbs(model, &skeleton);
    let gun = match action {
        Action::Reel => shift(-17, 31, 6) * roll(12) * yaw(-80) * pitch(-88),
        Action::Buckle => shift(-17, 11, 6) * roll(16) * yaw(-80) * pitch(-90),
        Action::Topple => shift(-6, 5, 18) * yaw(90) * pitch(-12),
        Action::Lie | Action::Sleep => shift(-7, 1.5, 18) * yaw(94) * roll(45),
        _ => skeleton.trunk * held,
    } * scale(0.92);
    model.place(gun, rifle);
    match action {
        Action::Fire => flash(model, gun.transform_point3(RIFLE_MUZZLE) + DVec3::Z * 2.0, 8.5),
        Action::Lie => pool(model),
        _ => {}
    }
    let face = match action {
        Action::Flinch | Action::Reel | Action::Buckle => &MARKSMAN_HURT,
        Action::Topple | Action::Lie => &MARKSMAN_SENSELESS,
        Action::Sleep => &MARKSMAN_DOZING,
        _ => &MARKSMAN,
    };
    // He stoops, and lays his cheek on the stock to aim.
    let stoop =
        if matches!(action, Action::Aim | Action::Fire | Action::Sleep) { 2.2 } else { 0.9 };
    let head = skeleton.head + skeleton.trunk.transform_vector3(xyz(0, -stoop, 0.8));
    let mut stamps = vec![face.at(head, pose.head_roll)];
    if action == Action::Sleep {
        stamps.push(SNORE.at(head + xyz(12, 2, 0), 0));
    }
    stamps
}

/// Puts his hands on the rifle, and returns its place in the space of the trunk.
fn hold(pose: &mut Pose, action: Action) -> DAffine3 {
    let (place, hands) = match action {
        Action::Stand => (shift(-10.5, 3.5, 3.5) * yaw(-42) * pitch(-62), 1),
        // At the trail: in one hand, so that it points the way that he goes.
        Action::Walk(_) => {
            let grip = DAffine3::from_translation(pose.hands[0]);
            (grip * pose.spine.inverse() * yaw(-20) * pitch(-24) * shift(0, 0, -4), 0)
        }
        Action::Raise => (shift(-4, 6, 6) * yaw(60) * pitch(-32), 2),
        Action::Aim | Action::Fire => (shift(-5, 15, 6) * yaw(-50) * pitch(-8), 2),
        Action::Flinch => {
            (shift(-14, 5, 4) * roll(12) * yaw(-70) * pitch(-80) * shift(0, 0, -4), 0)
        }
        _ => (shift(-10.5, 1.5, 3.5) * yaw(-80) * pitch(-84) * shift(0, 0, -8), 0),
    };
    let grips = [DVec3::ZERO, xyz(0, -0.6, 8.5)];
    for (hand, grip) in pose.hands.iter_mut().zip(grips).take(hands) {
        *hand = place.transform_point3(grip);
    }
    place
}

fn trunk(model: &mut Model) {
    let chest = egg(xyz(0, 11, 0.2), xyz(5.8, 5.4, 4.1));
    let hips = egg(xyz(0, 2.5, 0.2), xyz(4.9, 5.4, 3.7));
    model.add(blend([chest, hips], 1.5), JERKIN).patterned(|at, ink| {
        let on_bandolier = (at.y - 9.5 + at.x).abs() < 1.5;
        match at.y {
            ..2.6 => BREECHES.ink,
            ..4.8 if at.x.abs() < 0.9 => GOLD.ink,
            ..4.8 => LEATHER.ink.scaled(0.7),
            _ if on_bandolier && at.x.rem_euclid(2.0) < 1.0 => GOLD.ink,
            _ if on_bandolier => LEATHER.ink,
            _ => ink,
        }
    });
    model.add(ball(xyz(0, 18, 0), 2.6), CLOAK);
}

fn cloak(model: &mut Model, action: Action, swing: DVec3) {
    let mantle = Drape {
        top: xy(2.8, 2.6),
        hem: xy(9, 5.8),
        length: 6.4,
        flare: 0.5,
        opening: [20.0, 48.0],
        folds: 9.0,
        swing: swing * 0.2,
        trim: None,
    };
    model.place(shift(0, 17.2, -0.2), |model| mantle.hang(model, MANTLE));
    // On the floor it lies flat, and under a seated man it ends at the floor.
    let (hem, length, billow) = match action {
        Action::Topple => (xy(9, 2.5), 17.0, -8.0),
        Action::Lie => (xy(11, 2.5), 27.0, -2.0),
        Action::Sleep => (xy(11, 7), 16.0, -8.0),
        Action::Buckle => (xy(10, 6), 25.0, 4.0),
        _ => (xy(10, 6.8), 29.0, -1.0),
    };
    let opening = [74.0, 76.0];
    let cloak =
        Drape { top: xy(6.6, 4), hem, length, flare: 0.8, opening, swing: swing * 1.5, ..mantle };
    model.place(shift(0, 14, -0.8) * pitch(billow), |model| cloak.hang(model, CLOAK));
}

fn limbs(model: &mut Model, skeleton: &Skeleton) {
    for arm @ [_, elbow, wrist] in skeleton.arms {
        sleeve(model, arm, [1.9, 1.9, 1.1], MANTLE);
        model.add(cone(elbow.lerp(wrist, 0.3), 1.8, elbow.lerp(wrist, 0.85), 1.4), LEATHER);
        model.add(limb(wrist, 1.3, elbow.lerp(wrist, 1.1), 1.3), FLESH);
    }
    for leg in skeleton.legs {
        sleeve(model, leg, [2.6, 2.1, 1.0], BREECHES);
    }
    skeleton.shoulder_capes(model, 2.4, MANTLE);
    skeleton.boots(model, 0.95, LEATHER, BOOT_TOPS);
}
