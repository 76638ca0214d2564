//! The mouse, through whatever driver is loaded.

use super::stub::service;

const DRIVER: u8 = 0x33;

pub struct Mouse(());

impl Mouse {
    pub fn find() -> Option<Self> {
        let vector = super::vector(DRIVER);
        let has_driver = (vector.segment, vector.offset) != (0, 0);
        (has_driver && service(DRIVER, 0, 0).ax == u16::MAX).then_some(Self(()))
    }

    /// Counts to the right since the last call.
    pub fn motion(&self) -> i16 {
        service(DRIVER, 0x0b, 0).cx.cast_signed()
    }

    /// A bit for each of the left, the right and the middle button that is down.
    pub fn buttons(&self) -> u8 {
        service(DRIVER, 0x03, 0).bx as u8 & 7
    }
}
