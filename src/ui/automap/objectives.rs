//! The list of objectives, in the automap's top left corner.

use crate::draw::{Area, Canvas, DrawCommand, Ink, LINE_HEIGHT, text_width};
use crate::game::Game;
use crate::probe::Probe;

/// From the view's corner, and below the line of the host's messages.
const MARGIN: [i16; 2] = [6, 26];
/// From the left of a check box to its text.
const INDENT: i16 = 11;
/// The top of each column of a tick, which is two pixels thick.
const TICK: [i16; 7] = [2, 3, 4, 3, 2, 0, -1];

pub(super) fn paint(game: &Game, view: Area, canvas: &mut Canvas, probe: &mut impl Probe) {
    let (left, mut top) = (view.left + MARGIN[0], MARGIN[1].max(view.top + 4));
    for (text, is_done) in game.objectives() {
        let line = Area::sized(left, top, text_width(text).saturating_add(INDENT), LINE_HEIGHT - 2);
        canvas.fill(line.grown(2), Ink::Shadow, probe);
        let check_box = Area::sized(left, top, 7, 7);
        canvas.fill(check_box, if is_done { Ink::Edge } else { Ink::Text }, probe);
        canvas.fill(check_box.grown(-1), Ink::Shadow, probe);
        for (x, down) in (left + 1..).zip(TICK).filter(|_| is_done) {
            canvas.fill(Area::sized(x, top + down, 1, 2), Ink::Accent, probe);
        }
        let ink = if is_done { Ink::Accent } else { Ink::Text };
        DrawCommand::Text { left: left + INDENT, top, ink, text }.paint(canvas, probe);
        top += LINE_HEIGHT + 1;
    }
}
