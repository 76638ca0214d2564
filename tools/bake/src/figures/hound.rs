//! The hound: tan with a pale chest and a black saddle, a studded collar and burning eyes.

use glam::{DAffine3, DVec3};

use super::Action;
use super::blood::{pool, wound};
use super::cloth::blend;
use super::heads::{HOUND, HOUND_BITING, HOUND_DOZING, HOUND_SENSELESS, SNORE};
use super::skeleton::bend;
use super::stencil::Stamp;
use crate::ink::{Ink, Ramp::*};
use crate::materials::{ENAMEL, Material, SILVER, glossy, matte};
use crate::model::Model;
use crate::solid::{egg, limb, ring};
use crate::space::{heading, pitch, roll, scale, shift, xyz, yaw};

const FUR: Material = glossy(Wood.at(0.82), 0.15);
const SADDLE: Ink = Stone.at(0.32);
const BIB: Ink = Stone.at(1.0);
const BACK_HEIGHT: f64 = 16.5;

struct Pose {
    /// Its origin is the middle of the trunk. The rest is in its space.
    trunk: DAffine3,
    head: DVec3,
    /// Fore right, fore left, hind right, hind left.
    paws: [DVec3; 4],
    /// The tip of the tail.
    tail: DVec3,
}

fn pose(action: Action) -> Pose {
    let paws = |spread: f64, [fore_y, fore_z]: [i32; 2], [hind_y, hind_z]: [i32; 2]| {
        [
            xyz(-spread, fore_y, fore_z + 1),
            xyz(spread, fore_y, fore_z - 1),
            xyz(-spread - 2.0, hind_y, hind_z - 2),
            xyz(spread + 2.0, hind_y, hind_z + 2),
        ]
    };
    let level = shift(0, BACK_HEIGHT, 0);
    let stand = Pose {
        trunk: level,
        head: xyz(0, 8.5, 14),
        paws: paws(3.8, [-15, 7], [-15, -12]),
        tail: xyz(6, -3, -20),
    };
    match action {
        Action::Stand | Action::Reach(_) => stand,
        Action::Walk(step) => {
            // A trot: each leg moves with the one diagonally opposite.
            let paws = [(-1, 7, 0), (1, 7, 180), (-1, -11, 180), (1, -11, 0)];
            let paws = paws.map(|(side, along, lag)| {
                let cycle = heading(90 * step + lag);
                let lift = 4.5 * (-cycle.y).max(0.0) + cycle.x.abs();
                xyz(3.6 * f64::from(side), lift - 15.0, f64::from(along) + 5.6 * cycle.x)
            });
            let tail = xyz(4.0 * heading(90 * step).x, step % 2 * 2, -22);
            Pose { trunk: shift(0, step % 2 - 1, 0) * level, head: xyz(0, 6, 15), paws, tail }
        }
        // Seen head on, a leap is only a blot, so the body swings out behind the jaws.
        Action::Raise => Pose {
            trunk: shift(5, 12.5, 0) * yaw(-32) * pitch(14),
            head: xyz(0, 6, 14),
            paws: paws(5.5, [-8, 14], [-13, -7]),
            tail: xyz(0, 9, -19),
        },
        Action::Aim => Pose {
            trunk: shift(5, 22, 0) * scale(1.1) * yaw(-30) * pitch(-26),
            paws: paws(5.0, [-7, 16], [-12, -19]),
            ..stand
        },
        Action::Fire => Pose {
            trunk: shift(5, 25, 0) * scale(1.2) * yaw(-24) * pitch(-14),
            head: xyz(0, 5, 15),
            paws: paws(7.0, [-8, 17], [-9, -21]),
            tail: xyz(2, 7, -21),
        },
        Action::Flinch => Pose { trunk: shift(3, 0, 0) * level * yaw(-34) * roll(6), ..stand },
        Action::Reel => Pose {
            trunk: shift(2, 20, 0) * yaw(-50) * pitch(-30),
            paws: paws(4.5, [-9, 13], [-13, -17]),
            ..stand
        },
        Action::Buckle => Pose {
            trunk: shift(2, 11, 0) * yaw(-70) * roll(20) * pitch(10),
            head: xyz(0, 5, 15),
            paws: paws(4.5, [-7, 12], [-12, -11]),
            ..stand
        },
        Action::Topple => Pose {
            trunk: shift(2, 6, 0) * yaw(-82) * roll(65),
            head: xyz(3, 3, 16),
            paws: paws(4.0, [-12, 13], [-11, -17]),
            ..stand
        },
        Action::Lie => Pose {
            trunk: shift(2, 3.5, 0) * yaw(-90) * roll(90),
            head: xyz(1, -3, 17),
            paws: [xyz(-2, -13, 13), xyz(0, -14, 5), xyz(-2, -13, -17), xyz(0, -14, -12)],
            tail: xyz(-2, -5, -21),
        },
        // On its belly, with its chin on its paws.
        Action::Sleep => Pose {
            trunk: shift(3, 4, 0) * yaw(-84) * pitch(-5),
            head: xyz(3, 0.5, 14),
            paws: [xyz(-1, -5, 21), xyz(7, -5, 19), xyz(-5, -3, -3), xyz(9, -3, -3)],
            tail: xyz(10, -2, -14),
        },
    }
}

