//! Casts a frame's rays, and measures the wall that each one hits: its depth, its height on the screen
//! and its column of texels. The DDA itself is in `world/grid/dda.rs`.
//!
//! Depth is Lodev's `perpWallDist`. Every ray advances one cell along the line of sight for each of its
//! own lengths, so the quotient in [`FaceRays`] has no fisheye in it.
//!
//! Most rays need no DDA of their own. If two rays hit the same face, so does every ray between them:
//! the eye and the two hits make a triangle that is too narrow to hold a block. So the view is split
//! until each part's two ends agree. A ray that passes through the cell of a door or a moving pushwall
//! is not trusted, since those fill only a part of their cells.

use core::ops::Range;

use super::face_rays::FaceRays;
use super::fast_walls;
use crate::draw::strip::STRIP_WIDTH;
use crate::math::{Fine, Ratio, Vector, scale, unscale};
use crate::probe::{Note, Probe, Work};
use crate::render::camera::{Camera, Projection, wall_rows};
use crate::render::light::Light;
use crate::render::settings::Settings;
use crate::render::wall_column::Column;
use crate::vga::WIDTH;
use crate::world::grid::{Face, FaceMap, LightMap, RayHit};

/// For each strip, the rows of its shortest wall and of its tallest.
pub(super) type StripExtremes = [[u16; 2]; WIDTH / STRIP_WIDTH];

/// Fills `columns`, one for each ray.
#[inline(never)]
pub(super) fn cast<P: Probe>(
    grid: &impl FaceMap,
    camera: &Camera,
    settings: &Settings,
    light: Option<&Light<impl LightMap>>,
    columns: &mut [Column],
    probe: &mut P,
) -> (VisibleBounds, StripExtremes) {
    let ray_count = columns.len();
    let mut bounds = VisibleBounds::default();
    let mut extremes = [[u16::MAX, 0]; _];
    let cast_ray = |ray: usize, probe: &mut P| {
        probe.note(|| Note::Ray(ray));
        (ray, grid.cast(camera.eye, camera.ray(ray), probe))
    };
    let mut finish = |face: &Face, rays: Range<usize>, probe: &mut P| {
        bounds.include(face);
        let face_rays = FaceRays::new(face, [camera.ray(rays.start), camera.ray_step]);
        let Settings { projection, detail, .. } = settings;
        by_strips(face_rays, rays.clone(), projection, columns, &mut extremes, |rays, columns| {
            probe.count(Work::Face, 1);
            match detail.fast_walls {
                false => measure(rays, projection, columns, probe),
                true => fast_walls::measure(rays, projection, columns, probe),
            }
        });
        if let Some(light) = light {
            light.on_face(face, camera.eye, probe).shade(&mut columns[rays], probe);
        }
    };

    // All rays from `run_start` to `left` meet `left`'s face. `pending` holds rays to the right of
    // it that have been cast, nearest on top. Each is at most half as far away as the one below, but for
    // the guesses, of which there are only a few at a time.
    let mut left = cast_ray(0, probe);
    let mut run_start = 0;
    let mut pending: [(usize, RayHit); GUESSES + 10] = [cast_ray(ray_count - 1, probe); _];
    let mut stacked = 1;
    while let [.., right] = &pending[..stacked] {
        let same_face = left.1.face == right.1.face;
        let is_settled = same_face && !left.1.grazed && !right.1.grazed;
        if is_settled || right.0 == left.0 + 1 {
            if !same_face {
                finish(&left.1.face, run_start..right.0, probe);
                run_start = right.0;
            }
            left = *right;
            stacked -= 1;
        } else {
            let guess = || guess_split(camera, &left, right, probe);
            let split = (!same_face && stacked <= GUESSES).then(guess).flatten();
            pending[stacked] = cast_ray(split.unwrap_or(left.0.midpoint(right.0)), probe);
            stacked += 1;
        }
    }
    finish(&left.1.face, run_start..ray_count, probe);
    (bounds, extremes)
}

/// How deep the stack of pending rays may be for a split to be guessed, and not made in the middle.
const GUESSES: usize = 4;

/// Of the rays between two that hit different faces, one that is likely to be at the change: where the
/// left one's face ends, or else where the right one's begins. A poor guess only costs time.
#[inline(never)]
fn guess_split(
    camera: &Camera,
    (left, left_hit): &(usize, RayHit),
    (right, right_hit): &(usize, RayHit),
    probe: &mut impl Probe,
) -> Option<usize> {
    let mut further = |ray: usize, face: &Face, step: Vector<Ratio>| {
        probe.count(Work::Face, 1);
        let count = FaceRays::new(face, [camera.ray(ray), step]).further_rays().max(1);
        (count < right - left).then_some(count)
    };
    further(*left, &left_hit.face, camera.ray_step).map(|count| left + count).or_else(|| {
        further(*right, &right_hit.face, camera.ray_step.map(|part| -part))
            .map(|count| right - count)
    })
}

/// Has the columns of `rays`, which all hit one face, measured a strip at a time, and widens their strips'
/// extremes.
#[inline(always)]
fn by_strips(
    mut face_rays: FaceRays,
    mut rays: Range<usize>,
    projection: &Projection,
    columns: &mut [Column],
    extremes: &mut StripExtremes,
    mut measure: impl FnMut(&FaceRays, &mut [Column]),
) {
    let strip_shift = STRIP_WIDTH.ilog2() - projection.ray_shift;
    while !rays.is_empty() {
        let strip = rays.start >> strip_shift;
        let columns = &mut columns[rays.start..rays.end.min((strip + 1) << strip_shift)];
        measure(&face_rays, columns);
        // Along one face, heights only rise or only fall.
        let (first, last) = (columns[0].rows, columns[columns.len() - 1].rows);
        let [shortest, tallest] = &mut extremes[strip];
        *shortest = first.min(last).min(*shortest);
        *tallest = first.max(last).max(*tallest);
        rays.start += columns.len();
        if !rays.is_empty() {
            face_rays.skip(columns.len());
        }
    }
}

/// Measures a run of columns whose rays all meet one face.
#[inline(never)]
fn measure(
    rays: &FaceRays,
    projection: &Projection,
    columns: &mut [Column],
    probe: &mut impl Probe,
) {
    probe.count(Work::Column, columns.len());
    let width = 1 << projection.ray_shift;
    let FaceRays { mut across, mut along, .. } = *rays;
    for column in columns {
        let depth = unscale(rays.distance, across);
        column.depth = depth;
        column.texels = rays.texels_at(scale(depth, along));
        column.half_step = projection.half_step(depth);
        column.rows = wall_rows(column.half_step).min(projection.half_height as u32) as u16;
        (column.shade, column.width) = (0, width);
        across += rays.across_step;
        along += rays.along_step;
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
