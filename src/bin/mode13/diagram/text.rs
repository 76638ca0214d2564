//! Text on a canvas, in the game's font with a few extra symbols.

use glam::DVec2;
use mode13::internals::{Area, LINE_HEIGHT, glyph, wrap};

use super::{Canvas, Rgba, contains_pixel};

/// Rows from the top.
const SYMBOLS: [(char, &str); 8] = [
    ('π', "..... ..... ##### .#.#. .#.#. .#.#. .#..#"),
    ('°', ".#. #.# .#."),
    ('·', ".. .. .. ## ##"),
    ('≥', "#... .##. ...# .##. #... .... ####"),
    ('←', "..... ..#.. .#... ##### .#... ..#.."),
    ('→', "..... ..#.. ...#. ##### ...#. ..#.."),
    ('↑', "..... ..#.. .###. #.#.# ..#.. ..#.. ..#.."),
    ('↓', "..... ..#.. ..#.. ..#.. #.#.# .###. ..#.."),
];

/// A character's rows, with the leftmost pixel in the lowest bit, and its width.
fn bitmap(character: char) -> ([u8; 8], i16) {
    let Some((_, drawing)) = SYMBOLS.iter().find(|(symbol, _)| *symbol == character) else {
        let mut rows = [0; 8];
        glyph(character).dots().for_each(|(x, y)| rows[y] |= 1 << x);
        return (rows, glyph(character).advance() as i16 - 1);
    };
    let mut rows = [0; 8];
    for (bits, row) in rows.iter_mut().zip(drawing.split(' ')) {
        *bits = row.bytes().rev().fold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'));
    }
    (rows, drawing.find(' ').unwrap_or(0) as i16)
}

/// Pixels across a line of text.
pub fn width(text: &str) -> i16 {
    text.chars().map(|character| bitmap(character).1 + 1).sum::<i16>() - 1
}

impl Canvas {
    /// Returns where the text ends.
    pub fn text(&mut self, left: i16, top: i16, colour: Rgba, text: &str) -> i16 {
        self.scaled_text(left, top, 1, colour, text)
    }

    /// The same, with each pixel of the font drawn as a square of `scale` pixels a side.
    pub fn scaled_text(
        &mut self,
        mut left: i16,
        top: i16,
        scale: i16,
        colour: Rgba,
        text: &str,
    ) -> i16 {
        for (rows, width) in text.chars().map(bitmap) {
            for (y, bits) in (0..).zip(rows) {
                for x in (0..width).filter(|x| bits >> x & 1 != 0) {
                    let (x, y) = (left.saturating_add(x * scale), top.saturating_add(y * scale));
                    self.fill(Area::sized(x, y, scale, scale), colour);
                }
            }
            left = left.saturating_add((width + 1) * scale);
        }
        left
    }

    pub fn text_right(&mut self, right: i16, top: i16, colour: Rgba, text: &str) {
        self.text(right - width(text), top, colour, text);
    }

    /// With a dark outline, so that it can be read over a drawing.
    pub fn label(&mut self, middle: DVec2, colour: Rgba, text: &str) {
        let (x, y) = (middle.x.round() as i16, middle.y.round() as i16);
        if !contains_pixel(self.clip().grown(width(text)), (x, y)) {
            return;
        }
        let (left, top) = (x - width(text) / 2, y - 3);
        for (east, south) in [(-1, 0), (1, 0), (0, -1), (0, 1), (1, 1)] {
            self.text(left + east, top + south, Rgba::BLACK, text);
        }
        self.text(left, top, colour, text);
    }

    /// A name at the left of `area` and its value at the right, on a line counted from its top.
    pub fn readout(&mut self, area: Area, line: i16, name: &str, (colour, value): (Rgba, &str)) {
        let top = area.top + line * LINE_HEIGHT;
        self.text(area.left, top, if colour == Rgba::TEXT { Rgba::MUTED } else { colour }, name);
        self.text_right(area.right, top, colour, value);
    }

    /// A patch of colour, and what it stands for. Returns where the next may begin.
    pub fn legend(&mut self, left: i16, top: i16, colour: Rgba, meaning: &str) -> i16 {
        self.fill(Area::sized(left, top + 1, 6, 5), colour);
        self.text(left + 8, top, Rgba::MUTED, meaning) + 6
    }

    pub fn paragraph(&mut self, area: Area, colour: Rgba, text: &str) {
        for (line, text) in (0..).zip(wrap(text, area.right - area.left)) {
            debug_assert!(area.top + line * LINE_HEIGHT + 8 <= area.bottom, "no room for: {text}");
            self.text(area.left, area.top + line * LINE_HEIGHT, colour, text);
        }
    }
}
