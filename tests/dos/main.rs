//! The DOS program in DOSBox, judged against the desktop program and the library.
//!
//! These tests need DOSBox, NASM, `rust-src`, Xvfb and xdotool, so they run only when asked:
//! `cargo test --test dos -- --ignored`.

#![cfg(all(target_os = "linux", feature = "desktop"))]

#[path = "../common/mod.rs"]
mod common;
#[path = "../window/desktop.rs"]
#[allow(dead_code, reason = "the window's tests use the rest")]
mod desktop;
mod disk;
mod exporting;
mod extended;
mod first_start;
mod manners;
#[path = "../window/picture.rs"]
#[allow(dead_code, reason = "the window's tests use the rest")]
mod picture;
mod playing;
mod recording;
mod replaying;
mod sound;
#[path = "../../tools/dos/src/sound/summing.rs"]
mod summing;
