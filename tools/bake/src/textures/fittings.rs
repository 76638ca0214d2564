//! Tiles that are cut to the size of one part of a sector map: a step, a lift, the great lantern.

use super::machinery::riveted;
use crate::canvas::{Canvas, Texel};
use crate::flat::{disc, rect, stroke};
use crate::ink::{Ink, Ramp::*};
use crate::noise::{mottle, random, speckle, swell};
use crate::space::xy;

/// The front of a step, in the shadow of its nosing.
pub fn riser() -> Canvas {
    let mut step = Canvas::sized(32, 16, |point| {
        Texel::new(
            Stone.at(0.52 + 0.05 * mottle(point * 2.0, 8, 1) + 0.02 * speckle(point, 2)),
            0.0,
        )
    });
    step.plate(&rect(15, 0, 16, 16), Stone.at(0.32), -1);
    let nosing = rect(-4, 0, 36, 5);
    step.bevel(&nosing, Stone.at(0.8), 3, 1);
    step.weather(&nosing, 0.06, 3);
    step
}

/// One bay of the girders under a lift.
pub fn lift() -> Canvas {
    let mut frame = Canvas::sized(32, 32, |_| Texel::new(Steel.at(0.16), -4.0));
    frame.plate(&stroke(&[[2, 6], [30, 32]], 3), Teal.at(0.56), -1);
    frame.plate(&stroke(&[[30, 6], [2, 32]], 3), Teal.at(0.7), 0);
    frame.plate(&rect(0, 0, 2, 32).and(rect(30, 0, 32, 32)), Teal.at(0.62), 1);
    frame.plate(&rect(0, 0, 32, 6), Gold.at(0.72), 2);
    frame.edit(&rect(0, 1, 32, 5), |point, texel| {
        if (point.x + point.y) % 16.0 < 8.0 {
            texel.ink = Grey.at(0.25);
        }
    });
    frame
}

/// Half of one leaf of a double door.
pub fn gate() -> Canvas {
    let mut leaf = Canvas::sized(40, 32, |point| {
        let plank = 0.06 * random(point.x as i32 / 8, 0, 2);
        let is_joint = point.x % 8.0 > 7.0;
        let tone = if is_joint { 0.36 } else { 0.66 + plank + 0.05 * swell(point * 2.0, 48, 2, 1) };
        Texel::new(Wood.at(tone), -f64::from(u8::from(is_joint)))
    });
    leaf.plate(
        &rect(0, 13, 40, 19).and(rect(0, 0, 2, 32)).and(rect(38, 0, 40, 32)),
        Steel.at(0.55),
        1.5,
    );
    leaf.plate(&rect(39, 0, 40, 32), Steel.at(0.1), -1);
    [3, 11, 19, 27, 34].into_iter().for_each(|x| leaf.rivet(x, 15, Gold.at(0.7)));
    leaf
}

pub fn lever() -> Canvas {
    small_lever(14, RedEye.at(1.0))
}

pub fn lever_used() -> Canvas {
    small_lever(38, GreenEye.at(1.0))
}

/// `grip` is the row of the lever's knob.
fn small_lever(grip: i32, lamp: Ink) -> Canvas {
    let mut panel = Canvas::sized(32, 48, |_| Texel::new(Steel.at(0.3), 0.0));
    panel.bevel(&rect(0, 0, 32, 48), Gold.at(0.68), 3, 1.5);
    panel.plate(&rect(3, 3, 29, 45), Teal.at(0.5), 1.5);
    panel.weather(&rect(0, 0, 32, 48), 0.05, 4);
    panel.bevel(&rect(11, 10, 21, 42), Steel.at(0.6), 3, 1);
    panel.plate(&rect(14, 13, 18, 39), Grey.at(0.08), 0);
    panel.plate(&disc(xy(7, 7), 2.3).and(disc(xy(25, 7), 2.3)), lamp, 2);
    panel.bevel(&rect(9, 23, 23, 29), Gold.at(0.74), 5, 2);
    panel.bevel(&stroke(&[[16, 26], [16, grip]], 4), Steel.at(0.85), 6, 1);
    panel.bevel(&disc(xy(16, grip), 4.6), Red.at(0.8), 8, 3);
    panel
}

