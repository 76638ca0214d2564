//! Boards, panelling and the half-timbered wall.

use glam::Vec2Swizzles;

use super::masonry::{BRICKWORK, crack};
use crate::canvas::{Canvas, Texel};
use crate::flat::{Flat, rect, stroke};
use crate::ink::Ramp::*;
use crate::noise::{mottle, random, swell};
use crate::space::{Number, xy};

#[derive(Clone, Copy)]
pub enum Grain {
    Upright,
    Level,
}

/// Draws the figure of sawn wood over whatever is in `shape`.
pub fn grain(wall: &mut Canvas, shape: &Flat, grain: Grain, seed: i32) {
    wall.edit(shape, |point, texel| {
        let point = match grain {
            Grain::Upright => point,
            Grain::Level => point.yx(),
        };
        let wavy = point + xy(1.8 * swell(point, 4, 3, seed), 0);
        let vein = if swell(wavy, 24, 2, seed + 1).abs() < 0.13 { -0.06 } else { 0.0 };
        texel.ink.tone +=
            0.035 * swell(wavy, 40, 3, seed + 2) + 0.03 * swell(wavy, 8, 2, seed) + vein;
    });
}

/// A piece of wood, cut from its own part of the tree.
pub fn board(
    wall: &mut Canvas,
    shape: &Flat,
    run: Grain,
    tone: f64,
    height: impl Number,
    seed: i32,
) {
    wall.plate(shape, Wood.at(tone + 0.04 * random(seed, 0, 0)), height);
    grain(wall, shape, run, seed * 3);
}

/// Upright boards of this width, with a gap after each.
pub fn boarding(width: i32, tone: f64) -> Canvas {
    let mut wall = Canvas::from_fn(|_| Texel::new(Wood.at(tone * 0.55), -0.9));
    for left in (0..64).step_by(width as usize) {
        board(&mut wall, &rect(left, 0, left + width - 1, 64), Grain::Upright, tone, 0, left);
    }
    wall
}

fn raised_panel(wall: &mut Canvas, outline: &Flat, seed: i32) {
    wall.plate(outline, Wood.at(0.36), -1.8);
    wall.bevel(&outline.grown(-2), Wood.at(0.74), 0, 2.5);
    grain(wall, outline, Grain::Upright, seed);
}

pub fn wood_panel() -> Canvas {
    let mut wall = Canvas::plain(Wood.at(0.6));
    grain(&mut wall, &rect(0, 0, 64, 64), Grain::Upright, 1);
    for left in [4, 36] {
        raised_panel(&mut wall, &rect(left, 8, left + 24, 41), left);
        raised_panel(&mut wall, &rect(left, 48, left + 24, 58), left + 1);
    }
    board(&mut wall, &rect(0, 0, 64, 4), Grain::Level, 0.56, 2, 2);
    wall.plate(&rect(0, 4, 64, 5), Gold.at(0.8), 2);
    board(&mut wall, &rect(0, 43, 64, 46), Grain::Level, 0.74, 1.6, 3);
    board(&mut wall, &rect(0, 60, 64, 64), Grain::Level, 0.46, 1.4, 4);
    wall
}

pub fn plaster() -> Canvas {
    let mut wall = Canvas::from_fn(|point| {
        let damp = 0.13 * (point.y / 42.0).powi(3) * (1.0 + swell(point, 12, 2, 4));
        Texel::new(
            Parchment.at(0.86 + 0.04 * mottle(point, 5, 1) - damp),
            0.25 * mottle(point, 8, 2),
        )
    });
    wall.edit(&rect(0, 42, 64, 64), |point, texel| *texel = BRICKWORK.texel(point - xy(0, 2)));
    crack(&mut wall, &[[50, 38], [47, 33], [49, 29], [46, 25]]);
    for (from, to) in [([0, 23], [19, 3]), ([64, 23], [45, 3])] {
        board(&mut wall, &stroke(&[from, to], 5), Grain::Upright, 0.52, 1.6, 5);
    }
    board(&mut wall, &rect(0, 38, 64, 42), Grain::Level, 0.56, 1.8, 9);
    board(&mut wall, &rect(0, 0, 4, 64).and(rect(60, 0, 64, 64)), Grain::Upright, 0.54, 2.4, 6);
    board(&mut wall, &rect(0, 0, 64, 6), Grain::Level, 0.52, 3.2, 7);
    board(&mut wall, &rect(0, 58, 64, 64), Grain::Level, 0.44, 3.2, 8);
    for (x, y) in [(15, 2), (47, 2), (1, 60), (61, 60)] {
        wall.rivet(x, y, Steel.at(0.5));
    }
    wall
}
