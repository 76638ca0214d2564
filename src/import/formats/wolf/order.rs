//! Which map follows which. Maps are known by their slots in `MAPHEAD`, from 0, and empty slots are
//! passed over.

use super::WolfSet;
use super::edition::Edition;
use super::tiles::{PlaneObject, SPEAR};

/// For each secret floor of Spear of Destiny, the slot whose secret elevator leads to it, and its own.
const SECRET_FLOORS: [(usize, usize); 2] = [(3, 18), (11, 19)];
/// Where the Spear takes the player.
const LAST_FLOOR: usize = 20;

impl WolfSet {
    pub fn next_map(&self, index: usize, secret: bool) -> Option<usize> {
        let slot = self.maps.slots().nth(index)?;
        match self.edition {
            Edition::Wolfenstein => self.next_in_episode(slot, secret),
            Edition::Spear => self.next_floor(index, slot, secret),
        }
    }

    fn index_of(&self, wanted: usize) -> Option<usize> {
        self.maps.slots().position(|slot| slot == wanted)
    }

    /// An episode has ten slots: eight maps, the boss's, and the secret one.
    fn next_in_episode(&self, slot: usize, secret: bool) -> Option<usize> {
        let (episode, first) = (slot / 10, slot - slot % 10);
        let following = |from| self.maps.slots().position(|slot| slot >= from && slot < first + 9);
        match slot % 10 {
            9 => following(first + self.tiles.after_secret.get(episode)?),
            _ => self.index_of(first + 9).filter(|_| secret).or_else(|| following(slot + 1)),
        }
    }

    /// Spear of Destiny is one run of floors, which ends with the one that has its last boss.
    fn next_floor(&self, index: usize, slot: usize, secret: bool) -> Option<usize> {
        let mut objects = self.map(index).map(|map| map.objects).unwrap_or_default();
        objects.sort_unstable();
        objects.dedup();
        let has = |is_wanted: &dyn Fn(&str) -> bool| {
            objects.iter().any(|&object| {
                matches!(self.tiles.object(object), Some(PlaneObject::Thing { name, .. })
                    if is_wanted(&name))
            })
        };
        let is_last_boss = |name: &str| {
            let monster = self.rules.thing(name).and_then(|thing| thing.monster.as_ref());
            monster.is_some_and(|monster| monster.ends_level)
        };
        let jump = match secret {
            true => SECRET_FLOORS.iter().find(|&&(from, _)| from == slot).map(|&(_, to)| to),
            false if has(&is_last_boss) => return None,
            false => (slot < LAST_FLOOR && has(&|name| name == SPEAR)).then_some(LAST_FLOOR),
        };
        let entrance = |slot| SECRET_FLOORS.iter().find(|&&(_, to)| to == slot).map(|it| it.0);
        let after = entrance(slot).unwrap_or(slot);
        let following =
            || self.maps.slots().position(|slot| slot > after && entrance(slot).is_none());
        jump.and_then(|slot| self.index_of(slot)).or_else(following)
    }
}
