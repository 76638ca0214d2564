//! Reads Tiled's XML: `.tmx`, `.tsx` and `.tx`.

use std::borrow::Cow;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::element::{Element, check_limits};
use crate::import::formats::lvl::TextFault;

const MAX_ATTRIBUTES: usize = 32;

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

/// The outermost element of `text`.
pub(super) fn parse(text: &str) -> Result<Element<'_>, TextFault<'_>> {
    let (mut reader, mut open, mut count) = (Reader::from_str(text), Vec::<Element>::new(), 0);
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
                let element = of_tag(text, tag)?;
                check_limits(element.place, open.len(), count)?;
                count += 1;
                open.push(element);
            }
            Event::Text(run) => keep_text(run),
            Event::CData(run) => keep_text(run),
            Event::Eof => {
                return Err(open.last().map_or((text, "there is no XML in it".into()), |last| {
                    (last.name, format!("the file ends before this `{}` does", last.name))
                }));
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

fn of_tag<'t>(text: &'t str, tag: &BytesStart) -> Result<Element<'t>, TextFault<'t>> {
    let (name, mut attributes) = (within(text, tag.name().into_inner()), Vec::new());
    for attribute in tag.attributes() {
        let attribute = attribute.map_err(|_| {
            damaged(name, "an attribute is repeated, or is not written `name=\"value\"`")
        })?;
        if attributes.len() == MAX_ATTRIBUTES {
            let cause = format!("an element can have at most {MAX_ATTRIBUTES} attributes");
            return Err((name, cause));
        }
        attributes.push((within(text, attribute.key.into_inner()), within(text, &attribute.value)));
    }
    Ok(Element { name, place: name, attributes: attributes.into(), ..Element::default() })
}
