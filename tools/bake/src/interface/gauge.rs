//! An eye in a brass mount, which opens and kindles as the player becomes easier to see.

use super::blank;
use crate::canvas::Canvas;
use crate::flat::{Flat, disc, oval, stroke};
use crate::ink::Ramp::*;
use crate::picture::Picture;
use crate::space::{heading, xy};

const FRAMES: usize = 6;
const CENTRE: [f64; 2] = [18.0, 13.0];
/// From the pupil to a corner of the eye.
const HALF_WIDTH: f64 = 14.0;
/// From the pupil to each lid, in each frame.
const OPENINGS: [f64; FRAMES] = [0.0, 1.8, 3.2, 4.8, 6.4, 8.2];

pub fn gauge() -> Picture {
    Picture::sheet(FRAMES, (0..FRAMES).map(frame))
}

fn frame(step: usize) -> Picture {
    let glare = step as f64 / (FRAMES - 1) as f64;
    let mut frame = blank(36, 26);
    let mount = oval(CENTRE.into(), 18, 13);
    frame.bevel(&mount, Gold.at(0.36 + 0.4 * glare), 3, 1.2);
    let lids = if step < 2 { Steel.at(0.24 + 0.3 * glare) } else { Gold.at(0.1 + 0.3 * glare) };
    frame.plate(&mount.grown(-2.2), lids, 1);
    frame.edit(&mount.grown(-2.2), |point, texel| {
        texel.ink.tone += 0.1 - 0.012 * point.distance(xy(15, 9));
    });
    if step == 0 {
        shut(&mut frame);
    } else {
        open(&mut frame, step, glare);
    }
    frame.lit(1.0)
}

fn shut(frame: &mut Canvas) {
    let lid = |x: i32| xy(18 + x, 15.5 - f64::from(x * x) / 42.0);
    let crease: Vec<[f64; 2]> = (-13..=13).map(|x| lid(x).into()).collect();
    frame.paint(&stroke(&crease, 1.6), Steel.at(0.6));
    for x in [-10, -5, 0, 5, 10] {
        let tip = lid(x) + xy(f64::from(x) * 0.2, 3.8);
        frame.paint(&stroke::<f64>(&[lid(x).into(), tip.into()], 1.1), Steel.at(0.5));
    }
}

fn open(frame: &mut Canvas, step: usize, glare: f64) {
    let centre = xy(CENTRE[0], CENTRE[1]);
    let eye = almond(OPENINGS[step]);
    if step >= 4 {
        for angle in (0..360).step_by(30) {
            let tip = centre + heading(angle) * xy(15, 10.5);
            frame.paint(&stroke(&[CENTRE, tip.into()], 1.3), Flame.at(glare - 0.5));
        }
    }
    frame.paint(&eye.grown(1), Grey.at(0.03));
    let (white, iris) = match step {
        1 => (Steel.at(0.55), Moonlight.at(0.3)),
        2 => (Steel.at(0.75), Moonlight.at(0.5)),
        3 => (Parchment.at(0.8), Gold.at(0.62)),
        4 => (Parchment.at(1.0), Flame.at(0.42)),
        _ => (Flame.at(1.0), Flame.at(0.2)),
    };
    frame.edit(&eye, |point, texel| {
        let from_pupil = point.distance(centre);
        texel.ink = match from_pupil {
            ..2.4 => Grey.at(0.0),
            ..5.0 => iris.lightened(0.035 * (point.y - CENTRE[1])),
            ..6.0 => iris.scaled(0.4),
            _ => white.lightened(0.2 - 0.03 * from_pupil),
        };
    });
    if step >= 2 {
        frame.paint(&disc(xy(16, 11), 1).within(eye), Moonlight.at(1.0));
    }
}

/// The overlap of two discs, which is `opening` high above and below its centre.
fn almond(opening: f64) -> Flat {
    let radius = (HALF_WIDTH * HALF_WIDTH + opening * opening) / (2.0 * opening);
    let lid = |side: f64| disc(xy(CENTRE[0], CENTRE[1] + side * (radius - opening)), radius);
    lid(1.0).within(lid(-1.0))
}
