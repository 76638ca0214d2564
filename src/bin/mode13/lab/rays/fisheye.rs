//! The fisheye effect: rays at equal steps of angle, with and without the cosine correction, beside
//! the engine's rays through evenly spaced points of the camera plane.

use glam::{DVec2, dvec2};
use mode13::Angle;
use mode13::internals::Area;

use super::grid_level::{GridLevel, focal_length, slope};
use crate::diagram::{ASPECT, Canvas, Rgba, to_vector, unit_vector};

const RAYS: i16 = 320;
/// The picture mirrors about the horizon, so only these rows below it are shown.
const ROWS: i16 = 44;

/// The direction of a ray. Rays are π/960 apart, and span 60°. Depth is measured in lengths of this
/// vector, so dividing it by the cosine turns Euclidean distance into perpendicular distance.
pub fn equal_step(facing: Angle, ray: i16, is_corrected: bool) -> DVec2 {
    let steps = (f64::from(RAYS / 2 - ray) - 0.5) * 32_768.0 / 960.0;
    let turn = Angle::from_bits((steps.round() as i16).cast_unsigned());
    unit_vector(facing + turn) / if is_corrected { turn.cos().to_num() } else { 1.0 }
}

pub fn draw(room: &mut GridLevel, canvas: &mut Canvas) {
    let (vga, ..) = room.draw(RAYS, 200);
    let (eye, depths) = (to_vector(room.eye.position), room.depths());
    let captions = [
        ("Steps of π/960.", "Height goes by distance, so the wall bulges"),
        ("Corrected.", "Distance × cosine: level, but too wide in the middle"),
        ("The engine.", "Rays through evenly spaced points: all is straight"),
    ];
    for (band, (title, caption)) in (0..).zip(captions) {
        let area = Area::sized(0, 23 + band * (ROWS + 11), RAYS, ROWS);
        let end = canvas.text(3, area.top - 9, Rgba::GOLD, title);
        canvas.text(end + 3, area.top - 9, Rgba::TEXT, caption);
        if band == 2 {
            canvas.blit(&vga, Area { top: 100, bottom: 100 + ROWS, ..area }, area);
            continue;
        }
        for ray in 0..RAYS {
            let direction = equal_step(room.eye.facing, ray, band == 1);
            let (hit, _) = room.cast(eye, direction);
            for row in 0..ROWS {
                let surface = room.surface(eye, direction, slope(row, RAYS), hit);
                canvas.set_index(ray, area.top + row, room.distance_lit(&surface));
            }
            // Where the engine has the foot of the wall.
            let drop = focal_length(RAYS) / ASPECT / 2.0 / depths[ray as usize];
            let foot = dvec2(ray.into(), f64::from(area.top) + drop);
            canvas.clipped(area, |canvas| canvas.dashed_line(foot, foot, Rgba::GOLD));
        }
    }
}
