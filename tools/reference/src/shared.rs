//! What both renderers use: angles, the focal length, and the choice of a sprite's frame.

use std::f64::consts::TAU;

use mode13::internals::records::Frame;
use mode13::internals::{self, ArtSection, Present};
use mode13::{Angle, Engine};

/// The colours of one ray's pixels, from the top.
pub type Column = Vec<u8>;

pub fn radians(angle: Angle) -> f64 {
    f64::from(angle.to_bits()) * TAU / 65_536.0
}

/// The focal length in pixels, horizontal and vertical. A length `l` at depth `d` covers `focal
/// length × l / d` pixels.
pub fn focal_length(engine: &Engine) -> [f64; 2] {
    let (_, rules, _) = internals::sections(&internals::pack_of(engine));
    let half_width = engine.detail().view.width() as f64 / 2.0;
    let across = half_width / radians(engine.field_of_view().half()).tan();
    [across, across * rules.aspect.to_num::<f64>()]
}

/// The frame of `animation` that shows `thing` as it is now, from where the eye is. The
/// direction of the eye is turned by `error_radians`, which is zero in a picture.
pub fn frame_of(
    engine: &Engine,
    art: &ArtSection,
    thing: &Present,
    animation: u16,
    error_radians: f64,
) -> Frame {
    let animation = art.animations[usize::from(animation)];
    let eye = engine.eye().position;
    let place = thing.pose.position;
    let [east, north] = [eye.x - place.x, place.y - eye.y].map(|part| part.to_num::<f64>());
    let seen_from = north.atan2(east) - radians(thing.pose.facing) + error_radians;
    let directions = f64::from(animation.directions);
    let direction = (seen_from / TAU * directions).round().rem_euclid(directions) as usize;
    let step = match thing.phase {
        Some(phase) => (f64::from(phase) * f64::from(animation.steps) / 255.0) as u32,
        None => {
            engine.tally().tics / u32::from(animation.tics_per_step) % u32::from(animation.steps)
        }
    };
    let first =
        usize::from(animation.first_frame) + step as usize * usize::from(animation.directions);
    art.frames[first + direction]
}
