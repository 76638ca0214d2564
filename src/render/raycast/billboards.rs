//! Sprite projection: finds the sprites that are in view, places them on the screen, and sorts them
//! from back to front for the painter's algorithm.
//!
//! A sprite is a billboard: a square, one cell wide and tall, that always faces the screen. Its offset
//! from the eye is rotated into the camera's axes by two dot products. Those are Lodev's `transformY`
//! and `transformX`; he needs an inverse matrix as his camera plane is not of unit length.
//!
//! ```text
//!       ├─ rightward ─┤
//!       ┬       ━━━━━━●━━━━━━ sprite       depth     = offset · forward
//!       │          ╱                       rightward = offset · right
//!     depth     ╱ offset
//!       │    ╱                             It shows in the columns whose walls are deeper.
//!   eye ●
//! ```

use core::ops::Range;

use fixed::types::{U0F16, U16F16};

use super::columns::VisibleBounds;
use crate::math::{Cells, Fine, Point, Ratio, Vector};
use crate::pack::records::{Darkness, Frame, TEXTURE_SIZE};
use crate::probe::{Probe, Work};
use crate::render::camera::{Camera, HALF_WALL, Projection, Texels};
use crate::render::entity::enqueue;
use crate::render::light::{Light, shade};
use crate::render::sprites::{Billboard, Order, SpriteArt};
use crate::render::wall_column::ZBuffer;
use crate::world::grid::LightMap;

/// Nearer than this, a sprite would be a few huge texels in the player's face.
const NEAREST: Fine = Fine::lit("0.2");

/// A sprite that shows has its centre this near to something that is in view: half its width, and
/// the most that it may be drawn nearer.
const MARGIN: Fine = Fine::lit("0.75");

/// What is needed to project a frame's sprites.
pub(crate) struct SpriteProjector<'a, L> {
    pub(super) light: Option<&'a Light<'a, L>>,
    pub(super) camera: &'a Camera,
    pub(super) projection: &'a Projection,
    pub(super) walls: ZBuffer<'a>,
    pub(super) bounds: VisibleBounds,
}

impl<L: LightMap> SpriteProjector<'_, L> {
    /// The billboard of the sprite `index`, if any of it shows in `pixels`. It is drawn as if it were
    /// `nearer` cells nearer. `frame` gives its frame, with that frame's index, once it may be in view.
    #[inline(always)]
    pub fn project<'f, P: Probe>(
        &self,
        index: usize,
        position: Point,
        nearer: U0F16,
        frame: impl FnOnce(&mut P) -> (u16, &'f Frame),
        pixels: &Range<usize>,
        probe: &mut P,
    ) -> Option<Billboard> {
        probe.count(Work::Sprite, 1);
        let Camera { eye, forward, .. } = *self.camera;
        let centre = Vector { x: position.x, y: position.y }.map(Fine::from_num);
        let (east, south) = (centre.x - eye.x, centre.y - eye.y);
        let depth = Fine::from_num(east.wide_mul(forward.x) + south.wide_mul(forward.y))
            - Fine::from_num(nearer);
        if depth < NEAREST {
            return None;
        }

        // Pixel `x` shows the sprite `origin + x × step` to the right of its left edge. Both are in
        // texels with 24 bits of fraction, which is cells with 30, and they need 64 bits.
        let to_texels = Fine::FRAC_NBITS + Ratio::FRAC_NBITS - 30;
        let rightward = (south.wide_mul(forward.x) - east.wide_mul(forward.y)).to_bits();
        let Projection { half_spacing, rays: ray_count, ray_shift, .. } = *self.projection;
        let half_across = depth.wide_mul(half_spacing).to_bits() >> to_texels >> ray_shift;
        let origin = i64::from(HALF_WALL.to_bits())
            - (rightward >> to_texels)
            - half_across * ((ray_count << ray_shift) as i64 - 1);
        let step = 2 * half_across;
        let across = |x: usize| origin + step * x as i64;
        let texels = |count: u8| i64::from(count) << Texels::FRAC_NBITS;
        if across(pixels.end - 1) < 0 || across(pixels.start) >= texels(TEXTURE_SIZE as u8) {
            return None;
        }

        let (frame_index, frame) = frame(probe);
        probe.count(Work::Divide64, 2);
        let first_pixel_at = |texel: u8| {
            let x = ((texels(texel) - origin).max(0) as u64).div_ceil(step as u64);
            x.clamp(pixels.start as u64, pixels.end as u64) as usize
        };
        let mut covered = first_pixel_at(frame.left)..first_pixel_at(frame.right);
        let mut is_in_front = |x: &usize| {
            probe.count(Work::Scan, 1);
            self.walls.shows(depth, *x)
        };
        let first = covered.find(&mut is_in_front)?;
        let last = covered.rfind(is_in_front).unwrap_or(first);

        probe.count(Work::Billboard, 1);
        probe.count(Work::Divide64, 1);
        let half_step = self.projection.half_step(depth);
        // At the nearest depth a texel is under 40 pixels tall.
        let half_pixels = U16F16::from_bits(((1 << 40) / u64::from(half_step.to_bits())) as u32);
        let darkness = |light: &Light<L>| light.map.at(centre).unwrap_or(Darkness::MAX);
        Some(Billboard {
            depth,
            across: Texels::from_bits(across(first) as u32),
            // A step too long for the type leaves the frame at once, and so is never taken.
            across_step: Texels::from_bits(step as u32),
            half_step,
            half_pixels,
            left: first as u16,
            right: last as u16 + 1,
            frame: frame_index,
            source: index as u16,
            horizon: TEXTURE_SIZE as i16 / 2,
            shade: self.light.map_or(0, |light| shade(darkness(light), light.fade(depth))),
            reach: reach(frame, half_pixels).min(self.projection.half_height) as u8,
        })
    }

    /// Puts in `queue`, farthest first, the billboards in `pixels` that are drawn after `after`.
    /// Returns how many it holds, and whether that is all: if not, it holds the farthest.
    #[inline(never)]
    pub(super) fn gather<S: SpriteList>(
        &self,
        sprites: &S,
        pixels: Range<usize>,
        after: Option<Order>,
        queue: &mut [Billboard],
        probe: &mut impl Probe,
    ) -> (usize, bool) {
        probe.count(Work::Scan, sprites.all().len());
        let bound = |offset: Vector<Fine>, margin: Fine| Point {
            x: (self.camera.eye.x + offset.x + margin).to_num(),
            y: (self.camera.eye.y + offset.y + margin).to_num(),
        };
        let (low, high) = (bound(self.bounds.low, -MARGIN), bound(self.bounds.high, MARGIN));
        let size = [high.x - low.x, high.y - low.y].map(|side| side.to_bits().cast_unsigned());

        let mut length = 0;
        let mut is_complete = true;
        let mut index = 0;
        while let Some(passed) = first_within::<S>(&sprites.all()[index..], low, size) {
            index += passed;
            let add = |billboard: Billboard, _: &mut _| {
                if after.is_some_and(|after| billboard.order() >= after) {
                    return;
                }
                is_complete &= length < queue.len();
                length = enqueue(queue, length, billboard, Billboard::order);
            };
            sprites.project(index, &sprites.all()[index], self, &pixels, add, probe);
            index += 1;
        }
        (length, is_complete)
    }
}

