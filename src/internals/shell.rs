//! Menus, saves that are read piece by piece, messages and sound.

use crate::Engine;
#[cfg(feature = "import")]
use crate::Pack;
pub use crate::pack::records::{Cue, Tune};

/// The menus.
pub mod menu {
    pub use crate::shell::menu::*;
}

/// Saves and demos, read piece by piece.
pub mod stream {
    pub use crate::save::{MAX_INPUT_BYTES, inputs_of};
    pub use crate::shell::stream::*;
}

/// Names the keys to fire, use, sneak, run and show the map, for hints.
pub fn set_key_names(engine: &mut Engine, names: [&str; 5]) {
    engine.messages.set_key_names(names);
}

/// Shows `text` at the top of the view for a while.
pub fn notify(engine: &mut Engine, text: &str) {
    engine.messages.show_part(text);
}

/// What is being shown at the top of the view.
pub fn message<'e>(engine: &'e Engine) -> &'e str {
    engine.messages.text()
}

/// Plays one of the game's own sounds.
pub fn cue(engine: &mut Engine, cue: Cue) {
    engine.game.cue(cue);
}

/// Changes the music.
pub fn play_tune(engine: &mut Engine, tune: Tune) {
    engine.game.play_tune(tune);
}

/// For a machine that does not call [`Engine::mix`]: gives `play` each effect that has begun since
/// the last call, with its loudness.
pub fn take_effects(engine: &mut Engine, play: impl FnMut(u16, u16)) {
    engine.game.mixer.take_effects(play);
}

/// The rate in hertz and the samples of each of a pack's effects.
#[cfg(feature = "import")]
pub fn recordings<'a>(pack: &Pack<'a>) -> impl Iterator<Item = (u32, &'a [u8])> {
    (0..).map_while(|index| pack.sounds.recording(index))
}
