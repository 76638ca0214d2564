//! A small proportional font. The glyphs are drawn in `font.txt`, and read at compile time.

use super::strip::STRIP_WIDTH;

/// Rows in a glyph: seven, and one for tails.
pub(crate) const HEIGHT: i16 = 8;

/// Dots in the fullest glyph.
const MOST_DOTS: usize = 22;

/// Pixels from one line of text to the next.
pub const LINE_HEIGHT: i16 = 10;

/// The sheet has bands of 16 glyphs in ASCII order, each glyph followed by a space and each band by
/// an empty line.
const SHEET: &[u8] = include_bytes!("font.txt");
const GLYPHS_IN_BAND: usize = 16;
const SHEET_WIDTH: usize = 5;
const LINE_BYTES: usize = GLYPHS_IN_BAND * (SHEET_WIDTH + 1);
const BAND_BYTES: usize = HEIGHT as usize * LINE_BYTES + 1;

/// The place of DEL holds the multiplication sign.
const TIMES: usize = 95;
const UNKNOWN: usize = '?' as usize - ' ' as usize;

#[derive(Clone, Copy)]
pub struct Glyph {
    /// The place of each dot in a strip, from the glyph's corner. They go down each column in turn.
    places: [u8; MOST_DOTS],
    count: u8,
    width: u8,
}

impl Glyph {
    const BLANK: Self = Self { places: [0; _], count: 0, width: 0 };

    /// The column and the row of each dot, from left to right.
    #[inline(always)]
    pub fn dots(&self) -> impl Iterator<Item = (usize, usize)> {
        self.places()
            .iter()
            .map(|&at| (usize::from(at) % STRIP_WIDTH, usize::from(at) / STRIP_WIDTH))
    }

    #[inline(always)]
    pub(super) fn places(&self) -> &[u8] {
        &self.places[..self.count.into()]
    }

    /// Its width, with the gap after it.
    #[inline(always)]
    pub fn advance(&self) -> usize {
        usize::from(self.width) + 1
    }
}

static GLYPHS: [Glyph; 96] = {
    let mut glyphs = [Glyph::BLANK; 96];
    let mut index = 0;
    while index < glyphs.len() {
        glyphs[index] = read(index);
        index += 1;
    }
    glyphs[0].width = 2;
    glyphs
};

const fn read(index: usize) -> Glyph {
    let corner = index / GLYPHS_IN_BAND * BAND_BYTES + index % GLYPHS_IN_BAND * (SHEET_WIDTH + 1);
    let mut glyph = Glyph::BLANK;
    let mut dot = 0;
    while dot < SHEET_WIDTH * HEIGHT as usize {
        let (x, y) = (dot / HEIGHT as usize, dot % HEIGHT as usize);
        match SHEET[corner + y * LINE_BYTES + x] {
            b'#' => {
                glyph.width = x as u8 + 1;
                glyph.places[glyph.count as usize] = (y * STRIP_WIDTH + x) as u8;
                glyph.count += 1;
            }
            b'.' => {}
            _ => panic!("font.txt is out of line"),
        }
        dot += 1;
    }
    glyph
}

/// The pixels by which each ASCII character moves the next one on.
static ADVANCES: [u8; 128] = {
    let mut advances = [GLYPHS[UNKNOWN].width + 1; 128];
    let mut index = 0;
    while index < TIMES {
        advances[b' ' as usize + index] = GLYPHS[index].width + 1;
        index += 1;
    }
    advances
};

/// A question mark stands for what the font lacks.
#[inline]
pub fn glyph(character: char) -> &'static Glyph {
    &GLYPHS[match character {
        ' '..='~' => character as usize - ' ' as usize,
        '×' => TIMES,
        _ => UNKNOWN,
    }]
}

/// Pixels across a line of text, with its shadow.
#[inline(never)]
pub fn text_width(text: &str) -> i16 {
    (usize::MAX - skip(text, usize::MAX).0).min(i16::MAX as usize) as i16
}

/// Splits `text` after as many letters as fit in `width` pixels. Gives the pixels that are left over, and
/// the rest of the text.
#[inline(never)]
pub(super) fn skip(text: &str, mut width: usize) -> (usize, &str) {
    let mut bytes = text.as_bytes();
    loop {
        while let [byte @ 0..128, later @ ..] = bytes
            && let Some(left) = width.checked_sub(ADVANCES[usize::from(*byte)].into())
        {
            (width, bytes) = (left, later);
        }
        let rest = &text[text.len() - bytes.len()..];
        let mut letters = rest.chars();
        match letters.next().and_then(|letter| width.checked_sub(glyph(letter).advance())) {
            Some(left) => (width, bytes) = (left, letters.as_str().as_bytes()),
            None => return (width, rest),
        }
    }
}

/// Breaks `text` at spaces into lines that are at most `width` pixels across. A word that is
/// longer than a line is broken too.
pub fn wrap(text: &str, width: i16) -> impl Iterator<Item = &str> {
    let mut rest = text.trim_ascii();
    core::iter::from_fn(move || {
        // A line has at least one letter.
        let first = rest.chars().next()?.len_utf8();
        let fitting = (rest.len() - skip(rest, width.max(0) as usize).1.len()).max(first);
        let is_break = |at: usize| rest.as_bytes().get(at).is_none_or(|&byte| byte == b' ');
        let line;
        (line, rest) = rest.split_at((1..=fitting).rfind(|&at| is_break(at)).unwrap_or(fitting));
        rest = rest.trim_ascii_start();
        Some(line)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_width_by_bytes_is_that_of_the_glyphs() {
        let text = "Ill \u{7f}é×€\t~";
        let columns = text.chars().map(|letter| glyph(letter).advance()).sum::<usize>();
        assert_eq!(text_width(text) as usize, columns);
    }

    #[test]
    fn lines_break_at_spaces_or_else_within_a_word() {
        let width = text_width("one two");
        assert!(wrap(" one two  one twoone two", width).eq(["one two", "one", "twoone", "two"]));
        assert!(wrap("éééé", text_width("ééé")).eq(["ééé", "é"]));
        assert!(wrap("ab", 0).eq(["a", "b"]));
    }
}
