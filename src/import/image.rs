//! Pictures in full colour, as PNG files have them, and how they are made to suit the engine.

use std::collections::HashMap;
use std::io::Cursor;

use mode13_palette::{Colour, GLOWING, Palette};
use png::{ColorType, Transformations};

use super::artist::frame_size;
use super::picture::Picture;
use crate::pack::records::TEXTURE_SIZE;

/// A photograph is smaller than this.
const MAX_SIDE: usize = 8192;
/// The most that a sector map's texture keeps of its size.
const MAX_TILE_SIDE: usize = 1024;
const MAX_FRAMES: usize = 128;
const CLEAR: [u8; 4] = [0; 4];

pub(super) struct Image {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and opacity, row by row.
    pixels: Vec<[u8; 4]>,
}

/// Which of a palette's colours a picture may be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    AnyColour,
    /// One that glows only where the picture has exactly that colour.
    ShunGlow,
}

impl Fit {
    pub fn of(has_glow: bool) -> Self {
        if has_glow { Self::ShunGlow } else { Self::AnyColour }
    }
}

impl Image {
    /// Reads a PNG of any colour type and depth, or else gives the cause.
    pub fn from_png(bytes: &[u8]) -> Result<Self, String> {
        if !bytes.starts_with(b"\x89PNG") {
            return Err("this is not a PNG file, whatever its name; export it as one".into());
        }
        let damaged = |error| format!("the PNG file is damaged: {error}");
        let mut decoder = png::Decoder::new(Cursor::new(bytes));
        decoder
            .set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
        let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
        if width.max(height) as usize > MAX_SIDE {
            return Err(format!(
                "it is {width}×{height}, and a picture can be at most {MAX_SIDE} each way"
            ));
        }
        let mut reader = decoder.read_info().map_err(damaged)?;
        let mut samples = vec![0; reader.output_buffer_size().ok_or("it is too large")?];
        let frame = reader.next_frame(&mut samples).map_err(damaged)?;
        let samples = &samples[..frame.buffer_size()];
        let pixels = match frame.color_type {
            ColorType::GrayscaleAlpha => samples
                .as_chunks()
                .0
                .iter()
                .map(|&[grey, alpha]| [grey, grey, grey, alpha])
                .collect(),
            _ => samples.as_chunks().0.to_vec(),
        };
        Ok(Self { width: frame.width as usize, height: frame.height as usize, pixels })
    }

    /// What is less than half opaque is clear, and the rest gets its nearest colour.
    pub fn to_picture(&self, palette: &Palette, fit: Fit) -> Picture {
        let nearest = |colour| match palette.nearest(colour) {
            index if fit == Fit::ShunGlow && palette.0[usize::from(index)] != colour => {
                palette.nearest_in(colour, 0..=GLOWING.start() - 1)
            }
            index => index,
        };
        // Most pixels have a colour that was met lately, and this finds those with no hashing.
        let (mut known, mut recent) = (HashMap::new(), [(CLEAR, None); 512]);
        let pixels = self.pixels.iter().map(|&pixel @ [rgb @ .., alpha]| {
            let slot =
                &mut recent[u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b9) as usize >> 23];
            if slot.0 != pixel {
                let colour = Colour::from_rgb8(rgb);
                let fitted = || *known.entry(colour.channels()).or_insert_with(|| nearest(colour));
                *slot = (pixel, (alpha >= 128).then(fitted));
            }
            slot.1
        });
        Picture::of_rows(self.width, pixels.collect())
    }

    /// Each new pixel is the mean of those that it covers, by their opacity. Enlarging blurs nothing.
    fn scaled(&self, width: usize, height: usize) -> Self {
        let covered = |at: usize, count: usize, of: usize| match count > of {
            true => (2 * at + 1) * of / (2 * count)..(2 * at + 1) * of / (2 * count) + 1,
            false => at * of / count..(at + 1) * of / count,
        };
        let pixel = |at: usize| {
            let (columns, rows) =
                (covered(at % width, width, self.width), covered(at / width, height, self.height));
            let (count, mut sums) = ((columns.len() * rows.len()) as u64, [0_u64; 4]);
            for &[red, green, blue, alpha] in
                rows.flat_map(|y| &self.pixels[y * self.width..][columns.clone()])
            {
                for (sum, part) in sums.iter_mut().zip([red, green, blue, 1]) {
                    *sum += u64::from(part) * u64::from(alpha);
                }
            }
            let [red, green, blue, _] =
                sums.map(|sum| (sum + sums[3] / 2).checked_div(sums[3]).unwrap_or(0) as u8);
            [red, green, blue, (sums[3] / count) as u8]
        };
        Self { width, height, pixels: (0..width * height).map(pixel).collect() }
    }

    /// As large as fits a box with its shape kept, standing in the middle of that box's foot.
    fn stood_in(&self, width: usize, height: usize) -> Self {
        let across = (self.width * height / self.height).clamp(1, width);
        let inner = self.scaled(across, (self.height * width / self.width).clamp(1, height));
        let (left, top) = ((width - inner.width) / 2, height - inner.height);
        let mut pixels = vec![CLEAR; width * height];
        for (row, own) in
            pixels.chunks_exact_mut(width).skip(top).zip(inner.pixels.chunks_exact(inner.width))
        {
            row[left..][..own.len()].copy_from_slice(own);
        }
        Self { width, height, pixels }
    }

    /// The image at a size that suits such a name as `sprites/barrel`, and a warning if that is not
    /// its own. A texture that `sector_text` names may keep any size.
    pub fn suited_to(self, name: &str, sector_text: &str) -> (Self, Option<String>) {
        let Self { width, height, .. } = self;
        let (across, down) = frame_size(name);
        let is_sheet = width % across == 0
            && height % down == 0
            && width / across * (height / down) <= MAX_FRAMES;
        let scaled = match name.split_once('/') {
            Some(("textures", stem)) => {
                let is_tile = sector_text.contains(&format!("\"{stem}\""));
                let side = |own: usize| if is_tile { own.min(MAX_TILE_SIDE) } else { TEXTURE_SIZE };
                ((side(width), side(height)) != (width, height))
                    .then(|| self.scaled(side(width), side(height)))
            }
            Some(("interface", _)) => {
                let model = super::game::built_in_file(&format!("{name}.png"))
                    .and_then(|bytes| Self::from_png(bytes).ok());
                let model = model.filter(|model| (model.width, model.height) != (width, height));
                model.map(|model| self.scaled(model.width, model.height))
            }
            // A sheet is a column of steps, or has eight directions across.
            _ if is_sheet
                && (width == across
                    || (width == 8 * across && (width != height || name.ends_with("_walk")))) =>
            {
                None
            }
            // So is the same at another scale, and frames in a row are steps too.
            _ => Some(match (width * down, height * across) {
                (wide, tall) if tall % wide == 0 && tall / wide <= MAX_FRAMES => {
                    self.scaled(across, tall / wide * down)
                }
                (wide, tall) if wide % tall == 0 && wide / tall <= MAX_FRAMES => {
                    self.scaled(wide / tall * across, down)
                }
                _ => self.stood_in(across, down),
            }),
        };
        match scaled.filter(|scaled| (scaled.width, scaled.height) != (width, height)) {
            Some(scaled) => {
                let warning = format!(
                    "it is {width}×{height}, so it is scaled to {}×{}",
                    scaled.width, scaled.height
                );
                (scaled, Some(warning))
            }
            None => (self, None),
        }
    }
}
