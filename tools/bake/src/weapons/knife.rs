//! The knife: held ready, drawn back, thrust and recovered.

use super::glove::fist;
use crate::ink::Ramp::*;
use crate::materials::{BLACK_LEATHER, BRASS, glossy};
use crate::model::Model;
use crate::solid::{ball, block, limb, rod, slab};
use crate::space::{pitch, roll, shift, xyz, yaw};

pub fn build(model: &mut Model, frame: usize) {
    let held = [
        shift(6, -46, -90) * roll(20) * pitch(-24) * yaw(38),
        shift(8, -50, -84) * roll(2) * pitch(-10) * yaw(48),
        shift(2, -40, -104) * roll(14) * pitch(-50) * yaw(30),
        shift(2, -42, -96) * roll(38) * pitch(-36) * yaw(34),
    ][frame];
    fist(model, held);
    model.place(held, |model| {
        model.add(rod(xyz(0, -11, 0), xyz(0, 10, 0), 2.8), BLACK_LEATHER);
        model.add(ball(xyz(0, -11.5, 0), 3.3), BRASS);
        model.place(yaw(-42), blade);
    });
}

fn blade(model: &mut Model) {
    model.add(block(xyz(0, 10, 0), xyz(4.5, 1, 2.6), 0.9), BRASS);
    for side in [-1, 1] {
        let tip = xyz(side * 7, 10 - side, 0);
        model.add(limb(xyz(0, 10, 0), 1.1, tip, 0.9), BRASS);
        model.add(ball(tip, 1.4), BRASS);
    }
    let outline = [
        [3.0, 10.0],
        [3.0, 29.0],
        [1.8, 34.0],
        [2.2, 41.0],
        [-1.8, 36.0],
        [-3.7, 29.0],
        [-3.7, 13.0],
        [-2.6, 10.0],
    ];
    model.add(slab(&outline, 0.6, 0.2), glossy(Steel.at(0.7), 0.4)).patterned(|at, ink| {
        let ground_edge = at.x < -1.4 + ((at.y - 26.0).max(0.0) / 7.5).powi(2);
        let fuller = (0.4..1.5).contains(&at.x) && (13.0..27.0).contains(&at.y);
        let gleam = 0.1 * ((at.y + at.x * 1.5) / 2.6).sin();
        ink.lightened(
            gleam
                + if ground_edge {
                    0.3
                } else if fuller {
                    -0.26
                } else {
                    0.0
                },
        )
    });
}
