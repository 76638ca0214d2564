//! Files, the command line and standard output.

use core::ffi::{CStr, c_char};
use core::fmt::{self, Write};

use arrayvec::ArrayString;
use mode13::shell::Date;

use super::memory::transfer_buffer_for;
use super::stub::{Far, Registers, interrupt, prefix_segment};
use crate::names::TRANSFER_BYTES;

const READ: u16 = 0x3f00;
const WRITE: u16 = 0x4000;
const CARRY: u16 = 1;

/// The path of a file, with the zero that ends it.
pub struct Path(ArrayString<128>);

/// A path's folder, with its last backslash, and its file.
#[inline(never)]
pub fn split_path(path: &str) -> (&str, &str) {
    path.split_at(
        path.bytes().rposition(|byte| matches!(byte, b'\\' | b':')).map_or(0, |last| last + 1),
    )
}

impl Path {
    #[inline(never)]
    pub fn join(start: &str, end: &str) -> Self {
        let mut path = ArrayString::new();
        // One that is too long lacks its zero, and so names no file.
        _ = [start, end, "\0"].into_iter().try_for_each(|part| path.try_push_str(part));
        Self(path)
    }

    pub fn of_the_program() -> Self {
        Self::join(str::from_utf8(program_path()).unwrap_or_default(), "")
    }

    pub fn beside_the_program(file: &str) -> Self {
        Self::join(split_path(str::from_utf8(program_path()).unwrap_or_default()).0, file)
    }

    fn address(&self) -> Option<Far> {
        (self.0.as_bytes().last() == Some(&0)).then(|| Far::of(self.0.as_str()))
    }
}

fn in_prefix<T>(offset: u16) -> *const T {
    Far { segment: prefix_segment, offset }.pointer()
}

fn word_of_prefix(offset: u16) -> u16 {
    // SAFETY: DOS keeps the 256 bytes of the program's prefix for as long as it runs.
    unsafe { in_prefix::<u16>(offset).read() }
}

pub(super) fn end_of_memory() -> Far {
    Far { segment: word_of_prefix(0x02), offset: 0 }
}

/// What was typed after the program's name.
pub fn command_line() -> &'static [u8] {
    // SAFETY: as above, and no call is made that would write there.
    let [length, text @ ..] = unsafe { &*in_prefix::<[u8; 128]>(0x80) };
    &text[..text.len().min((*length).into())]
}

/// What is typed to run the program: the name of its file, without `.EXE`.
pub fn program_name() -> &'static str {
    let file = split_path(str::from_utf8(program_path()).unwrap_or_default()).1;
    file.get(..file.len().wrapping_sub(".EXE".len())).unwrap_or(file)
}

/// The settings of the environment, an empty string, a count, and since DOS 3 the program's path. So this
/// gives the first setting that has a `prefix`, less that, or else nothing and where the count is.
#[inline(never)]
fn search_environment(prefix: &[u8]) -> Result<&'static [u8], *const c_char> {
    let mut next =
        Far { segment: word_of_prefix(0x2c), offset: 0 }.pointer::<c_char>().cast_const();
    loop {
        // SAFETY: the environment is the program's own, and has that form.
        let setting = unsafe { CStr::from_ptr(next) }.to_bytes();
        next = next.wrapping_add(setting.len() + 1);
        match setting.strip_prefix(prefix) {
            Some(value) => return Ok(value),
            None if setting.is_empty() => return Err(next),
            None => {}
        }
    }
}

/// The value of a setting, by its name and `=`.
pub(super) fn variable(name: &[u8]) -> Option<&'static [u8]> {
    search_environment(name).ok()
}

fn program_path() -> &'static [u8] {
    // SAFETY: the path follows the count's two bytes. No setting has a zero in it.
    search_environment(b"\0")
        .unwrap_or_else(|count| unsafe { CStr::from_ptr(count.add(2)) }.to_bytes())
}

/// # Safety
///
/// As for [`interrupt`], with the memory at `address`.
#[inline(never)]
unsafe fn call(ax: u16, bx: u16, cx: u16, address: Far) -> Option<Registers> {
    let given =
        Registers { ax, bx, cx, dx: address.offset, ds: address.segment, ..Registers::default() };
    // SAFETY: the caller answers for it.
    Some(unsafe { interrupt(0x21, given) }).filter(|result| result.flags & CARRY == 0)
}

fn call_on(name: &Path, function: u16) -> Option<u16> {
    // SAFETY: DOS reads the name, up to its zero.
    unsafe { call(function, 0, 0, name.address()?) }.map(|result| result.ax)
}

