//! Code overlays: the code that loads and saves and some that plays take turns in one part of memory.
//!
//! The build fills the two overlays from the program's call graph. It knows
//! [`Overlays::while_playing`], [`Playing::while_loading`] and the two functions that they enter by
//! their names.

use super::dos::File;
use super::stub::{image_end, overlay_end, overlay_start};
use crate::names::EXE_HEADER;

/// The file of this build. It has the loading overlay in its place, and the playing one at its end.
pub struct Overlays(File);

/// The overlays, for as long as the playing one is in memory.
pub struct Playing<'a>(&'a mut Overlays);

impl Overlays {
    pub fn of(build: File) -> Self {
        Self(build)
    }

    /// Runs `play` with the playing overlay in memory, and then brings the loading one back.
    #[inline(never)]
    pub fn while_playing<T>(&mut self, play: impl FnOnce(Playing) -> T) -> T {
        self.read(address(&image_end));
        let result = enter_playing(play, Playing(self));
        self.read(address(&overlay_start));
        result
    }

    /// Reads the overlay that is `offset` bytes into the image. Without it the program cannot go on.
    #[inline(never)]
    fn read(&mut self, offset: usize) {
        let start = address(&overlay_start);
        let first = core::ptr::with_exposed_provenance_mut(start);
        let length = address(&overlay_end) - start;
        // SAFETY: only code is there, and the build has put in neither overlay a function that could
        // run while the other is in memory.
        let place = unsafe { core::slice::from_raw_parts_mut(first, length) };
        if self.0.seek(EXE_HEADER + offset).is_none() || !self.0.read(place) {
            super::quit(Some(&"MODE13 can no longer read its own file."));
        }
    }
}

impl Playing<'_> {
    /// Runs `load` with the loading overlay in memory, and then brings the playing one back.
    #[inline(never)]
    pub fn while_loading<T>(&mut self, load: impl FnOnce() -> T) -> T {
        self.0.read(address(&overlay_start));
        let result = enter_loading(load);
        self.0.read(address(&image_end));
        result
    }
}

/// What only this function leads to may be in the playing overlay.
#[inline(never)]
fn enter_playing<T>(play: impl FnOnce(Playing) -> T, overlays: Playing) -> T {
    play(overlays)
}

/// What only this function and `main` lead to is in the loading overlay.
#[inline(never)]
fn enter_loading<T>(load: impl FnOnce() -> T) -> T {
    load()
}

fn address(symbol: &u8) -> usize {
    core::ptr::from_ref(symbol).addr()
}
