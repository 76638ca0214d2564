//! Walls that bear the arms of the keep: a gold lantern.

use super::masonry::{blue_stone, stone};
use crate::canvas::Canvas;
use crate::flat::{Flat, disc, polygon, rect};
use crate::ink::Ramp::*;
use crate::materials::{BRASS, IRON, SILVER, matte};
use crate::solid::{ball, limb, rod, slab};
use crate::space::{roll, shift, xy, xyz};

/// The device, 12 wide and 24 high, about its centre.
pub fn lantern_device() -> Flat {
    let cage = polygon(&[[-6, -3], [6, -3], [4, 8], [-4, 8]]);
    let roof = polygon(&[[-7, -3], [-2, -8], [2, -8], [7, -3]]);
    let flame = polygon(&[[0.0, -2.0], [2.0, 3.5], [1.0, 6.0], [-1.0, 6.0], [-2.0, 3.5]]);
    cage.rim(1.2).and(roof).and(flame).and(disc(xy(0, -10), 2.6).rim(1.3)).and(rect(-5, 8, 5, 10))
}

pub fn stone_banner() -> Canvas {
    let mut wall = stone();
    let cloth = polygon(&[[15, 4], [49, 4], [49, 49], [32, 61], [15, 49]]);
    wall.plate(&cloth, Red.at(0.62), 3.5);
    wall.paint(&cloth.grown(-2).rim(1.1).within(rect(0, 10, 64, 64)), Gold.at(0.74));
    let device = lantern_device().placed(xy(32, 31), 1.4);
    wall.paint(&device.placed(xy(1, 1), 1.0), Red.at(0.3));
    wall.plate(&device, Gold.at(0.76), 4);
    wall.edit(&cloth, |point, texel| {
        let fan = (point.x - 32.0) / (1.25 + point.y / 90.0);
        texel.ink.tone += (0.04 + point.y / 800.0) * fan.sin() - 0.003 * (point.x - 32.0);
    });
    wall.mount(|model| {
        model.add(rod(xyz(-22, 59, 3), xyz(22, 59, 3), 1.4), IRON);
        model.mirror(|model| {
            model.add(ball(xyz(22, 59, 3), 2.5), BRASS);
            for x in [5, 14] {
                model.add(rod(xyz(x - 2, 59, 3), xyz(x + 2, 59, 3), 2.3), matte(Red.at(0.66)));
            }
        });
    });
    wall
}

pub fn blue_stone_crest() -> Canvas {
    let mut wall = blue_stone();
    let shield = polygon(&[
        [18, 16],
        [26, 16],
        [32, 13],
        [38, 16],
        [46, 16],
        [46, 34],
        [42, 44],
        [32, 52],
        [22, 44],
        [18, 34],
    ]);
    wall.mount(|model| {
        model.mirror(|model| {
            model.place(shift(0, 32, 3) * roll(42), |model| {
                let blade = [[-2, 23], [2, 23], [2, -29], [0, -35], [-2, -29]];
                model
                    .add(slab(&blade, 1.0, 1.0), SILVER)
                    .patterned(|at, ink| ink.lightened(0.13 * at.x.signum() + 0.08));
                model.add(limb(xyz(-6, 23, 1), 1.3, xyz(6, 23, 1), 1.3), BRASS);
                model.add(rod(xyz(0, 23, 0), xyz(0, 31, 0), 1.4), matte(Wood.at(0.6)));
                model.add(ball(xyz(0, 32, 0), 2.2), BRASS);
            });
        });
    });
    wall.bevel(&shield.grown(1), Gold.at(0.72), 7, 1.5);
    wall.plate(&shield.grown(-1.6), Red.at(0.62), 6);
    wall.edit(&shield.grown(-1.6), |point, texel| texel.ink.tone -= 0.011 * (point.x - 32.0));
    wall.plate(&lantern_device().placed(xy(32, 32), 1.1), Gold.at(0.78), 7);
    wall
}
