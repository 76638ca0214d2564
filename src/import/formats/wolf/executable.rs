//! Finds the palette in the game's DOS program, which is usually packed with LZEXE.

use std::path::Path;

use mode13_palette::Palette;

use super::lzexe;
use crate::import::assets::palettes::{self, PALETTE_BYTES};
use crate::import::error::Error;
use crate::import::files::Volume;

/// The palette begins as the EGA's does: black, blue, green and cyan.
const FIRST_COLOURS: [u8; 12] = [0, 0, 0, 0, 0, 42, 0, 42, 0, 0, 42, 42];

pub(super) fn palette(volume: &Volume, path: &Path) -> Result<Palette, Error> {
    let mut program = volume.read(path)?;
    if lzexe::is_packed(&program) {
        program =
            lzexe::unpack(&program).map_err(|fault| fault.in_file(path, "unpacking LZEXE"))?;
    }
    let is_palette = |bytes: &&[u8; PALETTE_BYTES]| {
        // A palette of only the EGA's 16 colours, followed by empty space, is not the one.
        bytes.starts_with(&FIRST_COLOURS)
            && bytes.iter().all(|&channel| channel < 64)
            && bytes[PALETTE_BYTES / 2..].iter().any(|&channel| channel != 0)
    };
    let found = program.array_windows().find(is_palette);
    found
        .map(palettes::from_channels)
        .ok_or_else(|| Error::in_file(path, "found no palette in this program"))
}
