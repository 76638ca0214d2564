//! How a man holds himself in each action. A figure changes the hands to suit its weapon.
//!
//! He faces +z, so his right side, which is first in each pair, is at -x.

use glam::{DAffine3, DVec3};

use super::Action;
use crate::space::{heading, pitch, roll, shift, xyz, yaw};

const HIP_HEIGHT: f64 = 22.5;
pub const ANKLE_HEIGHT: f64 = 2.2;

#[derive(Clone, Copy)]
pub struct Pose {
    /// Its origin is between the hip joints.
    pub hips: DAffine3,
    /// How the trunk turns at the waist.
    pub spine: DAffine3,
    /// Degrees by which the head tips to the viewer's left.
    pub head_roll: i32,
    /// The wrists, in the space of the trunk.
    pub hands: [DVec3; 2],
    pub ankles: [DVec3; 2],
    /// How each foot turns at the ankle. A knee bends the way that its foot points.
    pub feet: [DAffine3; 2],
    /// How far a hem has swung.
    pub swing: DVec3,
}

impl Pose {
    pub fn of(action: Action) -> Self {
        let (stand, braced) = (Self::at_ease(), Self::braced());
        match action {
            Action::Stand => stand,
            Action::Walk(step) => Self::walking(step),
            Action::Raise => Self { spine: yaw(-8) * pitch(3), ..braced },
            Action::Aim => braced,
            Action::Fire => Self { spine: braced.spine * pitch(-9), swing: xyz(2, 0, 0), ..braced },
            Action::Reach(step) => Self {
                hips: shift(0.5, HIP_HEIGHT - f64::from(step), 0) * roll(3),
                spine: roll(7 - 7 * step),
                hands: [stand.hands[0], xyz(13 - step, 27 - 7 * step, 3 + 3 * step)],
                ankles: [xyz(-5, 3.6, -3), xyz(3, ANKLE_HEIGHT, 1)],
                feet: [yaw(-25) * pitch(25), yaw(20)],
                swing: xyz(2 * step - 1, 0, 0),
                ..stand
            },
            Action::Flinch => Self {
                hips: shift(1.5, 20.5, -2) * roll(-4),
                spine: yaw(-14) * roll(14) * pitch(-6),
                hands: [xyz(-14, 5, 4), xyz(2, 7, 6)],
                swing: xyz(-2, 0, 2),
                ..braced
            },
            Action::Sleep => Self {
                hips: shift(-8, 3.4, 0) * yaw(58) * pitch(-24),
                spine: yaw(-30) * roll(-8) * pitch(40),
                head_roll: 0,
                hands: [xyz(-11, 0.5, 4), xyz(6, 2, 9)],
                ankles: [xyz(9, 2.2, 12), xyz(9, 2.4, -1)],
                feet: [yaw(58) * roll(10) * pitch(-70), yaw(85) * pitch(-35)],
                swing: DVec3::ZERO,
            },
            Action::Reel | Action::Buckle | Action::Topple | Action::Lie => Self::dying(action),
        }
    }

    /// With his weight on the right leg, whose hip rises while that shoulder drops.
    fn at_ease() -> Self {
        Self {
            hips: shift(-0.9, HIP_HEIGHT - 0.1, 0) * roll(-6),
            spine: roll(9),
            head_roll: 0,
            hands: [xyz(-10, 1.5, 3.5), xyz(7.6, 3.5, 2)],
            ankles: [xyz(-3.2, ANKLE_HEIGHT, -1.6), xyz(6, ANKLE_HEIGHT, 2.2)],
            feet: [yaw(-18), yaw(34)],
            swing: xyz(0.8, 0, -0.5),
        }
    }

    fn braced() -> Self {
        Self {
            hips: shift(0, 20.6, 0) * yaw(10),
            spine: yaw(10) * pitch(7),
            ankles: [xyz(-6, ANKLE_HEIGHT, 4), xyz(7.5, ANKLE_HEIGHT, -4)],
            feet: [yaw(-22), yaw(50)],
            ..Self::at_ease()
        }
    }

