//! Pictures in a palette's colours, and their forms in a pack: textures, and sprites as posts.

use std::ops::Range;

use crate::pack::records::{Frame, TEXTURE_SIZE, Texture};
use crate::raycast::pixels;

/// A picture whose pixels are palette indexes, or transparent.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pixels: Vec<Option<u8>>,
}

/// A picture whose top left corner is drawn so many pixels right and down from its place.
pub(crate) struct OffsetPicture {
    pub picture: Picture,
    pub offset: [i32; 2],
}

impl From<Picture> for OffsetPicture {
    fn from(picture: Picture) -> Self {
        Self { picture, offset: [0; 2] }
    }
}

impl Picture {
    /// A transparent picture of the size of a texture or a frame.
    pub fn blank() -> Self {
        Self::clear(TEXTURE_SIZE, TEXTURE_SIZE)
    }

    /// A transparent picture. Neither side may be zero.
    pub fn clear(width: usize, height: usize) -> Self {
        Self { width, height, pixels: vec![None; width * height] }
    }

    pub fn of_rows(width: usize, pixels: Vec<Option<u8>>) -> Self {
        Self { width, height: pixels.len() / width, pixels }
    }

    pub fn from_fn(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> Option<u8>,
    ) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    pub fn set(&mut self, x: usize, y: usize, colour: u8) {
        self.pixels[y * self.width + x] = Some(colour);
    }

    pub fn get(&self, x: usize, y: usize) -> Option<u8> {
        self.pixels[y * self.width + x]
    }

    pub fn pixels(&self) -> &[Option<u8>] {
        &self.pixels
    }

    /// Whether all of it is transparent.
    pub fn is_blank(&self) -> bool {
        self.pixels.iter().all(Option::is_none)
    }

    /// Lays `other` over it, with its top left corner at a place that may be outside.
    pub fn draw(&mut self, other: &Self, [left, top]: [i32; 2]) {
        let skipped = |offset: i32| [offset, -offset].map(|skip| skip.max(0) as usize);
        let ([our_left, its_left], [our_top, its_top]) = (skipped(left), skipped(top));
        let ours = self.pixels.chunks_exact_mut(self.width).skip(our_top);
        for (ours, its) in ours.zip(other.pixels.chunks_exact(other.width).skip(its_top)) {
            for (under, over) in ours.iter_mut().skip(our_left).zip(its.iter().skip(its_left)) {
                *under = over.or(*under);
            }
        }
    }

    /// Swaps left and right.
    pub fn mirror(&mut self) {
        self.pixels.chunks_exact_mut(self.width).for_each(<[_]>::reverse);
    }

    /// The picture, cut or repeated to another size.
    pub fn repeated(self, width: usize, height: usize) -> Self {
        if (width, height) == (self.width, self.height) {
            return self;
        }
        Self::from_fn(width, height, |x, y| self.get(x % self.width, y % self.height))
    }

    /// A rectangle that is inside it.
    pub fn part(&self, [left, top]: [usize; 2], [width, height]: [usize; 2]) -> Self {
        Self::from_fn(width, height, |x, y| self.get(left + x, top + y))
    }

    /// The same with one colour transparent.
    pub fn without(&self, colour: u8) -> Self {
        Self::from_fn(self.width, self.height, |x, y| self.get(x, y).filter(|&it| it != colour))
    }

    /// The same in the middle of a box that is no smaller.
    pub fn centred_in(&self, [width, height]: [usize; 2]) -> Self {
        let mut whole = Self::clear(width, height);
        whole.draw(self, [width - self.width, height - self.height].map(|it| it as i32 / 2));
        whole
    }

    /// What is not transparent, shrunk evenly until it fits a box.
    pub fn shrunk_to(&self, [width, height]: [usize; 2]) -> Self {
        let [columns, rows] = pixels::opaque_part([self.width, self.height], |x, y| self.get(x, y));
        let [across, down] = [columns.len().max(1), rows.len().max(1)];
        let longest = across.max(down);
        self.fitted((longest * width / across).min(longest * height / down))
    }

    /// The frames of a sheet of them, row by row.
    pub fn frames(&self, width: usize, height: usize) -> impl Iterator<Item = Self> {
        let (across, down) = (self.width / width, self.height / height);
        (0..across * down).map(move |index| {
            let (left, top) = (index % across * width, index / across * height);
            let mut pixels = Vec::with_capacity(width * height);
            let rows = self.pixels.chunks_exact(self.width).skip(top).take(height);
            rows.for_each(|row| pixels.extend_from_slice(&row[left..left + width]));
            Self { width, height, pixels }
        })
    }

    /// The picture, stretched to the size of a texture. Transparent pixels become colour 0.
    pub fn to_texture(&self) -> Texture {
        pixels::to_texture([self.width, self.height], |x, y| self.get(x, y).unwrap_or(0))
    }

    /// What is not transparent, shrunk evenly until neither side is over `side`.
    pub fn fitted(&self, side: usize) -> Self {
        let [columns, rows] = pixels::opaque_part([self.width, self.height], |x, y| self.get(x, y));
        let longest = columns.len().max(rows.len()).max(side);
        let [width, height] = [&columns, &rows].map(|span| (span.len() * side / longest).max(1));
        let middle = |texel: usize, count: usize, span: &Range<usize>| {
            span.start + (2 * texel + 1) * span.len() / (2 * count)
        };
        Self::from_fn(width, height, |x, y| {
            self.get(middle(x, width, &columns), middle(y, height, &rows))
        })
    }

    /// Appends a picture of at most 255×255 to `posts`, in the form that [`Frame`] describes.
    /// Columns that its offsets cannot reach are left out.
    pub fn to_posts(&self, posts: &mut Vec<u8>) -> Frame {
        let offset = posts.len() as u32;
        let size = [self.width, self.height];
        Frame { offset, ..pixels::to_posts(size, |x, y| self.get(x, y), |byte| posts.push(byte)) }
    }
}
