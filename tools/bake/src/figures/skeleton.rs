//! The joints of a posed human, 50 pixels tall. Elbows and knees are solved from hands and feet.

use glam::{DAffine3, DQuat, DVec3};

use super::cloth::{Drape, blend};
use super::pose::{ANKLE_HEIGHT, Pose};
use crate::materials::Material;
use crate::model::Model;
use crate::solid::{cone, egg, limb};
use crate::space::{shift, xy, xyz};

const LEG_BONE: f64 = 10.3;
const ARM_BONE: f64 = 7.5;
/// Heights above the hips.
const WAIST: f64 = 4.5;
const SHOULDERS: f64 = 13.8;
const EYES: f64 = 23.0;

/// Shoulder, elbow and wrist, or hip, knee and ankle.
pub type Limb = [DVec3; 3];

pub struct Skeleton {
    pub pose: Pose,
    /// Its origin is between the hips while the spine is straight.
    pub trunk: DAffine3,
    /// The middle of the skull, level with the eyes.
    pub head: DVec3,
    pub arms: [Limb; 2],
    pub legs: [Limb; 2],
    /// Their origins are the ankles.
    pub feet: [DAffine3; 2],
}

impl Skeleton {
    /// The widths are from the middle to a joint.
    pub fn new(pose: Pose, shoulder_width: f64, hip_width: f64) -> Self {
        let trunk = pose.hips * shift(0, WAIST, 0) * pose.spine * shift(0, -WAIST, 0);
        let sides = [(0, -1.0), (1, 1.0)];
        let arms = sides.map(|(at, side)| {
            let shoulder = xyz(side * shoulder_width, SHOULDERS, 0);
            bend(shoulder, pose.hands[at], ARM_BONE, xyz(side * 0.7, -0.5, -0.7))
                .map(|joint| trunk.transform_point3(joint))
        });
        let legs = sides.map(|(at, side)| {
            let hip = pose.hips.transform_point3(xyz(side * hip_width, 0, 0));
            bend(hip, pose.ankles[at], LEG_BONE, pose.feet[at].transform_vector3(DVec3::Z))
        });
        let feet = [0, 1].map(|at| DAffine3::from_translation(pose.ankles[at]) * pose.feet[at]);
        Self { pose, trunk, head: trunk.transform_point3(xyz(0, EYES, 0.8)), arms, legs, feet }
    }

    /// Hangs a skirt from the waist. It follows the thighs, and its hem widens as the knees part.
    pub fn skirt(&self, model: &mut Model, drape: Drape, material: Material) {
        let to_hips = self.pose.hips.inverse();
        let [right, left] = self.legs.map(|[_, knee, _]| to_hips.transform_point3(knee));
        let waist = xyz(0, WAIST, 0);
        let fall = (right.midpoint(left) - waist - DVec3::Z * 2.0).normalize();
        let hanging = DQuat::from_rotation_arc(DVec3::NEG_Y, fall);
        let apart = (hanging.inverse() * (left - right)).abs();
        let hem = drape.hem.max(xy(apart.x, apart.z) / 2.0 + 3.6);
        // On the floor it lies flat, and falls open.
        let drape = if self.pose.hips.translation.y < WAIST {
            Drape { hem: hem.with_y(4.4), length: 15.0, opening: [40.0, 62.0], ..drape }
        } else {
            Drape { hem, ..drape }
        };
        model.place(
            self.pose.hips * DAffine3::from_rotation_translation(hanging, waist),
            |model| {
                drape.hang(model, material);
            },
        );
    }

    /// Cloth over the shoulders, which rises with the arms.
    pub fn shoulder_capes(&self, model: &mut Model, radius: f64, material: Material) {
        for [shoulder, elbow, _] in self.arms {
            let hem = shoulder.lerp(elbow, 0.5);
            let cape = limb(shoulder, radius, hem, radius + 0.4).beyond(hem, shoulder - elbow);
            model.add(cape, material);
        }
    }

    /// A pair of boots whose tops are turned down below the knee. `girth` is 1 for a slim man.
    pub fn boots(&self, model: &mut Model, girth: f64, leather: Material, tops: Material) {
        for ([_, knee, ankle], foot) in self.legs.into_iter().zip(self.feet) {
            let shin = |fraction| knee.lerp(ankle, fraction);
            model.add(limb(shin(0.4), 2.0 * girth, ankle, 1.4 * girth), leather);
            model.add(cone(shin(0.1), 2.6 * girth, shin(0.36), 2.2 * girth), tops);
            model.place(foot, |model| {
                let heel = egg(xyz(0, -1, 0), xyz(1.6 * girth, 2, 2.0 * girth));
                let toe = limb(xyz(0, -1, 1), 1.6 * girth, xyz(0, -1.5, 3.8 * girth), 1.2 * girth);
                model.add(blend([heel, toe], 1.0).above(-ANKLE_HEIGHT), leather);
            });
        }
    }
}

/// Two bones of one length from `root` to `end`, with the joint pushed out `towards` a side.
pub fn bend(root: DVec3, end: DVec3, bone: f64, towards: DVec3) -> Limb {
    let span = end - root;
    let offset = (bone * bone - span.length_squared() / 4.0).max(0.0).sqrt();
    [root, root.midpoint(end) + towards.reject_from(span).normalize_or_zero() * offset, end]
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
