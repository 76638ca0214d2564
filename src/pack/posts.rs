//! Reads the columns of a sprite's frame.

use super::records::Frame;

/// A vertical run of opaque texels.
#[derive(Clone, Copy, Debug)]
pub struct Post<'a> {
    /// The row of its first texel.
    pub top: u8,
    /// Its texels, downward.
    pub texels: &'a [u8],
}

/// The posts of one column, from the top.
#[derive(Clone, Copy, Debug)]
pub struct Posts<'a>(&'a [u8]);

impl Posts<'_> {
    /// Whether every byte has been read as part of a post.
    pub(super) fn is_spent(&self) -> bool {
        self.0.is_empty()
    }
}

impl<'a> Iterator for Posts<'a> {
    type Item = Post<'a>;

    #[inline]
    fn next(&mut self) -> Option<Post<'a>> {
        let (&[top, length], rest) = self.0.split_first_chunk()?;
        let (texels, rest) = rest.split_at_checked(length.into())?;
        self.0 = rest;
        Some(Post { top, texels })
    }
}

impl Frame {
    /// The posts in `column`, if it is within the frame's bounds.
    #[inline]
    pub fn column<'a>(&self, column: usize, posts: &'a [u8]) -> Option<Posts<'a>> {
        if !(usize::from(self.left)..usize::from(self.right)).contains(&column) {
            return None;
        }
        let bytes = posts.get(self.offset as usize..)?;
        let entry = bytes.get(2 * (column - usize::from(self.left))..)?;
        let &[start_low, start_high, end_low, end_high] = entry.first_chunk()?;
        let start = u16::from_le_bytes([start_low, start_high]);
        let end = u16::from_le_bytes([end_low, end_high]);
        bytes.get(start.into()..end.into()).map(Posts)
    }
}
