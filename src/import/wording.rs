//! Lists of names in messages, and texts to show.

use std::fmt::Display;

use super::error::printable;

/// The most of each kind that are named.
const MAX_NAMED: usize = 8;

/// `map A`, `maps A, B`, or `maps A, B … and 5 more`, unless there are no `items`.
pub(crate) fn listed(kind: &str, items: impl IntoIterator<Item = impl Display>) -> Option<String> {
    let items = Vec::from_iter(items);
    let plural = if items.len() == 1 { "" } else { "s" };
    at_most(MAX_NAMED, items).map(|names| format!("{kind}{plural} {names}"))
}

/// Up to `most` of the `items` and the count of the rest, unless there are none.
pub(crate) fn at_most(
    most: usize,
    items: impl IntoIterator<Item = impl Display>,
) -> Option<String> {
    let mut items = items.into_iter().fuse();
    let named = Vec::from_iter(items.by_ref().take(most).map(|item| item.to_string()));
    match items.count() {
        _ if named.is_empty() => None,
        0 => Some(named.join(", ")),
        more => Some(format!("{} and {more} more", named.join(", "))),
    }
}

/// A text as one printable line, with one space between words.
pub(crate) fn prose(text: &str) -> String {
    printable(&Vec::from_iter(text.split_whitespace()).join(" "))
}
