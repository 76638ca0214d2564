//! mode13 as WebAssembly: a port of [`mode13::Shell`] to a web page. `docs/web.md` describes it.
//!
//! The scripts in `page/` call the functions of [`exports`], and supply those of [`browser`].

#![no_std]
#![deny(unsafe_code, clippy::float_arithmetic)]

#[allow(unsafe_code, reason = "it calls JavaScript")]
mod browser;
mod edited;
#[allow(unsafe_code, reason = "JavaScript calls it")]
mod exports;
mod host;
mod input;
mod keys;
#[allow(unsafe_code, reason = "an engine borrows the memory that is kept beside it")]
mod level;
mod replay;
mod session;
mod settings;
