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
use crate::math::{Fine, Point, Ratio, Vector};
use crate::pack::records::{Darkness, Frame, TEXTURE_SIZE};
use crate::probe::{Probe, Work};
use crate::render::camera::{Camera, HALF_WALL, Projection, Texels};
use crate::render::entity::enqueue;
use crate::render::light::{Light, shade};
use crate::render::sprites::{Billboard, Order, SpriteArt};
use crate::render::wall_column::Column;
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
    pub(super) columns: &'a [Column],
    pub(super) bounds: VisibleBounds,
}

impl<L: LightMap> SpriteProjector<'_, L> {
    /// The billboard of the sprite `index`, if any of it shows in `rays`. It is drawn as if it were
    /// `nearer` cells nearer. `frame` gives its frame, with that frame's index, once it may be in view.
    #[inline(always)]
    pub fn project<'f, P: Probe>(
        &self,
        index: usize,
        position: Point,
        nearer: U0F16,
        frame: impl FnOnce(&mut P) -> (u16, &'f Frame),
        rays: &Range<usize>,
        probe: &mut P,
    ) -> Option<Billboard> {
        let Camera { eye, forward, .. } = *self.camera;
        let centre = Vector { x: position.x, y: position.y }.map(Fine::from_num);
        let (east, south) = (centre.x - eye.x, centre.y - eye.y);
        let depth = Fine::from_num(east.wide_mul(forward.x) + south.wide_mul(forward.y))
            - Fine::from_num(nearer);
        if depth < NEAREST {
            return None;
        }

        // Ray `r` passes the sprite `origin + r × step` to the right of its left edge. Both are in
        // texels with 24 bits of fraction, which is cells with 30, and they need 64 bits.
        probe.count(Work::Multiply32, 4);
        let to_texels = Fine::FRAC_NBITS + Ratio::FRAC_NBITS - 30;
        let rightward = (south.wide_mul(forward.x) - east.wide_mul(forward.y)).to_bits();
        let half_across = depth.wide_mul(self.projection.half_spacing).to_bits() >> to_texels;
        let origin = i64::from(HALF_WALL.to_bits())
            - (rightward >> to_texels)
            - half_across * (self.projection.rays as i64 - 1);
        let step = 2 * half_across;
        let across = |ray: usize| origin + step * ray as i64;
        let texels = |count: u8| i64::from(count) << Texels::FRAC_NBITS;
        if across(rays.end - 1) < 0 || across(rays.start) >= texels(TEXTURE_SIZE as u8) {
            return None;
        }

        let (frame_index, frame) = frame(probe);
        probe.count(Work::Divide32, 2);
        let first_ray_at = |texel: u8| {
            let ray = ((texels(texel) - origin).max(0) as u64).div_ceil(step as u64);
            ray.clamp(rays.start as u64, rays.end as u64) as usize
        };
        let mut covered = first_ray_at(frame.left)..first_ray_at(frame.right);
        probe.count(Work::Scan, covered.len() / 4);
        let is_in_front = |ray: &usize| depth < self.columns[*ray].depth;
        let first_ray = covered.find(is_in_front)?;
        let last_ray = covered.rfind(is_in_front).unwrap_or(first_ray);

        probe.count(Work::Multiply32, 4);
        probe.count(Work::Divide32, 1);
        let half_step = self.projection.half_step(depth);
        // At the nearest depth a texel is under 40 pixels tall.
        let half_pixels = U16F16::from_bits(((1 << 40) / u64::from(half_step.to_bits())) as u32);
        let darkness = |light: &Light<L>| light.map.at(centre).unwrap_or(Darkness::MAX);
        Some(Billboard {
            depth,
            across: Texels::from_bits(across(first_ray) as u32),
            // A step too long for the type leaves the frame at once, and so is never taken.
            across_step: Texels::from_bits(step as u32),
            half_step,
            half_pixels,
            first_ray: first_ray as u16,
            end_ray: last_ray as u16 + 1,
            frame: frame_index,
            source: index as u16,
            horizon: TEXTURE_SIZE as i16 / 2,
            shade: self.light.map_or(0, |light| shade(darkness(light), light.fade(depth))),
            reach: reach(frame, half_pixels).min(self.projection.half_height) as u8,
        })
    }

    /// Puts in `queue`, farthest first, the billboards in `rays` that are drawn after `after`.
    /// Returns how many it holds, and whether that is all: if not, it holds the farthest.
    #[inline(never)]
    pub(super) fn gather<S: SpriteList>(
        &self,
        sprites: &S,
        rays: Range<usize>,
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
        for (index, sprite) in sprites.all().iter().enumerate() {
            let position = S::position(sprite);
            let within = [position.x.wrapping_sub(low.x), position.y.wrapping_sub(low.y)];
            let [east, south] = within.map(|part| part.to_bits().cast_unsigned());
            if (east > size[0]) | (south > size[1]) {
                continue;
            }
            let add = |billboard: Billboard, probe: &mut _| {
                if after.is_some_and(|after| billboard.order() >= after) {
                    return;
                }
                is_complete &= length < queue.len();
                Probe::count(probe, Work::Scan, length / 2);
                length = enqueue(queue, length, billboard, Billboard::order);
            };
            sprites.project(index, sprite, self, &rays, add, probe);
        }
        (length, is_complete)
    }
}

/// A scene's sprites: a level's entities, or those of a caller of [`crate::raycast`].
pub(crate) trait SpriteList {
    type Sprite;

    /// No more than a `u16` can count.
    fn all(&self) -> &[Self::Sprite];

    fn position(sprite: &Self::Sprite) -> Point;

    /// Gives `add` each of the sprite's billboards that shows in `rays`.
    fn project<P: Probe>(
        &self,
        index: usize,
        sprite: &Self::Sprite,
        projector: &SpriteProjector<impl LightMap>,
        rays: &Range<usize>,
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
    use crate::world::grid::LevelLight;

    /// The columns that a full sprite covers, in a view of 90° eastward from the cell (0, 4).
    fn covered(column: u8, row: u8, wall_depth: &str) -> Option<Range<usize>> {
        let field_of_view = FieldOfView::from_half(Angle::from_degrees(45)).unwrap();
        let projection = &Projection::new(field_of_view, U1F15::ONE, Detail::default());
        let projector = SpriteProjector::<LevelLight> {
            light: None,
            camera: &Camera::new(Point::centre_of(0, 4), Angle::ZERO, projection, &mut ()),
            projection,
            columns: &[Column { depth: Fine::lit(wall_depth), ..Column::zeroed() }; 320],
            bounds: VisibleBounds::default(),
        };
        let frame = Frame { offset: 0, left: 0, right: 64, top: 0, bottom: 64 };
        let position = Point::centre_of(column, row);
        let found =
            projector.project(0, position, U0F16::ZERO, |()| (0, &frame), &(0..320), &mut ());
        found.map(|billboard| billboard.rays())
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
