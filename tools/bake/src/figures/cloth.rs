//! Soft things: cloth that hangs in folds, creased sleeves, and solids that run into each other.

use glam::{DVec2, DVec3, FloatExt, Vec3Swizzles};

use super::skeleton::Limb;
use crate::ink::Ink;
use crate::materials::Material;
use crate::model::Model;
use crate::solid::{Solid, limb};
use crate::space::xyz;

/// A skirt, cape or cloak: a tube of cloth that hangs from the origin, and may be open in front.
#[derive(Clone, Copy)]
pub struct Drape {
    /// Half its width and half its depth, at the top and at the hem.
    pub top: DVec2,
    pub hem: DVec2,
    pub length: f64,
    /// It widens with this power of the way down: 1 is a cone, and less is a dome.
    pub flare: f64,
    /// Degrees to each side of the front that are open, at the top and at the hem.
    pub opening: [f64; 2],
    pub folds: f64,
    /// How far the hem has swung from where it would hang.
    pub swing: DVec3,
    /// The colour of a border along the hem and the opening.
    pub trim: Option<Ink>,
}

/// A point, in relation to a drape.
struct Weave {
    /// How far outside the cloth it is.
    outside: f64,
    /// How far it is from the hem or the opening, on the side that has cloth.
    from_edge: f64,
    /// From -1 in the deepest fold to 1 on the highest ridge.
    ridge: f64,
    /// From 0 in front to 1 behind.
    behind: f64,
}

impl Drape {
    pub fn hang(self, model: &mut Model, material: Material) {
        // Folds and swing steepen the field, and a ray would step through the cloth.
        const CAUTION: f64 = 0.6;
        let distance = move |at: DVec3| {
            let Weave { outside, from_edge, .. } = self.weave(at);
            ((outside + 0.6).abs() - 0.6).max(-from_edge).max(at.y) * CAUTION
        };
        let reach = self.hem.max_element().hypot(self.length / 2.0) + self.swing.length() + 2.0;
        let centre = xyz(0, -self.length / 2.0, 0);
        let cloth = Solid { distance: Box::new(distance), centre, reach };
        model.add(cloth, material).patterned(move |at, ink| {
            let Weave { outside, from_edge, ridge, behind } = self.weave(at);
            let ink = self.trim.filter(|_| from_edge < 1.1).unwrap_or(ink);
            let lining = if outside < -0.9 { 0.8 } else { 1.0 };
            ink.scaled(lining * (1.0 + 0.2 * ridge) * (1.1 - 0.36 * behind))
        });
    }

    fn weave(&self, at: DVec3) -> Weave {
        let drop = (-at.y / self.length).clamp(0.0, 1.0);
        let radii = self.top.lerp(self.hem, (drop + 0.01).powf(self.flare));
        let across = (at - self.swing * drop * drop).xz() / radii;
        let angle = across.x.atan2(across.y);
        let phase =
            angle * self.folds + 1.3 * (angle * 3.0 + 1.0).sin() + 0.4 * self.swing.x * drop;
        let ridge = phase.cos() * drop.sqrt();
        let radius = (across.normalize_or(DVec2::X) * radii).length();
        let open = self.opening[0].lerp(self.opening[1], drop).to_radians();
        let from_opening = if open > 0.0 { (angle.abs() - open) * radius } else { f64::MAX };
        let from_hem = at.y + self.length - self.swing.y + 0.5 * ridge;
        Weave {
            outside: (across.length() - 1.0) * radius - 0.6 * ridge,
            from_edge: from_opening.min(from_hem),
            ridge,
            behind: 0.5 - 0.5 * angle.cos(),
        }
    }
}

/// A sleeve or a trouser leg with these radii at its three joints, creased where it bends.
pub fn sleeve(model: &mut Model, [root, joint, end]: Limb, radii: [f64; 3], material: Material) {
    let halves = [limb(root, radii[0], joint, radii[1]), limb(joint, radii[1], end, radii[2])];
    let axis = (end - root).normalize();
    model.add(blend(halves, 0.5), material).patterned(move |at, ink| {
        let offset = at - joint;
        let crease = (2.1 * offset.dot(axis) + 0.9 * (offset.x + offset.z)).sin();
        ink.scaled(1.0 + 0.2 * crease * (1.0 - offset.length() / 8.0).max(0.0))
    });
}

/// The smooth union of solids, which fills the creases between them to about `fillet`.
pub fn blend<const N: usize>(solids: [Solid; N], fillet: f64) -> Solid {
    let centre = solids.iter().map(|solid| solid.centre).sum::<DVec3>() / N as f64;
    let reaches = solids.iter().map(|solid| solid.centre.distance(centre) + solid.reach);
    let reach = reaches.fold(0.0, f64::max) + fillet;
    let smooth_min = move |one: f64, other: f64| {
        let overlap = (1.0 - (one - other).abs() / fillet).max(0.0);
        one.min(other) - overlap * overlap * fillet / 4.0
    };
    let distance =
        move |at| solids.iter().map(|solid| (solid.distance)(at)).fold(f64::MAX, smooth_min);
    Solid { distance: Box::new(distance), centre, reach }
}
