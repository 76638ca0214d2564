//! The Sound Blaster, which plays a ring of samples over and over by DMA.
//!
//! Its interrupt is masked. The timer's task asks the DMA controller how far the card has got, and
//! keeps a few blocks ahead of that.

use core::marker::PhantomData;

use super::dos::variable;
use super::stub::{Far, at_physical, dma_ring, port_in, port_out};
use crate::names::{Block, SAMPLE_MICROSECONDS};

pub const SILENT_BLOCK: Block = [0x8080_8080; _];

/// The ring lasts 93 ms. `stub.asm` has its size too.
const RING_BLOCKS: usize = 8;
const RING_BYTES: usize = RING_BLOCKS * size_of::<Block>();

/// So many blocks after the one that is playing are kept full: 35 ms, for a task that comes every 14.
const BLOCKS_AHEAD: usize = 3;

// The ports of the card's processor, the DSP, from its first.
const RESET: u16 = 0x6;
const READ: u16 = 0xa;
const WRITE: u16 = 0xc;
/// To read this also acknowledges the interrupt.
const READ_STATUS: u16 = 0xe;

// Its commands.
const PLAY_IN_A_LOOP: u8 = 0x1c;
const SET_TIME_CONSTANT: u8 = 0x40;
const SET_BLOCK_SIZE: u8 = 0x48;
const PAUSE: u8 = 0xd0;
const SPEAKER_ON: u8 = 0xd1;
const SPEAKER_OFF: u8 = 0xd3;
const GET_VERSION: u8 = 0xe1;

// The ports of the first DMA controller.
const DMA_MASK: u16 = 0x0a;
const DMA_MODE: u16 = 0x0b;
const DMA_LOW_BYTE_NEXT: u16 = 0x0c;
const MASKED: u8 = 0x04;
/// Single transfers from memory, which begin again at the end.
const AUTO_INITIALISE: u8 = 0x58;

/// A card that has been found.
#[derive(Clone, Copy)]
pub struct Blaster {
    port: u16,
    channel: u8,
    /// The port of its interrupt controller's mask, and its bit if that was clear.
    interrupt_mask: (u16, u8),
}

/// The number after a letter in the `BLASTER` setting, such as `A220 I7 D1`.
#[inline(never)]
fn setting(letter: u8, radix: u32) -> Option<u32> {
    let mut rest = variable(b"BLASTER=")?.iter();
    rest.find(|byte| byte.to_ascii_uppercase() == letter)?;
    let digits = rest.map_while(|&byte| char::from(byte).to_digit(10)).take(3);
    digits.reduce(|number, digit| number * radix + digit)
}

impl Blaster {
    /// The card that `BLASTER` names, if it answers and can play in a loop, as all can since DSP 2.00.
    #[inline(never)]
    pub(super) fn find() -> Option<Self> {
        let port = setting(b'A', 16).filter(|port| (0x200..0x300).contains(port))? as u16;
        let channel =
            Some(setting(b'D', 10).unwrap_or(1)).filter(|it| matches!(it, 0 | 1 | 3))? as u8;
        let mut card = Self { port, channel, interrupt_mask: (0x21, 0) };
        card.reset()?;
        card.write(&[GET_VERSION]);
        let [major, _] = [card.read()?, card.read()?];
        if major < 2 {
            return None;
        }
        // An AT has the cards' line 2 on its line 9. The timer and the keyboard are never the card's.
        if let Some(line @ 2..16) = setting(b'I', 10) {
            let line = if line == 2 { 9 } else { line };
            let (port, bit) = (if line < 8 { 0x21 } else { 0xa1 }, 1 << (line % 8));
            let mask = port_in(port);
            port_out(port, mask | bit);
            card.interrupt_mask = (port, !mask & bit);
        }
        Some(card)
    }

    /// Stops the card, and says whether it answers.
    #[inline(never)]
    fn reset(self) -> Option<()> {
        port_out(self.port + RESET, 1);
        // That must last 3 µs, and a read takes at least one.
        (0..8).for_each(|_| _ = port_in(self.port + RESET));
        port_out(self.port + RESET, 0);
        (self.read()? == 0xaa).then_some(())
    }

