//! Text that is put together without a heap.

use core::fmt;

/// Up to `N` bytes of text. What does not fit is left out.
#[derive(Clone, Copy)]
pub struct Line<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> Line<N> {
    /// No text.
    pub const fn new() -> Self {
        Self { bytes: [0; N], length: 0 }
    }

    /// The text of `format_args!`.
    #[inline(never)]
    pub fn of(text: fmt::Arguments) -> Self {
        let mut line = Self::new();
        fmt::write(&mut line, text).ok();
        line
    }

    /// Adds `text` at the end.
    #[inline(never)]
    pub fn push(&mut self, text: &str) {
        let text = &text[..text.floor_char_boundary(N - self.length)];
        self.bytes[self.length..][..text.len()].copy_from_slice(text.as_bytes());
        self.length += text.len();
    }

    /// The text.
    #[inline(never)]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}

impl<const N: usize> Default for Line<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Write for Line<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}
