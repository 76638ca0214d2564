//! The pointer: held while the game is played with the mouse, and free in the menus.

use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

use super::display::Viewport;

/// Pixels of a touchpad's scrolling that count as a notch of a wheel.
const NOTCH_PIXELS: f64 = 60.0;

#[derive(Default)]
pub struct Pointer {
    /// Whether the player has clicked, and so means to turn with the mouse.
    pub is_wanted: bool,
    pub is_held: bool,
    /// What was last asked of the window system, which may have refused.
    was_asked: bool,
    /// The pixel of the picture that it is over.
    pub place: Option<(i16, i16)>,
    /// The last motion of the mouse, if its repeat has yet to come.
    echo: Option<(f64, f64)>,
    notches: f64,
}

impl Pointer {
    /// Holds or frees it, to suit the game.
    pub fn follow(&mut self, window: &Window, is_in_play: bool) {
        let wanted = self.is_wanted && is_in_play;
        if std::mem::replace(&mut self.was_asked, wanted) == wanted {
            return;
        }
        // Each platform has at least one of the two ways to keep a pointer.
        let modes = if wanted {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined][..]
        } else {
            &[CursorGrabMode::None]
        };
        self.is_held = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && wanted;
        window.set_cursor_visible(!self.is_held);
    }

    /// A click asks for it, again if it was refused.
    pub fn want(&mut self) {
        (self.is_wanted, self.was_asked) = (true, self.is_held);
    }

    /// Says whether it has gone from one pixel of the picture to another.
    pub fn move_to(&mut self, window: &Window, position: PhysicalPosition<f64>) -> bool {
        let scaled = |position: f64, start: u32, length: u32, pixels: usize| {
            ((position - f64::from(start)) / f64::from(length) * pixels as f64).floor() as i16
        };
        let place = Viewport::within(window.inner_size()).map(|view| {
            let x = scaled(position.x, view.left, view.width, mode13::WIDTH);
            (x, scaled(position.y, view.top, view.height, mode13::HEIGHT))
        });
        std::mem::replace(&mut self.place, place).is_some_and(|before| Some(before) != place)
    }

    /// Whether a motion should turn the player. X11 reports each twice to the pointer's holder.
    pub fn counts(&mut self, motion: (f64, f64), is_x11: bool) -> bool {
        let counts = self.is_held && self.echo.take() != Some(motion);
        self.echo = (counts && is_x11).then_some(motion);
        counts
    }

    /// Adds up scrolling, and says whether that has made a whole notch.
    pub fn scroll(&mut self, delta: winit::event::MouseScrollDelta) -> bool {
        use winit::event::MouseScrollDelta::{LineDelta, PixelDelta};
        self.notches += match delta {
            LineDelta(_, lines) => lines.into(),
            PixelDelta(pixels) => pixels.y / NOTCH_PIXELS,
        };
        let is_whole = self.notches.abs() >= 1.0;
        self.notches = self.notches.fract();
        is_whole
    }
}
