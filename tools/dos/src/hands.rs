//! Turns the keyboard and the mouse into an input for each tic.

use mode13::internals::menu::Action;
use mode13::{Angle, Input};

use crate::keyboard::{Keyboard, Place, Press};
use crate::pc::{Mouse, Pc};
use crate::settings::Settings;

/// By the speed of the mouse, the steps of angle for each count. Two of speed double them.
const MOUSE_STEPS: [i16; 10] = [4, 6, 8, 11, 16, 23, 32, 45, 64, 91];

pub struct Hands {
    keyboard: Keyboard,
    mouse: Option<Mouse>,
    buttons: u8,
    /// A bit for each action that has been pressed since the last tic. A tap between two tics still
    /// counts for one.
    tapped: u32,
    held: u32,
    /// A weapon beyond those that have actions, if it has been asked for since the last tic.
    pub weapon: Option<u8>,
    turn: Angle,
}

impl Hands {
    pub fn new() -> Self {
        let (keyboard, mouse) = (Keyboard::new(), Mouse::find());
        Self { keyboard, mouse, buttons: 0, tapped: 0, held: 0, weapon: None, turn: Angle::ZERO }
    }

    /// The next key or button that has gone down.
    pub fn press(&mut self, pc: &mut Pc) -> Option<Press> {
        while let Some(byte) = pc.key_byte().or_else(|| self.button_byte()) {
            if let Some(press) = self.keyboard.follow(byte) {
                return Some(press);
            }
        }
        None
    }

    /// What a keyboard would send, if a button that has changed were a key.
    fn button_byte(&mut self) -> Option<u8> {
        let number = (self.mouse.as_ref()?.buttons() ^ self.buttons).checked_ilog2()? as u8;
        let was_down = self.buttons >> number & 1;
        self.buttons ^= 1 << number;
        Some(Place::button(number).0 | was_down << 7)
    }

    pub fn tap(&mut self, action: Action) {
        self.tapped |= 1 << action as u32;
    }

    /// Sees what is held and how far the mouse has moved, for the tics up to the next frame.
    pub fn feel(&mut self, settings: &Settings, mouse_speed: u8) {
        let is_held = |&action: &Action| settings.keys(action).any(|key| self.keyboard.is_down(key));
        self.held = Action::ALL.into_iter().filter(is_held).map(|action| 1 << action as u32).sum();
        let rightward = self.mouse.as_ref().map_or(0, Mouse::motion);
        let steps = rightward.wrapping_mul(MOUSE_STEPS[usize::from(mouse_speed) - 1]);
        self.turn += -Angle::from_bits(steps.cast_unsigned());
    }

    pub fn take_input(&mut self) -> Input {
        let down = self.held | core::mem::take(&mut self.tapped);
        let mut input = Action::input(|action| down >> action as u32 & 1 != 0);
        input.weapon = self.weapon.take().or(input.weapon);
        input.turn = core::mem::take(&mut self.turn);
        input
    }
}
