//! The watchman: a kettle hat, a dark red greatcoat open over buff, and a lamp at his belt.

use glam::{DAffine3, DVec3};

use super::Action;
use super::blood::{pool, wound};
use super::cloth::{Drape, blend, sleeve};
use super::heads::{KETTLE_HAT, SNORE, WATCHMAN, WATCHMAN_HURT, WATCHMAN_SENSELESS};
use super::pose::Pose;
use super::skeleton::Skeleton;
use super::stencil::Stamp;
use crate::fire::flash;
use crate::guns::{REVOLVER_MUZZLE, revolver};
use crate::ink::Ramp::*;
use crate::materials::{BLACK, BLACK_LEATHER, BRASS, FLESH, GOLD, Material, glossy, matte};
use crate::model::Model;
use crate::solid::{ball, block, cone, egg, limb};
use crate::space::{pitch, roll, scale, shift, xy, xyz, yaw};

const COAT: Material = matte(Red.at(0.54));
const CAPE: Material = matte(Steel.at(0.4));
const BUFF: Material = matte(Parchment.at(0.95));
const STRAP: Material = glossy(Wood.at(0.42), 0.3);
const BOOT_TOPS: Material = glossy(Wood.at(0.58), 0.3);

pub fn build(model: &mut Model, action: Action) -> Vec<Stamp> {
    let mut pose = Pose::of(action);
    match action {
        Action::Raise => pose.hands = [xyz(-11, 13, 7), xyz(10, 4, 4)],
        Action::Aim => pose.hands = [xyz(-9.5, 17, 12.5), xyz(11, 4, 3)],
        Action::Fire => pose.hands = [xyz(-9.5, 16.5, 12), xyz(12, 5, 3)],
        _ => {}
    }
    let skeleton = Skeleton::new(pose, 6.2, 2.7);
    model.place(skeleton.trunk, |model| {
        trunk(model, pose.swing);
        wound(model, action, xyz(-0.5, 10, 4.2));
    });
    model.place(pose.hips, |model| {
        lamp(model, !matches!(action, Action::Topple | Action::Lie | Action::Sleep));
    });
    limbs(model, &skeleton);
    let gun = gun(&skeleton, action);
    model.place(gun, revolver);
    match action {
        Action::Fire => flash(model, gun.transform_point3(REVOLVER_MUZZLE), 6.5),
        Action::Lie => pool(model),
        _ => {}
    }
    head(&skeleton, action)
}

fn gun(skeleton: &Skeleton, action: Action) -> DAffine3 {
    let [_, elbow, wrist] = skeleton.arms[0];
    let hand = DAffine3::from_translation(wrist);
    let forearm = wrist - elbow;
    let place = match action {
        Action::Raise => hand * yaw(-50) * pitch(-68),
        Action::Aim => hand * yaw(-6) * scale(1.3),
        Action::Fire => hand * yaw(-10) * pitch(-8) * scale(1.3),
        Action::Flinch => hand * yaw(-60) * pitch(20),
        Action::Reel => hand * yaw(-80) * pitch(-55),
        Action::Buckle => shift(-17, 9, 6) * yaw(-80) * pitch(50),
        Action::Topple | Action::Lie => shift(-3, 1.5, 19) * yaw(80) * roll(70),
        Action::Sleep => shift(-15, 1.5, 9) * yaw(-70) * roll(-70),
        _ => hand * yaw(-12) * pitch((-forearm.y).atan2(forearm.z).to_degrees() - 8.0),
    };
    place * scale(0.85)
}

fn head(skeleton: &Skeleton, action: Action) -> Vec<Stamp> {
    let (head, roll) = (skeleton.head, skeleton.pose.head_roll);
    let (face, hat) = match action {
        Action::Flinch => (&WATCHMAN_HURT, KETTLE_HAT.at(head + xyz(0, 1, 0), 10)),
        Action::Reel => (&WATCHMAN_HURT, KETTLE_HAT.at(head + xyz(2, 5, 0), -20)),
        Action::Buckle => (&WATCHMAN_HURT, KETTLE_HAT.at(xyz(9, 41, 0), -60)),
        Action::Topple => (&WATCHMAN_SENSELESS, KETTLE_HAT.at(xyz(17, 30, -8), -140)),
        Action::Lie => (&WATCHMAN_SENSELESS, KETTLE_HAT.at(xyz(17, -1, 18), 0)),
        Action::Sleep => {
            let snore = SNORE.at(head + xyz(11, 2, 0), 0);
            let hat = KETTLE_HAT.at(xyz(19, -1, 14), 0);
            return vec![WATCHMAN_SENSELESS.at(head, roll), hat, snore];
        }
        _ => (&WATCHMAN, KETTLE_HAT.at(head, 0)),
    };
    vec![face.at(head, roll), hat]
}

