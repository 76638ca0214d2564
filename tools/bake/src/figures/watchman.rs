//! The watchman: a kettle hat, a dark red greatcoat open over buff, and a lamp at his belt.

use glam::{DAffine3, DVec3};

use super::Action;
use super::blood::{pool, wound};
use super::cloth::{Drape, blend, sleeve};
use super::heads::{KETTLE_HAT, SNORE, WATCHMAN, WATCHMAN_HURT, WATCHMAN_SENSELESS};
use super::pose::Pose;
use super::skeleton::Skeleton;
use super::stencil::{Stamp, Stencil};
use crate::fire::flash;
use crate::guns::{REVOLVER_MUZZLE, revolver};
use crate::ink::Ramp::*;
use crate::materials::{BLACK_LEATHER, FLESH, GOLD, Material, glossy, matte};
use crate::model::Model;
use crate::solid::{block, cone, egg, limb};
use crate::space::{pitch, roll, scale, shift, xy, xyz, yaw};

const COAT: Material = matte(Red.at(0.55));
const CAPE: Material = matte(Steel.at(0.41));
const BUFF: Material = matte(Parchment.at(0.95));
const STRAP: Material = glossy(Wood.at(0.42), 0.3);
const BOOT_TOPS: Material = glossy(Wood.at(0.58), 0.3);

const LAMP: Stencil = Stencil {
    anchor_row: 3,
    relief: 1.5,
    rows: &[
        "..y.. ..y.. ..y.. . .",
        ".xzx. .xzx. .xzx. . .",
        "hyyxh hyyxh hyyxh . .",
        "hFHFh hFHFh hFHFh . .",
        "hHHHh hHHHh hHHHh . .",
        "hFHFh hFHFh hFHFh . .",
        ".xxh. .xxh. .xxh. . .",
    ],
};

pub fn build(model: &mut Model, action: Action) -> Vec<Stamp> {
    let mut pose = Pose::of(action);
    match action {
        Action::Raise => pose.hands = [xyz(-12, 13, 7), xyz(10, 4, 4)],
        Action::Aim => pose.hands = [xyz(-13.5, 15, 11), xyz(11, 4, 3)],
        Action::Fire => pose.hands = [xyz(-13.5, 14.5, 10.5), xyz(12, 5, 3)],
        _ => {}
    }
    let skeleton = Skeleton::new(pose, 6.9, 3.0);
    model.place(skeleton.trunk, |model| {
        trunk(model, pose.swing);
        wound(model, action, xyz(-0.5, 10, 4.6));
    });

    limbs(model, &skeleton);
    let gun = gun(&skeleton, action);
    model.place(gun, revolver);
    match action {
        Action::Fire => flash(model, gun.transform_point3(REVOLVER_MUZZLE) + DVec3::Z * 2.0, 7.0),
        Action::Lie => pool(model),
        _ => {}
    }
    let mut stamps = head(&skeleton, action);
    // His lamp goes out when he falls.
    if !matches!(action, Action::Topple | Action::Lie | Action::Sleep) {
        stamps.push(LAMP.at(pose.hips.transform_point3(xyz(3.4, 0.6, 5.6)), 0));
    }
    stamps
}

fn gun(skeleton: &Skeleton, action: Action) -> DAffine3 {
    let [_, elbow, wrist] = skeleton.arms[0];
    let hand = DAffine3::from_translation(wrist);
    let forearm = wrist - elbow;
    let place = match action {
        Action::Raise => hand * yaw(-50) * pitch(-68),
        Action::Aim => hand * yaw(-24) * scale(1.35),
        Action::Fire => hand * yaw(-20) * pitch(-8) * scale(1.35),
        Action::Flinch => hand * yaw(-60) * pitch(20),
        Action::Reel => hand * yaw(-80) * pitch(-55),
        Action::Buckle => shift(-17, 9, 6) * yaw(-80) * pitch(50),
        Action::Topple | Action::Lie => shift(-3, 1.5, 19) * yaw(80) * roll(40),
        Action::Sleep => shift(-15, 1.5, 13) * yaw(-80) * roll(-40),
        _ => hand * yaw(-12) * pitch((-forearm.y).atan2(forearm.z).to_degrees() - 8.0),
    };
    place * scale(0.85)
}

