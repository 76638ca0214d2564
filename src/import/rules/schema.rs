//! The tables of a rulebook, as they are written in TOML. Lengths and speeds are in tenths of a
//! cell, and of a cell a second, so that they are whole numbers.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::num::NonZeroU16;

use serde::Deserialize;

use crate::import::error::Error;
use crate::pack::records::{self, KEY_KINDS};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Rulebook {
    #[serde(default)]
    pub(crate) nearer: u8,
    pub(crate) logo: Option<String>,
    /// A monster is silent where it has no voice of the source's own.
    #[serde(default)]
    pub(crate) only_own_voices: bool,
    #[serde(default)]
    pub(crate) physics: Physics,
    pub(crate) player: Player,
    pub(crate) stealth: Option<Stealth>,
    pub(crate) weapons: Vec<Weapon>,
    #[serde(default)]
    pub(crate) missiles: BTreeMap<String, Missile>,
    pub(crate) things: BTreeMap<String, Thing>,
    /// There are none unless a game's `rules.toml` is at fault.
    #[serde(skip)]
    pub broken: Option<BrokenRules>,
}

/// See [`records::Physics`].
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Physics {
    pub thrust: [[u8; 2]; 3],
    pub hazard_damage: [u8; 4],
    pub teleport_tics: u8,
    pub noise_carries: bool,
}

/// See [`records::Stealth`].
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stealth {
    pub enabled: bool,
    pub coins: u8,
    pub max_coins: u8,
    pub coin_range: u16,
    pub coin_loudness: u8,
    /// The textures of floors.
    pub loud_floors: Vec<String>,
    pub quiet_floors: Vec<String>,
    /// The loudness of a step when sneaking, walking and running.
    pub steps: [u8; 3],
    pub loud_steps: [u8; 3],
    pub quiet_steps: [u8; 3],
}

/// One of a source's own sounds.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a sound's number or its name")]
pub(crate) enum SoundRef {
    Number(u16),
    Name(String),
}

impl fmt::Display for SoundRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Name(name) => name.fmt(f),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Player {
    pub health: u16,
    #[serde(default)]
    pub max_armour: u16,
    /// How many of the weapons the player begins with.
    pub weapons: u8,
    /// The one in the hand, from 1. The player has it even if it is not among those.
    pub first_weapon: Option<u8>,
    #[serde(default)]
    pub keeps_silent_weapon: bool,
    pub ammo: Vec<u16>,
    pub max_ammo: Vec<u16>,
    /// Things whose looks stand for ammunition and keys on the status bar.
    pub ammo_icons: Vec<String>,
    pub key_icons: Vec<String>,
    /// For each key, what a door that needs it says.
    pub key_texts: Option<[String; KEY_KINDS]>,
    /// A source's own sounds, for the cues and the pickups of these names.
    #[serde(default)]
    pub sounds: BTreeMap<String, SoundRef>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Weapon {
    pub art: String,
    pub hit_sound: Option<String>,
    pub sprites: Option<String>,
    pub sound: Option<SoundRef>,
    pub missile: Option<String>,
    pub ammo: u8,
    /// Ammunition for a shot, if it is more than one.
    pub cost: u16,
    pub pellets: u8,
    /// In degrees.
    pub spread: u8,
    pub range: u16,
    pub damage: [u8; 2],
    pub surprise: u8,
    pub loudness: u8,
    pub tics: u8,
    pub hit_tic: u8,
}

/// See [`records::Missile`]. Its art has whole names, as an `AssetResolver` reads them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Missile {
    #[serde(rename = "look")]
    pub animation: Option<String>,
    pub burst: Option<String>,
    pub sound: Option<String>,
    pub speed: u8,
    pub damage: [u16; 2],
    pub blast: u8,
    pub burst_tics: u8,
}

