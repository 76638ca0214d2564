//! Compiles a rulebook's entries into pack records. A level gets only those that it uses.

mod config;
mod monsters;
mod stealth;
#[cfg(test)]
mod tests;

use fixed::types::{U0F16, U8F8, U16F16};

use super::level::LevelBuilder;
use crate::TICS_PER_SECOND;
use crate::import::rules::{POSTURES, Rulebook, schema};
use crate::math::{Angle, Point};
use crate::pack::ArtKind;
use crate::pack::records::{AMMO_KINDS, Item, Missile, NOTHING, Posture, Power, Role, Thing};

/// The place of a melee attack among a thing's own sprites, after those of the postures.
const MELEE: usize = POSTURES.len();

/// Half the side of a solid thing that does not say, in units.
const PROP_RADIUS: u8 = 16;

/// Where and how a thing is put in a level.
pub(crate) struct Placement {
    pub position: Point,
    pub facing: Angle,
    /// A bit for each skill on which it appears.
    pub skills: u8,
    pub flags: u8,
}

impl Placement {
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
    /// The first part of an animation's name: the source's own sprites, and how they are shown.
    fn own_animation(&self, posture: usize) -> Option<String> {
        let sprites = self.sprites.get(posture);
        let words = [
            sprites.cloned(),
            // Built-in sprites find their own pace.
            sprites.and(self.tics).map(|tics| format!("tics={tics}")),
            self.hangs.map(|height| format!("hangs={height}")),
            self.glows.then(|| "glows".into()),
            self.shadowy.then(|| "shadowy".into()),
        ];
        let words = Vec::from_iter(words.into_iter().flatten());
        (!words.is_empty()).then(|| words.join(" "))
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

fn named(builder: &mut LevelBuilder, kind: ArtKind, name: Option<&String>) -> u16 {
    name.map_or(NOTHING, |name| builder.name(kind, name))
}

fn tenths(length: u16) -> U8F8 {
    U8F8::saturating_from_num(U16F16::from_num(length) / 10)
}

/// From tenths of a cell a second to cells a tic.
fn speed(tenths: u8) -> U0F16 {
    U0F16::from_bits(((u32::from(tenths) << 16) / (10 * TICS_PER_SECOND)) as u16)
}

/// The bit for a number from 1, and none for zero.
fn bit(number: u8) -> u16 {
    1_u16.unbounded_shl(u32::from(number).wrapping_sub(1))
}

impl Rulebook {
    /// Puts the thing called `name` in a builder.
    pub fn place(
        &self,
        builder: &mut LevelBuilder,
        name: &str,
        placement: Placement,
    ) -> Result<(), String> {
        let thing = self.thing(name).ok_or_else(|| format!("there is no thing `{name}`"))?;
        thing.lamp.map_or(Ok(()), |lamp| builder.count_lamp(lamp.reach))?;
        let (role, kind) = match (self.monster(builder, name), self.item(builder, name)) {
            (Some(monster), _) => (Role::MONSTER, monster),
            (None, Some(item)) => (Role::ITEM, item),
            (None, None) if thing.solid => (Role::PROP, thing.radius.unwrap_or(PROP_RADIUS).into()),
            (None, None) => (Role::DECOR, 0),
        };
        let (Placement { position, facing, skills, flags }, animation) =
            (placement, self.animation(builder, name, 0));
        let flags = flags | thing.hangs.map_or(0, |_| Thing::HANGS);
        builder.add_thing(Thing {
            position,
            facing,
            animation,
            skills,
            role,
            kind: kind as u8,
            flags,
        })?;
        self.add_device(builder, name, thing);
        Ok(())
    }

    fn nearer(&self, animation: String, times: u8) -> String {
        if self.nearer == 0 {
            animation
        } else {
            format!("{animation}@{}", self.nearer.saturating_mul(times))
        }
    }

    fn animation(&self, builder: &mut LevelBuilder, name: &str, posture: usize) -> u16 {
        let Some(thing) = self.thing(name) else { return NOTHING };
        let art = thing.art.as_deref().unwrap_or(name);
        let is_inert = thing.monster.is_some() && !thing.is_monster();
        let (own, art, ending) = match is_inert {
            true if posture == Posture::Death as usize => (1, thing.remains.as_str(), ""),
            true => (0, art, ""),
            false if posture == MELEE => (posture, art, POSTURES[Posture::Attack as usize]),
            false => (posture, art, POSTURES[posture]),
        };
        let is_sprite = !art.is_empty() && !art.starts_with('#');
        let built_in = if is_sprite { format!("sprites/{art}{ending}") } else { art.into() };
        let animation = either(thing.own_animation(own), &built_in);
        builder.name(ArtKind::Animation, &self.nearer(animation, 1 + u8::from(thing.is_monster())))
    }

    /// The index of the item called `name`, if there is one.
    fn item(&self, builder: &mut LevelBuilder, name: &str) -> Option<usize> {
        let gift = self.thing(name)?.gives.as_ref()?;
        if let Some(known) = builder.items.iter().position(|(other, _)| other == name) {
            return Some(known);
        }
        let kinds = [
            (gift.weapon > 0, "weapon"),
            (gift.key > 0, "key"),
            (gift.points > 0, "treasure"),
            (gift.health > 0, "health"),
        ];
        let sound = kinds.into_iter().find(|kind| kind.0).map_or("ammo", |kind| kind.1);
        let sound = format!("pickup_{sound}");
        let sound = either(gift.sound.as_ref().or(self.player.sounds.get(&sound)), &sound);
        let most_armour = u8::try_from(self.player.max_armour).unwrap_or(u8::MAX);
        let item = Item {
            animation: self.animation(builder, name, 0),
            sound: builder.name(ArtKind::Effect, &sound),
            text: builder.add_text(&gift.name),
            points: gift.points,
            health: gift.health,
            keys: bit(gift.key) as u8,
            ammo: by_kind(&gift.ammo),
            health_limit: gift.health_limit,
            armour: gift.armour,
            armour_limit: gift.armour_limit.unwrap_or(most_armour),
            power: gift.power.map_or(Power::NONE, Power::from),
            seconds: gift.seconds,
            weapons: bit(gift.weapon),
        };
        builder.items.push((name.into(), item));
        builder.stealth.coins.extend(builder.stealth.config.map(|_| gift.coins));
        Some(builder.items.len() - 1)
    }

    /// The index of the missile called `name`, or [`NOTHING`].
    fn missile(&self, builder: &mut LevelBuilder, name: Option<&String>) -> u16 {
        let Some((name, missile)) = name.and_then(|name| self.missiles.get_key_value(name)) else {
            return NOTHING;
        };
        if let Some(known) = builder.missiles.iter().position(|(other, _)| other == name) {
            return known as u16;
        }
        let &schema::Missile { damage, blast, burst_tics, .. } = missile;
        let record = Missile {
            animation: named(builder, ArtKind::Animation, missile.animation.as_ref()),
            burst: named(builder, ArtKind::Animation, missile.burst.as_ref()),
            sound: named(builder, ArtKind::Effect, missile.sound.as_ref()),
            speed: speed(missile.speed),
            damage,
            blast,
            burst_tics,
        };
        builder.missiles.push((name.clone(), record));
        builder.missiles.len() as u16 - 1
    }
}
