//! The keep at dawn, with its lantern dark, over the roofs of the town.
//!
//! Most of each row is of one colour, so that a pack can hold the picture as bands and little else.

use glam::DVec2;

use crate::canvas::{Canvas, Texel};
use crate::flat::{Flat, arch, disc, oval, polygon, rect, stroke};
use crate::ink::Ink;
use crate::ink::Ramp::*;
use crate::noise::{random, speckle};
use crate::picture::Picture;
use crate::space::xy;

/// The row at which each band of the sky ends.
const SKY: [(f64, Ink); 15] = [
    (12.0, Blue.at(0.24)),
    (24.0, Blue.at(0.3)),
    (36.0, Blue.at(0.36)),
    (47.0, Blue.at(0.42)),
    (57.0, Violet.at(0.46)),
    (66.0, Violet.at(0.55)),
    (74.0, Violet.at(0.64)),
    (82.0, Brick.at(0.62)),
    (89.0, Brick.at(0.74)),
    (96.0, Flame.at(0.25)),
    (102.0, Flame.at(0.38)),
    (108.0, Flame.at(0.5)),
    (114.0, Flame.at(0.62)),
    (119.0, Flame.at(0.75)),
    (HORIZON, Flame.at(0.87)),
];
const HORIZON: f64 = 124.0;
/// The column of the great tower's axis.
const AXIS: f64 = 212.0;
const NIGHT: Ink = Grey.at(0.0);

pub fn ending() -> Picture {
    let mut picture = Canvas::sized(320, 200, |point| {
        let band = SKY.iter().find(|&&(end, _)| point.y < end);
        Texel::new(band.map_or(Violet.at(0.2), |&(_, ink)| ink), 0.0)
    });
    sky(&mut picture);
    keep(&mut picture);
    town(&mut picture);
    picture.lit(0.0)
}

fn sky(picture: &mut Canvas) {
    for star in 0..16 {
        let place = xy(160.0 + 155.0 * random(star, 0, 5), 20.0 + 18.0 * random(star, 1, 5));
        picture
            .paint(&disc(place.floor() + 0.5, 0.5), Moonlight.at(0.3 + 0.2 * f64::from(star % 3)));
    }
    picture.paint(&disc(xy(84, HORIZON), 17).within(rect(0.0, 0.0, 320.0, HORIZON)), Flame.at(1.0));
    for (x, y, length, ink) in [
        (58, 60, 34, Violet.at(0.82)),
        (92, 77, 40, Flame.at(0.5)),
        (286, 85, 26, Flame.at(0.62)),
        (46, 99, 28, Flame.at(0.75)),
    ] {
        let cloud = oval(xy(x, y), length, 1.4).and(oval(xy(x + 8, y - 1), length / 2, 2));
        picture.paint(&cloud, ink);
    }
    for [x, y] in [[122, 48], [134, 42], [141, 52]] {
        let wings = [[x - 3, y - 2], [x - 1, y - 1], [x, y], [x + 1, y - 1], [x + 4, y - 2]];
        picture.paint(&stroke(&wings, 1.1), NIGHT);
    }
}

/// A wall or a tower with battlements, down to the foot of the picture.
fn battlemented(left: f64, top: f64, right: f64) -> Flat {
    let gaps =
        Flat::new(move |at| if (at.x - left) % 5.0 > 3.0 && at.y < top + 3.0 { -1.0 } else { 1.0 });
    rect(left - 1.0, top, right + 1.0, top + 7.0).without(gaps).and(rect(
        left,
        top + 6.0,
        right,
        200.0,
    ))
}

/// Paints stone that the sun catches along its left edges.
fn masonry(picture: &mut Canvas, shape: &Flat, tone: f64) {
    let is_edge = |point: DVec2, depth: i32| shape.distance(point - xy(depth, 0)) >= 0.0;
    picture.edit(shape, |point, texel| {
        let course = if point.y % 4.0 < 1.0 { -0.04 } else { 0.03 * speckle(point / 3.0, 2) };
        let dusk = ((point.y - 100.0) / 200.0).max(0.0);
        texel.ink = if is_edge(point, 1) && point.y < HORIZON {
            Skin.at(0.7)
        } else if is_edge(point, 4) {
            Violet.at(tone + 0.16 + course - dusk)
        } else {
            Steel.at(tone + course - dusk)
        };
    });
}

