//! Measures columns with Wolfenstein 3D's approximations, for [`Detail::fast_walls`]:
//!
//! - A wall has a whole number of rows on each side of the horizon.
//! - The depth that hides sprites has ten bits of fraction, where the original's has eight.
//! - A column that shows the same texels as the one on its left is a copy of that one, so the wall scaler
//!   writes them at once.
//!
//! Height goes with one over depth, so along a face it changes by a constant from one ray to the next.
//!
//! [`Detail::fast_walls`]: crate::Detail::fast_walls

use fixed::types::U20F12;

use super::face_rays::FaceRays;
use super::walls::WIDEST;
use crate::math::{Fine, Ratio, scale};
use crate::pack::records::TEXTURE_SIZE;
use crate::probe::{Probe, Work};
use crate::render::camera::{HALF_WALL, Projection};
use crate::render::wall_column::Column;

/// A wall's height on the screen, in pixels.
type Height = U20F12;

/// Measures a run of columns of one strip, whose rays all meet one face.
#[inline(never)]
pub(super) fn measure(
    rays: &FaceRays,
    projection: &Projection,
    columns: &mut [Column],
    probe: &mut impl Probe,
) {
    let width = 1 << projection.ray_shift;
    find_texels(rays, columns);
    let steps = columns.len() as i32 - 1;
    let first = height(rays, rays.across, projection);
    let last = height(rays, rays.across + rays.across_step * steps, projection);
    let step = (last.cast_signed() - first.cast_signed()) / steps.max(1);
    let (wall_height, half_height) = (projection.wall_height, projection.half_height as u32);
    probe.count(Work::Scan, columns.len());

    let (mut height, mut rest) = (first, columns);
    while let Some(column) = rest.split_off_first_mut() {
        probe.count(Work::FastColumn, 1);
        let depth = wall_height.to_bits().cast_unsigned() / height;
        column.depth = Fine::from_bits(depth.cast_signed() << Height::FRAC_NBITS);
        let rows = (height + Height::ONE.to_bits()) >> (Height::FRAC_NBITS + 1);
        column.half_step = (HALF_WALL >> 1) / rows;
        (column.rows, column.shade, column.width) = (rows.min(half_height) as u16, 0, width);
        height = height.wrapping_add_signed(step);

        let texels = column.texels;
        let Some(second) = rest.first_mut().filter(|next| next.texels == texels) else { continue };
        (*second, column.width) = (*column, 2 * width);
        height = height.wrapping_add_signed(step);
        rest.split_off_first_mut();
        // Texels only go one way along a face, so the third is alike if the fourth is.
        if let [third, fourth, ..] = rest
            && fourth.texels == texels
            && column.width < WIDEST
        {
            (*third, *fourth, column.width) = (*column, *column, WIDEST);
            height = height.wrapping_add_signed(2 * step);
            _ = rest.split_off_mut(..2);
        }
    }
}

/// The bits of a wall's [`Height`] for a ray that has so much `across` its face. It is at least a pixel.
#[inline(never)]
fn height(rays: &FaceRays, across: Ratio, projection: &Projection) -> u32 {
    let at_one_cell = scale(projection.wall_height >> 1, across).to_bits().cast_unsigned();
    let bits =
        (u64::from(at_one_cell) << (Height::FRAC_NBITS + 1)) / rays.distance.to_bits() as u64;
    bits.clamp(Height::ONE.to_bits().into(), i32::MAX as u64 / 2) as u32
}

#[inline(never)]
fn find_texels(rays: &FaceRays, columns: &mut [Column]) {
    let [mut place, place_step] = rays.places();
    let mut across = rays.across;
    for column in columns {
        let texel =
            place / (across.to_bits().cast_unsigned() >> TEXTURE_SIZE.ilog2() | 1).cast_signed();
        column.texels = rays.texels(texel);
        place = place.wrapping_add(place_step);
        across += rays.across_step;
    }
}
