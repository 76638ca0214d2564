//! What the player does with no weapon: throw a coin, pinch out a flame, drag a body.

use glam::DVec3;

use super::glove::open_hand;
use crate::ink::Ramp::*;
use crate::materials::{FLESH, GOLD, glossy, matte};
use crate::model::Model;
use crate::noise::swell;
use crate::solid::{ball, cone, egg, limb, ring, rod};
use crate::space::{heading, pitch, roll, scale, shift, xy, xyz, yaw};

/// Tips of the thumb: against the bent forefinger, a little way from it, and spread.
const PINCHING: DVec3 = DVec3::new(-6.0, 7.0, -11.5);
const PARTED: DVec3 = DVec3::new(-7.0, 3.5, -13.5);
const SPREAD: DVec3 = DVec3::new(-15.0, 4.0, -5.0);

/// The coin is drawn back, and let go.
pub fn throw(model: &mut Model, frame: usize) {
    let (posed, curls, thumb) = [
        (shift(12, -40, -78) * roll(-14) * yaw(72), [33, 52, 58, 62], PINCHING),
        (shift(3, -33, -102) * roll(10) * pitch(-24) * yaw(10), [2, 0, 3, 6], SPREAD),
    ][frame];
    open_hand(model, posed, curls, thumb);
    if frame == 0 {
        model.place(posed * shift(-6.5, 10.5, -15) * yaw(-80), |model| {
            model.add(rod(xyz(0, 0, -0.5), xyz(0, 0, 0.5), 4), GOLD);
            model.add(ring(DVec3::ZERO, DVec3::Z, 4, 0.8), GOLD);
            model.add(egg(DVec3::ZERO, xyz(1.7, 2, 1.3)), GOLD);
        });
    }
}

/// The hand opens round the wick, and pinches it.
pub fn snuff(model: &mut Model, frame: usize) {
    let (posed, curls, thumb) = [
        (shift(9, -30, -94) * pitch(-8) * yaw(70), [20, 48, 56, 62], PARTED),
        (shift(9, -28, -96) * pitch(-8) * yaw(72), [37, 54, 60, 64], PINCHING),
    ][frame];
    open_hand(model, posed, curls, thumb);
    if frame == 1 {
        let wick = posed.transform_point3(xyz(-6, 9, -13));
        for (angle, reach) in [(105, 7.0), (140, 4.5), (165, 8.0), (205, 5.0)] {
            let spark = ball(wick + (heading(angle) * reach).extend(0.0), 0.55);
            model.add(spark, matte(Flame.at(1.2 - reach / 9.0))).bold();
        }
    }
}

/// A guard from behind, with his head sunk and both hands on his collar.
pub fn drag(model: &mut Model) {
    model.place(shift(0, -66, -132) * pitch(8), |model| {
        let cloth = matte(Steel.at(0.42));
        let back = egg(xyz(0, -6, 0), xyz(29, 18, 13));
        model.add(back.embossed(0.5, |at| (at.x.atan2(14.0 - at.y) * 13.0).sin()), cloth);
        model.mirror(|model| {
            model.add(limb(xyz(24, -4, -2), 7.5, xyz(27, -30, -6), 6.5), matte(Red.at(0.55)));
        });
        let collar = cone(xyz(0, 7, 2), 10.5, xyz(0, 16, 4), 12);
        model.add(collar.without(rod(xyz(0, 6, 1), xyz(0, 20, 3), 9.5)), matte(Steel.at(0.58)));
        model.place(shift(0, 9, -3) * roll(26) * pitch(-30), |model| {
            model.add(limb(DVec3::ZERO, 6.5, xyz(0, 10, 0), 6.2), FLESH);
            let hair = glossy(Wood.at(0.4), 0.3);
            model
                .add(egg(xyz(0, 17, 1), xyz(11, 12, 12)), hair)
                .patterned(|at, ink| ink.lightened(0.12 * swell(xy(at.x, at.y), 56, 7, 1)));
            model.mirror(|model| {
                model.add(egg(xyz(10.3, 15, -1), xyz(1.8, 3.4, 2.4)), FLESH);
            });
        });
    });
    model.mirror(|model| {
        let posed = shift(14, -57, -120) * roll(30) * pitch(-26) * yaw(22) * scale(0.85);
        open_hand(model, posed, [52, 54, 56, 58], xyz(-9, 4, -6));
    });
}
