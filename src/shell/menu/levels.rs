//! The list of levels that have been reached, with the best rank in each.

use super::Menu;
use super::layout::{PageLayout, fitted};
use super::pages::{Item, LEVEL_ROWS};
use super::text_limits::SLOT_NAME_WIDTH;
use crate::draw::{Area, Ink};
use crate::pack::InterfaceSection;
use crate::shell::progress::ReachedLevel;

/// The page of the list that shows.
#[derive(Default)]
pub(super) struct LevelList {
    rows: [ReachedLevel; LEVEL_ROWS],
    count: usize,
    /// The map with which the next page begins, if there are several pages. They go round.
    next_page: Option<u16>,
}

impl LevelList {
    pub fn item(&self, index: usize) -> Option<Item> {
        match self.next_page {
            _ if index < self.count => Some(Item::Level(self.rows[index].map)),
            Some(map) if index == self.count => Some(Item::MoreLevels(map)),
            _ => None,
        }
    }

    /// The level with the map at this index.
    pub fn lay_out<'a>(
        &'a self,
        interface: &InterfaceSection<'a>,
        map: u16,
        line: Area,
        ink: Ink,
        layout: &mut PageLayout<'a>,
    ) {
        let Some(level) = self.rows.iter().find(|level| level.map == map) else { return };
        let number = layout.format(format_args!("{}", usize::from(map) + 1));
        layout.ending_at(line.left + 11, line.top, ink, number);
        layout.text(line.left + 17, line.top, ink, fitted(level.name.as_str(), SLOT_NAME_WIDTH));
        if let Some(rank) = level.best {
            layout.ending_at(line.right, line.top, Ink::Accent, interface.rank_name(rank as usize));
        }
    }
}

impl Menu {
    /// Empties the list of levels.
    pub fn forget_levels(&mut self) {
        (self.levels.count, self.levels.next_page) = (0, None);
        self.show(self.page);
    }

    /// Takes the next level that has been reached, for the page that begins with the map at index `first`.
    pub fn list_level(&mut self, level: ReachedLevel, first: u16) {
        let list = &mut self.levels;
        if level.map < first {
            list.next_page = Some(0);
        } else if let Some(row) = list.rows.get_mut(list.count) {
            *row = level;
            list.count += 1;
        } else if matches!(list.next_page, None | Some(0)) {
            list.next_page = Some(level.map);
        }
    }
}
