//! A whole game: the title and its demos, the menus, key bindings, the way from level to level, the
//! tallies, and requests to save.
//!
//! A [`Shell`] has no clock, no files and no keyboard. A port gives it keys and tics, takes pixels and
//! samples from it, and implements [`Host`] for levels, save slots, settings and key names.
//! [`Library`] is a ready host for a game that `mode13 pack --flat` wrote, so most ports need only say
//! how to read and write a file.
//!
//! An [`Engine`] borrows its pack and its memory, so the port owns each one and lends it to the shell:
//!
//! ```no_run
//! use mode13::shell::{Files, Key, Library, LibraryError, Shell};
//!
//! fn play(files: impl Files, keys: impl Fn() -> Option<Key>) -> Result<(), LibraryError> {
//!     let mut game = Library::open(files)?;
//!     let mut memory = vec![0; game.memory_needed()];
//!     let mut screen = mode13::Vga::new();
//!     let mut shell = Shell::new(&mut game)?;
//!     while let Some(start) = shell.start() {
//!         let level = game.locate(start)?;
//!         let mut engine = game.begin(&level, &mut memory)?;
//!         shell.enter(&mut engine, level.map(), &game);
//!         // This loop runs 70 times a second.
//!         while shell.is_in_level() {
//!             if let Some(key) = keys() {
//!                 shell.press(key, &mut engine, &mut game);
//!                 shell.release(key);
//!             }
//!             if shell.tic(&mut engine, &mut game, &mut ()) {
//!                 shell.draw(&mut engine, &mut screen, &mut ());
//!             }
//!         }
//!     }
//!     game.flush()
//! }
//! ```
//!
//! `examples/port.rs` is a complete port.

mod action;
mod bindings;
mod controls;
#[cfg(feature = "gamepad")]
mod gamepad;
#[cfg(feature = "gamepad")]
mod gamepad_input;
mod host;
mod key;
mod keyboard;
pub(crate) mod library;
pub(crate) mod menu;
pub(crate) mod progress;
mod progression;
mod requests;
pub(crate) mod settings;
pub(crate) mod slot;
mod suspension;
#[cfg(all(test, feature = "import"))]
mod tests;

pub use self::action::Action;
pub use self::bindings::Bindings;
#[cfg(feature = "gamepad")]
pub use self::gamepad::{Button, Gamepad, GamepadSettings};
pub use self::host::{Host, Prepared, Start};
pub use self::key::{Command, Key};
pub use self::library::{FileContents, Files, Library, LibraryError, Located};
pub use self::progress::ReachedLevel;
pub use self::progression::Shell;
pub use self::settings::Settings;
pub use self::slot::{AUTO_SLOT, Date, QUICK_SLOT, SLOTS, Slot};
#[cfg(doc)]
use crate::Engine;
