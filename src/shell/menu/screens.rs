//! Chooses each page's layout, and lays out the title and short messages.

use super::Menu;
use super::layout::{HEADER, PageLayout};
use super::pages::Page;
use super::text_limits::TITLE_WIDTH;
use crate::Engine;
use crate::draw::{Area, DrawCommand, Ink};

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
            Page::Intro | Page::Ending | Page::Credits => self.lay_out_story(engine, layout),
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
}
