//! How much of the screen shows the level.

use crate::vga::{HEIGHT, WIDTH};

/// The size of the view. It is centred above the status bar, or on the screen if it leaves no room
/// for one. The field of view does not depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ViewSize {
    width: u16,
    height: u16,
}

impl ViewSize {
    /// The whole screen.
    pub const FULL: Self = Self { width: WIDTH as u16, height: HEIGHT as u16 };

    /// All of the screen above the status bar.
    pub const LARGEST_WITH_BAR: Self = Self { width: WIDTH as u16, height: 168 };

    /// A view of 64×32 to 320×200 pixels. `width` must be a multiple of 16, and `height` even.
    pub const fn new(width: usize, height: usize) -> Option<Self> {
        let fits = width >= 64 && width <= WIDTH && height >= 32 && height <= HEIGHT;
        if fits && width.is_multiple_of(16) && height.is_multiple_of(2) {
            Some(Self { width: width as u16, height: height as u16 })
        } else {
            None
        }
    }

    /// Whether it leaves room for the status bar.
    pub const fn has_bar(self) -> bool {
        self.height <= Self::LARGEST_WITH_BAR.height
    }

    /// Pixels across.
    pub const fn width(self) -> usize {
        self.width as usize
    }

    /// Pixels down.
    pub const fn height(self) -> usize {
        self.height as usize
    }
}
