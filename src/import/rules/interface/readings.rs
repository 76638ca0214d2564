//! The names of the values that a status bar shows.

use crate::import::files;
use crate::pack::records::{AMMO_KINDS, KEY_KINDS, MAX_WEAPONS, Reading};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Value {
    /// It changes during play.
    Reading(Reading),
    /// These two are fixed by the rules.
    MaxArmour,
    KeyKinds,
}

pub(super) fn all() -> impl Iterator<Item = (String, Value)> {
    let single = [
        ("health", Reading::HEALTH),
        ("armour", Reading::ARMOUR),
        ("score", Reading::SCORE),
        ("ammo", Reading::AMMO),
        ("ammo_kind", Reading::AMMO_KIND),
        ("uses_ammo", Reading::USES_AMMO),
        ("weapon", Reading::WEAPON),
        ("shield", Reading::SHIELD),
        ("light", Reading::LIGHT),
        ("map", Reading::MAP),
        ("stealth", Reading::STEALTH),
        ("coins", Reading::COINS),
        ("danger", Reading::DANGER),
        ("threat_side", Reading::THREAT_SIDE),
        ("use", Reading::USE),
    ];
    let numbered = [
        ("ammo", Reading::AMMO_OF, AMMO_KINDS),
        ("max_ammo", Reading::MAX_AMMO_OF, AMMO_KINDS),
        ("key", Reading::HAS_KEY, KEY_KINDS),
        ("weapon", Reading::HAS_WEAPON, MAX_WEAPONS),
    ];
    let numbered = numbered.into_iter().flat_map(|(name, Reading(first), count)| {
        (0..count as u8).map(move |index| (format!("{name}_{}", index + 1), Reading(first + index)))
    });
    let readings = single.into_iter().map(|(name, reading)| (name.into(), reading)).chain(numbered);
    let fixed = [("max_armour".into(), Value::MaxArmour), ("key_kinds".into(), Value::KeyKinds)];
    readings.map(|(name, reading)| (name, Value::Reading(reading))).chain(fixed)
}

pub(crate) fn value_named(name: &str) -> Option<Value> {
    let name = files::folded(name);
    all().find(|(other, _)| *other == name).map(|(_, value)| value)
}
