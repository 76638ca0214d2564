//! The pages: what each offers, and where on the screen.

use super::Menu;
use super::layout::HEADER;
use super::options::Setting;
use super::text_limits::TALLY_WIDTH;
use crate::draw::{Area, LINE_HEIGHT};
use crate::shell::action::Action;
use crate::shell::settings::Machine;
use crate::shell::slot::{AUTO_SLOT, QUICK_SLOT, SLOTS, Slot};
use crate::{Skill, ViewSize};

/// Levels on one page of the list.
pub(super) const LEVEL_ROWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Page {
    Machine,
    Title,
    Main,
    /// Asks before a new game ends the one in play.
    Abandon,
    Episode,
    Skill,
    Save,
    Overwrite(u8),
    Load,
    /// Offers the start of the level of a save that cannot be loaded.
    Outdated(u8),
    /// Those that have been reached.
    Levels,
    Options,
    Keys,
    /// Waits for a key to bind.
    Binding(Action),
    Help(u8),
    Credits,
    Quit,
    Refusal,
    Intro,
    Play,
    Paused,
    Dead,
    Tally,
    Ending,
}

impl Page {
    /// Whether it leaves so little of the world in sight that drawing that would be a waste.
    pub fn hides_the_world(self) -> bool {
        matches!(self, Self::Machine | Self::Keys | Self::Help(_))
    }
}

