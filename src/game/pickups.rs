//! What the player takes and finds.

use super::{Game, Notice, PLAYER_VOICE};
use crate::TICS_PER_SECOND;
use crate::math::Cells;
use crate::pack::records::{Cue, Power, Role};
use crate::probe::{Probe, Work};
use crate::render::Figure;
use crate::world::Who;

/// How near an item must be, along each axis.
const GRASP: Cells = Cells::lit("0.62");

/// Each item is looked at once in this many tics, in which nobody can run past it.
const GRASP_TICS: usize = 4;

const GLEAM_TICS: u8 = 16;

impl Game<'_> {
    pub(super) fn pick_up(&mut self, probe: &mut impl Probe) {
        probe.count(Work::Scan, self.figures.len() / GRASP_TICS);
        let position = self.player.pose.position;
        for index in (self.tally.tics as usize % GRASP_TICS..self.figures.len()).step_by(GRASP_TICS)
        {
            let figure = &self.figures[index];
            let is_near = figure.position.x.dist(position.x) < GRASP
                && figure.position.y.dist(position.y) < GRASP;
            if figure.role != Role::ITEM
                || !is_near
                || !self.world.are_level(Who::Player, Who::Figure(index))
            {
                continue;
            }
            let (item, had) =
                (self.pack.items[usize::from(figure.kind)], self.player.inventory.weapons);
            if !self.player.inventory.take(&item, self.pack.kit) {
                continue;
            }
            self.figures[index] = Figure::ABSENT;
            if item.power == Power::MAP {
                self.seen.0.fill(u8::MAX);
            }
            if let Some(tics) =
                self.player.powers.get_mut(usize::from(item.power.0).wrapping_sub(1))
            {
                *tics = u32::from(item.seconds) * TICS_PER_SECOND;
            }
            self.tally.treasure = self.tally.treasure.saturating_add((item.points > 0).into());
            (self.player.gleam, self.notice) = (GLEAM_TICS, Some(Notice::Text(item.text)));
            self.sound_here(item.sound, PLAYER_VOICE);
            if let Some(new) = (item.weapons & !had).checked_ilog2() {
                self.take_up(new as usize);
            }
        }
    }

    pub(super) fn find_secret(&mut self) {
        self.tally.secrets_found = self.tally.secrets_found.saturating_add(1);
        self.notice = Some(Notice::Plain("A secret!"));
    }

    /// Tells the player the first of some keys that a door needs.
    pub(super) fn refuse(&mut self, keys: u8) {
        let text = self.pack.kit.key_texts.get(keys.trailing_zeros() as usize);
        self.notice =
            Some(text.map_or(Notice::Plain("This door is locked."), |&text| Notice::Text(text)));
        self.cue(Cue::DoorLocked);
    }
}
