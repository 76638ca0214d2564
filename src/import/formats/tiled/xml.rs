//! XML as a tree of slices of its text, so that every part of it knows its place.

use std::borrow::Cow;
use std::str::FromStr;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use crate::import::formats::lvl::TextFault;

const MAX_DEPTH: usize = 32;
/// Enough for eight layers of the largest map, with an element for each tile.
const MAX_ELEMENTS: usize = 600_000;
const MAX_ATTRIBUTES: usize = 32;

#[derive(Default)]
pub(super) struct Element<'t> {
    pub name: &'t str,
    /// Names and values, as they are written.
    attributes: Box<[(&'t str, &'t str)]>,
    pub children: Vec<Self>,
    /// The first run of text in it that is not blank, as it is written.
    pub text: Option<&'t str>,
}

/// `part`, which the reader has borrowed from `text`, for as long as `text` lasts.
fn within<'t>(text: &'t str, part: &[u8]) -> &'t str {
    let start = part.as_ptr().addr().wrapping_sub(text.as_ptr().addr());
    text.get(start..).and_then(|rest| rest.get(..part.len())).unwrap_or(&text[..0])
}

fn damaged(part: &str, cause: impl std::fmt::Display) -> TextFault<'_> {
    (part, format!("the XML is damaged: {cause}"))
}

/// A value or a text, with `&amp;` and the like replaced.
pub(super) fn unescaped(written: &str) -> Result<Cow<'_, str>, TextFault<'_>> {
    quick_xml::escape::unescape(written).map_err(|_| damaged(written, "an `&` begins no entity"))
}

impl<'t> Element<'t> {
    /// The outermost element of `text`.
    pub fn parse(text: &'t str) -> Result<Self, TextFault<'t>> {
        let (mut reader, mut open, mut count) = (Reader::from_str(text), Vec::<Self>::new(), 0);
        loop {
            let here = &text[text.floor_char_boundary(reader.buffer_position())..];
            let event = reader.read_event().map_err(|error| damaged(here, error))?;
            let mut keep_text = |run: &[u8]| {
                if let Some(parent) = open.last_mut().filter(|_| !run.trim_ascii().is_empty()) {
                    parent.text.get_or_insert(within(text, run));
                }
            };
            match &event {
                Event::Start(tag) | Event::Empty(tag) => {
                    let element = Self::of_tag(text, tag)?;
                    count += 1;
                    if open.len() == MAX_DEPTH {
                        let cause = format!("elements can be at most {MAX_DEPTH} deep");
                        return Err((element.name, cause));
                    } else if count > MAX_ELEMENTS {
                        let cause = format!("a file can have at most {MAX_ELEMENTS} elements");
                        return Err((element.name, cause));
                    }
                    open.push(element);
                }
                Event::Text(run) => keep_text(run),
                Event::CData(run) => keep_text(run),
                Event::Eof => {
                    return Err(open.last().map_or(
                        (text, "there is no XML in it".into()),
                        |last| {
                            (last.name, format!("the file ends before this `{}` does", last.name))
                        },
                    ));
                }
                _ => {}
            }
            if let Event::Empty(_) | Event::End(_) = event {
                let element = open.pop().ok_or_else(|| damaged(here, "an end has no start"))?;
                match open.last_mut() {
                    Some(parent) => parent.children.push(element),
                    None => return Ok(element),
                }
            }
        }
    }

    fn of_tag(text: &'t str, tag: &BytesStart) -> Result<Self, TextFault<'t>> {
        let (name, mut attributes) = (within(text, tag.name().into_inner()), Vec::new());
        for attribute in tag.attributes() {
            let attribute = attribute.map_err(|_| {
                damaged(name, "an attribute is repeated, or is not written `name=\"value\"`")
            })?;
            if attributes.len() == MAX_ATTRIBUTES {
                let cause = format!("an element can have at most {MAX_ATTRIBUTES} attributes");
                return Err((name, cause));
            }
            attributes
                .push((within(text, attribute.key.into_inner()), within(text, &attribute.value)));
        }
        Ok(Self { name, attributes: attributes.into(), ..Self::default() })
    }

    /// The value of an attribute, unless it is absent or blank.
    pub fn get(&self, name: &str) -> Option<&'t str> {
        let found = self.attributes.iter().find(|&&(own, _)| own == name);
        found.map(|&(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn need(&self, name: &str) -> Result<&'t str, TextFault<'t>> {
        self.get(name).ok_or_else(|| (self.name, format!("this `{}` has no `{name}`", self.name)))
    }

    /// The value of an attribute that it must have, and that is a whole number.
    pub fn whole<T: FromStr>(&self, name: &str) -> Result<T, TextFault<'t>> {
        let value = self.need(name)?;
        value.parse().map_err(|_| (value, format!("`{name}` cannot be `{value}`")))
    }

    pub fn each(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }
}
