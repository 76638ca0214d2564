//! The prisoner: the player's sister, barefoot in a plain shift, with her wrists chained to a ball.

use super::Action;
use super::cloth::{Drape, blend, sleeve};
use super::heads::PRISONER;
use super::pose::Pose;
use super::skeleton::Skeleton;
use super::stencil::Stamp;
use crate::ink::Ramp::*;
use crate::materials::{FLESH, IRON, LEATHER, Material, matte};
use crate::model::Model;
use crate::solid::{ball, cone, egg, limb, rod};
use crate::space::{scale, xy, xyz};

const SHIFT: Material = matte(Stone.at(0.98));
const BLACK_IRON: Material = matte(Steel.at(0.28));
const SIZE: f64 = 0.92;

pub fn build(model: &mut Model) -> Vec<Stamp> {
    let stand = Pose::of(Action::Stand);
    let hands = [xyz(-3.6, 2, 5.5), xyz(3.6, 1.5, 5.5)];
    let ankles = [xyz(-2, 1.8, 0), xyz(2.8, 1.8, 2)];
    let skeleton = Skeleton::new(Pose { hands, ankles, ..stand }, 5.0, 2.4);
    model.place(scale(SIZE), |model| {
        model.place(skeleton.trunk, bodice);
        let skirt = Drape {
            top: xy(4, 2.8),
            hem: xy(8.4, 5.4),
            length: 20.0,
            flare: 0.55,
            opening: [0.0, 0.0],
            folds: 10.0,
            swing: xyz(1, 0, 0),
            trim: Some(Stone.at(0.7)),
        };
        skeleton.skirt(model, skirt, SHIFT);
        limbs(model, &skeleton);
        chains(model, &skeleton);
    });
    vec![PRISONER.at((skeleton.head - xyz(0, 1, 0)) * SIZE, 0)]
}

fn bodice(model: &mut Model) {
    let chest = egg(xyz(0, 11.5, 0.2), xyz(4.8, 4.6, 3.3));
    let waist = egg(xyz(0, 6, 0), xyz(3.8, 4, 2.7));
    model.add(blend([chest, waist], 1.0), SHIFT).patterned(|at, ink| match at.y {
        5.0..6.4 => LEATHER.ink,
        _ if at.y > 13.2 + 0.3 * at.x * at.x => FLESH.ink,
        _ => ink,
    });
    model.add(limb(xyz(0, 15, 0.3), 1.5, xyz(0, 19, 0.5), 1.3), FLESH);
}

fn limbs(model: &mut Model, skeleton: &Skeleton) {
    for arm @ [shoulder, elbow, wrist] in skeleton.arms {
        sleeve(model, arm, [1.3, 1.2, 1.1], FLESH);
        model.add(limb(shoulder, 1.7, shoulder.lerp(elbow, 0.5), 1.8), SHIFT);
        model.add(rod(elbow.lerp(wrist, 0.6), elbow.lerp(wrist, 0.85), 1.6), IRON);
    }
    for ([_, knee, ankle], foot) in skeleton.legs.into_iter().zip(skeleton.feet) {
        model.add(cone(knee, 1.8, ankle, 1.1), FLESH);
        model.place(foot, |model| {
            model.add(limb(xyz(0, -0.6, 0), 1.2, xyz(0, -1, 3), 1), FLESH);
        });
    }
}

/// One chain hangs between her wrists, and another from that to the ball.
fn chains(model: &mut Model, skeleton: &Skeleton) {
    let [right, left] = skeleton.arms.map(|[_, elbow, wrist]| elbow.lerp(wrist, 0.8).with_z(7.5));
    let (middle, weight) = (right.midpoint(left) - xyz(0, 8, 0), xyz(13, 3.8, 6));
    for (from, to, links) in [(right, middle, 5), (left, middle, 5), (middle, weight, 10)] {
        for link in 0..=links {
            let along = f64::from(link) / f64::from(links);
            let sag = f64::from(links) * along * (1.0 - along);
            let (radius, metal) = if link % 2 == 0 { (0.75, BLACK_IRON) } else { (0.5, IRON) };
            model.add(ball(from.lerp(to, along) - xyz(0, sag, 0), radius), metal).bold();
        }
    }
    model.add(ball(weight, 3.6), IRON);
}
