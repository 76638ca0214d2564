//! Sends each key to the menu, to the game or on to the session.

use mode13::internals::menu::{Action, MenuKey, QUICK_SLOT, Request};
use mode13::internals::set_key_names;
use winit::keyboard::KeyCode;

use super::Game;
use crate::keys::{Command, Control, Layout, Press, command, menu_key};

/// These begin a chord, such as Alt+Enter, so they are not "any key".
const MODIFIERS: [&str; 4] = ["Alt", "Ctrl", "Shift", "Super"];

impl Game {
    /// Returns a command that is not the game's to obey.
    pub fn press(&mut self, press: Press) -> Option<Command> {
        if self.layout.learn(press) {
            self.name_keys();
        }
        if let Some(action) = self.menu.binding() {
            self.bind(action, press);
            return None;
        }
        let place = press.control.place();
        let is_escape = press.control == Control::Key(KeyCode::Escape);
        // No settings file may take away the way to the menu.
        let action = self.settings.keys.action(&place).filter(|_| !is_escape);
        let is_in_play = self.menu.is_in_play();
        if let Some(key) = menu_key(press.control, action).filter(|_| !is_in_play) {
            // A key that has been down since the game must not run through the menu.
            let repeats =
                matches!(key, MenuKey::Up | MenuKey::Down | MenuKey::Left | MenuKey::Right)
                    && !self.controls.is_held(press.control);
            if repeats || !press.is_repeat {
                self.press_in_menu(key);
            }
            return None;
        }
        match (action, command(press).filter(|_| action.is_none())) {
            (Some(Action::QuickSave | Action::QuickLoad), _) if press.is_repeat => {}
            (Some(Action::QuickSave), _) if is_in_play => self.quickly(Request::Save(QUICK_SLOT)),
            (Some(Action::QuickLoad), _) => self.quickly(Request::Load(QUICK_SLOT)),
            (Some(action), _) if is_in_play => self.controls.press(press.control, action),
            (_, Some(Command::Step)) => return Some(Command::Step),
            _ if press.is_repeat => {}
            (_, Some(Command::Menu(key))) => self.press_in_menu(key),
            (_, Some(command)) => return Some(command),
            // Only WADs have so many weapons, and these keys are theirs unless they are bound.
            _ if is_in_play && let Ok(number @ 5..=9) = place.parse::<u8>() => {
                self.controls.weapon = Some(number - 1);
            }
            _ if MODIFIERS.contains(&&*place) => {}
            _ => self.press_in_menu(MenuKey::Other),
        }
        None
    }

    fn bind(&mut self, action: Action, press: Press) {
        if press.is_repeat {
            return;
        }
        if press.control != Control::Key(KeyCode::Escape) {
            self.settings.keys.bind(action, &press.control.place());
            self.keep_options();
        }
        self.press_in_menu(MenuKey::Back);
    }

    /// A quick save must not catch a level that is over or on its way out.
    fn quickly(&mut self, request: Request) {
        let is_possible = self.menu.can_save() || request == Request::Load(QUICK_SLOT);
        if is_possible && self.saves.is_some() && !self.menu.is_leaving() {
            self.meet(Some(request));
        }
    }

    pub fn press_in_menu(&mut self, key: MenuKey) {
        if self.is_watched() && matches!(key, MenuKey::Back | MenuKey::Quit) {
            self.is_over = true;
            return;
        }
        let request = self.level.with(|engine| self.menu.press(key, engine));
        self.meet(request);
    }

    /// Points at a pixel of the screen, and says whether a click there should choose.
    pub fn point(&mut self, (x, y): (i16, i16)) -> bool {
        self.level.with(|engine| self.menu.point(x, y, engine))
    }

    pub fn set_layout(&mut self, layout: Layout) {
        self.layout = layout;
        self.name_keys();
    }

    pub(super) fn name_keys(&mut self) {
        let names = |action| {
            Vec::from_iter(self.settings.keys.of(action).iter().map(|key| self.layout.name(key)))
        };
        for action in Action::ALL {
            self.menu.name_keys(action, &names(action).join(", "));
        }
        let hinted = Action::HINTED
            .map(|action| names(action).into_iter().next().unwrap_or_else(|| "no key".into()));
        self.level.with(|engine| set_key_names(engine, hinted.each_ref().map(String::as_str)));
    }
}
