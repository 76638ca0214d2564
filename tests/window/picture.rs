//! Pictures, and whether a window shows a frame as it should.

use std::fs::{self, File};
use std::io::Cursor;
use std::path::Path;

use mode13::{HEIGHT, WIDTH};

/// Whether the program may write the machine's name or a notice in a row, which the engine does not.
fn is_text(row: usize) -> bool {
    row < 12
}

/// Whether a pixel may be the weapon's, which sways for as long as a key is held.
fn is_weapon(column: usize, row: usize) -> bool {
    (120..232).contains(&column) && (84..168).contains(&row)
}

/// Levels of 255 by which an adapter's rounding may miss: of one colour, and of a blend.
const PURE_TOLERANCE: f64 = 1.0;
const BLEND_TOLERANCE: f64 = 4.0;

const GAMMA: f64 = 2.2;

pub type Rgb = [u8; 3];

#[derive(Clone, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<Rgb>,
}

impl Picture {
    pub fn read(path: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let mut decoder = png::Decoder::new(Cursor::new(fs::read(path)?));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info()?;
        let mut bytes = vec![0; reader.output_buffer_size().ok_or("too large")?];
        let width = reader.next_frame(&mut bytes)?.width as usize;
        Ok(Self { width, pixels: bytes.as_chunks().0.to_vec() })
    }

    pub fn write(&self, path: &Path) {
        let file = File::create(path).unwrap();
        let mut encoder = png::Encoder::new(file, self.width as u32, self.height() as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }

    fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    /// Of the red and blue in the middle of the picture, the percentage that is red.
    pub fn warmth(&self) -> u32 {
        let fifth = |length: usize| length * 2 / 5..length * 3 / 5;
        let places = fifth(self.height()).flat_map(|y| fifth(self.width).map(move |x| (x, y)));
        let sum =
            |channel: usize| places.clone().map(|(x, y)| u32::from(self.at(x, y)[channel])).sum();
        let [red, blue]: [u32; 2] = [0, 2].map(sum);
        100 * red / (red + blue).max(1)
    }

    /// Whether this is `frame` pixel for pixel, text and weapon aside.
    pub fn is_frame(&self, frame: &Self) -> bool {
        let mut places = (0..HEIGHT).flat_map(|y| (0..WIDTH).map(move |x| (x, y)));
        self.pixels.len() == frame.pixels.len()
            && places.all(|(x, y)| is_text(y) || is_weapon(x, y) || self.at(x, y) == frame.at(x, y))
    }

    /// Whether this window shows `frame`, text and weapon aside: at 4:3, centred on black, and
    /// with every pixel of the frame given the same area.
    pub fn shows(&self, frame: &Self) -> Result<(), String> {
        let (width, height) = (self.width, self.height());
        let across = shares(WIDTH, width.min(height * 4 / 3), width);
        let down = shares(HEIGHT, height.min(width * 3 / 4), height);
        let is_shrunk = width < WIDTH || height < 240;
        for (y, rows) in down.iter().enumerate() {
            if rows.iter().any(|(row, _)| is_text(*row)) {
                continue;
            }
            for (x, columns) in across.iter().enumerate() {
                if rows.iter().any(|row| columns.iter().any(|column| is_weapon(column.0, row.0))) {
                    continue;
                }
                let parts = rows.iter().flat_map(|&(row, tall)| {
                    columns.iter().map(move |&(column, wide)| (frame.at(column, row), wide * tall))
                });
                if !is_made_of(self.at(x, y), parts.clone(), is_shrunk) {
                    let (found, parts) = (self.at(x, y), parts.collect::<Vec<_>>());
                    return Err(format!("pixel {x},{y} is {found:?}, but covers {parts:?}"));
                }
            }
        }
        Ok(())
    }
}

/// Along one axis of a `window`, in whose middle `source` pixels are stretched over `length`: the
/// source pixels that each of its own covers, and how much of it they fill.
fn shares(source: usize, length: usize, window: usize) -> Vec<Vec<(usize, f64)>> {
    let mut shares = vec![Vec::new(); window];
    for (pixel, covered) in shares[(window - length) / 2..][..length].iter_mut().enumerate() {
        let (start, end) = (pixel * source, (pixel + 1) * source);
        for under in start / length..end.div_ceil(length) {
            let overlap = end.min((under + 1) * length) - start.max(under * length);
            covered.push((under, overlap as f64 / source as f64));
        }
    }
    shares
}

/// Whether `found` is a fair mix of `parts`. With no parts, that is black.
fn is_made_of(
    found: Rgb,
    parts: impl Iterator<Item = (Rgb, f64)> + Clone,
    is_shrunk: bool,
) -> bool {
    let tolerance = if parts.clone().count() > 1 { BLEND_TOLERANCE } else { PURE_TOLERANCE };
    (0..3).all(|channel| {
        let levels = parts.clone().map(|(colour, share)| (f64::from(colour[channel]), share));
        let found = f64::from(found[channel]);
        // Software mixes the levels, and an adapter mixes their light, which comes out brighter.
        let of_levels: f64 = levels.clone().map(|(level, share)| level * share).sum();
        let of_light = || {
            let light = levels.clone().map(|(level, share)| level.powf(GAMMA) * share);
            light.sum::<f64>().powf(GAMMA.recip())
        };
        // A window smaller than the frame has to drop detail, and may choose which.
        let is_among_them = || {
            levels.clone().any(|(level, _)| level <= found + tolerance)
                && levels.clone().any(|(level, _)| level >= found - tolerance)
        };
        (found - of_levels).abs() <= tolerance
            || (of_levels..=of_light() + tolerance).contains(&found)
            || (is_shrunk && is_among_them())
    })
}

#[test]
fn scaling_by_the_nearest_pixel_does_not_pass_for_even() {
    let stripe = |column: usize| [(column % 2 * 200) as u8; 3];
    let frame = Picture { width: WIDTH, pixels: (0..WIDTH * HEIGHT).map(stripe).collect() };
    let nearest = |width: usize| {
        let pixels = (0..width * width * 3 / 4).map(|index| stripe(index % width * WIDTH / width));
        Picture { width, pixels: pixels.collect() }
    };
    assert_eq!(nearest(640).shows(&frame), Ok(()));
    assert!(nearest(800).shows(&frame).is_err());
}
