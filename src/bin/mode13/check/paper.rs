//! A sheet of any size to draw on, with square pixels and a few inks.

use std::path::Path;

use glam::{DVec2, dvec2};
use mode13::cli::save_png;
use mode13::internals::{glyph, text_width};
use mode13::{Colour, Palette};

use crate::Failure;

/// Pixels across a dot of the font.
pub const DOT: usize = 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    Paper,
    Text,
    Reached,
    Unreached,
    Wall,
    Step,
    Door,
    Pushwall,
    Key,
    Exit,
    Start,
    Monster,
    Prop,
    Warning,
    Error,
}

/// In the order of [`Ink`].
const COLOURS: [[u8; 3]; Ink::Error as usize + 1] = [
    [3, 4, 6],
    [60, 60, 60],
    [11, 20, 30],
    [9, 9, 10],
    [33, 35, 38],
    [20, 26, 33],
    [40, 27, 15],
    [45, 28, 53],
    [62, 56, 16],
    [20, 56, 22],
    [28, 56, 63],
    [50, 26, 30],
    [24, 27, 30],
    [63, 37, 5],
    [58, 8, 8],
];

pub struct Paper {
    width: usize,
    pixels: Vec<u8>,
}

impl Paper {
    pub fn new(width: usize, height: usize) -> Self {
        Self { width, pixels: vec![Ink::Paper as u8; width * height] }
    }

    /// Gives each pixel in a box the ink that its middle has, if it has any.
    pub fn paint(&mut self, low: DVec2, high: DVec2, ink_at: impl Fn(DVec2) -> Option<Ink>) {
        let height = self.pixels.len() / self.width;
        for y in low.y.round() as usize..(high.y.round() as usize).min(height) {
            for x in low.x.round() as usize..(high.x.round() as usize).min(self.width) {
                if let Some(ink) = ink_at(dvec2(x as f64, y as f64) + 0.5) {
                    self.pixels[y * self.width + x] = ink as u8;
                }
            }
        }
    }

    pub fn square(&mut self, centre: DVec2, side: f64, ink: Ink) {
        self.paint(centre - side / 2.0, centre + side / 2.0, |_| Some(ink));
    }

    pub fn disc(&mut self, centre: DVec2, radius: f64, ink: Ink) {
        self.ring(centre, 0.0..radius, ink);
    }

    pub fn ring(&mut self, centre: DVec2, radii: std::ops::Range<f64>, ink: Ink) {
        let is_on = |pixel: DVec2| radii.contains(&pixel.distance(centre));
        self.paint(centre - radii.end, centre + radii.end, |pixel| is_on(pixel).then_some(ink));
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, thickness: f64, ink: Ink) {
        let steps = (to - from).abs().max_element().ceil().max(1.0);
        for step in 0..=steps as usize {
            self.square(from.lerp(to, step as f64 / steps), thickness, ink);
        }
    }

    pub fn width_of(text: &str) -> f64 {
        f64::from(text_width(text)) * DOT as f64
    }

    /// Writes a line from the middle of its left end.
    pub fn text(&mut self, from: DVec2, ink: Ink, text: &str) {
        let (mut corner, dot) = (from.round() - dvec2(0.0, 7.0), DOT as f64);
        for glyph in text.chars().map(glyph) {
            let size = dvec2(glyph.width.into(), glyph.rows.len() as f64) * dot;
            self.paint(corner, corner + size, |pixel| {
                let DVec2 { x, y } = (pixel - corner) / dot;
                (glyph.rows[y as usize] >> x as usize & 1 != 0).then_some(ink)
            });
            corner.x += size.x + dot;
        }
    }

    pub fn save(&self, path: &Path) -> Result<(), Failure> {
        let mut palette = Palette::DEFAULT;
        for (entry, [red, green, blue]) in palette.0.iter_mut().zip(COLOURS) {
            *entry = Colour::new(red, green, blue);
        }
        Ok(save_png(&self.pixels, self.width, &palette, false, path)?)
    }
}
