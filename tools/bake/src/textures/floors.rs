//! Floors and ceilings: broad shapes and quiet surfaces, which tile both ways.

use super::machinery::riveted;
use super::masonry::{ASHLAR, Bond};
use super::timber::{Grain, board, boarding, grain};
use crate::canvas::{Canvas, Texel};
use crate::flat::{Flat, disc, rect, star};
use crate::ink::Ramp::*;
use crate::noise::{mottle, random, shard, speckle, swell};
use crate::space::xy;

pub fn flagstone() -> Canvas {
    Bond {
        courses: &[(24, &[5, 39]), (18, &[20, 54]), (22, &[8, 33])],
        block: Stone.at(0.6),
        mortar: Stone.at(0.43),
        variety: 0.05,
        wear: 2.0,
        roughness: 0.7,
    }
    .lay()
}

pub fn cobble() -> Canvas {
    Canvas::from_fn(|point| {
        let cobble = shard(point, 5, 6, 0.22, 4);
        let dome = 0.0017 * cobble.from_centre.length_squared();
        if cobble.to_edge < 0.3 + 5.0 * dome {
            return Texel::new(Steel.at(0.42), 0.0);
        }
        let tone = 0.62 + 0.05 * random(cobble.id, 0, 1) + 0.02 * mottle(point, 8, 1) - dome;
        Texel::new(Steel.at(tone), 0.55 * cobble.to_edge.min(3.0))
    })
}

pub fn planks() -> Canvas {
    let mut floor = Canvas::from_fn(|_| Texel::new(Wood.at(0.44), -0.7));
    for (left, joint) in [(0, 9), (13, 41), (26, 22), (39, 55), (52, 31)] {
        let plank = rect(left, 0, (left + 12).min(63), 64).without(rect(0, joint, 64, joint + 1));
        board(&mut floor, &plank, Grain::Upright, 0.6, 0, left);
        for (x, y) in [(2, -3), (9, -3), (2, 3), (9, 3)] {
            floor.paint(&rect(left + x, joint + y, left + x + 1, joint + y + 1), Wood.at(0.42));
        }
    }
    floor
}

pub fn checker() -> Canvas {
    Canvas::from_fn(|point| {
        let square = (point / 32.0).as_ivec2();
        let vein = (1.0 - 9.0 * mottle(point, 3, square.x + 2 * square.y).abs()).max(0.0);
        let cloud = 0.025 * mottle(point, 6, 7);
        let ink = if square.x == square.y {
            Stone.at(0.78 - 0.06 * vein)
        } else {
            Teal.at(0.44 + 0.08 * vein)
        };
        Texel::new(
            ink.lightened(cloud),
            if (point % 32.0).max_element() > 31.0 { -0.8 } else { 0.0 },
        )
    })
}

pub fn carpet() -> Canvas {
    let mut floor = Canvas::plain(Red.at(0.5));
    let lozenge = |size: f64| Flat::new(move |point| (point - 32.0).abs().element_sum() - size);
    floor.paint(&lozenge(30.5), Red.at(0.4));
    floor.paint(&lozenge(30.5).rim(3), Brick.at(0.6));
    floor.paint(&lozenge(22.5).rim(2), Red.at(0.53));
    floor.paint(&star(&[13.0, 9.0].repeat(4), 5.5).placed(xy(32, 32), 1.0), Gold.at(0.46));
    floor.paint(&disc(xy(32, 32), 3.5), Red.at(0.45));
    for (x, y) in [(0, 0), (64, 0), (0, 64), (64, 64)] {
        floor.paint(&star(&[17.0; 4], 8.0).placed(xy(x, y), 1.0), Violet.at(0.45));
        floor.paint(&disc(xy(x, y), 4), Brick.at(0.6));
    }
    floor.weather(&rect(0, 0, 64, 64), 0.03, 1);
    floor
}

