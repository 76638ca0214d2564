//! What solids are made of.

use crate::ink::{Ink, Ramp::*};

#[derive(Clone, Copy)]
pub struct Material {
    /// The colour of a surface that faces the viewer.
    pub ink: Ink,
    /// From 0 for cloth to 1 for polished metal.
    pub gloss: f64,
}

pub const fn matte(ink: Ink) -> Material {
    Material { ink, gloss: 0.0 }
}

pub const fn glossy(ink: Ink, gloss: f64) -> Material {
    Material { ink, gloss }
}

pub const IRON: Material = glossy(Steel.at(0.42), 0.6);
pub const SILVER: Material = glossy(Steel.at(0.76), 0.9);
pub const BRASS: Material = glossy(Gold.at(0.66), 0.9);
pub const COPPER: Material = glossy(Brick.at(0.68), 0.9);
pub const ENAMEL: Material = glossy(Red.at(0.7), 0.7);
pub const MARBLE: Material = glossy(Stone.at(0.8), 0.15);
pub const BONE: Material = matte(Parchment.at(0.9));
pub const FLESH: Material = glossy(Skin.at(0.8), 0.1);
pub const BLACK: Material = matte(Grey.at(0.06));
pub const GUNMETAL: Material = glossy(Steel.at(0.54), 0.9);
pub const GOLD: Material = glossy(Gold.at(0.78), 1.0);
pub const OAK: Material = matte(Wood.at(0.72));
pub const WALNUT: Material = glossy(Wood.at(0.6), 0.4);
pub const LEATHER: Material = glossy(Wood.at(0.48), 0.25);
pub const BLACK_LEATHER: Material = glossy(Grey.at(0.26), 0.6);
pub const LINEN: Material = matte(Grey.at(0.92));
pub const BLOOD: Material = glossy(Red.at(0.52), 0.3);