/// Something that the cursor can rest on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Item {
    Machine(Machine),
    /// Leads to another page.
    Page(&'static str, Page),
    /// Leads to the page before.
    Back(&'static str),
    /// Does what the page asks about.
    Confirm(&'static str),
    /// The host's own line of the main menu.
    Hosts(&'static str),
    /// Loads this slot, after a death.
    LatestSave(u8),
    /// The map at this index.
    Level(u16),
    /// Leads to the page of levels that begins with the map at this index.
    MoreLevels(u16),
    Episode(u8),
    Skill(Skill),
    Slot(usize),
    Setting(Setting),
    Action(Action),
    DefaultKeys,
}

const LOAD: Item = Item::Page("Load game", Page::Load);

const MAIN: [Item; 10] = [
    Item::Back("Resume"),
    Item::Page("New game", Page::Skill),
    Item::Page("Save game", Page::Save),
    LOAD,
    Item::Page("Levels", Page::Levels),
    Item::Hosts(""),
    Item::Page("Options", Page::Options),
    Item::Page("Help", Page::Help(0)),
    Item::Page("Credits", Page::Credits),
    Item::Page("Quit", Page::Quit),
];

/// Rows in each of the two columns of keys.
pub(super) const KEY_ROWS: usize = 11;

/// The most lines that the main menu has under the logo.
const LINES_UNDER_LOGO: usize = 8;

const MAIN_PITCH: i16 = 17;
/// From one episode, skill or row of the tally to the next.
pub(super) const LARGE_PITCH: i16 = 19;

const fn centred(width: i16, top: i16, height: i16) -> Area {
    Area::sized((Area::SCREEN.right - width) / 2, top, width, height)
}

/// In the middle of the screen, with room for so many large rows and `margins` more.
const fn centred_list(width: i16, margins: i16, rows: u8) -> Area {
    let height = margins + LARGE_PITCH * rows as i16;
    centred(width, (Area::SCREEN.bottom - height) / 2, height)
}

impl Menu {
    pub(super) fn item(&self, index: usize) -> Option<Item> {
        let among = |items: &[Item]| items.get(index).copied();
        match self.page {
            Page::Machine => among(&[Machine::Fast286, Machine::Turbo].map(Item::Machine)),
            Page::Main => {
                let offered = |item| match item {
                    Item::Back(_) | Item::Page(_, Page::Save) if !self.can_save => None,
                    Item::Page(_, Page::Levels) if !self.offers_levels => None,
                    Item::Page(_, Page::Credits) if !self.has_credits => None,
                    Item::Hosts(_) => self.hosts_line.map(Item::Hosts),
                    _ => Some(item),
                };
                MAIN.into_iter().filter_map(offered).nth(index)
            }
            Page::Episode => (0..self.interface.episodes).nth(index).map(Item::Episode),
            Page::Skill => Skill::new(u8::try_from(index + 1).ok()?).map(Item::Skill),
            Page::Save => (QUICK_SLOT + 1..AUTO_SLOT).nth(index).map(Item::Slot),
            Page::Load => (0..SLOTS).nth(index).map(Item::Slot),
            Page::Levels => self.levels.item(index),
            Page::Options => {
                let is_offered = |setting: &Setting| match setting {
                    Setting::Machine | Setting::ScanLines => self.offers_machines,
                    Setting::FullScreen => self.offers_full_screen,
                    Setting::Music => !self.has_pc_speaker,
                    _ => true,
                };
                let settings = Setting::ALL.into_iter().filter(is_offered);
                #[cfg(feature = "gamepad")]
                let settings = settings.map(|setting| match setting {
                    Setting::MouseSpeed if self.uses_gamepad() => Setting::StickSpeed,
                    _ => setting,
                });
                let keys = Item::Page(self.by_device("Keys...", "Buttons..."), Page::Keys);
                settings.map(Item::Setting).chain([keys]).nth(index)
            }
            Page::Keys => {
                Action::LISTED.into_iter().map(Item::Action).chain([Item::DefaultKeys]).nth(index)
            }
            Page::Overwrite(_) => among(&[Item::Confirm("Replace it"), Item::Back("Keep it")]),
            Page::Outdated(_) => among(&[Item::Confirm("Start it afresh"), Item::Back("Go back")]),
            Page::Abandon => among(&[Item::Confirm("New game"), Item::Back("Play on")]),
            Page::Quit => among(&[Item::Confirm("Quit"), Item::Back("Stay")]),
            Page::Dead => {
                let main = Item::Page("Main menu", Page::Main);
                match self.latest_save {
                    Some(save) => {
                        among(&[Item::LatestSave(save.slot), Item::Confirm("Restart"), LOAD, main])
                    }
                    None => among(&[Item::Confirm("Try again"), LOAD, main]),
                }
            }
            _ => None,
        }
    }

    pub(super) fn items(&self) -> impl Iterator<Item = Item> {
        (0..).map_while(|index| self.item(index))
    }

    pub(super) fn first_cursor(&self) -> usize {
        let is_first = |item| match item {
            Item::Machine(machine) => machine == self.settings.machine,
            Item::Skill(skill) => skill == self.settings.skill,
            Item::Slot(slot) if self.page == Page::Load => slot == self.newest_slot(),
            Item::Slot(slot) => self.slots[slot] == Slot::EMPTY,
            _ => true,
        };
        self.items().position(is_first).unwrap_or(0)
    }

    /// Whether the main menu leaves room for the logo.
    pub(super) fn has_room_for_logo(&self) -> bool {
        self.item(LINES_UNDER_LOGO).is_none()
    }

    /// From one line of the main menu to the next. They close up if that keeps the logo.
    fn main_pitch(&self) -> i16 {
        MAIN_PITCH - i16::from(self.items().count() == LINES_UNDER_LOGO)
    }

    /// From one line of the options to the next. They close up when there are many.
    fn options_pitch(&self) -> i16 {
        if self.item(10).is_none() { 12 } else { LINE_HEIGHT }
    }

    /// The page's opaque part. All that changes while the page shows is inside it.
    pub(super) fn panel(&self) -> Option<Area> {
        Some(match self.page {
            Page::Machine => centred(296, 10, 180),
            Page::Main => {
                let height = self.items().count() as i16 * self.main_pitch() + 8;
                let spare = Area::SCREEN.bottom - height;
                let top = if self.has_room_for_logo() { 63 + (spare - 63) / 3 } else { spare / 2 };
                centred(148, top, height)
            }
            Page::Episode => centred_list(304, HEADER + 6, self.interface.episodes),
            Page::Skill => centred(232, 38, 124),
            Page::Save => centred(308, 32, 136),
            Page::Load => centred(308, 20, 160),
            Page::Levels => centred(272, 20, HEADER + 12 * (LEVEL_ROWS as i16 + 1) + 23),
            Page::Options => {
                let height = 46 + self.options_pitch() * self.items().count() as i16;
                // A list moves up, if it can then stay clear of the status bar.
                let spare = ViewSize::LARGEST_WITH_BAR.height() as i16 - height;
                centred(232, if spare < 0 { 7 } else { (spare / 2).min(7) }, height)
            }
            Page::Keys => centred(308, 10, 180),
            Page::Help(_) => centred(308, 9, 182),
            Page::Binding(_) => centred(200, 64, 64),
            Page::Overwrite(_) | Page::Abandon | Page::Quit => centred(216, 54, 86),
            Page::Outdated(_) => centred(272, 54, 86),
            Page::Refusal => centred(272, 48, 100),
            Page::Dead => {
                let height = HEADER + MAIN_PITCH * self.items().count() as i16 + 20;
                centred(184, (Area::SCREEN.bottom - height) / 2, height)
            }
            Page::Paused => centred(128, 64, 40),
            Page::Tally if self.is_ranked => centred(TALLY_WIDTH, 18, 164),
            Page::Tally => centred_list(TALLY_WIDTH, 46, self.interface.tally_rows),
            Page::Title | Page::Intro | Page::Ending | Page::Credits | Page::Play => return None,
        })
    }

    /// Where the item with this index is.
    pub(super) fn place(&self, index: usize) -> Area {
        let panel = self.panel().unwrap_or(Area::SCREEN);
        let (columns, rows, top, pitch) = match self.page {
            Page::Machine => (2, 1, HEADER + 2, 130),
            Page::Keys => (2, KEY_ROWS, HEADER, 12),
            Page::Main => (1, usize::MAX, 4, self.main_pitch()),
            Page::Episode | Page::Skill => (1, usize::MAX, HEADER, LARGE_PITCH),
            Page::Options => (1, usize::MAX, HEADER - 2, self.options_pitch()),
            Page::Save | Page::Load | Page::Levels => (1, usize::MAX, HEADER, 12),
            _ => (1, usize::MAX, HEADER, MAIN_PITCH),
        };
        let width = (panel.right - panel.left - 10) / columns;
        let left = panel.left + 5 + (index / rows) as i16 * width;
        let top = panel.top + top + (index % rows) as i16 * pitch;
        Area { left, top, right: left + width, bottom: top + pitch }
    }
}
