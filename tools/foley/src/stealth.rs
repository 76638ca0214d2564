//! A thief's work: footsteps, lamps, coins and the cosh, and the bell that answers them.

use crate::Recipe;
use crate::clip::{Clip, layers};
use crate::materials::{bell, chime, crunch, iron, jingle, rustle, steam, thud, tick, wood};

pub const RECIPES: &[Recipe] = &[
    ("step_loud", 0.6, step_loud),
    ("step_quiet", 0.27, step_quiet),
    ("lamp_out", 0.55, lamp_out),
    ("lamp_light", 0.6, lamp_light),
    ("coin_throw", 0.35, coin_throw),
    ("coin_land", 0.8, coin_land),
    ("cosh", 0.8, cosh),
    ("body_drop", 0.65, body_drop),
    ("bell", 1.0, alarm),
];

/// A hard heel that rings, and grit under the sole. It serves for plate, tiles and gravel.
fn step_loud() -> Clip {
    layers([
        (0.0, 0.7, thud(130.0, 0.07)),
        (0.0, 1.0, iron(430.0, 0.16)),
        (0.01, 0.6, crunch(0.15, 2400.0).dying()),
        (0.06, 0.45, tick(1700.0, 0.05)),
    ])
    .driven(2.2)
    .in_hall(0.28, 0.3)
}

/// No heel: the sole presses down, and brushes the pile.
fn step_quiet() -> Clip {
    let press = Clip::noise(0.07).below(&[260.0]).shaped(&[0.0, 1.0, 0.3, 0.1, 0.0]);
    let brush = Clip::noise(0.11).around(&[800.0, 500.0], 1.2).shaped(&[0.0, 1.0, 0.4, 0.0]);
    layers([(0.0, 1.0, press), (0.01, 0.14, brush)])
}

/// The flame gutters and collapses, and the wick hisses.
fn lamp_out() -> Clip {
    let gutter = Clip::noise(0.22).below(&[1300.0, 600.0, 160.0]).fluttering(&[42.0, 24.0], 0.7);
    layers([
        (0.0, 1.0, gutter.shaped(&[0.0, 0.8, 1.0, 0.4, 0.0])),
        (0.07, 0.6, Clip::sine(0.16, &[170.0, 90.0, 55.0]).shaped(&[0.0, 1.0, 0.4, 0.0])),
        (
            0.09,
            0.6,
            steam(0.45, &[4200.0, 3400.0, 2700.0]).shaped(&[0.0, 1.0, 0.6, 0.3, 0.12, 0.0]),
        ),
        (0.14, 0.35, crunch(0.3, 3200.0).dying()),
    ])
    .in_hall(0.2, 0.12)
}

/// A match is struck and flares, and the oil catches.
fn lamp_light() -> Clip {
    let blaze =
        Clip::noise(0.5).below(&[140.0, 700.0, 480.0, 300.0]).fluttering(&[17.0, 11.0], 0.4);
    layers([
        (0.0, 0.8, crunch(0.1, 2600.0).shaped(&[0.3, 0.7, 1.0])),
        (0.1, 0.55, steam(0.3, &[3600.0, 2000.0]).dying()),
        (0.2, 1.0, blaze.shaped(&[0.0, 1.0, 0.8, 0.45, 0.2, 0.0])),
        (0.36, 0.25, tick(2300.0, 0.012)),
        (0.49, 0.18, tick(1800.0, 0.012)),
    ])
    .in_hall(0.2, 0.12)
}

/// A thumbnail flicks it, and it rings as it spins away.
fn coin_throw() -> Clip {
    let air = Clip::noise(0.14).around(&[600.0, 1500.0, 900.0], 2.0).shaped(&[0.0, 1.0, 0.0]);
    layers([
        (0.0, 0.5, air),
        (0.04, 0.8, tick(2800.0, 0.015)),
        (0.04, 1.0, chime(2349.0, 0.42).fluttering(&[26.0, 20.0], 0.75)),
    ])
}

/// Each bounce is lower and sooner than the last.
fn coin_land() -> Clip {
    let bounces = (0..9).map(|bounce| {
        let height = 0.66_f32.powi(bounce);
        let ring = chime(2349.0, 0.3).and(0.0, 0.8, chime(3610.0, 0.2));
        (0.46 * (1.0 - height), height.sqrt(), ring.and(0.0, 1.6, tick(2600.0, 0.014)))
    });
    layers(bounces).driven(1.4).in_hall(0.3, 0.25)
}

/// A short swing, a dull knock through a hat, and the breath that it drives out.
fn cosh() -> Clip {
    let swing = Clip::noise(0.07).around(&[350.0, 900.0], 2.0).shaped(&[0.0, 0.5, 1.0]);
    let breath = Clip::noise(0.22).around(&[750.0, 480.0], 4.0).shaped(&[0.0, 1.0, 0.5, 0.0]);
    layers([
        (0.0, 0.2, swing),
        (0.07, 1.0, thud(98.0, 0.18)),
        (0.07, 0.9, wood(225.0).below(&[1300.0])),
        (0.15, 0.12, breath),
    ])
    .driven(2.4)
}

/// The trunk, an arm and a buckle.
fn body_drop() -> Clip {
    layers([
        (0.0, 0.25, rustle(0.16)),
        (0.09, 1.0, thud(68.0, 0.26)),
        (0.21, 0.5, thud(105.0, 0.13)),
        (0.13, 0.14, jingle(0.16, 3, 880.0, 0.07)),
    ])
    .driven(1.8)
    .in_hall(0.2, 0.15)
}

/// Three strokes, on alternate sides of the lip.
fn alarm() -> Clip {
    let strokes = [(0.0, 1.0, 440.0), (0.36, 0.85, 438.0), (0.72, 1.0, 440.0)];
    layers(strokes.map(|(start, peak, pitch)| (start, peak, bell(pitch, 1.5))))
        .driven(2.0)
        .in_hall(0.4, 0.2)
}
