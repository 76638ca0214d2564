//! What a caller may choose about the picture.

use fixed::types::I16F16;

use crate::math::Angle;
use crate::vga::{HEIGHT, WIDTH};

/// The angle from the left of the view to its right: 45° to 100°.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FieldOfView {
    half: Angle,
}

impl FieldOfView {
    /// 45°.
    pub const NARROWEST: Self = Self { half: Angle::from_bits(4096) };
    /// 100°.
    pub const WIDEST: Self = Self { half: Angle::from_degrees(50) };

    /// The field of view of that many degrees, if it is within the limits.
    pub fn from_degrees(degrees: I16F16) -> Option<Self> {
        let half = Angle::from_fixed_degrees(degrees / 2);
        Self::from_half(half).filter(|_| degrees > 0 && degrees < 180)
    }

    pub(crate) fn from_half(half: Angle) -> Option<Self> {
        let limits = Self::NARROWEST.half.to_bits()..=Self::WIDEST.half.to_bits();
        limits.contains(&half.to_bits()).then_some(Self { half })
    }

    /// The angle from the middle of the view to its side.
    pub const fn half(self) -> Angle {
        self.half
    }
}

impl Default for FieldOfView {
    /// 60°.
    fn default() -> Self {
        Self { half: Angle::from_degrees(30) }
    }
}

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

/// Ways to trade the picture for speed. The default gives up nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detail {
    /// The size of the view.
    pub view: ViewSize,
    /// One ray for every two columns: 160 across the whole screen.
    pub half_rays: bool,
    /// Floors and ceilings in plain colours, shaded only by distance.
    pub flat_floors: bool,
}

impl Default for Detail {
    fn default() -> Self {
        Self { view: ViewSize::LARGEST_WITH_BAR, half_rays: false, flat_floors: false }
    }
}
