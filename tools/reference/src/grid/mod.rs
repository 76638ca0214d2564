//! The grid renderer. Lengths are in cells.

mod rays;
mod render;
mod scene;

use mode13::{Engine, internals};

use self::scene::Scene;
use crate::shared::Column;

/// A ray that passes within this many pixels of a wall's edge may rightly fall on either side.
const EDGE_PIXELS: f64 = 0.002;

/// Each ray's column, which is `wide` pixels wide, and how many of the engine's last rays leaked.
pub fn draw(engine: &Engine, wide: usize) -> (Vec<Column>, usize) {
    let scene = Scene::of(engine);
    let (mut columns, mut leaks, sprites) = (Vec::new(), 0, scene.sprites());
    for (ray, depth) in internals::depths(engine).enumerate() {
        let x = (ray as f64 + 0.5) * wide as f64 - scene.detail.view.width() as f64 / 2.0;
        columns.push(scene.column(x, &sprites));
        let is_beyond = |x| depth.to_num::<f64>() > scene.cast(scene.ray(x)).depth * 1.001 + 1e-5;
        leaks += usize::from([x, x - EDGE_PIXELS, x + EDGE_PIXELS].into_iter().all(is_beyond));
    }
    (columns, leaks)
}
