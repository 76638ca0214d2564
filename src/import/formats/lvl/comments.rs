//! Where a line's comment begins. Only in a text that is shown can `//` be anything else.

use super::{GridSettings, clauses};

/// The two kinds of line that can end with such a text.
#[derive(Clone, Copy)]
pub(super) enum Line {
    Setting,
    Legend,
}

/// The name, intro or hint that the line's first `//` is in, up to the end of the line.
pub(super) fn text_with_slashes(line: &str, kind: Line) -> Option<&str> {
    let (before, _) = line.split_once("//")?;
    let text = match kind {
        Line::Setting => {
            let (key, value) = before.split_once('=')?;
            GridSettings::text_of(key.trim()).map(|_| value.trim())?
        }
        Line::Legend => {
            let mut letters = before.trim_start().chars();
            letters.next();
            let spec = letters.as_str().trim_start().strip_prefix('=')?;
            clauses(spec).find(|(key, _)| key.eq_ignore_ascii_case("say"))?.1
        }
    };
    let start = text.as_ptr().addr().checked_sub(line.as_ptr().addr())?;
    line.get(start..).filter(|_| !text.is_empty())
}

/// A text and its comment, which may be empty. `//` is part of the text between double quotes, and
/// where it has no space on either side, as in an address.
pub(super) fn split_text(text: &str) -> (&str, &str) {
    let last_quote = text.rfind('"').unwrap_or(0);
    let is_apart = |letter: Option<char>| letter.is_none_or(|it| it.is_whitespace() || it == '"');
    let mut is_quoted = false;
    for (at, letter) in text.char_indices() {
        is_quoted = (is_quoted != (letter == '"')) && at < last_quote;
        if let Some(after) = text[at..].strip_prefix("//").filter(|_| !is_quoted)
            && (is_apart(text[..at].chars().next_back()) || is_apart(after.chars().next()))
        {
            return (text[..at].trim_end(), &text[at..]);
        }
    }
    (text.trim_end(), "")
}
