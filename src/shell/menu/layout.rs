//! A page's marks while they are being laid out, and the shapes that pages have in common.

use core::fmt;

use crate::draw::{
    Area, CommandArray, CommandList, DrawCommand, Ink, LINE_HEIGHT, TextBuffer, text_width, wrap,
};
use crate::game::Game;
use crate::pack::records::Group;
use crate::ui::widgets::Readings;

/// The fullest pages, with some to spare. What does not fit is left out.
pub(super) const MOST_COMMANDS: usize = 72;
pub(super) const TEXT_BYTES: usize = 512;

/// Pixels on each side of a window's heading.
pub(super) const HEADING_MARGIN: i16 = 6;

/// From the top of a panel to what is under its heading.
pub(super) const HEADER: i16 = 29;

const MIDDLE: i16 = Area::SCREEN.right / 2;

/// A small picture: the left, top, width, height and ink of each of its blocks.
pub(super) type Drawing = [(i16, i16, i16, i16, Ink)];

pub(super) struct PageLayout<'a> {
    commands: CommandArray<'a, MOST_COMMANDS>,
    /// Room for text that is put together.
    free: &'a mut [u8],
}

impl<'a> PageLayout<'a> {
    /// Inlined, it would leave a second copy of the commands on the stack while the view is drawn.
    #[inline(never)]
    pub fn new(room: &'a mut [u8; TEXT_BYTES]) -> Self {
        Self { commands: CommandArray::new(), free: room }
    }

    pub fn commands(&self) -> &[DrawCommand<'a>] {
        self.commands.as_slice()
    }

    pub fn add(&mut self, command: DrawCommand<'a>) {
        CommandList::push(&mut self.commands, command);
    }

    /// A group of the pack's widgets, with its origin at a pixel.
    #[inline(never)]
    pub fn widgets(&mut self, game: &Game<'a>, group: Group, origin: (i16, i16)) {
        Readings::of(game).lay_out(&game.pack, group, origin, &mut self.commands);
    }

    /// The text of `format_args!`, for as long as the sheet lasts.
    pub fn format(&mut self, text: fmt::Arguments) -> &'a str {
        let line = TextBuffer::<160>::of(text);
        let text = line.as_str();
        let length = text.floor_char_boundary(self.free.len());
        let (kept, rest) = core::mem::take(&mut self.free).split_at_mut(length);
        kept.copy_from_slice(&text.as_bytes()[..length]);
        self.free = rest;
        str::from_utf8(kept).unwrap_or_default()
    }

    #[inline(never)]
    pub fn block(&mut self, area: Area, ink: Ink) {
        self.add(DrawCommand::Block { area, ink });
    }

    pub fn drawing(&mut self, left: i16, top: i16, drawing: &Drawing) {
        for &(x, y, width, height, ink) in drawing {
            self.block(Area::sized(left + x, top + y, width, height), ink);
        }
    }

    #[inline(never)]
    pub fn text(&mut self, left: i16, top: i16, ink: Ink, text: &'a str) {
        self.add(DrawCommand::Text { left, top, ink, text });
    }

    #[inline(never)]
    pub fn ending_at(&mut self, right: i16, top: i16, ink: Ink, text: &'a str) {
        self.text(right - text_width(text), top, ink, text);
    }

    #[inline(never)]
    pub fn centred(&mut self, top: i16, ink: Ink, text: &'a str) {
        self.text(MIDDLE - text_width(text) / 2, top, ink, text);
    }

    #[inline(never)]
    pub fn heading(&mut self, left: i16, top: i16, ink: Ink, text: &'a str) {
        self.add(DrawCommand::Heading { left, top, ink, text });
    }

    /// A centred heading, or plain text if a heading would be wider than `room`.
    pub fn title(&mut self, top: i16, room: i16, ink: Ink, text: &'a str) {
        if text_width(text) <= room / 2 {
            self.heading(MIDDLE - text_width(text), top, ink, text);
        } else {
            self.centred(top + 4, ink, fitted(text, room));
        }
    }

    /// As many lines of `text` as `area` holds. Returns the top of the line after them.
    pub fn paragraph(&mut self, area: Area, ink: Ink, text: &'a str) -> i16 {
        let (width, mut top) = (area.right - area.left, area.top);
        for text in wrap(text, width).take(((area.bottom - top) / LINE_HEIGHT).max(0) as usize) {
            self.text(area.left, top, ink, text);
            top += LINE_HEIGHT;
        }
        top
    }

    /// Darkens all but `area`, or with `is_opaque` blacks it out.
    pub fn veil_around(&mut self, area: Area, is_opaque: bool) {
        let (all, beside) =
            (Area::SCREEN, Area { top: area.top, bottom: area.bottom, ..Area::SCREEN });
        for area in [
            Area { bottom: area.top, ..all },
            Area { top: area.bottom, ..all },
            Area { right: area.left, ..beside },
            Area { left: area.right, ..beside },
        ] {
            self.add(if is_opaque {
                DrawCommand::Block { area, ink: Ink::Shadow }
            } else {
                DrawCommand::Veil { area }
            });
        }
    }

    /// An iron plate with a brass stud in each corner. Only its middle is a large block, because a
    /// slow machine pays for each that lies under another.
    pub fn plate(&mut self, area: Area) {
        let (width, height) = (area.right - area.left, area.bottom - area.top);
        self.drawing(
            area.left,
            area.top,
            &[
                (0, 0, width, 2, Ink::Edge),
                (0, 0, 2, height, Ink::Edge),
                (width - 2, 1, 2, height - 1, Ink::Shadow),
                (1, height - 2, width - 1, 2, Ink::Shadow),
                (2, 2, width - 4, height - 4, Ink::Panel),
            ],
        );
        for (x, y) in [(0, 0), (width - 3, 0), (0, height - 3), (width - 3, height - 3)] {
            self.block(Area::sized(area.left + x, area.top + y, 3, 3), Ink::Accent);
        }
    }

    /// A plate with a heading.
    pub fn window(&mut self, area: Area, ink: Ink, title: &'a str) {
        let width = area.right - area.left;
        self.plate(area);
        self.title(area.top + 6, width - 2 * HEADING_MARGIN, ink, title);
        self.block(Area::sized(area.left + 6, area.top + HEADER - 5, width - 12, 1), ink);
    }

    /// A line of advice, sunk into the foot of a plate.
    pub fn footer(&mut self, area: Area, text: &'a str) {
        let strip = Area { top: area.bottom - 15, ..area.grown(-3) };
        self.block(strip, Ink::Shadow);
        self.centred(strip.top + 2, Ink::Text, text);
    }
}

/// As much of the start of `text` as is no wider than `room`.
pub(super) fn fitted(mut text: &str, room: i16) -> &str {
    while text_width(text) > room && !text.is_empty() {
        text = &text[..text.floor_char_boundary(text.len() - 1)];
    }
    text
}

/// Tics, shown as minutes and seconds.
pub(super) struct Time(pub u32);

impl fmt::Display for Time {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.0 / crate::TICS_PER_SECOND;
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}
