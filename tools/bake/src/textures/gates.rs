//! A portcullis, and the winch that opens it from afar. A brass gear marks both.

use glam::DVec3;

use super::machinery::{gear, riveted};
use super::masonry::stone;
use super::timber::{Grain, board};
use crate::canvas::{Canvas, Texel};
use crate::flat::{disc, polygon, rect};
use crate::ink::{Ink, Ramp::*};
use crate::materials::{BRASS, SILVER, glossy};
use crate::model::Model;
use crate::noise::mottle;
use crate::solid::{ball, limb, ring, rod};
use crate::space::{heading, xy, xyz};

/// Hangs from the top of the wall down to `end`.
fn chain(model: &mut Model, x: i32, end: i32) {
    let metal = glossy(Steel.at(0.8), 0.8);
    for y in (end..70).step_by(7) {
        model.add(ring(xyz(x, y, 5), DVec3::Z, 1.7, 0.8).stretched(xyz(1, 1.3, 1)), metal);
        model.add(limb(xyz(x, y + 2, 6), 0.9, xyz(x, y + 5, 6), 0.9), metal);
    }
}

pub fn portcullis() -> Canvas {
    let mut gate =
        Canvas::from_fn(|point| Texel::new(Blue.at(0.04 + (point.y / 64.0).powi(3) * 0.2), -4.0));
    for top in [18, 33, 48] {
        gate.bevel(&rect(-4, top, 68, top + 4), Steel.at(0.46), 0, 1);
    }
    for x in (8..60).step_by(12) {
        let spike = polygon(&[[x - 4, 56], [x + 4, 56], [x, 65]]);
        gate.bevel(&rect(x - 3, 0, x + 3, 57).and(spike), Steel.at(0.6), 2, 1.5);
        for y in [19, 34, 49] {
            gate.rivet(x - 1, y, Steel.at(0.82));
        }
    }
    gate.edit_all(|point, texel| {
        let decay = mottle(point, 6, 2) + point.y / 110.0;
        if texel.ink.ramp == Steel && decay > 0.62 {
            texel.ink = Wood.at(texel.ink.tone * 0.9);
        }
    });
    riveted(&mut gate, [0, 0, 64, 11], Steel.at(0.52), 3.0);
    gate.plate(&rect(0, 0, 2, 64).and(rect(62, 0, 64, 64)), Steel.at(0.36), 3.5);
    gate.bevel(&disc(xy(32, 29), 15), Steel.at(0.5), 4, 1.5);
    gate.plate(&disc(xy(32, 29), 13), Steel.at(0.16), 3);
    gear(&mut gate, xy(32, 29), 9, Gold.at(0.68), 5.0);
    gate
}

pub fn switch() -> Canvas {
    winch(135, Flame.at(0.5))
}

pub fn switch_used() -> Canvas {
    winch(45, GreenEye.at(1.0))
}

/// `angle` is that of the handle, counter-clockwise from the right.
fn winch(angle: i32, lamp: Ink) -> Canvas {
    let mut wall = stone();
    let panel = rect(8, 12, 56, 58);
    wall.plate(&panel.grown(1), Wood.at(0.2), 1);
    for left in (8..56).step_by(12) {
        board(&mut wall, &rect(left, 12, left + 11, 58), Grain::Upright, 0.42, 2, left);
    }
    wall.plate(&panel.rim(2), Steel.at(0.5), 3);
    for (x, y) in [(11, 15), (51, 15), (11, 53), (51, 53)] {
        wall.rivet(x, y, Steel.at(0.75));
    }
    gear(&mut wall, xy(32, 42), 10, Gold.at(0.72), 4.5);
    wall.bevel(&disc(xy(32, 20), 5), Steel.at(0.6), 4, 1);
    wall.plate(&disc(xy(32, 20), 3.4), lamp, 4);
    wall.paint(&rect(30, 18, 32, 20), Flame.at(1.0));
    wall.mount(|model| {
        model.mirror(|model| chain(model, 13, 53));
        let along = |length: f64| xyz(0, 22, 9) + (heading(angle) * length).extend(0.0);
        model.add(limb(along(-4.0), 2.4, along(18.0), 1.8), SILVER);
        model.add(limb(along(19.0), 2.6, along(29.0), 3.3), glossy(Parchment.at(0.92), 0.5));
        model.add(rod(along(16.0), along(18.5), 3.2), BRASS);
        model.add(ball(along(0.0) + DVec3::Z, 3.4), SILVER);
    });
    wall
}
