//! Doom WADs.

pub(super) mod lumps;
