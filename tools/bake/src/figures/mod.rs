//! The garrison and its prisoner, and the sheets that show what each of them does.
//!
//! A body is a model, and a head is a stencil stamped on the picture of it. Every guard is light in
//! front and dark behind, and wears something in front that glows, so that a player can tell from
//! far away which way he faces. While he stands or walks, the top 12 rows are left for his sign.

mod blood;
mod cloth;
mod heads;
mod hound;
mod marksman;
mod pose;
mod prisoner;
mod skeleton;
mod stencil;
#[cfg(test)]
mod tests;
mod warden;
mod watchman;

use self::stencil::Stamp;
use crate::catalogue::Item;
use crate::model::Model;
use crate::picture::Picture;
use crate::render::Frame;
use crate::space::{shift, yaw};

const SIZE: i32 = 64;
const DIRECTIONS: i32 = 8;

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
    /// One of two frames of lighting a lamp or ringing a bell: the hand is high, then lower.
    Reach(i32),
}

/// Builds a figure that faces the viewer, and returns what is to be stamped on it.
type Figure = fn(&mut Model, Action) -> Vec<Stamp>;

/// The end of a sheet's name, its number of directions, and its rows.
type Sheet = (&'static str, i32, &'static [Action]);

/// A figure has the first so many of these.
const SHEETS: [Sheet; 7] = {
    use Action::*;
    [
        ("", DIRECTIONS, &[Stand]),
        ("_walk", DIRECTIONS, &[Walk(0), Walk(1), Walk(2), Walk(3)]),
        ("_attack", 1, &[Raise, Aim, Fire]),
        ("_pain", 1, &[Flinch]),
        ("_death", 1, &[Reel, Buckle, Topple, Lie]),
        ("_asleep", 1, &[Sleep]),
        ("_reach", 1, &[Reach(0), Reach(1)]),
    ]
};

pub fn items() -> Vec<Item> {
    let figures: [(&str, Figure, &[Sheet]); 5] = [
        ("watchman", watchman::build, &SHEETS),
        ("hound", hound::build, &SHEETS[..6]),
        ("marksman", marksman::build, &SHEETS),
        ("warden", warden::build, &SHEETS[..5]),
        ("prisoner", |model, _| prisoner::build(model), &[("", 1, &[Action::Stand])]),
    ];
    let items = figures.into_iter().flat_map(|(name, figure, sheets)| {
        sheets.iter().map(move |&sheet| item(name, figure, sheet))
    });
    items.collect()
}

fn item(name: &str, figure: Figure, (suffix, columns, rows): Sheet) -> Item {
    let row = move |&action| (0..columns).map(move |direction| frame(figure, action, direction));
    let draw = move || Picture::sheet(columns as usize, rows.iter().flat_map(row));
    Item::new("sprites", &format!("{name}{suffix}"), draw)
}

fn frame(figure: Figure, action: Action, direction: i32) -> Picture {
    // The eye is at a standing figure's chest, and looks further down on one that has fallen. The
    // margin is the rows below the floor line that such a view needs.
    let (tilt, margin) = match action {
        Action::Buckle => (0.15, 14),
        Action::Topple => (0.25, 14),
        Action::Lie | Action::Sleep => (0.4, 14),
        _ => (0.06, 0),
    };
    // A stencil has a middle column, so the figure stands in the middle of a pixel.
    let placement = shift(0.5, 0, 0) * yaw(-direction * 360 / DIRECTIONS);
    let mut stamps = Vec::new();
    let model = Model::build(|model| {
        model.place(placement, |model| stamps = figure(model, action));
    });
    let body = Frame::parallel(&model, tilt, margin);
    let foot = if margin == 0 { SIZE } else { body.foot() };
    let picture = body.picture(foot, SIZE);
    Picture::from_fn(picture.width, picture.height, |x, y| {
        let (column, row) = (x as i32, y as i32 + foot - SIZE);
        let stamped = stamps.iter().rev().find_map(|stamp| {
            let anchor = placement.transform_point3(stamp.anchor);
            let across = column - SIZE / 2 - anchor.x.floor() as i32;
            let down = row - (f64::from(SIZE) - anchor.y + tilt * anchor.z).floor() as i32;
            let nearness = anchor.z + stamp.stencil.relief;
            let hidden = body.get(column, row).is_some_and(|dot| dot.nearness > nearness);
            stamp.ink(direction, across, down).filter(|_| !hidden)
        });
        stamped.map_or(picture.get(x, y), |ink| ink.index())
    })
}
