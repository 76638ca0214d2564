//! Colour as a pixel artist picks it: a ramp of the palette, and a tone along that ramp.
//!
//! Light moves the tone and never the ramp. Nothing is matched from RGB, so no stray hues creep in.

use std::ops::RangeInclusive;

use crate::picture::TRANSPARENT;

/// A run of the default palette, from dark to light.
#[derive(Clone, Copy, PartialEq)]
pub enum Ramp {
    Grey,
    Stone,
    Steel,
    Blue,
    Wood,
    Brick,
    Red,
    Gold,
    Green,
    Skin,
    Parchment,
    Violet,
    Teal,
    Flame,
    Moonlight,
    RedEye,
    GreenEye,
    /// Not drawn at all.
    Clear,
}

impl Ramp {
    pub const fn at(self, tone: f64) -> Ink {
        Ink { ramp: self, tone }
    }

    fn indices(self) -> RangeInclusive<u8> {
        match self {
            Self::Grey => 0..=23,
            Self::Stone => 24..=47,
            Self::Steel => 48..=67,
            Self::Blue => 68..=87,
            Self::Wood => 88..=111,
            Self::Brick => 112..=131,
            Self::Red => 132..=149,
            Self::Gold => 150..=167,
            Self::Green => 168..=185,
            Self::Skin => 186..=199,
            Self::Parchment => 200..=215,
            Self::Violet => 216..=227,
            Self::Teal => 228..=239,
            Self::Flame => 240..=248,
            Self::Moonlight => 249..=252,
            Self::RedEye => 253..=253,
            Self::GreenEye => 254..=254,
            Self::Clear => TRANSPARENT..=TRANSPARENT,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Ink {
    pub ramp: Ramp,
    /// 0 is the ramp's darkest colour and 1 its lightest. Tones beyond those are clamped.
    pub tone: f64,
}

impl Ink {
    pub fn scaled(self, factor: f64) -> Self {
        self.ramp.at(self.tone * factor)
    }

    pub fn lightened(self, amount: f64) -> Self {
        self.ramp.at(self.tone + amount)
    }

    pub fn glows(self) -> bool {
        mode13_palette::GLOWING.contains(self.ramp.indices().start())
    }

    pub fn index(self) -> u8 {
        let (first, last) = self.ramp.indices().into_inner();
        first + (self.tone.clamp(0.0, 1.0) * f64::from(last - first)).round() as u8
    }
}

#[cfg(test)]
mod tests {
    use mode13_palette::Palette;

    use super::Ramp::*;

    #[test]
    fn ramps_start_where_the_palette_drops_back_to_dark() {
        let ramps = [
            Stone, Steel, Blue, Wood, Brick, Red, Gold, Green, Skin, Parchment, Violet, Teal,
            Flame, Moonlight, RedEye,
        ];
        let brightness =
            |index: u8| Palette::DEFAULT.0[usize::from(index)].channels().into_iter().sum::<u8>();
        let drops: Vec<_> = (1..=254).filter(|&at| brightness(at) < brightness(at - 1)).collect();
        assert_eq!(drops, ramps.map(|ramp| ramp.at(0.0).index()));
    }
}
