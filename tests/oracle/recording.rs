//! What happened in one engine: the history of each quantity.
//!
//! Time is in mode13's tics, which are half of Doom's. Lengths are in a WAD's units.

use std::fmt;

use crate::common::wad::Map;
use crate::plan::{FLATS, Place};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Property {
    Floor,
    Ceiling,
    Light,
    FloorFlat,
    CeilingFlat,
    /// The health that its special takes every 32 of Doom's tics.
    Damage,
    /// Whether it is a secret that has yet to be found.
    Secret,
}

impl Property {
    pub const ALL: [Self; 7] = [
        Self::Floor,
        Self::Ceiling,
        Self::Light,
        Self::FloorFlat,
        Self::CeilingFlat,
        Self::Damage,
        Self::Secret,
    ];
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    X,
    Y,
    /// The height of the feet.
    Z,
}

impl Part {
    pub const ALL: [Self; 3] = [Self::X, Self::Y, Self::Z];
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Quantity {
    Sector(usize, Property),
    /// The lower texture on the front of a line.
    Switch(usize),
    /// By its index among the things that are watched, as are the next two.
    Thing(usize, Part),
    Awake(usize),
    Dead(usize),
    Player(Part),
    /// In degrees.
    Facing,
    Health,
    /// How many the player has found.
    Secrets,
    /// An [`Ending`], as its number.
    Ending,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Stays,
    Exit,
    SecretExit,
    Death,
}

impl Ending {
    const ALL: [Self; 4] = [Self::Stays, Self::Exit, Self::SecretExit, Self::Death];

    pub fn value(self) -> f64 {
        f64::from(self as u8)
    }
}

impl Quantity {
    /// One of its values in words.
    pub fn show(self, value: f64) -> String {
        let word = |words: &[&str]| words.get(value as usize).unwrap_or(&"unknown").to_string();
        match self {
            Self::Sector(_, Property::FloorFlat | Property::CeilingFlat) => word(&FLATS),
            Self::Sector(_, Property::Secret) | Self::Awake(_) | Self::Dead(_) => {
                word(&["no", "yes"])
            }
            Self::Switch(_) => word(&["off", "on"]),
            Self::Ending => word(&["none", "the exit", "the secret exit", "death"]),
            _ => format!("{}", (value * 100.0).round() / 100.0 + 0.0),
        }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let axis = |part: Part| ["x", "y", "height"][part as usize];
        match *self {
            Self::Sector(index, property) => {
                let names =
                    ["floor", "ceiling", "light", "floor flat", "ceiling flat", "damage", "secret"];
                write!(f, "sector {index}'s {}", names[property as usize])
            }
            Self::Switch(line) => write!(f, "line {line}'s switch"),
            Self::Thing(index, part) => write!(f, "thing {index}'s {}", axis(part)),
            Self::Awake(index) => write!(f, "whether thing {index} is awake"),
            Self::Dead(index) => write!(f, "whether thing {index} is dead"),
            Self::Player(part) => write!(f, "the player's {}", axis(part)),
            Self::Facing => f.write_str("the player's angle"),
            Self::Health => f.write_str("the player's health"),
            Self::Secrets => f.write_str("the count of secrets found"),
            Self::Ending => f.write_str("the ending"),
        }
    }
}

/// Each value that a quantity took, with the time at which it was first seen.
pub type History = Vec<(usize, f64)>;

pub struct Recording {
    pub histories: Vec<(Quantity, History)>,
    /// When the engine was looked at.
    pub times: Vec<usize>,
}

impl Recording {
    pub fn new(quantities: Vec<Quantity>) -> Self {
        let histories = quantities.into_iter().map(|quantity| (quantity, History::new()));
        Self { histories: histories.collect(), times: Vec::new() }
    }

    /// Flats and textures are read as the engine's own numbers, until [`Self::name_art`].
    pub fn add(&mut self, time: usize, read: impl Fn(Quantity) -> f64) {
        self.times.push(time);
        for (quantity, history) in &mut self.histories {
            let value = read(*quantity);
            if !matches!(history[..], [.., (_, last)] if last == value) {
                history.push((time, value));
            }
        }
    }

    pub fn ending(&self) -> Ending {
        let (_, history) = self.histories.iter().find(|it| it.0 == Quantity::Ending).unwrap();
        Ending::ALL[history[history.len() - 1].1 as usize]
    }

    /// Makes each flat an index into [`FLATS`], by the name that `map` gives it where it was at the
    /// start, and each switch 0 or 1.
    pub fn name_art(&mut self, map: &Map) {
        let name = |quantity| match quantity {
            Quantity::Sector(index, Property::FloorFlat) => Some(map.sectors[index].flats[0]),
            Quantity::Sector(index, Property::CeilingFlat) => Some(map.sectors[index].flats[1]),
            _ => None,
        };
        let flats =
            self.histories.iter().filter_map(|(it, history)| Some((history[0].1, name(*it)?)));
        let flats = Vec::from_iter(flats);
        let index_of = |number: f64| {
            let name = flats.iter().find(|flat| flat.0 == number).map(|flat| flat.1);
            FLATS.iter().position(|&it| Some(it) == name).unwrap_or(FLATS.len()) as f64
        };
        for (quantity, history) in &mut self.histories {
            let first = history[0].1;
            for (_, value) in history {
                if name(*quantity).is_some() {
                    *value = index_of(*value);
                } else if matches!(quantity, Quantity::Switch(_)) {
                    *value = f64::from(*value != first);
                }
            }
        }
    }
}

impl fmt::Display for Recording {
    /// A line for each quantity that changed, with Doom's tics.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (quantity, history) in self.histories.iter().filter(|it| it.1.len() > 1) {
            let steps = history
                .iter()
                .map(|&(time, value)| format!("{}:{}", time as f64 / 2.0, quantity.show(value)));
            writeln!(f, "{quantity}: {}", Vec::from_iter(steps).join(" "))?;
        }
        Ok(())
    }
}

/// The index of the thing that begins at each of the `watched` places, among those at `places`.
pub fn identify(watched: &[Place], places: &[[f64; 3]]) -> Vec<usize> {
    let index = |place: &Place| {
        let found = places.iter().position(|it| it[..2] == place.map(f64::from));
        found.unwrap_or_else(|| panic!("no thing begins at {place:?}"))
    };
    watched.iter().map(index).collect()
}
