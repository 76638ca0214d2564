//! Makes packs from levels and foreign formats.
//!
//! Import may use `std` and the heap. It checks and precomputes all that it can, so that the engine
//! need not. It computes in integers too: a level gives the same pack on every machine.

// Each stage uses only those before it:
//
//     files → rules → assets → builder → formats → source → check

pub(crate) mod assets;
pub(crate) mod builder;
#[cfg(feature = "cli")]
pub(crate) mod check;
mod diagnostics;
mod error;
pub(crate) mod files;
pub(crate) mod formats;
mod info;
mod options;
mod recorder;
mod rules;
pub(crate) mod source;
mod wording;

pub use self::builder::assembly::PackBuf;
pub use self::error::Error;
pub use self::info::{MapInfo, Shape};
pub use self::options::Options;
pub use self::recorder::Recorder;
pub use self::source::Source;
