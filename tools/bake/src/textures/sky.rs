//! The sky at night and before sunrise, with hills and the town below the keep.

use glam::{DVec2, FloatExt};

use crate::canvas::{Canvas, Texel};
use crate::ink::{Ink, Ramp::*};
use crate::noise::{random, speckle, swell};
use crate::space::xy;

const WIDTH: i32 = 256;
const HEIGHT: i32 = 120;

/// Rows, and the colour of the air there. The horizon is row 100.
const AIR: [(f64, Ink); 9] = [
    (0.0, Blue.at(0.1)),
    (20.0, Blue.at(0.26)),
    (42.0, Blue.at(0.46)),
    (50.0, Violet.at(0.5)),
    (66.0, Violet.at(0.74)),
    (74.0, Skin.at(0.58)),
    (80.0, Brick.at(0.92)),
    (90.0, Brick.at(1.0)),
    (128.0, Gold.at(0.9)),
];

/// Smooth noise that tiles over the whole width.
fn drift(point: DVec2, across: i32, down: i32, seed: i32) -> f64 {
    swell(point * 64.0 / xy(WIDTH, HEIGHT), across, down, seed)
}

/// From 0 to 1, in a pattern that spreads any share of the pixels evenly.
fn threshold(point: DVec2) -> f64 {
    let rank = |x: i32, y: i32| (x ^ y) % 2 * 2 + y % 2;
    let (x, y) = (point.x as i32, point.y as i32);
    (f64::from(4 * rank(x, y) + rank(x / 2, y / 2)) + 0.5) / 16.0
}

fn air(point: DVec2) -> Ink {
    let row = (point.y + 3.0 * drift(point, 4, 24, 1) + 1.5 * drift(point, 9, 48, 2)).max(0.0);
    let next = AIR.partition_point(|&(start, _)| start <= row).min(AIR.len() - 1);
    let ((top, above), (bottom, below)) = (AIR[next - 1], AIR[next]);
    let share = (row - top) / (bottom - top);
    if above.ramp == below.ramp {
        above.ramp.at(above.tone.lerp(below.tone, share) + 0.05 * (threshold(point) - 0.5))
    } else if share > threshold(point) {
        below
    } else {
        above
    }
}

/// Long clouds, lit from below. `inks` are those of the underside, its fringe and the rest, and
/// `glow` is how much lighter each is in the lowest cloud.
fn cloud(point: DVec2, inks: [Ink; 3], glow: [f64; 3]) -> Option<Ink> {
    let thickness = |at: DVec2| {
        let billow = drift(at, 5, 16, 3) + 0.4 * drift(at, 14, 32, 4) + 0.2 * drift(at, 40, 64, 5);
        billow - 0.4 - ((at.y - 58.0) / 30.0).powi(2)
    };
    let lowness = (point.y - 35.0) / 45.0;
    (thickness(point) > 0.0).then(|| {
        let part = [1, 3].iter().take_while(|&&down| thickness(point + xy(0, down)) > 0.0).count();
        inks[part].lightened(glow[part] * lowness)
    })
}

/// Three rows of gabled houses with a spire here and there, the nearest first.
fn town(point: DVec2) -> Option<Ink> {
    [(16, 114.0, 0.1), (16, 108.0, 0.17), (8, 102.0, 0.25)].into_iter().find_map(
        |(width, eaves, tone): (i32, f64, f64)| {
            let (seed, x) = (eaves as i32, (point.x as i32 + eaves as i32) % WIDTH);
            let (house, across) = (x / width, x % width);
            let (eaves, is_spire) =
                (eaves + 2.5 * random(house, seed, 1), random(house, seed, 2) > 0.78);
            let inset = f64::from(across.min(width - 1 - across));
            let roof = if is_spire && width == 8 { 5.0 * inset + 2.0 } else { 0.8 * inset };
            let is_window = point.y > eaves + 1.0 && across % 4 == 2 && speckle(point, 6) > 0.72;
            let ink = if is_window { Flame.at(0.6) } else { Blue.at(tone) };
            (point.y > eaves - roof).then_some(ink)
        },
    )
}

/// `inks` are those of the near range and the far one.
fn hills(point: DVec2, inks: [Ink; 2]) -> Option<Ink> {
    let ridge = |swells, seed| {
        let at = |factor| drift(xy(point.x, 0), swells * factor, 1, seed + factor).abs();
        at(1) + 0.4 * at(3) + 0.15 * at(8)
    };
    let ranges = [92.0 + 7.0 * ridge(3, 20), 80.0 + 15.0 * ridge(5, 30)];
    ranges.into_iter().position(|top| point.y > top).map(|range| inks[range])
}

fn star(point: DVec2) -> Option<Ink> {
    (speckle(point, 7) > 0.982 + point.y / 3200.0)
        .then(|| Moonlight.at(0.65 + 0.35 * speckle(point, 8)))
}

/// Its last rows are as dark as its first, which follow them for whoever looks far down.
pub fn dawn() -> Canvas {
    Canvas::sized(WIDTH, HEIGHT, |point| {
        let sunlit = [Skin.at(0.5), Violet.at(0.62), Violet.at(0.36)];
        let nearest = town(point)
            .or_else(|| hills(point, [Violet.at(0.36), Violet.at(0.5)]))
            .or_else(|| cloud(point, sunlit, [0.4, 0.25, 0.25]))
            .or_else(|| star(point));
        Texel::new(nearest.unwrap_or_else(|| air(point)), 0.0)
    })
}

/// Light enough for dark roofs to stand out against it. Its first and last rows are flat.
pub fn night() -> Canvas {
    Canvas::sized(WIDTH, HEIGHT, |point| {
        let moonlit = [Blue.at(0.98), Blue.at(0.84), Blue.at(0.72)];
        let nearest = town(point)
            .or_else(|| hills(point, [Blue.at(0.36), Blue.at(0.5)]))
            // Upside down, since the moon lights them from above.
            .or_else(|| cloud(xy(point.x, 104.0 - point.y), moonlit, [-0.1; 3]))
            .or_else(|| star(point))
            .or_else(|| star(point - xy(WIDTH, 36)).filter(|_| point.y > 36.0));
        let air = 0.32 + 0.44 * (point.y / 90.0).powf(1.4) + 0.05 * (threshold(point) - 0.5);
        let ink = match point.y as i32 {
            0 => Blue.at(0.32),
            119 => Blue.at(0.1),
            _ => nearest.unwrap_or(Blue.at(air)),
        };
        Texel::new(ink, 0.0)
    })
}
