//! Lays out the help, which names the keys that are really bound.

use super::Menu;
use super::layout::{HEADER, PageLayout, fitted};
use super::pages::KEY_ROWS;
use crate::draw::{Area, Ink, text_width};
use crate::shell::action::Action;

/// Stealth and the keys. The front end's commands follow.
pub(super) const OWN_SHEETS: u8 = 2;

/// From the left of a topic's name to its text.
const INDENT: i16 = 44;

impl Menu {
    pub(super) fn lay_out_help<'a>(&'a self, number: u8, panel: Area, layout: &mut PageLayout<'a>) {
        let inside = Area { top: panel.top + HEADER + 1, ..panel.grown(-9) };
        let title = ["Staying alive", "Your keys", "Your PC"][usize::from(number)];
        layout.window(panel, Ink::Accent, title);
        match number {
            0 => self.lay_out_stealth(inside, layout),
            1 => {
                table(
                    Action::ALL.map(|action| (self.keys(action), action.label())),
                    inside,
                    layout,
                );
            }
            _ => table(self.commands.iter().copied(), inside, layout),
        }
        let (number, count) = (number + 1, self.help_sheets());
        let advice =
            format_args!("Page {number} of {count}. Left and Right turn it, Esc goes back");
        let advice = layout.format(advice);
        layout.footer(panel, advice);
    }

    fn keys(&self, action: Action) -> &str {
        Some(self.key_names[action as usize].as_str())
            .filter(|names| !names.is_empty())
            .unwrap_or("no key")
    }

    fn lay_out_stealth<'a>(&'a self, inside: Area, layout: &mut PageLayout<'a>) {
        let [sneak, run, fire, operate, map] =
            [Action::Sneak, Action::Run, Action::Fire, Action::Use, Action::Map]
                .map(|action| self.keys(action).split(", ").next().unwrap_or_default());
        let noise = layout.format(format_args!(
            "Shots, doors and running ({run}) are heard, though a closed door muffles them. \
             Sneaking ({sneak}) makes no sound."
        ));
        let blade = layout.format(format_args!(
            "The knife is silent. Creep up from behind, and strike ({fire}) before he turns."
        ));
        let way = layout.format(format_args!(
            "Open doors, push loose walls and work the exit with {operate}. Lost? {map} shows \
             the map."
        ));
        let topics = [
            ("Sight", "A guard sees only what is ahead of him. Keep behind him, or behind a wall."),
            (
                "Light",
                "In the dark he must come close. The eye on the status bar opens as you step into the light.",
            ),
            ("Noise", noise),
            ("Alarm", "Once seen, get out of sight. They search where you were, and then give up."),
            ("Knife", blade),
            ("Way out", way),
        ];
        let mut top = inside.top;
        for (name, text) in topics {
            layout.text(inside.left, top, Ink::Accent, name);
            let area = Area { left: inside.left + INDENT, top, ..inside };
            top = layout.paragraph(area, Ink::Text, text) + 2;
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
        let left = area.left + (index / KEY_ROWS) as i16 * (width + 12);
        let top = area.top + 2 + (index % KEY_ROWS) as i16 * 13;
        layout.text(left, top, Ink::Text, effect);
        layout.ending_at(
            left + width,
            top,
            Ink::Accent,
            fitted(keys, width - text_width(effect) - 4),
        );
    }
}
