//! What the page does for the game. `page/engine.js` has the other side of each function.

use core::fmt::{self, Write};

use arrayvec::ArrayString;
use mode13::Vga;
use mode13::shell::{Date, FileContents, Files};

mod imports {
    #[link(wasm_import_module = "page")]
    unsafe extern "C" {
        /// Gives the address of so many new bytes of memory.
        pub safe fn allocate(bytes: usize) -> *mut u8;
        /// Copies as much of the running call's text as fits, and gives the length copied.
        pub fn argument(buffer: *mut u8, capacity: usize) -> usize;
        /// Gives -1 if there is no such file.
        pub fn file_length(name: *const u8, name_length: usize) -> isize;
        pub fn read_file(
            name: *const u8,
            name_length: usize,
            offset: usize,
            buffer: *mut u8,
            length: usize,
        ) -> bool;
        /// Gives the year, and fills in the month, day, hour and minute; or gives 0.
        pub fn file_date(name: *const u8, name_length: usize, rest: *mut [u8; 4]) -> u16;
        /// Adds to the contents that `write_file` will take.
        pub fn append(bytes: *const u8, length: usize);
        pub fn write_file(name: *const u8, name_length: usize);
        /// Takes 320×200 indexes, and 256 colours of four bytes.
        pub fn show(pixels: *const u8, colours: *const [u8; 4]);
        pub fn play(frames: *const [i16; 2], count: usize);
        pub safe fn has_full_screen() -> bool;
        pub safe fn is_full_screen() -> bool;
        /// It takes effect later, if the browser agrees.
        pub safe fn toggle_full_screen();
        /// Sets the text that the running call gives back.
        pub fn answer(text: *const u8, length: usize);
        /// Throws, so that no call returns to the game.
        pub safe fn abort() -> !;
    }
}

pub use self::imports::{has_full_screen, is_full_screen, toggle_full_screen};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    imports::abort()
}

/// New memory at the start of a page of 64 KiB. It is never given back, so the size is rounded up to a
/// power of two, and a buffer that grows wastes less than it holds.
pub fn allocate(bytes: usize) -> &'static mut [u8] {
    let bytes = bytes.next_power_of_two();
    // SAFETY: the page has grown the memory by that many zeros, which nothing else refers to.
    unsafe { core::slice::from_raw_parts_mut(imports::allocate(bytes), bytes) }
}

/// The text that came with the running call, such as a key's `code`.
pub fn argument() -> ArrayString<32> {
    let mut buffer = [0; 32];
    // SAFETY: the page writes within the buffer.
    let length = unsafe { imports::argument(buffer.as_mut_ptr(), buffer.len()) };
    ArrayString::from(str::from_utf8(&buffer[..length]).unwrap_or_default()).unwrap_or_default()
}

/// Gives the page a text as the running call's result.
pub fn answer(text: impl fmt::Display) {
    let mut buffer = ArrayString::<256>::new();
    // What does not fit is left out.
    _ = write!(buffer, "{text}");
    // SAFETY: the page only reads the buffer.
    unsafe { imports::answer(buffer.as_ptr(), buffer.len()) }
}

/// Puts a frame on the canvas.
pub fn show(vga: &Vga) {
    let colours = vga.dac().0.map(|colour| {
        let [red, green, blue] = colour.to_rgb8();
        [red, green, blue, u8::MAX]
    });
    // SAFETY: the page only reads them, and they have the sizes that it expects.
    unsafe { imports::show(vga.memory().as_flattened().as_ptr(), colours.as_ptr()) }
}

/// Plays left and right samples after those that came before.
pub fn play(frames: &[[i16; 2]]) {
    // SAFETY: the page only reads the slice.
    unsafe { imports::play(frames.as_ptr(), frames.len()) }
}

/// The flat game that the page holds, and the player's files in the browser's storage.
pub struct PageFiles;

impl Files for PageFiles {
    fn length(&mut self, name: &str) -> Option<usize> {
        // SAFETY: the page only reads the name.
        unsafe { imports::file_length(name.as_ptr(), name.len()) }.try_into().ok()
    }

    fn read(&mut self, name: &str, offset: usize, bytes: &mut [u8]) -> bool {
        // SAFETY: the page only reads the name, and writes within `bytes`.
        unsafe {
            imports::read_file(name.as_ptr(), name.len(), offset, bytes.as_mut_ptr(), bytes.len())
        }
    }

    fn date(&mut self, name: &str) -> Option<Date> {
        let mut rest = [0; 4];
        // SAFETY: the page only reads the name, and writes within `rest`.
        let year = unsafe { imports::file_date(name.as_ptr(), name.len(), &raw mut rest) };
        let [month, day, hour, minute] = rest;
        (year != 0).then_some(Date { year, month, day, hour, minute })
    }

    /// It cannot fail: what the storage refuses stays in the page, which tells the player.
    fn write(&mut self, name: &str, contents: FileContents) -> bool {
        // SAFETY: the page only reads the slice.
        contents(&mut |part| unsafe { imports::append(part.as_ptr(), part.len()) });
        // SAFETY: the page only reads the name.
        unsafe { imports::write_file(name.as_ptr(), name.len()) };
        true
    }
}
