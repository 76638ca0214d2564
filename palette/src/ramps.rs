//! The default palette, computed at compile time from a few key colours a ramp.
//!
//! Each ramp runs from near black to a highlight, a little cooler in the shadows and warmer in the
//! light. Its keys are evenly spaced along it, and the darker ones lie closer together, because
//! distance shading spends most of its time there.

use core::ops::RangeInclusive;

use crate::Colour;

/// The self-lit colours of [`Palette::DEFAULT`](crate::Palette::DEFAULT): flames, lamp glass,
/// moonlight and eyes.
pub const GLOWING: RangeInclusive<u8> = 240..=254;

struct Ramp {
    length: usize,
    /// 6-bit red, green and blue.
    keys: &'static [[u8; 3]],
}

const RAMPS: [Ramp; 17] = [
    // 0: grey
    Ramp { length: 24, keys: &[[0, 0, 0], [9, 9, 9], [22, 22, 22], [40, 40, 40], [63, 63, 63]] },
    // 24: stone
    Ramp { length: 24, keys: &[[3, 2, 2], [11, 10, 9], [23, 21, 18], [38, 35, 30], [58, 55, 47]] },
    // 48: steel
    Ramp { length: 20, keys: &[[1, 2, 3], [7, 9, 12], [16, 20, 25], [30, 36, 42], [52, 57, 61]] },
    // 68: blue
    Ramp { length: 20, keys: &[[1, 2, 4], [4, 7, 14], [9, 15, 29], [16, 26, 46], [35, 46, 61]] },
    // 88: wood
    Ramp { length: 24, keys: &[[3, 1, 1], [12, 7, 3], [24, 14, 6], [38, 24, 11], [54, 39, 21]] },
    // 112: brick
    Ramp { length: 20, keys: &[[4, 1, 1], [15, 6, 4], [29, 11, 7], [44, 20, 12], [59, 35, 21]] },
    // 132: red
    Ramp { length: 18, keys: &[[4, 0, 1], [16, 1, 3], [31, 3, 5], [48, 7, 7], [62, 22, 16]] },
    // 150: gold
    Ramp { length: 18, keys: &[[5, 3, 0], [19, 13, 2], [38, 27, 4], [56, 43, 9], [63, 60, 31]] },
    // 168: green
    Ramp { length: 18, keys: &[[1, 3, 1], [4, 10, 4], [9, 20, 7], [19, 34, 11], [39, 52, 20]] },
    // 186: skin
    Ramp { length: 14, keys: &[[8, 5, 4], [20, 12, 9], [36, 22, 16], [52, 35, 26], [63, 51, 41]] },
    // 200: parchment
    Ramp { length: 16, keys: &[[5, 4, 3], [15, 13, 9], [29, 25, 17], [46, 40, 28], [62, 56, 41]] },
    // 216: violet
    Ramp { length: 12, keys: &[[3, 1, 5], [10, 4, 14], [19, 8, 25], [31, 15, 38], [47, 30, 52]] },
    // 228: teal
    Ramp { length: 12, keys: &[[1, 3, 3], [3, 10, 11], [7, 20, 20], [14, 34, 31], [32, 52, 45]] },
    // 240: flame
    Ramp { length: 9, keys: &[[38, 7, 2], [58, 21, 3], [63, 39, 6], [63, 55, 20], [63, 63, 52]] },
    // 249: moonlight
    Ramp { length: 4, keys: &[[7, 11, 29], [14, 23, 45], [29, 41, 58], [52, 58, 63]] },
    // 253: red and green eyes
    Ramp { length: 2, keys: &[[63, 6, 5], [24, 63, 22]] },
    // 255: transparency
    Ramp { length: 1, keys: &[[0, 0, 0]] },
];

impl Ramp {
    const fn colour(&self, step: usize) -> Colour {
        Colour::new(self.channel(step, 0), self.channel(step, 1), self.channel(step, 2))
    }

    /// Interpolates between the keys on either side of `step`, rounding to nearest.
    const fn channel(&self, step: usize, channel: usize) -> u8 {
        let (last_step, last_key) = (self.length - 1, self.keys.len() - 1);
        if step == last_step {
            return self.keys[last_key][channel];
        }
        let (key, past) = (step * last_key / last_step, step * last_key % last_step);
        let (from, to) = (self.keys[key][channel] as usize, self.keys[key + 1][channel] as usize);
        ((from * (last_step - past) + to * past + last_step / 2) / last_step) as u8
    }
}

pub(crate) const fn default_colours() -> [Colour; 256] {
    let mut colours = [Colour::BLACK; 256];
    let (mut index, mut ramp) = (0, 0);
    while ramp < RAMPS.len() {
        let mut step = 0;
        while step < RAMPS[ramp].length {
            colours[index] = RAMPS[ramp].colour(step);
            index += 1;
            step += 1;
        }
        ramp += 1;
    }
    assert!(index == colours.len(), "the ramps must fill the palette");
    colours
}
