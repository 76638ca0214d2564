//! The sound cards that the program has taken, which it gives back however it ends.

use super::adlib::AdLib;
use super::blaster::Blaster;
use super::stub::Shared;

#[derive(Clone, Copy, Default)]
pub struct Cards {
    pub adlib: Option<AdLib>,
    pub blaster: Option<Blaster>,
}

static TAKEN: Shared<Cards> = Shared::new(Cards { adlib: None, blaster: None });

impl Cards {
    /// Those that the PC has.
    pub fn take() -> Self {
        TAKEN.set(Self { adlib: AdLib::find(), blaster: Blaster::find() });
        TAKEN.get()
    }
}

/// Leaves them silent, and as they were found.
#[inline(never)]
pub(super) fn give_back() {
    super::timer::stop_task();
    let Cards { adlib, blaster } = TAKEN.get();
    TAKEN.set(Cards::default());
    if let Some(adlib) = adlib {
        adlib.give_back();
    }
    if let Some(blaster) = blaster {
        blaster.give_back();
    }
}
