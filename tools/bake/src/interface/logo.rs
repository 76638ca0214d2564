//! The title: a lantern, and gilt letters with red sides.

use super::blank;
use super::letters::{a, e, k, l, n, p, r, t, word};
use crate::canvas::{Canvas, Texel};
use crate::flat::{Flat, disc, oval, polygon, rect, stroke};
use crate::ink::Ramp::*;
use crate::picture::Picture;
use crate::space::{heading, xy};

/// The column of the lantern's axis.
const AXIS: f64 = 21.0;
/// The middle of the lower line of lettering.
const LOWER_LINE: [f64; 2] = [140.0, 46.0];

pub fn logo() -> Picture {
    let mut logo = blank(240, 60);
    for side in [-1.0, 1.0] {
        gild(&mut logo, &flourish(side), 38.0, 22.0);
    }
    gild(&mut logo, &word(&[l, a, n, t, e, r, n]).placed(xy(47, 1), 1.0), 1.0, 30.0);
    gild(&mut logo, &word(&[k, e, e, p]).placed(xy(101, 35), 22.0 / 30.0), 35.0, 22.0);
    lantern(&mut logo);
    logo.lit(1.0).outlined(Grey.at(0.0).index())
}

/// Raises a shape in polished gold, which mirrors a horizon a little below its middle.
fn gild(logo: &mut Canvas, shape: &Flat, top: f64, height: f64) {
    for (depth, tone) in [(2, 0.34), (1, 0.55)] {
        logo.paint(&shape.placed(xy(depth, depth), 1.0), Red.at(tone));
    }
    logo.edit(shape, |point, texel| {
        let down = (point.y - top) / height;
        let tone = if down < 0.55 { 0.98 - 0.55 * down } else { 0.2 + 0.62 * down };
        *texel = Texel::new(Gold.at(tone), 1.0 + 0.5 * (-shape.distance(point)).min(1.6));
    });
}

/// A spear with two scrolls, which points away from the lower line.
fn flourish(side: f64) -> Flat {
    let shaft = polygon(&[[46, -2], [90, 0], [46, 2]]);
    let head = polygon(&[[78, 0], [83, -4], [94, 0], [83, 4]]);
    let coil = (0..=30).map(|step| {
        let radius = 5.0 - 0.12 * f64::from(step);
        <[f64; 2]>::from(xy(55, 5) + heading(-90 - 15 * step) * radius)
    });
    let half =
        shaft.and(head).and(stroke(&coil.collect::<Vec<_>>(), 1.9)).and(disc(xy(45, 0), 2.6));
    Flat::new(move |point| {
        half.distance(xy(side * (point.x - LOWER_LINE[0]), (point.y - LOWER_LINE[1]).abs()))
    })
}

fn lantern(logo: &mut Canvas) {
    let centred = |shape: Flat| Flat::new(move |at| shape.distance(xy((at.x - AXIS).abs(), at.y)));
    let glass = centred(polygon(&[[-5, 21], [16, 21], [11, 48], [-5, 48]]));
    logo.edit(&glass, |point, texel| {
        let heat = 0.8 - ((point - xy(AXIS, 37)) * xy(0.05, 0.036)).length();
        *texel = Texel::new(Flame.at(heat), 0.0);
    });
    let flame = polygon(&[[22, 25], [24, 36], [18, 36], [20, 31]]).and(oval(xy(AXIS, 38), 3.4, 5));
    logo.paint(&flame, Flame.at(1.0));
    let ironwork = [
        stroke(&[[15, 21], [10, 48]], 2.6),
        stroke(&[[8.5, 21.0], [5.8, 48.0]], 1.3),
        rect(-2, 43, 2, 48),
        disc(xy(0, 5.5), 4.6).rim(1.8),
        rect(-4, 9, 4, 13),
        polygon(&[[-5, 12], [6, 12], [10, 16], [17, 19], [-5, 19]]),
        rect(-5, 19, 18, 22),
        disc(xy(18, 18), 1.9),
        polygon(&[[-5, 50], [10, 50], [4, 54], [0, 59], [-5, 54]]),
        rect(-5, 47, 13, 50),
    ];
    for (layer, piece) in (0..).zip(ironwork) {
        logo.edit(&centred(piece), |point, texel| {
            let gleam = 0.74 - 0.016 * (point.x - AXIS + 5.0).abs();
            *texel = Texel::new(Gold.at(gleam), 1.0 + 0.8 * f64::from(layer % 2));
        });
    }
}
