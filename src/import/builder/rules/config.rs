//! What the player begins with, and the art and sound that the game itself uses.

use super::{bit, by_kind, either, named, tenths};
use crate::import::builder::LevelBuilder;
use crate::import::rules::{Rulebook, schema};
use crate::math::Angle;
use crate::pack::ArtKind;
use crate::pack::records::{Cue, GameConfig, NOTHING, Physics, Weapon};

/// In the order of [`Cue`].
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

impl Rulebook {
    /// Gives a builder the game configuration and weapons, and the level's song.
    pub fn write_config(&self, builder: &mut LevelBuilder, song: Option<&str>) {
        self.write_config_with(builder, song, ["title", "ending"]);
    }

    /// The same, with other songs for the title screen and the ending.
    pub fn write_config_with(
        &self,
        builder: &mut LevelBuilder,
        song: Option<&str>,
        [title, ending]: [&str; 2],
    ) {
        let player = &self.player;
        let mut icon =
            |name: Option<&String>| name.map_or(NOTHING, |name| self.animation(builder, name, 0));
        let ammo_icons = std::array::from_fn(|kind| icon(player.ammo_icons.get(kind)));
        let key_icons = std::array::from_fn(|kind| icon(player.key_icons.get(kind)));
        let key_texts = player.key_texts.clone().unwrap_or_else(|| {
            ["gold", "silver", "third"].map(|key| format!("This door needs the {key} key."))
        });
        let schema::Physics { thrust, hazard_damage, teleport_tics, noise_carries } = self.physics;
        builder.config = GameConfig {
            health: player.health,
            weapons: bit(player.weapons.saturating_add(1)).wrapping_sub(1)
                | bit(player.first_weapon.unwrap_or(0)),
            max_armour: player.max_armour,
            ammo: by_kind(&player.ammo),
            max_ammo: by_kind(&player.max_ammo),
            key_texts: key_texts.map(|text| builder.add_text(&text)),
            ammo_icons,
            key_icons,
            signs: ["suspicious", "search", "hunt"].map(|sign| {
                builder.name(ArtKind::Animation, &self.nearer(format!("sprites/sign_{sign}"), 2))
            }),
            bar: builder.name(ArtKind::Animation, "interface/bar"),
            digits: builder.name(ArtKind::Animation, "interface/digits"),
            gauge: builder.name(ArtKind::Animation, "interface/gauge"),
            logo: named(builder, ArtKind::Animation, self.logo.as_ref()),
            cues: CUES.map(|cue| builder.name(ArtKind::Effect, &self.cue(cue))),
            tunes: [song, Some(title), Some(ending)]
                .map(|song| song.map_or(NOTHING, |song| builder.name(ArtKind::Song, song))),
            physics: Physics {
                thrust,
                hazard_damage,
                teleport_tics,
                noise_carries: noise_carries.into(),
            },
        };
        for weapon in &self.weapons {
            let &schema::Weapon { ammo, damage, loudness, tics, hit_tic, .. } = weapon;
            let record = Weapon {
                animation: builder.name(
                    ArtKind::Animation,
                    &either(weapon.sprites.as_ref(), &format!("weapons/{}", weapon.art)),
                ),
                sound: builder.name(ArtKind::Effect, &either(weapon.sound.as_ref(), &weapon.art)),
                hit_sound: named(builder, ArtKind::Effect, weapon.hit_sound.as_ref()),
                spread: Angle::from_degrees(weapon.spread.into()),
                missile: self.missile(builder, weapon.missile.as_ref()),
                cost: weapon.cost.max(1),
                range: tenths(weapon.range),
                pellets: weapon.pellets.max(1),
                surprise: weapon.surprise.max(1),
                ammo,
                damage,
                loudness,
                tics,
                hit_tic,
            };
            builder.weapons.push(record);
        }
        self.write_stealth(builder);
    }

    /// The name of a cue's effect.
    fn cue(&self, cue: &str) -> String {
        either(self.player.sounds.get(cue), cue)
    }
}
