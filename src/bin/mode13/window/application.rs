//! What a window shows: the game, or the lab.

use winit::event::MouseButton;

use crate::keys::{Control, Press};
use crate::pc::Picture;

/// Time, keys and the mouse go in, and a picture comes out.
pub trait Application {
    /// The window has opened.
    fn open(&mut self) {}

    /// Whether time should pass by itself.
    fn is_running(&self) -> bool;

    /// Whether it needs polling at intervals even while it is paused, as `--watch` does.
    fn needs_polling(&self) -> bool {
        false
    }

    fn poll(&mut self) {}

    /// Advances by a number of fields, of which there are 70 a second.
    fn advance(&mut self, fields: u32);

    /// Brings the picture up to date, and says whether it has changed.
    fn compose(&mut self) -> bool;

    /// That picture, and whether it is to have scan lines.
    fn picture(&self) -> (&Picture, bool);

    fn press(&mut self, press: Press);

    fn release(&mut self, control: Control);

    /// A button has gone down over a pixel, or while the pointer is grabbed.
    fn click(&mut self, button: MouseButton, pixel: Option<(i16, i16)>, is_grabbed: bool);

    /// The pointer has moved to a pixel.
    fn point(&mut self, pixel: (i16, i16));

    /// Whether a click should grab the pointer.
    fn wants_pointer(&self) -> bool {
        false
    }

    /// The mouse has moved while it is grabbed.
    fn turn(&mut self, _rightward: f64) {}

    /// Whether the window should fill the monitor, if the application keeps that choice.
    fn wants_full_screen(&self) -> Option<bool> {
        None
    }

    /// The user has made that choice with a key of the window's.
    fn set_full_screen(&mut self, _is_full: bool) {}

    fn set_focus(&mut self, has_focus: bool);

    fn is_over(&self) -> bool;
}
