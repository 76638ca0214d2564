//! Mode 13h: 320×200 bytes of video memory, each an index into a DAC of 256 six-bit colours.

use mode13_palette::{Colour, Palette};

/// Pixels in a row of the screen.
pub const WIDTH: usize = 320;

/// Rows on the screen. They fill a 4:3 monitor, so a pixel is 1.2 times as tall as it is wide.
pub const HEIGHT: usize = 200;

/// Where the engine draws. It never reads back, and it writes no pixel twice in a frame.
///
/// Every run lies within one row of the screen.
pub trait Screen {
    /// Puts `pixels` in row `y`, from column `x` rightward.
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]);

    /// Sets the DAC's entries from `first` upward.
    fn set_dac(&mut self, first: u8, colours: &[Colour]);

    /// Puts the first `width` pixels of each of `rows` one below another, from row `y` and column `x`.
    /// Most of the picture comes so. A screen may take it faster than row by row.
    #[inline(always)]
    fn write_strip(&mut self, x: usize, y: usize, width: usize, rows: &[[u8; 32]]) {
        (y..).zip(rows).for_each(|(y, row)| self.write(x, y, &row[..width]));
    }

    /// Puts `length` pixels of one colour in row `y`, from column `x` rightward.
    fn fill(&mut self, x: usize, y: usize, length: usize, colour: u8) {
        let run = [colour; 32];
        for start in (0..length).step_by(run.len()) {
            self.write(x + start, y, &run[..run.len().min(length - start)]);
        }
    }
}

/// An emulated VGA card: one video memory and its DAC.
#[derive(Clone, PartialEq, Eq)]
// Rows are five cache lines long, so with this alignment no strip straddles two lines.
#[repr(C, align(64))]
pub struct Vga {
    memory: [[u8; WIDTH]; HEIGHT],
    dac: Palette,
}

const _: () = assert!(size_of::<Vga>() == 64_000 + 256 * 3, "one frame and one DAC, no more");

impl Vga {
    /// A card with a black screen.
    pub const fn new() -> Self {
        Self { memory: [[0; WIDTH]; HEIGHT], dac: Palette([Colour::BLACK; 256]) }
    }

    /// Video memory, row by row from the top.
    pub const fn memory(&self) -> &[[u8; WIDTH]; HEIGHT] {
        &self.memory
    }

    /// The colours that the bytes of video memory stand for.
    pub const fn dac(&self) -> &Palette {
        &self.dac
    }
}

impl Default for Vga {
    fn default() -> Self {
        Self::new()
    }
}

impl Screen for Vga {
    #[inline(always)]
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.memory[y][x..][..pixels.len()].copy_from_slice(pixels);
    }

    /// Like the real DAC's write index, this wraps round after entry 255.
    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        for (offset, &colour) in colours.iter().enumerate() {
            self.dac.0[(usize::from(first) + offset) % 256] = colour;
        }
    }

    #[inline(always)]
    fn fill(&mut self, x: usize, y: usize, length: usize, colour: u8) {
        self.memory[y][x..][..length].fill(colour);
    }
}
