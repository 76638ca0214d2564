//! The game, and in the same window the lab while the game's menu has led there.

use mode13::shell::{Button, Gamepad};
use winit::event::MouseButton;

use crate::keys::{Control, Press};
use crate::lab::Lab;
use crate::pc::Picture;
use crate::session::Session;
use crate::window::Application;

pub struct GameAndLab {
    pub session: Session,
    /// While it shows, the game stands still.
    lab: Option<Lab>,
    /// Whether the window has the picture of the one that no longer shows.
    has_switched: bool,
}

impl GameAndLab {
    pub fn new(session: Session) -> Self {
        Self { session, lab: None, has_switched: false }
    }

    fn shown(&self) -> &dyn Application {
        self.lab.as_ref().map_or(&self.session, |lab| lab)
    }

    fn shown_mut(&mut self) -> &mut dyn Application {
        self.lab.as_mut().map_or(&mut self.session, |lab| lab)
    }

    fn switch_to(&mut self, lab: Option<Lab>) {
        (self.lab, self.has_switched) = (lab, true);
        // The key that led from one to the other goes up there.
        self.session.set_focus(true);
    }
}

impl Application for GameAndLab {
    fn open(&mut self) {
        self.session.open();
    }

    fn is_running(&self) -> bool {
        self.shown().is_running()
    }

    fn needs_polling(&self) -> bool {
        self.session.needs_polling()
    }

    fn poll(&mut self) {
        self.session.poll();
        if std::mem::take(&mut self.session.game.host.wants_lab) {
            match Lab::from_menu() {
                Ok(lab) => self.switch_to(Some(lab)),
                Err(cause) => self.session.game.shell.show_error(cause),
            }
        }
    }

    fn advance(&mut self, fields: u32) {
        // Whoever came by gamepad must be able to leave by it.
        let mut back = Gamepad::default();
        [Button::B, Button::Start].into_iter().for_each(|button| back.set(button, true));
        let goes_back = |pad: Gamepad| pad.buttons & back.buttons != 0;
        if self.lab.is_some() && self.session.game.gamepads.take().is_some_and(goes_back) {
            self.switch_to(None);
        }
        self.shown_mut().advance(fields);
    }

    fn compose(&mut self) -> bool {
        self.shown_mut().compose() | std::mem::take(&mut self.has_switched)
    }

    fn picture(&self) -> (&Picture, bool) {
        self.shown().picture()
    }

    fn press(&mut self, press: Press) {
        self.shown_mut().press(press);
        if self.lab.as_ref().is_some_and(Lab::is_over) {
            self.switch_to(None);
        }
    }

    fn release(&mut self, control: Control) {
        self.shown_mut().release(control);
    }

    fn click(&mut self, button: MouseButton, pixel: Option<(i16, i16)>, is_grabbed: bool) {
        self.shown_mut().click(button, pixel, is_grabbed);
    }

    fn point(&mut self, pixel: (i16, i16)) {
        self.shown_mut().point(pixel);
    }

    fn wants_pointer(&self) -> bool {
        self.shown().wants_pointer()
    }

    fn turn(&mut self, rightward: f64) {
        self.shown_mut().turn(rightward);
    }

    fn wants_full_screen(&self) -> Option<bool> {
        self.session.wants_full_screen()
    }

    fn set_full_screen(&mut self, is_full: bool) {
        self.session.set_full_screen(is_full);
    }

    fn set_focus(&mut self, has_focus: bool) {
        self.shown_mut().set_focus(has_focus);
    }

    fn is_over(&self) -> bool {
        self.session.is_over()
    }
}
