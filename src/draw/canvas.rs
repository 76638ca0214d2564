//! Paints draw commands into a strip.

use super::font::Glyph;
use super::unrolled::count_down;
use super::{Area, DrawCommand, Ink, font};
use crate::draw::strip::{Row, STRIP_WIDTH, copy_post, show_rows};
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
        Self { inks: pack.art.inks, art: Some(&pack.art), logo: pack.interface.config.logo }
    }

    pub fn colour(self, ink: Ink) -> u8 {
        match ink {
            Ink::Text => self.inks.text,
            Ink::Accent => self.inks.accent,
            Ink::Warning => self.inks.warning,
            Ink::Shadow => self.inks.shadow,
            Ink::Panel => self.inks.panel,
            Ink::Edge => self.inks.edge,
            Ink::Palette(colour) => colour,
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
            probe.count(Work::Scan, 1);
            probe.count(Work::StripFill, run.len());
            run.fill(colour);
        }
    }

    /// Paints two lists of commands, one after the other.
    #[inline(never)]
    pub fn paint_all(&mut self, commands: [&[DrawCommand]; 2], probe: &mut impl Probe) {
        for commands in commands {
            commands.iter().for_each(|command| command.paint(self, probe));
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
                Some(shades) => darken(run, &shades[VEIL_SHADE]),
                None => run
                    .iter_mut()
                    .skip((left + y) as usize % 2)
                    .step_by(2)
                    .for_each(|pixel| *pixel = black),
            }
        }
    }

    /// Writes a line of text with its shadow, which is one pixel down and to the right. `zoom` is 0 for
    /// plain text, and 1 for twice the size.
    #[inline(never)]
    fn write(
        &mut self,
        (left, top): (i16, i16),
        text: &str,
        zoom: u32,
        ink: Ink,
        probe: &mut impl Probe,
    ) {
        let area = self.area;
        let height = (font::HEIGHT << zoom) + 1;
        let Some(part) = Area::sized(left, top, i16::MAX, height).within(area) else { return };
        let mut pen = Pen {
            rows: &mut self.rows[(part.top - area.top) as usize..(area.bottom - area.top) as usize],
            hidden: (part.top - top) as usize,
            zoom,
            ink: self.paints.colour(ink),
            shadow: self.paints.inks.shadow,
        };
        // The column just before the strip casts a shadow into it.
        let mut x = i32::from(left) - i32::from(area.left);
        let before = (-1 - x).max(0) as usize >> zoom;
        let (spare, rest) = font::skip(text, before);
        probe.count(Work::Scan, text.len() - rest.len());
        x += ((before - spare) << zoom) as i32;

        for glyph in rest.chars().map(font::glyph) {
            if x >= STRIP_WIDTH as i32 {
                break;
            }
            probe.count(Work::Letter, 1);
            pen.write(x, glyph, probe);
            x += (glyph.advance() << zoom) as i32;
        }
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
        let area = self.area;
        let rows =
            &mut self.rows[(part.top - area.top) as usize..(part.bottom - area.top) as usize];
        for x in part.left..part.right {
            probe.count(Work::SpriteColumn, 1);
            for post in frame.column((x - left) as usize, posts).into_iter().flatten() {
                let y = top + i16::from(post.top) - part.top;
                if let Some(rows) = rows.get_mut(y.max(0) as usize..)
                    && let Some(texels) = post.texels.get(-y.min(0) as usize..)
                {
                    probe.count(Work::OverlayPixel, rows.len().min(texels.len()));
                    copy_post(rows, (x - area.left) as usize, texels, |colour| colour);
                }
            }
        }
    }
}

#[inline(always)]
fn darken(pixels: &mut [u8], table: &[u8; 256]) {
    let darken = |pixel: &mut u8| *pixel = table[usize::from(*pixel)];
    match pixels.first_chunk_mut::<STRIP_WIDTH>() {
        Some(row) => count_down::<STRIP_WIDTH>(
            STRIP_WIDTH,
            #[inline(always)]
            |x| darken(&mut row[x]),
        ),
        None => pixels.iter_mut().for_each(darken),
    }
}

