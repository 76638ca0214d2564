//! The colours of diagrams. A canvas maps each to the nearest entry of its palette.

/// Six-bit red, green and blue, and opacity in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rgba([u8; 3], u8);

impl Rgba {
    pub const BLACK: Self = Self::new(0, 0, 0);
    pub const BACKGROUND: Self = Self::new(3, 4, 6);
    pub const PANEL: Self = Self::new(7, 9, 12);
    pub const BORDER: Self = Self::new(12, 15, 19);
    pub const WALL: Self = Self::new(23, 28, 33);
    pub const MUTED: Self = Self::new(36, 42, 47);
    pub const TEXT: Self = Self::new(59, 59, 59);
    pub const GOLD: Self = Self::new(60, 51, 19);
    pub const ORANGE: Self = Self::new(61, 30, 5);
    pub const RED: Self = Self::new(60, 14, 11);
    pub const GREEN: Self = Self::new(34, 52, 19);
    pub const TEAL: Self = Self::new(25, 47, 41);
    pub const BLUE: Self = Self::new(26, 39, 58);
    pub const DEEP_BLUE: Self = Self::new(15, 25, 46);
    pub const NAVY: Self = Self::new(8, 14, 28);
    pub const VIOLET: Self = Self::new(47, 28, 53);

    /// An opaque colour.
    pub const fn new(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue], 100)
    }

    /// A categorical colour, for things that need only be told apart.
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

    /// The same colour, translucent.
    pub const fn with_opacity(self, per_cent: u8) -> Self {
        Self(self.0, per_cent)
    }

    /// The same at so many per cent of its brightness.
    pub fn dim(self, per_cent: u8) -> Self {
        Self(self.with_opacity(per_cent).over([0; 3]), self.1)
    }

    pub(super) fn over(self, under: [u8; 3]) -> [u8; 3] {
        let opacity = u16::from(self.1.min(100));
        [0, 1, 2].map(|channel| {
            ((u16::from(self.0[channel]) * opacity + u16::from(under[channel]) * (100 - opacity))
                / 100) as u8
        })
    }
}
