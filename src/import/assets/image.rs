//! True-colour images: PNG decoding, box-filter scaling, and quantisation to the palette.

use std::collections::HashMap;
use std::io::Cursor;

use mode13_palette::{Colour, GLOWING, Palette};
use png::{ColorType, Transformations};

use super::frames::frame_size;
use super::picture::Picture;
use crate::pack::records::TEXTURE_SIZE;
use crate::vga::{HEIGHT, WIDTH};

/// A photograph is smaller than this.
const MAX_SIDE: usize = 8192;
/// The most that a sector map's texture keeps of its size.
const MAX_TILE_SIDE: usize = 1024;
const MAX_FRAMES: usize = 128;
const CLEAR: [u8; 4] = [0; 4];

type Decoder<'a> = png::Decoder<Cursor<&'a [u8]>>;

pub(crate) struct Image {
    pub width: usize,
    pub height: usize,
    /// Red, green, blue and opacity, row by row.
    pixels: Vec<[u8; 4]>,
}

/// Which of a palette's colours a picture may be given.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fit {
    AnyColour,
    /// A full-bright colour is used only for an exact match.
    AvoidGlow,
}

impl Fit {
    pub fn of(has_glow: bool) -> Self {
        if has_glow { Self::AvoidGlow } else { Self::AnyColour }
    }
}

/// Fits any number of images to one palette. It searches for each of the DAC's 262,144 colours at
/// most once.
pub(crate) struct Fitter<'a> {
    palette: &'a Palette,
    fit: Fit,
    known: HashMap<[u8; 3], u8>,
}

impl<'a> Fitter<'a> {
    pub fn new(palette: &'a Palette, fit: Fit) -> Self {
        Self { palette, fit, known: HashMap::new() }
    }

    /// What is less than half opaque is clear, and the rest gets its nearest colour.
    pub fn picture_of(&mut self, image: &Image) -> Picture {
        let Self { palette, fit, known } = self;
        let nearest = |colour| match palette.nearest(colour) {
            index
                if *fit == Fit::AvoidGlow
                    && index >= *GLOWING.start()
                    && palette.0[usize::from(index)] != colour =>
            {
                palette.nearest_in(colour, 0..=GLOWING.start() - 1)
            }
            index => index,
        };
        // A small cache of recent colours spares most pixels the hash look-up.
        let mut recent = [(CLEAR, None); 512];
        let pixels = image.pixels.iter().map(|&pixel @ [rgb @ .., alpha]| {
            let slot =
                &mut recent[u32::from_le_bytes(pixel).wrapping_mul(0x9e37_79b9) as usize >> 23];
            if slot.0 != pixel {
                let colour = Colour::from_rgb8(rgb);
                let fitted = || *known.entry(colour.channels()).or_insert_with(|| nearest(colour));
                *slot = (pixel, (alpha >= 128).then(fitted));
            }
            slot.1
        });
        Picture::of_rows(image.width, pixels.collect())
    }
}

fn damaged(error: png::DecodingError) -> String {
    format!("the PNG file is damaged: {error}")
}

/// A decoder that has read a PNG's header, and the pixels that it promises.
fn begin_png(bytes: &[u8]) -> Result<(Decoder<'_>, usize), String> {
    if !bytes.starts_with(b"\x89PNG") {
        return Err("this is not a PNG file, whatever its name; export it as one".into());
    }
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    if width.max(height) as usize > MAX_SIDE {
        return Err(format!(
            "it is {width}×{height}, and a picture can be at most {MAX_SIDE} each way"
        ));
    }
    Ok((decoder, width as usize * height as usize))
}

impl Image {
    /// How many pixels a PNG has, by its header alone.
    pub fn pixels_in_png(bytes: &[u8]) -> Result<usize, String> {
        begin_png(bytes).map(|(_, count)| count)
    }

    /// Reads a PNG of any colour type and depth, or else gives the cause.
    pub fn from_png(bytes: &[u8]) -> Result<Self, String> {
        let (decoder, count) = begin_png(bytes)?;
        let (mut reader, mut pixels) = (decoder.read_info().map_err(damaged)?, vec![CLEAR; count]);
        let frame = reader.next_frame(pixels.as_flattened_mut()).map_err(damaged)?;
        let (width, height) = (frame.width as usize, frame.height as usize);
        pixels.truncate(width * height);
        if frame.color_type == ColorType::GrayscaleAlpha {
            // These fill the first half, so they are spread from the end.
            for at in (0..pixels.len()).rev() {
                let [grey, alpha] = pixels.as_flattened().as_chunks().0[at];
                pixels[at] = [grey, grey, grey, alpha];
            }
        }
        Ok(Self { width, height, pixels })
    }

