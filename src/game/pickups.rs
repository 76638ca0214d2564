//! Picking up items, and the messages for secrets and locked doors.

use super::{Game, Notice, PLAYER_VOICE};
use crate::TICS_PER_SECOND;
use crate::math::{Cells, Point};
use crate::pack::records::{Cue, Power, Role};
use crate::probe::{Probe, Work};
use crate::world::entity::{Entity, EntityId};

/// How near an item must be, along each axis.
const PICKUP_RANGE: Cells = Cells::lit("0.62");

/// Each item is looked at once in this many tics, in which nobody can run past it.
const PICKUP_TICS: usize = 4;

const PICKUP_FLASH_TICS: u8 = 16;

/// The index of the first entity within range, of every [`PICKUP_TICS`]th.
#[inline(never)]
fn first_in_pickup_range(entities: &[Entity], hand: Point) -> Option<usize> {
    // From the near side of the range, an offset that is short of it wraps round to a huge one.
    let [west, north] = [hand.x, hand.y].map(|middle| middle - PICKUP_RANGE + Cells::DELTA);
    let is_within = |offset: Cells| {
        offset.to_bits().cast_unsigned() < 2 * PICKUP_RANGE.to_bits().cast_unsigned() - 1
    };
    let mut index = 0;
    while let Some(Entity { position, .. }) = entities.get(index) {
        if is_within(position.x - west) && is_within(position.y - north) {
            return Some(index);
        }
        index += PICKUP_TICS;
    }
    None
}

impl Game<'_> {
    pub(super) fn pick_up(&mut self, probe: &mut impl Probe) {
        probe.count(Work::Scan, self.entities.len() / PICKUP_TICS);
        let position = self.player.pose.position;
        let mut next = self.tally.tics as usize % PICKUP_TICS;
        while let Some(skipped) =
            first_in_pickup_range(self.entities.get(next..).unwrap_or_default(), position)
        {
            let index = next + skipped;
            next = index + PICKUP_TICS;
            let entity = &self.entities[index];
            if entity.role != Role::ITEM
                || !self.world.are_level(EntityId::Player, EntityId::Entity(index))
            {
                continue;
            }
            let item = self.pack.items[usize::from(entity.kind)];
            let had = self.player.inventory.weapons;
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
            self.player.pickup_flash = PICKUP_FLASH_TICS;
            self.notice = Some(Notice::Text(item.text));
            self.sound_here(item.sound, PLAYER_VOICE);
            if let Some(new) = (item.weapons & !had).checked_ilog2() {
                self.switch_weapon(new as usize);
            }
        }
    }

    pub(super) fn find_secret(&mut self) {
        self.tally.secrets_found = self.tally.secrets_found.saturating_add(1);
        self.notice = Some(Notice::Plain("A secret!"));
    }

    /// Tells the player the first of some keys that a door needs.
    pub(super) fn report_locked(&mut self, keys: u8) {
        let text = self.pack.config.key_texts.get(keys.trailing_zeros() as usize);
        self.notice =
            Some(text.map_or(Notice::Plain("This door is locked."), |&text| Notice::Text(text)));
        self.cue(Cue::DoorLocked);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pickup_range_is_the_same_on_every_side() {
        let is_near = |x, y| {
            let item = Entity { position: Point { x, y }, ..Entity::ABSENT };
            first_in_pickup_range(&[item], Point::default()).is_some()
        };
        for (offset, expected) in
            [("0.61", true), ("-0.61", true), ("0.62", false), ("-0.62", false)]
        {
            assert_eq!(
                [
                    is_near(Cells::lit(offset), Cells::ZERO),
                    is_near(Cells::ZERO, Cells::lit(offset))
                ],
                [expected; 2]
            );
        }
    }
}
