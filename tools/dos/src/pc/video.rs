//! The VGA card in mode 13h.

use bytemuck::{try_cast_slice, try_cast_slice_mut};
use mode13::{Colour, HEIGHT, Screen, WIDTH};

use super::stub::{Far, port_in, port_out, service};

const DAC_READ_INDEX: u16 = 0x3c7;
const DAC_WRITE_INDEX: u16 = 0x3c8;
const DAC_DATA: u16 = 0x3c9;

/// The mode that the card is in, if it is a VGA card or an MCGA: older ones lack the first service.
pub(super) fn mode() -> Option<u8> {
    (service(0x10, 0x1a00, 0).ax as u8 == 0x1a).then(|| service(0x10, 0x0f00, 0).ax as u8 & 0x7f)
}

/// The real video memory and the real DAC.
pub struct Video {
    pub memory: &'static mut [[u8; WIDTH]; HEIGHT],
}

impl Video {
    /// The card must be in mode 13h. Its DAC is made black.
    pub(super) fn open() -> Self {
        port_out(DAC_WRITE_INDEX, 0);
        (0..3 * 256).for_each(|_| port_out(DAC_DATA, 0));
        // SAFETY: in this mode the 64,000 bytes at A0000h are as plain memory, and there is only
        // one `Pc` at a time.
        Self { memory: unsafe { &mut *Far { segment: 0xa000, offset: 0 }.pointer() } }
    }

    /// The red, green and blue of each of the DAC's entries, read back from it.
    pub fn dac(&mut self) -> impl Iterator<Item = u8> {
        port_out(DAC_READ_INDEX, 0);
        (0..3 * 256).map(|_| port_in(DAC_DATA))
    }
}

impl Screen for Video {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.memory[y][x..][..pixels.len()].copy_from_slice(pixels);
    }

    /// The view's strips are whole words, and 32 or 16 pixels wide.
    #[inline(never)]
    fn write_strip(&mut self, x: usize, y: usize, width: usize, rows: &[[u8; 32]]) {
        let lines = &mut self.memory[y..][..rows.len()];
        match (try_cast_slice_mut(lines), try_cast_slice(rows), x % 4, width) {
            (Ok(lines), Ok(rows), 0, 32) => copy::<8>(lines, x / 4, rows),
            (Ok(lines), Ok(rows), 0, 16) => copy::<4>(lines, x / 4, rows),
            _ => (y..).zip(rows).for_each(|(y, row)| self.write(x, y, &row[..width])),
        }
    }

    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        port_out(DAC_WRITE_INDEX, first);
        for colour in colours {
            colour.channels().into_iter().for_each(|channel| port_out(DAC_DATA, channel));
        }
    }

    #[inline(always)]
    fn fill(&mut self, x: usize, y: usize, length: usize, colour: u8) {
        self.memory[y][x..][..length].fill(colour);
    }
}

#[inline(never)]
fn copy<const WORDS: usize>(lines: &mut [[u32; WIDTH / 4]], first: usize, rows: &[[u32; 8]]) {
    assert!(first <= WIDTH / 4 - WORDS);
    let copy = |line: &mut [u32; WIDTH / 4], row: &[u32; 8]| {
        line[first..first + WORDS].copy_from_slice(&row[..WORDS])
    };
    let (line_fours, other_lines) = lines.as_chunks_mut::<4>();
    let (row_fours, other_rows) = rows.as_chunks::<4>();
    for (lines, rows) in line_fours.iter_mut().zip(row_fours) {
        copy(&mut lines[0], &rows[0]);
        copy(&mut lines[1], &rows[1]);
        copy(&mut lines[2], &rows[2]);
        copy(&mut lines[3], &rows[3]);
    }
    other_lines.iter_mut().zip(other_rows).for_each(|(line, row)| copy(line, row));
}
