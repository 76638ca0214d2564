//! Pictures in a palette's colours, and their forms in a pack: textures, and sprites as posts.

use std::collections::HashMap;
use std::io::Cursor;

use mode13_palette::{Colour, Palette};
use png::{ColorType, Transformations};

use crate::pack::records::{Frame, TEXTURE_SIZE, Texture};

/// A picture whose pixels are palette indexes, or transparent.
#[derive(Clone)]
pub(super) struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pixels: Vec<Option<u8>>,
}

impl Picture {
    /// A transparent picture of the size of a texture or a frame.
    pub fn blank() -> Self {
        let pixels = vec![None; TEXTURE_SIZE * TEXTURE_SIZE];
        Self { width: TEXTURE_SIZE, height: TEXTURE_SIZE, pixels }
    }

    pub fn set(&mut self, x: usize, y: usize, colour: u8) {
        self.pixels[y * self.width + x] = Some(colour);
    }

    fn get(&self, x: usize, y: usize) -> Option<u8> {
        self.pixels[y * self.width + x]
    }

    /// Reads a PNG, and fits it to `palette`.
    pub fn from_png(bytes: &[u8], palette: &Palette) -> Result<Self, png::DecodingError> {
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let size = reader.output_buffer_size().ok_or(png::DecodingError::LimitsExceeded)?;
        let mut samples = vec![0; size];
        let info = reader.next_frame(&mut samples)?;

        let mut fitted = HashMap::new();
        let mut last = None;
        let pixels =
            samples[..info.buffer_size()].chunks_exact(info.color_type.samples()).map(|pixel| {
                let (&alpha, colour) = pixel.split_last()?;
                let rgb = match info.color_type {
                    ColorType::GrayscaleAlpha => [colour[0]; 3],
                    _ => [colour[0], colour[1], colour[2]],
                };
                if alpha < 128 {
                    return None;
                }
                let fit = || palette.nearest(Colour::from_rgb8(rgb));
                let index = match last {
                    Some((last_rgb, index)) if last_rgb == rgb => index,
                    _ => *fitted.entry(rgb).or_insert_with(fit),
                };
                last = Some((rgb, index));
                Some(index)
            });
        Ok(Self {
            width: info.width as usize,
            height: info.height as usize,
            pixels: pixels.collect(),
        })
    }

    /// The frames of a sheet of them, row by row.
    pub fn frames(&self) -> impl Iterator<Item = Self> {
        let (across, down) = (self.width / TEXTURE_SIZE, self.height / TEXTURE_SIZE);
        (0..across * down).map(move |index| {
            let (left, top) = (index % across * TEXTURE_SIZE, index / across * TEXTURE_SIZE);
            let rows = self.pixels.chunks_exact(self.width).skip(top).take(TEXTURE_SIZE);
            let pixels = rows.flat_map(|row| &row[left..left + TEXTURE_SIZE]).copied().collect();
            Self { width: TEXTURE_SIZE, height: TEXTURE_SIZE, pixels }
        })
    }

    /// The picture, stretched to the size of a texture. Transparent pixels become colour 0.
    pub fn to_texture(&self) -> Texture {
        std::array::from_fn(|x| {
            let x = x * self.width / TEXTURE_SIZE;
            std::array::from_fn(|y| self.get(x, y * self.height / TEXTURE_SIZE).unwrap_or(0))
        })
    }

    /// Appends a frame-sized picture to `posts`, in the form that [`Frame`] describes.
    pub fn to_posts(&self, posts: &mut Vec<u8>) -> Frame {
        let bounds = |is_used: &dyn Fn(usize) -> bool| {
            let first = (0..TEXTURE_SIZE).find(|&line| is_used(line)).unwrap_or(0);
            first..(0..TEXTURE_SIZE).rfind(|&line| is_used(line)).map_or(0, |last| last + 1)
        };
        let columns = bounds(&|x| (0..TEXTURE_SIZE).any(|y| self.get(x, y).is_some()));
        let rows = bounds(&|y| columns.clone().any(|x| self.get(x, y).is_some()));

        let offset = posts.len();
        posts.resize(offset + 2 * (columns.len() + 1), 0);
        for (entry, x) in (columns.start..=columns.end).enumerate() {
            let start = (posts.len() - offset) as u16;
            posts[offset + 2 * entry..][..2].copy_from_slice(&start.to_le_bytes());
            if x == columns.end {
                break;
            }
            let column: Vec<_> = (0..TEXTURE_SIZE).map(|y| self.get(x, y)).collect();
            let mut top = 0;
            for run in column.chunk_by(|upper, lower| upper.is_some() == lower.is_some()) {
                if run[0].is_some() {
                    posts.extend([top as u8, run.len() as u8]);
                    posts.extend(run.iter().flatten());
                }
                top += run.len();
            }
        }
        let [left, right, top, bottom] =
            [columns.start, columns.end, rows.start, rows.end].map(|line| line as u8);
        Frame { offset: offset as u32, left, right, top, bottom }
    }
}