    /// The hips turn with the legs and the shoulders with the arms. He is lowest in a stride.
    fn walking(step: i32) -> Self {
        let [stride, pass] = heading(90 * step).round().to_array();
        let leg = |side: f64| match ((side * stride) as i32, (side * pass) as i32) {
            (1, _) => (xyz(side * 3.2, 2.8, 7.4), pitch(-18)),
            (-1, _) => (xyz(side * 3.2, 4.6, -8.2), pitch(38)),
            (_, 1) => (xyz(side * 2.6, ANKLE_HEIGHT, -0.4), pitch(0)),
            _ => (xyz(side * 3.6, 6.4, -2.6), pitch(34)),
        };
        let hand = |side: f64| {
            let forward = -side * stride;
            let lift = 2.6 * forward.max(0.0) + 0.6 * forward.abs();
            xyz(side * (9.2 - 1.4 * forward), 0.4 + lift, 2.0 + 5.4 * forward)
        };
        let height = HIP_HEIGHT - 0.1 - 1.2 * stride.abs();
        Self {
            hips: shift(0.7 * pass, height, 0) * roll(3.0 * pass) * yaw(-9.0 * stride),
            spine: roll(-4.0 * pass) * pitch(6) * yaw(20.0 * stride),
            head_roll: 0,
            hands: [-1.0, 1.0].map(hand),
            ankles: [-1.0, 1.0].map(|side| leg(side).0),
            feet: [-1.0, 1.0].map(|side| yaw(side * 10.0) * leg(side).1),
            swing: xyz(1.5 * stride - 0.8 * pass, 0, -1.4 - 1.4 * pass.abs()),
        }
    }

    /// He falls backwards and to the viewer's left, so that the corpse lies across the frame.
    fn dying(action: Action) -> Self {
        match action {
            Action::Reel => Self {
                hips: shift(1, 21, 0) * roll(-3) * pitch(-6),
                spine: roll(9) * pitch(-20),
                head_roll: 0,
                hands: [xyz(-16, 19, 5), xyz(16, 8, 6)],
                ankles: [xyz(-5, ANKLE_HEIGHT, -4), xyz(7, 5, 6)],
                feet: [yaw(-30), yaw(30) * pitch(-15)],
                swing: xyz(2, 1, 3),
            },
            Action::Buckle => Self {
                hips: shift(1, 14.5, -2) * yaw(28) * roll(4),
                spine: roll(15) * pitch(4),
                head_roll: 0,
                hands: [xyz(-13, 2, 3), xyz(1, 8, 6)],
                ankles: [xyz(-5, 4, -6), xyz(9, ANKLE_HEIGHT, 2)],
                feet: [yaw(10) * pitch(50), yaw(50)],
                swing: xyz(-1, 0, -2),
            },
            Action::Topple => Self {
                hips: shift(1, 6.5, 0) * yaw(60) * pitch(-56),
                spine: yaw(-25) * pitch(4),
                head_roll: 45,
                hands: [xyz(-13, 4, -3), xyz(10, 17, 11)],
                ankles: [xyz(12, ANKLE_HEIGHT, 11), xyz(17, 6, 3)],
                feet: [yaw(55) * pitch(-25), yaw(75) * pitch(-35)],
                swing: DVec3::ZERO,
            },
            _ => Self {
                hips: shift(2, 3.6, 0) * yaw(84) * pitch(-90) * yaw(-18),
                spine: yaw(-8),
                head_roll: 90,
                hands: [xyz(-17, 11, 3), xyz(2, 5, 5.5)],
                ankles: [xyz(21, 2.4, 8), xyz(18, 2.4, -2)],
                feet: [yaw(84) * roll(45) * pitch(-65), yaw(90) * pitch(-30)],
                swing: DVec3::ZERO,
            },
        }
    }
}
