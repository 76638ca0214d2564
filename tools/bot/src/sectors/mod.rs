//! Finds and follows ways through a sector map. If the exit cannot be reached, it tries the nearest
//! line that it has not tried yet.

mod knowledge;
mod lattice;
mod machines;
mod search;

use std::collections::VecDeque;

use mode13::internals::records::{Action, Trigger};
use mode13::{Engine, Input, Point, TICS_PER_SECOND, internals};

use self::knowledge::Knowledge;
use self::lattice::{Spot, handle_of, is_in_front};
pub use self::machines::STEP;
use self::machines::{Heights, targets};
use self::search::{Leg, Search};
use crate::{aim, distance};

/// Cells from a spot at which it has been reached: on the way, and where something is done.
const PASSING: f64 = 0.3;
const ARRIVING: f64 = 0.12;
/// Further than this from its route, it has fallen or been teleported.
const ASTRAY: f64 = 1.0;
/// Tics without progress after which it finds another way, and the same while machinery is at work.
const PATIENCE: u32 = TICS_PER_SECOND;
const LONG_PATIENCE: u32 = 20 * TICS_PER_SECOND;
/// Tics after which it looks out for something better to do.
const SECOND_THOUGHTS: u32 = 3 * TICS_PER_SECOND;

pub struct Walker<'a> {
    known: Knowledge<'a>,
    route: VecDeque<Leg>,
    /// The last line that it set off, until it makes a new plan.
    set_off: Option<u16>,
    /// Tics since it planned, and since it got to a spot.
    age: u32,
    delay: u32,
    /// For each sector, whether it has been there, and when it last came to a new one.
    trodden: Vec<bool>,
    pub last_discovery: u32,
}

impl<'a> Walker<'a> {
    /// A grid has none.
    pub fn new(engine: &Engine<'a>) -> Option<Self> {
        let (known, trodden) =
            (Knowledge::of(engine)?, vec![false; internals::sector_states(engine).len()]);
        Some(Self {
            known,
            route: VecDeque::new(),
            set_off: None,
            age: 0,
            delay: 0,
            trodden,
            last_discovery: 0,
        })
    }

    /// It must be called once a tic.
    pub fn watch(&mut self, engine: &Engine) {
        self.known.watch(internals::sector_states(engine));
        self.age += 1;
        if let Some(sector) = internals::sector_at(engine, engine.player().position)
            && !std::mem::replace(&mut self.trodden[sector], true)
        {
            self.last_discovery = engine.tally().tics;
        }
    }

    pub fn forget_route(&mut self) {
        self.route.clear();
    }

    pub fn travel(&mut self, engine: &Engine, input: &mut Input) {
        let position = engine.player().position;
        let is_astray = |leg: &Leg| distance(position, self.known.lattice.point(leg.spot)) > ASTRAY;
        if self.route.front().is_some_and(is_astray)
            || (self.age > SECOND_THOUGHTS && self.delay == 0 && self.set_off.is_none())
        {
            self.plan(engine);
        } else if self.route.is_empty() {
            // What it has just set off may need time to open the way.
            let moved = self.set_off.map_or(Vec::new(), |line| targets(&self.known.lattice, line));
            self.delay += 1;
            let is_working = moved.into_iter().any(|sector| self.known.is_moving(sector));
            if self.delay < 8 || (is_working && self.delay < LONG_PATIENCE) {
                return;
            }
            self.plan(engine);
        }
        self.delay += 1;
        while self.route.front().is_some_and(|&leg| self.has_done(engine, leg, input)) {
            self.finish_leg();
        }
        if let Some(&leg) = self.route.front().filter(|_| *input == Input::default()) {
            self.walk(engine, leg, input);
        }
        if self.delay > LONG_PATIENCE {
            self.give_way();
        }
    }

    fn plan(&mut self, engine: &Engine) {
        self.route = Search::route(engine, &self.known, &self.known.goals(engine)).into();
        (self.set_off, self.age, self.delay) = (None, 0, 0);
    }

