//! The art budget of one pack. A few bytes of a WAD or a save can ask for a vast picture any number
//! of times, so all that is decoded or made is counted first.

use std::cell::Cell;

/// Texels and samples that may yet be handled. There are none once too many have been asked for.
pub(crate) struct ArtBudget(Cell<Option<usize>>);

impl ArtBudget {
    /// Over ten times what any map of Freedoom needs.
    pub const BYTES: usize = 256 << 20;

    pub fn new() -> Self {
        Self(Cell::new(Some(Self::BYTES)))
    }

    #[must_use]
    pub fn spend(&self, bytes: usize) -> Option<()> {
        self.0.set(self.0.get().and_then(|left| left.checked_sub(bytes)));
        self.0.get().map(drop)
    }

    pub fn is_exceeded(&self) -> bool {
        self.0.get().is_none()
    }
}
