//! Divides a set into episodes of ten maps.

use super::WolfSet;

const MAPS_IN_EPISODE: usize = 10;

impl WolfSet {
    /// The number of each episode, from 1, and the index of its first map. A set has none if a map
    /// leads out of its own ten, as in Spear of Destiny.
    pub fn episodes(&self) -> Vec<(usize, usize)> {
        let numbers = Vec::from_iter(self.maps.slots().map(|slot| slot / MAPS_IN_EPISODE + 1));
        let leads_out =
            |map| self.next_map(map, false).is_some_and(|it| numbers[it] != numbers[map]);
        if (0..numbers.len()).any(leads_out) {
            return Vec::new();
        }
        let mut episodes = Vec::from_iter(numbers.iter().copied().zip(0..));
        episodes.dedup_by_key(|(number, _)| *number);
        episodes
    }
}
