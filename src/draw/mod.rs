//! Text and panels over the picture. They are painted into the strip with the view, so they too
//! reach the screen in one write.

mod canvas;
mod font;
pub(crate) mod strip;
mod text;
pub(crate) mod unrolled;
mod view;

pub use canvas::paint;
pub(crate) use canvas::{Canvas, Paints};
pub use font::{LINE_HEIGHT, glyph, text_width, wrap};
pub use text::TextBuffer;
pub use view::ViewSize;

use crate::vga::{HEIGHT, WIDTH};

/// A rectangle of the screen, in pixels. It holds its left and top edges, but not the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the four edges speak for themselves")]
pub struct Area {
    pub left: i16,
    pub top: i16,
    pub right: i16,
    pub bottom: i16,
}

impl Area {
    /// The whole screen.
    pub const SCREEN: Self = Self { left: 0, top: 0, right: WIDTH as i16, bottom: HEIGHT as i16 };

    /// No pixels at all.
    pub(crate) const NONE: Self = Self { left: 0, top: 0, right: 0, bottom: 0 };

    /// The smallest that holds both.
    pub(crate) fn with(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Where a view of this size is.
    #[inline(never)]
    pub const fn of_view(view: ViewSize) -> Self {
        let room = if view.has_bar() { ViewSize::LARGEST_WITH_BAR.height() } else { HEIGHT };
        let (left, top) = ((WIDTH - view.width()) as i16 / 2, (room - view.height()) as i16 / 2);
        Self::sized(left, top, view.width() as i16, view.height() as i16)
    }

    /// The one with a corner and a size.
    #[inline(never)]
    pub const fn sized(left: i16, top: i16, width: i16, height: i16) -> Self {
        Self { left, top, right: left.saturating_add(width), bottom: top.saturating_add(height) }
    }

    /// The same with a margin all round.
    pub const fn grown(self, by: i16) -> Self {
        Self {
            left: self.left - by,
            top: self.top - by,
            right: self.right + by,
            bottom: self.bottom + by,
        }
    }

    /// Whether all of `other` is inside it.
    pub fn holds(self, other: Self) -> bool {
        self.left <= other.left
            && self.top <= other.top
            && other.right <= self.right
            && other.bottom <= self.bottom
    }

    /// The part that is inside `other`, if any is.
    pub fn within(self, other: Self) -> Option<Self> {
        let part = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (part.left < part.right && part.top < part.bottom).then_some(part)
    }
}

/// A colour by its use, so that it suits any palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is a field of `Inks`")]
pub enum Ink {
    Text,
    Accent,
    Warning,
    Shadow,
    Panel,
    Edge,
}

/// Something drawn over the picture. Later draw commands cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the variants say what their fields are")]
pub enum DrawCommand<'a> {
    /// A filled rectangle.
    Block { area: Area, ink: Ink },
    /// A line of text with a shadow, whose top left corner is at `left` and `top`.
    Text { left: i16, top: i16, ink: Ink, text: &'a str },
    /// The same at twice the size.
    Heading { left: i16, top: i16, ink: Ink, text: &'a str },
    /// Darkens what is behind it.
    Veil { area: Area },
    /// The game's title, in a box of 240×60.
    Logo { left: i16, top: i16 },
    /// The opaque part of a frame of the art, which fills `area`.
    Picture { area: Area, frame: u16 },
}

impl DrawCommand<'_> {
    /// All that it may cover.
    #[inline(never)]
    pub fn area(&self) -> Area {
        match *self {
            Self::Block { area, .. } | Self::Veil { area } | Self::Picture { area, .. } => area,
            Self::Text { left, top, text, .. } => {
                Area::sized(left, top, text_width(text), font::HEIGHT + 1)
            }
            Self::Heading { left, top, text, .. } => {
                Area::sized(left, top, text_width(text).saturating_mul(2), 2 * font::HEIGHT + 2)
            }
            Self::Logo { left, top } => Area::sized(left, top, 240, 60),
        }
    }
}
