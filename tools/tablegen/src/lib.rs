//! The generator behind the `tablegen` program and the build script of `mode13-tables`.
//!
//! Use the program. This library serves those two alone and promises nothing.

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
    pub use crate::emit::{Language, Name, emit};
    pub use crate::engine::{EngineTables, LISTING_FILE};
    pub use crate::error::Error;
    pub use crate::format::Format;
    pub use crate::function::{AngleUnit, Function};
    pub use crate::rational::Span;
    pub use crate::table::{Recipe, Table};
}
