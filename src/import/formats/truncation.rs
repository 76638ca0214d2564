//! Warns where a maker's text is truncated, if it is too long for the screen or the pack.

use crate::import::builder::level::{MAX_MESSAGE_LETTERS, kept_of_message};
use crate::import::error::MAX_TEXT_BYTES;
use crate::import::files::legible;
use crate::shell::menu::text_limits::shown;

#[derive(Clone, Copy)]
pub(crate) enum ShownText {
    /// A game's name.
    Title,
    /// A level's.
    Name,
    /// An intro or an ending.
    Story,
    Hint,
}

/// The end of `text`, which is enough to find the place by.
pub(crate) fn last_words(text: &str) -> String {
    const MAX_BYTES: usize = 60;
    match text.floor_char_boundary(text.len().saturating_sub(MAX_BYTES)) {
        0 => format!("`{text}`"),
        start => format!("`…{}`", &text[start..]),
    }
}

impl ShownText {
    /// A warning, unless all of `text` is shown.
    pub fn cut(self, text: &str) -> Option<String> {
        let end_of = |kept: &str, all: &str| (kept.len() < all.len()).then(|| last_words(kept));
        let kept = &text[..text.floor_char_boundary(MAX_TEXT_BYTES)];
        let plain = legible(kept);
        Some(match self {
            Self::Title => {
                let end = end_of(shown::as_title(&plain), &plain)?;
                format!(
                    "the title screen cuts this name after {end}; shorten it, or draw interface/logo.png"
                )
            }
            Self::Name => {
                let end = end_of(shown::in_slot(&plain), &plain)?;
                let also = end_of(shown::over_tally(&plain), &plain)
                    .map(|end| format!(", and the tally after {end}"));
                let also = also.unwrap_or_default();
                format!("the list of saved games cuts the level's name after {end}{also}")
            }
            Self::Story => {
                let end = end_of(kept, text)?;
                format!("this text is cut after {end}, since it is over {MAX_TEXT_BYTES} bytes")
            }
            Self::Hint => {
                let end = end_of(kept_of_message(text), text)?;
                format!(
                    "this hint is cut after {end}, since it is over {MAX_MESSAGE_LETTERS} letters"
                )
            }
        })
    }
}
