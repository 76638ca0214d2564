//! A sample of each class of Boom's generalised lines, in the scene of [`super::lines`].

use fastrand::Rng;

use super::lines::{KEYS, cycling, thrice};
use crate::scenario::Scenario;

pub const CRUSHER: u16 = 0x2f80;
pub const STAIRS: u16 = 0x3000;
pub const LIFT: u16 = 0x3400;
pub const LOCKED_DOOR: u16 = 0x3800;
pub const DOOR: u16 = 0x3c00;
pub const CEILING: u16 = 0x4000;
pub const FLOOR: u16 = 0x6000;
/// A lift with this target never stops.
const PERPETUAL: u16 = 0x300;

struct Class {
    name: &'static str,
    base: u16,
    /// The bits of each of its fields, from the lowest.
    fields: &'static [u16],
    samples: usize,
}

/// Each begins with the trigger and the speed.
const CLASSES: [Class; 7] = [
    // The model or monsters, the direction, the target, the change, and crushing.
    Class { name: "floor", base: FLOOR, fields: &[3, 2, 1, 1, 3, 2, 1], samples: 48 },
    Class { name: "ceiling", base: CEILING, fields: &[3, 2, 1, 1, 3, 2, 1], samples: 48 },
    // The kind, monsters, and the delay.
    Class { name: "door", base: DOOR, fields: &[3, 2, 2, 1, 2], samples: 24 },
    // The kind, the key, and whether a skull is as good as a card.
    Class { name: "locked", base: LOCKED_DOOR, fields: &[3, 2, 1, 3, 1], samples: 16 },
    // Monsters, the delay, and the target.
    Class { name: "lift", base: LIFT, fields: &[3, 2, 1, 2, 2], samples: 24 },
    // Monsters, the step, the direction, and whether flats are ignored.
    Class { name: "stairs", base: STAIRS, fields: &[3, 2, 1, 2, 1, 1], samples: 24 },
    // Monsters, and silence.
    Class { name: "crusher", base: CRUSHER, fields: &[3, 2, 1, 1], samples: 16 },
];

impl Class {
    /// Distinct specials, among which each field has each of its values equally often.
    fn sample(&self) -> Vec<u16> {
        let mut random = Rng::with_seed(self.base.into());
        loop {
            let (mut specials, mut shift) = (vec![self.base; self.samples], 0);
            for &bits in self.fields {
                random.shuffle(&mut specials);
                for (value, special) in (0..1 << bits).cycle().zip(&mut specials) {
                    *special |= value << shift;
                }
                shift += bits;
            }
            specials.sort_unstable();
            if specials.windows(2).all(|two| two[0] != two[1]) {
                return specials;
            }
        }
    }
}

pub fn all() -> Vec<Scenario> {
    let scenarios = CLASSES.iter().flat_map(|class| {
        class.sample().into_iter().map(|special| {
            let name = format!("generalised-{}-{special:04x}", class.name);
            match class.base {
                LIFT if special & PERPETUAL == PERPETUAL => cycling(name, special),
                LOCKED_DOOR => thrice(name, special, &KEYS),
                _ => thrice(name, special, &[]),
            }
        })
    });
    scenarios.collect()
}
