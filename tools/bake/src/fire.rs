//! Flames and muzzle flashes, as flat shapes that grow hotter away from their edges, and smoke.

use glam::{DAffine3, DVec3, Vec3Swizzles};

use crate::flat::{Flat, star};
use crate::ink::Ramp::{Flame, Grey};
use crate::materials::matte;
use crate::model::Model;
use crate::noise::{random, swell};
use crate::picture::{Picture, TRANSPARENT};
use crate::solid::{ball, cutout};
use crate::space::{heading, xy, xyz};

/// `core` is how far inside the outline the fire is white, and `edge` is its tone on the outline.
fn blaze(model: &mut Model, at: DVec3, outline: Flat, reach: f64, edge: f64, core: f64) {
    model.place(DAffine3::from_translation(at), |model| {
        model
            .add(cutout(outline.clone(), reach), matte(Flame.at(edge)))
            .patterned(move |point, ink| ink.lightened(-outline.distance(point.xy()) / core));
    });
}

/// One tongue of flame that stands on `foot`. Each `flicker` bends it differently.
pub fn flame(model: &mut Model, foot: DVec3, half_width: f64, height: f64, flicker: i32) {
    let outline = Flat::new(move |point| {
        let rise = (point.y / height).clamp(0.0, 1.0);
        let sway = 0.22 * height * rise * swell(xy(0, rise * 24.0), 1, 8, flicker);
        let width = half_width * 2.3 * (rise + 0.02).sqrt() * (1.0 - rise).powf(0.9);
        ((point.x - sway).abs() - width).max(point.y - height).max(-point.y)
    });
    // A candle is too narrow to show a red fringe.
    let edge = if half_width < 2.5 { 0.5 } else { 0.12 };
    blaze(model, foot, outline, height + half_width, edge, half_width * 0.95);
}

/// The star of burning powder at a muzzle.
pub fn flash(model: &mut Model, centre: DVec3, radius: f64) {
    let spikes: Vec<_> = (0..10)
        .map(|spike| radius * (0.86 - 0.2 * f64::from(spike % 2) + 0.14 * random(spike, 0, 4)))
        .collect();
    blaze(model, centre, star(&spikes, radius * 0.46), radius + 1.0, 0.3, radius * 0.42);
}

/// The frames in which a [`great_flame`] comes round again.
pub const GREAT_FLAME_FRAMES: i32 = 3;

/// A fire that fills a sprite, with sparks round it. Its waves climb from frame to frame.
pub fn great_flame(model: &mut Model, foot: DVec3, frame: i32) {
    let cycle = f64::from(frame) / f64::from(GREAT_FLAME_FRAMES);
    // Each tongue has the x of its root and of its tip, a half width and a height.
    let tongues = [
        (0.0, 0.0, 13.0, 47.0),
        (-8.0, -13.0, 8.0, 36.0),
        (8.0, 14.0, 8.0, 35.0),
        (-14.0, -24.0, 6.0, 25.0),
        (14.0, 24.0, 6.0, 26.0),
    ];
    let outline = Flat::new(move |point| {
        let distances = (0..).zip(tongues).map(|(index, (root, tip, half_width, height))| {
            let phase = 360.0 * (0.37 * f64::from(index) - cycle);
            let height = height - 2.0 + 2.0 * heading(phase).x;
            let rise = (point.y / height).clamp(0.0, 1.0);
            let sway = 2.8 * rise * heading(phase + 14.0 * point.y).y;
            let middle = root + (tip - root) * rise.sqrt() + sway;
            let width = half_width * 2.3 * (rise + 0.08).sqrt() * (1.0 - rise).powf(1.15);
            ((point.x - middle).abs() - width).max(point.y - height)
        });
        distances.fold(f64::MAX, f64::min).max(-point.y - 4.0)
    });
    model.place(DAffine3::from_translation(foot), |model| {
        model.add(cutout(outline.clone(), 50.0), matte(Flame.at(0.1))).patterned(move |at, ink| {
            let depth = (-outline.distance(at.xy()) / 13.0).max(0.0).powf(0.7);
            let heart = (1.0 - ((at.xy() - xy(0, 8)) / xy(19, 26)).length()).max(0.0);
            let streaks = 0.08 * swell(at.xy() - xy(0, 64.0 * cycle), 20, 4, 5);
            ink.lightened(0.68 * depth + 0.62 * heart + streaks)
        });
        for (spark, x) in (0..).zip([-25, -18, -10, 11, 19, 26]) {
            let climb = (cycle + 0.41 * f64::from(spark)).fract();
            let height = 41.0 - 0.55 * f64::from(i32::abs(x)) + 10.0 * climb;
            let place = xyz(f64::from(x) + 1.5 * random(spark, frame, 2), height, 0);
            model.add(ball(place, 0.7), matte(Flame.at(0.9 - 0.6 * climb))).bold();
        }
    });
}

/// Draws a thread of smoke behind a finished picture, from the pixel `source` up `height` rows.
pub fn smoke(picture: &mut Picture, [x, y]: [usize; 2], height: usize) {
    for rise in 0..height {
        let share = rise as f64 / height as f64;
        // The thread breaks up as it thins.
        if share > 0.75 && rise % 2 == 1 {
            continue;
        }
        let curl = heading(rise as f64 * 520.0 / (height as f64 + 10.0) + x as f64 * 40.0).y;
        let left = (x as f64 + curl * (0.2 * rise as f64).min(2.6)).round() as usize;
        let width = if height > 20 && share < 0.6 { 2 } else { 1 };
        for across in 0..width {
            if picture.get(left + across, y - rise) == TRANSPARENT {
                let tone = 0.86 - 0.22 * share - 0.18 * across as f64;
                picture.set(left + across, y - rise, Grey.at(tone).index());
            }
        }
    }
}
