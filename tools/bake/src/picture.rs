//! Finished pictures: indices into the default palette, and their PNG form.

use mode13_palette::Palette;

/// The index of a pixel that is not drawn.
pub const TRANSPARENT: u8 = 255;

pub struct Picture {
    pub width: usize,
    pub height: usize,
    pixels: Vec<u8>,
}

impl Picture {
    pub fn from_fn(width: usize, height: usize, pixel: impl Fn(usize, usize) -> u8) -> Self {
        let pixels = (0..width * height).map(|at| pixel(at % width, at / width)).collect();
        Self { width, height, pixels }
    }

    /// Frames of one size in reading order, `columns` to a row.
    pub fn sheet(columns: usize, frames: impl IntoIterator<Item = Self>) -> Self {
        let frames: Vec<_> = frames.into_iter().collect();
        let Self { width, height, .. } = frames[0];
        Self::from_fn(width * columns, height * frames.len() / columns, |x, y| {
            frames[y / height * columns + x / width].get(x % width, y % height)
        })
    }

    pub fn get(&self, x: usize, y: usize) -> u8 {
        self.pixels[y * self.width + x]
    }

    pub fn set(&mut self, x: usize, y: usize, index: u8) {
        self.pixels[y * self.width + x] = index;
    }

    /// With a border of one pixel round whatever is drawn.
    pub fn outlined(&self, border: u8) -> Self {
        let near = |at: usize, end: usize| at.saturating_sub(1)..(at + 2).min(end);
        Self::from_fn(self.width, self.height, |x, y| {
            let touches = near(y, self.height)
                .any(|y| near(x, self.width).any(|x| self.get(x, y) != TRANSPARENT));
            if touches && self.get(x, y) == TRANSPARENT { border } else { self.get(x, y) }
        })
    }

    pub fn paste(&mut self, other: &Self, left: usize, top: usize) {
        for (y, row) in other.pixels.chunks(other.width).enumerate() {
            self.pixels[(top + y) * self.width + left..][..other.width].copy_from_slice(row);
        }
    }

    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_compression(png::Compression::High);
        // Differences between indices mean nothing, so filtering would only enlarge the file.
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(Palette::DEFAULT.0.map(|colour| colour.to_rgb8()).concat());
        if self.pixels.contains(&TRANSPARENT) {
            let opacity = |index| if index == TRANSPARENT { 0 } else { u8::MAX };
            encoder.set_trns((0..=u8::MAX).map(opacity).collect::<Vec<_>>());
        }
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        writer.finish()?;
        Ok(bytes)
    }
}
