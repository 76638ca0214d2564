//! The Warden: an old man in plate armour, with a furnace in his breast, a boiler on his back and a
//! rotary gun for an arm.

use glam::{DAffine3, DVec3};

use super::Action;
use super::cloth::{Drape, blend, sleeve};
use super::heads::{WARDEN, WARDEN_DEAD, WARDEN_ROARING};
use super::pose::Pose;
use super::skeleton::Skeleton;
use super::stencil::{Stamp, Stencil};
use crate::fire::{flame, flash};
use crate::ink::Ramp::*;
use crate::materials::{BLACK, BRASS, COPPER, IRON, Material, SILVER, glossy, matte};
use crate::model::Model;
use crate::noise::random;
use crate::solid::{ball, cone, egg, limb, ring, rod};
use crate::space::{heading, pitch, roll, scale, shift, xy, xyz, yaw};

const PLATE: Material = glossy(Steel.at(0.72), 1.0);
const SOOTY: Material = glossy(Steel.at(0.3), 0.5);
const ROBE: Material = matte(Violet.at(0.56));
const MUZZLE: DVec3 = DVec3::new(0.0, 0.0, 13.0);
/// His head is sunk between his shoulders, so he is this much larger than a man of his height.
const SIZE: f64 = 1.1;

const FURNACE: Stencil = Stencil {
    anchor_row: 4,
    relief: 3.0,
    rows: &[
        "..zzzyy.. ..zzy.. ..z . .",
        ".zy#D#yx. .zD#yx. .zy . .",
        "zyD#D#Dyx z#D#Dyx .Dy . .",
        "zDF#F#FDx z#F#FDx .Fy . .",
        "zFF#H#FFx z#H#FFx .Fy . .",
        "yFH#H#HFx y#H#HFx .Hy . .",
        "yyH#H#Hxx y#H#Hxx .Hx . .",
        ".yx#H#xx. .yH#xx. .yx . .",
        "..xxxxx.. ..xxx.. ..x . .",
    ],
};

const COLD_FURNACE: Stencil = Stencil {
    anchor_row: 3,
    relief: 4.0,
    rows: &[
        "..zzyyx..",
        ".zy#a#yx.",
        "zy##a##xx",
        "y###a###x",
        "y###a###x",
        ".yx#a#xx.",
        "..xxxxx..",
    ],
};

pub fn build(model: &mut Model, action: Action) -> Vec<Stamp> {
    let skeleton = Skeleton::new(pose(action), 11.2, 4.8);
    let size = if matches!(action, Action::Topple | Action::Lie) { 1.0 } else { SIZE };
    let aim = match action {
        Action::Raise => yaw(-20) * pitch(-42),
        Action::Aim | Action::Fire => yaw(-8),
        Action::Reel => yaw(-30) * pitch(-40),
        Action::Topple | Action::Lie => yaw(-12) * pitch(6),
        _ => yaw(-4) * pitch(34),
    };
    let gun = DAffine3::from_translation(skeleton.arms[0][2]) * aim;
    model.place(scale(size), |model| {
        model.place(skeleton.trunk, |model| {
            trunk(model);
            boiler(model);
        });
        limbs(model, &skeleton);
        model.place(gun, rotary_gun);
        if action == Action::Fire {
            flash(model, gun.transform_point3(MUZZLE) + xyz(0, 0, 3), 11.0);
        }
        effects(model, skeleton.trunk, action);
    });
    let face = match action {
        Action::Stand | Action::Walk(_) | Action::Raise => &WARDEN,
        Action::Topple | Action::Lie => &WARDEN_DEAD,
        _ => &WARDEN_ROARING,
    };
    let head = skeleton.trunk.transform_point3(xyz(0, 19.8, 2.6));
    let furnace = if action == Action::Lie { &COLD_FURNACE } else { &FURNACE };
    let breast = skeleton.trunk.transform_point3(xyz(0, 7.6, 7.2));
    vec![furnace.at(breast * size, 0), face.at(head * size, skeleton.pose.head_roll)]
}

/// A man's pose, made wider. He dies sitting against his boiler: laid flat, he is only a heap.
fn pose(action: Action) -> Pose {
    let mut pose = Pose::of(match action {
        Action::Topple | Action::Lie => Action::Sleep,
        _ => action,
    });
    for (at, side) in [-1.0, 1.0].into_iter().enumerate() {
        pose.ankles[at].x += side * 2.4;
        pose.hands[at].x = side * (0.3 * pose.hands[at].x.abs() + 12.4);
    }
    match action {
        Action::Raise => Pose { hands: [xyz(-17, 7, 6), xyz(16, 5, 6)], ..pose },
        Action::Aim | Action::Fire => Pose { hands: [xyz(-16, 7, 8), xyz(16, 6, 7)], ..pose },
        Action::Topple | Action::Lie => Pose {
            hips: shift(0, 4, -5) * pitch(-14),
            spine: if action == Action::Lie { roll(10) * pitch(16) } else { roll(-6) },
            head_roll: if action == Action::Lie { 16 } else { 0 },
            hands: [xyz(-18, 4, 4), xyz(17, 0, 4)],
            ankles: [xyz(-11, 3, 14), xyz(15, 3, 12)],
            feet: [roll(25) * pitch(-75), roll(-35) * pitch(-75)],
            ..pose
        },
        _ => pose,
    }
}

