//! A first-person engine that lives within the limits of a 1992 PC: integers only, no heap, one
//! 320×200 frame of 256 colours, and 64 KiB of working memory.
//!
//! An [`Engine`] borrows a [`Pack`] and some memory, takes one [`Input`] a tic, and draws on a
//! [`Screen`]. It reports its work to a [`Probe`], where `()` costs nothing.
//!
//! ```
//! use mode13::import::Source;
//! use mode13::{Engine, Input, Setup, Vga};
//!
//! let bytes = Source::built_in()?.pack(0)?;
//! let pack = bytes.pack();
//! let mut memory = vec![0; Engine::memory_needed(&pack)];
//! let mut engine = Engine::new(pack, &mut memory, Setup::default())?;
//!
//! let start = engine.player();
//! let mut input = Input::default();
//! input.forward = true;
//! engine.tic(input, &mut ());
//! assert_ne!(engine.player(), start);
//!
//! let mut vga = Vga::new();
//! engine.draw(&mut vga, &mut ());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Lengths are in grid cells. `x` grows eastward and `y` southward, and an [`Angle`] turns
//! counter-clockwise from east.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The engine, which is `no_std` |
//! | `import` | The `import` module, which makes packs from levels and foreign formats |
//! | `vector` | AVX2 kernels, chosen at run time, which give the same pixels |
//! | `desktop` (default) | Both of those, and the `mode13` program |
//! | `gamepad` | Gamepads in the [`Shell`], with no need of `std` |
//! | `only-grid`, `only-sectors` | Less code: each leaves out the other kind of world, unless both are on or `import` is |
//! | `only-native` | The same for what only a WAD's maps and Boom's specials need |
//! | `only-unlit` | The same for light, textured floors, stealth and levels' actions |
//! | `only-sampled` | The same for the emulated [`adlib`] card, so that [`Engine::mix`] gives only sampled effects |

#![cfg_attr(not(any(feature = "import", feature = "vector")), no_std)]
#![deny(clippy::float_arithmetic)]

pub mod adlib;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod codec;
mod draw;
mod engine;
mod game;
mod hash;
#[cfg(feature = "import")]
pub mod import;
#[doc(hidden)]
pub mod internals;
mod kinds;
mod math;
mod memory;
mod pack;
mod probe;
pub mod raycast;
mod render;
mod save;
pub mod senses;
pub mod shell;
mod sound;
mod ui;
mod vga;
mod world;

pub use draw::ViewSize;
pub use engine::{Engine, PlaceError};
pub use game::{Input, Inventory, Rank, Setup, Skill, Status, Tally, Things};
pub use math::{Angle, Cells, FieldOfView, Point, Pose, Quadrant};
pub use memory::MemoryError;
pub use mode13_palette::{Colour, Palette};
pub use pack::{Pack, PackError};
pub use probe::{Probe, Work};
pub use render::Detail;
pub use save::{Mismatch, SaveError, Saved};
pub use shell::{Host, Shell};
pub use sound::SAMPLE_RATE;
pub use vga::{HEIGHT, Screen, Vga, WIDTH};

/// Tics in a second of game time: one for each frame that a VGA monitor shows.
pub const TICS_PER_SECOND: u32 = 70;
