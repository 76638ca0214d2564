//! The player's weapons and hands, in perspective. The eye is at the origin and looks along -z.

mod cosh;
mod gestures;
mod glove;
mod knife;
mod revolver;
mod scattergun;

use glam::DVec2;

use crate::catalogue::Item;
use crate::ink::Ink;
use crate::model::Model;
use crate::picture::Picture;
use crate::render::Frame;
use crate::space::xyz;

const WIDTH: i32 = 96;
const HEIGHT: i32 = 72;
/// Ready, then three frames of the attack.
const FRAMES: usize = 4;
/// The hand winds up, and acts.
const GESTURE_FRAMES: usize = 2;
const FOCAL_LENGTH: f64 = 160.0;
/// How far the middle of the view is above the top of the frame.
const HORIZON: f64 = 10.0;
/// Weapons go to the screen unscaled, where a pixel is this much taller than it is wide.
const PIXEL_ASPECT: f64 = 1.2;

pub fn items() -> Vec<Item> {
    let sheet = |name, frames, build: fn(&mut Model, usize)| {
        let frame = move |frame| view(&Model::build(|model| build(model, frame)));
        Item::new("weapons", name, move || Picture::sheet(1, (0..frames).map(frame)))
    };
    vec![
        sheet("knife", FRAMES, knife::build),
        sheet("revolver", FRAMES, revolver::build),
        sheet("scattergun", FRAMES, scattergun::build),
        sheet("cosh", GESTURE_FRAMES, cosh::build),
        sheet("throw", GESTURE_FRAMES, gestures::throw),
        sheet("snuff", GESTURE_FRAMES, gestures::snuff),
        Item::new("weapons", "drag", || view(&Model::build(gestures::drag))),
    ]
}

/// Paints on a barrel the long reflection that a single lamp cannot give it. `offset` is from the
/// barrel's axis, which runs along z.
fn blued(offset: DVec2, ink: Ink) -> Ink {
    match offset.to_angle().to_degrees() {
        98.0..128.0 => ink.scaled(1.55),
        55.0..98.0 => ink.scaled(0.68),
        _ => ink,
    }
}

fn view(model: &Model) -> Picture {
    let frame = Frame::perspective(model, [WIDTH, HEIGHT], |pixel| {
        xyz(pixel.x - f64::from(WIDTH / 2), -(pixel.y + HORIZON) * PIXEL_ASPECT, -FOCAL_LENGTH)
    });
    frame.picture(HEIGHT, HEIGHT)
}
