//! The sheets of the lamps that can be put out. `NAME` and `NAME_out` are made from one model.

use super::lights::{self, Flicker};
use super::{OVERHEAD, TALL, WAIST_HIGH};
use crate::catalogue::Item;
use crate::fire::{GREAT_FLAME_FRAMES, smoke};
use crate::ink::Ramp::Flame;
use crate::model::Model;
use crate::picture::Picture;
use crate::sprite::{grounded, in_place};

pub struct Lamp {
    name: &'static str,
    build: fn(&mut Model, Flicker),
    frames: i32,
    view: fn(&Model) -> Picture,
    /// The pixels that still glow when it is out, by which it is found in the dark.
    embers: &'static [[usize; 2]],
    /// The pixel where each thread of smoke begins, and its height.
    threads: &'static [([usize; 2], usize)],
}

pub const LAMPS: [Lamp; 4] = [
    Lamp {
        name: "lantern",
        build: lights::lantern,
        frames: 1,
        view: |model| in_place(model, OVERHEAD),
        embers: &[[31, 18], [32, 18]],
        threads: &[([23, 11], 8)],
    },
    Lamp {
        name: "candelabra",
        build: lights::candelabra,
        frames: 2,
        view: |model| grounded(model, WAIST_HIGH),
        embers: &[[22, 20], [32, 16]],
        threads: &[([22, 20], 9), ([32, 16], 15), ([41, 20], 11)],
    },
    Lamp {
        name: "brazier",
        build: lights::brazier,
        frames: 4,
        view: |model| grounded(model, WAIST_HIGH),
        embers: &[[28, 36], [29, 36], [36, 37]],
        threads: &[([29, 35], 27), ([36, 36], 15)],
    },
    Lamp {
        name: "beacon",
        build: lights::beacon,
        frames: GREAT_FLAME_FRAMES,
        view: |model| grounded(model, TALL),
        embers: &[[26, 45], [27, 45], [36, 46]],
        threads: &[([30, 46], 44), ([19, 47], 19), ([43, 47], 26)],
    },
];

impl Lamp {
    pub fn items(&'static self) -> [Item; 2] {
        let lit = || Picture::sheet(1, (0..self.frames).map(|frame| self.picture(Some(frame))));
        let out = format!("{}_out", self.name);
        [Item::new("sprites", self.name, lit), Item::new("sprites", &out, || self.out())]
    }

    fn picture(&self, flicker: Flicker) -> Picture {
        (self.view)(&Model::build(|model| (self.build)(model, flicker)))
    }

    fn out(&self) -> Picture {
        let mut picture = self.picture(None);
        for &[x, y] in self.embers {
            picture.set(x, y, Flame.at(0.2).index());
        }
        for &(source, height) in self.threads {
            smoke(&mut picture, source, height);
        }
        picture
    }
}
