//! The sector renderer: `docs/sectors.md`, rule by rule. It reads lines and sectors, and never the
//! tree, its leaves or its segs. Lengths are in units.

mod lines;
mod scene;
mod sprites;
mod surfaces;
mod window;

use mode13::Engine;
use mode13::internals::Terrain;

pub use self::lines::sector_at;
use self::scene::Scene;
use crate::shared::Column;

/// A ray within this many pixels of an edge, of a wall or a texel, may rightly fall on either side.
const EDGE_PIXELS: f64 = 0.01;
/// Rounding at the top or the foot of a texel changes single pixels. So many in a row are a streak.
const STREAK_ROWS: usize = 4;

/// Each ray's column, which is `wide` pixels wide, and how many of the engine's are slime trails.
/// `drawn` gives the engine's column at so many pixels from the left.
pub fn draw(
    engine: &Engine,
    map: &Terrain,
    wide: usize,
    drawn: impl Fn(usize) -> Column,
) -> (Vec<Column>, usize) {
    let scene = Scene::of(engine, map);
    let (faces, sprites) = (scene.faces(), scene.sprites());
    let column = |x: f64| {
        let slope = x / scene.focal_length[0];
        let (mut pixels, passages) = scene.walls_and_planes(slope, lines::hits(&faces, slope));
        scene.overlay(&mut pixels, slope, &passages, &sprites);
        pixels
    };

    let (mut columns, mut trails) = (Vec::new(), 0);
    for left in (0..scene.width).step_by(wide) {
        let x = left as f64 + scene.sample * wide as f64 - scene.width as f64 / 2.0;
        let (ours, theirs) = (column(x), drawn(left));
        let is_trail = has_streak(&theirs, &[&ours])
            && has_streak(&theirs, &[&ours, &column(x - EDGE_PIXELS), &column(x + EDGE_PIXELS)]);
        trails += usize::from(is_trail);
        columns.push(ours);
    }
    (columns, trails)
}

/// Whether `drawn` has a streak of pixels that are in none of the `allowed` columns.
fn has_streak(drawn: &Column, allowed: &[&Column]) -> bool {
    let is_wrong = |row: usize| allowed.iter().all(|column| column[row] != drawn[row]);
    (STREAK_ROWS..=drawn.len()).any(|end| (end - STREAK_ROWS..end).all(is_wrong))
}
