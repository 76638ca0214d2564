//! Flames and muzzle flashes: flat shapes that grow hotter away from their edges.

use glam::{DAffine3, DVec3, Vec3Swizzles};

use crate::flat::{Flat, star};
use crate::ink::Ramp::Flame;
use crate::materials::matte;
use crate::model::Model;
use crate::noise::{random, swell};
use crate::solid::cutout;
use crate::space::xy;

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
