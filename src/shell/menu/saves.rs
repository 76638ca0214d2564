//! The list of saved games, and the save that "Try again" goes back to.

use super::Menu;
use super::layout::{PageLayout, Time, fitted};
use super::pages::{Item, Page};
use super::text_limits::SLOT_NAME_WIDTH;
use crate::Engine;
use crate::draw::{Area, Ink, text_width};
use crate::pack::InterfaceSection;
use crate::pack::records::Phrase;
use crate::shell::slot::{AUTO_SLOT, QUICK_SLOT, SLOTS, Slot, SlotContents};

/// From the left of a slot's line to its level's name, and from its skill to the right of the line.
const NAME_INDENT: i16 = 30;
const DATE_WIDTH: i16 = 86;

/// The save that the player has made or loaded last, since the level was last begun from its start.
#[derive(Clone, Copy)]
pub(super) struct LatestSave {
    pub slot: u8,
    tics: u32,
}

impl Menu {
    /// Says what is in each slot.
    pub fn list_slots(&mut self, describe: &mut dyn FnMut(usize) -> Slot) {
        (0..SLOTS).for_each(|slot| self.slots[slot] = describe(slot));
        self.show(self.page);
    }

    /// Says that the game as it now is has been saved in a slot or loaded from one, or else has just begun.
    pub fn note_save(&mut self, slot: Option<usize>, engine: &Engine) {
        self.latest_save =
            slot.map(|slot| LatestSave { slot: slot as u8, tics: engine.game.tally.tics });
    }

    /// The slot with the latest date. Among equals it is the first, so the player's own come before the
    /// automatic one.
    pub(super) fn newest_slot(&self) -> usize {
        let date = |&slot: &usize| self.slots[slot].saved_game().map(|game| game.date);
        (0..SLOTS).rev().max_by_key(date).unwrap_or(QUICK_SLOT)
    }

    pub(super) fn lay_out_slot<'a>(
        &'a self,
        interface: &InterfaceSection<'a>,
        slot: usize,
        line: Area,
        ink: Ink,
        layout: &mut PageLayout<'a>,
    ) {
        let label = match slot {
            QUICK_SLOT => "Quick",
            AUTO_SLOT => "Auto",
            _ => layout.format(format_args!("{slot}")),
        };
        layout.text(line.left, line.top, ink, label);
        let (left, top) = (line.left + NAME_INDENT, line.top);
        let game = match &self.slots[slot].0 {
            SlotContents::Empty => {
                return layout.text(
                    left,
                    top,
                    if ink == Ink::Text { Ink::Edge } else { ink },
                    "empty",
                );
            }
            SlotContents::Damaged => {
                return layout.text(left, top, Ink::Warning, "cannot be loaded");
            }
            SlotContents::Game(game) => game,
        };
        let name = fitted(game.name.as_str(), SLOT_NAME_WIDTH);
        layout.text(left, top, ink, name);
        let mut right = line.right;
        if let Some(date) = game.date {
            let date = layout.format(format_args!("{date}"));
            layout.ending_at(right, top, ink, date);
            right -= DATE_WIDTH;
        }
        if let Some(skill) = game.skill {
            let number = usize::from(skill.number());
            let mut text = interface.phrase(Phrase::Skills, 2 * (number - 1));
            if left + text_width(name) + 6 + text_width(text) > right {
                text = layout.format(format_args!("{number}"));
            }
            layout.ending_at(right, top, ink, text);
        }
    }

    /// The footer of the lists of saves, and of the page that follows a death.
    pub(super) fn save_advice<'a>(&self, item: Item, layout: &mut PageLayout<'a>) -> &'a str {
        match (item, self.latest_save) {
            (Item::Slot(slot), _) => {
                let keys = match self.page {
                    Page::Save => {
                        self.by_device("Enter saves, Esc goes back", "A saves, B goes back")
                    }
                    _ => self.by_device("Enter loads, Esc goes back", "A loads, B goes back"),
                };
                self.slots[slot].saved_game().map_or(keys, |game| {
                    layout.format(format_args!("{} into the level. {keys}", Time(game.tics)))
                })
            }
            (Item::LatestSave(_), Some(save)) => {
                layout.format(format_args!("From your latest save, at {}", Time(save.tics)))
            }
            (Item::Confirm(_), _) => "From the start of the level",
            _ => "",
        }
    }
}