/// Paints a line of text from left to right. A dot's shadow is painted with it, and so before any dot that
/// covers it.
struct Pen<'r> {
    rows: &'r mut [Row],
    /// How many rows of the text are above those.
    hidden: usize,
    zoom: u32,
    ink: u8,
    shadow: u8,
}

impl Pen<'_> {
    #[inline(always)]
    fn write(&mut self, x: i32, glyph: &Glyph, probe: &mut impl Probe) {
        const SHADOW: usize = STRIP_WIDTH + 1;
        const REACH: usize = (1 << u8::BITS) + SHADOW;
        let is_inside = x >= 0 && x as usize + glyph.advance() <= STRIP_WIDTH;
        let pixels = self.rows.as_flattened_mut().get_mut(x as usize..);
        let Some(pixels) = pixels
            .and_then(|pixels| pixels.first_chunk_mut::<REACH>())
            .filter(|_| is_inside && self.hidden == 0 && self.zoom == 0)
        else {
            return self.write_clipped(x, glyph, probe);
        };
        probe.count(Work::OverlayPixel, 2 * glyph.places().len());
        for place in glyph.places().iter().map(|&place| usize::from(place)) {
            (pixels[place], pixels[place + SHADOW]) = (self.ink, self.shadow);
        }
    }

    #[inline(never)]
    fn write_clipped(&mut self, left: i32, glyph: &Glyph, probe: &mut impl Probe) {
        let Self { hidden, zoom, ink, shadow, .. } = *self;
        let mut plot = |x: usize, y: usize, colour: u8| {
            if let Some(pixel) = self.rows.get_mut(y).and_then(|row| row.get_mut(x)) {
                *pixel = colour;
            }
        };
        let mut dot = |x: usize, y: usize| {
            let (x, y) = (x.wrapping_add_signed(left as isize), y.wrapping_sub(hidden));
            plot(x, y, ink);
            plot(x.wrapping_add(1), y.wrapping_add(1), shadow);
        };
        probe.count(Work::Scan, (2 * glyph.places().len()) << (2 * zoom));
        if zoom == 0 {
            return glyph.dots().for_each(|(x, y)| dot(x, y));
        }
        for (x, y) in glyph.dots() {
            (0..4).for_each(|part| dot(2 * x + part / 2, 2 * y + part % 2));
        }
    }
}

impl DrawCommand<'_> {
    #[inline(never)]
    pub(crate) fn paint(&self, canvas: &mut Canvas, probe: &mut impl Probe) {
        probe.count(Work::Command, 1);
        let Paints { art, logo, .. } = canvas.paints;
        match *self {
            Self::Block { area, ink } => canvas.fill(area, ink, probe),
            Self::Veil { area } => canvas.veil(area, probe),
            Self::Text { left, top, ink, text } => {
                canvas.write((left, top), text, 0, ink, probe);
            }
            Self::Heading { left, top, ink, text } => {
                canvas.write((left, top), text, 1, ink, probe);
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
            Self::Number { area, numerals, mut value, is_centred } => {
                let Some(art) = art.filter(|_| area.within(canvas.area).is_some()) else { return };
                let Some(animation) = art.animations.get(usize::from(numerals)) else { return };
                let (width, height) = (i16::from(animation.width), i16::from(animation.height));
                let (mut x, y) = match is_centred {
                    true => (area.right + width / 2, area.top + height / 2),
                    false => (area.right, area.top),
                };
                loop {
                    x -= width;
                    if let Some(digit) =
                        Self::picture(art, numerals, (value % 10) as u16, (x, y), is_centred)
                    {
                        digit.paint(canvas, probe);
                    }
                    value /= 10;
                    if value == 0 {
                        break;
                    }
                }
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
