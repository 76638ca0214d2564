//! Reads and checks a pack's interface section.

use super::records::{
    Group, InterfaceConfig, LatePhrase, MAX_EPISODES, Phrase, TALLY_ROWS, Widget, WidgetKind,
};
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

    /// The texts from a late phrase on.
    #[inline(never)]
    fn late_phrases(&self, phrase: LatePhrase) -> core::iter::Skip<core::str::Lines<'a>> {
        let topics = usize::from(self.config.first_phrase) + Phrase::Topics as usize;
        self.texts.lines().skip(topics + 2 * usize::from(self.config.topics) + phrase as usize)
    }

    /// The text that is `offset` after a late phrase.
    #[inline(never)]
    pub fn late_phrase(&self, phrase: LatePhrase, offset: usize) -> &'a str {
        self.late_phrases(phrase).nth(offset).unwrap_or_default()
    }

    /// The name of the rank at `index`, from the worst.
    pub fn rank_name(&self, index: usize) -> &'a str {
        self.late_phrase(LatePhrase::Ranks, index)
    }

    /// Each line of the credits.
    pub fn credits(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.late_phrases(LatePhrase::Credits)
    }

    pub fn has_credits(&self) -> bool {
        self.credits().next().is_some()
    }

    pub fn has_ending_picture(&self) -> bool {
        self.widgets.iter().any(|widget| widget.group == Group::ENDING)
    }
}

fn is_in_range(&Widget { at: [x, y], content: [first, second], kind, .. }: &Widget) -> bool {
    x.unsigned_abs().max(y.unsigned_abs()) <= Widget::REACH
        && (kind != WidgetKind::BOX || first.max(second) <= Widget::REACH)
}
