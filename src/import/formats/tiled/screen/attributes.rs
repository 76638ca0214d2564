//! Screens numbers, texts and custom properties.

use std::collections::HashSet;

use super::{File, Screen};
use crate::import::error::suggestion;
use crate::import::files::folded;
use crate::import::formats::lvl::Fault;
use crate::import::formats::tiled::quotes::stem;
use crate::import::formats::tiled::xml::Element;

/// In pixels. The offsets of all the groups around an object then add up within 31 bits.
const MAX_LENGTH: f32 = 1e7;
const MAX_STRANGERS: usize = 50;

/// Those of `names` that `of` has, each a length or an angle.
pub(super) fn reals<'t>(of: &Element<'t>, names: &[&str]) -> Result<String, Fault<'t>> {
    let copy = |(name, value): (&&str, &'t str)| match value.parse::<f32>() {
        Ok(real) if real.abs() <= MAX_LENGTH => Ok(format!(r#" {name}="{real}""#)),
        _ => Err((value, format!("`{name}` is a number within ±{MAX_LENGTH}, not `{value}`"))),
    };
    names.iter().filter_map(|name| Some((name, of.get(name)?))).map(copy).collect()
}

pub(super) fn tile_size<'t>(of: &Element<'t>) -> Result<String, Fault<'t>> {
    // A collection of images that has none yet has tiles of no size.
    let side = |name| of.whole::<u16>(name).map(|side| format!(r#" {name}="{}""#, side.max(1)));
    Ok(side("tilewidth")? + &side("tileheight")?)
}

pub(super) fn visibility(of: &Element) -> &'static str {
    match of.get("visible") {
        None => "",
        Some("0" | "false") => r#" visible="0""#,
        Some(_) => r#" visible="1""#,
    }
}

/// The value of a property, as the legend would have it.
fn value<'t>(property: &Element<'t>) -> Option<&'t str> {
    let value = property.get("value").or(property.text)?.trim();
    Some(if property.get("type") == Some("file") { stem(value) } else { value })
}

impl Screen<'_> {
    /// An attribute that stands for a text, if there is one.
    pub(super) fn quoted<'t>(
        &mut self,
        file: &File,
        name: &str,
        text: Option<&'t str>,
    ) -> Result<String, Fault<'t>> {
        let number = text.map(|text| self.done.quotes.add(file.document, text)).transpose()?;
        Ok(number.map(|number| format!(r#" {name}="{number}""#)).unwrap_or_default())
    }

    /// Those of its properties that are among `keys` and are not blank.
    pub(super) fn properties<'t>(
        &mut self,
        file: &File,
        of: &Element<'t>,
        keys: &[&str],
    ) -> Result<String, Fault<'t>> {
        let mut copy = String::new();
        let mut given = HashSet::new();
        for property in of.each("properties").flat_map(|list| list.each("property")) {
            let Some(name) = property.get("name") else { continue };
            let key = folded(&name[..name.floor_char_boundary(64)]);
            if !keys.contains(&key.as_str()) {
                self.remark_on_stranger(file, name, key, keys);
            } else if let Some(value) = value(property) {
                if !given.insert(key.clone()) {
                    self.warn(
                        file,
                        name,
                        format!("`{key}` is given twice, and only the last counts"),
                    );
                }
                let number = self.done.quotes.add(file.document, value)?;
                if property.get("type") == Some("color") {
                    self.done.quotes.drop_opacity(number);
                }
                copy += &format!(r#"<property name="{key}" value="{number}"/>"#);
            } else if property.get("type") == Some("class") {
                self.warn(file, name, format!("`{key}` is not used, since its type is a class"));
            }
        }
        Ok(if copy.is_empty() { copy } else { format!("<properties>{copy}</properties>") })
    }

    /// A property may be for another program, so it is at fault only if it is one slip from a key.
    fn remark_on_stranger(&mut self, file: &File, name: &str, key: String, keys: &[&str]) {
        let is_slip = keys.iter().any(|other| strsim::damerau_levenshtein(&key, other) == 1);
        let is_wanted =
            if is_slip { !self.remarks.is_full() } else { self.strangers.len() < MAX_STRANGERS };
        if !is_wanted || !self.strangers.insert(key.clone()) {
            return;
        }
        let advice = match keys {
            [] => "only a map, a tile or an object can have one".into(),
            _ => suggestion(&key, keys.iter().copied()),
        };
        let at = |cause| file.document.error(file.document.offset_of(name), cause);
        if is_slip {
            self.remarks.fault(at(format!("there is no property `{key}`; {advice}")));
        } else {
            let warning = at(format!("the property `{key}` is not used; {advice}"));
            self.remarks.warn_of(&warning);
        }
    }
}