fn trunk(model: &mut Model) {
    let chest = egg(xyz(0, 11, 0), xyz(10.4, 7, 7));
    let belly = egg(xyz(0, 4.5, 0.4), xyz(8.4, 5.4, 6.6));
    model.add(blend([chest, belly], 2.0), PLATE).patterned(|at, ink| match at.y {
        _ if at.z < -1.0 => SOOTY.ink,
        1.5..3.2 => BRASS.ink,
        _ => ink,
    });
    // A collar of dark fur sets off his beard.
    let tufts = |at: DVec3| (at.x * 2.3).sin() * (at.y * 2.1 + at.z * 1.7).sin();
    let collar = ring(xyz(0, 16.4, 0.4), xyz(0, 1, 0.45), 5.4, 2.4).embossed(0.5, tufts);
    model.add(collar, matte(Wood.at(0.36)));
    model.mirror(|model| {
        for lame in 0..3 {
            let place = shift(11 + lame, 14.6 - 2.3 * f64::from(lame), 0) * roll(-20 - 10 * lame);
            model.place(place * scale(1.0 - 0.12 * f64::from(lame)), |model| {
                let shell = egg(DVec3::ZERO, xyz(5.8, 4.4, 5.6)).above(-0.6);
                model.add(shell, PLATE).patterned(|at, ink| {
                    let ink = if at.y < 0.3 { BRASS.ink } else { ink };
                    ink.scaled((0.95 + 0.1 * at.z).clamp(0.55, 1.0))
                });
            });
        }
    });
}

fn boiler(model: &mut Model) {
    let tarnished = glossy(COPPER.ink.scaled(0.56), 0.6);
    model
        .add(limb(xyz(0, 6, -8), 4.8, xyz(0, 13, -8), 4.8), tarnished)
        .patterned(|at, ink| if (at.y - 5.0).rem_euclid(7.0) < 1.4 { SOOTY.ink } else { ink });
    model.mirror(|model| {
        model.add(limb(xyz(5, 8, -7), 1.5, xyz(7.5, 20, -6), 1.4), tarnished);
        model.add(cone(xyz(7.5, 20, -6), 1.5, xyz(8, 22.8, -6), 2.3), SOOTY);
    });
}

fn limbs(model: &mut Model, skeleton: &Skeleton) {
    for arm @ [_, elbow, wrist] in skeleton.arms {
        sleeve(model, arm, [3.0, 2.9, 2.0], ROBE);
        model.add(cone(elbow.lerp(wrist, 0.2), 3.4, elbow.lerp(wrist, 0.85), 2.3), PLATE);
        model.add(limb(wrist, 2.2, elbow.lerp(wrist, 1.2), 2.4), IRON);
    }
    for (leg @ [_, knee, _], foot) in skeleton.legs.into_iter().zip(skeleton.feet) {
        sleeve(model, leg, [4.2, 3.3, 1.6], PLATE);
        model.add(ball(knee + foot.transform_vector3(xyz(0, 0, 1.8)), 2.5), BRASS);
    }
    skeleton.boots(model, 1.6, IRON, PLATE);
    let robe = Drape {
        top: xy(8.8, 6.4),
        hem: xy(13.5, 8.6),
        length: 20.0,
        flare: 0.7,
        opening: [30.0, 48.0],
        folds: 11.0,
        swing: skeleton.pose.swing,
        trim: Some(Gold.at(0.6)),
    };
    skeleton.skirt(model, robe, ROBE);
}

fn rotary_gun(model: &mut Model) {
    model.add(limb(xyz(0, 0, -1), 3.2, xyz(0, 0, 2), 3.7), COPPER);
    model.add(rod(xyz(0, 0, 3), xyz(0, 0, 4.6), 4), BRASS);
    model.add(rod(xyz(0, 0, 10.4), xyz(0, 0, 12), 3.6), BRASS);
    for barrel in 0..6 {
        let breech = (heading(60 * barrel) * 2.2).extend(0.0);
        model.add(rod(breech, breech + MUZZLE, 0.95), SILVER);
        model.add(ball(breech + MUZZLE, 0.7), BLACK).bold();
    }
}

/// Steam, sparks and, at the end, a burst boiler.
fn effects(model: &mut Model, trunk: DAffine3, action: Action) {
    let on_trunk = |point| trunk.transform_point3(point);
    let in_front = |point| on_trunk(point).with_z(22.0);
    match action {
        Action::Raise | Action::Aim => {
            for side in [-1, 1] {
                steam(model, on_trunk(xyz(side * 9, 24, -6)), xyz(side * 9, 2, 0));
            }
        }
        Action::Flinch => flash(model, in_front(xyz(6, 11, 7)), 5.0),
        Action::Reel => {
            flash(model, in_front(xyz(0, 6, 7)), 9.0);
            steam(model, on_trunk(xyz(8, 24, -6)), xyz(8, 5, 0));
        }
        Action::Buckle => {
            flash(model, in_front(xyz(-2, 4, 7)), 13.0);
            flash(model, in_front(xyz(12, 19, 0)), 7.0);
        }
        Action::Topple => {
            flame(model, on_trunk(xyz(8, 15, -3)), 6.0, 22.0, 1);
            flame(model, on_trunk(xyz(-9, 16, -3)), 4.0, 15.0, 2);
        }
        _ => {}
    }
}

fn steam(model: &mut Model, vent: DVec3, drift: DVec3) {
    for puff in 0..5 {
        let age = f64::from(puff) / 4.0;
        let eddy = xyz(random(puff, 0, 2), random(puff, 1, 2), 0);
        model.add(ball(vent + drift * age + eddy * age, 1.2 + 1.5 * age), matte(Grey.at(1.0)));
    }
}
