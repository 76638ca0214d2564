//! The option of brightness: a curve between the engine's colours and the DAC.

use crate::shell::settings::Settings;
use crate::{Colour, Screen};

/// A screen whose DAC is set through the curve of a [`Settings::brightness`].
pub(super) struct Brightened<'a, S>(pub &'a mut S, pub u8);

/// Like a gamma curve it moves dark levels most, and leaves black and white alone, so that a fade still
/// ends in black. Near black its slope is from 0.6 to 1.9.
#[inline(never)]
fn curve(level: u8, brightness: u8) -> u8 {
    let steps = i16::from(brightness.min(Settings::MOST)) - i16::from(Settings::PLAIN_BRIGHTNESS);
    let level = i16::from(level);
    // The product is at most 7 × 31 × 32.
    (level + ((steps * level * (63 - level) + 256) >> 9)) as u8
}

impl<S: Screen> Screen for Brightened<'_, S> {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.0.write(x, y, pixels);
    }

    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        let Self(screen, brightness) = self;
        if *brightness == Settings::PLAIN_BRIGHTNESS {
            return screen.set_dac(first, colours);
        }
        for (index, colour) in (first..=u8::MAX).zip(colours) {
            let [red, green, blue] = colour.channels().map(|level| curve(level, *brightness));
            screen.set_dac(index, &[Colour::new(red, green, blue)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_curve_rises_from_black_to_white_and_each_is_above_the_last() {
        for brightness in 0..=Settings::MOST {
            let levels = Vec::from_iter((0..64).map(|level| curve(level, brightness)));
            assert!(levels.is_sorted() && (levels[0], levels[63]) == (0, 63), "{levels:?}");
            assert!(brightness == 0 || levels[20] > curve(20, brightness - 1));
        }
        assert!((0..64).all(|level| curve(level, Settings::PLAIN_BRIGHTNESS) == level));
    }
}
