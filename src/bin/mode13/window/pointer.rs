//! The mouse pointer: grabbed while the game is played with the mouse, and free in the menus.

use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

use super::display::Viewport;

/// Pixels of a touchpad's scrolling that count as a notch of a wheel.
const NOTCH_PIXELS: f64 = 60.0;

#[derive(Default)]
pub struct Pointer {
    /// Whether the player has clicked, and so means to turn with the mouse.
    pub wants_grab: bool,
    pub is_grabbed: bool,
    /// What was last asked of the window system, which may have refused.
    was_requested: bool,
    /// The pixel of the picture that it is over.
    pub pixel: Option<(i16, i16)>,
    /// The last motion of the mouse, if X11 has yet to report it a second time.
    expected_repeat: Option<(f64, f64)>,
    notches: f64,
}

impl Pointer {
    /// Grabs or releases the pointer, to suit the game.
    pub fn update_grab(&mut self, window: &Window, is_in_play: bool) {
        let wanted = self.wants_grab && is_in_play;
        if std::mem::replace(&mut self.was_requested, wanted) == wanted {
            return;
        }
        // Each platform supports at least one of the two grab modes.
        let modes = if wanted {
            &[CursorGrabMode::Locked, CursorGrabMode::Confined][..]
        } else {
            &[CursorGrabMode::None]
        };
        self.is_grabbed = modes.iter().any(|&mode| window.set_cursor_grab(mode).is_ok()) && wanted;
        window.set_cursor_visible(!self.is_grabbed);
    }

    /// A click requests the grab, and retries one that was refused.
    pub fn request_grab(&mut self) {
        (self.wants_grab, self.was_requested) = (true, self.is_grabbed);
    }

    /// Says whether it has gone from one pixel of the picture to another.
    pub fn move_to(&mut self, window: &Window, position: PhysicalPosition<f64>) -> bool {
        let scaled = |position: f64, start: u32, length: u32, pixels: usize| {
            ((position - f64::from(start)) / f64::from(length) * pixels as f64).floor() as i16
        };
        let pixel = Viewport::within(window.inner_size()).map(|view| {
            let x = scaled(position.x, view.left, view.width, mode13::WIDTH);
            (x, scaled(position.y, view.top, view.height, mode13::HEIGHT))
        });
        std::mem::replace(&mut self.pixel, pixel).is_some_and(|before| Some(before) != pixel)
    }

    /// Whether a motion should turn the player. X11 reports each motion twice during a grab.
    pub fn accepts_motion(&mut self, motion: (f64, f64), is_x11: bool) -> bool {
        let counts = self.is_grabbed && self.expected_repeat.take() != Some(motion);
        self.expected_repeat = (counts && is_x11).then_some(motion);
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
