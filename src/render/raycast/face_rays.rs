//! A run of rays that all hit one face, in that face's own axes.
//!
//! ```text
//!   start ┣━━━━━━━●━━━━┫ face       `across` is a ray's component at right angles to the face, and
//!         ┊      ╱                  `along` its component parallel to it. So the ray hits at
//!  distance    ╱ ray
//!         ┊  ╱                          depth = distance / across,
//!         eye
//!                                   and there it is `depth × along − start` along the face.
//! ```

use crate::math::{Fine, Ratio, Vector};
use crate::pack::records::TEXTURE_SIZE;
use crate::world::grid::Face;

pub(super) struct FaceRays {
    /// From the eye to the face's plane. It is above zero, and so is `across`.
    pub distance: Fine,
    /// For the first ray, and their changes from one ray to the next.
    pub across: Ratio,
    pub along: Ratio,
    pub across_step: Ratio,
    pub along_step: Ratio,
    start: Fine,
    /// The column of texels at the face's start, counting through all the textures.
    first_texels: u32,
}

impl FaceRays {
    #[inline(always)]
    pub fn new(face: &Face, [first, step]: [Vector<Ratio>; 2]) -> Self {
        let across = |ray: Vector<Ratio>| {
            let part = ray.get(face.axis);
            if face.plane.is_negative() { -part } else { part }
        };
        Self {
            distance: face.plane.abs(),
            across: across(first),
            along: first.get(face.axis.other()),
            across_step: across(step),
            along_step: step.get(face.axis.other()),
            start: face.start,
            first_texels: ((usize::from(face.texture) * TEXTURE_SIZE) | face.reversal()) as u32,
        }
    }

    /// Makes a later ray the first.
    #[inline(always)]
    pub fn skip(&mut self, rays: usize) {
        self.across += self.across_step * rays as i32;
        self.along += self.along_step * rays as i32;
    }

    /// How far along the face the first ray hits, times its `across`, and the change in that from one
    /// ray to the next. Both are the bits of a [`Ratio`]. The change may have wrapped only if the next ray
    /// misses the face.
    #[inline(always)]
    pub fn places(&self) -> [i32; 2] {
        let place = |along: Ratio, across: Ratio| {
            let exact = self.distance.wide_mul(along) - self.start.wide_mul(across);
            Ratio::wrapping_from_num(exact).to_bits()
        };
        [place(self.along, self.across), place(self.along_step, self.across_step)]
    }

    /// About how many rays after the first would hit the face, if nothing were in the way.
    #[inline(always)]
    pub fn further_rays(&self) -> usize {
        // A ray hits while its place is from zero to its `across`.
        let [place, step] = self.places();
        let until = |room: i32, closing: i32| match closing {
            1.. => room.max(0) as u32 / closing as u32,
            _ => u32::MAX,
        };
        let room = self.across.to_bits().wrapping_sub(place);
        let to_end = until(room, step.wrapping_sub(self.across_step.to_bits()));
        to_end.min(until(place, step.wrapping_neg())) as usize
    }

    /// The column of texels that a ray hits, which has gone so far `along` the face from the eye.
    #[inline(always)]
    pub fn texels_at(&self, along: Fine) -> u32 {
        self.texels((along - self.start).to_bits() >> (Fine::FRAC_NBITS - TEXTURE_SIZE.ilog2()))
    }

    /// The column of texels that is so many from the face's start, counting through all the textures.
    #[inline(always)]
    pub fn texels(&self, texel: i32) -> u32 {
        if texel as u32 >= TEXTURE_SIZE as u32 {
            // The ray does hit the face, but rounding has put the point just past an end.
            core::hint::cold_path();
            return self.first_texels ^ texel.clamp(0, TEXTURE_SIZE as i32 - 1) as u32;
        }
        self.first_texels ^ texel as u32
    }
}
