//! Reads Tiled's JSON (`.tmj`, `.tsj` and `.tj`) into the elements that its XML would have.
//!
//! ```text
//! {"layers": [{"type": "tilelayer", "data": [1, 2]}]}  →  <layer><data encoding="csv">1, 2</data></layer>
//! ```

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::element::{Element, MAX_ELEMENTS, check_limits};
use crate::import::formats::lvl::TextFault;

/// The members that are read, and are attributes of the same names in XML.
const ATTRIBUTES: [&str; 27] = [
    "class",
    "columns",
    "firstgid",
    "gid",
    "height",
    "id",
    "infinite",
    "margin",
    "name",
    "objectalignment",
    "offsetx",
    "offsety",
    "opacity",
    "orientation",
    "rotation",
    "source",
    "spacing",
    "template",
    "tilecount",
    "tileheight",
    "tilewidth",
    "type",
    "value",
    "visible",
    "width",
    "x",
    "y",
];
/// The members that are lists, and the element that each of their items is.
const LISTS: [(&str, &str); 4] =
    [("tilesets", "tileset"), ("layers", "layer"), ("objects", "object"), ("tiles", "tile")];
/// The members that are elements of the same names, and whose contents are not read.
const MARKS: [&str; 5] = ["point", "text", "polygon", "polyline", "animation"];

/// A key, and the text of its value. An item of a list has an empty key.
type Member<'t> = (&'t str, &'t str);

/// The outermost element of `text`, which is a `kind` unless it says otherwise.
pub(super) fn parse<'t>(text: &'t str, kind: &'t str) -> Result<Element<'t>, TextFault<'t>> {
    let root: &RawValue = serde_json::from_str(text).map_err(|error| damaged(text, &error))?;
    let root = Converter::default().element(kind, root.get(), 0)?;
    match root.get("type").unwrap_or(kind) {
        // A file may be JSON of any other kind.
        own if own == kind && (kind == "template" || root.get("tilewidth").is_some()) => Ok(root),
        _ => Err((root.place, format!("this JSON is not a Tiled {kind}"))),
    }
}

/// A string without its quotation marks, with `\/` and the like replaced.
pub(super) fn unescaped(written: &str) -> Result<Cow<'_, str>, TextFault<'_>> {
    if !written.contains('\\') {
        return Ok(written.into());
    }
    let text = serde_json::from_str::<String>(&format!("\"{written}\""));
    text.map(Cow::from)
        .map_err(|_| (written, "the JSON is damaged: a `\\` begins no escape".into()))
}

fn damaged<'t>(text: &'t str, error: &serde_json::Error) -> TextFault<'t> {
    let lines = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = lines.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
    let cause = error.to_string();
    let cause = cause.split(" at line ").next().unwrap_or_default();
    (&text[text.floor_char_boundary(offset)..], format!("the JSON is damaged: {cause}"))
}

/// A number, a truth value or a string, as it is written but for its quotation marks.
fn scalar(value: &str) -> Option<&str> {
    let is_scalar = !value.starts_with(['{', '[']) && value != "null";
    is_scalar.then(|| value.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(value))
}

/// Those of an object or a list. Anything else has none.
fn members(value: &str) -> Result<Vec<Member<'_>>, TextFault<'_>> {
    if !value.starts_with(['{', '[']) {
        return Ok(Vec::new());
    }
    // The text has been parsed once, so only its length can be at fault.
    let members = serde_json::Deserializer::from_str(value).deserialize_any(Members);
    members.map_err(|_| (value, format!("a file can have at most {MAX_ELEMENTS} elements")))
}

struct Members;

fn at_most<'t, E: Error>(
    mut next: impl FnMut() -> Result<Option<Member<'t>>, E>,
) -> Result<Vec<Member<'t>>, E> {
    let members = std::iter::from_fn(|| next().transpose()).take(MAX_ELEMENTS);
    let members = members.collect::<Result<Vec<_>, _>>()?;
    if members.len() < MAX_ELEMENTS { Ok(members) } else { Err(E::custom("too long")) }
}

