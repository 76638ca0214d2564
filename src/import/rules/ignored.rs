//! Finds what a game's `rules.toml` may say to no effect. These are warnings: the game still plays.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use super::{AssetNames, SKILLS};
use crate::import::error::suggestion;
use crate::pack::records::{AMMO_KINDS, KEY_KINDS};

type Value<'t> = Spanned<DeValue<'t>>;

const ONLY_IN_WADS: &str = "it is one of Doom's rules, for a WAD's maps";

#[derive(Clone, Copy)]
enum Rule {
    /// Only so many items of a list count.
    Items(usize),
    /// It names the art of a WAD or of a Wolfenstein 3D set. The text says what a game does instead.
    Foreign(&'static str),
    /// It names a file in this folder.
    File(&'static str),
    /// It names a picture, with its folder.
    Animation,
}

/// The keys that lead to a value, where `*` is any entry of a table or a list.
const RULES: [(&str, Rule); 24] = [
    ("logo", Rule::Animation),
    ("physics", Rule::Foreign(ONLY_IN_WADS)),
    ("player.ammo", Rule::Items(AMMO_KINDS)),
    ("player.max_ammo", Rule::Items(AMMO_KINDS)),
    ("player.ammo_icons", Rule::Items(AMMO_KINDS)),
    ("player.key_icons", Rule::Items(KEY_KINDS)),
    ("player.sounds", Rule::Foreign("a file in `sounds` replaces the built-in one of its name")),
    ("stealth.loud_floors.*", Rule::File("textures")),
    ("stealth.quiet_floors.*", Rule::File("textures")),
    ("things.*.gives.ammo", Rule::Items(AMMO_KINDS)),
    ("things.*.gives.sound", Rule::Foreign("an item makes the `pickup_` sound of its kind")),
    ("things.*.monster.doll", Rule::Foreign(ONLY_IN_WADS)),
    ("things.*.monster.roams", Rule::Foreign(ONLY_IN_WADS)),
    ("things.*.monster.toss", Rule::Foreign(ONLY_IN_WADS)),
    ("things.*.monster.health", Rule::Items(SKILLS)),
    ("things.*.remains", Rule::File("sprites")),
    ("things.*.sprites", Rule::Foreign("`art` names a thing's sprites")),
    ("things.*.voices", Rule::Foreign("`art` names a monster's sounds")),
    ("weapons.*.hit_sound", Rule::File("sounds")),
    ("weapons.*.sound", Rule::Foreign("`art` names a weapon's sound")),
    ("weapons.*.sprites", Rule::Foreign("`art` names a weapon's picture")),
    ("missiles.*.look", Rule::Animation),
    ("missiles.*.burst", Rule::Animation),
    ("missiles.*.sound", Rule::File("sounds")),
];

fn children<'v, 't>(value: &'v Value<'t>, key: &str) -> Vec<&'v Value<'t>> {
    match (value.get_ref(), key) {
        (DeValue::Table(table), "*") => table.values().collect(),
        (DeValue::Array(items), "*") => items.iter().collect(),
        (value, key) => Vec::from_iter(value.get(key)),
    }
}

fn missing(folder: &str, name: &str, game: &dyn AssetNames) -> Option<String> {
    (!game.has_name(folder, name)).then(|| {
        format!("there is no `{name}` in `{folder}`; {}", suggestion(name, game.names_in(folder)))
    })
}

impl Rule {
    fn warning(self, key: &str, value: &DeValue, game: &dyn AssetNames) -> Option<String> {
        // What comes before `|` is for other sources' art, and a colour needs no file.
        let name = || {
            let name = value.as_str()?.rsplit('|').next()?.split('@').next();
            name.filter(|name| !name.is_empty() && !name.starts_with('#'))
        };
        match self {
            Self::Items(most) => (value.as_array()?.len() > most)
                .then(|| format!("only the first {most} items of `{key}` are used")),
            Self::Foreign(instead) => Some(format!("`{key}` is not used in a game: {instead}")),
            Self::File(folder) => missing(folder, name()?, game),
            Self::Animation => match name()?.split_once('/') {
                Some((folder, name)) if game.names_in(folder).next().is_some() => {
                    missing(folder, name, game)
                }
                _ => Some(format!(
                    "`{key}` names a picture with its folder, as in \"sprites/spark\""
                )),
            },
        }
    }
}

/// The place and the text of each warning, in the order of the file.
pub(super) fn find(written: &Value, game: &dyn AssetNames) -> Vec<(Range<usize>, String)> {
    let mut warnings = Vec::new();
    for (path, rule) in RULES {
        let values = path.split('.').fold(vec![written], |values, key| {
            values.into_iter().flat_map(|value| children(value, key)).collect()
        });
        let key = path.rsplit('.').next().unwrap_or(path);
        let warning =
            |value: &Value| Some((value.span(), rule.warning(key, value.get_ref(), game)?));
        warnings.extend(values.into_iter().filter_map(warning));
    }
    warnings.sort_by_key(|(span, _)| span.start);
    warnings
}
