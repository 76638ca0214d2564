//! A game's `rules.toml`, which need only say how it differs from the built-in one.
//!
//! The two are merged as TOML, key by key. Each value keeps its place in its own text, and the
//! built-in ones are never at fault, so every error points into the game's file.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::bounds::{self, MAX_KINDS};
use super::validation::{FASTEST, RuleFault, ValidReferences, too_fast};
use super::{AssetNames, Rulebook, ignored, schema};
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, Position, suggestion};
use crate::import::files::{self, closest_match};
use crate::pack::records::MAX_WEAPONS;

type Value<'t> = Spanned<DeValue<'t>>;

/// Built-in things whose names a game may have given to its own before there were these. An entry with
/// a picture of its own is such a thing, unless it is `like` one.
const YIELDING: [&str; 11] = [
    "anvil", "beacon", "bed", "bell", "crucible", "lectern", "ledger", "prisoner", "seal",
    "statue", "tree",
];

struct Overrides<'a> {
    file: &'a str,
    text: &'a str,
    diagnostics: &'a mut Diagnostics,
    /// The things whose entries could not be taken as they are written.
    broken: BTreeSet<String>,
    /// Whether that is so of any weapon, so that nobody knows how many there are.
    lacks_weapon: bool,
}

fn table_of<'v, 't>(value: &'v mut Value<'t>) -> Option<&'v mut DeTable<'t>> {
    if let DeValue::Table(table) = value.get_mut() { Some(table) } else { None }
}

fn text_of<'v>(value: &'v Value, key: &str) -> Option<&'v str> {
    value.get_ref().get(key)?.get_ref().as_str()
}

/// Lays `over` on `under`: tables key by key, and all else whole.
pub(super) fn merge<'t>(under: &mut Value<'t>, over: Value<'t>) {
    let span = over.span();
    match (table_of(under), over.into_inner()) {
        (Some(table), DeValue::Table(entries)) => {
            for (key, value) in entries {
                match table.get_mut(&key) {
                    Some(old) => merge(old, value),
                    None => _ = table.insert(key, value),
                }
            }
        }
        (_, value) => *under = Spanned::new(span, value),
    }
}

/// The values of these keys are names, which go by neither letter case nor accents.
fn fold_names(value: &mut Value, is_name: bool) {
    const NAMING: [&str; 14] = [
        "art",
        "like",
        "drops",
        "missile",
        "remains",
        "hit_sound",
        "look",
        "burst",
        "sound",
        "power",
        "ammo_icons",
        "key_icons",
        "loud_floors",
        "quiet_floors",
    ];
    match value.get_mut() {
        DeValue::String(text) if is_name => {
            *text = Cow::Owned(files::folded(text).replace('\\', "/"));
        }
        DeValue::Array(items) => items.iter_mut().for_each(|item| fold_names(item, is_name)),
        DeValue::Table(table) => {
            table
                .iter_mut()
                .for_each(|(key, value)| fold_names(value, NAMING.contains(&&**key.get_ref())));
        }
        _ => {}
    }
}

impl Rulebook {
    /// `base` with the changes in a game's `text`. An entry that is at fault is left as it was.
    pub(crate) fn with_overrides(
        base: &str,
        (file, text): (&str, &str),
        game: &dyn AssetNames,
        diagnostics: &mut Diagnostics,
    ) -> Result<Self, Error> {
        let mut all = files::toml_value("rules.toml", base)?;
        let mut own = files::toml_value(file, text)?;
        let mut overrides =
            Overrides { file, text, diagnostics, broken: BTreeSet::new(), lacks_weapon: false };
        bounds::check(&own).map_err(|(span, cause)| overrides.error(span, cause))?;
        fold_names(&mut own, false);
        let written = own.clone();
        let mut take = |key| table_of(&mut own).and_then(|table| table.remove(key));
        let (things, weapons) = (take("things"), take("weapons"));
        merge(&mut all, own);
        things.into_iter().for_each(|things| overrides.add_things(&mut all, things, game));
        weapons.into_iter().for_each(|weapons| overrides.add_weapons(&mut all, weapons));

        let mut rules: Self = files::from_toml(file, text, all)?;
        overrides.check(&rules, &written, game)?;
        for (span, warning) in ignored::find(&written, game) {
            let warning = overrides.error(span, warning);
            overrides.diagnostics.warn_at(&warning);
        }
        if let Some(fault) = overrides.diagnostics.faults.last() {
            rules.mark_broken(overrides.broken, fault.clone());
        }
        Ok(rules)
    }
}

