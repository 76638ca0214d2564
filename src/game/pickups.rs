//! Picking up items, and the messages for secrets and locked doors.

use super::{Game, Notice, PLAYER_VOICE};
use crate::TICS_PER_SECOND;
use crate::math::{Cells, Point};
use crate::pack::records::{Cue, Power, REMOTE_LOCK, Role};
use crate::probe::{Probe, Work};
use crate::world::entity::{Entity, EntityId};

/// How near an item must be, along each axis.
const PICKUP_RANGE: Cells = Cells::lit("0.62");

/// The same for a doll: Doom's 36 units. The player reaches a little further there by running at it.
const DOLL_RANGE: Cells = Cells::lit("0.5625");

/// Each item is looked at once in this many tics, in which nobody can run past it.
const PICKUP_TICS: usize = 4;

const PICKUP_FLASH_TICS: u8 = 16;

/// Remembers which scans have found no item within range of any part of the player's cell. Those
/// need not run again until the player leaves it, or a monster drops something.
#[derive(Clone, Copy, Default)]
pub(super) struct EmptyScans {
    cell: [i16; 2],
    /// A bit for each of the [`PICKUP_TICS`] scans.
    scans: u8,
}

/// The index of the first item within range of some part of a cell, of every [`PICKUP_TICS`]th
/// entity.
#[inline(never)]
fn first_item_near(entities: &[Entity], cell: [i16; 2]) -> Option<usize> {
    let west = Cells::from_num(cell[0]) - PICKUP_RANGE;
    let north = Cells::from_num(cell[1]) - PICKUP_RANGE;
    // From the near side of the range, an offset that is short of it wraps round to a huge one.
    let width = (Cells::ONE + 2 * PICKUP_RANGE).to_bits().cast_unsigned();
    let is_within = |offset: Cells| offset.to_bits().cast_unsigned() < width;
    let mut index = 0;
    while let Some(Entity { position, role, .. }) = entities.get(index) {
        if is_within(position.x - west) && is_within(position.y - north) && *role == Role::ITEM {
            return Some(index);
        }
        index += PICKUP_TICS;
    }
    None
}

fn is_in_pickup_range(item: Point, hand: Point) -> bool {
    (item.x - hand.x).abs() < PICKUP_RANGE && (item.y - hand.y).abs() < PICKUP_RANGE
}

impl Game<'_> {
    pub(super) fn pick_up(&mut self, probe: &mut impl Probe) {
        let position = self.player.pose.position;
        let cell = [position.x.to_num(), position.y.to_num()];
        if cell != self.empty_scans.cell {
            self.empty_scans = EmptyScans { cell, scans: 0 };
        }
        let mut next = self.tally.tics as usize % PICKUP_TICS;
        let scan = 1 << next;
        if self.empty_scans.scans & scan != 0 {
            return;
        }
        probe.count(Work::Scan, self.entities.len() / PICKUP_TICS);
        self.empty_scans.scans |= scan;
        while let Some(skipped) =
            first_item_near(self.entities.get(next..).unwrap_or_default(), cell)
        {
            self.empty_scans.scans &= !scan;
            let index = next + skipped;
            next = index + PICKUP_TICS;
            if is_in_pickup_range(self.entities[index].position, position) {
                self.take_item(EntityId::Player, index);
            }
        }
    }

    /// Follows an entity that its momentum has moved. A doll picks up what it touches.
    pub(super) fn note_carried(&mut self, index: usize, probe: &mut impl Probe) {
        let (id, Entity { position, role, .. }) = (EntityId::Entity(index), self.entities[index]);
        if role == Role::ITEM {
            self.empty_scans = EmptyScans::default();
        } else if self.world.counts_as_player(id) {
            probe.count(Work::Scan, self.entities.len() / PICKUP_TICS);
            for item in
                (self.tally.tics as usize % PICKUP_TICS..self.entities.len()).step_by(PICKUP_TICS)
            {
                let Entity { position: Point { x, y }, role, .. } = self.entities[item];
                if role == Role::ITEM && x.dist(position.x).max(y.dist(position.y)) < DOLL_RANGE {
                    self.take_item(id, item);
                }
            }
        }
    }

    /// Gives the player the item at `index`, if it is level with `taker` and is wanted.
    fn take_item(&mut self, taker: EntityId, index: usize) {
        let kind = self.entities[index].kind;
        let item = self.pack.items[usize::from(kind)];
        let had = self.player.inventory.weapons;
        if !self.player.is_alive()
            || !self.world.are_level(taker, EntityId::Entity(index))
            || !(self.player.inventory.take(&item, self.pack.config) | self.take_coins(kind))
        {
            return;
        }
        self.entities[index] = Entity::ABSENT;
        if item.power == Power::MAP {
            self.seen.0.fill(u8::MAX);
        }
        if let Some(tics) = self.player.powers.get_mut(usize::from(item.power.0).wrapping_sub(1)) {
            *tics = u32::from(item.seconds) * TICS_PER_SECOND;
        }
        self.tally.treasure = self.tally.treasure.saturating_add((item.points > 0).into());
        self.player.pickup_flash = PICKUP_FLASH_TICS;
        self.notice = Some(Notice::Text(item.text));
        self.sound_here(item.sound, PLAYER_VOICE);
        let keeps_weapon = self.weapon().loudness == 0
            && self.pack.stealth.choice.is_some_and(|choice| choice.keeps_silent != 0);
        if let Some(new) = (item.weapons & !had).checked_ilog2().filter(|_| !keeps_weapon) {
            self.switch_weapon(new as usize);
        }
    }

    pub(super) fn find_secret(&mut self) {
        self.tally.secrets_found = self.tally.secrets_found.saturating_add(1);
        self.notice = Some(Notice::Secret);
    }

    /// Tells the player the first of some keys that a door needs.
    pub(super) fn report_locked(&mut self, keys: u8) {
        let text = self.pack.config.key_texts.get(keys.trailing_zeros() as usize);
        let usual = if keys == REMOTE_LOCK { Notice::Remote } else { Notice::Locked };
        self.notice = Some(text.map_or(usual, |&text| Notice::Text(text)));
        self.cue(Cue::DoorLocked);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_item_in_range_of_any_part_of_a_cell_is_near_it() {
        let mut random = fastrand::Rng::with_seed(6);
        for _ in 0..20_000 {
            let mut part = || Cells::from_num(random.i32(-2..2)) - Cells::DELTA * random.i32(0..2);
            let hand = Point { x: part(), y: part() };
            let mut offset = || (PICKUP_RANGE - Cells::DELTA) * random.i32(-1..=1);
            let position = Point { x: hand.x + offset(), y: hand.y + offset() };
            let item = Entity { position, role: Role::ITEM, ..Entity::ABSENT };
            assert!(is_in_pickup_range(position, hand));
            assert_eq!(first_item_near(&[item], [hand.x.to_num(), hand.y.to_num()]), Some(0));
        }
    }

    #[test]
    fn the_pickup_range_is_the_same_on_every_side() {
        let is_near = |x, y| is_in_pickup_range(Point { x, y }, Point::default());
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
