//! What the specials of lines and sectors mean. `specials.toml` says so, and explains its phrases.

mod parser;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

pub(super) use self::parser::{BY_ID, Control, LineEffect, Transfer};
use crate::import::files;
use crate::pack::records::{Action, LightEffect, Sector, Trigger};

/// The numbering scheme of a map's specials.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Dialect {
    /// Doom's and Boom's: the number gives the trigger and the action, and a tag gives the target.
    #[default]
    Doom,
    /// Hexen's and `ZDoom`'s: a special has arguments, and its line's flags give the trigger.
    Hexen,
}

/// What a line does, by number.
#[derive(Clone, Copy)]
pub(super) struct Special {
    pub number: i32,
    /// In Doom's dialect there is only the first, which is the tag.
    pub arguments: [i32; 5],
    /// In Hexen's, its trigger, with the flags of an [`Action`](crate::pack::records::Action).
    pub activation: Option<(Trigger, u32)>,
    /// In `ZDoom`'s UDMF, the number of a lock that any special may have.
    pub lock: i32,
}

impl Special {
    /// One of Doom's dialect.
    pub fn of_doom(number: i32, tag: i32) -> Self {
        Self { number, arguments: [tag, 0, 0, 0, 0], activation: None, lock: 0 }
    }
}

const TRIGGERS: [&str; 8] = ["W1", "WR", "S1", "SR", "G1", "GR", "D1", "DR"];
/// The end of Boom's generalised specials.
const GENERALISED_END: i32 = 0x8000;
/// The end of Doom's line specials, and the two of its numbers that Boom took.
const DOOM_END: i32 = 142;
const BOOMS_AMONG_DOOMS: [i32; 2] = [78, 85];
/// The bits of a sector's special that are Doom's.
const DOOM_SECTOR_BITS: u32 = 5;
/// The sector special of a door that opens after five minutes.
const CLEARS_BOOMS_BITS: i32 = 14;
/// What two bits of a generalised sector's special stand for.
const DAMAGES: [u8; 4] = [0, 5, 10, 20];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Specials {
    words: BTreeMap<String, String>,
    #[serde(deserialize_with = "by_number")]
    doom: BTreeMap<i32, String>,
    #[serde(deserialize_with = "by_number")]
    hexen: BTreeMap<i32, String>,
    unsupported: Unsupported,
    locks: BTreeMap<String, Vec<i32>>,
    sectors: BTreeMap<String, SectorEffect>,
    deaths: BTreeMap<String, Death>,
    generalised: Vec<Generalised>,
}

#[derive(Deserialize)]
struct Unsupported {
    /// Each one's name, with its line specials. The names are not keys, which would lose their case.
    effects: Vec<(String, Vec<i32>)>,
}

