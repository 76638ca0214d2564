//! Working memory, which the caller lends and the engine divides once.
//!
//! One part of it is transient: nothing in it outlasts a tic or a frame. So the two share it, and each
//! divides it anew, a tic for its flood and a frame for its strip and its lists.

use core::fmt;

use bytemuck::Pod;

/// The working memory is too small for the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MemoryError {
    /// Bytes that the level needs.
    pub needed: usize,
    /// Bytes that were lent.
    pub given: usize,
}

impl fmt::Display for MemoryError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { needed, given } = self;
        write!(f, "the level needs {needed} bytes of working memory, but has {given}")
    }
}

impl core::error::Error for MemoryError {}

/// The part of working memory that has no owner yet.
pub(crate) struct Arena<'a>(&'a mut [u8]);

impl<'a> Arena<'a> {
    /// Lends out `memory`, which must have the sum of the [`room_for`] all its uses.
    pub fn new(memory: &'a mut [u8]) -> Self {
        Self(memory)
    }

    /// Takes `count` zeroed values.
    pub fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let values = self.take_uncleared(count);
        bytemuck::fill_zeroes(values);
        values
    }

    /// Takes `count` values that hold whatever the last user of the memory left there.
    pub fn take_uncleared<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        bytemuck::cast_slice_mut(self.take_bytes(count * size_of::<T>(), align_of::<T>()))
    }

    #[inline(never)]
    fn take_bytes(&mut self, count: usize, alignment: usize) -> &'a mut [u8] {
        let free = core::mem::take(&mut self.0);
        let padding = free.as_ptr().addr().wrapping_neg() % alignment;
        let (taken, rest) = free[padding..].split_at_mut(count);
        self.0 = rest;
        taken
    }
}

/// Bytes that `count` values take from an [`Arena`], however it is aligned.
pub(crate) const fn room_for<T>(count: usize) -> usize {
    count * size_of::<T>() + align_of::<T>() - 1
}

/// A bit for each of some number of things. Beyond the last, bits are clear.
pub(crate) struct Bits<'a>(pub &'a mut [u8]);

crate::codec::fields!(Bits<'_>: 0);

impl<'a> Bits<'a> {
    pub const fn room_for(count: usize) -> usize {
        count.div_ceil(8)
    }

    pub fn new(arena: &mut Arena<'a>, count: usize) -> Self {
        Self(arena.take(Self::room_for(count)))
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.0.get(index / 8).is_some_and(|byte| byte >> (index % 8) & 1 != 0)
    }

    #[inline]
    pub fn set(&mut self, index: usize, on: bool) {
        if let Some(byte) = self.0.get_mut(index / 8) {
            *byte = *byte & !(1 << (index % 8)) | u8::from(on) << (index % 8);
        }
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }
}
