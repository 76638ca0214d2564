//! The menus, the desktop program's modelled machines in them, and messages and sound.

use crate::Engine;
pub use crate::pack::records::{Cue, Tune};
#[cfg(feature = "import")]
pub use crate::pack::sound::EffectData;
#[cfg(feature = "import")]
use crate::{Pack, adlib::Command};

/// The menus by themselves, for tests that compare pictures.
pub mod menu {
    pub use crate::shell::menu::{Menu, Scene};
}

/// The choice of a modelled PC.
pub mod model {
    use crate::Shell;
    use crate::shell::menu::Scene;
    pub use crate::shell::settings::Machine;

    /// Adds the machines and their scan lines to the options.
    pub fn offer_machines(shell: &mut Shell) {
        shell.menu.offers_machines = true;
    }

    /// Makes a game that is at its title ask first which PC to be.
    pub fn ask_for_machine(shell: &mut Shell) {
        shell.menu.begin(Scene::Machine);
    }
}

/// Names the keys to fire, use, sneak, run, show the map and throw, for hints.
pub fn set_key_names(engine: &mut Engine, names: [&str; 6]) {
    engine.set_key_names(names);
}

/// What is being shown over the view.
pub fn message<'e>(engine: &'e Engine) -> &'e str {
    engine.messages.text()
}

/// A pack's effects, in the order of their indices.
#[cfg(feature = "import")]
pub fn effects<'a>(pack: &Pack<'a>) -> impl Iterator<Item = EffectData<'a>> + use<'a> {
    pack.sounds.effects()
}

/// The same for its songs.
#[cfg(feature = "import")]
pub fn songs<'a>(pack: &Pack<'a>) -> impl Iterator<Item = &'a [Command]> + use<'a> {
    pack.sounds.songs()
}

/// How many [ticks](crate::adlib::TICKS_PER_SECOND) one of a pack's songs lasts, once through. It is
/// zero if there is no such song.
#[cfg(feature = "import")]
pub fn song_ticks(pack: &Pack, tune: Tune) -> u64 {
    let song = crate::game::song_of(pack, tune).map(|song| pack.sounds.song(song));
    crate::import::assets::sounds::ticks_of(song.unwrap_or_default())
}

/// Changes the song, or lets the last die away.
pub fn play_tune(engine: &mut Engine, tune: Option<Tune>) {
    engine.game.mixer.song = tune.and_then(|tune| crate::game::song_of(&engine.game.pack, tune));
}
