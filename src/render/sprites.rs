//! Sprite scaling. Draws a projected sprite into the strip, in the columns where no wall is nearer.
//! As in Doom, a column of a sprite is a list of posts, which are vertical runs of opaque texels, so
//! no pixel is tested for transparency.

use core::mem::replace;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use fixed::types::U16F16;
use mode13_palette::{SHADES, ShadeTables};

use super::camera::Texels;
use super::light::UNSHADED;
use super::wall_column::ZBuffer;
use crate::draw::strip::{HORIZON, Row, STRIP_WIDTH, Strip, copy_post};
use crate::math::Fine;
use crate::pack::ArtSection;
use crate::pack::records::Frame;
use crate::probe::{Probe, Work};

/// Pixels across that one post is drawn to at most.
const WIDEST: usize = 4;

/// Draws the part of `billboard` that is in the strip of `pixels`. With no `walls`, nothing is in front.
#[inline(never)]
pub(super) fn draw(
    strip: &mut Strip,
    pixels: Range<usize>,
    billboard: &Billboard,
    walls: Option<ZBuffer>,
    art: &impl SpriteArt,
    probe: &mut impl Probe,
) {
    probe.count(Work::SpritePart, 1);
    let (frame, posts) = art.image(billboard);
    let shades = art.shades().filter(|_| billboard.shade != 0);
    let shade = shades.map(|shades| &shades[usize::from(billboard.shade) % SHADES]);
    let covered = billboard.pixels();
    let first = pixels.start.max(covered.start);
    let end = pixels.end.min(covered.end);
    let skipped = billboard.across_step.wrapping_mul_int((first - covered.start) as u32);
    let mut across = billboard.across.wrapping_add(skipped);
    if walls.is_none() && billboard.is_unscaled() {
        let pixels = first - pixels.start..end.saturating_sub(pixels.start);
        let table = shade.unwrap_or(&UNSHADED);
        return copy(strip, billboard, pixels, across, (frame, posts), table, probe);
    }
    let shows = |x: usize| walls.is_none_or(|walls| walls.shows(billboard.depth, x));
    let reach = i32::from(billboard.reach);
    let half_step = billboard.half_step.to_bits();
    // The first row, counted down from the horizon, whose centre is past the top of `texel`.
    let row_at = |texel: i32| {
        let half_pixels = texel * billboard.half_pixels.to_bits().cast_signed();
        ((half_pixels + U16F16::ONE.to_bits().cast_signed() - 1) >> (U16F16::FRAC_NBITS + 1))
            .clamp(-reach, reach)
    };

    let mut next = first;
    while next < end {
        probe.count(Work::Scan, 1);
        let start = next;
        let column = across.to_num::<usize>();
        next += 1;
        across = across.wrapping_add(billboard.across_step);
        if !shows(start) {
            continue;
        }
        // Neighbours that show the same column of texels are drawn at once.
        while across.to_num::<usize>() == column
            && next < end
            && next - start < WIDEST
            && shows(next)
        {
            probe.count(Work::Scan, 1);
            next += 1;
            across = across.wrapping_add(billboard.across_step);
        }
        let x = start - pixels.start;
        let width = next - start;
        probe.count(Work::SpriteColumn, 1);
        let Some(posts) = frame.column(column, posts) else { continue };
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
            probe.count(Work::Store, (width - 1) * rows.len());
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

/// Draws some `pixels` across of a billboard that [is unscaled](Billboard::is_unscaled), from `across` it.
#[inline(never)]
fn copy(
    strip: &mut Strip,
    billboard: &Billboard,
    pixels: Range<usize>,
    across: Texels,
    (frame, posts): (&Frame, &[u8]),
    table: &[u8; 256],
    probe: &mut impl Probe,
) {
    let top = (HORIZON as i32 - i32::from(billboard.horizon)) as usize;
    let Some(rows) = strip.0.get_mut(top..HORIZON + usize::from(billboard.reach)) else { return };
    let (mut x, mut column) = (pixels.start, across.to_num::<usize>());
    while x < pixels.end {
        probe.count(Work::SpriteColumn, 1);
        if let Some(posts) = frame.column(column, posts) {
            for post in posts {
                let Some(rows) = rows.get_mut(post.top.into()..) else { break };
                probe.count(Work::OverlayPixel, rows.len().min(post.texels.len()));
                copy_post(rows, x, post.texels, |colour| table[usize::from(colour)]);
            }
        }
        x += 1;
        column += 1;
    }
}

/// Sets `WIDTH` pixels of a row, from `x`.
#[inline(always)]
fn plot<const WIDTH: usize>(row: &mut Row, x: usize, colour: u8) {
    // This changes nothing, but spares a check of the bounds.
    let x = x.min(STRIP_WIDTH - WIDTH);
    // They are set one by one, since a fill would multiply the colour into a word.
    let last = WIDTH - 1;
    (row[x], row[x + last.min(1)], row[x + last.min(2)], row[x + last]) =
        (colour, colour, colour, colour);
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
    let mut draw = |row: &mut Row| {
        let next = down.wrapping_add(step);
        // The rows were found with a reciprocal, so the first or last may fall just outside the post.
        if let Some(&colour) = texels.get((replace(&mut down, next) >> Texels::FRAC_NBITS) as usize)
        {
            plot::<WIDTH>(row, x, shade(colour));
        }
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
    /// How far across its frame its first pixel is, and from one pixel to the next.
    pub across: Texels,
    pub across_step: Texels,
    /// Texels in half a pixel's height, and its reciprocal.
    pub half_step: Texels,
    pub half_pixels: U16F16,
    /// Pixels from the left of the view. It has one for each, even with half rays.
    pub left: u16,
    pub right: u16,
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
    pub fn pixels(&self) -> Range<usize> {
        self.left.into()..self.right.into()
    }

    /// Whether it has a texel for each pixel, and its top is in the view. The weapon in the hand mostly does.
    fn is_unscaled(&self) -> bool {
        self.half_step == Texels::ONE >> 1
            && self.across_step == Texels::ONE
            && self.horizon <= i16::from(self.reach)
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
