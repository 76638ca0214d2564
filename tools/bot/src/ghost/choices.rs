//! Which of the ghost's macro-actions are worth trying in a state, and what each is worth.

use glam::Vec2;
use mode13::internals::senses::{self, Guard};
use mode13::internals::{self, AiState};
use mode13::{Angle, Engine, TICS_PER_SECOND};

use super::actions::{Action, Gait};
use crate::geometry::{CELL, Segment, direction, point, units, vector};
use crate::graph::{Act, DIRECTIONS, NodeId};
use crate::grid::{Cell, middle};
use crate::pilot::BEAT_TICS;
use crate::planner::{Planner, Route};

/// Within this, a guard's doings matter.
pub const NEAR: f32 = 13.0 * CELL;
/// The longest way to loot.
const LOOT_DETOUR: f32 = 9.0 * CELL;
/// The longest way to a lamp, to a guard's back, to a switch and to a place for a body.
const DETOUR: f32 = 5.5 * CELL;
/// How much of the way ahead a lamp or a guard may be near, to be worth dealing with.
const WAY_AHEAD: f32 = 12.0 * CELL;
/// How far a coin is taken to fly, and to be heard, in cells.
const THROW_CELLS: u8 = 7;
const THROW_BEARINGS: u16 = 16;

/// The rewards, in seconds, for the first lamp, coin, knock-out and hidden body that help. The next
/// of a kind is worth less.
const LAMP_REWARD: f32 = 8.0;
const COIN_REWARD: f32 = 7.5;
const KNOCK_OUT_REWARD: f32 = 9.0;
const DRAG_REWARD: f32 = 7.0;
const LOOT_REWARD: f32 = 13.0;
/// The title screen is seldom watched for longer than this, so rewards are greater until then.
pub const OPENING_TICS: u32 = 35 * TICS_PER_SECOND;

/// An action that is worth trying, with a guess at how it will go.
pub struct Choice {
    pub action: Action,
    pub seconds: f32,
    /// The node at which it should end.
    pub end: NodeId,
    /// What it adds to the cost, beside its time, and what it takes off for being good to watch.
    pub price: f32,
    pub reward: f32,
}

/// How often the ghost has done each thing that is rewarded.
#[derive(Clone, Copy, Default)]
pub struct Tricks {
    lamps: u8,
    coins: u8,
    knockouts: u8,
    drags: u8,
}

impl Tricks {
    pub fn after(mut self, action: Action) -> Self {
        match action {
            Action::PutOut(..) | Action::Work(..) => self.lamps = self.lamps.saturating_add(1),
            Action::Throw(..) => self.coins = self.coins.saturating_add(1),
            Action::KnockOut(_) => self.knockouts = self.knockouts.saturating_add(1),
            Action::Drag(..) => self.drags = self.drags.saturating_add(1),
            _ => {}
        }
        self
    }
}

pub fn cell_of(place: Vec2) -> Cell {
    crate::grid::cell_of(point(place))
}

/// The guards within `range` of the player.
pub fn guards_within<'e>(engine: &'e Engine, range: f32) -> impl Iterator<Item = Guard> + 'e {
    let position = vector(engine.player().position);
    senses::guards(engine).filter(move |it| vector(it.pose.position).distance(position) < range)
}

/// The player's situation, and the choices that have been found in it.
struct Chooser<'c, 'a> {
    engine: &'c Engine<'a>,
    planner: &'c Planner,
    position: Vec2,
    here: NodeId,
    /// The points of the way ahead.
    ahead: Vec<Vec2>,
    guards: Vec<Guard>,
    /// The quickest gait that nobody will hear.
    gait: Gait,
    tricks: Tricks,
    choices: Vec<Choice>,
}

