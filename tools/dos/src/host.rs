//! The shell's host while a level runs: the game's library, with its larger parts in the loading overlay.

use mode13::shell::{Host, LibraryError, Prepared, ReachedLevel, Settings, Slot, Start};
use mode13::{Engine, Input, Rank};

use crate::disk::Game;
use crate::pc::Playing;

pub struct LevelHost<'a, 'o> {
    pub game: &'a mut Game,
    pub overlays: &'a mut Playing<'o>,
    /// A benchmark must leave the player's automatic save and ranks alone.
    pub may_write: bool,
}

impl Host for LevelHost<'_, '_> {
    type Error = LibraryError;

    fn prepare(&mut self, start: Start) -> Result<Prepared, LibraryError> {
        self.overlays.while_loading(|| self.game.prepare(start))
    }

    fn save(&mut self, slot: usize, engine: &Engine, map: usize) -> Result<(), LibraryError> {
        if !self.may_write {
            return Ok(());
        }
        self.overlays.while_loading(|| self.game.save(slot, engine, map))
    }

    fn keep_progress(&mut self, map: usize, rank: Option<Rank>) -> bool {
        self.may_write && self.overlays.while_loading(|| self.game.keep_progress(map, rank))
    }

    fn reached_levels(&mut self, visit: &mut dyn FnMut(ReachedLevel)) {
        self.overlays.while_loading(|| self.game.reached_levels(visit));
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
