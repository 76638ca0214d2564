//! What each key does on each page.

use super::draw::Stale;
use super::options::Setting;
use super::pages::{Item, KEY_ROWS, Page};
use super::{Menu, Request, help};
use crate::Engine;
use crate::draw::Area;
use crate::pack::records::Cue;
use crate::shell::action::Action;
use crate::shell::slot::SlotContents;

/// A page that comes by itself ignores keys for so many tics, since those were meant for the game.
const GRACE_TICS: u32 = 20;

/// A key, by what it means in a menu.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuKey {
    Up,
    Down,
    Left,
    Right,
    /// Enter.
    Choose,
    /// Escape, which also opens the menu.
    Back,
    /// Takes the keys from an action.
    Clear,
    /// Opens the help.
    Help,
    /// Pauses, or plays on.
    Pause,
    /// From the main menu, quits.
    Quit,
    /// Any other.
    Other,
}

impl MenuKey {
    /// Whether holding it down presses it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Up | Self::Down | Self::Left | Self::Right)
    }
}

impl Menu {
    /// The action that waits for a key. The shell binds the next, and presses [`MenuKey::Back`].
    pub fn binding(&self) -> Option<Action> {
        if let Page::Binding(action) = self.page { Some(action) } else { None }
    }

    /// Moves the cursor to a pixel of the screen. Says whether a click there should choose.
    pub fn point(&mut self, x: i16, y: i16, engine: &mut Engine) -> bool {
        let pixel =
            Area { left: x, top: y, right: x.saturating_add(1), bottom: y.saturating_add(1) };
        let count = self.items().count();
        let found = (0..count).find(|&index| self.place(index).within(pixel).is_some());
        if let Some(index) = found.filter(|_| self.next.is_none()) {
            self.move_to(index, engine);
        }
        found.is_some() || count == 0
    }

    /// Acts on a key.
    pub fn press(&mut self, key: MenuKey, engine: &mut Engine) -> Option<Request> {
        self.follow_pack(engine);
        let is_sudden =
            matches!(self.page, Page::Dead | Page::Tally | Page::Ending) && self.age < GRACE_TICS;
        if self.next.is_some() || is_sudden {
            return None;
        }
        let before = (self.page, self.depth);
        let request = self.act(key, engine);
        if self.depth < before.1 {
            engine.game.cue(Cue::MenuBack);
        } else if self.page != before.0 || request.is_some() {
            engine.game.cue(Cue::MenuChoose);
        }
        request
    }

    fn act(&mut self, key: MenuKey, engine: &mut Engine) -> Option<Request> {
        match (self.page, key) {
            (Page::Play | Page::Paused, MenuKey::Pause) => _ = self.pause(self.page == Page::Play),
            (Page::Play | Page::Title | Page::Main, MenuKey::Help) => self.open(Page::Help(0)),
            (Page::Title | Page::Main | Page::Paused | Page::Machine, MenuKey::Quit) => {
                return self.enter(Page::Quit);
            }
            (Page::Play | Page::Dead | Page::Tally, MenuKey::Back) | (Page::Title, _) => {
                self.open(Page::Main);
            }
            (Page::Play, _) => {}
            (Page::Machine, MenuKey::Back) => {
                self.show(Page::Title);
                return Some(Request::KeepSettings);
            }
            (Page::Intro | Page::Ending | Page::Credits, MenuKey::Choose)
                if self.story_goes_on(engine) =>
            {
                self.cursor += 1;
                self.refresh();
            }
            (Page::Intro, MenuKey::Choose | MenuKey::Back) => self.show(Page::Play),
            (Page::Tally, MenuKey::Choose) if self.age < self.tally_tics() => {
                self.age = self.tally_tics();
                self.invalidate(Stale::Panel);
            }
            (Page::Tally, MenuKey::Choose) => return Some(Request::NextLevel),
            (Page::Ending, MenuKey::Choose | MenuKey::Back) => return Some(Request::Title),
            (_, MenuKey::Back)
            | (Page::Refusal | Page::Paused | Page::Credits, MenuKey::Choose) => self.go_back(),
            (Page::Help(layout), _) => self.turn_help(layout, key),
            (Page::Quit, MenuKey::Quit) => return Some(Request::Quit),
            _ => return self.act_on(self.item(self.cursor)?, key, engine),
        }
        None
    }

    fn turn_help(&mut self, layout: u8, key: MenuKey) {
        let next = match key {
            MenuKey::Left | MenuKey::Up => layout.saturating_sub(1),
            MenuKey::Right | MenuKey::Down => (layout + 1).min(self.help_sheets() - 1),
            MenuKey::Choose if layout + 1 == self.help_sheets() => return self.go_back(),
            MenuKey::Choose => layout + 1,
            _ => layout,
        };
        self.page = Page::Help(next);
        self.invalidate(Stale::Panel);
    }

