//! Casts the rays, and measures the wall that each one meets.
//!
//! Most rays need no walk of their own. If two rays meet the same face, so does every ray between
//! them: whatever stopped one would have to fit inside a triangle less than a cell wide, and
//! nothing is that small. So the view is cut in halves until each part's two ends agree. A ray that
//! slips past a moving door or pushwall proves nothing, since those *are* narrower than a cell.

use bytemuck::{Pod, Zeroable};

use super::camera::{Camera, Projection, Texels, wall_rows_near};
use super::light::{FaceLight, Light};
use crate::grid::{Face, Grid, Sighting};
use crate::math::{Axis, Fine, Ratio, Vector, scale};
use crate::pack::records::TEXTURE_SIZE;
use crate::probe::{Note, Probe, Work};

/// The wall that one ray meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Column {
    pub depth: Fine,
    /// Texels in half a pixel's height.
    pub half_step: Texels,
    /// Which column of texels it shows, counting through all the textures.
    pub texels: u32,
    /// Rows that it covers on each side of the horizon.
    pub rows: u16,
    /// Its shade table.
    pub shade: u16,
}

/// A rectangle of the map, measured from the eye, that holds all that is in view.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Extent {
    pub low: Vector<Fine>,
    pub high: Vector<Fine>,
}

impl Extent {
    #[inline]
    fn include(&mut self, face: &Face) {
        let end = face.start + Fine::ONE;
        let (west, east, north, south) = face.axis.pick(
            (face.plane, face.plane, face.start, end),
            (face.start, end, face.plane, face.plane),
        );
        self.low = Vector { x: self.low.x.min(west), y: self.low.y.min(north) };
        self.high = Vector { x: self.high.x.max(east), y: self.high.y.max(south) };
    }
}

/// Fills `columns`, one for each ray.
#[inline(never)]
pub(super) fn cast(
    grid: &Grid,
    camera: &Camera,
    projection: &Projection,
    light: Option<&Light>,
    columns: &mut [Column],
    probe: &mut impl Probe,
) -> Extent {
    let mut extent = Extent::default();
    let walk = |ray: usize, probe: &mut _| {
        Probe::count(probe, Work::Multiply16, 4);
        Probe::note(probe, || Note::Ray(ray));
        (ray, grid.cast(camera.eye, camera.ray(ray), probe))
    };
    let mut finish = |face: &Face, rays: core::ops::Range<usize>, probe: &mut _| {
        extent.include(face);
        let light = light.map(|light| light.on_face(face, camera.eye, probe));
        let direction = camera.ray(rays.start);
        measure(face, direction, camera.ray_step, projection, light, &mut columns[rays], probe);
    };

    // All rays from `run_start` to `left` meet `left`'s face. `pending` holds rays to the right of
    // it that have been walked, nearest on top; halving 320 rays stacks no more than ten.
    let mut left = walk(0, probe);
    let mut run_start = 0;
    let mut pending: [(usize, Sighting); 10] = [walk(projection.rays - 1, probe); 10];
    let mut depth = 1;
    while depth > 0 {
        let right = pending[depth - 1];
        let same_face = left.1.face == right.1.face;
        let is_settled = same_face && !left.1.grazed && !right.1.grazed;
        if is_settled || right.0 == left.0 + 1 {
            if !same_face {
                finish(&left.1.face, run_start..right.0, probe);
                run_start = right.0;
            }
            left = right;
            depth -= 1;
        } else {
            pending[depth] = walk(left.0.midpoint(right.0), probe);
            depth += 1;
        }
    }
    finish(&left.1.face, run_start..projection.rays, probe);
    extent
}

/// Measures a run of columns whose rays all meet `face`.
#[inline]
fn measure(
    face: &Face,
    direction: Vector<Ratio>,
    step: Vector<Ratio>,
    projection: &Projection,
    light: Option<FaceLight>,
    columns: &mut [Column],
    probe: &mut impl Probe,
) {
    probe.count(Work::Column, columns.len());
    probe.count(Work::Divide32, columns.len());
    probe.count(Work::Multiply32, 2 * columns.len());
    let split = |vector: Vector<Ratio>| {
        let across = vector.get(face.axis);
        (if face.plane < 0 { -across } else { across }, vector.get(Axis::other(face.axis)))
    };
    let (mut across, mut along) = split(direction);
    let (across_step, along_step) = split(step);
    let distance = u64::from(face.plane.unsigned_abs().to_bits()) << Ratio::FRAC_NBITS;
    let first_texels = u32::from(face.texture) * TEXTURE_SIZE as u32;
    let reversal = if face.reversed { TEXTURE_SIZE - 1 } else { 0 };

    let mut rows = 0;
    for column in columns {
        let depth = Fine::from_bits((distance / u64::from(across.to_bits() as u32)) as i32);
        // The ray does meet the face, but rounding may put the point a hair past either end.
        let offset = (scale(depth, along) - face.start).clamp(Fine::ZERO, Fine::ONE - Fine::DELTA);
        let texel = (offset << TEXTURE_SIZE.ilog2()).to_num::<usize>();
        let half_step = projection.half_step(depth);
        rows = wall_rows_near(rows, half_step, probe);
        *column = Column {
            depth,
            half_step,
            texels: first_texels + (texel ^ reversal) as u32,
            rows: rows.min(projection.half_height) as u16,
            shade: light.as_ref().map_or(0, |light| light.shade(texel, depth, probe).into()),
        };
        across += across_step;
        along += along_step;
    }
}
