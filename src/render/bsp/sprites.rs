//! Projects a vissprite's frame, and draws it post by post. A post is a vertical run of opaque
//! texels. These are Doom's `R_ProjectSprite` and `R_DrawVisSprite`.

use super::ViewState;
use super::clip::ClipRanges;
use super::frustum::steps_within;
use super::lighting::MAX_DISTANCE_LIGHTING;
use super::view_transform::{DEPTH_BITS, TEXEL_SHIFT, WALL_DEPTH_BITS};
use super::vissprites::Vissprite;
use crate::draw::strip::{HORIZON, Row, STRIP_WIDTH, Strip};
use crate::kinds;
use crate::math::{Cells, Ratio};
use crate::pack::records::{Animation, Frame};
use crate::probe::{Probe, Work};
use crate::render::camera::Texels;
use crate::render::entity::SIGN_ROWS;
use crate::render::light::UNSHADED;
use crate::render::runs::{ColumnMask, columns_between, each_column};

use crate::world::entity::EntityId;

const FRACTION: u32 = Texels::FRAC_NBITS;
/// Fraction bits in a texel's height in rows, which is at most 121.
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
    /// The first row that water and false ceilings leave in view, and the row after the last.
    window: [u8; 2],
}

impl<'a> ViewState<'a> {
    /// An entity's sprite, and that of the sign over it.
    #[inline(never)]
    pub(super) fn sprites(
        &self,
        vissprite: &Vissprite,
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

        probe.count(Work::Sprite, 1);
        let is_shadowy = animation.flags & Animation::SHADOWY != 0;
        let shade = match animation.flags {
            _ if is_shadowy => self.shades.table(Animation::SHADOW as u32),
            flags if flags & Animation::GLOWS != 0 => &UNSHADED,
            _ => {
                let light = self.sectors.sector_states[usize::from(body.sector)].light;
                let lighting = (u32::from(self.distance_lighting) << DEPTH_BITS)
                    / vissprite.depth.cast_unsigned();
                let base_shade = u32::from(self.base_shade(light, 0));
                self.shades.table(base_shade.saturating_sub(lighting.min(MAX_DISTANCE_LIGHTING)))
            }
        };
        let own = self.project(vissprite, animation, frame_of(animation), feet);

        let sign = self.signs.get(usize::from(entity.sign).wrapping_sub(1));
        let sign =
            sign.and_then(|&sign| self.art.animations.get(usize::from(sign))).and_then(|sign| {
                let head = i64::from(animation.anchor[1])
                    - i64::from(self.art.frames[usize::from(animation.first_frame)].top);
                let lift = (head + i64::from(SIGN_ROWS) - i64::from(sign.anchor[1])).max(0);
                self.project(vissprite, sign, frame_of(sign), feet + (lift << FRACTION))
            });
        let window = self.visible_heights(body).map_or(self.rows, |[low, high]| {
            let row = |height| self.row_at(vissprite, height);
            [high.map_or(self.rows[0], row), low.map_or(self.rows[1], row)]
        });
        [own.map(|sprite| ProjectedSprite { shade, is_shadowy, window, ..sprite }), sign]
    }

    /// Half a row's height in texels, at a vissprite's depth.
    #[inline(always)]
    fn half_step_at(&self, vissprite: &Vissprite) -> i64 {
        let depth = vissprite.depth.cast_unsigned() << (WALL_DEPTH_BITS - DEPTH_BITS);
        self.transform.half_step(depth).max(1) as i64
    }

    /// The row of the view that is nearest to a height, at a vissprite's depth.
    fn row_at(&self, vissprite: &Vissprite, height: Cells) -> u8 {
        let rows = self.transform.texels_up_to(height) / self.half_step_at(vissprite) / 2;
        (HORIZON as i64 - rows).clamp(self.rows[0].into(), self.rows[1].into()) as u8
    }

