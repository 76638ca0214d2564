//! The skull that turns up in cells, cages and corners.

use crate::materials::{BLACK, BONE};
use crate::model::Model;
use crate::solid::{ball, block, egg};
use crate::space::xyz;

/// It looks at the viewer, is about eight pixels tall and is centred on the origin.
pub fn skull(model: &mut Model) {
    model.add(egg(xyz(0, 1, 0), xyz(3.6, 3.3, 3.6)), BONE);
    model.add(block(xyz(0, -2.4, 1.2), xyz(2.1, 1.7, 1.9), 0.8), BONE).patterned(|at, ink| {
        if at.y < -2.4 && at.x.rem_euclid(2.0) < 1.0 { ink.scaled(0.55) } else { ink }
    });
    model.mirror(|model| {
        model.add(ball(xyz(1.5, 0.2, 2.7), 1.1), BLACK).bold();
    });
    model.add(ball(xyz(0, -1.5, 2.9), 0.55), BLACK);
}
