//! Gamepads: their buttons and sticks, what each is bound to, and when each counts as pressed.
//!
//! All of it is behind the feature `gamepad`, so that a port with none pays nothing.

mod button;
mod settings;
mod state;
mod tracker;

pub use self::button::Button;
pub use self::settings::GamepadSettings;
pub use self::state::Gamepad;
pub(super) use self::tracker::Tracker;
