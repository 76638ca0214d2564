//! Paints draw commands into a strip.

use super::{Area, DrawCommand, Ink, font};
use crate::draw::strip::{Row, STRIP_WIDTH, show_rows};
use crate::pack::records::{Frame, Inks};
use crate::pack::{ArtSection, Pack};
use crate::probe::{Probe, Work};
use crate::vga::{HEIGHT, Screen, WIDTH};

/// The shade table with which [`DrawCommand::Veil`] darkens the picture.
const VEIL_SHADE: usize = 21;

/// The colours and the art that draw commands use.
#[derive(Clone, Copy)]
pub(crate) struct Paints<'a> {
    inks: &'a Inks,
    art: Option<&'a ArtSection<'a>>,
    logo: u16,
}

impl<'a> Paints<'a> {
    /// For a frame with no draw commands.
    pub const NONE: Self = Self {
        inks: &Inks { text: 0, accent: 0, warning: 0, shadow: 0, panel: 0, edge: 0 },
        art: None,
        logo: 0,
    };

    pub fn of(pack: &'a Pack<'a>) -> Self {
        Self { inks: pack.art.inks, art: Some(&pack.art), logo: pack.config.logo }
    }

    pub fn colour(self, ink: Ink) -> u8 {
        match ink {
            Ink::Text => self.inks.text,
            Ink::Accent => self.inks.accent,
            Ink::Warning => self.inks.warning,
            Ink::Shadow => self.inks.shadow,
            Ink::Panel => self.inks.panel,
            Ink::Edge => self.inks.edge,
        }
    }
}

/// Rows of a strip that stand for `area` of the screen, from its top.
pub(crate) struct Canvas<'a> {
    pub rows: &'a mut [Row],
    pub area: Area,
    pub paints: Paints<'a>,
}

impl Canvas<'_> {
    /// Each row of pixels that is in `area`, with the screen's column and row of its first.
    fn runs(&mut self, area: Area) -> impl Iterator<Item = (i16, i16, &mut [u8])> {
        let Area { left, top, .. } = self.area;
        let part = area.within(self.area).unwrap_or(Area::sized(left, top, 0, 0));
        let rows = &mut self.rows[(part.top - top) as usize..(part.bottom - top) as usize];
        let columns = (part.left - left) as usize..(part.right - left) as usize;
        (part.top..).zip(rows).map(move |(y, row)| (part.left, y, &mut row[columns.clone()]))
    }

    pub fn fill(&mut self, area: Area, ink: Ink, probe: &mut impl Probe) {
        let colour = self.paints.colour(ink);
        for (_, _, run) in self.runs(area) {
            probe.count(Work::StripFill, run.len() + 8);
            run.fill(colour);
        }
    }

    /// Writes all of its area to the screen.
    pub fn show(&mut self, screen: &mut impl Screen, probe: &mut impl Probe) {
        let Area { left, top, right, bottom } = self.area;
        let (corner, rows) = ((left as usize, top as usize), &self.rows[..(bottom - top) as usize]);
        // With a constant width, each row is a move or two instead of a call.
        match (right - left) as usize {
            STRIP_WIDTH => show_rows(corner, STRIP_WIDTH, rows, screen, probe),
            width => show_rows(corner, width, rows, screen, probe),
        }
    }

    /// With no shade tables, every other pixel is blacked out.
    fn veil(&mut self, area: Area, probe: &mut impl Probe) {
        let (shades, black) = (self.paints.art.and_then(|art| art.shades), self.paints.inks.shadow);
        for (left, y, run) in self.runs(area) {
            probe.count(Work::OverlayPixel, run.len());
            match shades {
                Some(shades) => run
                    .iter_mut()
                    .for_each(|pixel| *pixel = shades[VEIL_SHADE][usize::from(*pixel)]),
                None => run
                    .iter_mut()
                    .skip((left + y) as usize % 2)
                    .step_by(2)
                    .for_each(|pixel| *pixel = black),
            }
        }
    }

    /// `zoom` is 0 for plain text, and 1 for twice the size.
    fn write(
        &mut self,
        (mut left, top): (i16, i16),
        text: &str,
        zoom: u32,
        ink: Ink,
        probe: &mut impl Probe,
    ) {
        let (colour, end) = (self.paints.colour(ink), self.area.right);
        if left >= end || top >= self.area.bottom || top + (font::HEIGHT << zoom) <= self.area.top {
            return;
        }
        // A strip is as wide as a word, so each row of the text in it is one word, a bit for a pixel.
        let mut dots = [0_u32; font::HEIGHT as usize];
        for glyph in text.chars().map(font::glyph) {
            probe.count(Work::Scan, 1);
            let start = i32::from(left) - i32::from(self.area.left);
            left = left.saturating_add((glyph.width + 1) << zoom);
            if left <= self.area.left {
                continue;
            }
            if start >= i32::from(end - self.area.left) {
                break;
            }
            probe.count(Work::Scan, dots.len());
            for (dots, &row) in dots.iter_mut().zip(&glyph.rows) {
                let row = if zoom == 0 { row.into() } else { doubled(row) };
                *dots |= if start < 0 { row >> -start } else { row << start };
            }
        }
        let rows = top.max(self.area.top)..(top + (font::HEIGHT << zoom)).min(self.area.bottom);
        for y in rows {
            let (row, mut dots) =
                (&mut self.rows[(y - self.area.top) as usize], dots[((y - top) >> zoom) as usize]);
            probe.count(Work::OverlayPixel, dots.count_ones() as usize);
            while dots != 0 {
                row[dots.trailing_zeros() as usize] = colour;
                dots &= dots - 1;
            }
        }
    }

    fn write_with_shadow(
        &mut self,
        (left, top): (i16, i16),
        text: &str,
        zoom: u32,
        ink: Ink,
        probe: &mut impl Probe,
    ) {
        self.write((left + 1, top + 1), text, zoom, Ink::Shadow, probe);
        self.write((left, top), text, zoom, ink, probe);
    }

    /// Paints a frame with its texel (0, 0) at `left` and `top`.
    fn blit(
        &mut self,
        (left, top): (i16, i16),
        frame: &Frame,
        posts: &[u8],
        clip: Area,
        probe: &mut impl Probe,
    ) {
        let Some(part) = clip.within(self.area) else { return };
        for x in part.left..part.right {
            for post in frame.column((x - left) as usize, posts).into_iter().flatten() {
                probe.count(Work::OverlayPixel, post.texels.len());
                let texels = (top + i16::from(post.top)..).zip(post.texels);
                for (y, &colour) in texels.filter(|(y, _)| (part.top..part.bottom).contains(y)) {
                    self.rows[(y - self.area.top) as usize][(x - self.area.left) as usize] = colour;
                }
            }
        }
    }
}

