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
use self::scene::{Scene, Slip};
use crate::shared::Column;

/// What rounding may do: turn a ray by so many pixels, take the next texel, or take the next shade
/// when it is within so much of that one.
const EDGE_PIXELS: f64 = 0.01;
const NEXT_TEXELS: [[f64; 2]; 4] = [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0]];
const EDGE_SHADES: f64 = 0.001;
/// So many wrong pixels in a row, which rounding does not explain, are a slime trail.
const TRAIL_ROWS: usize = 4;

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
    let column = |scene: &Scene, x: f64| {
        let slope = x / scene.focal_length[0];
        let (mut pixels, passages) = scene.walls_and_planes(slope, lines::hits(&faces, slope));
        scene.overlay(&mut pixels, slope, &passages, &sprites);
        pixels
    };
    let as_if_rounded = |x: f64| {
        let texels = NEXT_TEXELS.map(|texels| Slip { texels, shades: 0.0 });
        let shades = [EDGE_SHADES, -EDGE_SHADES].map(|shades| Slip { shades, ..Slip::default() });
        let slips = texels.into_iter().chain(shades).chain([Slip::default()]);
        let scenes = slips.map(|slip| Scene { slip, ..scene.clone() });
        let rays = [x, x - EDGE_PIXELS, x + EDGE_PIXELS];
        Vec::from_iter(scenes.flat_map(|scene| rays.map(|x| column(&scene, x))))
    };

    let (mut columns, mut trails) = (Vec::new(), 0);
    for left in (0..scene.width).step_by(wide) {
        let x = left as f64 + scene.sample * wide as f64 - scene.width as f64 / 2.0;
        let (ours, theirs) = (column(&scene, x), drawn(left));
        let is_trail = ours != theirs && has_trail(&theirs, &as_if_rounded(x));
        if is_trail && trails < 2 {
            // TEMP
            let slope = x / scene.focal_length[0]; // TEMP
            let rows = Vec::from_iter((0..ours.len()).filter(|&r| ours[r] != theirs[r])); // TEMP
            let (_, ps) = scene.walls_and_planes(slope, lines::hits(&faces, slope)); // TEMP
            let d = Vec::from_iter(ps.iter().map(|p| {
                format!(
                    "L{} d{:.4} a{:.4} {:?}",
                    p.hit.face.line, p.hit.depth, p.hit.across, p.window
                )
            })); // TEMP
            println!(
                "TRAIL {} {:?} {:.2} x{left} n{} {}..{} {}",
                engine.name(),
                scene.eye.map(|e| e - 1.0 / 2048.0),
                scene.facing.to_degrees(),
                rows.len(),
                rows[0],
                rows[rows.len() - 1],
                d.join(" | ")
            ); // TEMP
        } // TEMP
        trails += usize::from(is_trail);
        columns.push(ours);
    }
    (columns, trails)
}

/// Whether `drawn` has a run of pixels that are in none of the `allowed` columns.
fn has_trail(drawn: &Column, allowed: &[Column]) -> bool {
    let is_wrong = |row: usize| allowed.iter().all(|column| column[row] != drawn[row]);
    (TRAIL_ROWS..=drawn.len()).any(|end| (end - TRAIL_ROWS..end).all(is_wrong))
}
