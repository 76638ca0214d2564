//! Lays out the pages that only tell: the title, the story, the tally and short messages.

use super::Menu;
use super::draw::Stale;
use super::layout::{HEADER, PageLayout, Time};
use super::pages::{LARGE_PITCH, Page};
use super::text_limits::TITLE_WIDTH;
use crate::Engine;
use crate::draw::{Area, DrawCommand, Ink, LINE_HEIGHT, text_width, wrap};
use crate::pack::records::{Cue, Phrase, TALLY_ROWS};

/// The tally shows a row at a time, each for so many tics.
const ROW_TICS: u32 = 24;

const STORY_WIDTH: i16 = 256;
/// On one page.
const STORY_LINES: usize = 13;

impl Menu {
    pub(super) fn lay_out<'a, 'e: 'a>(&'a self, engine: &Engine<'e>, layout: &mut PageLayout<'a>) {
        let panel = self.panel().unwrap_or(Area::SCREEN);
        let inside = Area { top: panel.top + HEADER + 2, ..panel.grown(-10) };
        // The options show the view as it will be, and a pause leaves the game in sight.
        if self.panel().is_some() && !matches!(self.page, Page::Options | Page::Paused) {
            layout.veil_around(panel, self.page.hides_the_world());
        }
        match self.page {
            Page::Title if self.shows_title_picture() => {}
            Page::Title => {
                self.lay_out_logo(22, layout);
                layout.title(
                    164,
                    320,
                    Ink::Text,
                    self.by_device("Press any key", "Press any button"),
                );
            }
            Page::Main => {
                if self.has_room_for_logo() {
                    self.lay_out_logo(4, layout);
                }
                self.lay_out_list(&engine.game, panel, layout);
            }
            Page::Intro => self.lay_out_story(
                engine,
                engine.name(),
                self.by_device("Enter begins", "A begins"),
                layout,
            ),
            Page::Ending => {
                self.lay_out_story(
                    engine,
                    "The End",
                    self.by_device(
                        "Thank you for playing. Press Enter",
                        "Thank you for playing. Press A",
                    ),
                    layout,
                );
            }
            Page::Tally => self.lay_out_tally(engine, panel, layout),
            Page::Help(number) => {
                self.lay_out_help(&engine.game.pack.interface, number, panel, layout);
            }
            Page::Paused => {
                layout.plate(panel);
                layout.title(panel.top + 6, 320, Ink::Accent, "Paused");
                layout.footer(panel, self.by_device("Esc plays on", "A plays on"));
            }
            Page::Binding(action) => {
                layout.window(panel, Ink::Accent, action.label());
                layout.centred(
                    inside.top + 2,
                    Ink::Text,
                    self.by_device(
                        "Press a key or a mouse button",
                        "Press a button or push a stick",
                    ),
                );
                layout.footer(
                    panel,
                    self.by_device("Esc leaves it as it is", "Start leaves it as it is"),
                );
            }
            Page::Refusal => {
                layout.window(panel, Ink::Warning, "That cannot be done");
                layout.paragraph(
                    Area { bottom: panel.bottom - 16, ..inside },
                    Ink::Text,
                    self.cause.as_str(),
                );
                layout.footer(panel, self.by_device("Press Enter", "Press A"));
            }
            _ => self.lay_out_list(&engine.game, panel, layout),
        }
    }

    fn lay_out_logo<'a>(&'a self, top: i16, layout: &mut PageLayout<'a>) {
        match self.title.as_str() {
            "" => layout.add(DrawCommand::Logo { left: 40, top }),
            // The picture has the name already.
            _ if self.shows_title_picture() => {}
            title => {
                layout.plate(Area::sized(24, top + 14, 272, 32));
                layout.title(top + 23, TITLE_WIDTH, Ink::Accent, title);
            }
        }
    }

    /// Tics until the tally shows all of its rows.
    pub(super) fn tally_tics(&self) -> u32 {
        ROW_TICS * u32::from(self.interface.tally_rows)
    }

    pub(super) fn count_up(&mut self, engine: &mut Engine) {
        if self.age <= self.tally_tics() && self.age.is_multiple_of(ROW_TICS) {
            engine.game.cue(Cue::MenuMove);
            self.invalidate(Stale::Panel);
        }
    }

    fn lay_out_tally<'a, 'e: 'a>(
        &self,
        engine: &Engine<'e>,
        panel: Area,
        layout: &mut PageLayout<'a>,
    ) {
        let tally = engine.tally();
        layout.window(panel, Ink::Accent, engine.name());
        let mut part = |found: u32, all: u32| {
            (layout.format(format_args!("{found} / {all}")), all > 0 && found >= all)
        };
        let (kills, treasure, secrets) = (
            part(tally.kills, tally.monsters),
            part(tally.treasure, tally.treasures),
            part(tally.secrets_found, tally.secrets),
        );
        let alarms = layout.format(format_args!("{}", tally.alarms));
        // Each has its value, and whether that cannot be bettered.
        let rows: [_; TALLY_ROWS] = [
            (layout.format(format_args!("{}", Time(tally.tics))), false),
            kills,
            treasure,
            secrets,
            if tally.alarms == 0 { ("None", true) } else { (alarms, false) },
            (layout.format(format_args!("{}", tally.score)), false),
        ];
        let mut row = 0;
        for (index, &(value, is_best)) in rows.iter().enumerate() {
            let label = engine.game.pack.interface.phrase(Phrase::Tally, index);
            if label.is_empty() {
                continue;
            }
            let top = panel.top + HEADER + 2 + LARGE_PITCH * row;
            row += 1;
            layout.heading(panel.left + 14, top, Ink::Text, label);
            if self.age / ROW_TICS >= row as u32 {
                let ink = if is_best { Ink::Accent } else { Ink::Text };
                layout.heading(panel.right - 14 - 2 * text_width(value), top, ink, value);
            }
        }
        layout.footer(
            panel,
            self.by_device("Level complete. Press Enter", "Level complete. Press A"),
        );
    }

    fn story<'e>(&self, engine: &Engine<'e>) -> &'e str {
        match (self.page, engine.ending()) {
            (Page::Intro, _) => engine.intro(),
            (_, "") => "The last level is behind you.",
            (_, ending) => ending,
        }
    }

    /// How many lines of the story are on this page and those after it.
    #[inline(never)]
    fn story_lines_left(&self, engine: &Engine) -> usize {
        wrap(self.story(engine), STORY_WIDTH).count().saturating_sub(STORY_LINES * self.cursor)
    }

    pub(super) fn story_goes_on(&self, engine: &Engine) -> bool {
        self.story_lines_left(engine) > STORY_LINES
    }

    /// A plate that is as tall as its page of the story needs. The last page has `advice`.
    fn lay_out_story<'a, 'e: 'a>(
        &self,
        engine: &Engine<'e>,
        title: &'a str,
        advice: &'a str,
        layout: &mut PageLayout<'a>,
    ) {
        let lines = self.story_lines_left(engine).min(STORY_LINES) as i16;
        let height = HEADER + lines * LINE_HEIGHT + 22;
        let panel = Area::sized(20, (Area::SCREEN.bottom - height) / 2, STORY_WIDTH + 24, height);
        layout.veil_around(panel, false);
        layout.window(panel, Ink::Accent, title);
        for (number, line) in wrap(self.story(engine), STORY_WIDTH).enumerate() {
            if number / STORY_LINES == self.cursor {
                let top = panel.top + HEADER + 2 + (number % STORY_LINES) as i16 * LINE_HEIGHT;
                layout.text(panel.left + 12, top, Ink::Text, line);
            }
        }
        layout.footer(
            panel,
            if self.story_goes_on(engine) {
                self.by_device("Enter turns the page", "A turns the page")
            } else {
                advice
            },
        );
    }
}
