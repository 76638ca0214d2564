//! A game's weapons, items and monsters, as data. A draft gets only those that its level has.

mod schema;

use fixed::types::{U0F16, U8F8};
pub(super) use schema::{Glow, Rulebook};

use super::draft::{Draft, Kind};
use crate::TICS_PER_SECOND;
use crate::math::{Angle, Point};
use crate::pack::records::{
    AMMO_KINDS, Cue, Item, Kit, Monster, NOTHING, Power, Role, Thing, Weapon,
};

/// In the orders of `Cue`, `Posture` and `Voice`.
const CUES: [&str; Cue::COUNT] = [
    "step",
    "door_open",
    "door_close",
    "door_locked",
    "pushwall",
    "lever",
    "empty",
    "player_pain",
    "player_death",
    "teleport",
    "lift_start",
    "lift_stop",
    "menu_move",
    "menu_choose",
    "menu_back",
];
const POSTURES: [&str; 5] = ["", "_walk", "_attack", "_pain", "_death"];
const VOICES: [&str; 8] =
    ["suspicious", "alert", "search", "give_up", "aim", "attack", "pain", "death"];

/// Where and how a thing is put in a level.
pub(super) struct Placing {
    pub position: Point,
    pub facing: Angle,
    /// A bit for each skill on which it appears.
    pub skills: u8,
    pub flags: u8,
}

impl Placing {
    /// In the middle of a grid's cell, on skill number `easiest` and all that are harder.
    pub fn in_cell((column, row): (u8, u8), facing: Angle, easiest: u8, flags: u8) -> Self {
        Self {
            position: Point::centre_of(column, row),
            facing,
            skills: u8::MAX.unbounded_shl(easiest.saturating_sub(1).into()),
            flags,
        }
    }
}

impl schema::Thing {
    pub fn is_monster(&self) -> bool {
        self.monster.is_some()
    }
}

/// The name of some art, with that of a set's own in front if it has any.
fn either(own: Option<impl std::fmt::Display>, built_in: &str) -> String {
    own.map_or_else(|| built_in.into(), |own| format!("{own}|{built_in}"))
}

/// A number for each kind of ammunition. Those that are left out are zero.
fn by_kind<T: Copy + Default>(listed: &[T]) -> [T; AMMO_KINDS] {
    std::array::from_fn(|kind| listed.get(kind).copied().unwrap_or_default())
}

fn tenths(length: u8) -> U8F8 {
    U8F8::from_num(length) / 10
}

/// The bit for a number from 1, and none for zero.
fn bit(number: u8) -> u16 {
    1_u16.unbounded_shl(u32::from(number).wrapping_sub(1))
}

impl Rulebook {
    pub fn thing(&self, name: &str) -> Option<&schema::Thing> {
        self.things.get(name)
    }

    pub fn thing_names(&self) -> impl Iterator<Item = &str> {
        self.things.keys().map(String::as_str)
    }

    /// Gives a draft the player's kit and weapons, and the level's song.
    pub fn equip(&self, draft: &mut Draft, song: Option<&str>) {
        let player = &self.player;
        let mut icon =
            |name: Option<&String>| name.map_or(NOTHING, |name| self.look(draft, name, 0));
        let ammo_icons = std::array::from_fn(|kind| icon(player.ammo_icons.get(kind)));
        let key_icons = std::array::from_fn(|kind| icon(player.key_icons.get(kind)));
        draft.kit = Kit {
            health: player.health,
            weapons: bit(player.weapons + 1).wrapping_sub(1),
            max_armour: 0,
            ammo: by_kind(&player.ammo),
            max_ammo: by_kind(&player.max_ammo),
            key_texts: ["gold", "silver", "third"]
                .map(|key| draft.add_text(&format!("This door needs the {key} key."))),
            ammo_icons,
            key_icons,
            signs: ["suspicious", "search", "hunt"].map(|sign| {
                draft.name(Kind::Look, &self.nearer(format!("sprites/sign_{sign}"), 2))
            }),
            bar: draft.name(Kind::Look, "interface/bar"),
            digits: draft.name(Kind::Look, "interface/digits"),
            gauge: draft.name(Kind::Look, "interface/gauge"),
            logo: self.logo.as_ref().map_or(NOTHING, |logo| draft.name(Kind::Look, logo)),
            cues: CUES.map(|cue| draft.name(Kind::Effect, &either(player.sounds.get(cue), cue))),
            tunes: [song, Some("title"), Some("ending")]
                .map(|song| song.map_or(NOTHING, |song| draft.name(Kind::Song, song))),
        };
        for weapon in &self.weapons {
            let &schema::Weapon { ammo, damage, loudness, tics, hit_tic, .. } = weapon;
            let record = Weapon {
                look: draft.name(
                    Kind::Look,
                    &either(weapon.sprites.as_ref(), &format!("weapons/{}", weapon.art)),
                ),
                sound: draft.name(Kind::Effect, &either(weapon.sound, &weapon.art)),
                hit_sound: weapon
                    .hit_sound
                    .as_ref()
                    .map_or(NOTHING, |sound| draft.name(Kind::Effect, sound)),
                spread: Angle::from_degrees(weapon.spread.into()),
                missile: NOTHING,
                cost: 1,
                range: tenths(weapon.range),
                pellets: weapon.pellets.max(1),
                surprise: weapon.surprise.max(1),
                ammo,
                damage,
                loudness,
                tics,
                hit_tic,
            };
            draft.weapons.push(record);
        }
    }

