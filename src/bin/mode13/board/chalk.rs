//! The colours of diagrams. The board gives each the nearest entry of whatever palette it has.

/// Six-bit red, green and blue, and the per cent of what is under it that it covers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chalk([u8; 3], u8);

impl Chalk {
    pub const BLACK: Self = Self([0, 0, 0], 100);
    pub const PAPER: Self = Self([3, 4, 6], 100);
    pub const PANEL: Self = Self([7, 9, 12], 100);
    pub const RULE: Self = Self([12, 15, 19], 100);
    pub const WALL: Self = Self([23, 28, 33], 100);
    pub const QUIET: Self = Self([36, 42, 47], 100);
    pub const TEXT: Self = Self([59, 59, 59], 100);
    pub const GOLD: Self = Self([60, 51, 19], 100);
    pub const ORANGE: Self = Self([61, 30, 5], 100);
    pub const RED: Self = Self([60, 14, 11], 100);
    pub const GREEN: Self = Self([34, 52, 19], 100);
    pub const TEAL: Self = Self([25, 47, 41], 100);
    pub const BLUE: Self = Self([26, 39, 58], 100);
    pub const DEEP_BLUE: Self = Self([15, 25, 46], 100);
    pub const NAVY: Self = Self([8, 14, 28], 100);
    pub const VIOLET: Self = Self([47, 28, 53], 100);

    /// For things that need only be told apart.
    pub fn nth(index: usize) -> Self {
        let hues = [
            Self::BLUE,
            Self::ORANGE,
            Self::GREEN,
            Self::VIOLET,
            Self::TEAL,
            Self::RED,
            Self::GOLD,
        ];
        hues[index % hues.len()]
    }

    /// The same, but what is under it shows through.
    pub const fn thin(self, per_cent: u8) -> Self {
        Self(self.0, per_cent)
    }

    /// The same at so many per cent of its brightness.
    pub fn dim(self, per_cent: u8) -> Self {
        Self(self.thin(per_cent).over([0; 3]), self.1)
    }

    pub(super) fn over(self, under: [u8; 3]) -> [u8; 3] {
        let cover = u16::from(self.1.min(100));
        [0, 1, 2].map(|channel| {
            ((u16::from(self.0[channel]) * cover + u16::from(under[channel]) * (100 - cover)) / 100)
                as u8
        })
    }
}
