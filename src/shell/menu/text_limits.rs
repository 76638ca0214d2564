//! The places that have room for only one line of a maker's text. Widths are in pixels.

pub(super) const TITLE_BYTES: usize = 48;
pub(super) const TITLE_WIDTH: i16 = 256;
pub(super) const SLOT_NAME_WIDTH: i16 = 150;
pub(super) const TALLY_WIDTH: i16 = 232;

/// What each place shows of a text, so that import can say where it is cut.
#[cfg(feature = "import")]
pub(crate) mod shown {
    use super::*;
    use crate::shell::host::SLOT_NAME_BYTES;
    use crate::shell::menu::layout::{HEADING_MARGIN, fitted};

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
