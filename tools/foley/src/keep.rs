//! Floors, doors and the machinery in the walls.

use crate::Recipe;
use crate::clip::{Clip, layers};
use crate::materials::{creak, grind, iron, jingle, ratchet, steam, thud, tick, wood};

pub const RECIPES: &[Recipe] = &[
    ("step", 0.3, step),
    ("door_open", 0.7, door_open),
    ("door_close", 0.8, door_close),
    ("door_locked", 0.7, door_locked),
    ("pushwall", 0.9, pushwall),
    ("lever", 0.85, lever),
    ("lift_start", 0.75, lift_start),
    ("lift_stop", 0.8, lift_stop),
    ("teleport", 0.75, teleport),
];

/// A heel, and then the sole on grit.
fn step() -> Clip {
    layers([
        (0.0, 1.0, thud(105.0, 0.08)),
        (0.0, 0.5, tick(1100.0, 0.03)),
        (0.04, 0.3, tick(1900.0, 0.07)),
    ])
    .in_hall(0.14, 0.12)
}

fn door_open() -> Clip {
    let hinge = creak(0.62, &[35.0, 70.0, 150.0, 125.0, 210.0, 260.0, 170.0]);
    layers([
        (0.0, 0.7, iron(720.0, 0.07)),
        (0.07, 1.0, iron(510.0, 0.13)),
        (0.07, 0.6, wood(150.0)),
        (0.15, 0.7, hinge.shaped(&[0.1, 0.8, 1.0, 0.7, 0.9, 0.6, 0.0])),
        (0.12, 0.25, Clip::noise(0.65).below(&[160.0]).shaped(&[0.0, 1.0, 0.8, 0.0])),
    ])
    .in_hall(0.25, 0.2)
    .driven(1.6)
}

fn door_close() -> Clip {
    layers([
        (0.0, 0.25, creak(0.2, &[190.0, 120.0, 60.0]).shaped(&[0.0, 1.0, 0.5])),
        (0.19, 1.0, thud(72.0, 0.3)),
        (0.19, 0.9, wood(118.0)),
        (0.26, 0.4, iron(640.0, 0.09)),
    ])
    .driven(1.6)
    .in_hall(0.4, 0.3)
}

/// The handle is tried twice against the bolt.
fn door_locked() -> Clip {
    let tug = |pitch| layers([(0.0, 1.0, jingle(0.07, 3, pitch, 0.06)), (0.02, 0.9, wood(165.0))]);
    layers([(0.0, 0.8, tug(680.0)), (0.17, 1.0, tug(590.0))]).in_hall(0.18, 0.15).driven(2.0)
}

fn pushwall() -> Clip {
    let slide = grind(1.5).shaped(&[0.3, 1.0, 0.8, 1.0, 0.9, 1.0, 0.8, 0.6, 0.0]);
    layers([(0.0, 0.9, thud(60.0, 0.3)), (0.0, 0.3, tick(800.0, 0.08)), (0.06, 1.0, slide)])
        .driven(1.8)
        .in_hall(0.25, 0.2)
}

/// A pawl, the lever's stop, and a weight that drops behind the wall.
fn lever() -> Clip {
    layers([
        (0.0, 0.5, ratchet(0.24, 6, 820.0)),
        (0.27, 1.0, iron(230.0, 0.45)),
        (0.27, 0.8, thud(85.0, 0.2)),
        (0.47, 0.6, thud(55.0, 0.3)),
    ])
    .driven(1.5)
    .in_hall(0.3, 0.25)
}

/// A brake lets go, and a chain runs over its wheel.
fn lift_start() -> Clip {
    let rumble = Clip::noise(0.8).below(&[110.0, 190.0]).shaped(&[0.2, 1.0, 0.9, 0.6, 0.0]);
    layers([
        (0.0, 1.0, iron(190.0, 0.25)),
        (0.02, 0.35, steam(0.35, &[2600.0, 1500.0]).dying()),
        (0.1, 0.8, rumble),
        (0.14, 0.5, ratchet(0.7, 11, 430.0).shaped(&[0.7, 1.0, 0.8, 0.1])),
    ])
    .driven(1.6)
    .in_hall(0.25, 0.2)
}

/// The platform meets its stop, and the chain goes slack.
fn lift_stop() -> Clip {
    layers([
        (0.0, 1.0, thud(62.0, 0.3)),
        (0.0, 0.7, iron(165.0, 0.35)),
        (0.07, 0.3, jingle(0.2, 4, 760.0, 0.08)),
    ])
    .driven(1.6)
    .in_hall(0.3, 0.25)
}

/// A rush of air with a rising whistle, which ends in a pop.
fn teleport() -> Clip {
    let whistle = Clip::sine(0.4, &[220.0, 520.0, 1500.0]).fluttering(&[18.0, 40.0], 0.6);
    layers([
        (0.0, 1.0, steam(0.45, &[400.0, 1200.0, 3000.0]).shaped(&[0.0, 1.0, 0.8, 0.0])),
        (0.0, 0.5, whistle.shaped(&[0.0, 1.0, 0.7, 0.0])),
        (0.36, 0.8, thud(130.0, 0.15)),
    ])
    .in_hall(0.35, 0.3)
}
