//! Things that stand about, and things to pick up.

mod dungeon;
mod furniture;
mod lights;
mod supplies;
mod treasure;

use crate::catalogue::Item;
use crate::model::Model;
use crate::picture::Picture;
use crate::sprite::{grounded, in_place};

/// The lower a thing is, the more the eye looks down on it.
const TALL: f64 = 0.12;
const WAIST_HIGH: f64 = 0.24;
const LOW: f64 = 0.36;
const OVERHEAD: f64 = -0.2;

/// A name, a model and the tilt that it is seen at.
type Prop = (&'static str, fn(&mut Model), f64);

const ON_THE_FLOOR: [Prop; 21] = [
    ("barrel", furniture::barrel, WAIST_HIGH),
    ("crate", furniture::packing_crate, WAIST_HIGH),
    ("table", furniture::table, WAIST_HIGH),
    ("armour", furniture::armour, TALL),
    ("plant", furniture::plant, TALL),
    ("urn", furniture::urn, TALL),
    ("bones", dungeon::bones, LOW),
    ("well", dungeon::well, WAIST_HIGH),
    ("puddle", dungeon::puddle, LOW),
    ("key_gold", treasure::key_gold, 0.0),
    ("key_silver", treasure::key_silver, 0.0),
    ("bread", supplies::bread, LOW),
    ("medicine", supplies::medicine, WAIST_HIGH),
    ("bullets", supplies::bullets, WAIST_HIGH),
    ("shells", supplies::shells, WAIST_HIGH),
    ("coins", treasure::coins, LOW),
    ("goblet", treasure::goblet, WAIST_HIGH),
    ("chest", treasure::chest, LOW),
    ("crown", treasure::crown, WAIST_HIGH),
    ("revolver", supplies::revolver, 0.0),
    ("scattergun", supplies::scattergun, 0.0),
];

const FROM_THE_CEILING: [Prop; 5] = [
    ("lantern", lights::lantern, OVERHEAD),
    ("chandelier", lights::chandelier, OVERHEAD),
    ("pillar", furniture::pillar, 0.0),
    ("cage", dungeon::cage, TALL),
    ("chains", dungeon::chains, 0.0),
];

pub fn items() -> Vec<Item> {
    let still = |(name, build, tilt): Prop, frame: fn(&Model, f64) -> Picture| {
        Item::new("sprites", name, move || frame(&Model::build(build), tilt))
    };
    let burning = |name, frames, build: fn(&mut Model, i32)| {
        let frame =
            move |flicker| grounded(&Model::build(|model| build(model, flicker)), WAIST_HIGH);
        Item::new("sprites", name, move || Picture::sheet(1, (0..frames).map(frame)))
    };
    (ON_THE_FLOOR.into_iter().map(|prop| still(prop, grounded)))
        .chain(FROM_THE_CEILING.into_iter().map(|prop| still(prop, in_place)))
        .chain([
            burning("brazier", 4, lights::brazier),
            burning("candelabra", 2, lights::candelabra),
        ])
        .collect()
}
