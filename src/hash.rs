//! A hash for telling things apart, and a checksum for finding damage.

use core::hash::Hasher;

/// The 64-bit FNV-1a hash.
#[derive(Clone, Copy)]
pub struct Fnv(u64);

impl Fnv {
    /// The hash of no bytes.
    #[expect(clippy::new_without_default, reason = "nothing needs it")]
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Hasher for Fnv {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

/// The CRC-32 of zip and PNG.
pub(crate) struct Crc(u32);

/// What eight steps of the division make of each byte. Without it a 386 takes seconds over a save.
static REMAINDERS: [u32; 256] = {
    let mut remainders = [0; 256];
    let mut step = 0;
    while step < 8 * remainders.len() {
        let rest = if step % 8 == 0 { step as u32 / 8 } else { remainders[step / 8] };
        remainders[step / 8] = (rest >> 1) ^ (0xedb8_8320 & (rest & 1).wrapping_neg());
        step += 1;
    }
    remainders
};

impl Crc {
    pub const fn new() -> Self {
        Self(u32::MAX)
    }

    pub fn of(bytes: &[u8]) -> u32 {
        let mut crc = Self::new();
        crc.add(bytes);
        crc.value()
    }

    pub fn add(&mut self, bytes: &[u8]) {
        let step = |crc: u32, &byte: &u8| (crc >> 8) ^ REMAINDERS[usize::from(crc as u8 ^ byte)];
        self.0 = bytes.iter().fold(self.0, step);
    }

    pub const fn value(&self) -> u32 {
        !self.0
    }
}
