//! An AdLib card for a machine that has none: a player, its timer and an emulated chip.

use super::chip::Chip;
use super::{SAMPLE_RATE, Sum};
use crate::adlib::{Player, TICKS_PER_SECOND};

pub(crate) struct EmulatedCard<'a> {
    pub(super) player: Player<'a>,
    /// There is none until something is played, so silence costs no time.
    chip: Option<Chip>,
    /// Until the next tick, in units of which a frame has [`TICKS_PER_SECOND`].
    time_left: u32,
}

impl EmulatedCard<'_> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { player: Player::new(), chip: None, time_left: 0 }
    }

    /// Adds its next frames to `sums`.
    pub(super) fn add_to(&mut self, sums: &mut [Sum]) {
        if self.chip.is_none() && self.player.is_idle() {
            return;
        }
        let chip = self.chip.get_or_insert_with(Chip::new);
        for sum in sums {
            if self.time_left < TICKS_PER_SECOND {
                self.time_left += SAMPLE_RATE;
                self.player.advance(1, &mut |register, value| chip.write(register, value));
            }
            self.time_left -= TICKS_PER_SECOND;
            let sample = chip.next_sample();
            *sum = sum.map(|side| side + sample);
        }
    }
}
