//! Sprite scaling. Draws a projected sprite into the strip, in the columns where no wall is nearer.
//! As in Doom, a column of a sprite is a list of posts, which are vertical runs of opaque texels, so
//! no pixel is tested for transparency.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use fixed::types::U16F16;
use mode13_palette::{SHADES, ShadeTables};

use super::camera::Texels;
use super::wall_column::Column;
use crate::draw::strip::{HORIZON, Row, STRIP_WIDTH, Strip};
use crate::math::Fine;
use crate::pack::ArtSection;
use crate::pack::records::Frame;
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
    art: &impl SpriteArt,
    probe: &mut impl Probe,
) {
    let (frame, posts) = art.image(billboard);
    let shades = art.shades().filter(|_| billboard.shade != 0);
    let shade = shades.map(|shades| &shades[usize::from(billboard.shade) % SHADES]);
    let covered = billboard.rays();
    let reach = i32::from(billboard.reach);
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
        let x = (ray - rays.start) * WIDE;
        let column = across.to_num::<usize>();
        let is_shown = shows(ray);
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
        let Some(posts) = frame.column(column, posts).filter(|_| is_shown) else { continue };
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
        // The rows were found with a reciprocal, so the first or last may fall just outside the post.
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

/// A sprite, projected on the screen. Doom calls it a vissprite.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Billboard {
    pub depth: Fine,
    /// How far across its frame the first ray is, and from one ray to the next.
    pub across: Texels,
    pub across_step: Texels,
    /// Texels in half a pixel's height, and its reciprocal.
    pub half_step: Texels,
    pub half_pixels: U16F16,
    pub first_ray: u16,
    pub end_ray: u16,
    pub frame: u16,
    /// Its index among the scene's sprites.
    pub source: u16,
    /// The row of its frame whose top edge is on the horizon.
    pub horizon: i16,
    pub shade: u8,
    /// No row further than this from the horizon shows any of it.
    pub reach: u8,
}

/// Larger for what is drawn earlier. No two billboards have the same.
pub(crate) type Order = (Fine, u16);

impl Billboard {
    pub fn rays(&self) -> Range<usize> {
        self.first_ray.into()..self.end_ray.into()
    }

    pub fn order(&self) -> Order {
        (self.depth, self.source)
    }
}

/// Where billboards' texels are.
pub(crate) trait SpriteArt {
    /// The frame that a billboard shows, and the posts that the frame's offset counts from.
    fn image(&self, billboard: &Billboard) -> (&Frame, &[u8]);

    fn shades(&self) -> Option<&ShadeTables>;
}

impl SpriteArt for ArtSection<'_> {
    #[inline(always)]
    fn image(&self, billboard: &Billboard) -> (&Frame, &[u8]) {
        (&self.frames[usize::from(billboard.frame)], self.posts)
    }

    #[inline(always)]
    fn shades(&self) -> Option<&ShadeTables> {
        self.shades
    }
}
