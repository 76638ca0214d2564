//! The level in play: an engine, together with the memory that it borrows.

use core::ptr::NonNull;

use mode13::Engine;

use crate::browser;

pub struct Level {
    /// It borrows `memory`, so it is lent out only for a shorter lifetime than this.
    engine: Option<Engine<'static>>,
    memory: NonNull<[u8]>,
}

impl Level {
    pub const NONE: Self =
        Self { engine: None, memory: NonNull::slice_from_raw_parts(NonNull::dangling(), 0) };

    /// Puts in its place the engine that `begin` makes in at least so many `bytes`, which are aligned
    /// for a pack. If that fails there is no level.
    pub fn begin<E>(
        &mut self,
        bytes: usize,
        begin: impl FnOnce(&mut [u8]) -> Result<Engine, E>,
    ) -> Result<(), E> {
        self.engine = None;
        if self.memory.len() < bytes {
            self.memory = browser::allocate(bytes).into();
        }
        // SAFETY: the memory is never freed, and the only engine that borrowed it is gone.
        self.engine = Some(begin(unsafe { self.memory.as_mut() })?);
        Ok(())
    }

    /// Lends the engine, if a level has been begun.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Engine) -> T) -> Option<T> {
        self.engine.as_mut().map(work)
    }
}
