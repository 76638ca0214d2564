//! Exchanges one build of the program for the other.
//!
//! The code for both kinds of world would leave too little memory for a level. So there is a build
//! for each kind, and either loads the other over itself, as the overlays of the time did.

use mode13::Shell;

use super::stub::{self, HANDOVER};

type Suspended = [u8; Shell::SUSPENDED_BYTES];

/// Leaves a suspended game where the next build will find it.
pub fn hand_over(suspended: &Suspended) {
    const { assert!(Shell::SUSPENDED_BYTES <= HANDOVER) };
    stub::handover.iter().zip(suspended).for_each(|(to, &from)| to.set(from));
}

/// What the last build left. If this is the first, it is all zeros.
pub fn handed_over() -> Suspended {
    core::array::from_fn(|index| stub::handover[index].get())
}

/// Notes that a level is being played, and says whether it is the first since DOS started the program.
pub fn note_a_level() -> bool {
    let is_first = !stub::has_played.get();
    stub::has_played.set(true);
    is_first
}

/// `exe` is the other build's file, which was made with this one. It returns only if that is too short.
pub fn replace_program(exe: &[u8]) {
    let stub_bytes = crate::names::EXE_HEADER + core::ptr::from_ref(&stub::begin).addr();
    if let Some(image) = exe.get(stub_bytes..) {
        // The other build finds them afresh.
        super::cards::give_back();
        // SAFETY: `exe` lies above the place that it is copied to, and nothing of this build runs again.
        unsafe { stub::replace_program(image.as_ptr(), image.len().div_ceil(4)) }
    }
}
