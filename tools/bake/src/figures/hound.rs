//! The hound: a pale mastiff with a black saddle, a spiked collar and burning eyes.

use glam::{DAffine3, DVec3};

use super::skeleton::{bend, wound};
use super::{Action, pool};
use crate::ink::{Ink, Ramp::*};
use crate::materials::{BLACK, ENAMEL, LINEN, Material, SILVER, glossy, matte};
use crate::model::Model;
use crate::solid::{ball, cone, egg, limb, ring};
use crate::space::{heading, pitch, roll, scale, shift, xyz, yaw};

const FUR: Material = glossy(Parchment.at(0.95), 0.2);
const SADDLE: Ink = Grey.at(0.27);
const BACK_HEIGHT: f64 = 17.0;

struct Pose {
    /// Its origin is the middle of the trunk.
    trunk: DAffine3,
    head: DAffine3,
    /// How far the jaws are open.
    gape: i32,
    /// Fore right, fore left, hind right, hind left, in the trunk's space.
    paws: [DVec3; 4],
}

fn pose(action: Action) -> Pose {
    let paws = |spread: f64, [fore_y, fore_z]: [i32; 2], [hind_y, hind_z]: [i32; 2]| {
        [
            xyz(-spread, fore_y, fore_z),
            xyz(spread, fore_y, fore_z),
            xyz(-spread, hind_y, hind_z),
            xyz(spread, hind_y, hind_z),
        ]
    };
    let level = shift(0, BACK_HEIGHT, 0);
    let stand =
        Pose { trunk: level, head: pitch(6), gape: 14, paws: paws(6.4, [-15, 7], [-15, -12]) };
    let hurt = Pose { head: roll(20) * pitch(-25), gape: 36, ..stand };
    match action {
        Action::Stand | Action::Reach(_) => stand,
        Action::Walk(step) => {
            // A trot: each leg moves with the one diagonally opposite.
            let mut paws = stand.paws;
            for (paw, lag) in paws.iter_mut().zip([0, 180, 180, 0]) {
                let cycle = heading(90 * step + lag);
                *paw += xyz(0, 4.5 * (-cycle.y).max(0.0) + cycle.x.abs(), 6.0 * cycle.x);
            }
            Pose { trunk: shift(0, step % 2 - 1, 0) * level, head: pitch(10), gape: 22, paws }
        }
        // Seen head on, a leap is only a blot, so the body swings out behind the jaws.
        Action::Raise => Pose {
            trunk: shift(6, 13, 0) * yaw(-32) * pitch(14),
            head: yaw(20) * pitch(-14),
            gape: 30,
            paws: paws(5.5, [-8, 14], [-15, -7]),
        },
        Action::Aim => Pose {
            trunk: shift(6, 22, 0) * scale(1.1) * yaw(-34) * pitch(-24),
            head: yaw(12) * pitch(14),
            gape: 55,
            paws: paws(5.0, [-7, 16], [-12, -20]),
        },
        Action::Fire => Pose {
            trunk: shift(6, 24, 0) * scale(1.25) * yaw(-26) * pitch(-10),
            head: scale(1.2) * yaw(8) * pitch(2),
            gape: 52,
            paws: paws(7.0, [-9, 17], [-8, -22]),
        },
        Action::Flinch => Pose { trunk: level * yaw(-28) * roll(6), ..hurt },
        Action::Reel => Pose {
            trunk: shift(0, 21, 0) * yaw(-45) * pitch(-30),
            paws: paws(5.0, [-9, 13], [-14, -17]),
            ..hurt
        },
        Action::Buckle => Pose {
            trunk: shift(2, 14, 0) * yaw(-65) * roll(25) * pitch(-8),
            paws: paws(5.0, [-10, 11], [-10, -11]),
            ..hurt
        },
        Action::Topple => Pose {
            trunk: shift(3, 7, 0) * yaw(-80) * roll(80),
            head: pitch(-20),
            paws: paws(4.0, [-11, 13], [-11, -17]),
            ..hurt
        },
        Action::Lie | Action::Sleep => Pose {
            trunk: shift(4, 3.5, 0) * yaw(-90) * roll(100),
            head: shift(-1, -6, 2) * pitch(30),
            gape: 24,
            paws: [xyz(-2, -11, 13), xyz(0, -13, 5), xyz(-2, -11, -20), xyz(0, -13, -13)],
        },
    }
}

pub fn build(model: &mut Model, action: Action) {
    let pose = pose(action);
    model.place(pose.trunk, |model| {
        trunk(model);
        legs(model, pose.paws);
        model.place(shift(0, 8, 13.5) * scale(1.25) * pose.head, |model| {
            head(model, pose.gape, !matches!(action, Action::Lie | Action::Sleep));
        });
        model.place(yaw(90), |model| wound(model, action, xyz(-4, 0, 4.8)));
    });
    if action == Action::Lie {
        pool(model);
    }
}

