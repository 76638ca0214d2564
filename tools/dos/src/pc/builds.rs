//! Exchanges one build of the program for the other.
//!
//! The code for both kinds of world would leave too little memory for a level. So there is a build
//! for each kind, and either loads the other over itself, as the overlays of the time did.

use bytemuck::{Pod, bytes_of, bytes_of_mut};

use super::stub::{self, BEQUEST};

/// Leaves `value` where the next build will find it.
pub fn bequeath<T: Pod>(value: &T) {
    const { assert!(size_of::<T>() <= BEQUEST) };
    stub::bequest.iter().zip(bytes_of(value)).for_each(|(to, &from)| to.set(from));
}

/// What the last build left. If this is the first, it is all zeros.
pub fn inherit<T: Pod>() -> T {
    let mut value = T::zeroed();
    bytes_of_mut(&mut value).iter_mut().zip(&stub::bequest).for_each(|(to, from)| *to = from.get());
    value
}

/// `exe` is the other build's file, which was made with this one. It returns only if that is too short.
pub fn replace_program(exe: &[u8]) {
    let stub_bytes = crate::index::EXE_HEADER + core::ptr::from_ref(&stub::begin).addr();
    if let Some(image) = exe.get(stub_bytes..) {
        // SAFETY: `exe` lies above the place that it is copied to, and nothing of this build runs again.
        unsafe { stub::replace_program(image.as_ptr(), image.len().div_ceil(4)) }
    }
}
