//! Validates a rulebook: finds undefined names, and the numbers that the engine cannot take.

use std::collections::BTreeSet;

use super::{AssetNames, Rulebook, schema};
use crate::import::error::suggestion;
use crate::pack::records::{AMMO_KINDS, KEY_KINDS};

/// In tenths of a cell a second. Anything faster would go through a wall in one step.
pub(super) const FASTEST: u8 = 170;

/// A cause, and the keys that lead to the value at fault.
pub(super) type RuleFault = (Vec<&'static str>, String);

/// What an entry may refer to, given the faults in the others.
pub(super) struct ValidReferences {
    pub weapons: usize,
    pub broken: BTreeSet<String>,
}

pub(super) fn too_fast(keys: Vec<&'static str>) -> RuleFault {
    (keys, format!("a speed is at most {FASTEST} tenths of a cell a second"))
}

fn unknown<'n>(
    keys: &[&'static str],
    kind: &str,
    name: &str,
    known: impl Iterator<Item = &'n str>,
) -> Option<RuleFault> {
    let known = Vec::from_iter(known);
    (!known.contains(&name)).then(|| {
        let advice =
            if known.is_empty() { "the game has none".into() } else { suggestion(name, known) };
        (keys.into(), format!("there is no {kind} `{name}`; {advice}"))
    })
}

fn beyond(keys: &[&'static str], number: usize, most: usize) -> Option<RuleFault> {
    (number > most)
        .then(|| (keys.into(), format!("`{}` goes only up to {most}", keys[keys.len() - 1])))
}

impl Rulebook {
    fn unknown_missile(&self, keys: &[&'static str], name: Option<&String>) -> Option<RuleFault> {
        unknown(keys, "missile", name?, self.missiles.keys().map(String::as_str))
    }

    pub(super) fn faults_of_thing(
        &self,
        name: &str,
        thing: &schema::Thing,
        game: &dyn AssetNames,
        known: &ValidReferences,
    ) -> Vec<RuleFault> {
        let art = thing.art.as_deref().unwrap_or(name);
        let is_drawn =
            art.is_empty() || art.starts_with('#') || game.has(&format!("sprites/{art}.png"));
        let mut faults = Vec::from_iter(
            (!is_drawn).then(|| unknown(&["art"], "sprite", art, game.names_in("sprites"))),
        );
        if let Some(gift) = &thing.gives {
            faults.push(beyond(&["gives", "weapon"], gift.weapon.into(), known.weapons));
            faults.push(beyond(&["gives", "key"], gift.key.into(), KEY_KINDS));
        }
        if let Some(monster) = &thing.monster {
            let items = self
                .things
                .iter()
                .filter(|(_, thing)| thing.gives.is_some())
                .map(|(name, _)| name.as_str());
            faults.push(
                monster
                    .drops
                    .as_ref()
                    .filter(|&item| !known.broken.contains(item))
                    .and_then(|item| unknown(&["monster", "drops"], "item", item, items)),
            );
            faults.push(self.unknown_missile(&["monster", "missile"], monster.missile.as_ref()));
            faults.push(beyond(&["monster", "parry"], monster.parry.into(), 99));
            for (key, speed) in [("walk", monster.walk), ("run", monster.run)] {
                faults.push((speed > FASTEST).then(|| too_fast(vec!["monster", key])));
            }
        }
        faults.push(thing.lamp.and_then(|lamp| beyond(&["lamp", "reach"], lamp.reach.into(), 32)));
        faults.into_iter().flatten().collect()
    }

    pub(super) fn faults_of_weapon(
        &self,
        weapon: &schema::Weapon,
        game: &dyn AssetNames,
    ) -> Vec<RuleFault> {
        // With a typo in its `art` it is taken for a new weapon, which lacks all else.
        let pictures = game.names_in("weapons");
        if let Some(fault) = unknown(&["art"], "picture in `weapons` called", &weapon.art, pictures)
        {
            return vec![fault];
        }
        let faults = [
            beyond(&["ammo"], weapon.ammo.into(), AMMO_KINDS),
            beyond(&["hit_tic"], weapon.hit_tic.into(), weapon.tics.wrapping_sub(1).into()),
            self.unknown_missile(&["missile"], weapon.missile.as_ref()),
            (weapon.tics == 0)
                .then(|| (vec!["tics"], "a weapon needs `tics`: how long an attack takes".into())),
        ];
        faults.into_iter().flatten().collect()
    }

    pub(super) fn faults_of_player(&self, known: &ValidReferences) -> Vec<RuleFault> {
        let player = &self.player;
        let icons =
            [("ammo_icons", &player.ammo_icons), ("key_icons", &player.key_icons)].into_iter();
        let icons = icons.flat_map(|(key, names)| {
            names
                .iter()
                .filter(|&name| !known.broken.contains(name))
                .map(move |name| unknown(&[key], "thing", name, self.thing_names()))
        });
        let arms =
            player.first_weapon.map_or(("weapons", player.weapons), |it| ("first_weapon", it));
        let zeros = [("health", player.health), (arms.0, arms.1.into())].into_iter();
        let first_weapon = player.first_weapon.unwrap_or(0).into();
        let zeros = zeros.map(|(key, number)| {
            (number == 0).then(|| (vec![key], format!("`{key}` is at least 1")))
        });
        icons
            .chain(zeros)
            .chain([beyond(&["weapons"], player.weapons.into(), known.weapons)])
            .chain([beyond(&["first_weapon"], first_weapon, known.weapons)])
            .flatten()
            .collect()
    }
}
