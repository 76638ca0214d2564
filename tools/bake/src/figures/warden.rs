//! The warden: plate armour round a furnace, a boiler on his back and a rotary gun for an arm.

use glam::DVec3;

use super::Action;
use super::skeleton::{Hold, Physique, Skeleton};
use crate::fire::{flame, flash};
use crate::ink::Ramp::*;
use crate::materials::{
    BLACK, BLACK_LEATHER, BRASS, COPPER, IRON, Material, SILVER, glossy, matte,
};
use crate::model::Model;
use crate::noise::random;
use crate::solid::{ball, block, cone, egg, limb, ring, rod};
use crate::space::{heading, pitch, roll, scale, shift, xyz, yaw};

const PLATE: Material = glossy(Steel.at(0.56), 1.0);
const LIVERY: Material = glossy(Violet.at(0.72), 0.6);
const MUZZLE: DVec3 = DVec3::new(0.0, 0.0, 15.0);

pub fn build(model: &mut Model, action: Action) {
    let physique = Physique {
        shoulder_width: 11.5,
        hip_width: 5.0,
        carry: Hold { weapon: shift(-15, 1, 3) * yaw(6) * pitch(26), left_hand: None },
        raise: Hold {
            weapon: shift(-15, 6, 6) * yaw(-8) * pitch(-38),
            left_hand: Some(xyz(15, 5, 7)),
        },
        aim: Hold { weapon: shift(-13, 5, 9) * yaw(-3), left_hand: Some(xyz(15, 4, 6)) },
    };
    let skeleton = if action == Action::Lie { slumped() } else { physique.skeleton(action) };
    // He nearly fills the frame when upright, and would overrun it when laid across.
    let size = match action {
        Action::Lie | Action::Topple => 1.02,
        Action::Flinch | Action::Reel | Action::Buckle => 1.1,
        _ => 1.16,
    };
    let alight = action != Action::Lie;
    model.place(scale(size), |model| {
        model.place(skeleton.torso, |model| {
            torso(model, alight);
            boiler(model);
        });
        model.place(skeleton.head, |model| helm(model, alight));
        limbs(model, &skeleton);
        model.place(skeleton.weapon, gun);
        effects(model, &skeleton, action);
    });
}

/// Sitting against his boiler with his head bowed. Laid flat, so much armour is only a heap.
fn slumped() -> Skeleton {
    let torso = shift(0, 2, -4) * roll(-7) * pitch(-12);
    let arm = |side: i32| {
        let shoulder = torso.transform_point3(xyz(side * 12, 12, 0));
        [shoulder, xyz(side * 17, 7, -4), xyz(side * 23, 3, -2)]
    };
    let leg = |side: i32| [xyz(side * 5, 4, 0), xyz(side * 9, 4, 9), xyz(side * 12, 4, 19)];
    let foot = |side: i32| shift(side * 12, 4, 21) * roll(-side * 25) * pitch(-80);
    Skeleton {
        torso,
        head: torso * shift(2, 20, 4) * roll(-24) * pitch(22),
        arms: [-1, 1].map(arm),
        legs: [-1, 1].map(leg),
        feet: [-1, 1].map(foot),
        weapon: shift(-21, 4.5, -3) * yaw(-14),
    }
}

fn torso(model: &mut Model, alight: bool) {
    model.add(egg(xyz(0, 9.5, 0), xyz(11, 8.5, 7.5)), PLATE);
    model.add(rod(xyz(0, 0, 0), xyz(0, 3, 0), 8.6).stretched(xyz(1, 1, 0.76)), BRASS);
    model.add(cone(xyz(0, -4.5, 0), 10, xyz(0, 0, 0), 8).stretched(xyz(1, 1, 0.72)), PLATE);
    model
        .add(block(xyz(0, -5, 6.8), xyz(3.2, 6, 0.6), 0.4), matte(LIVERY.ink))
        .patterned(|at, ink| if at.y < -9.6 { BRASS.ink } else { ink });
    model.add(ring(xyz(0, 9, 7), DVec3::Z, 4.4, 1), BRASS);
    model.add(rod(xyz(0, 9, 5), xyz(0, 9, 7.7), 4), BLACK).patterned(move |at, ink| {
        let between_bars = (at.x + 0.86).rem_euclid(2.6) < 1.72;
        if alight && between_bars { Flame.at(0.6 - (at.y - 9.0) / 8.0) } else { ink }
    });
    model.mirror(|model| {
        model.add(egg(xyz(12, 14, 0), xyz(6, 5.4, 5.8)).above(12), LIVERY);
        model.add(ring(xyz(12, 12.2, 0), DVec3::Y, 5.4, 0.9), BRASS);
        model.add(cone(xyz(14, 17.5, 0), 1.6, xyz(17, 22.5, 0), 0.3), SILVER);
    });
}

