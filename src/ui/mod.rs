//! What the player is told of the game: the status bar, messages and the automap.

mod automap;
pub(crate) mod keys;
pub(crate) mod messages;
pub(crate) mod widgets;

pub(crate) use automap::{Automap, Zoom};
