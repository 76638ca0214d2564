//! The game's font, with a few signs more.

use glam::DVec2;
use mode13::internals::{Area, LINE_HEIGHT, glyph, wrap};

use super::{Board, Chalk, holds};

/// Rows from the top.
const SIGNS: [(char, &str); 8] = [
    ('π', "..... ..... ##### .#.#. .#.#. .#.#. .#..#"),
    ('°', ".#. #.# .#."),
    ('·', ".. .. .. ## ##"),
    ('≥', "#... .##. ...# .##. #... .... ####"),
    ('←', "..... ..#.. .#... ##### .#... ..#.."),
    ('→', "..... ..#.. ...#. ##### ...#. ..#.."),
    ('↑', "..... ..#.. .###. #.#.# ..#.. ..#.. ..#.."),
    ('↓', "..... ..#.. ..#.. ..#.. #.#.# .###. ..#.."),
];

/// A character's rows, with the leftmost dot in the lowest bit, and its width.
fn dots(character: char) -> ([u8; 8], i16) {
    let Some((_, drawing)) = SIGNS.iter().find(|(sign, _)| *sign == character) else {
        let glyph = glyph(character);
        return (glyph.rows, glyph.width);
    };
    let mut rows = [0; 8];
    for (bits, row) in rows.iter_mut().zip(drawing.split(' ')) {
        *bits = row.bytes().rev().fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
    }
    (rows, drawing.find(' ').unwrap_or(0) as i16)
}

/// Pixels across a line of text.
pub fn width(text: &str) -> i16 {
    text.chars().map(|character| dots(character).1 + 1).sum::<i16>() - 1
}

impl Board {
    /// Returns where the text ends.
    pub fn text(&mut self, mut left: i16, top: i16, chalk: Chalk, text: &str) -> i16 {
        for (rows, width) in text.chars().map(dots) {
            for (y, bits) in (top..).zip(rows) {
                (0..width)
                    .filter(|x| bits >> x & 1 != 0)
                    .for_each(|x| self.dot(left + x, y, chalk));
            }
            left += width + 1;
        }
        left
    }

    pub fn ending_at(&mut self, right: i16, top: i16, chalk: Chalk, text: &str) {
        self.text(right - width(text), top, chalk, text);
    }

    /// With a dark outline, so that it can be read over a drawing.
    pub fn label(&mut self, middle: DVec2, chalk: Chalk, text: &str) {
        let (x, y) = (middle.x.round() as i16, middle.y.round() as i16);
        if !holds(self.clip.grown(width(text)), (x, y)) {
            return;
        }
        let (left, top) = (x - width(text) / 2, y - 3);
        for (east, south) in [(-1, 0), (1, 0), (0, -1), (0, 1), (1, 1)] {
            self.text(left + east, top + south, Chalk::BLACK, text);
        }
        self.text(left, top, chalk, text);
    }

    /// A name at the left of `area` and its value at the right, on a line counted from its top.
    pub fn reading(&mut self, area: Area, line: i16, name: &str, (chalk, value): (Chalk, &str)) {
        let top = area.top + line * LINE_HEIGHT;
        self.text(area.left, top, if chalk == Chalk::TEXT { Chalk::QUIET } else { chalk }, name);
        self.ending_at(area.right, top, chalk, value);
    }

    /// A patch of colour, and what it stands for. Returns where the next may begin.
    pub fn legend(&mut self, left: i16, top: i16, chalk: Chalk, meaning: &str) -> i16 {
        self.fill(Area::sized(left, top + 1, 6, 5), chalk);
        self.text(left + 8, top, Chalk::QUIET, meaning) + 6
    }

    pub fn paragraph(&mut self, area: Area, chalk: Chalk, text: &str) {
        for (line, text) in (0..).zip(wrap(text, area.right - area.left)) {
            debug_assert!(area.top + line * LINE_HEIGHT + 8 <= area.bottom, "no room for: {text}");
            self.text(area.left, area.top + line * LINE_HEIGHT, chalk, text);
        }
    }
}
