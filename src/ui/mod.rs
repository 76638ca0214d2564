//! Text and panels over the picture. They are painted into the strip with the view, so they too
//! reach the screen in one write.

mod font;

pub use font::{LINE_HEIGHT, text_width};

use crate::pack::records::Inks;
use crate::probe::{Probe, Work};
use crate::render::{Row, STRIP_WIDTH, ViewSize};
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

    /// Where a view of this size is.
    pub const fn of_view(view: ViewSize) -> Self {
        let (left, top) = ((WIDTH - view.width()) as i16 / 2, (HEIGHT - view.height()) as i16 / 2);
        Self { left, top, right: WIDTH as i16 - left, bottom: HEIGHT as i16 - top }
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

/// Something drawn over the picture. Later marks cover earlier ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the variants say what their fields are")]
pub enum Mark<'a> {
    /// A filled rectangle.
    Block { area: Area, ink: Ink },
    /// A line of text with a shadow, whose top left corner is at `left` and `top`.
    Text { left: i16, top: i16, ink: Ink, text: &'a str },
}

/// Rows of a strip that stand for `area` of the screen.
pub(crate) struct Canvas<'a> {
    /// One for each row of the screen.
    pub rows: &'a mut [Row; HEIGHT],
    pub area: Area,
    pub inks: &'a Inks,
}

impl Canvas<'_> {
    fn colour(&self, ink: Ink) -> u8 {
        match ink {
            Ink::Text => self.inks.text,
            Ink::Accent => self.inks.accent,
            Ink::Warning => self.inks.warning,
            Ink::Shadow => self.inks.shadow,
            Ink::Panel => self.inks.panel,
            Ink::Edge => self.inks.edge,
        }
    }

    fn fill(&mut self, area: Area, colour: u8, probe: &mut impl Probe) {
        let Some(area) = area.within(self.area) else { return };
        let columns = (area.left - self.area.left) as usize..(area.right - self.area.left) as usize;
        for row in &mut self.rows[area.top as usize..area.bottom as usize] {
            probe.count(Work::StripFill, columns.len());
            row[columns.clone()].fill(colour);
        }
    }

    fn write(&mut self, mut left: i16, top: i16, text: &str, colour: u8, probe: &mut impl Probe) {
        for glyph in text.chars().map(font::glyph) {
            probe.count(Work::Scan, 1);
            if left >= self.area.right {
                return;
            }
            let area = Area { left, top, right: left + glyph.width, bottom: top + font::HEIGHT };
            if let Some(part) = area.within(self.area) {
                for y in part.top..part.bottom {
                    probe.count(Work::OverlayPixel, (part.right - part.left) as usize);
                    let (dots, row) = (glyph.rows[(y - top) as usize], &mut self.rows[y as usize]);
                    for x in (part.left..part.right).filter(|x| dots >> (x - left) & 1 != 0) {
                        row[(x - self.area.left) as usize % STRIP_WIDTH] = colour;
                    }
                }
            }
            left += glyph.width + 1;
        }
    }
}

/// Paints `marks` on a whole screen of pixels.
pub fn paint(marks: &[Mark], inks: &Inks, pixels: &mut [[u8; WIDTH]; HEIGHT]) {
    for strip in 0..WIDTH / STRIP_WIDTH {
        let mut rows = core::array::from_fn(|y| pixels[y].as_chunks().0[strip]);
        let left = (strip * STRIP_WIDTH) as i16;
        let area = Area { left, right: left + STRIP_WIDTH as i16, ..Area::SCREEN };
        let mut canvas = Canvas { rows: &mut rows, area, inks };
        marks.iter().for_each(|mark| mark.paint(&mut canvas, &mut ()));
        pixels.iter_mut().zip(rows).for_each(|(line, row)| line.as_chunks_mut().0[strip] = row);
    }
}

impl Mark<'_> {
    /// All that it may cover.
    pub fn area(&self) -> Area {
        match *self {
            Self::Block { area, .. } => area,
            Self::Text { left, top, text, .. } => {
                let right = left.saturating_add(text_width(text));
                Area { left, top, right, bottom: top + font::HEIGHT + 1 }
            }
        }
    }

    #[inline(never)]
    pub(crate) fn paint(&self, canvas: &mut Canvas, probe: &mut impl Probe) {
        match *self {
            Self::Block { area, ink } => canvas.fill(area, canvas.colour(ink), probe),
            Self::Text { left, top, ink, text } => {
                canvas.write(left + 1, top + 1, text, canvas.inks.shadow, probe);
                canvas.write(left, top, text, canvas.colour(ink), probe);
            }
        }
    }
}