    #[inline(never)]
    fn project(
        &self,
        vissprite: &Vissprite,
        animation: &Animation,
        frame: &'a Frame,
        feet: i64,
    ) -> Option<ProjectedSprite<'a>> {
        let transform = &self.transform;
        // A slope is how far to the right a ray is at depth one.
        let in_texels = |slope: i32| {
            (i64::from(slope) * i64::from(vissprite.depth))
                >> (DEPTH_BITS + Ratio::FRAC_NBITS - FRACTION - TEXEL_SHIFT)
        };
        let half_spacing = transform.projection.half_spacing.to_bits();
        let half_spacings =
            2 * transform.first_ray as i32 - transform.projection.rays as i32 + transform.centred;
        let step = in_texels(2 * half_spacing).max(1);
        let rightward =
            transform.rightward_of(self.entities[usize::from(vissprite.entity)].position);
        let anchor_column = i64::from(animation.anchor[0]) << FRACTION;
        let first = anchor_column + in_texels(half_spacing * half_spacings)
            - (i64::from(rightward) << (FRACTION + TEXEL_SHIFT - DEPTH_BITS));
        // The first column that is at or past a texel's left side.
        let column_at = |texel: u8| match (i64::from(texel) << FRACTION) - first {
            ..=0 => 0,
            ahead if ahead > step * (STRIP_WIDTH as i64 - 1) => STRIP_WIDTH,
            ahead => steps_within(ahead - 1, step) + 1,
        };
        let columns = columns_between(column_at(frame.left), column_at(frame.right));
        (columns != 0).then(|| ProjectedSprite {
            frame,
            columns,
            across: [first, step],
            down: feet + (i64::from(animation.anchor[1]) << FRACTION),
            half_step: self.half_step_at(vissprite),
            window: self.rows,
            shade: &UNSHADED,
            is_shadowy: false,
        })
    }

    /// Draws some columns of a sprite, each within its clip range.
    #[inline(never)]
    pub(super) fn paint_sprite(
        &self,
        strip: &mut Strip,
        sprite: &ProjectedSprite,
        columns: ColumnMask,
        clip: &ClipRanges,
        probe: &mut impl Probe,
    ) {
        probe.count(Work::Sprite, 1);
        let centred = self.transform.centred;
        let rows_per_texel = ((1 << (FRACTION + ROW_BITS - 1)) / sprite.half_step) as i32;
        // The row of the top of its box, in fixed point. Just under one is added, so that the shift
        // in `row_at` rounds up.
        let top_row = (i64::from(2 * HORIZON as i32 + 2 - centred) << (ROW_BITS - 1))
            - ((sprite.down << (ROW_BITS - 1)) / sprite.half_step)
            - 1;
        // A post is under 256 texels, so its texture coordinates need only their low 32 bits.
        let half_step = sprite.half_step as u32;
        let at_row_zero = (sprite.down as u32)
            .wrapping_add(half_step.wrapping_mul((centred - 2 * HORIZON as i32) as u32));
        let step = half_step.wrapping_mul(2);
        let [first_across, across_step] = [sprite.across[0] as u32, sprite.across[1] as u32];
        for column in each_column(columns & sprite.columns) {
            probe.count(Work::Scan, 1);
            let [mut top, mut bottom] = [clip.tops[column], clip.bottoms[column]];
            if kinds::DOOM_RULES {
                [top, bottom] = [top.max(sprite.window[0]), bottom.min(sprite.window[1])];
            }
            let [top, bottom] = [i32::from(top), i32::from(bottom)];
            let texel =
                first_across.wrapping_add(across_step.wrapping_mul(column as u32)) >> FRACTION;
            let Some(posts) =
                sprite.frame.column(texel as usize, self.art.posts).filter(|_| top < bottom)
            else {
                continue;
            };
            for post in posts {
                let row_at = |texel: usize| {
                    let place = top_row + i64::from(texel as i32) * i64::from(rows_per_texel);
                    ((place >> ROW_BITS) as i32).max(top).min(bottom) as usize
                };
                let first = row_at(post.top.into());
                let rows = &mut strip.0[first..row_at(usize::from(post.top) + post.texels.len())];
                probe.count(Work::SpritePost, 1);
                probe.count(Work::SpriteTexel, rows.len());
                probe.count(Work::Shade, rows.len());
                if sprite.is_shadowy {
                    darken(rows, column, sprite.shade);
                    continue;
                }
                let down = at_row_zero
                    .wrapping_add(step.wrapping_mul(first as u32))
                    .wrapping_sub(u32::from(post.top) << FRACTION);
                shade_post(rows, column, post.texels, [down, step], sprite.shade);
            }
        }
    }
}

#[cfg_attr(mode13_audit, inline(never))]
#[cfg_attr(all(target_pointer_width = "32", not(mode13_audit)), inline(never))]
fn shade_post(
    rows: &mut [Row],
    column: usize,
    texels: &[u8],
    [mut down, step]: [u32; 2],
    shade: &[u8; 256],
) {
    for row in rows {
        // The rows were found with a reciprocal, so the first or last may fall just outside the post.
        if let Some(&texel) = texels.get((down >> FRACTION) as usize) {
            row[column % STRIP_WIDTH] = shade[usize::from(texel)];
        }
        down = down.wrapping_add(step);
    }
}

#[cfg_attr(mode13_audit, inline(never))]
fn darken(rows: &mut [Row], column: usize, shade: &[u8; 256]) {
    for row in rows {
        row[column % STRIP_WIDTH] = shade[usize::from(row[column % STRIP_WIDTH])];
    }
}