impl<'t> Visitor<'t> for Members {
    type Value = Vec<Member<'t>>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object or a list")
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        at_most(|| Ok(list.next_element::<&RawValue>()?.map(|item| ("", item.get()))))
    }

    fn visit_map<A: MapAccess<'t>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        at_most(|| {
            let entry = object.next_entry::<&RawValue, &RawValue>()?;
            Ok(entry.map(|(key, value)| (scalar(key.get()).unwrap_or_default(), value.get())))
        })
    }
}

#[derive(Default)]
struct Converter {
    elements: usize,
}

impl Converter {
    /// An element with no children, and those of the `attributes` that have values.
    fn leaf<'t>(
        &mut self,
        (name, place): Member<'t>,
        depth: usize,
        attributes: impl IntoIterator<Item = (&'t str, Option<&'t str>)>,
    ) -> Result<Element<'t>, TextFault<'t>> {
        check_limits(place, depth, self.elements)?;
        self.elements += 1;
        let attributes = attributes.into_iter().filter_map(|(key, value)| Some((key, value?)));
        Ok(Element { name, place, attributes: attributes.collect(), ..Element::default() })
    }

    fn element<'t>(
        &mut self,
        name: &'t str,
        object: &'t str,
        depth: usize,
    ) -> Result<Element<'t>, TextFault<'t>> {
        let all = members(object)?;
        let member = |key: &str| all.iter().rfind(|&&(own, _)| own == key).map(|&(_, it)| it);
        let value = |key: &str| scalar(member(key)?);
        let name = match (name, value("type")) {
            ("layer", Some(kind @ ("objectgroup" | "group" | "imagelayer"))) => kind,
            _ => name,
        };
        let mut element =
            self.leaf((name, object), depth, ATTRIBUTES.map(|key| (key, value(key))))?;
        let (children, depth) = (&mut element.children, depth + 1);

        for (key, name) in LISTS {
            for (id, item) in members(member(key).unwrap_or_default())? {
                let mut child = self.element(name, item, depth)?;
                // Before Tiled 1.2, a tileset's tiles were an object whose keys were their ids.
                if !id.is_empty() {
                    child.attributes = [&[("id", id)], &*child.attributes].concat().into();
                }
                children.push(child);
            }
        }
        for key in ["object", "tileset", "objectgroup"] {
            children.extend(member(key).map(|it| self.element(key, it, depth)).transpose()?);
        }
        for key in MARKS {
            let place = member(key).filter(|&it| !matches!(it, "false" | "null"));
            children.extend(place.map(|it| self.leaf((key, it), depth, [])).transpose()?);
        }
        if let Some(source) = value("image") {
            let attributes = [("source", Some(source)), ("trans", value("transparentcolor"))];
            children.push(self.leaf(("image", source), depth, attributes)?);
        }
        children.extend(member("properties").map(|it| self.properties(it, depth)).transpose()?);

        let tiles = member("data").map(|data| data.trim_matches(['[', ']', '"']));
        match name {
            "chunk" => element.text = tiles,
            "layer" if let Some(place) = member("data").or(member("chunks")) => {
                let encoding = value("encoding").or(Some("csv"));
                let attributes = [("encoding", encoding), ("compression", value("compression"))];
                let mut data = self.leaf(("data", place), depth, attributes)?;
                data.text = tiles.filter(|tiles| !tiles.trim().is_empty());
                for (_, chunk) in members(member("chunks").unwrap_or_default())? {
                    data.children.push(self.element("chunk", chunk, depth + 1)?);
                }
                children.push(data);
            }
            _ => {}
        }
        Ok(element)
    }

    /// They are a list or, before Tiled 1.2, an object whose keys are their names.
    fn properties<'t>(
        &mut self,
        list: &'t str,
        depth: usize,
    ) -> Result<Element<'t>, TextFault<'t>> {
        let mut properties = self.leaf(("properties", list), depth, [])?;
        for (name, item) in members(list)? {
            properties.children.push(match name {
                "" => self.element("property", item, depth + 1)?,
                _ => {
                    let attributes = [("name", Some(name)), ("value", scalar(item))];
                    self.leaf(("property", item), depth + 1, attributes)?
                }
            });
        }
        Ok(properties)
    }
}
