//! Compiles the rules of stealth, and what they add to monsters, lamps and bells.

use super::tenths;
use crate::import::builder::LevelBuilder;
use crate::import::rules::{Rulebook, schema};
use crate::pack::ArtKind;
use crate::pack::records::{
    Device, Footing, Gesture, Habits, NOTHING, Role, Stealth, Thing, WeaponChoice,
};

/// In the order of [`Gesture`].
const HANDS: [&str; 4] = ["cosh", "throw", "snuff", "drag"];

/// In the order of `StealthCue`.
const CUES: [&str; 10] = [
    "lamp_out",
    "lamp_light",
    "coin_throw",
    "coin_land",
    "cosh",
    "body_drop",
    "bell",
    "step_loud",
    "step_quiet",
    "objective",
];

/// Gives the hand a gesture's pictures, which a level has only if it has a use for them.
fn add_hand(builder: &mut LevelBuilder, gesture: Gesture) {
    let name = format!("weapons/{}", HANDS[gesture as usize]);
    let animation = builder.name(ArtKind::Animation, &name);
    if let Some(config) = &mut builder.stealth.config {
        config.hands[gesture as usize] = animation;
    }
}

impl Rulebook {
    pub(super) fn write_stealth(&self, builder: &mut LevelBuilder) {
        let choice = WeaponChoice {
            first: self.player.first_weapon.unwrap_or(0),
            keeps_silent: self.player.keeps_silent_weapon.into(),
        };
        builder.stealth.choice = Some(choice).filter(|it| it.first | it.keeps_silent != 0);

        let Some(rules) = self.stealth.as_ref().filter(|rules| rules.enabled) else { return };
        builder.stealth.config = Some(Stealth {
            hands: [NOTHING; HANDS.len()],
            cues: CUES.map(|cue| builder.name(ArtKind::Effect, cue)),
            coin: builder.name(ArtKind::Animation, "tics=2|sprites/coin"),
            coin_range: tenths(rules.coin_range),
            coin_loudness: rules.coin_loudness,
            coins: rules.coins,
            max_coins: rules.max_coins,
            steps: [rules.steps, rules.loud_steps, rules.quiet_steps],
        });
        add_hand(builder, Gesture::Throw);
        let loud = rules.loud_floors.iter().map(|name| (name.clone(), Footing::LOUD));
        let quiet = rules.quiet_floors.iter().map(|name| (name.clone(), Footing::QUIET));
        builder.stealth.footings = loud.chain(quiet).collect();
    }

    /// The sprite whose name is that of some `art` and an `ending`.
    fn variant(&self, builder: &mut LevelBuilder, art: &str, ending: &str, nearer: u8) -> u16 {
        builder.name(ArtKind::Animation, &self.nearer(format!("sprites/{art}_{ending}"), nearer))
    }

    /// Adds the habits of the monster that has just been added, which has this `art`.
    pub(super) fn add_habits(
        &self,
        builder: &mut LevelBuilder,
        monster: &schema::Monster,
        (art, standing): (&str, u16),
    ) {
        if builder.stealth.config.is_none() {
            return;
        }
        // A level that ends with a monster's death could not be finished while it sleeps.
        let knock_out = monster.knock_out && !monster.ends_level;
        let has_hands = monster.lights_lamps || monster.bell_range > 0;
        let flag = |is_set: bool, flag: u16| if is_set { flag } else { 0 };
        let habits = Habits {
            asleep: if knock_out { self.variant(builder, art, "asleep", 2) } else { NOTHING },
            reach: if has_hands { self.variant(builder, art, "reach", 2) } else { standing },
            body_voice: match monster.finds_bodies {
                true => builder.name(ArtKind::Effect, &format!("{art}_body")),
                false => NOTHING,
            },
            bell_range: monster.bell_range,
            parry: monster.parry,
            flags: flag(knock_out, Habits::KNOCK_OUT)
                | flag(monster.lights_lamps, Habits::LIGHTS_LAMPS)
                | flag(monster.finds_bodies, Habits::FINDS_BODIES),
        };
        builder.stealth.habits.push(habits);
        if knock_out {
            add_hand(builder, Gesture::Cosh);
        }
        if !monster.inert {
            add_hand(builder, Gesture::Drag);
        }
    }

    /// Makes a device of the thing that has just been placed, if it is a lamp that goes out or a bell.
    pub(super) fn add_device(&self, builder: &mut LevelBuilder, name: &str, thing: &schema::Thing) {
        let (kind, ending) = match thing.lamp.filter(|lamp| lamp.goes_out) {
            Some(lamp) => (if lamp.stays_out { Device::BEACON } else { Device::LAMP }, "out"),
            None if thing.bell => (Device::BELL, "ring"),
            None => return,
        };
        let things = builder.level().things;
        let Some(&Thing { role: Role::DECOR | Role::PROP, animation, .. }) = things.last() else {
            return;
        };
        let index = things.len() as u16 - 1;
        if builder.stealth.config.is_none() || builder.devices.all.len() == Device::MAX {
            return;
        }
        let art = thing.art.as_deref().unwrap_or(name);
        let is_sprite = !art.is_empty() && !art.starts_with('#');
        let animation = if is_sprite { self.variant(builder, art, ending, 1) } else { animation };
        builder.devices.all.push(Device { thing: index, animation, kind });
        if kind != Device::BELL {
            add_hand(builder, Gesture::Snuff);
        }
    }
}
