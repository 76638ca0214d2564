//! The raycaster. For each column of the screen, [`dda`] finds the wall that the column's ray
//! meets, and [`mod@column`] colours the pixels.
//!
//! Lengths are in cells. Axis 0 runs east and axis 1 south. A wall is one cell tall, and the eye is
//! halfway up it. *Depth* is distance along the line of sight, which Lodev calls the perpendicular
//! distance. Dividing by that, and not by the distance along the ray, is what avoids a fisheye.

mod column;
mod dda;
mod scene;

use mode13::{Engine, internals};

use self::scene::GridScene;
use crate::shared::Column;

/// A ray that passes within this many pixels of a wall's edge may rightly fall on either side.
const EDGE_PIXELS: f64 = 0.002;

/// Draws each column of pixels, with a ray for each `ray_width` of them. Also counts the leaks in the
/// engine's last frame: rays that it let through a wall.
pub fn draw(engine: &Engine, ray_width: usize) -> (Vec<Column>, usize) {
    let scene = GridScene::of(engine);
    let billboards = scene.billboards();
    let mut columns = Vec::new();
    let mut leaks = 0;
    for (ray, engine_depth) in internals::depths(engine).enumerate() {
        let left = (ray * ray_width) as f64 - scene.detail.view.width() as f64 / 2.0;
        let x = left + ray_width as f64 / 2.0;
        for pixel in 0..ray_width {
            columns.push(scene.column(x, left + pixel as f64 + 0.5, &billboards));
        }
        leaks += usize::from(is_leak(&scene, x, engine_depth.to_num()));
    }
    (columns, leaks)
}

/// Whether `depth` is beyond the wall that is `x` pixels right of the view's middle.
fn is_leak(scene: &GridScene, x: f64, depth: f64) -> bool {
    // With fast walls a depth comes from a rounded height, and may be a copy of one on its left.
    let (slack, copies) = if scene.detail.fast_walls { (1.01, 3) } else { (1.001, 0) };
    let is_beyond = |x| depth > scene.cast(scene.ray(x)).depth * slack + 1e-5;
    let mut places = (0..=copies).map(|left| x - f64::from(left));
    places.all(|x| [x, x - EDGE_PIXELS, x + EDGE_PIXELS].into_iter().all(is_beyond))
}
