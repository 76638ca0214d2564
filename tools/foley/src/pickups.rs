//! Pickups, objectives and the menus. The chimes are in D, like the title's music.

use crate::Recipe;
use crate::clip::{Clip, layers};
use crate::materials::{chime, iron, jingle, ratchet, rustle, thud, wood};

pub const RECIPES: &[Recipe] = &[
    ("pickup", 0.5, pickup),
    ("pickup_ammo", 0.6, ammunition),
    ("pickup_health", 0.55, health),
    ("pickup_key", 0.65, key),
    ("pickup_treasure", 0.65, treasure),
    ("pickup_weapon", 0.8, weapon),
    ("objective", 0.6, objective),
    ("menu_move", 0.35, || wood(520.0).and(0.0, 0.8, iron(1170.0, 0.04))),
    ("menu_choose", 0.5, || peal(&[D5, A5], 0.07, 0.32).and(0.0, 0.6, wood(390.0))),
    ("menu_back", 0.4, || peal(&[D5, A4], 0.07, 0.22).and(0.0, 0.6, wood(290.0))),
];

const D4: f32 = D5 / 2.0;
const A4: f32 = 440.0;
const D5: f32 = 587.33;
const F_SHARP5: f32 = 739.99;
const A5: f32 = 880.0;
const D6: f32 = 1174.66;
const E6: f32 = 1318.51;
const A6: f32 = 1760.0;

/// Bells, one after another.
fn peal(pitches: &[f32], gap: f32, ring: f32) -> Clip {
    let bell = |(index, &pitch)| (index as f32 * gap, 1.0, chime(pitch, ring));
    layers(pitches.iter().enumerate().map(bell))
}

fn pickup() -> Clip {
    layers([(0.0, 0.6, rustle(0.12)), (0.05, 1.0, chime(A5, 0.22))])
}

/// Cartridges dropped into a pouch.
fn ammunition() -> Clip {
    layers([
        (0.0, 0.4, rustle(0.14)),
        (0.02, 1.0, jingle(0.16, 4, 1150.0, 0.06)),
        (0.18, 0.6, thud(170.0, 0.07)),
    ])
    .driven(1.5)
}

/// A cork, two swallows and a warm chord.
fn health() -> Clip {
    let bubble = |pitch: f32| Clip::sine(0.07, &[pitch, pitch * 1.9]).shaped(&[0.0, 1.0, 0.4, 0.0]);
    layers([
        (0.0, 0.9, Clip::sine(0.05, &[760.0, 420.0]).dying()),
        (0.07, 0.7, bubble(230.0)),
        (0.17, 0.7, bubble(270.0)),
        (0.24, 1.0, peal(&[A4, D5], 0.05, 0.4)),
    ])
}

fn key() -> Clip {
    layers([(0.0, 0.8, jingle(0.2, 6, 1500.0, 0.14)), (0.12, 1.0, peal(&[D5, A5, D6], 0.1, 0.55))])
}

fn treasure() -> Clip {
    layers([
        (0.0, 0.7, jingle(0.22, 8, 2100.0, 0.1)),
        (0.04, 1.0, peal(&[D6, E6, A6], 0.055, 0.42)),
    ])
}

/// A call that rises to the major third, over a swelling fifth.
fn objective() -> Clip {
    let swell = |pitch| Clip::sine(1.0, &[pitch]).shaped(&[0.0, 0.8, 1.0, 0.6, 0.25, 0.0]);
    layers([
        (0.0, 0.8, peal(&[A4, D5, A5], 0.11, 0.5)),
        (0.38, 1.0, peal(&[F_SHARP5, D6], 0.02, 0.9)),
        (0.1, 0.25, swell(D4)),
        (0.1, 0.18, swell(A4)),
    ])
}

/// It is lifted, spun and snapped shut.
fn weapon() -> Clip {
    layers([
        (0.0, 0.4, rustle(0.14)),
        (0.08, 0.55, ratchet(0.2, 7, 1050.0)),
        (0.33, 1.0, iron(480.0, 0.16)),
        (0.33, 0.7, thud(120.0, 0.12)),
        (0.33, 0.4, peal(&[D4, A4, D5], 0.0, 0.45)),
    ])
    .driven(1.6)
}
