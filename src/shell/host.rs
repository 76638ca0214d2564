//! What a machine must supply for a whole game to run on it.

use core::fmt;

use super::key::{Command, Key};
use super::progress::ReachedLevel;
use super::settings::Settings;
use super::slot::Slot;
use crate::{Engine, Input, Rank, Setup, Things};

/// A level for the host to begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Start {
    /// The map at an index from 0, with [`Engine::new`].
    Map(usize, Setup),
    /// The saved game in a slot, with [`Engine::load`].
    Slot(usize),
    /// A demo, with [`Engine::load`]. The number counts those that have been shown, so the host goes
    /// round the ones that it has.
    Demo(usize),
}

/// What [`Host::prepare`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prepared {
    /// It can be begun.
    Ready,
    /// The save is of another version of this map, so it cannot be loaded. The player is offered the
    /// map's start, with this setup.
    Outdated(usize, Setup),
}

/// A game's levels, save slots, settings and key names, for a [`Shell`](super::Shell).
///
/// Four functions are required. [`Library`](super::Library) implements all of it on plain files.
pub trait Host {
    /// Why a level cannot be begun or a game saved. The player is shown it, and the game goes on.
    type Error: fmt::Display;

    /// Makes sure that `start` can be begun, while the level in play is still there to go back to.
    /// The shell then fades out, and [`Shell::start`](super::Shell::start) asks for it.
    ///
    /// A game with no demos fails for [`Start::Demo`], and its title shows its first map.
    fn prepare(&mut self, start: Start) -> Result<Prepared, Self::Error>;

    /// The map that follows `map` by its secret exit or its usual one, unless the game ends there.
    fn next_map(&mut self, map: usize, by_secret_exit: bool) -> Option<usize>;

    /// What is in a slot.
    fn slot(&mut self, slot: usize) -> Slot;

    /// Keeps the bytes of [`Engine::save`] in a slot. `map` is the level's index.
    ///
    /// Each level begins with a save in [`AUTO_SLOT`](super::AUTO_SLOT), whose failure is not shown.
    fn save(&mut self, slot: usize, engine: &Engine, map: usize) -> Result<(), Self::Error>;

    /// Whether it has the next two functions. If so, the menu offers the levels that have been reached.
    fn keeps_progress(&self) -> bool {
        false
    }

    /// Notes that `map` has been reached, or completed with a `rank`. Says whether that rank is better
    /// than any before it.
    fn keep_progress(&mut self, _map: usize, _rank: Option<Rank>) -> bool {
        false
    }

    /// Shows `visit` each level that has been reached, in order.
    fn reached_levels(&mut self, _visit: &mut dyn FnMut(ReachedLevel)) {}

    /// The next input of the demo that was last begun, until it is over.
    fn demo_input(&mut self) -> Option<Input> {
        None
    }

    /// Sees the player's input just before `engine` is given it, in order to record a demo.
    fn record(&mut self, _engine: &Engine, _input: Input) {}

    /// The game's title, in ASCII. If it is empty, the packs' own logo shows.
    fn title(&self) -> &str {
        ""
    }

    /// The settings to begin with.
    fn settings(&mut self) -> Settings {
        Settings::default()
    }

    /// The player has changed the settings. The host may keep them, and may amend them.
    fn keep_settings(&mut self, _settings: &mut Settings) {}

    /// Whether it heeds [`Settings::full_screen`], so that the options must offer that.
    fn has_full_screen(&self) -> bool {
        false
    }

    /// Whether the keys now come from a touch screen. That has its own ways to sneak and to run, so the
    /// options' toggles do not apply.
    fn is_touched(&self) -> bool {
        false
    }

    /// The label of a line of its own in the main menu, if it has one.
    fn menu_line(&self) -> Option<&'static str> {
        None
    }

    /// The player has chosen that line.
    fn choose_menu_line(&mut self) {}

    /// What menus and hints call a key.
    fn key_name(&self, key: Key) -> &str {
        key.name()
    }

    /// What a key does if it is bound to no action.
    fn command(&self, key: Key) -> Option<Command> {
        key.command()
    }

    /// The same while Backspace is held.
    fn chord(&self, key: Key) -> Option<Command> {
        key.chord()
    }

    /// Those keys and what they do, for the last page of the help. It has room for 20.
    fn command_help(&self) -> &'static [(&'static str, &'static str)] {
        Command::HELP
    }
}

/// What shows behind the title: the next demo, or else the first map with no monsters in it.
pub(super) fn prepare_backdrop<H: Host>(demos_shown: u16, host: &mut H) -> Result<Start, H::Error> {
    let demo = Start::Demo(demos_shown.into());
    if matches!(host.prepare(demo), Ok(Prepared::Ready)) {
        return Ok(demo);
    }
    let map = Start::Map(0, Setup { things: Things::Decor, ..Setup::default() });
    host.prepare(map).map(|_| map)
}
