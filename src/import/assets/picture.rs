//! Pictures in a palette's colours, and their forms in a pack: textures, and sprites as posts.

use std::ops::Range;

use crate::pack::records::{Frame, TEXTURE_SIZE, Texture};

/// A picture whose pixels are palette indexes, or transparent.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row.
    pixels: Vec<Option<u8>>,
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
        std::array::from_fn(|x| {
            let x = x * self.width / TEXTURE_SIZE;
            std::array::from_fn(|y| self.get(x, y * self.height / TEXTURE_SIZE).unwrap_or(0))
        })
    }

    /// The columns and the rows that hold all that is not transparent.
    fn opaque_part(&self) -> [Range<usize>; 2] {
        let bounds = |count: usize, is_used: &dyn Fn(usize) -> bool| {
            let first = (0..count).find(|&line| is_used(line)).unwrap_or(0);
            first..(0..count).rfind(|&line| is_used(line)).map_or(0, |last| last + 1)
        };
        let rows = bounds(self.height, &|y| {
            self.pixels[y * self.width..][..self.width].iter().any(Option::is_some)
        });
        let columns = bounds(self.width, &|x| rows.clone().any(|y| self.get(x, y).is_some()));
        [columns, rows]
    }

    /// What is not transparent, shrunk evenly until neither side is over `side`.
    pub fn fitted(&self, side: usize) -> Self {
        let [columns, rows] = self.opaque_part();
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
        let [columns, rows] = self.opaque_part();
        let (mut starts, mut body) = (vec![0], Vec::new());
        for x in columns.clone() {
            let column: Vec<_> = rows.clone().map(|y| self.get(x, y)).collect();
            let (mut top, start) = (rows.start, body.len());
            for run in column.chunk_by(|upper, lower| upper.is_some() == lower.is_some()) {
                if run[0].is_some() {
                    body.extend([top as u8, run.len() as u8]);
                    body.extend(run.iter().flatten());
                }
                top += run.len();
            }
            if 2 * (starts.len() + 1) + body.len() > usize::from(u16::MAX) {
                body.truncate(start);
                break;
            }
            starts.push(body.len());
        }
        let (offset, end) = (posts.len() as u32, columns.start + starts.len() - 1);
        posts.extend(
            starts.iter().flat_map(|start| ((2 * starts.len() + start) as u16).to_le_bytes()),
        );
        posts.extend(body);
        let [left, right, top, bottom] =
            [columns.start, end, rows.start, rows.end].map(|line| line as u8);
        Frame { offset, left, right, top, bottom }
    }
}
