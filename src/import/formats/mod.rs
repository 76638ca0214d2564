//! A parser for each format that maps come in. Each turns a map into calls on the level builder.

pub(crate) mod album;
pub(crate) mod lvl;
pub(crate) mod tiled;
pub(crate) mod truncation;
pub(crate) mod wad;
pub(crate) mod wolf;
