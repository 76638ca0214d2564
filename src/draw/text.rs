//! Text that is put together without a heap.

use core::fmt;

/// Up to `N` bytes of text. What does not fit is left out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TextBuffer<const N: usize> {
    bytes: [u8; N],
    length: usize,
}

impl<const N: usize> TextBuffer<N> {
    /// No text.
    pub const fn new() -> Self {
        Self { bytes: [0; N], length: 0 }
    }

    /// The text of `format_args!`.
    #[inline(never)]
    pub fn of(text: fmt::Arguments) -> Self {
        let mut line = Self::new();
        fmt::write(&mut line.end(), text).ok();
        line
    }

    /// Adds `text` at the end.
    #[inline(never)]
    pub fn push(&mut self, text: &str) {
        self.end().push(text);
    }

    fn end(&mut self) -> End<'_> {
        End { bytes: &mut self.bytes, length: &mut self.length }
    }

    /// The text.
    #[inline(never)]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}

impl<const N: usize> Default for TextBuffer<N> {
    fn default() -> Self {
        Self::new()
    }
}

impl<const N: usize> fmt::Write for TextBuffer<N> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

/// Where text is added to a line of any size, so that all sizes share the code.
struct End<'l> {
    bytes: &'l mut [u8],
    length: &'l mut usize,
}

impl End<'_> {
    #[inline(never)]
    fn push(&mut self, text: &str) {
        let free = &mut self.bytes[*self.length..];
        let length = text.floor_char_boundary(free.len());
        free[..length].copy_from_slice(&text.as_bytes()[..length]);
        *self.length += length;
    }
}

impl fmt::Write for End<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

impl<const N: usize> fmt::Debug for TextBuffer<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}