    pub(super) fn help_sheets(&self) -> u8 {
        help::OWN_SHEETS + u8::from(!self.commands.is_empty())
    }

    fn act_on(&mut self, item: Item, key: MenuKey, engine: &mut Engine) -> Option<Request> {
        let count = self.items().count();
        let step = match (item, key) {
            (_, MenuKey::Choose) => return self.choose(item),
            (Item::Setting(setting), MenuKey::Left | MenuKey::Right) => {
                self.settings.step(setting, key == MenuKey::Right);
                return self.changed(setting);
            }
            (Item::Action(action), MenuKey::Clear) => return Some(Request::Unbind(action)),
            (Item::Machine(_), MenuKey::Left | MenuKey::Right) | (_, MenuKey::Down) => 1,
            (_, MenuKey::Left | MenuKey::Right) if self.page == Page::Keys => {
                // The second column is the shorter.
                if self.cursor < KEY_ROWS {
                    KEY_ROWS.min(count - 1 - self.cursor)
                } else {
                    count - KEY_ROWS
                }
            }
            (_, MenuKey::Up) => count - 1,
            _ => 0,
        };
        self.move_to((self.cursor + step) % count, engine);
        None
    }

    fn move_to(&mut self, index: usize, engine: &mut Engine) {
        if core::mem::replace(&mut self.cursor, index) != index {
            engine.game.cue(Cue::MenuMove);
            self.invalidate(Stale::Panel);
        }
    }

    fn changed(&mut self, setting: Setting) -> Option<Request> {
        use Setting::{Brightness, Floors, Machine, Rays, View};
        let is_of_the_view = matches!(setting, Machine | View | Rays | Floors | Brightness);
        self.invalidate(if is_of_the_view { Stale::All } else { Stale::Panel });
        Some(Request::KeepSettings)
    }

    fn choose(&mut self, item: Item) -> Option<Request> {
        match (item, self.page) {
            (Item::Machine(machine), _) => {
                self.settings.machine = machine;
                self.show(Page::Title);
                return Some(Request::KeepSettings);
            }
            (Item::Page(_, Page::Skill), _) => self.offer_new_game(0),
            (Item::Level(map), _) => self.offer_new_game(map),
            (Item::MoreLevels(map), _) => return Some(Request::ListLevels(map)),
            (Item::LatestSave(slot), _) => return Some(Request::Load(slot.into())),
            (Item::Hosts(_), _) => return Some(Request::HostsLine),
            (Item::Page(_, page), _) => return self.enter(page),
            (Item::Back(_), _) => self.go_back(),
            (Item::Confirm(_), Page::Overwrite(slot)) => {
                self.go_back();
                return Some(Request::Save(slot.into()));
            }
            (Item::Confirm(_), Page::Abandon) => {
                self.go_back();
                self.open_new_game();
            }
            (Item::Confirm(_), Page::Outdated(slot)) => {
                return Some(Request::BeginSaved(slot.into()));
            }
            (Item::Confirm(_), Page::Dead) => return Some(Request::Restart),
            (Item::Confirm(_), _) => return Some(Request::Quit),
            (Item::Episode(episode), _) => {
                self.first_map = self.interface.first_maps[usize::from(episode)];
                self.open(Page::Skill);
            }
            (Item::Skill(skill), _) => {
                self.settings.skill = skill;
                return Some(Request::NewGame(self.first_map, skill));
            }
            (Item::Slot(slot), Page::Load) => return Some(Request::Load(slot)),
            (Item::Slot(slot), _) => match self.slots[slot].0 {
                SlotContents::Empty => return Some(Request::Save(slot)),
                _ => self.open(Page::Overwrite(slot as u8)),
            },
            (Item::Setting(setting), _) => {
                self.settings.cycle(setting);
                return self.changed(setting);
            }
            (Item::Action(action), _) => self.open(Page::Binding(action)),
            (Item::DefaultKeys, _) => return Some(Request::DefaultKeys),
        }
        None
    }

    /// It asks first, if that would end a game.
    fn offer_new_game(&mut self, first_map: u16) {
        self.first_map = first_map;
        if self.can_save { self.open(Page::Abandon) } else { self.open_new_game() }
    }

    fn open_new_game(&mut self) {
        let has_a_choice = self.interface.episodes > 0 && self.page != Page::Levels;
        self.open(if has_a_choice { Page::Episode } else { Page::Skill });
    }

    fn enter(&mut self, page: Page) -> Option<Request> {
        // With no game there is nothing to lose, and so nothing to ask.
        if page == Page::Quit && !self.has_game {
            return Some(Request::Quit);
        }
        self.open(page);
        match page {
            Page::Save | Page::Load => Some(Request::ListSlots),
            Page::Levels => Some(Request::ListLevels(0)),
            _ => None,
        }
    }
}
