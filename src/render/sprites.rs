//! Draws billboards into the strip, post by post, in the columns where no wall is nearer.

use core::ops::Range;

use fixed::types::U16F16;
use mode13_palette::SHADES;

use super::billboards::Billboard;
use super::camera::Texels;
use super::columns::Column;
use super::strip::{HORIZON, Row, Strip, plot};
use crate::pack::Art;
use crate::probe::{Probe, Work};

/// Draws the part of `billboard` that is in the strip of `rays`. With no `columns`, nothing is in front.
#[inline(never)]
pub(super) fn draw<const WIDE: usize>(
    strip: &mut Strip,
    rays: Range<usize>,
    billboard: &Billboard,
    columns: Option<&[Column]>,
    art: &Art,
    probe: &mut impl Probe,
) {
    let frame = &art.frames[usize::from(billboard.frame)];
    let shades = art.shades.filter(|_| billboard.shade != 0);
    let shade = shades.map(|shades| &shades[usize::from(billboard.shade) % SHADES]);
    let (covered, reach) = (billboard.rays(), i32::from(billboard.reach));
    let first = rays.start.max(covered.start);
    let skipped = billboard.across_step.wrapping_mul_int((first - covered.start) as u32);
    let mut across = billboard.across.wrapping_add(skipped);
    let half_step = billboard.half_step.to_bits();

    // The first row, counted down from the horizon, whose centre is past the top of `texel`.
    let row_at = |texel: i32| {
        let half_pixels = texel * billboard.half_pixels.to_bits().cast_signed();
        ((half_pixels + U16F16::ONE.to_bits().cast_signed() - 1) >> (U16F16::FRAC_NBITS + 1))
            .clamp(-reach, reach)
    };
    for ray in first..rays.end.min(covered.end) {
        let shows = columns.is_none_or(|columns| billboard.depth < columns[ray].depth);
        let posts = frame.column(across.to_num(), art.posts);
        across = across.wrapping_add(billboard.across_step);
        probe.count(Work::Scan, 1);
        for post in posts.filter(|_| shows).into_iter().flatten() {
            let top = i32::from(post.top) - i32::from(billboard.horizon);
            let (first_row, end_row) = (row_at(top), row_at(top + post.texels.len() as i32));
            let down = half_step
                .wrapping_mul((2 * first_row + 1).cast_unsigned())
                .wrapping_sub(top.cast_unsigned() << Texels::FRAC_NBITS);
            let [first_row, end_row] =
                [first_row, end_row].map(|row| (HORIZON as i32 + row) as usize);
            let rows = &mut strip.0[first_row..end_row];
            probe.count(Work::SpritePost, 1);
            probe.count(Work::SpriteTexel, rows.len());
            let (ray, steps) = (ray - rays.start, [down, 2 * half_step]);
            match shade {
                None => scale_post::<WIDE>(rows, ray, post.texels, steps, |colour| colour),
                Some(shade) => {
                    probe.count(Work::Shade, rows.len());
                    scale_post::<WIDE>(rows, ray, post.texels, steps, |c| shade[usize::from(c)]);
                }
            }
        }
    }
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
pub(super) fn scale_post<const WIDE: usize>(
    rows: &mut [Row],
    ray: usize,
    texels: &[u8],
    [mut down, step]: [u32; 2],
    shade: impl Fn(u8) -> u8,
) {
    for row in rows {
        // The rows were found with a reciprocal, so the first or last may miss the post by a hair.
        if let Some(&colour) = texels.get((down >> Texels::FRAC_NBITS) as usize) {
            plot::<WIDE>(row, ray, shade(colour));
        }
        down = down.wrapping_add(step);
    }
}
