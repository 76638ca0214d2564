//! The state of a level's actions.

use crate::Engine;

/// Whether the level's action at `index` has been done. A teleport never is, unless a thing set it off.
pub fn is_action_done(engine: &Engine, index: usize) -> bool {
    engine.game.is_action_done(index)
}

/// Each objective's text, and whether it has been met.
pub fn objectives<'a>(engine: &Engine<'a>) -> impl Iterator<Item = (&'a str, bool)> {
    engine.game.objectives()
}
