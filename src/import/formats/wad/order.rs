//! The order in which maps are listed, and in which they are played.

use std::collections::{BTreeMap, HashMap};

use super::contents::MapEntry;
use super::definitions::Definitions;
use super::map::DoomMap;
use super::slot::Slot;
use super::specials::Specials;
use super::summary::Summary;
use crate::import::assets::GameAssets;
use crate::pack::records::Deed;

/// The map that follows the secret one, in each of Doom's episodes.
const AFTER_SECRET: [u8; 4] = [4, 6, 7, 3];
/// Doom II's last map, the one with the secret exit, and the two that are secret.
const LAST: u8 = 30;
const BEFORE_SECRETS: u8 = 15;
const SECRETS: [u8; 2] = [31, 32];
/// The last map of an episode, and its secret one.
const LAST_IN_EPISODE: u8 = 8;
const SECRET_IN_EPISODE: u8 = 9;
/// Missing maps may lead to one another in a circle.
const MAX_SKIPPED: usize = 256;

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

/// Which map follows which: as `UMAPINFO` says, or else as in Doom. Maps that are missing are skipped.
pub(super) struct Order<'a> {
    maps: &'a [MapEntry],
    definitions: &'a Definitions,
    game: &'a GameAssets,
    by_name: HashMap<&'a str, usize>,
    by_slot: BTreeMap<Slot, usize>,
}

impl<'a> Order<'a> {
    pub fn new(maps: &'a [MapEntry], definitions: &'a Definitions, game: &'a GameAssets) -> Self {
        let names = || maps.iter().enumerate().map(|(index, map)| (map.name.as_str(), index));
        let by_slot = names().rev().map(|(name, index)| (Slot::of(name), index)).collect();
        Self { maps, definitions, game, by_name: names().collect(), by_slot }
    }

    pub fn has_map(&self, name: &str) -> bool {
        self.by_name.contains_key(name)
    }

    /// The index of the map after the one of this name.
    pub fn next(&self, mut name: &'a str, mut secret: bool) -> Option<usize> {
        for _ in 0..MAX_SKIPPED {
            let Some(block) = self.definitions.block(name) else {
                return self.next_in_doom(name, secret, false);
            };
            let [usual, by_secret] = block.next.each_ref().map(Option::as_deref);
            if let Some(&index) = by_secret.filter(|_| secret).and_then(|it| self.by_name.get(it)) {
                return Some(index);
            }
            match (block.ends_game, usual) {
                (Some(true), _) => return None,
                (ends_game, None) => return self.next_in_doom(name, secret, ends_game.is_some()),
                (_, Some(next)) if self.has_map(next) => return Some(self.by_name[next]),
                (_, Some(missing)) => (name, secret) = (missing, false),
            }
        }
        None
    }

    /// If the game `goes_on`, it does not end where Doom's does.
    fn next_in_doom(&self, name: &str, secret: bool, goes_on: bool) -> Option<usize> {
        use Slot::{Episode, Numbered, Other};
        let first_of = |from, to| {
            let first = self.by_slot.range(from..).next().filter(|&(&slot, _)| slot <= to);
            first.map(|(_, &index)| index)
        };
        let by_secret = |slot| first_of(slot, slot).filter(|_| secret);
        let last = |map, usual| if map <= usual && !goes_on { usual } else { u8::MAX };
        match Slot::of(name) {
            Episode(episode, SECRET_IN_EPISODE) => first_of(
                Episode(episode, self.after_secret(episode)?),
                Episode(episode, LAST_IN_EPISODE),
            ),
            Episode(episode, map) => by_secret(Episode(episode, SECRET_IN_EPISODE)).or_else(|| {
                let last = last(map, LAST_IN_EPISODE);
                first_of(Episode(episode, map.checked_add(1)?), Episode(episode, last))
            }),
            Numbered(map) => {
                let hidden = [BEFORE_SECRETS, SECRETS[0]].iter().position(|&before| before == map);
                let from = if SECRETS.contains(&map) { BEFORE_SECRETS } else { map };
                hidden.and_then(|which| by_secret(Numbered(SECRETS[which]))).or_else(|| {
                    first_of(Numbered(from.checked_add(1)?), Numbered(last(from, LAST)))
                })
            }
            Other => (self.by_name.get(name)? + 1..self.maps.len())
                .find(|&index| Slot::of(&self.maps[index].name) == Other),
        }
    }

    /// The number of the map that an episode's secret one leads to. In an episode that Doom lacks, it is
    /// the one after the first that has a secret exit.
    fn after_secret(&self, episode: u8) -> Option<u8> {
        let in_doom = episode.checked_sub(1).and_then(|it| AFTER_SECRET.get(usize::from(it)));
        let leads_there = |&map: &u8| {
            let entry = self.by_slot.get(&Slot::Episode(episode, map)).map(|&it| &self.maps[it]);
            entry.and_then(|it| it.read(self.game).ok()).is_some_and(|it| has_secret_exit(&it))
        };
        in_doom.copied().or_else(|| Some((1..=LAST_IN_EPISODE).find(leads_there)? + 1))
    }
}

fn has_secret_exit(map: &DoomMap) -> bool {
    let effects =
        map.lines.iter().filter_map(|it| Specials::standard().line(map.dialect, it.special));
    effects.filter_map(|effect| effect.action).any(|action| action.deed == Deed::SECRET_EXIT)
}
