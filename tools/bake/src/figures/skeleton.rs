//! A posable human frame, 50 pixels tall.
//!
//! A pose says where the pelvis, hands and feet are; elbows and knees are solved from those. The
//! figure faces +z, so its right hand, which is first in each pair, is at -x.

use glam::{DAffine3, DVec3};

use super::Action;
use crate::materials::BLOOD;
use crate::model::Model;
use crate::noise::random;
use crate::solid::{ball, egg};
use crate::space::{heading, pitch, roll, shift, xyz, yaw};

const PELVIS_HEIGHT: f64 = 24.0;
const ANKLE_HEIGHT: f64 = 2.6;
const LEG_BONE: f64 = 10.9;
const ARM_BONE: f64 = 8.2;

/// How a weapon is held, relative to the torso, whose origin is the pelvis.
#[derive(Clone, Copy)]
pub struct Hold {
    /// The right hand is at its origin, and the barrel runs along its z.
    pub weapon: DAffine3,
    /// Where the left hand is, or nothing if it swings free.
    pub left_hand: Option<DVec3>,
}

/// What one figure's frame does not share with the others.
pub struct Physique {
    pub shoulder_width: f64,
    pub hip_width: f64,
    pub carry: Hold,
    pub raise: Hold,
    pub aim: Hold,
}

/// Shoulder, elbow and wrist, or hip, knee and ankle.
pub type Limb = [DVec3; 3];

pub struct Skeleton {
    pub torso: DAffine3,
    /// Its origin is the middle of the skull.
    pub head: DAffine3,
    pub weapon: DAffine3,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    /// Their origins are the ankles.
    pub feet: [DAffine3; 2],
}

struct Pose {
    /// Moves the whole figure, for a fall.
    body: DAffine3,
    torso: DAffine3,
    head: DAffine3,
    hold: Hold,
    ankles: [DVec3; 2],
    /// How far forward a free left hand is.
    swing: f64,
}

impl Physique {
    pub fn skeleton(&self, action: Action) -> Skeleton {
        let Pose { body, torso, head, hold, ankles, swing } = self.pose(action);
        let torso = body * shift(0, PELVIS_HEIGHT, 0) * torso;
        let free_hand = xyz(self.shoulder_width + 2.2, swing.abs() * 0.4 - 1.2, 1.5 + swing);
        let hands = [hold.weapon.translation, hold.left_hand.unwrap_or(free_hand)];
        let sides = [(0, -1.0), (1, 1.0)];
        let arms = sides.map(|(at, side)| {
            let shoulder = xyz(side * self.shoulder_width, 13.5, 0);
            bend(shoulder, hands[at], ARM_BONE, xyz(side * 0.7, -0.6, -0.6))
                .map(|joint| torso.transform_point3(joint))
        });
        let legs = sides.map(|(at, side)| {
            let hip = torso.transform_point3(xyz(side * self.hip_width, 0, 0));
            bend(
                hip,
                body.transform_point3(ankles[at]),
                LEG_BONE,
                body.transform_vector3(xyz(side * 0.2, 0, 1)),
            )
        });
        let feet = sides.map(|(at, side)| {
            let toes_down = 9.0 * (ankles[at].y - ANKLE_HEIGHT);
            DAffine3::from_mat3_translation(body.matrix3, legs[at][2])
                * yaw(side * 14.0)
                * pitch(toes_down)
        });
        Skeleton {
            torso,
            head: torso * shift(0, 20.5, 0.5) * head,
            weapon: torso * hold.weapon,
            arms,
            legs,
            feet,
        }
    }