/// The index of the first sprite in the rectangle of `size`, in the bits of cells, whose corner is `low`.
#[inline(never)]
fn first_within<S: SpriteList>(sprites: &[S::Sprite], low: Point, size: [u32; 2]) -> Option<usize> {
    let is_within = |at: Cells, low, side| at.wrapping_sub(low).to_bits().cast_unsigned() <= side;
    let mut positions = sprites.iter().map(S::position);
    positions.position(|at| is_within(at.x, low.x, size[0]) && is_within(at.y, low.y, size[1]))
}

/// A scene's sprites: a level's entities, or those of a caller of [`crate::raycast`].
pub(crate) trait SpriteList {
    type Sprite;

    /// No more than a `u16` can count.
    fn all(&self) -> &[Self::Sprite];

    fn position(sprite: &Self::Sprite) -> Point;

    /// Gives `add` each of the sprite's billboards that shows in `pixels`.
    fn project<P: Probe>(
        &self,
        index: usize,
        sprite: &Self::Sprite,
        projector: &SpriteProjector<impl LightMap>,
        pixels: &Range<usize>,
        add: impl FnMut(Billboard, &mut P),
        probe: &mut P,
    );

    fn art(&self) -> &impl SpriteArt;
}

/// Rows from the horizon to the further end of a frame, rounded up.
fn reach(frame: &Frame, half_pixels: U16F16) -> usize {
    let middle = TEXTURE_SIZE as u8 / 2;
    let texels = frame.top.abs_diff(middle).max(frame.bottom.abs_diff(middle));
    (half_pixels * u32::from(texels)).to_num::<usize>() / 2 + 1
}

#[cfg(test)]
mod tests {
    use bytemuck::Zeroable;
    use fixed::types::U1F15;

    use super::*;
    use crate::math::{Angle, FieldOfView};
    use crate::render::Detail;
    use crate::render::wall_column::Column;
    use crate::world::grid::LevelLight;

    /// The columns that a full sprite covers, in a view of 90° eastward from the cell (0, 4).
    fn covered(column: u8, row: u8, wall_depth: &str) -> Option<Range<usize>> {
        let field_of_view = FieldOfView::from_half(Angle::from_degrees(45)).unwrap();
        let projection = &Projection::new(field_of_view, U1F15::ONE, Detail::default());
        let projector = SpriteProjector::<LevelLight> {
            light: None,
            camera: &Camera::new(Point::centre_of(0, 4), Angle::ZERO, projection, &mut ()),
            projection,
            walls: ZBuffer {
                columns: &[Column { depth: Fine::lit(wall_depth), ..Column::zeroed() }; 320],
                ray_shift: 0,
            },
            bounds: VisibleBounds::default(),
        };
        let frame = Frame { offset: 0, left: 0, right: 64, top: 0, bottom: 64 };
        let position = Point::centre_of(column, row);
        let found =
            projector.project(0, position, U0F16::ZERO, |()| (0, &frame), &(0..320), &mut ());
        found.map(|billboard| billboard.pixels())
    }

    /// ```text
    ///   >.a.b     The view is twice as wide as it is deep,
    ///   ....c     so a cell at depth d takes 160 / d columns.
    /// ```
    #[test]
    fn a_sprite_shrinks_with_depth_and_hides_behind_a_nearer_wall() {
        assert_eq!(covered(2, 4, "9"), Some(120..200));
        assert_eq!(covered(4, 4, "9"), Some(140..180));
        assert_eq!(covered(4, 5, "9"), Some(180..220));
        assert_eq!(covered(4, 5, "3"), None);
    }
}