/// Each bit twice over.
fn doubled(bits: u8) -> u32 {
    let nibbles = (u32::from(bits) | u32::from(bits) << 4) & 0x0f0f;
    let pairs = (nibbles | nibbles << 2) & 0x3333;
    let apart = (pairs | pairs << 1) & 0x5555;
    apart | apart << 1
}

impl DrawCommand<'_> {
    #[inline(never)]
    pub(crate) fn paint(&self, canvas: &mut Canvas, probe: &mut impl Probe) {
        probe.count(Work::Scan, 1);
        let Paints { art, logo, .. } = canvas.paints;
        match *self {
            Self::Block { area, ink } => canvas.fill(area, ink, probe),
            Self::Veil { area } => canvas.veil(area, probe),
            Self::Text { left, top, ink, text } => {
                canvas.write_with_shadow((left, top), text, 0, ink, probe);
            }
            Self::Heading { left, top, ink, text } => {
                canvas.write_with_shadow((left, top), text, 1, ink, probe);
            }
            Self::Logo { left, top } => {
                let Some((art, animation)) =
                    art.and_then(|art| Some((art, art.animations.get(usize::from(logo))?)))
                else {
                    return;
                };
                canvas.blit(
                    (left, top),
                    &art.frames[usize::from(animation.first_frame)],
                    art.posts,
                    self.area(),
                    probe,
                );
            }
            Self::Picture { area, frame } => {
                let Some((art, frame)) =
                    art.and_then(|art| Some((art, art.frames.get(usize::from(frame))?)))
                else {
                    return;
                };
                let origin = (area.left - i16::from(frame.left), area.top - i16::from(frame.top));
                canvas.blit(origin, frame, art.posts, area, probe);
            }
        }
    }
}

/// Paints `commands`, but for pictures, on a whole screen of pixels.
pub fn paint(commands: &[DrawCommand], inks: &Inks, pixels: &mut [[u8; WIDTH]; HEIGHT]) {
    for strip in 0..WIDTH / STRIP_WIDTH {
        let mut rows: [Row; HEIGHT] = core::array::from_fn(|y| pixels[y].as_chunks().0[strip]);
        let area = Area::sized((strip * STRIP_WIDTH) as i16, 0, STRIP_WIDTH as i16, HEIGHT as i16);
        let mut canvas =
            Canvas { rows: &mut rows, area, paints: Paints { inks, art: None, logo: 0 } };
        commands.iter().for_each(|command| command.paint(&mut canvas, &mut ()));
        pixels.iter_mut().zip(rows).for_each(|(line, row)| line.as_chunks_mut().0[strip] = row);
    }
}
