//! Sends each key and click to the menu, to the game or back to the host.

use super::action::Action;
use super::host::Host;
use super::key::{Command, Key};
use super::menu::{MenuKey, Request, resized};
use super::progression::{Phase, Shell};
use super::slot::QUICK_SLOT;
use crate::Engine;

impl Shell {
    /// A key or a button has gone down, or is repeating. Gives its [`Command`], if it acted as one.
    pub fn press(
        &mut self,
        key: Key,
        engine: &mut Engine,
        host: &mut impl Host,
    ) -> Option<Command> {
        let is_repeat = self.controls.press(key);
        if !self.is_in_level() {
            return None;
        }
        #[cfg(feature = "gamepad")]
        if !is_repeat && self.use_gamepad(false, engine, host) {
            return None;
        }
        if let Some(action) = self.menu.binding() {
            if !is_repeat {
                self.bind(action, key, engine, host);
            }
            return None;
        }
        let action = self.menu.settings.bindings.action(key);
        if !self.is_in_play()
            && let Some(menu_key) = menu_key(key, action)
        {
            // A key that has been down since the game must not run through the menu.
            if !is_repeat || menu_key.repeats() && self.controls.is_the_menus(key) {
                self.controls.give_to_menu(key);
                self.press_in_menu(menu_key, engine, host);
            }
            return None;
        }
        match (action, self.command(key, action, host)) {
            (_, Some(Command::Host)) => return Some(Command::Host),
            _ if is_repeat => {}
            _ if key == Key::ESCAPE => self.press_in_menu(MenuKey::Back, engine, host),
            (Some(Action::QuickSave), _) if self.is_in_play() => {
                self.quickly(Request::Save(QUICK_SLOT), engine, host);
            }
            (Some(Action::QuickLoad), _) => self.quickly(Request::Load(QUICK_SLOT), engine, host),
            (Some(action), _) if self.is_in_play() => self.controls.tap(action),
            (_, Some(command)) => {
                self.obey(command, engine, host);
                return Some(command);
            }
            _ if self.is_in_play() => self.controls.weapon = key.further_weapon(),
            _ if key.is_modifier() => {}
            _ => self.press_in_menu(MenuKey::Other, engine, host),
        }
        None
    }

    /// A key or a button has gone up. Where two keys have one [`Key`], call it when both are up.
    pub fn release(&mut self, key: Key) {
        self.controls.release(key);
    }

    /// The mouse has moved so many counts to the right, which turns the player.
    pub fn move_mouse(&mut self, rightward: i32) {
        self.controls.move_mouse(rightward, self.menu.settings.mouse_speed);
    }

    /// A pointer is over a pixel of the screen, which moves a menu's cursor there.
    pub fn point(&mut self, x: i16, y: i16, engine: &mut Engine) {
        self.menu.point(x, y, engine);
    }

    /// A pointer has clicked a pixel of the screen, which chooses what a menu has there. While
    /// [`is_in_play`](Self::is_in_play) or [`is_binding`](Self::is_binding), press the button instead.
    pub fn click(&mut self, x: i16, y: i16, engine: &mut Engine, host: &mut impl Host) {
        if self.is_in_level() && self.menu.point(x, y, engine) {
            self.press_in_menu(MenuKey::Choose, engine, host);
        }
    }

    /// Whether the menu waits for a key or a button to bind.
    pub fn is_binding(&self) -> bool {
        self.menu.binding().is_some()
    }

    /// The command of a key that has this `action`. An action hides any but Quit, which only menus heed.
    fn command(&self, key: Key, action: Option<Action>, host: &impl Host) -> Option<Command> {
        let is_in_a_menu = !self.is_in_play();
        let chord = host.chord(key).filter(|command| {
            // The game stands still already, so these need no modifier.
            let is_harmless = is_in_a_menu && matches!(command, Command::Pause | Command::Help);
            is_harmless || self.controls.is_down(Key::BACKSPACE)
        });
        let command = chord.or_else(|| host.command(key));
        command.filter(|&command| action.is_none() || is_in_a_menu && command == Command::Quit)
    }

    fn bind(&mut self, action: Action, key: Key, engine: &mut Engine, host: &mut impl Host) {
        if key != Key::ESCAPE {
            self.menu.settings.bindings.bind(action, key);
            self.keep_settings(engine, host);
        }
        self.press_in_menu(MenuKey::Back, engine, host);
    }

    fn obey(&mut self, command: Command, engine: &mut Engine, host: &mut impl Host) {
        let is_a_zoom = matches!(command, Command::SmallerView | Command::LargerView);
        if is_a_zoom && self.shows_game() && engine.zoom_map(command == Command::LargerView) {
            return self.menu.refresh();
        }
        let is_in_play = self.is_in_play();
        let detail = &mut self.menu.settings.detail;
        match command {
            Command::Pause => return self.press_in_menu(MenuKey::Pause, engine, host),
            Command::Help => return self.press_in_menu(MenuKey::Help, engine, host),
            Command::Quit => return self.press_in_menu(MenuKey::Quit, engine, host),
            Command::QuickSave if is_in_play => {
                return self.quickly(Request::Save(QUICK_SLOT), engine, host);
            }
            Command::QuickLoad => return self.quickly(Request::Load(QUICK_SLOT), engine, host),
            Command::QuickSave | Command::Host => return,
            Command::SmallerView => detail.view = resized(detail.view, false),
            Command::LargerView => detail.view = resized(detail.view, true),
            Command::HalfRays => detail.half_rays ^= true,
            Command::FlatFloors => detail.flat_floors ^= true,
            Command::FastWalls => detail.fast_walls ^= true,
        }
        self.menu.refresh();
        self.keep_settings(engine, host);
    }

    /// A quick save must not catch a level that is over or on its way out.
    pub(super) fn quickly(&mut self, request: Request, engine: &mut Engine, host: &mut impl Host) {
        let is_possible = self.menu.can_save() || request == Request::Load(QUICK_SLOT);
        if is_possible && !self.menu.is_leaving() && !self.is_showing_a_demo() {
            self.handle(request, engine, host);
        }
    }

    #[inline(never)]
    pub(super) fn press_in_menu(
        &mut self,
        key: MenuKey,
        engine: &mut Engine,
        host: &mut impl Host,
    ) {
        if self.is_showing_a_demo() && matches!(key, MenuKey::Back | MenuKey::Quit) {
            self.phase = Phase::Over;
        } else if let Some(request) = self.menu.press(key, engine) {
            self.handle(request, engine, host);
        }
    }
}

/// What a key means in a menu. Those that walk and use work there too.
fn menu_key(key: Key, action: Option<Action>) -> Option<MenuKey> {
    Some(match (key, action) {
        (Key::UP, _) => MenuKey::Up,
        (Key::DOWN, _) => MenuKey::Down,
        (Key::LEFT, _) => MenuKey::Left,
        (Key::RIGHT, _) => MenuKey::Right,
        (Key::ENTER | Key::SPACE, _) => MenuKey::Choose,
        (Key::BACKSPACE | Key::DELETE, _) => MenuKey::Clear,
        (Key::ESCAPE | Key::RIGHT_BUTTON, _) => MenuKey::Back,
        (_, Some(Action::Forward)) => MenuKey::Up,
        (_, Some(Action::Back)) => MenuKey::Down,
        (_, Some(Action::StepLeft | Action::TurnLeft)) => MenuKey::Left,
        (_, Some(Action::StepRight | Action::TurnRight)) => MenuKey::Right,
        (_, Some(Action::Use)) => MenuKey::Choose,
        _ => return None,
    })
}
