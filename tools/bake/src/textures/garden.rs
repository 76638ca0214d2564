//! Out of doors: a hedge, a lawn, a path and a pond.

use glam::DVec2;

use crate::canvas::{Canvas, Texel};
use crate::flat::{Flat, rect, stroke};
use crate::ink::Ramp::*;
use crate::noise::{mottle, random, shard, speckle, swell};
use crate::space::{heading, xy};

/// A place on the tile for each `index`. Any run of them covers it evenly.
fn scattered(index: i32, seed: i32) -> DVec2 {
    let jitter = xy(random(index, 0, seed), random(index, 1, seed));
    (xy(0.754_878, 0.569_840) * f64::from(index)).fract() * 64.0 + 1.5 * jitter
}

/// The offset of `point` from the nearest repeat of `centre`.
fn wrapped(point: DVec2, centre: DVec2) -> DVec2 {
    (point - centre + 32.0).rem_euclid(xy(64, 64)) - 32.0
}

/// Clipped laurel, with bare stems at its foot.
pub fn hedge() -> Canvas {
    let mut hedge = Canvas::from_fn(|_| Texel::new(Green.at(0.2), -1.0));
    hedge.paint(&rect(0, 56, 64, 64), Green.at(0.1));
    for x in [8, 29, 51] {
        let stem = stroke(&[[x, 66], [x + 1, 59], [x - 4, 50]], 3);
        hedge.plate(&stem.and(stroke(&[[x + 1, 60], [x + 7, 52]], 2)), Wood.at(0.5), 0);
    }
    for index in 0..430 {
        let centre = scattered(index, 1);
        if centre.y > 56.0 + 2.0 * swell(centre, 8, 1, 4) {
            continue;
        }
        let axis = heading(90.0 + 65.0 * random(index, 2, 1));
        let local = move |point| axis.rotate(wrapped(point, centre));
        let leaf = Flat::new(move |point| {
            let at = local(point);
            at.y.abs() - 2.0 * (1.0 - (at.x / 3.5).powi(2))
        });
        let layer = f64::from(index) / 430.0;
        // Each bough is light on top and dark beneath.
        let bough = shard(centre, 4, 4, 0.35, 2).from_centre.dot(xy(-0.005, -0.014));
        let tone = 0.42 + 0.28 * layer + bough + 0.05 * random(index, 3, 1);
        hedge.edit(&leaf.within(rect(0, 0, 64, 60)), |point, texel| {
            *texel = Texel::new(Green.at(tone + 0.035 * local(point).y.signum()), 2.0 * layer);
        });
    }
    for index in 0..7 {
        let corner = scattered(index * 3 + 1, 5).clamp(xy(1, 3), xy(60, 48)).as_ivec2();
        let (x, y) = corner.into();
        hedge.plate(&rect(x, y, x + 2, y + 2), Parchment.at(0.85), 2.4);
    }
    hedge
}

/// Low in contrast, so that it looks as quiet as it is.
pub fn grass() -> Canvas {
    let sward = |point| 0.55 + 0.07 * mottle(point, 4, 3);
    let mut lawn = Canvas::from_fn(|point| Texel::new(Green.at(sward(point) - 0.03), 0.0));
    for index in 0..330 {
        let root = scattered(index, 2);
        let lean = 0.5 * swell(root, 4, 4, 6) + 0.35 * random(index, 2, 2);
        let blade = Flat::new(move |point| {
            let at = wrapped(point, root);
            ((at.x + lean * at.y).abs() - 0.55).max(at.y.abs() - 2.2)
        });
        lawn.edit(&blade, |point, texel| {
            texel.ink = Green.at(sward(root) + 0.03 - 0.028 * wrapped(point, root).y);
        });
    }
    lawn
}

/// Sharp, pale chippings with dark gaps, which show in the dimmest light.
pub fn gravel() -> Canvas {
    Canvas::from_fn(|point| {
        let chip = shard(point, 15, 16, 0.5, 6);
        if chip.to_edge < 0.3 {
            return Texel::new(Stone.at(0.42 + 0.04 * speckle(point, 1)), 0.0);
        }
        let ink = match random(chip.id, 0, 4) {
            ..-0.8 => Grey.at(0.85),
            0.65.. => Parchment.at(0.74),
            _ => Stone.at(0.77),
        };
        let tone = 0.1 * random(chip.id, 0, 5) - 0.035 * chip.from_centre.dot(xy(0.6, 1));
        Texel::new(ink.lightened(tone), 1.2 + 0.3 * chip.facet())
    })
}

pub fn water() -> Canvas {
    Canvas::from_fn(|point| {
        let warped = point + 3.2 * xy(swell(point, 4, 4, 1), swell(point, 6, 4, 2));
        let crest = (1.0 - shard(warped, 3, 4, 0.4, 8).to_edge / 2.6).max(0.0).powi(2);
        let ripple = (1.0 - shard(warped, 5, 8, 0.45, 9).to_edge / 1.6).max(0.0);
        let gleam = 0.2 + 0.14 * swell(point, 4, 4, 3);
        let tone = 0.47 + 0.05 * mottle(warped, 3, 5) + gleam * crest + 0.06 * ripple;
        Texel::new(Blue.at(tone), 0.0)
    })
}
