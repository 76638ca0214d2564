//! The shell's host while a level runs: the game's library, with its larger parts in the loading overlay.

use mode13::shell::{Host, LibraryError, Prepared, Settings, Slot, Start};
use mode13::{Engine, Input};

use crate::disk::Game;
use crate::pc::Playing;

pub struct LevelHost<'a, 'o> {
    pub game: &'a mut Game,
    pub overlays: &'a mut Playing<'o>,
}

impl Host for LevelHost<'_, '_> {
    type Error = LibraryError;

    fn prepare(&mut self, start: Start) -> Result<Prepared, LibraryError> {
        self.overlays.while_loading(|| self.game.prepare(start))
    }

    fn save(&mut self, slot: usize, engine: &Engine, map: usize) -> Result<(), LibraryError> {
        self.overlays.while_loading(|| self.game.save(slot, engine, map))
    }

    fn next_map(&mut self, map: usize, by_secret_exit: bool) -> Option<usize> {
        self.game.next_map(map, by_secret_exit)
    }

    /// A menu asks for all the slots in turn, so an overlay for each would be slow.
    fn slot(&mut self, slot: usize) -> Slot {
        self.game.slot(slot)
    }

    fn demo_input(&mut self) -> Option<Input> {
        self.game.demo_input()
    }

    fn keep_settings(&mut self, settings: &mut Settings) {
        self.game.keep_settings(settings);
    }
}