    fn finish_leg(&mut self) {
        let Some(Leg { spot, line }) = self.route.pop_front() else { return };
        if let Some(line) = line {
            self.known.tries[usize::from(line)] += 1;
            self.set_off = Some(line);
        } else if self.route.is_empty() {
            *self.known.calls.entry(spot).or_default() += 1;
        }
        self.delay = 0;
    }

    /// Gives up a route that is blocked, and remembers where.
    fn give_way(&mut self) {
        if let Some(line) = self.set_off.take() {
            self.known.failures[usize::from(line)] += 1;
        }
        for leg in self.route.drain(..).take(2) {
            self.known.snags[leg.spot] = self.known.snags[leg.spot].saturating_add(1);
        }
    }

    /// Whether it is done with a leg. If there is a line to work, it goes about that.
    fn has_done(&self, engine: &Engine, leg: Leg, input: &mut Input) -> bool {
        let (lattice, position) = (&self.known.lattice, engine.player().position);
        let point = lattice.point(leg.spot);
        let gap = distance(position, point);
        let Some((index, action)) = leg.line.and_then(|line| Some((line, lattice.action(line)?)))
        else {
            let is_passed =
                self.route.get(1).is_some_and(|next| next.spot != leg.spot || next.line.is_some());
            return gap < if is_passed { PASSING } else { ARRIVING }
                && self.is_open(engine, leg.spot);
        };
        let line = lattice.line(index);
        if action.trigger == Trigger::WALK {
            let is_teleported = self
                .known
                .destination(engine, index)
                .is_some_and(|it| distance(position, it) < PASSING);
            return is_teleported
                || (gap < ASTRAY && is_in_front(position, line) == is_in_front(point, line));
        }
        if gap > ARRIVING {
            return false;
        }
        // Working a door by hand while it is open would shut it.
        let is_open = |door: usize| {
            let sector_state = internals::sector_states(engine)[door];
            sector_state.ceiling > sector_state.floor
        };
        if action.flags & Action::LOCAL != 0 && is_open(line.sides[1].sector.into()) {
            return self.known.is_moving(line.sides[1].sector.into())
                || self.route.len() < 3
                || self.route.iter().take(8).all(|leg| self.is_open(engine, leg.spot))
                || self.work(engine, handle_of(line, position), action, input);
        }
        self.work(engine, handle_of(line, position), action, input)
    }

    /// Faces a line and works or shoots it, and says whether it has.
    fn work(&self, engine: &Engine, handle: Point, action: &Action, input: &mut Input) -> bool {
        let is_facing = aim(engine, handle, input) < 2.0 && self.delay > 2;
        input.sneak = true;
        if action.trigger == Trigger::USE {
            input.operate = is_facing;
            return is_facing;
        }
        input.weapon = internals::arms(engine).find(|(.., shots)| *shots > Some(0)).map(|it| it.0);
        input.fire = is_facing;
        self.delay > 2 * PATIENCE
    }

    /// Whether it could step to a spot as things are now.
    fn is_open(&self, engine: &Engine, spot: Spot) -> bool {
        let (sector_states, feet) = (internals::sector_states(engine), internals::feet(engine));
        let sectors = self.known.lattice.footprint(engine, spot).sectors.iter();
        let there =
            sectors.map(|&sector| Heights::of(&sector_states[sector])).reduce(Heights::with);
        there.is_some_and(|there| Heights { low: feet, high: feet, ..there }.leads_to(there))
    }

    fn walk(&mut self, engine: &Engine, leg: Leg, input: &mut Input) {
        let lattice = &self.known.lattice;
        let off = aim(engine, lattice.point(leg.spot), input);
        let gap = distance(engine.player().position, lattice.point(leg.spot));
        let underfoot =
            Vec::from_iter(lattice.around(engine.player().position, 1).chain([leg.spot]));
        let is_waiting = !self.is_open(engine, leg.spot)
            && underfoot
                .into_iter()
                .flat_map(|spot| &lattice.footprint(engine, spot).sectors)
                .any(|&it| self.known.is_busy(it));
        input.forward = off < 30.0 && gap > ARRIVING / 2.0;
        input.run =
            off < 12.0 && gap > PASSING && (engine.tally().alarms > 0 || self.set_off.is_some());
        if !is_waiting && self.delay > PATIENCE {
            self.give_way();
        }
    }
}