    /// Puts the thing called `name` in a draft.
    pub fn place(&self, draft: &mut Draft, name: &str, placing: Placing) -> Result<(), String> {
        let thing = self.thing(name).ok_or_else(|| format!("there is no thing `{name}`"))?;
        let (role, kind) = match (self.monster(draft, name), self.item(draft, name)) {
            (Some(monster), _) => (Role::MONSTER, monster),
            (None, Some(item)) => (Role::ITEM, item),
            (None, None) => (if thing.solid { Role::PROP } else { Role::DECOR }, 0),
        };
        let (Placing { position, facing, skills, flags }, look) =
            (placing, self.look(draft, name, 0));

        draft.add_thing(Thing { position, facing, look, skills, role, kind: kind as u8, flags })
    }

    fn nearer(&self, look: String, times: u8) -> String {
        if self.nearer == 0 {
            look
        } else {
            format!("{look}@{}", self.nearer.saturating_mul(times))
        }
    }

    fn look(&self, draft: &mut Draft, name: &str, posture: usize) -> u16 {
        let Some(thing) = self.thing(name) else { return NOTHING };
        let art = thing.art.as_deref().unwrap_or(name);
        let built_in = if art.is_empty() {
            String::new()
        } else {
            format!("sprites/{art}{}", POSTURES[posture])
        };
        let look = either(thing.sprites.get(posture), &built_in);
        draft.name(Kind::Look, &self.nearer(look, 1 + u8::from(thing.is_monster())))
    }

    /// The index of the item called `name`, if there is one.
    fn item(&self, draft: &mut Draft, name: &str) -> Option<usize> {
        let gift = self.thing(name)?.gives.as_ref()?;
        if let Some(known) = draft.items.iter().position(|(other, _)| other == name) {
            return Some(known);
        }
        let kinds = [
            (gift.weapon > 0, "weapon"),
            (gift.key > 0, "key"),
            (gift.points > 0, "treasure"),
            (gift.health > 0, "health"),
        ];
        let sound = kinds.into_iter().find(|kind| kind.0).map_or("ammo", |kind| kind.1);
        let item = Item {
            look: self.look(draft, name, 0),
            sound: draft.name(Kind::Effect, &format!("pickup_{sound}")),
            text: draft.add_text(&gift.name),
            points: gift.points,
            health: gift.health,
            keys: bit(gift.key) as u8,
            ammo: by_kind(&gift.ammo),
            health_limit: 0,
            armour: 0,
            armour_limit: 0,
            power: Power::NONE,
            seconds: 0,
            weapons: bit(gift.weapon),
        };
        draft.items.push((name.into(), item));
        Some(draft.items.len() - 1)
    }

    /// The index of the monster called `name`, if there is one.
    fn monster(&self, draft: &mut Draft, name: &str) -> Option<usize> {
        let (thing, monster) =
            self.thing(name).and_then(|thing| Some((thing, thing.monster.as_ref()?)))?;
        if let Some(known) = draft.monsters.iter().position(|(other, _)| other == name) {
            return Some(known);
        }
        let &schema::Monster {
            points,
            sight,
            hearing,
            call,
            keep_away,
            aim_tics,
            rest_tics,
            shots,
            accuracy,
            damage,
            flinch,
            ..
        } = monster;
        let art = thing.art.as_deref().unwrap_or(name);
        let speed = |tenths: u8| {
            U0F16::from_bits(((u32::from(tenths) << 16) / (10 * TICS_PER_SECOND)) as u16)
        };
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let record = Monster {
            looks: std::array::from_fn(|posture| self.look(draft, name, posture)),
            sounds: VOICES.map(|voice| {
                draft
                    .name(Kind::Effect, &either(thing.voices.get(voice), &format!("{art}_{voice}")))
            }),
            health: std::array::from_fn(|skill| {
                *monster.health.get(skill).or(monster.health.last()).unwrap_or(&1)
            }),
            walk: speed(monster.walk),
            run: speed(monster.run),
            half_view: Angle::from_degrees(i32::from(monster.view.min(360)) / 2),
            range: tenths(monster.range),
            missile: NOTHING,
            size: [19, 56],
            drop: monster
                .drops
                .as_ref()
                .and_then(|item| self.item(draft, item))
                .map_or(NOTHING, |item| item as u16),
            flags: flag(monster.opens_doors != Some(false), Monster::OPENS_DOORS)
                | flag(monster.ends_level, Monster::ENDS_LEVEL),
            points,
            sight,
            hearing,
            call,
            keep_away,
            aim_tics,
            rest_tics,
            shots,
            accuracy,
            damage,
            flinch,
        };
        draft.monsters.push((name.into(), record));
        Some(draft.monsters.len() - 1)
    }
}
