//! The level in play: an engine, together with the memory that it borrows.

use core::num::NonZeroUsize;
use core::ptr::NonNull;

use mode13::Engine;
use mode13::shell::{Library, LibraryError, Located};

use crate::browser::{self, PageFiles};

pub struct Level {
    /// It borrows `memory`, so it is lent out only for a shorter lifetime than this.
    engine: Option<Engine<'static>>,
    memory: NonNull<[u8]>,
}

impl Level {
    /// Room for any of a game's levels, with none begun.
    pub fn new(library: &Library<PageFiles>) -> Self {
        let bytes = NonZeroUsize::new(library.memory_needed()).unwrap_or(NonZeroUsize::MIN);
        Self { engine: None, memory: browser::allocate(bytes).into() }
    }

    /// Begins another level in the same memory. If that fails there is none.
    pub fn begin(
        &mut self,
        library: &mut Library<PageFiles>,
        located: &Located,
    ) -> Result<(), LibraryError> {
        self.engine = None;
        // SAFETY: the memory is never freed, and the only engine that borrowed it is gone.
        let memory = unsafe { self.memory.as_mut() };
        self.engine = Some(library.begin(located, memory)?);
        Ok(())
    }

    /// Lends the engine, if a level has been begun.
    pub fn with<T>(&mut self, work: impl FnOnce(&mut Engine) -> T) -> Option<T> {
        self.engine.as_mut().map(work)
    }
}
