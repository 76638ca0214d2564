//! A scenario: a map, what the player does in it, and how the two accounts of that are compared.

use crate::common::wad::Map;
use crate::plan::{Place, Plan, SWITCH};
use crate::recording::{Ending, Part, Property, Quantity};
use crate::script::Script;

/// Whose rules the peer follows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rules {
    Doom,
    Boom,
}

impl Rules {
    /// Those of the engine that brought in a line special.
    pub fn of_line(special: u16) -> Self {
        if special > 141 || matches!(special, 78 | 85) { Self::Boom } else { Self::Doom }
    }
}

/// How much of a quantity's history must agree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    /// Its value at every moment.
    Timed,
    /// The same, for a slow mover that is stopped as a line is crossed. It may then be as far out
    /// as it moves in the time by which the crossing may be early or late.
    Stopped,
    /// Its extremes, its stay at each, and its period: for what begins at a random phase.
    Cycle,
    /// Its extremes: for what is random, or waits on a monster's mind.
    Range,
    /// Its last value: for what waits on a death.
    Last,
    /// Nothing: for where a monster chooses to go, and the like.
    Free,
}

#[derive(Clone)]
pub struct Scenario {
    pub name: String,
    pub rules: Rules,
    pub map_name: &'static str,
    pub plan: Plan,
    pub script: Script,
    /// Doom's tics from one of the peer's reports to the next.
    pub interval: usize,
    /// Where the things begin that are followed. They must be the first in the map.
    pub watched: Vec<Place>,
    pub comparison: fn(Quantity) -> Comparison,
    /// How it must end in the peer, if its map is built around that.
    pub intended: Option<Ending>,
}

impl Scenario {
    pub fn new(name: impl Into<String>, rules: Rules) -> Self {
        Self {
            name: name.into(),
            rules,
            map_name: "MAP01",
            plan: Plan::default(),
            script: Script::default(),
            interval: 1,
            watched: Vec::new(),
            comparison: |_| Comparison::Timed,
            intended: None,
        }
    }

    /// Adds a thing that is followed.
    pub fn watch(&mut self, number: u16, place: Place, angle: i16) {
        self.plan.thing(number, place, angle);
        self.plan.things[self.watched.len()..].rotate_right(1);
        self.watched.push(place);
    }

    /// All that is recorded. `map` is that of its plan.
    pub fn quantities(&self, map: &Map) -> Vec<Quantity> {
        let sectors = (0..map.sectors.len())
            .flat_map(|index| Property::ALL.map(|property| Quantity::Sector(index, property)));
        let switches = (0..map.lines.len())
            .filter(|&index| map.sides[usize::from(map.lines[index].sides[0])].lower == SWITCH);
        let things = (0..self.watched.len()).flat_map(|index| {
            let parts = Part::ALL.map(|part| Quantity::Thing(index, part));
            parts.into_iter().chain([Quantity::Awake(index), Quantity::Dead(index)])
        });
        let player = [Quantity::Facing, Quantity::Health, Quantity::Secrets, Quantity::Ending];
        let player = Part::ALL.map(Quantity::Player).into_iter().chain(player);
        sectors.chain(switches.map(Quantity::Switch)).chain(things).chain(player).collect()
    }
}
