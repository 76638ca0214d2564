//! Emblems that float over a guard's head and tell his mood. They glow, to be read in the dark.

use super::blank;
use crate::flat::{Flat, stencil};
use crate::ink::Ink;
use crate::ink::Ramp::*;
use crate::picture::Picture;
use crate::space::xy;

#[rustfmt::skip]
const QUESTION: [&str; 10] = [
    ".######.",
    "########",
    "##...###",
    ".....###",
    "...####.",
    "..####..",
    "..###...",
    "........",
    "..###...",
    "..###...",
];

#[rustfmt::skip]
const EXCLAMATION: [&str; 10] = [
    "######",
    "######",
    "######",
    ".####.",
    ".####.",
    ".####.",
    "..##..",
    "......",
    ".####.",
    ".####.",
];

pub fn suspicious() -> Picture {
    sign(&mark(&QUESTION, 28), |y| Moonlight.at(1.15 - 0.04 * y))
}

pub fn search() -> Picture {
    sign(&mark(&QUESTION, 23).and(mark(&QUESTION, 33)), |y| Flame.at(0.92 - 0.035 * y))
}

pub fn hunt() -> Picture {
    sign(&mark(&EXCLAMATION, 29), |y| if y < 2.0 { Flame.at(0.4) } else { RedEye.at(1.0) })
}

fn mark(rows: &'static [&str], left: i32) -> Flat {
    stencil(rows).placed(xy(left, 1), 1.0)
}

fn sign(shape: &Flat, ink_at_row: fn(f64) -> Ink) -> Picture {
    let mut frame = blank(64, 64);
    frame.edit(shape, |point, texel| texel.ink = ink_at_row(point.y));
    frame.lit(1.0).outlined(Grey.at(0.0).index())
}
