//! Tiles with holes, which hang across the openings of a sector map or just in front of its walls.

use super::heraldry::lantern_device;
use super::masonry::{ASHLAR, Bond};
use super::openings::surround;
use crate::canvas::{Canvas, Texel};
use crate::flat::{self, disc, oval, polygon, rect};
use crate::ink::Ramp::*;
use crate::noise::random;
use crate::space::xy;

fn empty(width: i32, height: i32) -> Canvas {
    Canvas::sized(width, height, |_| Texel::new(Clear.at(0.0), -2.0))
}

pub fn bars() -> Canvas {
    let mut bars = empty(16, 48);
    bars.bevel(&rect(6, -4, 10, 52), Steel.at(0.5), 1, 1);
    for top in [8, 37] {
        bars.plate(&rect(0, top, 16, top + 3), Steel.at(0.42), 2);
        bars.rivet(7, top, Steel.at(0.7));
    }
    bars
}

pub fn railing() -> Canvas {
    let mut rail = empty(32, 28);
    let rings = disc(xy(8, 11), 7).rim(1.6).and(disc(xy(24, 11), 7).rim(1.6));
    let posts = rect(0, 0, 1, 28).and(rect(15, 0, 17, 28)).and(rect(31, 0, 32, 28));
    rail.plate(&rings.and(posts).and(rect(0, 25, 32, 27)), Steel.at(0.36), 0);
    rail.bevel(&rect(-4, 0, 36, 3), Gold.at(0.66), 1, 1);
    rail
}

/// A merlon, and under it a course of stone on corbels. The embrasure's sill is row 24.
pub fn battlement() -> Canvas {
    let bond = Bond { courses: &[(12, &[12, 32, 52]), (12, &[2, 22, 42])], ..ASHLAR };
    let mut wall = Canvas::sized(64, 44, |point| bond.texel(point));
    wall.bevel(&rect(11, 0, 53, 4), Stone.at(0.8), 2, 1);
    wall.bevel(&rect(-4, 32, 68, 36), Stone.at(0.78), 2, 1);
    let gaps = rect(0, 0, 11, 24).and(rect(53, 0, 64, 24)).and(rect(0, 36, 64, 44));
    wall.plate(&gaps.and(rect(31, 8, 33, 20)), Clear.at(0.0), -1);
    for left in [4, 20, 36, 52] {
        let corbel = rect(left, 36, left + 8, 40).and(rect(left + 2, 40, left + 6, 44));
        wall.plate(&corbel, Stone.at(0.62), 0);
    }
    wall
}

/// Rounds the head of an opening that is two cells wide.
pub fn arch() -> Canvas {
    let mut wall = Canvas::sized(128, 32, |point| ASHLAR.texel(point % 64.0));
    let opening = oval(xy(64, 32), 63, 27);
    surround(&mut wall, &opening, xy(64, 64), 7.0);
    wall.plate(&opening, Clear.at(0.0), 0);
    wall
}

pub fn banner() -> Canvas {
    let mut flag = empty(32, 72);
    let cloth = polygon(&[[2, 2], [30, 2], [30, 72], [16, 62], [2, 72]]);
    flag.plate(&cloth, Red.at(0.66), 0);
    flag.paint(&cloth.grown(-2).rim(1.1).within(rect(0, 8, 32, 72)), Gold.at(0.74));
    flag.plate(&lantern_device().placed(xy(16, 32), 1.25), Gold.at(0.8), 0.5);
    flag.edit(&cloth, |point, texel| {
        texel.ink.tone += (0.04 + point.y / 900.0) * ((point.x - 16.0) / 1.6).sin();
    });
    flag.bevel(&rect(0, 0, 32, 3), Gold.at(0.6), 2, 1);
    flag
}

/// A window with a lamp behind it.
pub fn casement() -> Canvas {
    let mut window = empty(64, 36);
    let glass = flat::arch(xy(32, 16), 8.0, 3.0, 32.0);
    window.bevel(&glass.grown(4), Stone.at(0.74), 2, 1);
    window.edit(&glass, |point, texel| {
        let pane = random(point.x as i32 / 4, point.y as i32 / 5, 3);
        *texel = Texel::new(Flame.at(0.2 + point.y / 70.0 + 0.08 * pane), 0.0);
    });
    window.plate(&rect(31, 0, 33, 36).and(rect(0, 18, 64, 20)).within(glass), Wood.at(0.25), 1);
    window.bevel(&rect(18, 32, 46, 36), Stone.at(0.8), 3, 1);
    window
}
