//! Lays out the texts that take pages: a level's intro with its objectives, the ending and the credits.
//!
//! The cursor is the page that is being read. The credits' pages come after the ending's.

use super::Menu;
use super::layout::{HEADER, PageLayout};
use super::pages::Page;
use crate::Engine;
use crate::draw::{Area, DrawCommand, Ink, LINE_HEIGHT, wrap};

const STORY_WIDTH: i16 = 256;
/// On one page.
const PAGE_LINES: usize = 13;
/// On one at the foot of the ending's picture.
const CAPTION_LINES: usize = 4;

/// Puts lines on pages, and keeps those of one.
struct Paginator<'t> {
    /// The lines on a full page, and those before the page that is kept.
    page_lines: usize,
    skipped: usize,
    lines: [&'t str; PAGE_LINES],
    /// The lines on all pages.
    total: usize,
    /// The line from which all are objectives.
    first_objective: usize,
}

impl<'t> Paginator<'t> {
    fn new(page: usize, page_lines: usize) -> Self {
        Self {
            page_lines,
            skipped: page * page_lines,
            lines: [""; PAGE_LINES],
            total: 0,
            first_objective: usize::MAX,
        }
    }

    /// Adds a paragraph, which takes a line even if it is empty.
    #[inline(never)]
    fn add(&mut self, text: &'t str) {
        for line in wrap(text, STORY_WIDTH).chain(text.is_empty().then_some("")) {
            if let Some(kept) = self.lines.get_mut(self.total.wrapping_sub(self.skipped)) {
                *kept = line;
            }
            self.total += 1;
        }
    }

    /// Adds a level's story, and then its objectives.
    fn add_intro(&mut self, engine: &Engine<'t>) {
        if !engine.intro().is_empty() {
            self.add(engine.intro());
        }
        for (objective, _) in engine.game.objectives() {
            if self.first_objective == usize::MAX {
                if self.total > 0 {
                    self.add("");
                }
                self.first_objective = self.total;
            }
            self.add(objective);
        }
    }

    fn pages(&self) -> usize {
        self.total.div_ceil(self.page_lines)
    }

    fn page(&self) -> &[&'t str] {
        &self.lines[..self.total.saturating_sub(self.skipped).min(self.page_lines)]
    }
}

/// Whether the intro has anything to read but the level's name.
pub(super) fn has_intro(engine: &Engine) -> bool {
    !engine.intro().is_empty() || engine.game.objectives().next().is_some()
}

impl Menu {
    /// Whether a picture takes the place of the world behind the ending.
    pub(super) fn shows_ending_picture(&self, engine: &Engine) -> bool {
        self.page == Page::Ending && engine.game.pack.interface.has_ending_picture()
    }

    #[inline(never)]
    fn story<'e>(&self, engine: &Engine<'e>) -> Paginator<'e> {
        let lines = if self.shows_ending_picture(engine) { CAPTION_LINES } else { PAGE_LINES };
        let mut story = Paginator::new(self.cursor, lines);
        match (self.page, engine.ending()) {
            (Page::Intro, _) => story.add_intro(engine),
            (Page::Ending, "") => story.add("The last level is behind you."),
            (Page::Ending, ending) => story.add(ending),
            _ => {}
        }
        story
    }

    /// With the page that the cursor is on, if `earlier_pages` come before them.
    #[inline(never)]
    fn credits<'e>(&self, engine: &Engine<'e>, earlier_pages: usize) -> Paginator<'e> {
        let mut credits = Paginator::new(self.cursor.saturating_sub(earlier_pages), PAGE_LINES);
        if self.page != Page::Intro {
            engine.game.pack.interface.credits().for_each(|line| credits.add(line));
        }
        credits
    }

    #[inline(never)]
    pub(super) fn story_goes_on(&self, engine: &Engine) -> bool {
        self.cursor + 1 < self.story(engine).pages() + self.credits(engine, 0).pages()
    }

    pub(super) fn lay_out_story<'a, 'e: 'a>(
        &self,
        engine: &Engine<'e>,
        layout: &mut PageLayout<'a>,
    ) {
        let advice = match self.page {
            _ if self.story_goes_on(engine) => {
                self.by_device("Enter turns the page", "A turns the page")
            }
            Page::Intro => self.by_device("Enter begins", "A begins"),
            Page::Ending => self
                .by_device("Thank you for playing. Press Enter", "Thank you for playing. Press A"),
            _ => self.by_device("Press Enter", "Press A"),
        };
        let mut text = self.story(engine);
        let is_credits = self.page != Page::Intro && self.cursor >= text.pages();
        if is_credits {
            text = self.credits(engine, text.pages());
        }
        let lines = text.page();
        let height = lines.len() as i16 * LINE_HEIGHT + 22;
        let is_caption = !is_credits && self.shows_ending_picture(engine);
        let top;
        if is_caption {
            let area = Area { top: Area::SCREEN.bottom - height, ..Area::SCREEN };
            layout.add(DrawCommand::Veil { area });
            layout.centred(area.bottom - 13, Ink::Accent, advice);
            top = area.top + 5;
        } else {
            // The plate is as tall as its page needs.
            let height = HEADER + height;
            let panel =
                Area::sized(20, (Area::SCREEN.bottom - height) / 2, STORY_WIDTH + 24, height);
            let title = match self.page {
                Page::Intro => engine.name(),
                _ if is_credits => "Credits",
                _ => "The End",
            };
            layout.veil_around(panel, false);
            layout.window(panel, Ink::Accent, title);
            top = panel.top + HEADER + 2;
            layout.footer(panel, advice);
        }
        for (number, line) in (0..).zip(lines).filter(|(_, line)| !line.is_empty()) {
            let top = top + LINE_HEIGHT * number as i16;
            if is_credits || is_caption {
                layout.centred(top, Ink::Text, line);
            } else if text.skipped + number >= text.first_objective {
                layout.block(Area::sized(34, top + 2, 3, 3), Ink::Accent);
                layout.text(42, top, Ink::Accent, line);
            } else {
                layout.text(32, top, Ink::Text, line);
            }
        }
    }
}
