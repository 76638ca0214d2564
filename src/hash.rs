//! A hash for telling things apart, and a checksum for finding damage.

use core::hash::Hasher;

/// The 64-bit FNV-1a hash.
#[derive(Clone, Copy)]
pub(crate) struct Fnv(u64);

impl Fnv {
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

/// The CRC-32 of zip and PNG. It goes a bit at a time, which spares a table of 1 KiB.
pub(crate) struct Crc(u32);

impl Crc {
    pub const fn new() -> Self {
        Self(u32::MAX)
    }

    pub fn add(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (0..8).fold(self.0 ^ u32::from(byte), |crc, _| {
                (crc >> 1) ^ (0xedb8_8320 & (crc & 1).wrapping_neg())
            });
        }
    }

    pub const fn value(&self) -> u32 {
        !self.0
    }
}
