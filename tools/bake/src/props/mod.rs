//! Things that stand about, and things to pick up.

mod chapel;
mod dungeon;
mod furniture;
mod lamps;
mod lights;
mod supplies;
mod treasure;
mod yard;

use self::lamps::{LAMPS, Lamp};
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

const ON_THE_FLOOR: [Prop; 29] = [
    ("barrel", furniture::barrel, WAIST_HIGH),
    ("crate", furniture::packing_crate, WAIST_HIGH),
    ("table", furniture::table, WAIST_HIGH),
    ("armour", furniture::armour, TALL),
    ("plant", furniture::plant, TALL),
    ("urn", furniture::urn, TALL),
    ("bed", furniture::bed, LOW),
    ("statue", chapel::statue, TALL),
    ("lectern", chapel::lectern, WAIST_HIGH),
    ("tree", yard::tree, 0.0),
    ("anvil", yard::anvil, WAIST_HIGH),
    ("crucible", lights::crucible, LOW),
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
    ("ledger", treasure::ledger, WAIST_HIGH),
    ("seal", treasure::seal, WAIST_HIGH),
    ("revolver", supplies::revolver, 0.0),
    ("scattergun", supplies::scattergun, 0.0),
];

const FROM_THE_CEILING: [Prop; 4] = [
    ("chandelier", lights::chandelier, OVERHEAD),
    ("pillar", furniture::pillar, 0.0),
    ("cage", dungeon::cage, TALL),
    ("chains", dungeon::chains, 0.0),
];

pub fn items() -> Vec<Item> {
    let still = |(name, build, tilt): Prop, frame: fn(&Model, f64) -> Picture| {
        Item::new("sprites", name, move || frame(&Model::build(build), tilt))
    };
    let turning = |name, angles: &'static [i32], frame: fn(i32) -> Picture| {
        Item::new("sprites", name, move || Picture::sheet(1, angles.iter().copied().map(frame)))
    };
    let bell = |swing| grounded(&Model::build(|model| chapel::bell(model, swing)), TALL);
    let coin = |spin| in_place(&Model::build(|model| treasure::coin(model, spin)), 0.0);
    (ON_THE_FLOOR.into_iter().map(|prop| still(prop, grounded)))
        .chain(FROM_THE_CEILING.into_iter().map(|prop| still(prop, in_place)))
        .chain(LAMPS.iter().flat_map(Lamp::items))
        .chain([
            turning("bell", &[0], bell),
            turning("bell_ring", &[-24, 24], bell),
            turning("coin", &[0, 50, 90, 130], coin),
        ])
        .collect()
}
