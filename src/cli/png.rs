//! Writes pictures as PNG files.

use std::path::Path;

use crate::Vga;
use crate::import::{Error, files};

/// Saves the screen as an indexed PNG, marked as having pixels of 5:6.
pub fn save_screen(vga: &Vga, path: &Path) -> Result<(), Error> {
    save_png(vga.memory().as_flattened(), crate::WIDTH, vga.dac(), true, path)
}

/// Saves rows of `width` pixels as an indexed PNG. They are square unless they are VGA's, of 5:6.
pub fn save_png(
    pixels: &[u8],
    width: usize,
    palette: &crate::Palette,
    are_vga: bool,
    path: &Path,
) -> Result<(), Error> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, (pixels.len() / width) as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette.0.map(|colour| colour.to_rgb8()).as_flattened().to_vec());
    encoder.set_pixel_dims(are_vga.then_some(png::PixelDimensions {
        xppu: 6,
        yppu: 5,
        unit: png::Unit::Unspecified,
    }));
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels));
    written.map_err(|error| Error::in_file(path, error))?;
    files::write(path, &bytes)
}
