//! Casts the rays, and measures the wall that each one meets.
//!
//! Most rays need no walk of their own. If two rays meet the same face, so does every ray between
//! them: whatever stopped one would have to fit inside a triangle less than a cell wide, and
//! nothing is that small. So the view is cut in halves until each part's two ends agree. A ray that
//! slips past a moving door or pushwall proves nothing, since those *are* narrower than a cell.

use bytemuck::{Pod, Zeroable};

use super::light::Light;
use crate::math::{Axis, Fine, Ratio, Vector, scale, unscale};
use crate::pack::records::TEXTURE_SIZE;
use crate::probe::{Note, Probe, Work};
use crate::render::camera::{Camera, Projection, Texels, WallRows};
use crate::world::grid::{Face, Grid, Sighting};

/// The wall that one ray meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(in crate::render) struct Column {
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
pub(in crate::render) struct Extent {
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
pub(in crate::render) fn cast(
    grid: &Grid,
    camera: &Camera,
    projection: &Projection,
    light: Option<&Light>,
    columns: &mut [Column],
    probe: &mut impl Probe,
) -> Extent {
    let (mut extent, mut rows) = (Extent::default(), WallRows::new(projection));
    let walk = |ray: usize, probe: &mut _| {
        Probe::count(probe, Work::Multiply16, 4);
        Probe::note(probe, || Note::Ray(ray));
        (ray, grid.cast(camera.eye, camera.ray(ray), probe))
    };
    let mut finish = |face: &Face, rays: core::ops::Range<usize>, probe: &mut _| {
        extent.include(face);
        let direction = camera.ray(rays.start);
        let columns = &mut columns[rays];
        measure(face, [direction, camera.ray_step], &mut rows, projection, columns, probe);
        if let Some(light) = light {
            let light = light.on_face(face, camera.eye, probe);
            for column in columns {
                column.shade = light
                    .shade(column.texels as usize ^ reversal(face), column.depth, probe)
                    .into();
            }
        }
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

/// The bits to flip, to count a face's texels from its west or north end.
#[inline]
fn reversal(face: &Face) -> usize {
    if face.reversed { TEXTURE_SIZE - 1 } else { 0 }
}

/// Measures a run of columns whose rays all meet `face`.
#[inline(never)]
fn measure(
    face: &Face,
    [direction, step]: [Vector<Ratio>; 2],
    rows: &mut WallRows,
    projection: &Projection,
    columns: &mut [Column],
    probe: &mut impl Probe,
) {
    probe.count(Work::Column, columns.len());
    probe.count(Work::Divide32, columns.len());
    probe.count(Work::Multiply32, 2 * columns.len());
    let split = |vector: Vector<Ratio>| {
        let across = vector.get(face.axis);
        (
            if face.plane.is_negative() { -across } else { across },
            vector.get(Axis::other(face.axis)),
        )
    };
    let (mut across, mut along) = split(direction);
    let (across_step, along_step) = split(step);
    let (distance, start, projection) = (face.plane.abs(), face.start, *projection);
    let end_texels = (usize::from(face.texture) * TEXTURE_SIZE) | reversal(face);

    for column in columns {
        let depth = unscale(distance, across);
        // The ray does meet the face, but rounding may put the point a hair past either end.
        let texel =
            (scale(depth, along) - start).to_bits() >> (Fine::FRAC_NBITS - TEXTURE_SIZE.ilog2());
        let texel = match texel as usize {
            texel @ 0..TEXTURE_SIZE => texel,
            _ if texel < 0 => 0,
            _ => TEXTURE_SIZE - 1,
        };
        let half_step = projection.half_step(depth);
        *column = Column {
            depth,
            half_step,
            texels: (end_texels ^ texel) as u32,
            rows: rows.with(half_step, probe),
            shade: 0,
        };
        across += across_step;
        along += along_step;
    }
}
