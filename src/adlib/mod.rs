//! Music for the AdLib card: timed writes to the registers of its chip, the Yamaha OPL2.
//!
//! ```text
//! .song, .mid, MUS, IMF ─▶ import ─▶ commands ─▶ Player ─┬▶ an emulated chip, in Engine::mix
//!                                                        └▶ ports 388h and 389h, in DOS
//! ```
//!
//! [`Engine::mix`](crate::Engine::mix) does all this by itself. A machine that has the real chip
//! runs a [`Player`] of its own, from its timer.

mod command;
mod player;
pub(crate) mod registers;
mod sequence;
#[cfg(test)]
mod tests;

pub use command::Command;
#[cfg(feature = "import")]
pub(crate) use command::Meaning;
pub use player::{Player, reset};
#[cfg(feature = "import")]
pub(crate) use sequence::{MAX_DEPTH, Sequence};

/// The unit of time. It is a multiple of Wolfenstein 3D's 700 Hz and of Doom's 140.
pub const TICKS_PER_SECOND: u32 = 5600;

/// The gain in 256ths at a volume from 0 to 10. The ear hears ratios, so the low steps are the small ones.
pub fn gain_of(volume: u8) -> u16 {
    let volume = u16::from(volume.min(10));
    256 * volume * (volume + 5) / 150
}
