//! What the monitor shows.

use mode13::{HEIGHT, Palette, Vga, WIDTH};

/// Mode 13h scans each row twice.
pub const LINES: usize = 2 * HEIGHT;

/// Lines of `0x00RRGGBB` pixels, from the top.
pub struct Picture(pub [[u32; WIDTH]; LINES]);

impl Picture {
    pub fn black() -> Box<Self> {
        Box::new(Self([[0; WIDTH]; LINES]))
    }

    /// Each entry of `dac` as `0x00RRGGBB`.
    pub fn colours(dac: &Palette) -> [u32; 256] {
        dac.0.map(|colour| {
            let [red, green, blue] = colour.to_rgb8();
            u32::from_be_bytes([0, red, green, blue])
        })
    }

    /// Sets all of it at once, and says whether that changed it.
    pub fn show(&mut self, vga: &Vga) -> bool {
        let colours = Self::colours(vga.dac());
        (0..LINES).filter(|&line| self.scan(line, &vga.memory()[line / 2], &colours)).count() > 0
    }

    /// Sets a line from a row of video memory, and says whether that changed it.
    pub fn scan(&mut self, line: usize, row: &[u8; WIDTH], colours: &[u32; 256]) -> bool {
        let pixels = row.map(|index| colours[usize::from(index)]);
        std::mem::replace(&mut self.0[line], pixels) != pixels
    }
}
