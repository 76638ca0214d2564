//! The two games whose sets are read: Wolfenstein 3D and Spear of Destiny. They share their file
//! formats, and differ in their objects, the numbers of their sprites and sounds, and their order of
//! maps. Only the extension of a set's files tells them apart.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use super::has_any_extension;
use super::tiles::{TileChanges, TileTable};
use crate::import::error::Error;
use crate::import::files;
use crate::import::rules::Rulebook;
use crate::import::rules::schema::{SoundRef, Thing};

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Edition {
    #[default]
    Wolfenstein,
    Spear,
}

/// The contents of `spear.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Changes {
    absent: Vec<String>,
    weapon_sprites: Vec<String>,
    sounds: BTreeMap<String, SoundRef>,
    tiles: TileChanges,
    things: BTreeMap<String, Thing>,
}

impl Edition {
    /// There is none for an extension that a mod has made up.
    pub fn of(file: &Path) -> Option<Self> {
        if has_any_extension(file, &["WL1", "WL3", "WL6"]) {
            return Some(Self::Wolfenstein);
        }
        has_any_extension(file, &["SDM", "SOD", "SD1", "SD2", "SD3"]).then_some(Self::Spear)
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Wolfenstein => "Wolfenstein 3D",
            Self::Spear => "Spear of Destiny",
        }
    }

    /// What its things do, and what its tile numbers mean.
    pub fn tables(self) -> Result<(Rulebook, TileTable), Error> {
        let mut rules: Rulebook = files::parse_toml("rules.toml", include_str!("rules.toml"))?;
        let mut tiles: TileTable = files::parse_toml("tiles.toml", include_str!("tiles.toml"))?;
        if self == Self::Spear {
            let changes: Changes = files::parse_toml("spear.toml", include_str!("spear.toml"))?;
            tiles.change(changes.tiles, &changes.absent);
            rules.things.retain(|name, _| !changes.absent.contains(name));
            rules.player.sounds.extend(changes.sounds);
            for (weapon, sprites) in rules.weapons.iter_mut().zip(changes.weapon_sprites) {
                weapon.sprites = Some(sprites);
            }
            for (name, thing) in changes.things {
                let thing = match rules.things.remove(&name) {
                    Some(Thing { art, monster, .. }) => Thing { art, monster, ..thing },
                    None => thing,
                };
                rules.things.insert(name, thing);
            }
        }
        Ok((rules, tiles))
    }
}
