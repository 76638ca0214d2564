//! A file as a tree of slices of its text, so that every part of it knows its place. The tree has
//! the names and the shape of Tiled's XML, whichever syntax it was read from.

use std::str::FromStr;

use crate::import::formats::lvl::TextFault;

const MAX_DEPTH: usize = 32;
/// Enough for eight layers of the largest map, with an element for each tile.
pub(super) const MAX_ELEMENTS: usize = 600_000;

#[derive(Default)]
pub(super) struct Element<'t> {
    pub name: &'t str,
    /// The part of the text that a message about it points at.
    pub place: &'t str,
    /// Names and values, as they are written.
    pub attributes: Box<[(&'t str, &'t str)]>,
    pub children: Vec<Self>,
    /// The first run of text in it that is not blank, as it is written.
    pub text: Option<&'t str>,
}

/// Refuses the element at `place` if it is inside `depth` others, or follows `count` of them, and
/// that is too many.
pub(super) fn check_limits(place: &str, depth: usize, count: usize) -> Result<(), TextFault<'_>> {
    if depth >= MAX_DEPTH {
        return Err((place, format!("elements can be at most {MAX_DEPTH} deep")));
    } else if count >= MAX_ELEMENTS {
        return Err((place, format!("a file can have at most {MAX_ELEMENTS} elements")));
    }
    Ok(())
}

impl<'t> Element<'t> {
    /// The value of an attribute, unless it is absent or blank.
    pub fn get(&self, name: &str) -> Option<&'t str> {
        let found = self.attributes.iter().find(|&&(own, _)| own == name);
        found.map(|&(_, value)| value.trim()).filter(|value| !value.is_empty())
    }

    pub fn need(&self, name: &str) -> Result<&'t str, TextFault<'t>> {
        self.get(name).ok_or_else(|| (self.place, format!("this `{}` has no `{name}`", self.name)))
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
