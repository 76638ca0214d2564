//! Sends a gamepad's buttons and sticks to the menu or to the game.

use super::action::Action;
use super::gamepad::{Button, Gamepad, Tracker};
use super::host::Host;
use super::menu::{MenuKey, Request};
use super::progression::Shell;
use super::slot::QUICK_SLOT;
use crate::Engine;

impl Shell {
    /// Says what the gamepad is doing, or that there is none. Call it once before each
    /// [`tic`](Self::tic), with several gamepads [`merged`](Gamepad::merged).
    ///
    /// From a press of a button until one of a key, menus and hints name buttons. If the gamepad goes
    /// in that time, the game pauses.
    pub fn poll_gamepad(
        &mut self,
        gamepad: Option<Gamepad>,
        engine: &mut Engine,
        host: &mut impl Host,
    ) {
        if !self.is_in_level() {
            return;
        }
        if gamepad.is_none() && self.menu.uses_gamepad() {
            self.use_gamepad(false, engine, host);
            self.pause(true);
        }
        let Some(gamepad) = gamepad.filter(|_| self.has_focus) else {
            self.gamepad = Tracker::default();
            return;
        };
        let pressed = self.gamepad.update(gamepad, &self.menu.settings.gamepad);
        if let Some(key) = self.gamepad.next_repeat().and_then(menu_key)
            && !self.is_in_play()
        {
            self.press_in_menu(key, engine, host);
        }
        for button in pressed {
            if self.is_in_level() && !self.use_gamepad(true, engine, host) {
                self.press_button(button, engine, host);
            }
        }
        if self.is_in_play() {
            let settings = &self.menu.settings.gamepad;
            let turn = self.gamepad.play(settings, |action| self.controls.tap(action));
            self.controls.turn_left(turn);
        }
    }

    fn press_button(&mut self, button: Button, engine: &mut Engine, host: &mut impl Host) {
        if let Some(action) = self.menu.binding() {
            self.gamepad.give_to_menu(button);
            self.menu.settings.gamepad.bind(action, button);
            self.keep_settings(engine, host);
            return self.press_in_menu(MenuKey::Back, engine, host);
        }
        let key = menu_key(button).filter(|_| !self.is_in_play() || button == Button::Start);
        match (key, self.menu.settings.gamepad.action(button)) {
            (Some(key), _) => {
                if key.repeats() {
                    self.gamepad.begin_repeating(button);
                } else {
                    self.gamepad.give_to_menu(button);
                }
                self.press_in_menu(key, engine, host);
            }
            (_, Some(Action::QuickSave)) if self.is_in_play() => {
                self.quickly(Request::Save(QUICK_SLOT), engine, host);
            }
            (_, Some(Action::QuickLoad)) => self.quickly(Request::Load(QUICK_SLOT), engine, host),
            _ if self.is_in_play() => {}
            _ => self.press_in_menu(MenuKey::Other, engine, host),
        }
    }
}

/// What a button means in a menu, whatever it is bound to.
fn menu_key(button: Button) -> Option<MenuKey> {
    Some(match button {
        Button::DpadUp | Button::LeftStickUp => MenuKey::Up,
        Button::DpadDown | Button::LeftStickDown => MenuKey::Down,
        Button::DpadLeft | Button::LeftStickLeft => MenuKey::Left,
        Button::DpadRight | Button::LeftStickRight => MenuKey::Right,
        Button::A => MenuKey::Choose,
        Button::B | Button::Start => MenuKey::Back,
        Button::X => MenuKey::Clear,
        _ => return None,
    })
}
