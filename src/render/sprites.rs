//! Draws billboards into the strip, post by post, in the columns where no wall is nearer.

use core::ops::Range;

use fixed::types::U16F16;
use mode13_palette::SHADES;

use super::camera::Texels;
use super::raycast::billboards::Billboard;
use super::raycast::columns::Column;
use crate::draw::strip::{HORIZON, Row, STRIP_WIDTH, Strip};
use crate::pack::ArtSection;
use crate::probe::{Probe, Work};

/// Pixels across that one post is drawn to at most.
const WIDEST: usize = 4;

/// Draws the part of `billboard` that is in the strip of `rays`. With no `columns`, nothing is in front.
#[inline(never)]
pub(super) fn draw<const WIDE: usize>(
    strip: &mut Strip,
    rays: Range<usize>,
    billboard: &Billboard,
    columns: Option<&[Column]>,
    art: &ArtSection,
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
    let (mut ray, end) = (first, rays.end.min(covered.end));
    while ray < end {
        let shows = |ray: usize| columns.is_none_or(|columns| billboard.depth < columns[ray].depth);
        let (x, column, is_shown) =
            ((ray - rays.start) * WIDE, across.to_num::<usize>(), shows(ray));
        // Neighbours that show the same column of texels are drawn at once.
        let mut width = 0;
        loop {
            probe.count(Work::Scan, 1);
            (ray, width) = (ray + 1, width + WIDE);
            across = across.wrapping_add(billboard.across_step);
            if width == WIDEST
                || ray == end
                || across.to_num::<usize>() != column
                || shows(ray) != is_shown
            {
                break;
            }
        }
        let Some(posts) = frame.column(column, art.posts).filter(|_| is_shown) else { continue };
        for post in posts {
            let top = i32::from(post.top) - i32::from(billboard.horizon);
            let (first_row, end_row) = (row_at(top), row_at(top + post.texels.len() as i32));
            let down = half_step
                .wrapping_mul((2 * first_row + 1).cast_unsigned())
                .wrapping_sub(top.cast_unsigned() << Texels::FRAC_NBITS);
            let rows = &mut strip.0
                [(HORIZON as i32 + first_row) as usize..(HORIZON as i32 + end_row) as usize];
            probe.count(Work::SpritePost, 1);
            probe.count(Work::SpriteTexel, rows.len());
            probe.count(Work::StripFill, (width - 1) * rows.len());
            probe.count(Work::Shade, shade.map_or(0, |_| rows.len()));
            let steps = [down, 2 * half_step];
            match width {
                1 => draw_post::<1>(rows, x, post.texels, steps, shade),
                2 => draw_post::<2>(rows, x, post.texels, steps, shade),
                3 => draw_post::<3>(rows, x, post.texels, steps, shade),
                _ => draw_post::<WIDEST>(rows, x, post.texels, steps, shade),
            }
        }
    }
}

#[inline(never)]
fn draw_post<const WIDTH: usize>(
    rows: &mut [Row],
    x: usize,
    texels: &[u8],
    steps: [u32; 2],
    shade: Option<&[u8; 256]>,
) {
    match shade {
        None => scale_post::<WIDTH>(rows, x, texels, steps, |colour| colour),
        Some(shade) => {
            scale_post::<WIDTH>(rows, x, texels, steps, |colour| shade[usize::from(colour)]);
        }
    }
}

/// Draws `WIDTH` pixels of each row, from `x`.
#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(not(mode13_audit), inline(always))]
pub(super) fn scale_post<const WIDTH: usize>(
    rows: &mut [Row],
    x: usize,
    texels: &[u8],
    [mut down, step]: [u32; 2],
    shade: impl Fn(u8) -> u8,
) {
    // This changes nothing, but spares a check of the bounds.
    let x = x.min(STRIP_WIDTH - WIDTH);
    let mut draw = |row: &mut Row| {
        // The rows were found with a reciprocal, so the first or last may miss the post by a hair.
        if let Some(&colour) = texels.get((down >> Texels::FRAC_NBITS) as usize) {
            // Set one by one, since a fill would multiply the colour into a word.
            let (colour, last) = (shade(colour), WIDTH - 1);
            (row[x], row[x + last.min(1)], row[x + last.min(2)], row[x + last]) =
                (colour, colour, colour, colour);
        }
        down = down.wrapping_add(step);
    };
    let (pairs, odd) = rows.as_chunks_mut();
    for [first, second] in pairs {
        draw(first);
        draw(second);
    }
    odd.first_mut().map(draw);
}
