//! The two syntaxes that Tiled saves in. A file's text says which it has, whatever its name.

use std::borrow::Cow;
use std::path::Path;

use super::element::Element;
use super::{json, xml};
use crate::import::error::Error;
use crate::import::files;
use crate::import::formats::lvl::TextFault;

/// The extensions of a map in JSON.
pub(crate) const JSON_KINDS: [&str; 2] = ["tmj", "json"];

#[derive(Clone, Copy)]
pub(super) enum Syntax {
    Xml,
    Json,
}

impl Syntax {
    pub fn of(text: &str) -> Self {
        if text.trim_start().starts_with(['{', '[']) { Self::Json } else { Self::Xml }
    }

    /// The outermost element of `text`, which must be a `kind`.
    pub fn parse<'t>(self, text: &'t str, kind: &'t str) -> Result<Element<'t>, TextFault<'t>> {
        let root = match self {
            Self::Xml => xml::parse(text)?,
            Self::Json => json::parse(text, kind)?,
        };
        match root.name == kind {
            true => Ok(root),
            false => Err((root.place, format!("a Tiled {kind} begins with `<{kind}>`"))),
        }
    }

    pub fn unescaped(self, written: &str) -> Result<Cow<'_, str>, TextFault<'_>> {
        match self {
            Self::Xml => xml::unescaped(written),
            Self::Json => json::unescaped(written),
        }
    }
}

/// Whether a file that is found among others is a map in JSON, and no mere export of one that
/// `exists` beside it. A `.json` file may hold anything, so it is `read`.
pub(crate) fn is_json_map(
    path: &Path,
    exists: impl Fn(&Path) -> bool,
    read: impl FnOnce(&Path) -> Result<Vec<u8>, Error>,
) -> bool {
    let is_export_of = |kinds: &[&str]| kinds.iter().any(|kind| exists(&path.with_extension(kind)));
    let is_map = |bytes: Vec<u8>| {
        let text = files::decode_text(&bytes);
        ["\"layers\"", "\"tilewidth\""].iter().all(|key| text.contains(key))
    };
    files::has_extension(path, "tmj") && !is_export_of(&["tmx"])
        || files::has_extension(path, "json")
            && !is_export_of(&["tmx", "tmj"])
            && read(path).is_ok_and(is_map)
}