    fn pose(&self, action: Action) -> Pose {
        let ankles = |spread: f64, stride: f64| {
            [-1.0, 1.0]
                .map(|side| xyz(side * (self.hip_width + spread), ANKLE_HEIGHT, side * stride))
        };
        let still = DAffine3::IDENTITY;
        let stand = Pose {
            body: still,
            torso: still,
            head: still,
            hold: self.carry,
            ankles: ankles(1.0, 0.0),
            swing: 0.0,
        };
        let braced =
            Pose { torso: shift(0, -1, 0), ankles: ankles(3.4, 2.5), hold: self.aim, ..stand };
        let flung = |height: i32, muzzle: i32| Hold {
            weapon: shift(-14, height, 5) * roll(muzzle) * pitch(-65),
            left_hand: Some(xyz(self.shoulder_width + 9.0, height + 3, 3)),
        };
        // Falls backwards and to the viewer's left, so that the corpse lies across the frame.
        let fallen = |turn: i32, tip: i32, height: f64| {
            shift(1, height, 0) * yaw(turn) * pitch(-tip) * shift(0, -PELVIS_HEIGHT, 0)
        };
        match action {
            Action::Stand => stand,
            Action::Walk(step) => self.stride(step, stand),
            Action::Raise => Pose { hold: self.raise, ankles: ankles(2.4, 1.5), ..braced },
            Action::Aim => braced,
            Action::Fire => {
                let recoil = Hold { weapon: shift(0, 0.7, -1) * self.aim.weapon, ..self.aim };
                Pose { hold: recoil, torso: braced.torso * pitch(-4), ..braced }
            }
            Action::Flinch => Pose {
                torso: shift(1, -1.5, -1) * roll(9) * pitch(-10),
                head: roll(12) * pitch(-16),
                hold: Hold { left_hand: Some(xyz(3, 6, 6.5)), ..flung(5, 20) },
                ..braced
            },
            Action::Reel => Pose {
                torso: shift(0, -2, -1) * roll(-6) * pitch(-22),
                head: pitch(-24),
                hold: flung(17, 25),
                ..braced
            },
            Action::Buckle => Pose {
                body: fallen(30, 24, 17.0),
                head: roll(16) * pitch(-10),
                hold: flung(10, 50),
                ankles: [xyz(-5, 8, 0), xyz(6, 7, 5)],
                ..stand
            },
            Action::Topple => Pose {
                body: fallen(55, 60, 8.0),
                head: pitch(18),
                hold: flung(6, 110),
                ankles: [xyz(-5, 8, 8), xyz(6, 7, 12)],
                ..stand
            },
            Action::Reach(step) => Pose {
                hold: Hold { left_hand: Some(xyz(9, 26 - 6 * step, 7)), ..self.carry },
                ..stand
            },
            Action::Lie | Action::Sleep => Pose {
                body: fallen(72, 90, 4.0),
                head: yaw(-50),
                hold: Hold {
                    weapon: shift(-self.shoulder_width - 7.0, 4, -2) * pitch(90) * roll(90),
                    left_hand: Some(xyz(2, 5, 6)),
                },
                ankles: [xyz(-6, ANKLE_HEIGHT, -1), xyz(5, 6, -1)],
                ..stand
            },
        }
    }

    fn stride(&self, step: i32, stand: Pose) -> Pose {
        let cycle = heading(90 * step);
        let ankles = [-1.0, 1.0].map(|side: f64| {
            // The foot that passes is well clear of the floor; the one behind is up on its toes.
            let lift = 4.2 * (-side * cycle.y).max(0.0) + 2.4 * (-side * cycle.x).max(0.0);
            xyz(side * (self.hip_width + 0.2), ANKLE_HEIGHT + lift, side * 8.5 * cycle.x)
        });
        let mut hold = self.carry;
        if hold.left_hand.is_none() {
            hold.weapon = shift(0, 0, 3.0 * cycle.x) * hold.weapon;
        }
        let torso = shift(0.6 * cycle.y, -1.4 * cycle.x.abs(), 0) * pitch(4) * yaw(7.0 * cycle.x);
        Pose { torso, head: yaw(-7.0 * cycle.x), hold, ankles, swing: -6.0 * cycle.x, ..stand }
    }
}

/// Two bones of one length from `root` to `end`, with the joint pushed out `towards` a side.
pub fn bend(root: DVec3, end: DVec3, bone: f64, towards: DVec3) -> Limb {
    let span = end - root;
    let offset = (bone * bone - span.length_squared() / 4.0).max(0.0).sqrt();
    [root, root.midpoint(end) + towards.reject_from(span).normalize_or_zero() * offset, end]
}

/// A wound at `place`, which sprays in the frames that follow a hit.
pub fn wound(model: &mut Model, action: Action, place: DVec3) {
    let spray = match action {
        Action::Flinch => 5.0,
        Action::Reel => 9.0,
        Action::Buckle | Action::Topple | Action::Lie => 0.0,
        _ => return,
    };
    model.add(egg(place, xyz(2.4, 3, 1.4)), BLOOD);
    for drop in 0..9 {
        let flight = heading(drop * 41) * spray * (0.6 + 0.5 * random(drop, 0, 3));
        model
            .add(ball(place + flight.extend(spray * 0.6), 0.8), BLOOD)
            .patterned(|_, ink| ink.lightened(0.35))
            .bold();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_joint_bends_just_enough_to_keep_both_bones_their_length() {
        let [_, knee, _] = bend(xyz(0, 8, 0), DVec3::ZERO, 5.0, xyz(0, 1, 1));
        assert!(knee.abs_diff_eq(xyz(0, 4, 3), 1e-9), "{knee}");
    }
}
