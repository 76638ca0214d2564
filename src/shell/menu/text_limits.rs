//! The room that the menus have for a maker's text. Widths are in pixels.

pub(super) const TITLE_BYTES: usize = 48;
pub(super) const TITLE_WIDTH: i16 = 256;
pub(super) const SLOT_NAME_WIDTH: i16 = 150;
pub(super) const TALLY_WIDTH: i16 = 232;
/// Each of the two in a tally that has a rank.
pub(super) const RANKED_COLUMN_WIDTH: i16 = 100;
/// From the left of a topic's name to its text, and from one topic to the next.
pub(super) const TOPIC_INDENT: i16 = 44;
pub(super) const TOPIC_GAP: i16 = 2;

/// The widths that a game's own words may have, at their plain size.
#[cfg(feature = "import")]
pub(crate) mod room {
    use super::*;
    use crate::draw::{LINE_HEIGHT, wrap};

    /// A heading that is over half as wide is not enlarged.
    pub const HEADING: i16 = 148;
    pub const FOOTER: i16 = 224;
    pub const SKILL_NAME: i16 = 78;
    pub const TALLY_NAME: i16 = 56;
    pub const STEALTH_TALLY_NAME: i16 = 72;
    pub const RANK_NAME: i16 = 60;
    pub const TOPIC_NAME: i16 = TOPIC_INDENT - 2;
    /// Pixels down the page of topics.
    pub const TOPICS_HEIGHT: usize = 138;
    /// The bytes of a topic that names keys, and of all such. The rest is for the keys' names.
    pub const KEYED_TOPIC_BYTES: usize = 130;
    pub const KEYED_TOPICS_BYTES: usize = 380;
    /// The width and the height of an episode's picture, in pixels.
    pub const EPISODE_PICTURE: [usize; 2] = [268, 19];

    /// Pixels down a topic with this text.
    pub fn topic_height(text: &str) -> usize {
        const PAGE_WIDTH: i16 = 290;
        let lines = wrap(text, PAGE_WIDTH - TOPIC_INDENT).count();
        lines * LINE_HEIGHT as usize + TOPIC_GAP as usize
    }
}

/// What each place shows of a text, so that import can say where it is cut.
#[cfg(feature = "import")]
pub(crate) mod shown {
    use super::*;
    use crate::shell::menu::layout::{HEADING_MARGIN, fitted};
    use crate::shell::slot::SLOT_NAME_BYTES;

    fn start(text: &str, bytes: usize, width: i16) -> &str {
        fitted(&text[..text.floor_char_boundary(bytes)], width)
    }

    pub fn as_title(title: &str) -> &str {
        start(title, TITLE_BYTES, TITLE_WIDTH)
    }

    pub fn in_slot(name: &str) -> &str {
        start(name, SLOT_NAME_BYTES, SLOT_NAME_WIDTH)
    }

    pub fn over_tally(name: &str) -> &str {
        // Every letter is wider than a pixel.
        start(name, TALLY_WIDTH as usize, TALLY_WIDTH - 2 * HEADING_MARGIN)
    }
}