/// The effect of a sector's special.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SectorEffect {
    #[serde(deserialize_with = "light_effect")]
    #[serde(rename = "glimmer")]
    pub light_effect: LightEffect,
    pub damage: u8,
    secret: bool,
    ends_level: bool,
    /// The flags for its [`Sector`].
    #[serde(skip)]
    pub flags: u8,
    /// What happens to it after some seconds.
    later: Option<(u16, String)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Death {
    map: Option<String>,
    thing: u16,
    does: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Generalised {
    first: i32,
    does: String,
    fields: Vec<(Vec<u8>, String)>,
}

/// Turns phrases with their lists of specials into each special's whole phrase.
fn by_number<'d, D: serde::Deserializer<'d>>(table: D) -> Result<BTreeMap<i32, String>, D::Error> {
    let mut phrases = BTreeMap::new();
    for (shared, specials) in BTreeMap::<String, String>::deserialize(table)? {
        for special in specials.split(',').map(str::trim) {
            let (own, number) = special.rsplit_once(' ').unwrap_or(("", special));
            let number = number.parse().map_err(serde::de::Error::custom)?;
            if phrases.insert(number, format!("{shared} {own}")).is_some() {
                return Err(serde::de::Error::custom(format!("{number} is listed twice")));
            }
        }
    }
    Ok(phrases)
}

fn light_effect<'d, D: serde::Deserializer<'d>>(name: D) -> Result<LightEffect, D::Error> {
    Ok(match String::deserialize(name)?.as_str() {
        "faulty" => LightEffect::FAULTY,
        "fast" => LightEffect::FAST,
        "slow" => LightEffect::SLOW,
        "fast_in_step" => LightEffect::FAST_IN_STEP,
        "slow_in_step" => LightEffect::SLOW_IN_STEP,
        "glow" => LightEffect::GLOW,
        "fire" => LightEffect::FIRE,
        other => return Err(serde::de::Error::custom(format!("there is no glimmer `{other}`"))),
    })
}

impl Specials {
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Specials> = LazyLock::new(|| {
            let read = files::parse_toml("specials.toml", include_str!("specials.toml"));
            read.expect("the table is part of the program, and tests read it")
        });
        &STANDARD
    }

    /// What a line does, unless its special is unknown.
    pub fn line(&self, dialect: Dialect, special: Special) -> Option<LineEffect> {
        let Special { number, arguments, activation, lock } = special;
        match dialect {
            Dialect::Doom if number == 0 => {
                Some(LineEffect { tag: arguments[0] as u16, ..LineEffect::default() })
            }
            Dialect::Hexen if number == 0 => Some(LineEffect::default()),
            Dialect::Doom => {
                let phrase =
                    self.doom.get(&number).cloned().or_else(|| self.generalised(number))?;
                self.effect(&format!("tag=$1 {phrase}"), arguments)
            }
            Dialect::Hexen => {
                let phrase = format!("tag=$1 speed=$2 lock={lock} {}", self.hexen.get(&number)?);
                let effect = self.effect(&phrase, arguments)?;
                let action = effect.action.zip(activation).map(|(action, (trigger, flags))| {
                    let needs_no_sector = action.deed.teleports() || action.deed.exits();
                    let local = if effect.tag != 0 || needs_no_sector { 0 } else { Action::LOCAL };
                    Action { trigger, flags: action.flags | flags | local, ..action }
                });
                Some(LineEffect { action, ..effect })
            }
        }
    }

    /// What mappers call the effect of a line special that does nothing here.
    pub fn unsupported(&self, dialect: Dialect, number: i32) -> Option<&str> {
        let found = self.unsupported.effects.iter().find(|(_, all)| all.contains(&number));
        found.filter(|_| dialect == Dialect::Hexen).map(|(effect, _)| effect.as_str())
    }

    /// Whether Boom added a line special of Doom's dialect.
    pub fn is_booms_line(&self, number: i32) -> bool {
        let is_known = || self.doom.contains_key(&number) || self.generalised(number).is_some();
        (number >= DOOM_END || BOOMS_AMONG_DOOMS.contains(&number)) && is_known()
    }

    /// The same for a sector's special.
    pub fn is_booms_sector(special: i32) -> bool {
        special >> DOOM_SECTOR_BITS != 0
    }

    fn generalised(&self, number: i32) -> Option<String> {
        let kinds = self.generalised.iter().filter(|_| number < GENERALISED_END);
        let kind = kinds.rev().find(|kind| kind.first <= number)?;
        let mut phrases = vec![TRIGGERS[number as usize % TRIGGERS.len()], &kind.does];
        for (bits, choices) in &kind.fields {
            let value = bits.iter().rev().fold(0, |value, bit| value << 1 | number >> bit & 1);
            phrases.push(choices.split(',').nth(value as usize)?);
        }
        Some(phrases.join(" "))
    }

    /// What a sector is like, unless its special is unknown. Above the bits of Doom's own number,
    /// Boom has two for damage and one each for a secret, friction and pushers. MBF21 has one that
    /// gives the damage bits other meanings, and one that kills monsters.
    pub fn sector(&self, dialect: Dialect, special: i32) -> Option<SectorEffect> {
        let (number, more) = match (dialect, special & 0xff) {
            (Dialect::Doom, _) => (special % (1 << DOOM_SECTOR_BITS), special >> DOOM_SECTOR_BITS),
            (Dialect::Hexen, 0) => (0, special >> 8 & 0x1f),
            (Dialect::Hexen, number) => (number - 64, special >> 8 & 0x1f),
        };
        let mut effect = self.sectors.get(&number.to_string())?.clone();
        if dialect == Dialect::Doom && more != 0 {
            // With any of Boom's bits, Doom's number only starts its light or its door.
            if number == CLEARS_BOOMS_BITS {
                return Some(effect);
            }
            let damage = if effect.light_effect == LightEffect::STEADY { 0 } else { effect.damage };
            effect = SectorEffect { damage, secret: false, ends_level: false, ..effect };
        }
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let bit = |bit: u32, own: u8| flag(more >> bit & 1 != 0, own);
        let exit = Sector::KILLS_PLAYER | Sector::ENDS_LEVEL;
        let (damage, death) = match (more >> 7 & 1 != 0, more & 3) {
            (false, level) => (effect.damage.max(DAMAGES[level as usize]), 0),
            (true, 0) => (u8::MAX, Sector::KILLS_PLAYER),
            (true, 1) => (0, Sector::KILLS_PLAYER),
            (true, 2) => (0, exit),
            (true, _) => (0, exit | Sector::SECRET_EXIT),
        };
        let flags = flag(effect.secret, Sector::SECRET)
            | flag(effect.ends_level, Sector::ENDS_LEVEL)
            | bit(2, Sector::SECRET)
            | bit(3, Sector::FRICTION)
            | bit(4, Sector::PUSHES)
            | bit(8, Sector::KILLS_MONSTERS)
            | death;
        Some(SectorEffect { damage, flags, ..effect })
    }

    /// The timed action of a sector with this effect, and its delay in seconds.
    pub fn later(&self, sector_effect: &SectorEffect) -> Option<(u16, LineEffect)> {
        let (seconds, phrase) = sector_effect.later.as_ref()?;
        Some((*seconds, self.effect(phrase, [0; 5])?))
    }

    /// The boss actions of the map of this name, each with the thing number whose last death
    /// triggers it.
    pub fn deaths(&self, map: &str) -> impl Iterator<Item = (u16, LineEffect)> {
        let here = |death: &&Death| death.map.as_ref().is_none_or(|only| only == map);
        let deaths = Vec::from_iter(self.deaths.values().filter(here));
        deaths.into_iter().filter_map(|it| Some((it.thing, self.effect(&it.does, [0; 5])?)))
    }
}
