//! Turns plain pixels into the forms that the renderers read. The importers use this too.

use core::array::from_fn;
use core::ops::Range;

use crate::pack::records::{Frame, TEXTURE_SIZE, Texture};

/// A picture of any size, stretched to a texture's by taking the nearest pixel.
pub(crate) fn to_texture(size: [usize; 2], pixel: impl Fn(usize, usize) -> u8) -> Texture {
    let pixel = stretched(size, pixel);
    from_fn(|x| from_fn(|y| pixel(x, y)))
}

/// The pixels of a picture of `width` by `height`, as if it had a texture's size.
pub(super) fn stretched<T>(
    [width, height]: [usize; 2],
    pixel: impl Fn(usize, usize) -> T,
) -> impl Fn(usize, usize) -> T {
    let nearest = |texel: usize, side: usize| texel as u64 * side as u64 / TEXTURE_SIZE as u64;
    move |x, y| pixel(nearest(x, width) as usize, nearest(y, height) as usize)
}

/// The columns and the rows that hold all that is not transparent.
pub(crate) fn opaque_part(
    [width, height]: [usize; 2],
    pixel: impl Fn(usize, usize) -> Option<u8>,
) -> [Range<usize>; 2] {
    let bounds = |count: usize, is_used: &dyn Fn(usize) -> bool| {
        let first = (0..count).find(|&line| is_used(line)).unwrap_or(0);
        first..(0..count).rfind(|&line| is_used(line)).map_or(0, |last| last + 1)
    };
    let rows = bounds(height, &|y| (0..width).any(|x| pixel(x, y).is_some()));
    let columns = bounds(width, &|x| rows.clone().any(|y| pixel(x, y).is_some()));
    [columns, rows]
}

/// Gives `put` the bytes of a picture of at most 255×255, in the form that [`Frame`] describes. The
/// frame's offset is zero. Columns that 16-bit offsets cannot reach are left out.
pub(crate) fn to_posts(
    size: [usize; 2],
    pixel: impl Fn(usize, usize) -> Option<u8>,
    mut put: impl FnMut(u8),
) -> Frame {
    let [columns, rows] = opaque_part(size, &pixel);

    // Where each column starts, counted from the end of the table of offsets.
    let mut starts = [0_u16; 256];
    let mut count = 0;
    for x in columns.clone() {
        let mut end = usize::from(starts[count]);
        put_column(rows.clone(), |y| pixel(x, y), |_| end += 1);
        if 2 * (count + 2) + end > usize::from(u16::MAX) {
            break;
        }
        count += 1;
        starts[count] = end as u16;
    }

    let table_bytes = 2 * (count as u16 + 1);
    starts[..=count]
        .iter()
        .flat_map(|start| (table_bytes + start).to_le_bytes())
        .for_each(&mut put);
    let columns = columns.start..columns.start + count;
    for x in columns.clone() {
        put_column(rows.clone(), |y| pixel(x, y), &mut put);
    }
    let [left, right, top, bottom] =
        [columns.start, columns.end, rows.start, rows.end].map(|line| line as u8);
    Frame { offset: 0, left, right, top, bottom }
}

/// Each run of opaque pixels is a post: its top row, its length, and its pixels.
fn put_column(
    mut rows: Range<usize>,
    pixel: impl Fn(usize) -> Option<u8>,
    mut put: impl FnMut(u8),
) {
    let bottom = rows.end;
    while let Some(top) = rows.find(|&y| pixel(y).is_some()) {
        let end = rows.find(|&y| pixel(y).is_none()).unwrap_or(bottom);
        put(top as u8);
        put((end - top) as u8);
        (top..end).filter_map(&pixel).for_each(&mut put);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_run_of_opaque_pixels_becomes_a_post() {
        let picture = [
            b"....", //
            b".a.d", //
            b".b..", //
            b"...e",
        ];
        let pixel = |x: usize, y: usize| Some(picture[y][x]).filter(|&colour| colour != b'.');
        let mut expected =
            [8, 0, 12, 0, 12, 0, 18, 0].iter().chain(b"\x01\x02ab\x01\x01d\x03\x01e");
        let frame = to_posts([4, 4], pixel, |byte| assert_eq!(Some(&byte), expected.next()));
        assert_eq!(expected.next(), None);
        assert_eq!([frame.left, frame.right, frame.top, frame.bottom], [1, 4, 1, 4]);
    }
}
