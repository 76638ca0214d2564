//! The menus, the desktop program's modelled machines in them, and messages and sound.

use crate::Engine;
#[cfg(feature = "import")]
use crate::Pack;
pub use crate::pack::records::{Cue, Tune};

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

/// The rate in hertz and the samples of each of a pack's effects.
#[cfg(feature = "import")]
pub fn recordings<'a>(pack: &Pack<'a>) -> impl Iterator<Item = (u32, &'a [u8])> {
    (0..).map_while(|index| pack.sounds.recording(index))
}
