//! The sector renderer: `docs/sectors.md`, rule by rule. Lengths are in units. For each column:
//!
//! 1. [`rays`] finds every line that the column's ray meets, and sorts them by depth. The engine
//!    gets the same order from its BSP traversal; this never reads the tree, the subsectors or the
//!    segs.
//! 2. [`walls`] draws each line's ceiling, floor and walls, nearest first, within a clip range.
//! 3. [`masked`] draws sprites and masked midtextures over them, farthest first.
//!
//! [`textures`] gives the colour of one pixel. [`slime_trails`] is only for checking the engine.

mod masked;
mod rays;
mod scene;
mod slime_trails;
mod textures;
mod walls;

use mode13::Engine;
use mode13::internals::SectorMap;

pub use self::rays::sector_at;
use self::scene::SectorScene;
use crate::shared::Column;

/// Draws a column for each ray, which is `ray_width` pixels wide. Also counts the slime trails in the
/// engine's picture, whose column at some pixels from the left `engine_column` gives.
pub fn draw(
    engine: &Engine,
    map: &SectorMap,
    ray_width: usize,
    engine_column: impl Fn(usize) -> Column,
) -> (Vec<Column>, usize) {
    let scene = SectorScene::of(engine, map);
    let sides = scene.visible_sides();
    let sprites = scene.sprites();
    // The column that is `x` pixels right of the view's middle. The two scenes differ only in the
    // search for slime trails.
    let column = |[solid, masked]: [&SectorScene; 2], x: f64| {
        let slope = x / scene.focal_length[0];
        let hits = rays::hits(&sides, slope);
        let (mut pixels, drawsegs) = solid.walls_and_planes(slope, hits);
        let turned = (masked.error.radians != 0.0).then(|| masked.sprites());
        masked.paint_masked_pass(
            &mut pixels,
            slope,
            &drawsegs,
            turned.as_ref().unwrap_or(&sprites),
        );
        pixels
    };

    let detector = slime_trails::Detector::new(&scene);
    let mut columns = Vec::new();
    let mut trails = 0;
    for left in (0..scene.width).step_by(ray_width) {
        let x = left as f64 + scene.sample * ray_width as f64 - scene.width as f64 / 2.0;
        let ours = column([&scene; 2], x);
        let theirs = engine_column(left);
        trails += usize::from(ours != theirs && detector.is_trail(&theirs, x, column));
        columns.push(ours);
    }
    (columns, trails)
}