pub fn build(model: &mut Model, action: Action) -> Vec<Stamp> {
    let pose = pose(action);
    model.place(pose.trunk, |model| {
        trunk(model, &pose);
        legs(model, pose.paws);
        model.place(yaw(90), |model| wound(model, action, xyz(-3, -1, 5.2)));
    });
    if action == Action::Lie {
        pool(model);
    }
    let head = pose.trunk.transform_point3(pose.head);
    match action {
        Action::Stand | Action::Walk(_) | Action::Reach(_) | Action::Raise => {
            vec![HOUND.at(head, 0)]
        }
        Action::Aim | Action::Fire => vec![HOUND_BITING.at(head, 0)],
        Action::Flinch | Action::Reel => vec![HOUND_SENSELESS.at(head, -35)],
        Action::Buckle | Action::Topple | Action::Lie => vec![HOUND_SENSELESS.at(head, 0)],
        Action::Sleep => vec![HOUND_DOZING.at(head, 0), SNORE.at(head + xyz(5, 10, 0), 0)],
    }
}

/// The colour of the coat at a point of the trunk's space.
fn markings(at: DVec3, ink: Ink) -> Ink {
    let grain = (at.z * 1.9 + at.y * 0.9).sin() * (at.y * 1.3 + at.x * 2.0).sin();
    let saddle_edge = -1.2 + (at.z - 1.0).max(0.0).powi(2) / 14.0;
    let ink = match at {
        _ if at.y + grain > saddle_edge => SADDLE,
        _ if at.z + grain - 0.3 * at.x.abs() > 8.0 + 0.35 * at.y.max(0.0)
            && at.y > -7.0
            && at.z < 13.0 =>
        {
            BIB
        }
        _ => ink.scaled((1.0 + 0.028 * at.z).clamp(0.58, 1.1)),
    };
    ink.scaled(1.0 + 0.1 * grain)
}

fn trunk(model: &mut Model, pose: &Pose) {
    let (withers, nape) = (xyz(0, 1.5, 7), pose.head - xyz(0, 1.5, 2));
    let body = [
        egg(xyz(0, -0.6, 5), xyz(6.2, 6.6, 7)),
        limb(xyz(0, 0.5, 2), 5, xyz(0, 1.6, -6), 3.3),
        egg(xyz(0, 1, -9.5), xyz(4.8, 3.9, 4.2)),
        limb(withers, 4.8, nape, 3.5),
    ];
    model.add(blend(body, 2.0), FUR).patterned(markings);
    let [root, middle, tip] = bend(xyz(0, 2.5, -12.5), pose.tail, 6.0, xyz(0, -1, 0.3));
    model.add(
        blend([limb(root, 1.1, middle, 1.5), limb(middle, 1.5, tip, 0.6)], 1.0),
        matte(SADDLE),
    );
    let collar = ring(withers.lerp(nape, 0.55), nape - withers, 4.5, 1);
    model.add(collar, ENAMEL).patterned(|at, ink| {
        if (at.x.abs() + at.y).rem_euclid(3.0) < 0.9 { SILVER.ink } else { ink.scaled(0.8) }
    });
}

fn legs(model: &mut Model, paws: [DVec3; 4]) {
    for (at, paw) in paws.into_iter().enumerate() {
        let side = if at % 2 == 0 { -1.0 } else { 1.0 };
        let ([top, joint, ankle], girth) = if at < 2 {
            (
                bend(
                    xyz(side * 4.8, 0, 6.5),
                    paw + xyz(0, 2, -0.4),
                    6.6,
                    xyz(side * 0.4, -0.5, -1),
                ),
                3.0,
            )
        } else {
            (
                bend(
                    xyz(side * 3.2, 0.5, -9.5),
                    paw + xyz(0, 4.5, -1.6),
                    6.3,
                    xyz(side * 0.3, 0.3, 1),
                ),
                3.6,
            )
        };
        let leg = [
            limb(top, girth, joint, 2),
            limb(joint, 1.9, ankle, 1.15),
            limb(ankle, 1.15, paw, 1.15),
            egg(paw + xyz(0, -0.4, 0.9), xyz(2, 1.3, 2.3)),
        ];
        model.add(blend(leg, 1.0), FUR).patterned(markings);
    }
}