fn trunk(model: &mut Model) {
    let saddled = |at: DVec3, ink: Ink| {
        if at.y > 0.4 + (at.z + 2.0).powi(2) / 60.0 { SADDLE } else { ink }
    };
    model.add(limb(xyz(0, 0, 5), 6.3, xyz(0, 1.6, -6), 3.7), FUR).patterned(saddled);
    model.add(egg(xyz(0, 1, 6), xyz(8.4, 5.6, 5)), FUR).patterned(saddled);
    model.add(limb(xyz(0, 1.6, -6), 3.7, xyz(0, 1.2, -10), 4.2), FUR).patterned(saddled);
    model.add(limb(xyz(0, 2, 7), 4.5, xyz(0, 7, 12), 3.4), FUR);
    model.add(limb(xyz(0, 3.5, -13), 1.4, xyz(0, 5.5, -18), 1.1), matte(SADDLE));
    model.add(limb(xyz(0, 5.5, -18), 1.1, xyz(1, 10.5, -20), 0.6), matte(SADDLE));
    model.place(shift(0, 3.8, 9) * pitch(45), |model| {
        model.add(ring(DVec3::ZERO, DVec3::Y, 5, 1.5), ENAMEL);
        for angle in (60..=300).step_by(60) {
            model.place(yaw(angle), |model| {
                model.add(cone(xyz(0, 0, 5.8), 0.9, xyz(0, 0, 8.6), 0.2), SILVER).bold();
            });
        }
    });
}

fn legs(model: &mut Model, paws: [DVec3; 4]) {
    for paw in paws {
        let side = paw.x.signum();
        let [_, _, last_joint] = if paw.z > -3.0 {
            let leg = bend(xyz(side * 6.4, -0.5, 6), paw, 7.4, DVec3::NEG_Z);
            model.add(limb(leg[0], 3.2, leg[1], 2.1), FUR);
            model.add(limb(leg[1], 2.1, leg[2], 1.5), FUR);
            leg
        } else {
            let leg = bend(xyz(side * 2.8, 0.5, -10), paw + xyz(0, 4.5, -1.5), 6.8, DVec3::Z);
            model.add(limb(leg[0], 3.6, leg[1], 2.1), FUR);
            model.add(limb(leg[1], 2, leg[2], 1.2), FUR);
            leg
        };
        model.add(limb(last_joint, 1.2, paw, 1.2), FUR);
        model.add(egg(paw + xyz(0, -0.6, 0.9), xyz(1.8, 1.3, 2.4)), matte(Parchment.at(0.6)));
    }
}

fn head(model: &mut Model, gape: i32, alive: bool) {
    let muzzle = glossy(SADDLE.lightened(0.05), 0.3);
    let gums = matte(Red.at(0.8));
    model.add(egg(DVec3::ZERO, xyz(5, 3.9, 4.3)), FUR);
    model.mirror(|model| {
        model.add(cone(xyz(3.2, 2.2, -1), 1.9, xyz(5.2, 6.4, -2.2), 0.3), muzzle);
        model
            .add(ball(xyz(2.3, 1.3, 3.3), 0.75), if alive { matte(RedEye.at(1.0)) } else { BLACK })
            .bold();
        model.add(limb(xyz(0.9, 1.9, 3.3), 0.5, xyz(3, 2.8, 2), 0.6), muzzle);
    });
    model.place(shift(0, -0.8, 2) * pitch(-gape / 5), |model| {
        model
            .add(limb(DVec3::ZERO, 2.3, xyz(0, -0.2, 5.4), 1.6), FUR)
            .patterned(|at, ink| if at.z > 4.6 { ink.scaled(0.6) } else { ink });
        model.add(ball(xyz(0, 0.6, 6.6), 1), BLACK);
        fangs(model, -1.2, -3.4);
    });
    model.place(shift(0, -2.4, 1) * pitch(gape), |model| {
        model.add(limb(DVec3::ZERO, 2, xyz(0, -0.4, 6), 1.2), FUR);
        model.add(egg(xyz(0, 0.8, 3), xyz(1.9, 0.9, 3.6)), gums);
        fangs(model, 0.2, 2.0);
    });
}

fn fangs(model: &mut Model, root: f64, tip: f64) {
    model.mirror(|model| {
        model
            .add(cone(xyz(1.4, root, 5.6), 0.6, xyz(1.4, tip, 5.8), 0.15), LINEN)
            .patterned(|_, ink| ink.lightened(0.2));
    });
}
