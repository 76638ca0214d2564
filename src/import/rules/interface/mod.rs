//! A game's status bar and the words of its menus, as the table `interface` of `game.toml` gives them.

mod readings;
mod schema;
mod validation;

use serde::Deserialize;

pub(crate) use self::readings::{Value, value_named};
pub(crate) use self::schema::{
    Align, FrameChoice, Interface, Item, Place, SharedPicture, colour_of_hex, one_line,
};
pub(crate) use self::validation::PictureSizes;
use super::overrides::merge;
use crate::import::error::{Error, Position};
use crate::import::files;

const PLAIN: &str = include_str!("plain.toml");

/// Its other keys are the manifest's.
#[derive(Deserialize)]
struct Document {
    interface: Interface,
}

impl Interface {
    /// That of `base`, with the changes in `text`: tables key by key, and all else whole. Errors call
    /// the text `file`, and `base` must have none.
    pub fn with_overrides(base: &str, (file, text): (&str, &str)) -> Result<Self, Error> {
        let mut all = files::toml_value(file, base)?;
        merge(&mut all, files::toml_value(file, text)?);
        files::from_toml(file, text, all).map(|Document { interface }| interface)
    }

    /// That of a foreign format, from the `text` of how it differs from a plain one. Unless the
    /// source `has_art` for them, its status bar and its cursor are the plain ones.
    pub fn of_format(text: &str, has_art: bool) -> Result<Self, Error> {
        let over_plain = |text| Self::with_overrides(PLAIN, ("interface.toml", text));
        let own = over_plain(text)?;
        if has_art {
            return Ok(own);
        }
        let Self { bar, cursor, .. } = over_plain("")?;
        Ok(Self { bar, cursor, ..own })
    }

    /// What is wrong with it, at its places in the `text` that it was read from.
    pub fn faults(&self, (file, text): (&str, &str), pictures: &PictureSizes) -> Vec<Error> {
        let located = |(offset, cause)| {
            Error::named(file, cause).at(Position::of_offset(text, offset)).quoting(text)
        };
        validation::faults(self, pictures).into_iter().map(located).collect()
    }
}
