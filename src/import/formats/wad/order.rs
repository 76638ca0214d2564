//! The order in which maps are listed, and in which they are played.

use std::collections::HashMap;

use super::contents::MapEntry;
use super::slot::Slot;
use super::summary::Summary;

/// The map that follows the secret one, in each of Doom's episodes.
const AFTER_SECRET: [u8; 4] = [4, 6, 7, 3];
/// Doom II's last map, the one with the secret exit, and the two that are secret.
const LAST: u8 = 30;
const BEFORE_SECRETS: u8 = 15;
const SECRETS: [u8; 2] = [31, 32];

/// From maps in load order, the last of each name: first those of PWADs, and then the IWAD's.
/// Those that are hidden go in the `summary`, unless a PWAD replaces the IWAD's, as it is meant to.
pub(super) fn arrange(mut maps: Vec<MapEntry>, summary: &mut Summary) -> Vec<MapEntry> {
    maps.sort_by_key(|map| !map.is_in_iwad());
    let winners: HashMap<&str, usize> = maps.iter().map(|map| map.name.as_str()).zip(0..).collect();
    let winners = Vec::from_iter(maps.iter().map(|map| winners[map.name.as_str()]));
    for (index, (map, &winner)) in maps.iter().zip(&winners).enumerate() {
        if winner != index && map.is_in_iwad() == maps[winner].is_in_iwad() {
            summary.of(&map.file).note_hidden(&map.name, &maps[winner].file);
        }
    }
    let shown = maps.into_iter().enumerate().filter(|&(index, _)| winners[index] == index);
    let mut maps = Vec::from_iter(shown.map(|(_, map)| map));
    maps.sort_by_key(|map| (map.is_in_iwad(), Slot::of(&map.name)));
    maps
}

/// The index of the map after the one at `index`. Maps that are missing are skipped.
pub(super) fn next(maps: &[MapEntry], index: usize, secret: bool) -> Option<usize> {
    use Slot::{Episode, Numbered, Other};
    let slots = || maps.iter().map(|map| Slot::of(&map.name)).zip(0..);
    let first_of = |from, to| slots().filter(|(slot, _)| (from..=to).contains(slot)).min();
    let by_secret = |slot| first_of(slot, slot).filter(|_| secret);
    let found = match Slot::of(&maps.get(index)?.name) {
        Episode(episode, 9) => {
            let map = *AFTER_SECRET.get(usize::from(episode).checked_sub(1)?)?;
            first_of(Episode(episode, map), Episode(episode, 8))
        }
        Episode(episode, map) => by_secret(Episode(episode, 9))
            .or_else(|| first_of(Episode(episode, map.checked_add(1)?), Episode(episode, 8))),
        Numbered(map) => {
            let hidden = [BEFORE_SECRETS, SECRETS[0]].iter().position(|&before| before == map);
            let from = if SECRETS.contains(&map) { BEFORE_SECRETS } else { map };
            let last = if from <= LAST { LAST } else { u8::MAX };
            hidden
                .and_then(|which| by_secret(Numbered(SECRETS[which])))
                .or_else(|| first_of(Numbered(from.checked_add(1)?), Numbered(last)))
        }
        Other => slots().skip(index + 1).find(|&(slot, _)| slot == Other),
    };
    found.map(|(_, index)| index)
}
