//! Divides a set into episodes of ten maps.

use super::WolfSet;
use super::edition::Edition;

const MAPS_IN_EPISODE: usize = 10;

impl WolfSet {
    /// The number of each episode, from 1, and the index of its first map. Spear of Destiny has
    /// none.
    pub fn episodes(&self) -> Vec<(usize, usize)> {
        if self.edition == Edition::Spear {
            return Vec::new();
        }
        let numbers = self.maps.slots().map(|slot| slot / MAPS_IN_EPISODE + 1);
        let mut episodes = Vec::from_iter(numbers.zip(0..));
        episodes.dedup_by_key(|(number, _)| *number);
        episodes
    }
}