/// Its bright tread warns, in dim light too, that it is loud.
pub fn plate() -> Canvas {
    let mut floor = Canvas::from_fn(|_| Texel::new(Steel.at(0.36), -1.0));
    riveted(&mut floor, [0, 0, 63, 63], Steel.at(0.54), 0.0);
    floor.edit(&rect(8, 8, 56, 56), |point, texel| {
        let (square, local) = ((point / 8.0).as_ivec2(), point % 8.0 - 4.0);
        let slant = if (square.x + square.y) % 2 == 0 { 1.0 } else { -1.0 };
        if (local.x - slant * local.y).abs() < 1.1 && local.length() < 3.0 {
            *texel = Texel::new(texel.ink.lightened(0.26), 1.2);
        }
    });
    floor
}

/// Bright bars over a black pit, which show in the dimmest light.
pub fn grate() -> Canvas {
    let mut floor =
        Canvas::from_fn(|point| Texel::new(Steel.at(0.1 + 0.05 * mottle(point, 4, 1)), -3.0));
    for at in (10..56).step_by(10) {
        floor.plate(&rect(0, at, 64, at + 4), Steel.at(0.58), -1);
    }
    for at in (10..56).step_by(10) {
        floor.plate(&rect(at, 0, at + 4, 64), Steel.at(0.76), 0);
    }
    floor.plate(&rect(0, 0, 64, 64).rim(4), Steel.at(0.66), 1);
    floor.weather(&rect(0, 0, 64, 64), 0.05, 2);
    for along in [1, 21, 41, 61] {
        for (x, y) in [(along, 1), (along, 61), (1, along), (61, along)] {
            floor.rivet(x, y, Gold.at(0.7));
        }
    }
    floor
}

pub fn dirt() -> Canvas {
    Canvas::from_fn(|point| {
        let pebble = shard(point, 7, 8, 0.45, 5);
        let rise = 3.6 * random(pebble.id, 0, 3) - 0.7 - (pebble.from_centre * xy(0.8, 1)).length();
        if rise > 0.0 {
            return Texel::new(Stone.at(0.53), 0.6 + 0.6 * rise);
        }
        let tone = 0.46 + 0.06 * mottle(point, 4, 2) + 0.02 * speckle(point, 1);
        Texel::new(Parchment.at(tone), 0.8 * mottle(point, 8, 3))
    })
}

pub fn ceiling_beams() -> Canvas {
    let mut ceiling = boarding(16, 0.46);
    for top in [9, 41] {
        let beam = rect(-9, top, 73, top + 13);
        ceiling.bevel(&beam, Wood.at(0.58), 5, 2);
        grain(&mut ceiling, &beam, Grain::Level, top);
    }
    ceiling
}

pub fn ceiling_stone() -> Canvas {
    let courses = &[(16, &[6, 38] as &[i32]), (16, &[22, 54])];
    Bond {
        courses,
        block: Stone.at(0.5),
        mortar: Stone.at(0.36),
        variety: 0.04,
        roughness: 0.6,
        ..ASHLAR
    }
    .lay()
}

pub fn ceiling_coffer() -> Canvas {
    let mut ceiling = Canvas::plain(Wood.at(0.52));
    grain(&mut ceiling, &rect(0, 0, 64, 64), Grain::Level, 1);
    let coffer = rect(6, 6, 58, 58);
    ceiling.plate(&coffer, Gold.at(0.52), -1);
    ceiling.plate(&coffer.grown(-2), Wood.at(0.44), -2.5);
    ceiling.plate(&coffer.grown(-6), Blue.at(0.44), -5);
    ceiling.weather(&coffer, 0.03, 2);
    ceiling.bevel(
        &star(&[15.0, 10.0].repeat(4), 5.0).placed(xy(32, 32), 1.0),
        Gold.at(0.56),
        -2,
        3,
    );
    ceiling.bevel(&disc(xy(32, 32), 3.5), Gold.at(0.64), 0, 2);
    ceiling
}

pub fn ceiling_iron() -> Canvas {
    let mut ceiling = Canvas::from_fn(|point| {
        let corrugation = (point.x / 16.0 * std::f64::consts::TAU).sin();
        Texel::new(Steel.at(0.4 + 0.03 * corrugation + 0.03 * swell(point, 8, 3, 1)), corrugation)
    });
    riveted(&mut ceiling, [0, 22, 64, 42], Steel.at(0.5), 4.0);
    ceiling.plate(&rect(0, 29, 64, 35), Steel.at(0.54), 5.5);
    ceiling
}
