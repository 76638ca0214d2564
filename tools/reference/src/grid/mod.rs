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

/// Draws a column for each ray, which is `ray_width` pixels wide. Also counts the leaks in the engine's
/// last frame: rays that it let through a wall.
pub fn draw(engine: &Engine, ray_width: usize) -> (Vec<Column>, usize) {
    let scene = GridScene::of(engine);
    let billboards = scene.billboards();
    let mut columns = Vec::new();
    let mut leaks = 0;
    for (ray, engine_depth) in internals::depths(engine).enumerate() {
        let x = (ray as f64 + 0.5) * ray_width as f64 - scene.detail.view.width() as f64 / 2.0;
        columns.push(scene.column(x, &billboards));
        leaks += usize::from(is_leak(&scene, x, engine_depth.to_num()));
    }
    (columns, leaks)
}

/// Whether `depth` is beyond the wall that is `x` pixels right of the view's middle.
fn is_leak(scene: &GridScene, x: f64, depth: f64) -> bool {
    let is_beyond = |x| depth > scene.cast(scene.ray(x)).depth * 1.001 + 1e-5;
    [x, x - EDGE_PIXELS, x + EDGE_PIXELS].into_iter().all(is_beyond)
}
