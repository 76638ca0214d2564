//! The studio lighting of every model: a key from the upper left, a fill and a rim from the right.

use glam::DVec3;

use super::trace::Ray;
use crate::ink::Ink;
use crate::model::{Model, Part};
use crate::space::xyz;

/// The colour of `part` at `point`, seen along `view`.
pub fn shade(model: &Model, part: &Part, point: DVec3, view: DVec3) -> Ink {
    let ink = part.ink(point);
    if ink.glows() {
        return ink;
    }
    let normal = normal(part, point);
    let key = xyz(-0.52, 0.56, 0.64).normalize();
    let sunlit = if in_shadow(model, point + normal * 0.3, key) { 0.35 } else { 1.0 };
    let facing = |light: DVec3| normal.dot(light.normalize()).max(0.0);
    let ambient = 0.4 + 0.16 * facing(-view) + 0.05 * normal.y;
    let rim = 0.3 * facing(xyz(0.9, 0.1, -0.2)).powi(3);
    let diffuse = (ambient + 0.66 * facing(key) * sunlit + rim) * openness(model, point, normal);

    // Metal reads as metal by its glint, and by the dark band of the room mirrored beside it.
    let mirrored = view.reflect(normal).dot(key);
    let glint = 0.42 * mirrored.max(0.0).powi(5) * sunlit;
    let band = 0.16 * (1.0 - 3.0 * (mirrored + 0.1).abs()).max(0.0);
    ink.scaled(diffuse - band * part.material.gloss).lightened(glint * part.material.gloss)
}

fn normal(part: &Part, point: DVec3) -> DVec3 {
    let slope =
        |axis: DVec3| part.distance(point + axis * 0.05) - part.distance(point - axis * 0.05);
    DVec3::from(DVec3::AXES.map(slope)).normalize_or(DVec3::Z)
}

fn in_shadow(model: &Model, origin: DVec3, direction: DVec3) -> bool {
    let ray = Ray { origin, direction };
    model.parts.iter().any(|part| !part.material.ink.glows() && ray.march(part, f64::MAX).is_some())
}

/// Ambient occlusion: 1 in the open, less in a crease, where a point above the surface is buried.
fn openness(model: &Model, point: DVec3, normal: DVec3) -> f64 {
    const HEIGHT: f64 = 1.5;
    const EXPECTED: f64 = 0.8;
    let probe = point + normal * HEIGHT;
    let near =
        model.parts.iter().filter(|part| probe.distance(part.centre) < part.reach + EXPECTED);
    let clearance = near.map(|part| part.distance(probe)).fold(EXPECTED, f64::min);
    0.74 + 0.26 * (clearance / EXPECTED).max(0.0)
}
