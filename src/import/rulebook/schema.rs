//! The tables of a rulebook, as they are written in TOML. Lengths and speeds are in tenths of a
//! cell, and of a cell a second, so that they are whole numbers.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::import) struct Rulebook {
    #[serde(default)]
    pub(super) nearer: u8,
    pub(super) logo: Option<String>,
    pub(super) player: Player,
    pub(super) weapons: Vec<Weapon>,
    pub(super) things: BTreeMap<String, Thing>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Player {
    pub health: u16,
    /// How many of the weapons the player begins with.
    pub weapons: u8,
    pub ammo: Vec<u16>,
    pub max_ammo: Vec<u16>,
    /// Things whose looks stand for ammunition and keys on the status bar.
    pub ammo_icons: Vec<String>,
    pub key_icons: Vec<String>,
    /// A set's own sounds, for those of these names.
    #[serde(default)]
    pub sounds: BTreeMap<String, u16>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Weapon {
    pub art: String,
    pub hit_sound: Option<String>,
    pub sprites: Option<String>,
    pub sound: Option<u16>,
    pub ammo: u8,
    pub pellets: u8,
    /// In degrees.
    pub spread: u8,
    pub range: u8,
    pub damage: [u8; 2],
    pub surprise: u8,
    pub loudness: u8,
    pub tics: u8,
    pub hit_tic: u8,
}

/// A kind of thing.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::import) struct Thing {
    /// The name of its sprites and sounds, if that is not its own.
    pub(super) art: Option<String>,
    /// A set's own sprites, for each posture, and its own sounds.
    pub(super) sprites: Vec<String>,
    pub(super) voices: BTreeMap<String, u16>,
    pub(super) solid: bool,
    /// Tics for each row of its sprite, if there are several.
    pub tics: Option<NonZeroU16>,
    pub lamp: Option<Glow>,
    pub(super) gives: Option<Gift>,
    pub(super) monster: Option<Monster>,
}

/// The light that a thing gives.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::import) struct Glow {
    /// Cells at which it has faded to nothing.
    pub reach: u8,
    /// Per cent of full light, at the lamp itself.
    pub strength: u8,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Gift {
    pub name: String,
    pub health: u8,
    pub ammo: Vec<u8>,
    /// Each from 1.
    pub key: u8,
    pub weapon: u8,
    pub points: u16,
}

/// See [`records::Monster`](crate::pack::records::Monster).
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Monster {
    /// One for every skill, or one for each.
    pub health: Vec<u16>,
    pub points: u16,
    pub drops: Option<String>,
    pub walk: u8,
    pub run: u8,
    pub sight: u8,
    /// The whole width of what it sees, in degrees.
    pub view: u16,
    pub hearing: u8,
    pub call: u8,
    pub range: u8,
    pub keep_away: u8,
    pub aim_tics: u8,
    pub rest_tics: u8,
    pub shots: u8,
    pub accuracy: u8,
    pub damage: [u8; 2],
    pub flinch: u8,
    pub opens_doors: Option<bool>,
    pub ends_level: bool,
}