impl Overrides<'_> {
    fn error(&self, span: Range<usize>, cause: impl std::fmt::Display) -> Error {
        Error::named(self.file, cause)
            .at(Position::of_offset(self.text, span.start))
            .quoting(self.text)
    }

    /// Whether a value is a `T`. If not, that is one more fault.
    fn is_valid<T: serde::de::DeserializeOwned>(&mut self, value: &Value) -> bool {
        self.diagnostics.keep(files::from_toml::<T>(self.file, self.text, value.clone())).is_some()
    }

    fn add_things<'t>(
        &mut self,
        all: &mut Value<'t>,
        mut things: Value<'t>,
        game: &dyn AssetNames,
    ) {
        let span = things.span();
        let known = table_of(all).and_then(|all| all.get_mut("things")).and_then(table_of);
        let (Some(known), Some(things)) = (known, table_of(&mut things)) else {
            return self
                .diagnostics
                .fault(self.error(span, "`things` is a table, as in [things.barrel]"));
        };
        let mut things = Vec::from_iter(std::mem::take(things));
        things.sort_by_key(|(name, _)| name.span().start);
        for (name, mut changes) in things {
            let like = table_of(&mut changes).and_then(|table| table.remove("like"));
            let model = like
                .as_ref()
                .map_or(&**name.get_ref(), |like| like.get_ref().as_str().unwrap_or_default());
            let has_sprite = game.has_own(&format!("sprites/{}.png", name.get_ref()));
            let is_own = like.is_none()
                && YIELDING.contains(&model)
                && (has_sprite || text_of(&changes, "art").is_some());
            let mut thing = known.get(model).filter(|_| !is_own).cloned();
            if like.is_some() && (thing.is_none() || self.broken.contains(model)) {
                self.broken.insert(name.get_ref().to_string());
            }
            match (&like, &mut thing) {
                (Some(like), None) => {
                    let advice = suggestion(model, known.keys().map(|key| &**key.get_ref()));
                    self.diagnostics.fault(self.error(
                        like.span(),
                        format!("there is no thing `{model}` before this one; {advice}"),
                    ));
                }
                // It looks like its model too, unless it has a sprite of its own.
                (Some(like), Some(thing)) => {
                    let is_drawn = !YIELDING.contains(&&**name.get_ref())
                        && game.has_name("sprites", name.get_ref());
                    let art = thing.get_ref().get("art").unwrap_or(like).clone();
                    match table_of(thing) {
                        Some(table) if has_sprite || is_drawn => {
                            table.remove("art");
                        }
                        Some(table) => {
                            table.insert(Spanned::new(like.span(), "art".into()), art);
                        }
                        None => {}
                    }
                }
                _ => {}
            }
            let before =
                thing.unwrap_or(Spanned::new(changes.span(), DeValue::Table(DeTable::new())));
            let mut after = before.clone();
            merge(&mut after, changes);
            if !self.is_valid::<schema::Thing>(&after) {
                self.broken.insert(name.get_ref().to_string());
                after = before;
            }
            known.insert(name, after);
        }
    }

    /// One that has the `art` of a built-in weapon changes that, and any other is added after them.
    fn add_weapons<'t>(&mut self, all: &mut Value<'t>, weapons: Value<'t>) {
        let span = weapons.span();
        let known = table_of(all).and_then(|all| all.get_mut("weapons")).map(Spanned::get_mut);
        let (Some(DeValue::Array(known)), DeValue::Array(weapons)) = (known, weapons.into_inner())
        else {
            self.lacks_weapon = true;
            return self
                .diagnostics
                .fault(self.error(span, "each weapon begins with a line [[weapons]]"));
        };
        for weapon in weapons {
            if !self.is_valid::<schema::Weapon>(&weapon) {
                self.lacks_weapon = true;
                continue;
            }
            let has_room = known.len() < MAX_WEAPONS;
            match known.iter_mut().find(|other| text_of(other, "art") == text_of(&weapon, "art")) {
                Some(old) => merge(old, weapon),
                None if has_room => known.push(weapon),
                None => self.diagnostics.fault(self.error(
                    weapon.span(),
                    format!("a game can have at most {MAX_WEAPONS} weapons"),
                )),
            }
        }
    }

    /// Reports the faults of each entry that is `written`, at their places.
    fn check(
        &mut self,
        rules: &Rulebook,
        written: &Value,
        game: &dyn AssetNames,
    ) -> Result<(), Error> {
        let most_weapons = if self.lacks_weapon { MAX_WEAPONS } else { rules.weapons.len() };
        let mut known = ValidReferences { weapons: most_weapons, broken: self.broken.clone() };
        let mut report = |entry: &Value, faults: Vec<RuleFault>| {
            for (keys, cause) in faults {
                let own = keys.iter().try_fold(entry, |value, &key| value.get_ref().get(key));
                // What a thing has from its model has been reported there.
                if own.is_none() && entry.get_ref().get("like").is_some() {
                    continue;
                }
                let value = keys
                    .iter()
                    .fold(entry, |value, &key| value.get_ref().get(key).unwrap_or(value));
                self.diagnostics.fault(self.error(value.span(), cause));
            }
        };
        let entries = |key| {
            written
                .get_ref()
                .get(key)
                .and_then(|value| value.get_ref().as_table())
                .into_iter()
                .flatten()
        };
        let things = Vec::from_iter(entries("things").filter_map(|(name, entry)| {
            let name = &**name.get_ref();
            let thing = rules.thing(name).filter(|_| !known.broken.contains(name))?;
            Some((name, thing, entry))
        }));
        // A thing with no sprite may be a typo for the name that the levels use.
        for &(name, thing, _) in &things {
            if thing.art.is_none() && !game.has_name("sprites", name) {
                let meant = closest_match(name, game.names_in("sprites"));
                known.broken.extend(meant.map(String::from));
            }
        }
        for (name, thing, entry) in things {
            let faults = rules.faults_of_thing(name, thing, game, &known);
            if faults.iter().any(|(keys, _)| keys != &["art"]) {
                known.broken.insert(name.into());
            }
            report(entry, faults);
        }
        for (name, entry) in entries("missiles") {
            let is_fast = rules
                .missiles
                .get(&**name.get_ref())
                .is_some_and(|missile| missile.speed > FASTEST);
            report(entry, Vec::from_iter(is_fast.then(|| too_fast(vec!["speed"]))));
        }
        for entry in written
            .get_ref()
            .get("weapons")
            .and_then(|value| value.get_ref().as_array())
            .into_iter()
            .flatten()
        {
            let weapon = rules
                .weapons
                .iter()
                .find(|weapon| weapon.art == text_of(entry, "art").unwrap_or_default());
            report(
                entry,
                weapon.map(|weapon| rules.faults_of_weapon(weapon, game)).unwrap_or_default(),
            );
        }
        if let Some(entry) = written.get_ref().get("player") {
            report(entry, rules.faults_of_player(&known));
        }
        self.broken = known.broken;
        match rules.things.len().max(rules.missiles.len()) > MAX_KINDS {
            true => Err(Error::named(
                self.file,
                format!("a game can have at most {MAX_KINDS} kinds of thing, and of missile"),
            )),
            false => Ok(()),
        }
    }
}
