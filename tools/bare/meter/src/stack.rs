//! Measures stack as embedded programmers do: paint it, run, and see how much paint is left.

use std::hint::black_box;

/// Far more than the limit, and well within a main thread's stack on every system.
const PAINTED_BYTES: usize = 256 * 1024;
const PAINT: u8 = 0xA5;

/// What `work` returns, and the most bytes of stack that it used.
#[inline(never)]
pub fn peak<T>(work: impl FnOnce() -> T) -> (T, usize) {
    let bottom = paint();
    let result = in_its_own_frame(work);
    let untouched = (bottom..bottom + PAINTED_BYTES).take_while(|&address| {
        // SAFETY: `paint` wrote this byte, so it is mapped and belongs to this thread, and any
        // value is a `u8`. A volatile read may reach memory that is no longer a Rust allocation.
        unsafe { (address as *const u8).read_volatile() == PAINT }
    });
    (result, PAINTED_BYTES - untouched.count())
}

/// Paints the stack below the caller's frame, and returns the lowest address painted.
#[inline(never)]
fn paint() -> usize {
    let mut area = [PAINT; PAINTED_BYTES];
    black_box(&mut area).as_ptr() as usize
}

#[inline(never)]
fn in_its_own_frame<T>(work: impl FnOnce() -> T) -> T {
    work()
}
