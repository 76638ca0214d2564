//! Many pictures side by side and enlarged, for judging them by eye.

use crate::ink::Ramp;
use crate::picture::{Picture, TRANSPARENT};

/// Room for a sheet of eight directions, or for eight textures.
const WIDTH: usize = 8 * (64 + GAP) + GAP;
const GAP: usize = 2;
/// A small sheet is enlarged further, up to this many pixels.
const ENLARGED_SIZE: usize = 1600;
const LEAST_ZOOM: usize = 3;

/// Sets the pictures out like words on a page.
pub fn arrange(pictures: &[Picture]) -> Picture {
    let (mut left, mut top, mut right, mut bottom) = (GAP, GAP, GAP, GAP);
    let mut corners = Vec::new();
    for picture in pictures {
        if left + picture.width + GAP > WIDTH {
            (left, top) = (GAP, bottom);
        }
        corners.push((left, top));
        left += picture.width + GAP;
        right = right.max(left);
        bottom = bottom.max(top + picture.height + GAP);
    }
    let mut page = Picture::from_fn(right, bottom, |_, _| 0);
    for (picture, (left, top)) in pictures.iter().zip(corners) {
        page.paste(picture, left, top);
    }
    let backdrop = Ramp::Stone.at(0.45).index();
    let zoom = (ENLARGED_SIZE / right.max(bottom)).max(LEAST_ZOOM);
    Picture::from_fn(right * zoom, bottom * zoom, |x, y| match page.get(x / zoom, y / zoom) {
        TRANSPARENT => backdrop,
        index => index,
    })
}
