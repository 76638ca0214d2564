//! Projects a vissprite's frame, and draws it post by post. A post is a vertical run of opaque
//! texels. These are Doom's `R_ProjectSprite` and `R_DrawVisSprite`.

use mode13_palette::SHADES;

use super::ViewState;
use super::clip::ClipRanges;
use super::lighting::{MAX_DISTANCE_LIGHTING, UNSHADED};
use super::view_transform::{DEPTH_BITS, TEXEL_SHIFT};
use super::vissprites::Vissprite;
use crate::draw::strip::{HORIZON, Row, STRIP_WIDTH, Strip};
use crate::math::Ratio;
use crate::pack::records::{Animation, Frame};
use crate::probe::{Probe, Work};
use crate::render::camera::Texels;
use crate::render::entity::SIGN_ROWS;
use crate::render::runs::{ColumnMask, columns_between, each_column};
use crate::render::sprites::scale_post;
use crate::world::entity::EntityId;

const FRACTION: u32 = Texels::FRAC_NBITS;
/// Fraction bits in a texel's height in rows.
const ROW_BITS: u32 = 20;

/// A sprite frame, measured against the rays of a strip. Lengths are in texels, with [`FRACTION`]
/// bits.
pub(super) struct ProjectedSprite<'a> {
    frame: &'a Frame,
    pub columns: ColumnMask,
    /// The texture column at the strip's first ray, and its step from ray to ray.
    across: [i64; 2],
    /// From the top of its box down to the eye's level.
    down: i64,
    half_step: i64,
    shade: &'a [u8; 256],
    is_shadowy: bool,
}

impl<'a> ViewState<'a> {
    /// An entity's sprite, and that of the sign over it.
    pub(super) fn sprites(
        &self,
        vissprite: &Vissprite,
        first_ray: usize,
        probe: &mut impl Probe,
    ) -> [Option<ProjectedSprite<'a>>; 2] {
        let entity = &self.entities[usize::from(vissprite.entity)];
        let animation = &self.art.animations[usize::from(entity.animation)];
        let body = self.sectors.body(EntityId::Entity(vissprite.entity.into()));
        let frame_of = |animation| {
            &self.art.frames
                [usize::from(entity.frame(animation, self.transform.position, self.tic))]
        };
        let feet = self.transform.texels_up_to(body.feet);

        probe.count(Work::Divide32, 4);
        probe.count(Work::Multiply32, 6);
        let is_shadowy = animation.flags & Animation::SHADOWY != 0;
        let shade = match animation.flags {
            _ if is_shadowy => {
                self.art.shades.map_or(&UNSHADED, |shades| &shades[Animation::SHADOW % SHADES])
            }
            flags if flags & Animation::GLOWS != 0 => &UNSHADED,
            _ => {
                let base_shade =
                    self.base_shade(self.sectors.sector_states[usize::from(body.sector)].light, 0);
                self.shade(
                    base_shade,
                    ((i64::from(self.distance_lighting) << DEPTH_BITS) / vissprite.depth())
                        .min(MAX_DISTANCE_LIGHTING),
                )
            }
        };
        let own = self.project(vissprite, first_ray, animation, frame_of(animation), feet);

        let sign = self.signs.get(usize::from(entity.sign).wrapping_sub(1));
        let sign =
            sign.and_then(|&sign| self.art.animations.get(usize::from(sign))).and_then(|sign| {
                let head = i64::from(animation.anchor[1])
                    - i64::from(self.art.frames[usize::from(animation.first_frame)].top);
                let lift = (head + i64::from(SIGN_ROWS) - i64::from(sign.anchor[1])).max(0);
                self.project(vissprite, first_ray, sign, frame_of(sign), feet + (lift << FRACTION))
            });
        [own.map(|sprite| ProjectedSprite { shade, is_shadowy, ..sprite }), sign]
    }

    fn project(
        &self,
        vissprite: &Vissprite,
        first_ray: usize,
        animation: &Animation,
        frame: &'a Frame,
        feet: i64,
    ) -> Option<ProjectedSprite<'a>> {
        let in_texels = |slope: i64| {
            (slope * vissprite.depth()) >> (DEPTH_BITS + Ratio::FRAC_NBITS - FRACTION - TEXEL_SHIFT)
        };
        let step = in_texels(self.slope(1) - self.slope(0)).max(1);
        let [anchor_column, anchor_row] =
            animation.anchor.map(|texels| i64::from(texels) << FRACTION);
        let first = anchor_column + in_texels(self.slope(first_ray))
            - (vissprite.rightward() << (FRACTION + TEXEL_SHIFT - DEPTH_BITS));
        let column_at = |texel: u8| {
            let ahead = ((i64::from(texel) << FRACTION) - first).max(0) as u64;
            ahead.div_ceil(step as u64).min(STRIP_WIDTH as u64) as usize
        };
        let columns = columns_between(column_at(frame.left), column_at(frame.right));
        (columns != 0).then(|| ProjectedSprite {
            frame,
            columns,
            across: [first, step],
            down: feet + anchor_row,
            half_step: self.transform.half_step(vissprite.depth()),
            shade: &UNSHADED,
            is_shadowy: false,
        })
    }

    /// Draws some columns of a sprite, each within its clip range.
    pub(super) fn paint_sprite(
        &self,
        strip: &mut Strip,
        sprite: &ProjectedSprite,
        columns: ColumnMask,
        clip: &ClipRanges,
        probe: &mut impl Probe,
    ) {
        probe.count(Work::Divide32, 1);
        let rows_per_texel = (1 << (FRACTION + ROW_BITS - 1)) / sprite.half_step;
        // The row of the top of its box, in fixed point. Just under one is added, so that the shift
        // in `row_at` rounds up.
        let top_row = ((2 * HORIZON as i64 + 2 - self.transform.centred) << (ROW_BITS - 1))
            - ((sprite.down << (ROW_BITS - 1)) / sprite.half_step)
            - 1;
        for column in each_column(columns & sprite.columns) {
            probe.count(Work::Scan, 1);
            let [top, bottom] = clip.each_ref().map(|rows| i64::from(rows[column]));
            let texel = (sprite.across[0] + sprite.across[1] * column as i64) >> FRACTION;
            let posts =
                sprite.frame.column(texel as usize, self.art.posts).filter(|_| top < bottom);
            for post in posts.into_iter().flatten() {
                let row_at = |texel: usize| {
                    ((top_row + texel as i64 * rows_per_texel) >> ROW_BITS).max(top).min(bottom)
                        as usize
                };
                let (first, end) =
                    (row_at(post.top.into()), row_at(usize::from(post.top) + post.texels.len()));
                let rows = &mut strip.0[first..end];
                probe.count(Work::SpritePost, 1);
                probe.count(Work::SpriteTexel, rows.len());
                probe.count(Work::Shade, rows.len());
                if sprite.is_shadowy {
                    darken(rows, column, sprite.shade);
                    continue;
                }
                let down = sprite.down + sprite.half_step * self.transform.half_rows(first)
                    - (i64::from(post.top) << FRACTION);
                let steps = [down as u32, (2 * sprite.half_step) as u32];
                scale_post::<1>(rows, column, post.texels, steps, |colour| {
                    sprite.shade[usize::from(colour)]
                });
            }
        }
    }
}

#[cfg_attr(mode13_audit, inline(never))]
fn darken(rows: &mut [Row], column: usize, shade: &[u8; 256]) {
    for row in rows {
        row[column % STRIP_WIDTH] = shade[usize::from(row[column % STRIP_WIDTH])];
    }
}
