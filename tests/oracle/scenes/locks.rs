//! Each kind of lock, tried with each set of keys that tells it from the others.

use super::generalised::LOCKED_DOOR;
use super::lines::{KEYS, LOCKED};
use super::{console, give, press};
use crate::plan::sector;
use crate::scenario::{Rules, Scenario};

/// Each has a name, and a bit for each of [`KEYS`].
const KEY_SETS: [(&str, u8); 11] = [
    ("blue-card", 1),
    ("yellow-card", 2),
    ("red-card", 4),
    ("blue-skull", 8),
    ("yellow-skull", 16),
    ("red-skull", 32),
    ("no-key", 0),
    ("cards", 0b00_0111),
    ("each-colour", 0b01_0101),
    ("five-keys", 0b01_1111),
    ("six-keys", 0b11_1111),
];

/// Four doors round the player, each with one of `specials`.
fn doors(name: &str, specials: &[u16], (key_names, key_set): (&str, u8)) -> Scenario {
    let keys = (0..).zip(KEYS).filter(|(bit, _)| key_set >> bit & 1 != 0).map(|(_, key)| key);
    let switches = Vec::from_iter(specials.iter().copied().zip(1..));
    let rules = Rules::of_line(specials[0]);
    let mut scenario = console(format!("lock-{name}-{key_names}"), rules, &switches);
    let doors = [[48, -48, 56, 48], [-48, 48, 48, 56], [-56, -48, -48, 48], [-48, -56, 48, -48]];
    for (bounds, tag) in doors.into_iter().zip(1..) {
        scenario.plan.room(bounds, sector(0, 0)).tag = tag;
    }
    give(&mut scenario, &Vec::from_iter(keys));
    press(&mut scenario, &[(0, 8), (1, 8), (2, 8), (3, 16)]);
    scenario
}

pub fn all() -> Vec<Scenario> {
    let mut all = Vec::new();
    for specials in LOCKED.chunks(4) {
        let name = format!("{:03}-to-{:03}", specials[0], specials[3]);
        all.extend(KEY_SETS[..KEYS.len()].iter().map(|&keys| doors(&name, specials, keys)));
    }
    // Repeatable manual doors. The key is any, a card of three colours, a skull of three, or all.
    for (name, either) in [("exact", 0), ("card-or-skull", 0x200)] {
        for (half, keys) in [("any-and-cards", [0, 1, 2, 3]), ("skulls-and-all", [4, 5, 6, 7])] {
            let specials = keys.map(|key| LOCKED_DOOR | either | key << 6 | 7);
            let name = format!("generalised-{name}-{half}");
            all.extend(KEY_SETS.map(|keys| doors(&name, &specials, keys)));
        }
    }
    all
}
