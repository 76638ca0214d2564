//! A small proportional font. The glyphs are drawn in `font.txt`, and read at compile time.

/// Rows in a glyph: seven, and one for tails.
pub(crate) const HEIGHT: i16 = 8;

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

#[derive(Clone, Copy)]
pub struct Glyph {
    /// The lowest bit is the leftmost dot.
    pub rows: [u8; HEIGHT as usize],
    pub width: i16,
}

static GLYPHS: [Glyph; 96] = {
    let mut glyphs = [Glyph { rows: [0; HEIGHT as usize], width: 0 }; 96];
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
    let mut glyph = Glyph { rows: [0; HEIGHT as usize], width: 0 };
    let mut dot = 0;
    while dot < SHEET_WIDTH * HEIGHT as usize {
        let (x, y) = (dot / HEIGHT as usize, dot % HEIGHT as usize);
        match SHEET[corner + y * LINE_BYTES + x] {
            b'#' => (glyph.rows[y], glyph.width) = (glyph.rows[y] | 1 << x, x as i16 + 1),
            b'.' => {}
            _ => panic!("font.txt is out of line"),
        }
        dot += 1;
    }
    glyph
}

/// A question mark stands for what the font lacks.
pub fn glyph(character: char) -> &'static Glyph {
    match character {
        ' '..='~' => &GLYPHS[character as usize - ' ' as usize],
        '×' => &GLYPHS[TIMES],
        _ => glyph('?'),
    }
}

/// Pixels across a line of text, with its shadow.
#[inline(never)]
pub fn text_width(text: &str) -> i16 {
    text.chars().fold(0, |width, character| width.saturating_add(glyph(character).width + 1))
}

/// Breaks `text` at spaces into lines that are at most `width` pixels across. A word that is
/// longer than a line is broken too.
pub fn wrap(text: &str, width: i16) -> impl Iterator<Item = &str> {
    let mut rest = text.trim();
    core::iter::from_fn(move || {
        let (mut end, mut across) = (None, 0_i16);
        for (at, character) in rest.char_indices().chain([(rest.len(), ' ')]) {
            if character == ' ' {
                end = Some(at);
            }
            across = across.saturating_add(glyph(character).width + 1);
            if across > width && at > 0 {
                end = end.or(Some(at));
                break;
            }
        }
        let line;
        (line, rest) = rest.split_at(end?);
        rest = rest.trim_start();
        Some(line).filter(|line| !line.is_empty())
    })
}