/// The actions for a player at the node `here`, whose plan goes on by `route`.
pub fn of(
    engine: &Engine,
    planner: &Planner,
    (route, here): (&Route, NodeId),
    last: Option<Action>,
    tricks: Tricks,
) -> Vec<Choice> {
    let graph = &planner.graph;
    let player = engine.player().position;
    let loudness = senses::step_loudness(engine, player).map_or(3, |[_, walking, _]| walking);
    let is_heard = guards_within(engine, (f32::from(loudness) + 3.0) * CELL).next().is_some();
    let path = Vec::from_iter(route.field.path(here).take((WAY_AHEAD / graph.spacing) as usize));
    let mut chooser = Chooser {
        engine,
        planner,
        position: vector(player),
        here,
        ahead: path.iter().map(|&node| graph.nodes[node].point).collect(),
        guards: guards_within(engine, NEAR).collect(),
        gait: if is_heard { Gait::Sneak } else { Gait::Walk },
        tricks,
        choices: Vec::new(),
    };
    chooser.advance(path.get((CELL / graph.spacing) as usize).copied().unwrap_or(here));
    let is_moving = |guard: &Guard| guard.ai_state != AiState::POSTED;
    let may_stir = matches!(last, Some(Action::PutOut(..) | Action::Work(..)));
    if chooser.guards.iter().any(is_moving) || may_stir || matches!(route.act, Act::Subdue(_)) {
        chooser.wait();
    }
    if guards_within(engine, 0.7 * NEAR).next().is_some() {
        chooser.hide();
    }
    chooser.take_loot();
    if engine.has_stealth() {
        chooser.put_out_lamps();
        chooser.throw_coins();
        chooser.knock_out();
    }
    if let Some(Action::KnockOut(body)) = last {
        chooser.drag(body);
    }
    chooser.choices
}

impl Chooser<'_, '_> {
    fn add(&mut self, action: Action, end: NodeId, seconds: f32, [price, reward]: [f32; 2]) {
        self.choices.push(Choice { action, seconds, end, price, reward });
    }

    /// Adds an action that has a route of its own, if that is short. `seconds` are spent at its end.
    fn add_detour(&mut self, action: Action, seconds: f32, worth: [f32; 2]) -> Option<()> {
        let field = action.route(self.engine, self.planner)?.field;
        let longest = if let Action::Take(..) = action { LOOT_DETOUR } else { DETOUR };
        let length = field.length(self.here).filter(|&length| length < longest)?;
        let seconds = seconds + action.gait().seconds(length);
        self.add(action, field.path(self.here).last()?, seconds, worth);
        Some(())
    }

    fn reward(&self, first: f32, earlier: u8) -> f32 {
        let is_opening = self.engine.tally().tics < OPENING_TICS;
        first * if is_opening { 1.3 } else { 1.0 } / (1.0 + 0.6 * f32::from(earlier))
    }

    /// How near a point is to the way ahead, in cells.
    fn off_route(&self, place: Vec2) -> f32 {
        self.ahead.iter().map(|it| it.distance(place)).fold(f32::MAX, f32::min) / CELL
    }

    fn advance(&mut self, end: NodeId) {
        for gait in [Gait::Sneak, Gait::Walk] {
            let price = if gait == self.gait { 0.0 } else { 0.4 };
            self.add(Action::Advance(gait), end, gait.seconds(CELL), [price, 0.0]);
        }
    }

    /// Half of a wait's time is free, since waiting is better to watch than pacing about.
    fn wait(&mut self) {
        for beats in [14, 45, 110] {
            let seconds = (u32::from(beats) * BEAT_TICS) as f32 / TICS_PER_SECOND as f32;
            self.add(Action::Wait(beats), self.here, seconds, [0.6 - 0.5 * seconds, 0.0]);
        }
    }

    fn hide(&mut self) {
        let graph = &self.planner.graph;
        let feet = units(internals::feet(self.engine));
        for step in DIRECTIONS.map(|it| Vec2::from(it.map(|it| it as f32)) * CELL) {
            for cells in [1.0, 2.0, 3.0] {
                let Some(end) =
                    graph.node_at(vector(middle(cell_of(self.position))) + step * cells)
                else {
                    break;
                };
                let path = Segment { start: self.position, end: graph.nodes[end].point };
                if !graph.is_walkable(self.engine, path, feet, |_| true) {
                    break;
                }
                let seconds = Gait::Sneak.seconds(path.start.distance(path.end)) + 0.3;
                self.add(Action::Hide(end), end, seconds, [2.0, 0.0]);
            }
        }
    }

    /// Loot is worth more until the player has the half of it that the best rank needs.
    fn take_loot(&mut self) {
        let tally = self.engine.tally();
        let reward =
            if 2 * tally.treasure > tally.treasures { LOOT_REWARD / 2.0 } else { LOOT_REWARD };
        for thing in internals::entities(self.engine) {
            let place = vector(thing.pose.position);
            if thing.item.is_some_and(|item| item.points > 0)
                && place.distance(self.position) < LOOT_DETOUR
                && let Some(node) = self.planner.graph.node_at(place)
            {
                self.add_detour(Action::Take(node, self.gait), 0.0, [0.0, reward]);
            }
        }
    }

