//! Wounds, and the stain under a corpse.

use glam::DVec3;

use super::Action;
use crate::materials::BLOOD;
use crate::model::Model;
use crate::noise::random;
use crate::solid::{ball, egg};
use crate::space::{heading, xy, xyz};

/// A wound at `place`, which sprays in the frames that follow a hit.
pub fn wound(model: &mut Model, action: Action, place: DVec3) {
    let spray = match action {
        Action::Flinch => 5.0,
        Action::Reel => 9.0,
        Action::Buckle | Action::Topple | Action::Lie => 0.0,
        _ => return,
    };
    model.add(egg(place, xyz(2.2, 2.8, 1.4)), BLOOD).patterned(|_, ink| ink.lightened(0.2));
    for drop in 0..9 {
        // More across than up, so that no drop lands on a face.
        let flight = heading(drop * 41) * xy(1.2, 0.45) * spray * (0.6 + 0.5 * random(drop, 0, 3));
        model
            .add(ball(place + flight.extend(spray * 0.6), 0.7), BLOOD)
            .patterned(|_, ink| ink.lightened(0.35))
            .bold();
    }
}

pub fn pool(model: &mut Model) {
    for (centre, radii) in [(xyz(-8, 0, 7), xyz(14, 0.5, 8)), (xyz(3, 0, 13), xyz(8, 0.5, 4))] {
        model.add(egg(centre, radii), BLOOD).patterned(|_, ink| ink.lightened(0.22));
    }
}