    pub fn of_picture(picture: &Picture, palette: &Palette) -> Self {
        let pixels = picture.pixels().iter().map(|pixel| {
            pixel.map_or(CLEAR, |index| {
                let [red, green, blue] = palette.0[usize::from(index)].to_rgb8();
                [red, green, blue, u8::MAX]
            })
        });
        Self { width: picture.width, height: picture.height, pixels: pixels.collect() }
    }

    /// At the size of the screen, and black where it was transparent. Of one that is made for a wider
    /// screen, it is the middle. Its pixels are taken to be the VGA's shape if its height is a
    /// multiple of the VGA's, and else square.
    pub fn filling_the_screen(&self) -> Self {
        let Self { height, .. } = *self;
        let widest =
            if height.is_multiple_of(HEIGHT) { height / HEIGHT * WIDTH } else { height * 4 / 3 };
        let width = self.width.min(widest);
        let rows = self.pixels.chunks_exact(self.width);
        let middle = rows.flat_map(|row| &row[(self.width - width) / 2..][..width]);
        let opaque = |&[red, green, blue, alpha]: &[u8; 4]| match alpha {
            128.. => [red, green, blue, u8::MAX],
            _ => [0, 0, 0, u8::MAX],
        };
        Self { width, height, pixels: middle.map(opaque).collect() }.scaled(WIDTH, HEIGHT)
    }

    pub fn to_picture(&self, palette: &Palette, fit: Fit) -> Picture {
        Fitter::new(palette, fit).picture_of(self)
    }

    /// Each new pixel is the mean of those that it covers, by their opacity. Enlarging blurs nothing.
    pub fn scaled(&self, width: usize, height: usize) -> Self {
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

    /// As much of a rectangle as is on the image, if any is. Pixels of the colour `clear` become
    /// transparent.
    pub fn cut_out(
        &self,
        corner: [u64; 2],
        size: [u64; 2],
        clear: Option<[u8; 3]>,
    ) -> Option<Self> {
        let [columns, rows] = [(0, self.width), (1, self.height)].map(|(axis, side)| {
            let within = |at: u64| at.min(side as u64) as usize;
            within(corner[axis])..within(corner[axis] + size[axis])
        });
        let (width, height) = (columns.len(), rows.len());
        let pixels = rows.flat_map(|y| &self.pixels[y * self.width..][columns.clone()]);
        let keyed =
            |&pixel @ [rgb @ .., _]: &[u8; 4]| if Some(rgb) == clear { CLEAR } else { pixel };
        (width * height > 0).then(|| Self { width, height, pixels: pixels.map(keyed).collect() })
    }

    /// Scaled to fit a box with its aspect ratio kept, and aligned to the bottom centre.
    fn letterboxed(&self, width: usize, height: usize) -> Self {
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
    /// its own. A texture that `is_tile` may keep any size, and any may have that of the built-in one.
    pub fn suited_to(self, name: &str, is_tile: impl Fn(&str) -> bool) -> (Self, Option<String>) {
        let Self { width, height, .. } = self;
        if matches!(name, "interface/title" | "interface/ending") {
            let warning = format!("it is {width}×{height}, so it is scaled to {WIDTH}×{HEIGHT}");
            let is_scaled = (width, height) != (WIDTH, HEIGHT);
            return (self.filling_the_screen(), is_scaled.then_some(warning));
        }
        let (across, down) = frame_size(name);
        let is_sheet = width % across == 0
            && height % down == 0
            && width / across * (height / down) <= MAX_FRAMES;
        let model = || Self::from_png(super::built_in::built_in_file(&format!("{name}.png"))?).ok();
        let scaled = match name.split_once('/') {
            Some(("textures", stem)) => {
                let is_like_ours = |model: Self| (model.width, model.height) == (width, height);
                let is_tile = is_tile(stem) || model().is_some_and(is_like_ours);
                let side = |own: usize| if is_tile { own.min(MAX_TILE_SIDE) } else { TEXTURE_SIZE };
                ((side(width), side(height)) != (width, height))
                    .then(|| self.scaled(side(width), side(height)))
            }
            Some(("interface", _)) => {
                let model = model().filter(|model| (model.width, model.height) != (width, height));
                model.map(|model| self.scaled(model.width, model.height))
            }
            // A sheet is a column of steps, or has eight directions across.
            _ if is_sheet
                && (width == across
                    || (width == 8 * across && (width != height || name.ends_with("_walk")))) =>
            {
                None
            }
            // The same layouts are accepted at any scale, and a single row of frames counts as
            // steps.
            _ => Some(match (width * down, height * across) {
                (wide, tall) if tall % wide == 0 && tall / wide <= MAX_FRAMES => {
                    self.scaled(across, tall / wide * down)
                }
                (wide, tall) if wide % tall == 0 && wide / tall <= MAX_FRAMES => {
                    self.scaled(wide / tall * across, down)
                }
                _ => self.letterboxed(across, down),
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
