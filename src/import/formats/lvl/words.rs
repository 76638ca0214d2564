//! The words of settings and clauses: names, numbers and directions.

use std::ops::RangeInclusive;

use fixed::types::I16F16;

use crate::import::assets::GameAssets;
use crate::import::error::{printable, suggestion};
use crate::import::files::{closest_match, folded};
use crate::import::rules::AssetNames;
use crate::math::Angle;

const COMPASS: [&str; 8] =
    ["east", "northeast", "north", "northwest", "west", "southwest", "south", "southeast"];

/// A cause, and the part of the text that it is about.
pub(crate) type TextFault<'t> = (&'t str, String);

pub(super) fn once<'t, T>(
    slot: &mut Option<T>,
    value: T,
    key: &'t str,
) -> Result<(), TextFault<'t>> {
    if slot.is_some() {
        return Err((key, format!("`{key}` repeats or contradicts what came before it")));
    }
    *slot = Some(value);
    Ok(())
}

/// A text that is shown to the player.
pub(super) fn prose(text: &str) -> String {
    printable(&text.replace('\t', " "))
}

/// `word`, folded, if that is among `names`.
pub(super) fn known<'t, 'n>(
    kind: &str,
    word: &'t str,
    names: impl IntoIterator<Item = &'n str>,
) -> Result<String, TextFault<'t>> {
    let (name, names) = (folded(word), Vec::from_iter(names));
    if names.contains(&name.as_str()) {
        return Ok(name);
    }
    Err((word, format!("there is no {kind} `{word}`; {}", suggestion(&name, names))))
}

/// As [`known`], but a typo is noted in `faults` and taken for the name that it suggests.
pub(super) fn guessed<'t, 'n>(
    kind: &str,
    word: &'t str,
    names: impl IntoIterator<Item = &'n str>,
    faults: &mut Vec<TextFault<'t>>,
) -> Result<String, TextFault<'t>> {
    let names = Vec::from_iter(names);
    known(kind, word, names.iter().copied()).or_else(|fault| {
        let Some(name) = closest_match(word, names) else { return Err(fault) };
        faults.push(fault);
        Ok(name.into())
    })
}

/// A number within `range`, with or without the sign of its unit.
pub(super) fn number<'t>(
    what: &str,
    word: &'t str,
    range: RangeInclusive<i32>,
) -> Result<I16F16, TextFault<'t>> {
    let (low, high) = range.into_inner();
    let parsed = word.trim_end_matches(['%', '°']).trim_end().parse::<I16F16>().ok();
    let within = parsed.filter(|&number| number >= low && number <= high);
    within.ok_or_else(|| (word, format!("{what} is a number from {low} to {high}, not `{word}`")))
}

pub(super) fn direction(word: &str) -> Result<Angle, TextFault<'_>> {
    if !word.starts_with(char::is_alphabetic) {
        return number("a direction in degrees", word, -360..=360).map(Angle::from_fixed_degrees);
    }
    let joined = word.replace(['-', ' ', '_'], "");
    let name = known("direction", &joined, COMPASS).map_err(|(_, cause)| (word, cause))?;
    let eighths = COMPASS.iter().take_while(|&&point| point != name).count();
    Ok(Angle::from_degrees(45 * eighths as i32))
}

pub(crate) fn is_texture(word: &str, game: &GameAssets) -> bool {
    let name = folded(word);
    !name.contains(['/', '\\']) && game.has(&format!("textures/{name}.png"))
}

/// As [`known`], but it lists the game's textures only if `word` is none of them.
pub(super) fn texture<'t>(word: &'t str, game: &GameAssets) -> Result<String, TextFault<'t>> {
    match is_texture(word, game) {
        true => Ok(folded(word)),
        false => known("texture", word, game.names_in("textures")),
    }
}

/// The name of the art that covers a floor or a ceiling: a texture, or a colour as `#rrggbb`.
pub(super) fn covering<'t>(word: &'t str, game: &GameAssets) -> Result<String, TextFault<'t>> {
    let Some(digits) = word.strip_prefix('#') else {
        return texture(word, game);
    };
    let is_colour = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let cause = || (word, format!("a colour is `#` and six hexadecimal digits, not `{word}`"));
    is_colour.then(|| word.to_lowercase()).ok_or_else(cause)
}
