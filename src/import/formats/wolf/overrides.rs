//! A set's own `tiles.toml`, which changes the meanings of the numbers that it names.
//!
//! ```toml
//! [tiles]
//! 150-159 = "wall, texture 98"
//!
//! [objects]
//! 72 = "scenery, sprite 436, solid"
//!
//! [ceiling_colours]
//! 1-3 = 0x4e
//! ```

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Deserialize;
use toml::Spanned;

use super::parser::{self, ClauseParser, OffsetFault};
use super::tiles::TileOverrides;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::{Error, Position};
use crate::import::files;
use crate::import::rules::Rulebook;

pub(crate) const FILE: &str = "tiles.toml";

type Table<T> = BTreeMap<Spanned<String>, Spanned<T>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Tables {
    tiles: Table<String>,
    objects: Table<String>,
    #[serde(alias = "ceiling_colors")]
    ceiling_colours: Table<i64>,
    #[serde(alias = "floor_colors")]
    floor_colours: Table<i64>,
}

impl TileOverrides {
    /// New scenery is added to `rules`. Entries with faults are left out. Errors call the text `file`.
    pub fn parse(
        file: &str,
        text: &str,
        rules: &mut Rulebook,
        diagnostics: &mut Diagnostics,
    ) -> Self {
        let Some(tables) = diagnostics.keep(files::parse_toml::<Tables>(file, text)) else {
            return Self::default();
        };
        let mut faults = Vec::new();
        let colour = |value: &Spanned<i64>, _| {
            let cause = "a colour is a number in the palette, from 0 to 255";
            u8::try_from(*value.get_ref()).map_err(|_| (value.span().start, cause.into()))
        };
        let tiles = read(&tables.tiles, &mut faults, |value, first| {
            parser::structure(ClauseParser::new(value, text), first)
        });
        let objects = read(&tables.objects, &mut faults, |value, _| {
            parser::object(ClauseParser::new(value, text), rules)
        });
        let [ceiling_colours, floor_colours] = [&tables.ceiling_colours, &tables.floor_colours]
            .map(|table| read(table, &mut faults, colour).map(|(map, _, it)| (map, it)).collect());
        faults.sort();
        for (offset, cause) in faults {
            if !diagnostics.is_full() {
                diagnostics.fault(
                    Error::named(file, cause).at(Position::of_offset(text, offset)).quoting(text),
                );
            }
        }
        Self {
            tiles: tiles.map(|(number, nth, first)| (number, first.nth(nth))).collect(),
            objects: objects.map(|(number, nth, first)| (number, first.nth(nth, rules))).collect(),
            ceiling_colours,
            floor_colours,
        }
    }
}

/// Each number of a table, how far it is from the first of its key, and the `meaning` of that first.
fn read<T, U: Clone>(
    table: &Table<T>,
    faults: &mut Vec<OffsetFault>,
    meaning: impl Fn(&Spanned<T>, u16) -> Result<U, OffsetFault>,
) -> std::vec::IntoIter<(u16, u16, U)> {
    let mut entries = Vec::new();
    for (key, value) in table {
        let entry = numbers(key)
            .and_then(|it| Ok((it.clone(), key.span().start, meaning(value, *it.start())?)));
        entries.extend(entry.map_err(|fault| faults.push(fault)));
    }
    entries.sort_by_key(|(numbers, offset, _)| (*numbers.start(), *offset));
    let mut found: Vec<(u16, u16, U)> = Vec::new();
    for (numbers, offset, meaning) in entries {
        let first = *numbers.start();
        if found.last().is_some_and(|&(last, ..)| last >= first) {
            faults.push((offset, format!("{first} is in this table twice")));
        } else {
            found.extend(numbers.map(|number| (number, number - first, meaning.clone())));
        }
    }
    found.into_iter()
}

fn numbers(key: &Spanned<String>) -> Result<RangeInclusive<u16>, OffsetFault> {
    let text = key.get_ref();
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    match [first, last].map(parser::number) {
        [Some(first), Some(last)] if first <= last => Ok(first..=last),
        _ => {
            let forms = "a number up to 65535, or a range such as 72-79";
            Err((key.span().start, format!("`{text:.40}` should be {forms}")))
        }
    }
}
