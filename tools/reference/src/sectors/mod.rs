//! The sector renderer: `docs/sectors.md`, rule by rule. It reads lines and sectors, and never the
//! tree, its leaves or its segs. Lengths are in units.

mod lines;
mod scene;
mod sprites;
mod surfaces;
mod window;

use mode13::Engine;
use mode13::internals::SectorMap;

pub use self::lines::sector_at;
use self::scene::{Scene, Slip};
use crate::shared::Column;

/// What rounding may do: turn a ray by so many pixels, take the next texel, and take the next shade
/// when it is within so much of that one.
const TURNS: [f64; 5] = [0.0, 0.01, -0.01, 0.0001, -0.0001];
const NEXT_TEXELS: [[f64; 2]; 5] = [[0.0, 0.0], [1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
const NEXT_SHADES: [f64; 3] = [0.0, 0.001, -0.001];
/// So many wrong pixels in a row, which rounding does not explain, are a slime trail.
const TRAIL_ROWS: usize = 4;

/// Each ray's column, which is `wide` pixels wide, and how many of the engine's are slime trails.
/// `drawn` gives the engine's column at so many pixels from the left.
pub fn draw(
    engine: &Engine,
    map: &SectorMap,
    wide: usize,
    drawn: impl Fn(usize) -> Column,
) -> (Vec<Column>, usize) {
    let scene = Scene::of(engine, map);
    let (faces, sprites) = (scene.faces(), scene.sprites());
    let column = |[solid, masked]: [&Scene; 2], x: f64| {
        let slope = x / scene.focal_length[0];
        let (mut pixels, passages) = solid.walls_and_planes(slope, lines::hits(&faces, slope));
        masked.overlay(&mut pixels, slope, &passages, &sprites);
        pixels
    };
    let slips =
        NEXT_SHADES.iter().flat_map(|&shades| NEXT_TEXELS.map(|texels| Slip { texels, shades }));
    let slipped = Vec::from_iter(slips.map(|slip| Scene { slip, ..scene.clone() }));
    // A masked wall and what shows through it are rounded each for itself.
    let pairs = slipped.iter().flat_map(|one| [[one, one], [one, &scene], [&scene, one]]);

    let (mut columns, mut trails) = (Vec::new(), 0);
    for left in (0..scene.width).step_by(wide) {
        let x = left as f64 + scene.sample * wide as f64 - scene.width as f64 / 2.0;
        let (ours, theirs) = (column([&scene; 2], x), drawn(left));
        let rays = TURNS.map(|pixels| x + pixels);
        let as_if_rounded =
            pairs.clone().flat_map(|pair| rays.map(|x| (pair, x))).map(|(pair, x)| column(pair, x));
        let is_trail = ours != theirs && has_trail(&theirs, as_if_rounded);
        trails += usize::from(is_trail);
        columns.push(ours);
    }
    (columns, trails)
}

/// Whether `drawn` has a run of pixels that are in none of the `allowed` columns.
fn has_trail(drawn: &Column, mut allowed: impl Iterator<Item = Column>) -> bool {
    let mut is_wrong = vec![true; drawn.len()];
    allowed.all(|column| {
        (0..drawn.len()).for_each(|row| is_wrong[row] &= column[row] != drawn[row]);
        is_wrong.windows(TRAIL_ROWS).any(|run| run == [true; TRAIL_ROWS])
    })
}
