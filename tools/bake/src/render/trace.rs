//! Ray marching: step along a ray by the distance to the surface until that distance vanishes.
//!
//! Parts never blend, so each is marched alone, and only inside its bounding sphere.

use glam::DVec3;

use crate::model::{Model, Part};

const TOUCHING: f64 = 0.02;
const MOST_STEPS: usize = 96;

pub struct Ray {
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

impl Ray {
    pub fn first_hit<'a>(&self, model: &'a Model) -> Option<(&'a Part, DVec3)> {
        let (mut nearest, mut limit) = (None, f64::MAX);
        for part in &model.parts {
            if let Some(travel) = self.march(part, limit) {
                (nearest, limit) = (Some(part), travel);
            }
        }
        Some((nearest?, self.origin + self.direction * limit))
    }

    /// How far the ray travels to meet `part`, if that is less than `limit`.
    pub fn march(&self, part: &Part, limit: f64) -> Option<f64> {
        let to_centre = part.centre - self.origin;
        let abreast = to_centre.dot(self.direction);
        let half_chord_squared = part.reach.powi(2) - to_centre.length_squared() + abreast.powi(2);
        if half_chord_squared < 0.0 {
            return None;
        }
        let half_chord = half_chord_squared.sqrt();
        let (mut travel, exit) = ((abreast - half_chord).max(0.0), limit.min(abreast + half_chord));
        for _ in 0..MOST_STEPS {
            if travel >= exit {
                break;
            }
            let clearance = part.distance(self.origin + self.direction * travel);
            if clearance < TOUCHING {
                return Some(travel);
            }
            travel += clearance;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::materials::IRON;
    use crate::solid::ball;
    use crate::space::xyz;

    #[test]
    fn a_ray_stops_on_the_nearest_surface() {
        let model = Model::build(|model| {
            for depth in [-20, 0, -40] {
                model.add(ball(xyz(0, 0, depth), 5), IRON);
            }
        });
        let ray = Ray { origin: xyz(3, 0, 50), direction: DVec3::NEG_Z };
        let (_, point) = ray.first_hit(&model).unwrap();
        assert!(point.distance(xyz(3, 0, 4)) < 0.05, "{point}");
    }
}
