//! The generator behind `mode13 tables`, the `tablegen` program and the build script of
//! `mode13-tables`.
//!
//! Use either program. This library serves those three alone and promises nothing.

#[cfg(feature = "cli")]
mod command;
mod emit;
mod engine;
mod error;
mod format;
mod function;
mod rational;
mod real;
mod table;
mod value;

#[doc(hidden)]
pub mod internals {
    #[cfg(feature = "cli")]
    pub use crate::command::{Arguments, examples};
    pub use crate::emit::{Language, Name, emit};
    pub use crate::engine::{EngineTables, LISTING_FILE};
    pub use crate::error::Error;
    pub use crate::format::Format;
    pub use crate::function::{AngleUnit, Function};
    pub use crate::rational::Span;
    pub use crate::table::{Recipe, Table};
}