fn trunk(model: &mut Model, swing: DVec3) {
    let chest = egg(xyz(0, 11, 0.2), xyz(5.8, 5.4, 4.3));
    let belly = egg(xyz(0, 4, 0.3), xyz(4.7, 5, 3.8));
    model.add(blend([chest, belly], 1.5), COAT).patterned(|at, ink| {
        let across_baldric = (at.y - 9.6 + 1.15 * at.x).abs();
        let inside_coat = 2.9 + 0.12 * at.y - at.x.abs();
        match at.y {
            3.2..5.2 => STRAP.ink.scaled(0.6),
            _ if across_baldric < 1.5 => STRAP.ink,
            _ if at.z < 0.0 => ink.scaled(0.72),
            _ if inside_coat > 0.0 => BUFF.ink,
            _ => ink,
        }
    });
    model.add(block(xyz(0, 4.2, 4), xyz(1, 0.9, 0.5), 0.2), GOLD);
    model.add(ball(xyz(-1, 10.8, 4.3), 0.8), GOLD).bold();
    model.add(limb(xyz(0, 15, 0.4), 2.2, xyz(0, 19, 0.6), 2), BUFF);
    let collar = cone(xyz(0, 15.5, -0.2), 3.2, xyz(0, 19, -0.8), 4);
    model.add(collar.beyond(xyz(0, 16, 2), xyz(0, -0.5, -1)), CAPE);
    model.place(shift(0, 17, -0.3), |model| {
        let cape = Drape {
            top: xy(2.6, 2.4),
            hem: xy(9.6, 5.6),
            length: 7.2,
            flare: 0.42,
            opening: [35.0, 48.0],
            folds: 8.0,
            swing: swing * 0.25,
            trim: None,
        };
        cape.hang(model, CAPE);
    });
}

fn lamp(model: &mut Model, alight: bool) {
    model.place(shift(3.4, 0, 5.2), |model| {
        model.add(cone(xyz(0, 1.4, 0), 1.7, xyz(0, 3.4, 0), 0.4), BRASS);
        model.add(cone(xyz(0, -2.4, 0), 1.6, xyz(0, -1.4, 0), 1.6), STRAP);
        let glass = if alight { matte(Flame.at(0.7)) } else { BLACK };
        model
            .add(block(DVec3::ZERO, xyz(1.1, 1.5, 1.1), 0.3), glass)
            .patterned(|at, ink| if at.z < -0.6 { BLACK.ink } else { ink.lightened(-0.16 * at.y) });
    });
}

fn limbs(model: &mut Model, skeleton: &Skeleton) {
    for arm @ [_, elbow, wrist] in skeleton.arms {
        sleeve(model, arm, [2.1, 2.0, 1.3], COAT);
        model.add(cone(elbow.lerp(wrist, 0.5), 2.2, elbow.lerp(wrist, 0.82), 1.9), CAPE);
        model.add(limb(wrist, 1.4, elbow.lerp(wrist, 1.12), 1.4), FLESH);
    }
    for leg in skeleton.legs {
        sleeve(model, leg, [2.7, 2.0, 1.0], matte(BUFF.ink.scaled(0.88)));
    }
    skeleton.boots(model, 1.0, BLACK_LEATHER, BOOT_TOPS);
    let skirts = Drape {
        top: xy(5, 4),
        hem: xy(8, 5.8),
        length: 18.0,
        flare: 0.7,
        opening: [28.0, 50.0],
        folds: 8.0,
        swing: skeleton.pose.swing,
        trim: None,
    };
    skeleton.skirt(model, skirts, COAT);
}