/// Says whether the file was there to remove.
pub fn remove(name: &Path) -> bool {
    call_on(name, 0x4100).is_some()
}

/// DOS will not replace a file that is called `new` already.
pub fn rename(old: &Path, new: &Path) -> Option<()> {
    let (old, new) = (old.address()?, new.address()?);
    let (dx, ds, di, es) = (old.offset, old.segment, new.offset, new.segment);
    // SAFETY: DOS reads the two names.
    let result = unsafe {
        interrupt(0x21, Registers { ax: 0x5600, dx, ds, di, es, ..Registers::default() })
    };
    (result.flags & CARRY == 0).then_some(())
}

/// An open file.
pub struct File(u16);

impl File {
    pub fn open(name: &Path) -> Option<Self> {
        call_on(name, 0x3d00).map(Self)
    }

    pub fn create(name: &Path) -> Option<Self> {
        call_on(name, 0x3c00).map(Self)
    }

    fn seek_from(&mut self, origin: u16, offset: usize) -> Option<usize> {
        let low = Far { offset: offset as u16, segment: 0 };
        // SAFETY: this takes no address.
        let result = unsafe { call(0x4200 | origin, self.0, (offset >> 16) as u16, low) }?;
        Some(usize::from(result.dx) << 16 | usize::from(result.ax))
    }

    pub fn seek(&mut self, offset: usize) -> Option<()> {
        self.seek_from(0, offset).map(drop)
    }

    /// It leaves the file at its start.
    pub fn length(&mut self) -> Option<usize> {
        let length = self.seek_from(2, 0)?;
        self.seek(0).map(|()| length)
    }

    /// When it was last written.
    pub fn date(&self) -> Option<Date> {
        // SAFETY: this takes no address.
        let Registers { cx: time, dx: day, .. } =
            unsafe { call(0x5700, self.0, 0, Far::default()) }?;
        Some(Date {
            year: 1980 + (day >> 9),
            month: (day >> 5 & 15) as u8,
            day: (day & 31) as u8,
            hour: (time >> 11) as u8,
            minute: (time >> 5 & 63) as u8,
        })
    }

    /// Says whether it could fill `bytes`.
    pub fn read(&mut self, bytes: &mut [u8]) -> bool {
        // SAFETY: they may be written.
        unsafe { self.transfer(READ, bytes.as_mut_ptr(), bytes.len()) }
    }

    /// Says whether all was written.
    pub fn write(&mut self, bytes: &[u8]) -> bool {
        // SAFETY: they are only read.
        unsafe { self.transfer(WRITE, bytes.as_ptr().cast_mut(), bytes.len()) }
    }

    /// # Safety
    ///
    /// The caller must be free to write those bytes for a [`READ`], or to read them for a [`WRITE`].
    #[inline(never)]
    unsafe fn transfer(&mut self, function: u16, mut place: *mut u8, mut left: usize) -> bool {
        let buffer = transfer_buffer_for(place);
        while left > 0 {
            let length = left.min(TRANSFER_BYTES);
            // SAFETY: nothing else uses the buffer, and DOS moves no more than `length` bytes.
            unsafe {
                if let (Some(buffer), WRITE) = (buffer, function) {
                    buffer.copy_from_nonoverlapping(place, length);
                }
                let moved = call(function, self.0, length as u16, Far::of(buffer.unwrap_or(place)));
                if moved.is_none_or(|moved| usize::from(moved.ax) != length) {
                    return false;
                }
                if let (Some(buffer), READ) = (buffer, function) {
                    buffer.copy_to_nonoverlapping(place, length);
                }
                place = place.add(length);
            }
            left -= length;
        }
        true
    }

    /// Says whether all that was written has reached the disk.
    pub fn close(self) -> bool {
        core::mem::ManuallyDrop::new(self).release()
    }

    #[inline(never)]
    fn release(&mut self) -> bool {
        // SAFETY: this takes no address.
        unsafe { call(0x3e00, self.0, 0, Far::default()) }.is_some()
    }
}

impl Drop for File {
    fn drop(&mut self) {
        self.release();
    }
}

impl Write for File {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.write(text.as_bytes()).then_some(()).ok_or(fmt::Error)
    }
}

/// Prints a line. Complaints too go to standard output, the only one that DOS's shell can redirect.
pub fn print(line: fmt::Arguments) {
    const STANDARD_OUTPUT: u16 = 1;
    write!(core::mem::ManuallyDrop::new(File(STANDARD_OUTPUT)), "{line}\r\n").ok();
}
