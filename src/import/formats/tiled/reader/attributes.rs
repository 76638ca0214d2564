//! Reads and validates numbers, texts and custom properties.

use std::collections::HashMap;
use std::rc::Rc;

use super::{File, MapReader};
use crate::import::error::suggestion;
use crate::import::files::folded;
use crate::import::formats::lvl::{TextFault, is_for_actions};
use crate::import::formats::tiled::element::Element;
use crate::import::formats::tiled::model::Properties;
use crate::import::formats::tiled::outline::Pixels;
use crate::import::formats::tiled::spanned_text::SpannedText;

/// In pixels. The offsets of all the groups around an object then add up within 31 bits.
const MAX_LENGTH: f32 = 1e7;
const MAX_UNKNOWN_KEYS: usize = 50;

/// A length or an angle, or `default` if the element lacks it.
pub(super) fn real<'t>(
    of: &Element<'t>,
    name: &str,
    default: Pixels,
) -> Result<Pixels, TextFault<'t>> {
    let Some(value) = of.get(name) else { return Ok(default) };
    match value.parse::<f32>() {
        Ok(real) if real.abs() <= MAX_LENGTH => Ok(Pixels::from_num(real)),
        _ => Err((value, format!("`{name}` is a number within ±{MAX_LENGTH}, not `{value}`"))),
    }
}

pub(super) fn tile_size<'t>(of: &Element<'t>) -> Result<[u32; 2], TextFault<'t>> {
    // An empty collection of images has tiles of no size.
    let side = |name| of.whole::<u16>(name).map(|side| side.max(1).into());
    Ok([side("tilewidth")?, side("tileheight")?])
}

pub(super) fn visibility(of: &Element) -> Option<bool> {
    of.get("visible").map(|value| !matches!(value, "0" | "false"))
}

impl File<'_> {
    pub fn spanned<'t>(
        &self,
        written: Option<&'t str>,
    ) -> Result<Option<Rc<SpannedText>>, TextFault<'t>> {
        written
            .map(|written| SpannedText::new(self.document, self.syntax, written).map(Rc::new))
            .transpose()
    }

    /// The name of the file at a path, without its extension.
    pub fn stem<'t>(&self, path: &'t str) -> Result<Rc<SpannedText>, TextFault<'t>> {
        let mut spanned = SpannedText::new(self.document, self.syntax, path)?;
        spanned.keep_stem();
        Ok(Rc::new(spanned))
    }

    /// The value of an attribute, unless it is absent, blank or damaged.
    pub fn text(&self, of: &Element, name: &str) -> Option<String> {
        Some(self.syntax.unescaped(of.get(name)?).ok()?.into())
    }
}

impl MapReader<'_> {
    /// Those of its properties that are among `keys` and are not blank.
    pub(super) fn properties<'t>(
        &mut self,
        file: &File,
        of: &Element<'t>,
        keys: &[&'static str],
    ) -> Result<Properties, TextFault<'t>> {
        let mut given = HashMap::new();
        for property in of.each("properties").flat_map(|list| list.each("property")) {
            let Some(name) = property.get("name") else { continue };
            let key = folded(&name[..name.floor_char_boundary(64)]);
            if !keys.contains(&key.as_str()) {
                self.report_unknown_key(file, name, key, keys);
            } else if let Some(value) = property.get("value").or(property.text).map(str::trim) {
                if is_for_actions(&key) && !suits_an_action(&key, value) {
                    self.warn(
                        file,
                        name,
                        format!("`{key}` is not used, since its value does not suit it"),
                    );
                    continue;
                }
                if given.contains_key(&key) {
                    let warning = format!("`{key}` is given twice, and only the last counts");
                    self.warn(file, name, warning);
                }
                let mut spanned = SpannedText::new(file.document, file.syntax, value)?;
                match property.get("type") {
                    Some("color") => spanned.drop_opacity(),
                    Some("file") => spanned.keep_stem(),
                    _ => {}
                }
                given.insert(key, Rc::new(spanned));
            } else if property.get("type") == Some("class") {
                self.warn(file, name, format!("`{key}` is not used, since its type is a class"));
            }
        }
        Ok(keys.iter().filter_map(|&key| Some((key, given.remove(key)?))).collect())
    }

    /// A property may be for another program, so it is at fault only if it is one edit from a key.
    fn report_unknown_key(&mut self, file: &File, name: &str, key: String, keys: &[&str]) {
        let mut ours = keys.iter().filter(|other| !is_for_actions(other));
        let is_slip = ours.any(|other| strsim::damerau_levenshtein(&key, other) == 1);
        let is_wanted = if is_slip {
            !self.diagnostics.is_full()
        } else {
            self.unknown_keys.len() < MAX_UNKNOWN_KEYS
        };
        if !is_wanted || !self.unknown_keys.insert(key.clone()) {
            return;
        }
        let advice = match keys {
            [] => "only a map, a tile or an object can have one".into(),
            _ => suggestion(&key, keys.iter().copied()),
        };
        let at = |cause| file.document.error(file.document.offset_of(name), cause);
        if is_slip {
            self.diagnostics.fault(at(format!("there is no property `{key}`; {advice}")));
        } else {
            let warning = at(format!("the property `{key}` is not used; {advice}"));
            self.diagnostics.warn_at(&warning);
        }
    }
}

/// `secret` is a box to tick, `switch` may be one, and the others are texts.
fn suits_an_action(key: &str, value: &str) -> bool {
    let is_ticked = value.eq_ignore_ascii_case("true");
    match key {
        "secret" => is_ticked || value.eq_ignore_ascii_case("false"),
        "switch" => true,
        _ => !is_ticked && !value.is_empty(),
    }
}
