//! Casts a frame's rays, and measures the wall that each one hits: its depth, its height on the screen
//! and its column of texels. The DDA itself is in `world/grid/dda.rs`.
//!
//! Depth is Lodev's `perpWallDist`: the distance to the face's plane, over the ray's component across
//! that plane. Every ray advances one cell along the line of sight for each of its own lengths, so
//! that quotient has no fisheye in it. His `wallX` is `depth × along − start`.
//!
//! Most rays need no DDA of their own. If two rays hit the same face, so does every ray between
//! them: whatever stopped one would have to fit inside a triangle less than a cell wide, and
//! nothing is that small. So the view is bisected until each part's two ends agree. A ray that
//! passes a moving door or pushwall proves nothing, since those *are* narrower than a cell.

use crate::math::{Axis, Fine, Ratio, Vector, scale, unscale};
use crate::pack::records::TEXTURE_SIZE;
use crate::probe::{Note, Probe, Work};
use crate::render::camera::{Camera, Projection, WallRows};
use crate::render::light::Light;
use crate::render::wall_column::Column;
use crate::world::grid::{Face, FaceMap, LightMap, RayHit};

/// Fills `columns`, one for each ray.
#[inline(never)]
pub(super) fn cast(
    grid: &impl FaceMap,
    camera: &Camera,
    projection: &Projection,
    light: Option<&Light<impl LightMap>>,
    columns: &mut [Column],
    probe: &mut impl Probe,
) -> VisibleBounds {
    let mut bounds = VisibleBounds::default();
    let mut rows = WallRows::new(projection);
    let cast_ray = |ray: usize, probe: &mut _| {
        Probe::count(probe, Work::Multiply16, 4);
        Probe::note(probe, || Note::Ray(ray));
        (ray, grid.cast(camera.eye, camera.ray(ray), probe))
    };
    let mut finish = |face: &Face, rays: core::ops::Range<usize>, probe: &mut _| {
        bounds.include(face);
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
    // it that have been cast, nearest on top; halving 320 rays stacks no more than ten.
    let mut left = cast_ray(0, probe);
    let mut run_start = 0;
    let mut pending: [(usize, RayHit); 10] = [cast_ray(projection.rays - 1, probe); 10];
    let mut stacked = 1;
    while stacked > 0 {
        let right = pending[stacked - 1];
        let same_face = left.1.face == right.1.face;
        let is_settled = same_face && !left.1.grazed && !right.1.grazed;
        if is_settled || right.0 == left.0 + 1 {
            if !same_face {
                finish(&left.1.face, run_start..right.0, probe);
                run_start = right.0;
            }
            left = right;
            stacked -= 1;
        } else {
            pending[stacked] = cast_ray(left.0.midpoint(right.0), probe);
            stacked += 1;
        }
    }
    finish(&left.1.face, run_start..projection.rays, probe);
    bounds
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
    let distance = face.plane.abs();
    let start = face.start;
    let projection = *projection;
    let end_texels = (usize::from(face.texture) * TEXTURE_SIZE) | reversal(face);

    for column in columns {
        let depth = unscale(distance, across);
        // The ray does meet the face, but rounding may put the point just past either end.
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

/// A rectangle of the map, measured from the eye, that holds all that is in view.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct VisibleBounds {
    pub low: Vector<Fine>,
    pub high: Vector<Fine>,
}

impl VisibleBounds {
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