fn boiler(model: &mut Model) {
    model.add(limb(xyz(0, 5, -9), 5.6, xyz(0, 14, -9), 5.6), COPPER);
    for height in [5, 13] {
        model.add(ring(xyz(0, height, -9), DVec3::Y, 5.5, 0.8), BRASS);
    }
    model.add(rod(xyz(0, 9, -13), xyz(0, 9, -15.2), 2), matte(Parchment.at(1.0)));
    model.mirror(|model| {
        model.add(limb(xyz(7.5, 8, -7), 1.8, xyz(7.5, 24, -7), 1.6), COPPER);
        model.add(cone(xyz(7.5, 24, -7), 1.7, xyz(7.5, 27, -7), 2.7), BLACK_LEATHER);
    });
}

fn helm(model: &mut Model, alight: bool) {
    model.add(limb(xyz(0, -1.5, 1), 4.6, xyz(0, 0.6, 1), 4.4), PLATE).patterned(|at, ink| {
        let slit = (-0.4..1.6).contains(&(at.y - 0.2 * at.x.abs()));
        let vent = at.y < -1.4 && at.x.abs() < 2.6 && (at.x + 0.43).rem_euclid(1.72) < 0.86;
        if at.z > 2.4 && (slit || vent) { BLACK.ink } else { ink.lightened(0.1) }
    });
    model.add(ring(xyz(0, -3.6, 0.6), DVec3::Y, 5, 1.2), BRASS);
    model.add(egg(xyz(0, 4, 0.5), xyz(1, 3.2, 5)), BRASS);
    if alight {
        model.mirror(|model| {
            model.add(egg(xyz(2, 0.9, 4.7), xyz(1.1, 0.6, 0.8)), matte(RedEye.at(1.0))).bold();
        });
    }
}

fn limbs(model: &mut Model, skeleton: &Skeleton) {
    for [shoulder, elbow, wrist] in skeleton.arms {
        model.add(limb(shoulder, 3.2, elbow, 2.8), IRON);
        model.add(ball(elbow, 3.2), BRASS);
        model.add(cone(elbow, 3, elbow.lerp(wrist, 0.85), 3.9), PLATE);
        model.add(ball(wrist, 3.2), IRON);
    }
    for ([hip, knee, ankle], foot) in skeleton.legs.into_iter().zip(skeleton.feet) {
        model.add(limb(hip, 4.2, knee, 3.4), IRON);
        model.add(cone(knee, 3.4, ankle, 4.2), PLATE);
        model.add(ball(knee + foot.transform_vector3(xyz(0, 0, 1.6)), 3.1), LIVERY);
        model.place(foot, |model| {
            model
                .add(block(xyz(0, -0.6, 1.4), xyz(3.8, 2, 5.2), 1.6), PLATE)
                .patterned(|at, ink| if at.z > 4.0 { BRASS.ink } else { ink });
        });
    }
}

fn gun(model: &mut Model) {
    model.add(rod(xyz(0, 0, -3), xyz(0, 0, 5), 4.6), COPPER);
    model.add(rod(xyz(0, 0, 4), xyz(0, 0, 6), 5), BRASS);
    model.add(rod(xyz(0, 0, 12), xyz(0, 0, 14), 4.4), SILVER);
    for barrel in 0..6 {
        let breech = (heading(60 * barrel) * 2.7).extend(0.0);
        model.add(rod(breech, breech + MUZZLE, 1.15), SILVER);
        model.add(ball(breech + MUZZLE, 0.8), BLACK).bold();
    }
}

/// Steam, sparks and, at the end, a burst boiler.
fn effects(model: &mut Model, skeleton: &Skeleton, action: Action) {
    let on_torso = |point| skeleton.torso.transform_point3(point);
    let in_front = |point| on_torso(point).with_z(22.0);
    match action {
        Action::Raise | Action::Aim => {
            for side in [-1, 1] {
                steam(model, on_torso(xyz(side * 11, 27.5, -7)), xyz(side * 9, 0.5, 0));
            }
        }
        Action::Fire => flash(model, skeleton.weapon.transform_point3(MUZZLE) + xyz(0, 0, 3), 12.0),
        Action::Flinch => flash(model, in_front(xyz(5, 14, 7)), 5.0),
        Action::Reel => {
            flash(model, in_front(xyz(0, 9, 7)), 10.0);
            steam(model, on_torso(xyz(8, 27, -7)), xyz(8, 5, 0));
        }
        Action::Buckle => {
            flash(model, in_front(xyz(-2, 11, 7)), 15.0);
            flash(model, in_front(xyz(9, 22, 0)), 7.0);
        }
        Action::Topple => {
            flame(model, on_torso(xyz(0, 9, 7)), 6.0, 22.0, 1);
            steam(model, on_torso(xyz(0, 18, 9)), xyz(-4, 12, 0));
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
