//! Blades and guns, the player's and the garrison's.

use crate::Recipe;
use crate::clip::{Clip, layers};
use crate::materials::{blast, iron, ratchet, rustle, thud, tick};

pub const RECIPES: &[Recipe] = &[
    ("knife", 0.45, knife),
    ("knife_hit", 0.8, knife_hit),
    ("revolver", 1.0, revolver),
    ("scattergun", 1.0, scattergun),
    ("empty", 0.5, empty),
    ("watchman_attack", 0.95, pistol),
    ("marksman_aim", 0.8, bolt),
    ("marksman_attack", 1.0, rifle),
    ("warden_attack", 1.0, rotary_gun),
];

fn knife() -> Clip {
    let air = Clip::noise(0.2).around(&[500.0, 1100.0, 2600.0, 1500.0, 700.0], 3.0);
    air.shaped(&[0.0, 0.3, 1.0, 0.3, 0.0])
}

fn knife_hit() -> Clip {
    let cut = Clip::noise(0.16).around(&[2400.0, 900.0, 500.0], 2.5).fluttering(&[70.0], 0.7);
    layers([(0.0, 1.0, thud(110.0, 0.17)), (0.0, 0.8, cut.dying()), (0.03, 0.25, rustle(0.13))])
        .driven(2.5)
}

fn revolver() -> Clip {
    blast(0.3, 105.0).in_hall(0.6, 0.4).driven(3.0).and(0.3, 0.15, ratchet(0.07, 2, 1150.0))
}

/// Both barrels, a moment apart, and the breech.
fn scattergun() -> Clip {
    layers([(0.0, 1.0, blast(0.5, 62.0)), (0.014, 0.8, blast(0.42, 80.0))])
        .driven(1.8)
        .in_hall(0.8, 0.45)
        .driven(3.0)
        .and(0.52, 0.3, iron(620.0, 0.07))
        .and(0.68, 0.36, iron(470.0, 0.1))
}

/// The hammer falls on nothing.
fn empty() -> Clip {
    layers([(0.0, 0.4, iron(1350.0, 0.025)), (0.05, 1.0, iron(940.0, 0.06))])
}

/// Thinner than the player's revolver, so that one can tell who fired.
fn pistol() -> Clip {
    blast(0.2, 150.0).above(170.0).driven(1.5).in_hall(0.5, 0.4).driven(2.5)
}

/// Up, back, forward and down.
fn bolt() -> Clip {
    let slide = |pitches: &[f32]| Clip::noise(0.09).around(pitches, 6.0).shaped(&[0.2, 1.0, 0.6]);
    layers([
        (0.0, 0.6, iron(1080.0, 0.05)),
        (0.06, 0.3, slide(&[1600.0, 2500.0])),
        (0.15, 0.9, iron(790.0, 0.08)),
        (0.27, 0.3, slide(&[2400.0, 1500.0])),
        (0.36, 1.0, iron(610.0, 0.09)),
        (0.44, 0.8, iron(920.0, 0.07)),
    ])
    .driven(2.0)
    .in_hall(0.2, 0.18)
}

/// A whip's crack, and the bullet singing off the stone.
fn rifle() -> Clip {
    let whine = Clip::sine(0.4, &[3300.0, 2300.0, 1750.0, 1400.0]).fluttering(&[85.0, 50.0], 0.6);
    layers([(0.0, 1.0, tick(3200.0, 0.06)), (0.006, 1.0, blast(0.32, 120.0))])
        .driven(2.0)
        .in_hall(0.75, 0.45)
        .driven(2.5)
        .and(0.11, 0.16, whine.shaped(&[0.0, 1.0, 0.6, 0.3, 0.15, 0.0]))
}

fn rotary_gun() -> Clip {
    let round = |seconds| blast(seconds, 78.0).and(0.035, 0.25, iron(380.0, 0.06));
    layers([(0.0, 1.0, round(0.14)), (0.085, 0.9, round(0.15)), (0.17, 1.0, round(0.26))])
        .in_hall(0.4, 0.3)
        .driven(1.6)
}
