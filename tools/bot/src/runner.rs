//! Runs the shortest way through a level's goals to its exit, with no thought for guards.

use glam::Vec2;
use mode13::{Engine, Input, TICS_PER_SECOND, internals};

use crate::geometry::{CELL, vector};
use crate::graph::Act;
use crate::pilot::{BEAT_TICS, Pilot};
use crate::planner::{Planner, Route};

/// Tics between two looks for an item, and the most that it spends on one.
const LOOK_TICS: u32 = 32;
const FETCH_TICS: u32 = 8 * TICS_PER_SECOND;

pub struct Runner {
    planner: Planner,
    pilot: Pilot,
    /// The longest detour for an item, in cells.
    longest_detour: u32,
    /// The route to an item, and the tic at which it was chosen.
    detour: Option<(Route, u32)>,
    /// The places of the items that it has gone for.
    fetched: Vec<Vec2>,
    /// The keys of this beat, and the tics that are left of it.
    held: Input,
    tics_left: u32,
}

impl Runner {
    /// `None` if it knows no route to an exit.
    pub fn new(engine: &Engine, longest_detour: u32) -> Option<Self> {
        let mut planner = Planner::new(engine);
        planner.plan(engine).then(|| Self {
            planner,
            pilot: Pilot::default(),
            longest_detour,
            detour: None,
            fetched: Vec::new(),
            held: Input::default(),
            tics_left: 0,
        })
    }

    /// The monster that must be killed before it can go on.
    pub fn prey(&self, engine: &Engine) -> Option<usize> {
        match self.planner.next(engine)?.1.act {
            Act::Subdue(index) => Some(index),
            _ => None,
        }
    }

    /// Ends the beat, as something else has had the keys.
    pub fn interrupt(&mut self) {
        self.tics_left = 0;
    }

    /// The keys for this tic, but for the gait.
    pub fn travel(&mut self, engine: &Engine) -> Input {
        if self.tics_left == 0 {
            self.tics_left = BEAT_TICS;
            self.choose_detour(engine);
            self.held = self.steer(engine).unwrap_or_else(|| {
                // It has fallen, or been pushed, off its route.
                self.detour = None;
                self.planner.plan(engine);
                Input::default()
            });
        }
        self.tics_left -= 1;
        self.held
    }

    fn steer(&mut self, engine: &Engine) -> Option<Input> {
        let route = match &self.detour {
            Some((route, _)) => route.clone(),
            None => self.planner.next(engine)?.1,
        };
        self.pilot.follow(engine, &self.planner, &route)
    }

    fn choose_detour(&mut self, engine: &Engine) {
        let tic = engine.tally().tics;
        let wanted = || {
            internals::entities(engine).filter_map(|thing| {
                let item = thing.item.filter(|item| item.keys == 0)?;
                let cells = crate::detour_limit(engine, &item)?.min(self.longest_detour);
                Some((vector(thing.pose.position), cells as f32 * CELL))
            })
        };
        self.detour.take_if(|(_, since)| {
            tic - *since > FETCH_TICS || !wanted().any(|(it, _)| Some(&it) == self.fetched.last())
        });
        let Some(here) = self.planner.graph.locate(engine) else { return };
        if self.detour.is_some() || tic % LOOK_TICS >= BEAT_TICS {
            return;
        }
        let position = vector(engine.player().position);
        let near = wanted().filter(|(place, most)| {
            place.distance(position) < *most && !self.fetched.contains(place)
        });
        let routes = near.filter_map(|(place, most)| {
            let nodes = self.planner.graph.touching(engine, place);
            let route = self.planner.route_near(engine, Act::Touch(place), nodes);
            let length = route.field.length(here).filter(|&length| length < most)?;
            Some((length as u32, place, route))
        });
        if let Some((_, place, route)) = routes.min_by_key(|(length, ..)| *length) {
            self.fetched.push(place);
            self.detour = Some((route, tic));
        }
    }
}