    /// A lamp helps if it lights the way ahead, and a guard is near enough to see by it.
    fn put_out_lamps(&mut self) {
        let reward = self.reward(LAMP_REWARD, self.tricks.lamps);
        for (index, (lamp, is_lit)) in senses::lamps(self.engine).enumerate() {
            let lamp = vector(lamp);
            if !is_lit || lamp.distance(self.position) > DETOUR || self.guards.is_empty() {
                continue;
            }
            let is_watched = |it: &Guard| vector(it.pose.position).distance(lamp) < 9.0 * CELL;
            let helps = self.off_route(lamp) < 3.0 && self.guards.iter().any(is_watched);
            let worth = [1.8, if helps { reward } else { 0.0 }];
            self.add_detour(Action::PutOut(index, self.gait), 0.8, worth);
        }
        let graph = &self.planner.graph;
        let done = graph.done(self.engine);
        for (index, goal) in graph.goals.iter().enumerate() {
            if goal.douses && !goal.is_objective && !done.has(index) {
                self.add_detour(Action::Work(index, self.gait), 0.8, [0.0, 1.5 * LAMP_REWARD]);
            }
        }
    }

    /// A coin helps if it draws a sentry who is by the way ahead away from that.
    fn throw_coins(&mut self) {
        if senses::coins(self.engine) == 0 || self.guards.is_empty() {
            return;
        }
        for step in 0..THROW_BEARINGS {
            let bearing = Angle::from_bits(step * (u16::MAX / THROW_BEARINGS + 1));
            let flight = (1..=THROW_CELLS)
                .map(|cells| self.position + direction(bearing) * f32::from(cells) * CELL)
                .take_while(|&it| senses::is_clear(self.engine, point(self.position), point(it)));
            let Some(landing) = flight.skip(2).last() else { continue };
            let hearers = self.guards.iter().filter(|guard| {
                vector(guard.pose.position).distance(landing) < f32::from(THROW_CELLS) * CELL
            });
            let is_drawn_off = |guard: &Guard| {
                let off_route = self.off_route(vector(guard.pose.position));
                guard.ai_state == AiState::POSTED
                    && off_route < 3.0
                    && self.off_route(landing) > off_route + 1.5
                    && internals::is_in_sight(self.engine, guard.index)
            };
            if let Some(helps) = hearers.map(is_drawn_off).max() {
                let reward =
                    if helps { self.reward(COIN_REWARD, 2 * self.tricks.coins) } else { 0.0 };
                self.add(Action::Throw(bearing.to_bits(), helps), self.here, 1.4, [4.0, reward]);
            }
        }
    }

    fn knock_out(&mut self) {
        for guard in self.guards.clone() {
            let place = vector(guard.pose.position);
            if place.distance(self.position) < DETOUR {
                let reward = self.reward(KNOCK_OUT_REWARD, 2 * self.tricks.knockouts);
                let worth = [3.5, if self.off_route(place) < 2.5 { reward } else { 0.0 }];
                self.add_detour(Action::KnockOut(guard.index), 0.8, worth);
            }
        }
    }

    /// Adds the darkest cells near by as places for a body.
    fn drag(&mut self, body: usize) {
        let graph = &self.planner.graph;
        let light = |place: Vec2| senses::light_at(self.engine, point(place));
        let is_spot = |&node: &NodeId| {
            let place = graph.nodes[node].point;
            graph.node_at(vector(middle(cell_of(place)))) == Some(node)
                && place.distance(self.position) > 2.0 * CELL
        };
        let mut spots = Vec::from_iter(graph.within(self.position, DETOUR).filter(is_spot));
        spots.sort_by_key(|&node| light(graph.nodes[node].point));
        let enough = self.choices.len() + 8;
        for node in spots {
            let helps = light(graph.nodes[node].point) < light(self.position) / 2;
            let reward = if helps { self.reward(DRAG_REWARD, 3 * self.tricks.drags) } else { 0.0 };
            self.add_detour(Action::Drag(body, node), 1.5, [1.0, reward]);
            if self.choices.len() == enough {
                break;
            }
        }
    }
}
