//! `VGAGRAPH`: a series of Huffman-coded chunks. `VGAHEAD` has their offsets, and `VGADICT` the tree.
//!
//! The first chunk lists the size of each picture. Then come some fonts, and then the pictures, each
//! as the four planes of the VGA's unchained mode: every fourth column, row by row.

use crate::import::assets::picture::Picture;
use crate::vga::{HEIGHT, WIDTH};

/// The node at which each code begins.
const ROOT: usize = 254;
/// Nothing that is read is larger than the screen.
const MAX_CHUNK_BYTES: usize = WIDTH * HEIGHT;
/// The original has two, and mods add a few.
const MAX_FONTS: usize = 16;

pub(super) struct Vgagraph<'a> {
    /// For a bit of 0 and of 1, a byte or else 256 more than the next node's index.
    nodes: &'a [[u8; 4]],
    offsets: &'a [[u8; 3]],
    bytes: &'a [u8],
    /// The width and the height of each picture.
    pub sizes: Vec<[usize; 2]>,
    first_picture: usize,
}

impl<'a> Vgagraph<'a> {
    /// From the bytes of the three files, unless they do not go together.
    pub fn new(dictionary: &'a [u8], head: &'a [u8], bytes: &'a [u8]) -> Option<Self> {
        let (nodes, offsets) = (dictionary.as_chunks().0, head.as_chunks().0);
        let mut file = Self { nodes, offsets, bytes, sizes: Vec::new(), first_picture: 0 };
        let table = file.chunk(0)?;
        file.sizes = table.as_chunks().0.iter().map(|&pair| two_words(pair)).collect();
        let is_first_picture = |&first: &usize| {
            let mut first_few = (first..).zip(&file.sizes).take(4);
            first_few.all(|(index, [width, height])| {
                file.coded(index).is_some_and(|(length, _)| length == width * height)
            })
        };
        file.first_picture = (1..=1 + MAX_FONTS).find(is_first_picture)?;
        Some(file)
    }

    /// The length of a chunk, and its codes with all that follows them.
    fn coded(&self, index: usize) -> Option<(usize, &'a [u8])> {
        let &[low, middle, high] = self.offsets.get(index)?;
        let start = u32::from_le_bytes([low, middle, high, 0]) as usize;
        let (length, codes) = self.bytes.get(start..)?.split_first_chunk()?;
        Some((u32::from_le_bytes(*length) as usize, codes))
    }

    fn chunk(&self, index: usize) -> Option<Vec<u8>> {
        let (length, codes) = self.coded(index).filter(|it| it.0 <= MAX_CHUNK_BYTES)?;
        let mut bits = codes.iter().flat_map(|&byte| (0..8).map(move |bit| byte >> bit & 1));
        let mut byte = || {
            let mut node = ROOT;
            // No code is longer than the tree has nodes.
            for _ in 0..=ROOT {
                let branch = two_words(*self.nodes.get(node)?)[usize::from(bits.next()?)];
                match u8::try_from(branch) {
                    Ok(byte) => return Some(byte),
                    Err(_) => node = branch - 256,
                }
            }
            None
        };
        (0..length).map(|_| byte()).collect()
    }

    /// The picture at an index of [`Self::sizes`], unless it is damaged.
    pub fn picture(&self, index: usize) -> Option<Picture> {
        let &[width, height] = self.sizes.get(index)?;
        let planes = self.chunk(self.first_picture + index)?;
        let is_whole = !planes.is_empty() && planes.len() == width * height && width % 4 == 0;
        let pixel = |x, y| Some(planes[(x % 4 * height + y) * (width / 4) + x / 4]);
        is_whole.then(|| Picture::from_fn(width, height, pixel))
    }

    /// The first chunk after the pictures that is `length` bytes long.
    pub fn later_chunk(&self, length: usize) -> Option<Vec<u8>> {
        let mut later = self.first_picture + self.sizes.len()..self.offsets.len();
        self.chunk(later.find(|&index| self.coded(index).is_some_and(|it| it.0 == length))?)
    }
}

fn two_words([a, b, c, d]: [u8; 4]) -> [usize; 2] {
    [[a, b], [c, d]].map(|word| u16::from_le_bytes(word).into())
}
