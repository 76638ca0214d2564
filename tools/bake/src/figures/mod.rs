//! The garrison, and the sheets that show each of them standing, walking, attacking and dying.

mod hound;
mod marksman;
mod skeleton;
mod warden;
mod watchman;

use crate::catalogue::Item;
use crate::materials::BLOOD;
use crate::model::Model;
use crate::picture::Picture;
use crate::solid::egg;
use crate::space::{xyz, yaw};
use crate::sprite::{grounded, in_place};

const DIRECTIONS: i32 = 8;
/// The eye is at a figure's chest, so only its feet are seen from above.
const TILT: f64 = 0.06;

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Stand,
    /// One of four steps: a stride, a pass, the other stride, the other pass.
    Walk(i32),
    Raise,
    Aim,
    Fire,
    Flinch,
    Reel,
    Buckle,
    Topple,
    Lie,
    /// Knocked out.
    Sleep,
    /// One of two frames of lighting a lamp or ringing a bell.
    Reach(i32),
}

/// Builds a figure that faces the viewer.
type Figure = fn(&mut Model, Action);

pub fn items() -> Vec<Item> {
    let figures: [(&str, Figure); 4] = [
        ("watchman", watchman::build),
        ("hound", hound::build),
        ("marksman", marksman::build),
        ("warden", warden::build),
    ];
    figures.into_iter().flat_map(|(name, figure)| sheets(name, figure)).collect()
}

fn sheets(name: &str, figure: Figure) -> Vec<Item> {
    use Action::*;
    let sheet = |suffix, columns: i32, rows: &'static [Action]| {
        let row =
            move |&action| (0..columns).map(move |direction| frame(figure, action, direction));
        let draw = move || Picture::sheet(columns as usize, rows.iter().flat_map(row));
        Item::new("sprites", &format!("{name}{suffix}"), draw)
    };
    let mut sheets = vec![
        sheet("", DIRECTIONS, &[Stand]),
        sheet("_walk", DIRECTIONS, &[Walk(0), Walk(1), Walk(2), Walk(3)]),
        sheet("_attack", 1, &[Raise, Aim, Fire]),
        sheet("_pain", 1, &[Flinch]),
        sheet("_death", 1, &[Reel, Buckle, Topple, Lie]),
    ];
    if name != "warden" {
        sheets.push(sheet("_asleep", 1, &[Sleep]));
    }
    if matches!(name, "watchman" | "marksman") {
        sheets.push(sheet("_reach", 1, &[Reach(0), Reach(1)]));
    }
    sheets
}

fn frame(figure: Figure, action: Action, direction: i32) -> Picture {
    let model = Model::build(|model| {
        model.place(yaw(-direction * 360 / DIRECTIONS), |model| figure(model, action));
    });
    match action {
        Action::Buckle => grounded(&model, 0.15),
        Action::Topple => grounded(&model, 0.25),
        Action::Lie | Action::Sleep => grounded(&model, 0.36),
        _ => in_place(&model, TILT),
    }
}

/// The stain under a corpse.
fn pool(model: &mut Model) {
    model.add(egg(xyz(-7, 0, 6), xyz(14, 0.7, 8)), BLOOD);
    model.add(egg(xyz(5, 0, 10), xyz(7, 0.7, 4)), BLOOD);
}