/// A kind of thing.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Thing {
    /// What a WAD's maps call it.
    pub(crate) number: Option<u16>,
    /// The name of its sprites and sounds, if that is not its own.
    pub art: Option<String>,
    /// The built-in sprite of an inert monster's death.
    pub(crate) remains: String,
    /// A source's own sprites, for each posture and then for a melee attack, and its own sounds. An
    /// inert monster has only the first posture and the last.
    pub(crate) sprites: Vec<String>,
    pub(crate) voices: BTreeMap<String, SoundRef>,
    pub(crate) solid: bool,
    /// Half the side of a solid thing in a sector map, in units.
    pub(crate) radius: Option<u8>,
    /// In a sector map it hangs from the ceiling, and is so many units tall.
    pub(crate) hangs: Option<u8>,
    /// The flags of its looks.
    pub(crate) glows: bool,
    pub(crate) shadowy: bool,
    /// Tics for each row of its sprite, if there are several.
    pub tics: Option<NonZeroU16>,
    pub lamp: Option<Glow>,
    pub(crate) bell: bool,
    pub(crate) gives: Option<Gift>,
    pub(crate) monster: Option<Monster>,
}

/// The light that a thing gives.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Glow {
    /// Cells at which it has faded to nothing.
    pub reach: u8,
    /// Per cent of full light, at the lamp itself.
    pub strength: u8,
    /// Whether it can be put out.
    #[serde(default)]
    pub goes_out: bool,
    /// Whether nobody can light it again.
    #[serde(default)]
    pub stays_out: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Gift {
    pub name: String,
    /// A source's own sound, in place of the one for its kind of pickup.
    pub sound: Option<SoundRef>,
    pub health: u8,
    pub health_limit: u8,
    pub armour: u8,
    /// If it is less than the most that the player can wear.
    pub armour_limit: Option<u8>,
    pub power: Option<Power>,
    pub seconds: u16,
    pub ammo: Vec<u8>,
    /// Each from 1.
    pub key: u8,
    pub weapon: u8,
    pub coins: u8,
    pub points: u16,
}

/// See [`records::Power`].
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Power {
    Shield,
    Suit,
    Cloak,
    Goggles,
    Fury,
    Map,
    Satchel,
}

impl From<Power> for records::Power {
    fn from(power: Power) -> Self {
        match power {
            Power::Shield => Self::SHIELD,
            Power::Suit => Self::SUIT,
            Power::Cloak => Self::CLOAK,
            Power::Goggles => Self::GOGGLES,
            Power::Fury => Self::FURY,
            Power::Map => Self::MAP,
            Power::Satchel => Self::SATCHEL,
        }
    }
}

/// See [`records::Monster`].
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Monster {
    /// One for every skill, or one for each.
    pub health: Vec<u16>,
    pub points: u16,
    pub drops: Option<String>,
    pub missile: Option<String>,
    /// Its radius and its height in a sector map, in units.
    pub size: Option<[u8; 2]>,
    pub walk: u8,
    pub run: u8,
    pub sight: u8,
    /// The whole width of what it sees, in degrees.
    pub view: u16,
    pub hearing: u8,
    pub call: u8,
    pub range: u16,
    pub keep_away: u8,
    pub aim_tics: u8,
    pub rest_tics: u8,
    pub shots: u8,
    pub accuracy: u8,
    pub damage: [u8; 2],
    pub flinch: u8,
    pub opens_doors: Option<bool>,
    pub ends_level: bool,
    pub flies: bool,
    pub inert: bool,
    pub doll: bool,
    pub blast_proof: bool,
    pub roams: bool,
    pub melee: Option<Melee>,
    pub toss: u8,
    /// See [`records::Habits`].
    pub knock_out: bool,
    pub lights_lamps: bool,
    pub finds_bodies: bool,
    pub bell_range: u8,
    pub parry: u8,
}

/// See [`records::Melee`].
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Melee {
    pub range: u16,
    pub damage: [u8; 2],
}

pub(crate) struct BrokenRules {
    /// The things whose entries had errors, or that depend on one that had.
    pub things: BTreeSet<String>,
    /// One of the faults that have been reported.
    pub fault: Error,
}
