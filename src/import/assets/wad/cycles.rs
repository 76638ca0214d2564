//! Walls and flats that change: animations, and switches.

use std::collections::HashMap;

use super::SurfaceKind;
use super::SurfaceKind::{Flat, Wall};
use crate::import::files::wad::name_of;

/// The first and last pictures of Doom's animations. Whatever a WAD lists between them is a step.
const ANIMATIONS: [(SurfaceKind, &str, &str); 22] = [
    (Flat, "BLOOD1", "BLOOD3"),
    (Flat, "FWATER1", "FWATER4"),
    (Flat, "LAVA1", "LAVA4"),
    (Flat, "NUKAGE1", "NUKAGE3"),
    (Flat, "RROCK05", "RROCK08"),
    (Flat, "SLIME01", "SLIME04"),
    (Flat, "SLIME05", "SLIME08"),
    (Flat, "SLIME09", "SLIME12"),
    (Flat, "SWATER1", "SWATER4"),
    (Wall, "BFALL1", "BFALL4"),
    (Wall, "BLODGR1", "BLODGR4"),
    (Wall, "BLODRIP1", "BLODRIP4"),
    (Wall, "DBRAIN1", "DBRAIN4"),
    (Wall, "FIREBLU1", "FIREBLU2"),
    (Wall, "FIRELAV3", "FIRELAVA"),
    (Wall, "FIREMAG1", "FIREMAG3"),
    (Wall, "FIREWALA", "FIREWALL"),
    (Wall, "GSTFONT1", "GSTFONT3"),
    (Wall, "ROCKRED1", "ROCKRED3"),
    (Wall, "SFALL1", "SFALL4"),
    (Wall, "SLADRIP1", "SLADRIP3"),
    (Wall, "WFALL1", "WFALL4"),
];

/// Limits on what Boom's `ANIMATED` lump can ask for.
const MAX_ANIMATIONS: usize = 1024;
const MAX_STEPS: usize = 128;

/// The walls, or the flats, of one WAD in their order.
pub(super) struct Order {
    surface: SurfaceKind,
    names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Order {
    pub fn new(surface: SurfaceKind, names: Vec<String>) -> Self {
        let places = names.iter().cloned().enumerate().rev().map(|(at, name)| (name, at)).collect();
        Self { surface, names, places }
    }

    fn animation(&self, first: &str, last: &str) -> Option<AnimationRange> {
        let (start, end) = (*self.places.get(first)?, *self.places.get(last)?);
        let names = self.names.get(start..=end).filter(|names| names.len() <= MAX_STEPS)?;
        Some(AnimationRange { surface: self.surface, names: names.into() })
    }
}

struct AnimationRange {
    surface: SurfaceKind,
    names: Vec<String>,
}

#[derive(Default)]
pub(super) struct Cycles {
    animations: Vec<AnimationRange>,
    switches: HashMap<String, String>,
}

/// Each is a kind, the last and first names in nine bytes each, and a speed.
fn entries_of(animated: &[u8]) -> impl Iterator<Item = &[u8; 23]> {
    animated.as_chunks().0.iter().take(MAX_ANIMATIONS).take_while(|entry| entry[0] != u8::MAX)
}

impl Cycles {
    /// Boom's lump of animations takes the place of Doom's table; that of switches adds to its rule.
    pub fn new(orders: &[Order], animated: Option<&[u8]>, switches: Option<&[u8]>) -> Self {
        let animation = |surface, first: &str, last: &str| {
            let mut orders = orders.iter().rev().filter(|order| order.surface == surface);
            orders.find_map(|order| order.animation(first, last))
        };
        let animations = match animated {
            None => Vec::from_iter(
                ANIMATIONS
                    .iter()
                    .filter_map(|&(surface, first, last)| animation(surface, first, last)),
            ),
            Some(bytes) => entries_of(bytes)
                .filter_map(|entry| {
                    let surface = if entry[0] & 1 == 0 { Flat } else { Wall };
                    animation(surface, &name_of(&entry[10..18]), &name_of(&entry[1..9]))
                })
                .collect(),
        };
        // Two names in nine bytes each, and the game that has them, which is zero at the end.
        let switches = (switches.unwrap_or_default().as_chunks::<20>().0.iter())
            .take_while(|entry| entry[18..] != [0, 0])
            .map(|entry| (name_of(&entry[..8]), name_of(&entry[9..17])))
            .flat_map(|(off, on)| [(off.clone(), on.clone()), (on, off)]);
        Self { animations, switches: switches.collect() }
    }

    /// Whether an `ANIMATED` lump asks for any speed but Doom's.
    pub fn has_own_speeds(animated: &[u8]) -> bool {
        const DOOM_TICS: [u8; 4] = 8_u32.to_le_bytes();
        entries_of(animated).any(|entry| !entry.ends_with(&DOOM_TICS))
    }

    /// The cycle of pictures that `name` animates through, starting with itself.
    pub fn steps<'a>(&'a self, surface: SurfaceKind, name: &'a str) -> Vec<&'a str> {
        let mut animations = self.animations.iter().rev().filter(|found| found.surface == surface);
        let steps = animations.find_map(|AnimationRange { names, .. }| {
            let place = names.iter().position(|other| other == name)?;
            let round = names.iter().map(String::as_str).cycle();
            Some(round.skip(place).take(names.len()).collect())
        });
        steps.unwrap_or_else(|| vec![name])
    }

    pub fn switch_partner(&self, name: &str) -> Option<String> {
        self.switches.get(name).cloned().or_else(|| match name.split_at_checked(3)? {
            ("SW1", rest) => Some(format!("SW2{rest}")),
            ("SW2", rest) => Some(format!("SW1{rest}")),
            _ => None,
        })
    }
}
