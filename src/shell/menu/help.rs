//! Lays out the help, which names the keys that are really bound.

use super::Menu;
use super::layout::{HEADER, PageLayout, fitted};
use super::text_limits::{TOPIC_GAP, TOPIC_INDENT};
use crate::draw::{Area, Ink, TextBuffer, text_width};
use crate::pack::InterfaceSection;
use crate::pack::records::Phrase;
use crate::shell::action::Action;
use crate::ui::messages::fill_in_keys;

/// The game's topics and the keys. The front end's commands follow.
pub(super) const OWN_SHEETS: u8 = 2;

/// Rows in each of the two columns of keys.
const TABLE_ROWS: usize = 10;

impl Menu {
    pub(super) fn lay_out_help<'a>(
        &'a self,
        interface: &InterfaceSection<'a>,
        number: u8,
        panel: Area,
        layout: &mut PageLayout<'a>,
    ) {
        let inside = Area { top: panel.top + HEADER + 1, ..panel.grown(-9) };
        let title = [
            interface.phrase(Phrase::HelpHeading, 0),
            self.by_device("Your keys", "Your buttons"),
            "Your PC",
        ][usize::from(number)];
        layout.window(panel, Ink::Accent, title);
        match number {
            0 => self.lay_out_topics(interface, inside, layout),
            1 => {
                table(
                    Action::LISTED.map(|action| (self.keys(action), action.label())),
                    inside,
                    layout,
                );
            }
            _ => table(self.commands.iter().copied(), inside, layout),
        }
        let (number, count) = (number + 1, self.help_sheets());
        let advice = if self.uses_gamepad() {
            layout.format(format_args!(
                "Page {number} of {count}. Left and Right turn it, B goes back"
            ))
        } else {
            layout.format(format_args!(
                "Page {number} of {count}. Left and Right turn it, Esc goes back"
            ))
        };
        layout.footer(panel, advice);
    }

    fn keys(&self, action: Action) -> &str {
        Some(self.key_names[action as usize].as_str())
            .filter(|names| !names.is_empty())
            .unwrap_or(self.by_device("no key", "none"))
    }

    fn lay_out_topics<'a>(
        &self,
        interface: &InterfaceSection<'a>,
        inside: Area,
        layout: &mut PageLayout<'a>,
    ) {
        let keys =
            Action::HINTED.map(|action| self.keys(action).split(", ").next().unwrap_or_default());
        let mut top = inside.top;
        for topic in 0..usize::from(interface.config.topics) {
            layout.text(inside.left, top, Ink::Accent, interface.phrase(Phrase::Topics, 2 * topic));
            let mut text = interface.phrase(Phrase::Topics, 2 * topic + 1);
            if text.as_bytes().contains(&b'{') {
                let mut filled = TextBuffer::new();
                fill_in_keys(text, keys, &mut filled);
                text = layout.format(format_args!("{}", filled.as_str()));
            }
            let area = Area { left: inside.left + TOPIC_INDENT, top, ..inside };
            top = layout.paragraph(area, Ink::Text, text) + TOPIC_GAP;
        }
    }
}

/// Keys and what they do, in two columns.
fn table<'a>(
    rows: impl IntoIterator<Item = (&'a str, &'a str)>,
    area: Area,
    layout: &mut PageLayout<'a>,
) {
    let width = (area.right - area.left - 12) / 2;
    for (index, (keys, effect)) in rows.into_iter().enumerate() {
        let left = area.left + (index / TABLE_ROWS) as i16 * (width + 12);
        let top = area.top + 2 + (index % TABLE_ROWS) as i16 * 13;
        layout.text(left, top, Ink::Text, effect);
        layout.ending_at(
            left + width,
            top,
            Ink::Accent,
            fitted(keys, width - text_width(effect) - 4),
        );
    }
}
