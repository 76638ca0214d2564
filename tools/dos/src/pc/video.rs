//! The VGA card in mode 13h.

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
    pub(super) fn open() -> Self {
        service(0x10, 0x13, 0);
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
    #[inline(always)]
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.memory[y][x..][..pixels.len()].copy_from_slice(pixels);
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
