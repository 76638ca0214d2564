//! What the player takes and finds.

use super::{Game, Notice, PLAYER_VOICE};
use crate::TICS_PER_SECOND;
use crate::math::{Cells, Point};
use crate::pack::records::{Cue, Power, Role};
use crate::probe::{Probe, Work};
use crate::world::entity::{Entity, EntityId};

/// How near an item must be, along each axis.
const GRASP: Cells = Cells::lit("0.62");

/// Each item is looked at once in this many tics, in which nobody can run past it.
const GRASP_TICS: usize = 4;

const PICKUP_FLASH_TICS: u8 = 16;

/// The index of the first entity within grasp, of every [`GRASP_TICS`]th.
#[inline(never)]
fn first_near(entities: &[Entity], hand: Point) -> Option<usize> {
    // From the near side of the grasp, an offset that is short of it wraps round to a huge one.
    let [west, north] = [hand.x, hand.y].map(|middle| middle - GRASP + Cells::DELTA);
    let is_within =
        |offset: Cells| offset.to_bits().cast_unsigned() < 2 * GRASP.to_bits().cast_unsigned() - 1;
    let mut index = 0;
    while let Some(Entity { position, .. }) = entities.get(index) {
        if is_within(position.x - west) && is_within(position.y - north) {
            return Some(index);
        }
        index += GRASP_TICS;
    }
    None
}

impl Game<'_> {
    pub(super) fn pick_up(&mut self, probe: &mut impl Probe) {
        probe.count(Work::Scan, self.entities.len() / GRASP_TICS);
        let position = self.player.pose.position;
        let mut next = self.tally.tics as usize % GRASP_TICS;
        while let Some(skipped) =
            first_near(self.entities.get(next..).unwrap_or_default(), position)
        {
            let index = next + skipped;
            next = index + GRASP_TICS;
            let entity = &self.entities[index];
            if entity.role != Role::ITEM
                || !self.world.are_level(EntityId::Player, EntityId::Entity(index))
            {
                continue;
            }
            let (item, had) =
                (self.pack.items[usize::from(entity.kind)], self.player.inventory.weapons);
            if !self.player.inventory.take(&item, self.pack.config) {
                continue;
            }
            self.entities[index] = Entity::ABSENT;
            if item.power == Power::MAP {
                self.seen.0.fill(u8::MAX);
            }
            if let Some(tics) =
                self.player.powers.get_mut(usize::from(item.power.0).wrapping_sub(1))
            {
                *tics = u32::from(item.seconds) * TICS_PER_SECOND;
            }
            self.tally.treasure = self.tally.treasure.saturating_add((item.points > 0).into());
            (self.player.pickup_flash, self.notice) =
                (PICKUP_FLASH_TICS, Some(Notice::Text(item.text)));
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
        let text = self.pack.config.key_texts.get(keys.trailing_zeros() as usize);
        self.notice =
            Some(text.map_or(Notice::Plain("This door is locked."), |&text| Notice::Text(text)));
        self.cue(Cue::DoorLocked);
    }
}
