//! What a whole game needs around one level: menus, and saves that are read piece by piece.

pub(crate) mod menu;
pub(crate) mod stream;
