//! Doom WADs.

pub(super) mod art;
pub(super) mod lumps;
