//! Sliding doors, with their handles on the left, and the jamb that they slide into.

use super::heraldry::lantern_device;
use super::machinery::riveted;
use super::timber::{Grain, board, boarding};
use crate::canvas::{Canvas, Texel};
use crate::flat::{Flat, disc, polygon, rect};
use crate::ink::{Ink, Ramp::*};
use crate::materials::{BRASS, SILVER};
use crate::solid::{ball, limb, ring, rod};
use crate::space::{heading, xy, xyz};

pub fn wood() -> Canvas {
    let mut door = boarding(8, 0.7);
    let edging = rect(0, 0, 64, 64).rim(2);
    door.plate(&edging, Steel.at(0.36), 1);
    for y in [12, 52] {
        let strap = polygon(&[
            [5, y],
            [11, y - 5],
            [14, y - 3],
            [64, y - 3],
            [64, y + 3],
            [14, y + 3],
            [11, y + 5],
        ]);
        door.plate(&strap, Steel.at(0.42), 1.8);
        door.weather(&strap, 0.05, y);
        for x in (11..64).step_by(9) {
            door.rivet(x, y - 1, Steel.at(0.68));
        }
    }
    door.plate(&rect(27, 20, 45, 34), Steel.at(0.45), 1.8);
    door.plate(&rect(29, 22, 43, 32), Grey.at(0.05), -1);
    door.plate(&rect(32, 22, 34, 32).and(rect(38, 22, 40, 32)), Steel.at(0.55), 1);
    door.bevel(&polygon(&[[12, 23], [18, 30], [12, 37], [6, 30]]), Steel.at(0.4), 1.6, 1);
    door.mount(|model| {
        model.add(ring(xyz(-20, 28, 3), xyz(0, 0.2, 1), 5, 1.2), BRASS);
        model.add(ball(xyz(-20, 33.5, 3), 2.2), BRASS);
    });
    door
}

/// A frame round two sunken panels.
fn armoured(frame: Ink, panel: Ink) -> Canvas {
    let mut door = Canvas::plain(frame);
    riveted(&mut door, [6, 6, 58, 30], panel, -2.0);
    riveted(&mut door, [6, 34, 58, 58], panel, -2.0);
    door.weather(&rect(0, 0, 64, 64), 0.035, 3);
    door.plate(&rect(0, 0, 64, 64).rim(1), frame.scaled(0.5), -1);
    for along in (2..64).step_by(12).map(|along: i32| along.min(60)) {
        for (x, y) in [(along, 2), (along, 60), (2, along), (60, along)] {
            door.rivet(x, y, frame.lightened(0.12));
        }
    }
    door
}

pub fn iron() -> Canvas {
    let mut door = armoured(Steel.at(0.6), Teal.at(0.68));
    door.plate(&rect(22, 13, 42, 19), Steel.at(0.66), 0);
    door.plate(&rect(24, 15, 40, 17), Grey.at(0.05), -2);
    door.mount(|model| {
        let hub = xyz(-6, 29, 4);
        model.add(rod(xyz(-30, 29, 0), xyz(-6, 29, 0), 2), SILVER);
        model.add(rod(xyz(-28, 29, 0), xyz(-23, 29, 0), 3.4), BRASS);
        model.add(ring(hub, xyz(0, 0, 1), 9.5, 1.6), SILVER);
        for spoke in 0..4 {
            model.add(rod(hub, hub + (heading(45 + 90 * spoke) * 9.5).extend(0.0), 1.2), SILVER);
        }
        model.add(ball(hub, 3), BRASS);
    });
    door
}

pub fn gold() -> Canvas {
    locked(armoured(Wood.at(0.42), Red.at(0.46)), Gold.at(0.76))
}

pub fn silver() -> Canvas {
    locked(armoured(Steel.at(0.36), Blue.at(0.46)), Grey.at(0.8))
}

/// Bars a door with a padlock large enough to be recognised across a hall.
fn locked(mut door: Canvas, metal: Ink) -> Canvas {
    riveted(&mut door, [1, 29, 63, 35], metal.scaled(0.85), 1.5);
    for (x, y) in [(1, 1), (63, 1), (1, 63), (63, 63)] {
        let corner = Flat::new(move |point| (point - xy(x, y)).abs().element_sum() - 13.0);
        door.plate(&corner.within(rect(1, 1, 63, 63)), metal.scaled(0.9), 1.5);
        door.rivet(x + (32 - x) / 8 - 1, y + (32 - y) / 8 - 1, metal);
    }
    door.bevel(&disc(xy(32, 23), 9).and(rect(23, 23, 41, 30)).rim(4), metal, 4, 2);
    let body = disc(xy(32, 36), 14).within(rect(19, 26, 45, 64));
    door.bevel(&body, metal, 6, 2.5);
    door.edit(&body, |point, texel| {
        texel.ink.tone += 0.09 * ((point.x + point.y) / 4.0 - 2.0).cos();
    });
    let keyhole = disc(xy(32, 34), 3.2).and(polygon(&[[32, 32], [35, 44], [29, 44]]));
    door.plate(&keyhole, Grey.at(0.04), 3);
    door
}

/// The gate of the lift: a brass lattice under a lit arrow.
pub fn exit() -> Canvas {
    let mut door = armoured(Green.at(0.5), Green.at(0.42));
    let grille = rect(7, 20, 57, 45);
    door.edit(&grille, |point, texel| {
        *texel = Texel::new(Wood.at(0.36 - point.distance(xy(32, 20)) / 110.0), -4.0);
    });
    let lattice = Flat::new(|point| {
        let bar = |along: f64| (along.rem_euclid(10.0) - 5.0).abs() - 1.1;
        bar(point.x - 32.0 + point.y.floor() + 0.5).min(bar(point.x - 32.0 - point.y.floor() - 0.5))
    });
    door.plate(&lattice.within(grille.clone()), Gold.at(0.64), -0.5);
    door.plate(&grille.rim(2), Gold.at(0.7), 1);
    door.bevel(&rect(21, 2, 43, 19), Gold.at(0.7), 2.5, 1);
    door.plate(&rect(23, 4, 41, 17), Green.at(0.14), 1.5);
    door.paint(
        &polygon(&[[32, 4], [39, 11], [25, 11]]).and(rect(29, 11, 35, 16)),
        GreenEye.at(1.0),
    );
    door.plate(&lantern_device().placed(xy(32, 53), 0.55), Gold.at(0.72), -1);
    door.mount(|model| {
        model.add(limb(xyz(-27.5, 25, 3), 1.7, xyz(-27.5, 38, 3), 1.7), SILVER);
    });
    door
}

pub fn jamb() -> Canvas {
    let mut wall = Canvas::plain(Steel.at(0.2));
    for (left, seed) in [(0, 1), (44, 2)] {
        board(&mut wall, &rect(left, 0, left + 20, 64), Grain::Upright, 0.54, 0.5, seed);
        for top in [7, 51] {
            riveted(&mut wall, [left, top, left + 20, top + 6], Steel.at(0.46), 2.0);
        }
    }
    wall.bevel(&rect(20, -9, 44, 73), Steel.at(0.58), 3, 1.5);
    wall.weather(&rect(20, 0, 44, 64), 0.05, 1);
    wall.plate(&rect(27, 0, 37, 64), Gold.at(0.58), 3.6);
    wall.plate(&rect(29, 0, 35, 64), Steel.at(0.08), 0);
    for y in (3..64).step_by(8) {
        wall.rivet(23, y, Steel.at(0.72));
        wall.rivet(39, y, Steel.at(0.72));
    }
    wall
}
