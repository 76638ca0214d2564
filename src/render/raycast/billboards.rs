//! Finds the things that are in view, projects them, and sorts them from back to front.
//!
//! A sprite is a square, one cell wide and tall, that always faces the screen.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};
use fixed::types::U16F16;

use super::columns::{Column, Extent};
use super::light::{Light, shade};
use crate::math::{Fine, Point, Ratio, Vector};
use crate::pack::ArtSection;
use crate::pack::records::{Darkness, Frame, TEXTURE_SIZE};
use crate::probe::{Probe, Work};
use crate::render::camera::{Camera, HALF_WALL, Projection, Texels};
use crate::render::entity::{SIGN_ROWS, enqueue};
use crate::world::entity::Entity;

/// Nearer than this, a sprite would be a few huge texels in the player's face.
const NEAREST: Fine = Fine::lit("0.2");

/// A sprite that shows has its centre this near to something that is in view: half its width, and
/// the most that it may be drawn nearer.
const MARGIN: Fine = Fine::lit("0.75");

/// An entity's place on the screen.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct Billboard {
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
    pub entity: u16,
    /// The row of its frame whose top edge is on the horizon.
    pub horizon: i16,
    pub shade: u8,
    /// No row further than this from the horizon shows any of it.
    pub reach: u8,
}

/// Larger for what is drawn earlier. No two billboards have the same.
pub(in crate::render) type Order = (Fine, u16);

impl Billboard {
    pub fn rays(&self) -> Range<usize> {
        self.first_ray.into()..self.end_ray.into()
    }

    pub fn order(&self) -> Order {
        (self.depth, self.entity)
    }
}

/// What is needed to project a frame's entities.
pub(in crate::render) struct Stage<'a> {
    pub entities: &'a [Entity],
    pub signs: [u16; 3],
    pub art: &'a ArtSection<'a>,
    pub light: Option<&'a Light<'a>>,
    pub camera: &'a Camera,
    pub projection: &'a Projection,
    pub columns: &'a [Column],
    pub extent: Extent,
    pub tic: u32,
}

impl Stage<'_> {
    /// Puts in `queue`, farthest first, the billboards in `rays` that are drawn after `after`.
    /// Returns how many it holds, and whether that is all: if not, it holds the farthest.
    #[inline(never)]
    pub fn gather(
        &self,
        rays: Range<usize>,
        after: Option<Order>,
        queue: &mut [Billboard],
        probe: &mut impl Probe,
    ) -> (usize, bool) {
        probe.count(Work::Scan, self.entities.len());
        let bound = |offset: Vector<Fine>, margin: Fine| Point {
            x: (self.camera.eye.x + offset.x + margin).to_num(),
            y: (self.camera.eye.y + offset.y + margin).to_num(),
        };
        let (low, high) = (bound(self.extent.low, -MARGIN), bound(self.extent.high, MARGIN));
        let size = [high.x - low.x, high.y - low.y].map(|side| side.to_bits().cast_unsigned());

        let (mut length, mut is_complete) = (0, true);
        for (index, entity) in self.entities.iter().enumerate() {
            let within = [entity.position.x - low.x, entity.position.y - low.y];
            let [east, south] = within.map(|part| part.to_bits().cast_unsigned());
            if (east > size[0]) | (south > size[1]) {
                continue;
            }
            let mut add = |billboard: Billboard, probe: &mut _| {
                if after.is_some_and(|after| billboard.order() >= after) {
                    return;
                }
                is_complete &= length < queue.len();
                Probe::count(probe, Work::Scan, length / 2);
                length = enqueue(queue, length, billboard, Billboard::order);
            };
            if let Some(billboard) = self.project(index, entity, &rays, probe) {
                add(billboard, probe);
            }
            // A sign is a hair nearer than its monster, and always in full light.
            if let Some(&animation) = self.signs.get(usize::from(entity.sign).wrapping_sub(1))
                && let Some(sign) =
                    self.project(index, &Entity { animation, ..*entity }, &rays, probe)
            {
                let (depth, lift) = (sign.depth - Fine::DELTA, self.headroom_lacking(entity));
                let reach = if lift == 0 { sign.reach } else { self.projection.half_height as u8 };
                let horizon = sign.horizon + i16::from(lift);
                add(Billboard { depth, shade: 0, horizon, reach, ..sign }, probe);
            }
        }
        (length, is_complete)
    }

    /// Texels by which a sign must be raised to clear a tall monster's head.
    fn headroom_lacking(&self, entity: &Entity) -> u8 {
        let animation = self.art.animations.get(usize::from(entity.animation));
        animation.map_or(0, |animation| {
            SIGN_ROWS.saturating_sub(self.art.frames[usize::from(animation.first_frame)].top)
        })
    }

    fn project(
        &self,
        index: usize,
        entity: &Entity,
        rays: &Range<usize>,
        probe: &mut impl Probe,
    ) -> Option<Billboard> {
        let Camera { eye, forward, .. } = *self.camera;
        let centre = Vector { x: entity.position.x, y: entity.position.y }.map(Fine::from_num);
        let (east, south) = (centre.x - eye.x, centre.y - eye.y);
        probe.count(Work::Multiply32, 2);
        let animation = self.art.animations.get(usize::from(entity.animation))?;
        let depth = Fine::from_num(east.wide_mul(forward.x) + south.wide_mul(forward.y))
            - Fine::from_num(animation.nearer);
        if depth < NEAREST {
            return None;
        }

        // Ray `r` passes the sprite `origin + r × step` to the right of its left edge. Both are in
        // texels with 24 bits of fraction, which is cells with 30, and they need 64 bits.
        probe.count(Work::Multiply32, 4);
        let to_texels = Fine::FRAC_NBITS + Ratio::FRAC_NBITS - 30;
        let rightward = (south.wide_mul(forward.x) - east.wide_mul(forward.y)).to_bits();
        let half_step = depth.wide_mul(self.projection.half_spacing).to_bits() >> to_texels;
        let origin = i64::from(HALF_WALL.to_bits())
            - (rightward >> to_texels)
            - half_step * (self.projection.rays as i64 - 1);
        let step = 2 * half_step;
        let across = |ray: usize| origin + step * ray as i64;
        let texels = |count: u8| i64::from(count) << Texels::FRAC_NBITS;
        if across(rays.end - 1) < 0 || across(rays.start) >= texels(TEXTURE_SIZE as u8) {
            return None;
        }

        probe.count(
            Work::Divide32,
            2 * usize::from(animation.steps > 1) + usize::from(animation.directions > 1),
        );
        let frame_index = entity.frame(animation, self.camera.position, self.tic);
        let frame = &self.art.frames[usize::from(frame_index)];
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
        let darkness = |light: &Light| light.at(centre).unwrap_or(Darkness::MAX);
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
            entity: index as u16,
            horizon: TEXTURE_SIZE as i16 / 2,
            shade: self.light.map_or(0, |light| shade(darkness(light), light.fade(depth))),
            reach: reach(frame, half_pixels).min(self.projection.half_height) as u8,
        })
    }
}

/// Rows from the horizon to the further end of a frame, rounded up.
fn reach(frame: &Frame, half_pixels: U16F16) -> usize {
    let middle = TEXTURE_SIZE as u8 / 2;
    let texels = frame.top.abs_diff(middle).max(frame.bottom.abs_diff(middle));
    (half_pixels * u32::from(texels)).to_num::<usize>() / 2 + 1
}
