//! The orchard and the smithy.

use glam::DVec3;

use crate::ink::{Ink, Ramp::*};
use crate::materials::{IRON, OAK, glossy, matte};
use crate::model::Model;
use crate::noise::{random, swell};
use crate::solid::{block, cone, egg, lathe, limb, ring, rod, slab};
use crate::space::{heading, roll, shift, xy, xyz, yaw};

fn bark(at: DVec3, ink: Ink) -> Ink {
    ink.lightened(0.12 * swell(xy(at.x, at.y), 36, 6, 3))
}

/// A cherry in blossom, which is pale enough to show against a hedge at night.
pub fn tree(model: &mut Model) {
    let boughs = [
        (xyz(0, 2, 0), 4.6, xyz(-1.5, 14, 0), 3.3),
        (xyz(-1.5, 14, 0), 3.3, xyz(1, 25, 0), 3.1),
        (xyz(1, 25, 0), 2.8, xyz(12, 37, 0), 1.5),
        (xyz(0, 23, 0), 2.6, xyz(-13, 37, 2), 1.4),
        (xyz(1, 25, 0), 2.4, xyz(-1, 42, -2), 1.6),
        (xyz(-1, 5, 0), 2.6, xyz(-9, 0.5, 1), 1.0),
        (xyz(1, 5, 0), 2.6, xyz(9, 0.5, 0), 1.0),
        (xyz(1, 4, 1), 2.4, xyz(3, 0.5, 7), 1.0),
    ];
    for (from, thick, to, thin) in boughs {
        model.add(limb(from, thick, to, thin), matte(Wood.at(0.56))).patterned(bark);
    }
    let clumps = [
        (-19, 39, 0),
        (19, 40, 0),
        (-12, 49, -2),
        (12, 50, -2),
        (0, 51, 0),
        (-7, 42, 8),
        (8, 43, 8),
    ];
    for (clump, (x, y, z)) in (0..).zip(clumps) {
        let centre = xyz(x, y - 1, z);
        model.add(egg(centre, xyz(8, 6, 7)), matte(Brick.at(0.5)));
        for leaf in 0..46 {
            // A sunflower's spiral, over the half that faces the viewer.
            let spread = (f64::from(leaf) / 45.0).sqrt();
            let flat = heading(137.5 * f64::from(leaf + clump)) * spread;
            let at = centre + flat.extend((1.0 - spread * spread).sqrt()) * xyz(9, 7, 7.5);
            let ink = match random(leaf, clump, 3) {
                ..-0.8 => Green.at(0.7),
                ..0.35 => Skin.at(0.92),
                _ => Grey.at(0.92),
            };
            let tone = 0.14 * flat.dot(xy(-0.4, 1)) + 0.04 * random(leaf, clump, 1);
            model.place(shift(at.x, at.y, at.z) * roll(70.0 * random(leaf, clump, 2)), |model| {
                model.add(egg(DVec3::ZERO, xyz(2, 1.6, 1)), matte(ink.lightened(tone)));
            });
        }
    }
}

/// On a stump, with a hammer against it.
pub fn anvil(model: &mut Model) {
    model.add(lathe(&[[11.5, 0.0], [10.0, 3.0], [9.5, 12.0]]).pleated(15, 0.35), OAK).patterned(
        |at, ink| {
            let rings = 0.08 + 0.06 * (xy(at.x, at.z).length() * 2.4).sin();
            if at.y > 11.6 { ink.lightened(rings) } else { bark(at, ink.scaled(0.75)) }
        },
    );
    model.add(ring(xyz(0, 8, 0), DVec3::Y, 9.7, 0.9), IRON);
    let steel = glossy(Steel.at(0.56), 0.8);
    model.place(yaw(10), |model| {
        let side = [
            [-8.0, 12.0],
            [8.0, 12.0],
            [8.0, 14.5],
            [4.0, 17.0],
            [4.0, 20.0],
            [8.0, 23.0],
            [15.0, 24.5],
            [15.0, 27.0],
            [-7.0, 27.0],
            [-7.0, 22.0],
            [-4.0, 20.0],
            [-4.0, 17.0],
            [-8.0, 14.5],
        ];
        model.add(slab(&side, 4.5, 0.7), steel);
        model.add(block(xyz(4, 27, 0), xyz(11.2, 0.8, 4.7), 0.4), glossy(Steel.at(0.9), 1.0));
        model.add(cone(xyz(-6, 23.5, 0), 3.3, xyz(-20, 25.8, 0), 0.6), steel);
    });
    model.add(rod(xyz(16, 3, 6), xyz(10, 19, 5), 1), matte(Wood.at(0.9)));
    model.place(shift(16, 3, 6) * roll(18), |model| {
        model.add(block(DVec3::ZERO, xyz(4.2, 2.2, 2.2), 0.6), steel);
    });
}
