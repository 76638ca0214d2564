//! Reads and checks a pack's interface section.

use super::records::{InterfaceConfig, MAX_EPISODES, Phrase, TALLY_ROWS, Widget, WidgetKind};
use super::{PackError, Reader};

/// These bound the work of a frame.
const MAX_WIDGETS: usize = 4096;
const MAX_TEXT_BYTES: usize = 16_384;

/// The interface section.
#[derive(Clone, Copy)]
pub(crate) struct InterfaceSection<'a> {
    pub config: &'a InterfaceConfig,
    pub widgets: &'a [Widget],
    /// One on each line.
    pub texts: &'a str,
}

impl<'a> InterfaceSection<'a> {
    /// Animations and texts need no check: one that does not exist is not shown.
    pub fn read(section: &'a [u8]) -> Result<Self, PackError> {
        const PART: &str = "interface";
        let mut reader = Reader(section);
        let config: &InterfaceConfig = reader.one(PART)?;
        let (widgets, texts) = (reader.array(PART)?, reader.text(PART)?);
        let is_valid = usize::from(config.episodes) <= MAX_EPISODES
            && usize::from(config.tally_rows) <= TALLY_ROWS
            && texts.len() <= MAX_TEXT_BYTES
            && widgets.len() <= MAX_WIDGETS
            && widgets.iter().all(is_in_range);
        is_valid.then_some(Self { config, widgets, texts }).ok_or(PackError::Damaged(PART))
    }

    /// The text at `index`, which is empty if there is none.
    #[inline(never)]
    pub fn text(&self, index: usize) -> &'a str {
        self.texts.lines().nth(index).unwrap_or_default()
    }

    /// The text that is `offset` after a phrase.
    pub fn phrase(&self, phrase: Phrase, offset: usize) -> &'a str {
        self.text(usize::from(self.config.first_phrase) + phrase as usize + offset)
    }
}

fn is_in_range(&Widget { at: [x, y], content: [first, second], kind, .. }: &Widget) -> bool {
    x.unsigned_abs().max(y.unsigned_abs()) <= Widget::REACH
        && (kind != WidgetKind::BOX || first.max(second) <= Widget::REACH)
}
