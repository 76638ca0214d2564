//! Text and panels over the picture. They are painted into the strip with the view, so they too
//! reach the screen in one write.

mod canvas;
mod font;
mod list;
pub(crate) mod strip;
mod text;
pub(crate) mod unrolled;
mod view;

pub use canvas::paint;
pub(crate) use canvas::{Canvas, Paints};
pub use font::{LINE_HEIGHT, glyph, text_width, wrap};
pub(crate) use list::{CommandArray, CommandList};
pub use text::TextBuffer;
pub use view::ViewSize;

use crate::pack::ArtSection;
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
#[expect(missing_docs, reason = "all but the last are fields of `Inks`")]
pub enum Ink {
    Text,
    Accent,
    Warning,
    Shadow,
    Panel,
    Edge,
    /// The colour with this index.
    Palette(u8),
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
    /// A number that fills `area`, with a step of the animation `numerals` for each digit.
    Number { area: Area, numerals: u16, value: u32, is_centred: bool },
}

impl DrawCommand<'_> {
    /// A step of an animation, or its last. At the pixel is the middle of its opaque part if it
    /// `is_centred`, and else the top left corner of its box.
    #[inline(never)]
    pub(crate) fn picture(
        art: &ArtSection,
        animation: u16,
        step: u16,
        (x, y): (i16, i16),
        is_centred: bool,
    ) -> Option<Self> {
        let animation = art.animations.get(usize::from(animation))?;
        let index = animation.first_frame + step.min(animation.steps - 1) * animation.directions;
        let frame = &art.frames[usize::from(index)];
        let (width, height) =
            (i16::from(frame.right - frame.left), i16::from(frame.bottom - frame.top));
        let (left, top) = match is_centred {
            true => (x - width / 2, y - height / 2),
            false => (x + i16::from(frame.left), y + i16::from(frame.top)),
        };
        Some(Self::Picture { area: Area::sized(left, top, width, height), frame: index })
    }

    /// All that it may cover.
    #[inline(never)]
    pub fn area(&self) -> Area {
        match *self {
            Self::Block { area, .. }
            | Self::Veil { area }
            | Self::Picture { area, .. }
            | Self::Number { area, .. } => area,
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
