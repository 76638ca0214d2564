//! Firearms at the scale of a figure. Each is gripped at the origin and points along z.

use glam::DVec3;

use crate::materials::{BLACK, BRASS, GUNMETAL, IRON, SILVER, WALNUT};
use crate::model::Model;
use crate::solid::{block, limb, ring, rod, slab};
use crate::space::{xyz, yaw};

pub const REVOLVER_MUZZLE: DVec3 = DVec3::new(0.0, 2.6, 10.0);
pub const RIFLE_MUZZLE: DVec3 = DVec3::new(0.0, 1.6, 26.0);

pub fn revolver(model: &mut Model) {
    model.add(limb(xyz(0, -2, -1.2), 1.2, xyz(0, 1, 0), 0.95), WALNUT);
    model.add(block(xyz(0, 2, 2), xyz(0.6, 1.5, 2.5), 0.4), GUNMETAL);
    model.add(rod(xyz(0, 2, 1.2), xyz(0, 2, 3.9), 1.45), SILVER);
    model.add(rod(xyz(0, 2.6, 3), REVOLVER_MUZZLE, 0.75), SILVER).bold();
    model.add(rod(xyz(0, 1.5, 4), xyz(0, 1.5, 7.5), 0.4), GUNMETAL);
    model.add(limb(xyz(0, 3, 0), 0.4, xyz(0, 4, -1), 0.35), GUNMETAL);
    model.add(block(xyz(0, 3.5, 9.2), xyz(0.2, 0.4, 0.4), 0.1), BRASS);
    model.add(ring(xyz(0, 0, 2), DVec3::X, 1.15, 0.3), BRASS);
}

fn stock(model: &mut Model) {
    let outline = [[-10.0, -3.4], [-3.0, -0.8], [2.0, -0.4], [2.0, 2.0], [-3.0, 1.2], [-10.0, 1.0]];
    model.place(yaw(-90), |model| {
        model.add(slab(&outline, 1.0, 0.8), WALNUT);
    });
    model.add(block(xyz(0, -1.2, -10), xyz(1, 2.3, 0.5), 0.3), BRASS);
    model.add(ring(xyz(0, -0.9, 1.6), DVec3::X, 1.2, 0.35), BRASS);
}

pub fn rifle(model: &mut Model) {
    stock(model);
    model.add(limb(xyz(0, 0.7, 2), 1.2, xyz(0, 0.8, 15), 0.9), WALNUT);
    model.add(rod(xyz(0, 1.6, 0), RIFLE_MUZZLE, 0.7), SILVER).bold();
    model.add(rod(xyz(0, 1.2, 14), xyz(0, 1.2, 15.4), 1.35), BRASS);
    model.add(rod(xyz(0, 3.4, 0), xyz(0, 3.4, 9), 0.9), BRASS);
    model.add(rod(RIFLE_MUZZLE - DVec3::Z, RIFLE_MUZZLE, 1.2), IRON);
    model.add(rod(RIFLE_MUZZLE, RIFLE_MUZZLE + DVec3::Z * 0.1, 0.6), BLACK);
}

pub fn scattergun(model: &mut Model) {
    stock(model);
    model.add(block(xyz(0, 1, 2.5), xyz(1.3, 1.5, 2.4), 0.5), BRASS);
    model.add(limb(xyz(0, 0, 6), 1.2, xyz(0, 0.1, 11.5), 1), WALNUT);
    // One barrel rides a little higher, so that both show from the side.
    for (x, y) in [(-0.8, 2.1), (0.8, 0.9)] {
        model.add(rod(xyz(x, y, 4), xyz(x, y, 19), 0.75), SILVER);
    }
}