    /// Waits a while for the top bit of a status.
    #[inline(never)]
    fn await_status(self, port: u16, bit: u8) -> bool {
        (0..u16::MAX).any(|_| port_in(self.port + port) & 0x80 == bit)
    }

    fn read(self) -> Option<u8> {
        self.await_status(READ_STATUS, 0x80).then(|| port_in(self.port + READ))
    }

    #[inline(never)]
    fn write(self, bytes: &[u8]) {
        for &byte in bytes {
            self.await_status(WRITE, 0);
            port_out(self.port + WRITE, byte);
        }
    }

    /// Starts the card on silence, with a ring that it splits from conventional `memory`.
    #[inline(never)]
    pub fn play<'m>(self, memory: &mut &'m mut [u8]) -> Option<Playback<'m>> {
        // A transfer cannot cross a multiple of 64 KiB, and so the ring is aligned to its size.
        let physical = |place: *const u8| place.addr().wrapping_sub(at_physical(0).addr());
        let padding = physical(memory.as_ptr()).wrapping_neg() % RING_BYTES;
        let ring = &mut memory.split_off_mut(..padding + RING_BYTES)?[padding..];
        bytemuck::cast_slice_mut(ring).fill(SILENT_BLOCK);
        let ring = ring.as_mut_ptr();
        let [low, high, page, ..] = physical(ring).to_le_bytes();
        let [last_low, last_high, ..] = (RING_BYTES - 1).to_le_bytes();
        let address_port = 2 * u16::from(self.channel);
        for (port, value) in [
            (DMA_MASK, MASKED | self.channel),
            (DMA_MODE, AUTO_INITIALISE | self.channel),
            (DMA_LOW_BYTE_NEXT, 0),
            (address_port, low),
            (address_port, high),
            ([0x87, 0x83, 0x81, 0x82][usize::from(self.channel) % 4], page),
            (address_port + 1, last_low),
            (address_port + 1, last_high),
            (DMA_MASK, self.channel),
        ] {
            port_out(port, value);
        }
        let period = SAMPLE_MICROSECONDS.wrapping_neg();
        self.write(&[
            SPEAKER_ON,
            SET_TIME_CONSTANT,
            period,
            SET_BLOCK_SIZE,
            0xff,
            0xff,
            PLAY_IN_A_LOOP,
        ]);
        dma_ring.set(Far::of(ring));
        Some(Playback { card: self, ring: ring.cast(), next_block: 1, memory: PhantomData })
    }

    /// The speaker stays on, since switching it makes a click.
    #[inline(never)]
    fn stop(self) {
        dma_ring.set(Far::default());
        self.write(&[PAUSE]);
        port_out(DMA_MASK, MASKED | self.channel);
    }

    pub(super) fn give_back(self) {
        self.stop();
        self.write(&[SPEAKER_OFF]);
        self.reset();
        let (port, bit) = self.interrupt_mask;
        port_out(port, port_in(port) & !bit);
    }
}

/// The card while it plays.
pub struct Playback<'m> {
    card: Blaster,
    ring: *mut Block,
    next_block: usize,
    memory: PhantomData<&'m mut [Block]>,
}

impl Playback<'_> {
    /// Has `mix` overwrite each block that is to be played soon.
    pub fn refill(&mut self, mut mix: impl FnMut(&mut Block)) {
        port_in(self.card.port + READ_STATUS);
        port_out(DMA_LOW_BYTE_NEXT, 0);
        let count_port = 2 * u16::from(self.card.channel) + 1;
        // The count runs down to zero, from the ring's last byte.
        let count = u16::from_le_bytes([port_in(count_port), port_in(count_port)]);
        let playing = usize::from(!count) % RING_BYTES / size_of::<Block>();
        let ahead = |block: usize| block.wrapping_sub(playing + 1) % RING_BLOCKS;
        // The card has overtaken it, while DOS had the processor.
        if ahead(self.next_block) > BLOCKS_AHEAD {
            self.next_block = playing + 1;
        }
        while ahead(self.next_block) < BLOCKS_AHEAD {
            // SAFETY: the ring is borrowed for this, and the stub writes it only when the task is overdue.
            mix(unsafe { &mut *self.ring.add(self.next_block % RING_BLOCKS) });
            self.next_block += 1;
        }
    }
}

impl Drop for Playback<'_> {
    fn drop(&mut self) {
        self.card.stop();
    }
}