/// A pane of the great lantern: a bull's-eye lens between prisms, on an iron plinth.
pub fn lens() -> Canvas {
    let mut pane = Canvas::sized(32, 128, |point| {
        let offset = point - xy(16, 56);
        let rings = if offset.length() < 15.0 { offset.length() } else { offset.y.abs() };
        let heat = 1.12 - (offset * xy(1.3, 1)).length() / 75.0;
        Texel::new(Flame.at(heat - 0.2 * (rings / 5.0).fract()), 0.0)
    });
    let frame = rect(0, 0, 1, 128).and(rect(31, 0, 32, 128));
    pane.plate(&frame.and(rect(0, 30, 32, 32)).and(rect(0, 80, 32, 82)), Wood.at(0.34), 1);
    riveted(&mut pane, [0, 0, 32, 10], Gold.at(0.56), 2.0);
    riveted(&mut pane, [0, 104, 32, 128], Teal.at(0.52), 2.0);
    pane.bevel(&rect(-4, 101, 36, 105), Gold.at(0.66), 3, 1);
    pane
}

/// A pane whose prisms thin out to a gap that shows the flame. None glows, so it can go dark.
pub fn lens_clear() -> Canvas {
    let mut pane = Canvas::sized(32, 128, |point| {
        // The prisms are arcs round the flame.
        let radius = ((point - xy(16, 73)) * xy(1.15, 1)).length();
        let fill = (radius - if point.y < 73.0 { 25.0 } else { 21.0 }) / 16.0;
        let facet = (radius / 5.0).fract();
        if fill < 0.24 || facet > fill {
            return Texel::new(Clear.at(0.0), 0.0);
        }
        let gleam = 0.1 * (1.0 - (point.x - 14.0).abs() / 8.0);
        Texel::new(Gold.at(1.16 - radius / 260.0 - 0.3 * facet + gleam), 0.0)
    });
    pane.plate(&rect(0, 0, 2, 128).and(rect(31, 0, 32, 128)), Gold.at(0.52), 1);
    pane.bevel(&rect(-4, 0, 36, 7), Teal.at(0.66), 2, 1);
    pane.bevel(&rect(-4, 122, 36, 128), Gold.at(0.6), 2, 1);
    for x in [7, 23] {
        pane.rivet(x, 2, Gold.at(0.75));
        pane.rivet(x, 124, Gold.at(0.8));
    }
    pane
}

/// Sheets of weathered copper, with standing seams.
pub fn copper() -> Canvas {
    let mut roof = Canvas::sized(32, 16, |point| {
        Texel::new(Teal.at(0.74 - point.y / 70.0 + 0.06 * swell(point * 2.0, 16, 2, 1)), 0.0)
    });
    roof.plate(&rect(7, 0, 9, 16).and(rect(23, 0, 25, 16)), Teal.at(0.8), 1.5);
    roof
}

/// Roofing slates in courses of 8 texels, each in the shadow of the one above.
pub fn slate() -> Canvas {
    Canvas::from_fn(|point| {
        let course = point.y as i32 / 8;
        let along = (point.x + f64::from(course % 2 * 6 + course / 2 % 2)) % 64.0 * 5.0 / 64.0;
        let id = course * 8 + along as i32;
        let (across, down) = (along.fract() * 12.8, point.y % 8.0);
        let is_chipped = down > 7.0 && (across - 6.9).abs() > 4.6 + random(id, 1, 1);
        if across < 1.0 || is_chipped {
            return Texel::new(Steel.at(0.34), 0.0);
        }
        let grain = 0.05 * random(id, 0, 1) + 0.03 * swell(point, 32, 8, id);
        let shade = if down < 1.0 { -0.16 } else { 0.022 * down };
        Texel::new(Steel.at(0.52 + grain + shade), 0.2)
    })
}