fn head(skeleton: &Skeleton, action: Action) -> Vec<Stamp> {
    let (head, roll) = (skeleton.head, skeleton.pose.head_roll);
    let (face, hat) = match action {
        Action::Flinch => (&WATCHMAN_HURT, KETTLE_HAT.at(head + xyz(0, 1, 0), 10)),
        Action::Reel => (&WATCHMAN_HURT, KETTLE_HAT.at(head + xyz(2, 6, 0), -20)),
        Action::Buckle => (&WATCHMAN_HURT, KETTLE_HAT.at(xyz(11, 42, 0), -45)),
        Action::Topple => (&WATCHMAN_SENSELESS, KETTLE_HAT.at(xyz(17, 22, -8), 180)),
        Action::Lie => (&WATCHMAN_SENSELESS, KETTLE_HAT.at(xyz(17, -1, 18), 0)),
        Action::Sleep => {
            let snore = SNORE.at(head + xyz(13, 1, 0), 0);
            // His chin is on his chest, and his hat over his eyes.
            let face = WATCHMAN_SENSELESS.at(head - DVec3::Y, roll);
            return vec![face, KETTLE_HAT.at(head - DVec3::Y * 2.0, roll), snore];
        }
        _ => (&WATCHMAN, KETTLE_HAT.at(head, 0)),
    };
    vec![face.at(head, roll), hat]
}

fn trunk(model: &mut Model, swing: DVec3) {
    let chest = egg(xyz(0, 11, 0.2), xyz(6.6, 5.4, 4.7));
    let belly = egg(xyz(0, 4, 0.3), xyz(5.6, 5, 4.5));
    model.add(blend([chest, belly], 1.5), COAT).patterned(|at, ink| {
        let across_baldric = (at.y - 9.6 + 1.15 * at.x).abs();
        let inside_coat = 3.6 + 0.08 * at.y - at.x.abs();
        match at.y {
            3.2..5.2 => STRAP.ink.scaled(0.6),
            _ if across_baldric < 1.5 => STRAP.ink,
            _ if at.z < 0.0 => ink.scaled(0.72),
            _ if at.x.abs() < 0.6 => BUFF.ink.scaled(0.66),
            _ if inside_coat > 0.0 => BUFF.ink,
            _ => ink,
        }
    });
    model.add(block(xyz(0, 4.2, 4.7), xyz(1, 0.9, 0.5), 0.2), GOLD);

    model.add(limb(xyz(0, 15, 0.4), 2.2, xyz(0, 19, 0.6), 2), BUFF);
    let collar = cone(xyz(0, 15.5, -0.2), 3.2, xyz(0, 19, -0.8), 4);
    model.add(collar.beyond(xyz(0, 16, 2), xyz(0, -0.5, -1)), CAPE);
    model.place(shift(0, 17, -0.3), |model| {
        let cape = Drape {
            top: xy(2.6, 2.4),
            hem: xy(10, 6.2),
            length: 7.2,
            flare: 0.42,
            opening: [40.0, 44.0],
            folds: 8.0,
            swing: swing * 0.25,
            trim: None,
        };
        cape.hang(model, CAPE);
    });
}

fn limbs(model: &mut Model, skeleton: &Skeleton) {
    for arm @ [_, elbow, wrist] in skeleton.arms {
        sleeve(model, arm, [2.2, 2.2, 1.3], COAT);
        model.add(cone(elbow.lerp(wrist, 0.5), 2.2, elbow.lerp(wrist, 0.82), 1.9), STRAP);
        model.add(limb(wrist, 1.4, elbow.lerp(wrist, 1.12), 1.4), FLESH);
    }
    for leg in skeleton.legs {
        sleeve(model, leg, [2.9, 2.3, 1.0], matte(BUFF.ink.scaled(0.95)));
    }
    skeleton.shoulder_capes(model, 2.7, CAPE);
    skeleton.boots(model, 1.1, BLACK_LEATHER, BOOT_TOPS);
    let skirts = Drape {
        top: xy(6, 4.6),
        hem: xy(9.2, 6.4),
        length: 18.0,
        flare: 0.6,
        opening: [34.0, 50.0],
        folds: 8.0,
        swing: skeleton.pose.swing,
        trim: None,
    };
    skeleton.skirt(model, skirts, COAT);
}