fn keep(picture: &mut Canvas) {
    masonry(picture, &battlemented(AXIS - 38.0, 101.0, AXIS + 40.0), 0.13);
    masonry(picture, &battlemented(AXIS - 12.0, 50.0, AXIS + 12.0), 0.2);
    masonry(picture, &battlemented(AXIS - 17.0, 82.0, AXIS + 17.0), 0.18);
    for left in [AXIS - 45.0, AXIS + 33.0] {
        let spire = polygon(&[[left - 2.0, 93.0], [left + 6.0, 74.0], [left + 14.0, 93.0]]);
        masonry(picture, &rect(left, 92.0, left + 12.0, 200.0).and(spire), 0.16);
        picture.paint(&rect(left + 5.0, 99.0, left + 7.0, 105.0), NIGHT);
    }
    for spring in [xy(AXIS, 64), xy(AXIS - 6.0, 96), xy(AXIS + 7.0, 96)] {
        picture.paint(&arch(spring, 2.0, 1.0, spring.y + 7.0), NIGHT);
    }
    lantern(picture);
    // The gate stands open, and the dawn shows through it.
    picture.paint(&arch(xy(AXIS, 119), 6.5, 2.0, 132.0), NIGHT);
    picture.paint(&arch(xy(AXIS, 120), 4.5, 2.0, 132.0), Flame.at(0.62));
    let walkers = [(AXIS - 2.0, 123.0), (AXIS + 2.0, 124.0)];
    for (x, top) in walkers {
        picture.paint(&polygon(&[[x, top - 1.5], [x + 1.6, 132.0], [x - 1.6, 132.0]]), NIGHT);
    }
}

/// An empty cage of iron, with the last of its smoke.
fn lantern(picture: &mut Canvas) {
    let smoke = (0..16).map(|step| {
        let rise = f64::from(step);
        [AXIS + 3.0 * rise + 0.1 * rise * rise, 21.0 - rise + 2.0 * (0.7 * rise).sin()]
    });
    picture.paint(&stroke(&Vec::from_iter(smoke), 1.6), Steel.at(0.62));
    let cage = polygon(&[[-11, 31], [11, 31], [8, 50], [-8, 50]]);
    let roof = polygon(&[[-14, 32], [-6, 26], [-2, 21], [0, 14], [2, 21], [6, 26], [14, 32]]);
    let at_the_top = |shape: Flat| shape.placed(xy(AXIS, 0), 1.0);
    picture.paint(&at_the_top(cage.clone()), Steel.at(0.06));
    picture.paint(&at_the_top(stroke(&[[-7, 41], [-3, 34]], 1.2)), Violet.at(0.55));
    let bars = cage.rim(1.5).and(stroke(&[[0, 31], [0, 50]], 2));
    masonry(picture, &at_the_top(bars.and(roof)), 0.16);
}

/// Gables against the valley, with a few windows already lit.
fn town(picture: &mut Canvas) {
    let mut roofs = rect(0, 138, 320, 200).and(oval(xy(AXIS, 146), 90, 15));
    let mut windows = Vec::new();
    for house in (0..10).chain(17..20) {
        let middle = 6.0 + 16.0 * f64::from(house) + 3.0 * random(house, 0, 8);
        let eaves = (131.0 + 4.0 * random(house, 1, 8)).round();
        let outline = [[-7, 20], [-7, 0], [-8, 0], [0, -7], [8, 0], [7, 0], [7, 20]];
        let house_shape = polygon(&outline).and(rect(3, -8, 5, 0));
        roofs = roofs.and(house_shape.placed(xy(middle.round(), eaves), 1.0));
        if house % 3 != 1 {
            windows.push(rect(-2, 1, 0, 4).placed(xy(middle.round(), eaves), 1.0));
        }
    }
    let steeple = polygon(&[[30, 140], [30, 116], [35, 96], [40, 116], [40, 140]]);
    picture.paint(&roofs.and(steeple), NIGHT);
    windows.iter().for_each(|window| picture.paint(window, Flame.at(0.62)));
}
