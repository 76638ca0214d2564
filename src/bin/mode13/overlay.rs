//! Lays out the program's own text over the picture.

use mode13::internals::{Area, Ink, LINE_HEIGHT, Mark, text_width};

const KEYS: [(&str, &str); 9] = [
    ("Arrows", "walk and turn"),
    ("W A S D", "walk and step aside"),
    ("Shift", "run"),
    ("Space", "open a door, push a wall"),
    ("Click", "turn with the mouse"),
    ("Alt+Enter", "full screen"),
    ("G", "save a screenshot"),
    ("Esc", "play on"),
    ("Q", "quit"),
];

const MARGIN: i16 = 6;

/// Marks that own their text.
#[derive(Default)]
pub struct Overlay {
    marks: Vec<(Mark<'static>, String)>,
}

impl Overlay {
    pub fn marks(&self) -> Vec<Mark<'_>> {
        let with_text = self.marks.iter().map(|(mark, text)| match *mark {
            Mark::Text { left, top, ink, .. } => Mark::Text { left, top, ink, text },
            block => block,
        });
        with_text.collect()
    }

    fn text(&mut self, left: i16, top: i16, ink: Ink, text: &str) {
        self.marks.push((Mark::Text { left, top, ink, text: "" }, text.into()));
    }

    fn centred(&mut self, top: i16, ink: Ink, text: &str) {
        self.text((Area::SCREEN.right - text_width(text)) / 2, top, ink, text);
    }

    fn panel(&mut self, area: Area) {
        for (margin, ink) in [(2, Ink::Shadow), (1, Ink::Edge), (0, Ink::Panel)] {
            self.marks.push((Mark::Block { area: area.grown(margin), ink }, String::new()));
        }
    }

    pub fn notice(&mut self, text: &str) {
        self.centred(Area::SCREEN.bottom - LINE_HEIGHT - 2, Ink::Text, text);
    }

    pub fn help(&mut self) {
        let widest =
            |texts: &mut dyn Iterator<Item = &str>| texts.map(text_width).max().unwrap_or(0);
        let keys_width = widest(&mut KEYS.iter().map(|line| line.0)) + 2 * MARGIN;
        let width = keys_width + widest(&mut KEYS.iter().map(|line| line.1));
        let height = LINE_HEIGHT * (KEYS.len() as i16 + 1) + MARGIN;
        let (left, top) = ((Area::SCREEN.right - width) / 2, (Area::SCREEN.bottom - height) / 2);
        self.panel(Area { left, top, right: left + width, bottom: top + height }.grown(MARGIN));
        self.centred(top, Ink::Accent, "PAUSED");
        for (line, (key, effect)) in (1..).zip(KEYS) {
            let top = top + MARGIN + line * LINE_HEIGHT;
            self.text(left, top, Ink::Accent, key);
            self.text(left + keys_width, top, Ink::Text, effect);
        }
    }
}
