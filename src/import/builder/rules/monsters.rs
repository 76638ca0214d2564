//! Compiles each kind of monster when a level first uses it.

use bytemuck::Zeroable;

use super::{MELEE, either, speed, tenths};
use crate::import::builder::LevelBuilder;
use crate::import::rules::{Rulebook, schema};
use crate::math::Angle;
use crate::pack::ArtKind;
use crate::pack::records::{Melee, Monster, NOTHING, Posture, Voice};

/// In the order of `Voice`.
const VOICES: [&str; 8] =
    ["suspicious", "alert", "search", "give_up", "aim", "attack", "pain", "death"];

/// The radius and the height of a grid's monsters, in units.
const USUAL_SIZE: [u8; 2] = [19, 56];

impl Rulebook {
    /// The index of the monster called `name`, if there is one.
    pub(crate) fn monster(&self, builder: &mut LevelBuilder, name: &str) -> Option<usize> {
        let (thing, monster) =
            self.thing(name).and_then(|thing| Some((thing, thing.monster.as_ref()?)))?;
        if let Some(known) = builder.monsters.iter().position(|(other, _)| other == name) {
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
        let flag = |is_set: bool, flag: u8| if is_set { flag } else { 0 };
        let mut record = Monster {
            animations: std::array::from_fn(|posture| self.animation(builder, name, posture)),
            sounds: VOICES.map(|voice| match thing.voices.get(voice) {
                None if self.only_own_voices => NOTHING,
                own => builder.name(ArtKind::Effect, &either(own, &format!("{art}_{voice}"))),
            }),
            health: std::array::from_fn(|skill| {
                *monster.health.get(skill).or(monster.health.last()).unwrap_or(&1)
            }),
            walk: speed(monster.walk),
            run: speed(monster.run),
            half_view: Angle::from_degrees(i32::from(monster.view.min(360)) / 2),
            range: tenths(monster.range),
            missile: self.missile(builder, monster.missile.as_ref()),
            size: monster.size.unwrap_or(USUAL_SIZE),
            drop: monster
                .drops
                .as_ref()
                .and_then(|item| self.item(builder, item))
                .map_or(NOTHING, |item| item as u16),
            flags: flag(monster.opens_doors != Some(false), Monster::OPENS_DOORS)
                | flag(monster.ends_level, Monster::ENDS_LEVEL)
                | flag(monster.flies, Monster::FLIES)
                | flag(monster.inert, Monster::INERT)
                | flag(monster.doll, Monster::DOLL)
                | flag(monster.blast_proof, Monster::BLAST_PROOF)
                | flag(monster.roams, Monster::ROAMS),
            melee: Melee::zeroed(),
            toss: monster.toss.into(),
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
        if let Some(melee) = &monster.melee {
            let own_sound = thing.voices.get("melee").map(|own| either(Some(own), "knife_hit"));
            let look = if thing.sprites.len() > MELEE { MELEE } else { Posture::Attack as usize };
            record.melee = Melee {
                range: tenths(melee.range),
                animation: self.animation(builder, name, look),
                sound: own_sound.map_or(record.sounds[Voice::Attack as usize], |sound| {
                    builder.name(ArtKind::Effect, &sound)
                }),
                damage: melee.damage,
            };
        }
        self.add_habits(builder, monster, (art, record.animations[Posture::Stand as usize]));
        builder.monsters.push((name.into(), record));
        Some(builder.monsters.len() - 1)
    }
}
