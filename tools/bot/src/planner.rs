//! Puts a level's goals in an order that leads to its exit, and keeps the distance fields to them.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use mode13::Engine;
use mode13::internals::{self, AiState};

use crate::distance_field::{DistanceField, Edges};
use crate::geometry::{CELL, direction, vector};
use crate::graph::{Act, Goal, GoalSet, Graph, NodeId, Proof};

/// The most sets of goals that it looks at for one plan.
const MOST_DEAD_ENDS: usize = 64;
/// How far a field to something near by goes.
const NEAR_RANGE: f32 = 12.0 * CELL;

/// A way to somewhere, and what to do there.
#[derive(Clone)]
pub struct Route {
    pub field: Rc<DistanceField>,
    pub edges: Rc<Edges>,
    pub act: Act,
}

/// A goal of a plan, with the cost and the length of the way there from the goal before.
#[derive(Clone, Copy)]
struct Leg {
    goal: usize,
    cost: u32,
    length: f32,
    end: NodeId,
}

/// The goals that are done, the targets, and whether the field covers the whole level.
type FieldKey = (GoalSet, Vec<NodeId>, bool);

pub struct Planner {
    pub graph: Graph,
    /// The keys that the player had when the graph was made.
    keys: u8,
    tolls: Vec<f32>,
    plan: Vec<Leg>,
    edges: RefCell<HashMap<GoalSet, Rc<Edges>>>,
    fields: RefCell<HashMap<FieldKey, Rc<DistanceField>>>,
}

impl Planner {
    pub fn new(engine: &Engine) -> Self {
        let graph = Graph::of(engine);
        Self {
            keys: internals::keys(engine),
            tolls: vec![0.0; graph.nodes.len()],
            graph,
            plan: Vec::new(),
            edges: RefCell::default(),
            fields: RefCell::default(),
        }
    }

    /// Sets what a unit of the way costs at each node, on top of its length.
    pub fn set_tolls(&mut self, tolls: Vec<f32>) {
        self.tolls = tolls;
        self.fields.get_mut().clear();
    }

    /// Plans from where the player is, and says whether there is a way out.
    pub fn plan(&mut self, engine: &Engine) -> bool {
        let done = self.graph.done(engine);
        let plan = self.graph.locate(engine).and_then(|start| {
            let order = self.nearest_first(done, start, &mut HashSet::new())?;
            self.improved(done, start, order)
        });
        self.plan = plan.unwrap_or_default();
        !self.plan.is_empty()
    }

    /// A depth-first search for any order that works.
    fn nearest_first(
        &self,
        done: GoalSet,
        start: NodeId,
        dead_ends: &mut HashSet<GoalSet>,
    ) -> Option<Vec<usize>> {
        if dead_ends.len() > MOST_DEAD_ENDS || dead_ends.contains(&done) {
            return None;
        }
        let goals = (0..self.graph.goals.len()).filter(|&goal| !done.has(goal));
        let mut legs = Vec::from_iter(goals.filter_map(|goal| self.leg(done, start, goal)));
        let is_exit = |leg: &Leg| self.graph.goals[leg.goal].is_exit();
        let is_secret =
            |leg: &Leg| self.graph.goals[leg.goal].proof == Proof::Exit { is_secret: true };
        legs.sort_by_key(|leg| (is_secret(leg), !is_exit(leg), leg.cost));
        let order = legs.into_iter().find_map(|leg| {
            let rest = match is_exit(&leg) {
                true => Vec::new(),
                false => {
                    self.nearest_first(self.graph.after(done, leg.goal), leg.end, dead_ends)?
                }
            };
            Some([vec![leg.goal], rest].concat())
        });
        dead_ends.extend(order.is_none().then_some(done));
        order
    }

    /// A local search: leaves a goal out, swaps two, or adds one, while that makes the plan cheaper.
    fn improved(&self, done: GoalSet, start: NodeId, mut order: Vec<usize>) -> Option<Vec<Leg>> {
        let cost = |order: &Vec<usize>| {
            let legs = self.legs(done, start, order);
            legs.map_or(u64::MAX, |legs| legs.iter().map(|leg| u64::from(leg.cost)).sum())
        };
        loop {
            let edited = |edit: &dyn Fn(&mut Vec<usize>)| {
                let mut order = order.clone();
                edit(&mut order);
                order
            };
            let last = order.len() - 1;
            let shorter = (0..last).map(|at| edited(&|order| _ = order.remove(at)));
            let swapped = (1..last).map(|at| edited(&|order| order.swap(at - 1, at)));
            let is_spare = |&goal: &usize| {
                !done.has(goal) && !order.contains(&goal) && !self.graph.goals[goal].is_exit()
            };
            let spare = (0..self.graph.goals.len()).filter(is_spare);
            let longer = (spare.flat_map(|goal| (0..=last).map(move |at| (at, goal))))
                .map(|(at, goal)| edited(&|order| order.insert(at, goal)));
            let least = cost(&order);
            let better = shorter.chain(swapped).chain(longer).find(|other| cost(other) < least);
            match better {
                Some(better) => order = better,
                None => return self.legs(done, start, &order),
            }
        }
    }

    fn legs(&self, mut done: GoalSet, mut start: NodeId, order: &[usize]) -> Option<Vec<Leg>> {
        let legs = order.iter().map(|&goal| {
            let leg = self.leg(done, start, goal)?;
            (done, start) = (self.graph.after(done, goal), leg.end);
            Some(leg)
        });
        legs.collect()
    }

    /// `None` if the goal cannot be reached yet.
    fn leg(&self, done: GoalSet, start: NodeId, index: usize) -> Option<Leg> {
        let goal = &self.graph.goals[index];
        let others = self.graph.goals.iter().enumerate();
        let keys =
            others.filter(|(it, _)| done.has(*it)).fold(self.keys, |keys, it| keys | it.1.keys);
        let is_left = |(index, goal): (usize, &Goal)| goal.is_objective && !done.has(index);
        let must_wait = goal.is_exit() && self.graph.goals.iter().enumerate().any(is_left);
        ((goal.is_unlocked_by)(keys) && !must_wait).then_some(())?;
        let field = self.route(done, goal.act, goal.nodes.clone(), true).field;
        let end = goal.landing.or(field.path(start).last())?;
        Some(Leg { goal: index, cost: field.cost(start)?, length: field.length(start)?, end })
    }

    fn route(&self, done: GoalSet, act: Act, targets: Vec<NodeId>, is_whole: bool) -> Route {
        let goals = &self.graph.goals;
        let opens_way = |&goal: &usize| goals[goal].keys != 0 || !goals[goal].moves.is_empty();
        let done = (0..goals.len()).filter(|&goal| done.has(goal)).filter(opens_way).collect();
        let mut known = self.edges.borrow_mut();
        let edges =
            known.entry(done).or_insert_with(|| Edges::after(&self.graph, done, self.keys).into());
        let mut fields = self.fields.borrow_mut();
        let field =
            fields.entry((done, targets, is_whole)).or_insert_with_key(|(_, targets, _)| {
                let range = if is_whole { f32::MAX } else { NEAR_RANGE };
                DistanceField::to(&self.graph, edges, &self.tolls, targets, range).into()
            });
        Route { field: field.clone(), edges: edges.clone(), act }
    }

    /// The route to some nodes that are near.
    pub fn route_near(&self, engine: &Engine, act: Act, targets: Vec<NodeId>) -> Route {
        self.route(self.graph.done(engine), act, targets, false)
    }

    /// The route to a monster's back or, once it is down, to the key that it has dropped.
    pub fn route_to_monster(&self, engine: &Engine, index: usize, is_whole: bool) -> Option<Route> {
        let monster = internals::entities(engine).nth(index)?;
        let place = vector(monster.pose.position);
        let done = self.graph.done(engine);
        if monster.ai_state == Some(AiState::DEAD) {
            let keys =
                internals::entities(engine).filter(|it| it.item.is_some_and(|it| it.keys != 0));
            let keys = keys.map(|it| vector(it.pose.position));
            let key = keys
                .filter(|it| it.distance(place) < 2.0 * CELL)
                .min_by_key(|it| it.distance(place) as u32)
                .unwrap_or(place);
            return Some(self.route(
                done,
                Act::Touch(key),
                self.graph.touching(engine, key),
                is_whole,
            ));
        }
        // Rounding its place lets a field serve for as long as it takes to cross half a cell.
        let rounded = (place / (CELL / 2.0)).round() * (CELL / 2.0);
        let back = rounded - direction(monster.pose.facing) * CELL;
        let near = self.graph.around(engine, place, 1.25 * CELL).into_iter();
        let target = near.min_by_key(|&node| self.graph.nodes[node].point.distance(back) as u32)?;
        Some(self.route(done, Act::Subdue(index), vec![target], is_whole))
    }

    /// The plan's next goal, the route to it, and the length of the rest of the plan.
    pub fn next(&self, engine: &Engine) -> Option<(usize, Route, f32)> {
        let done = self.graph.done(engine);
        let mut legs = self.plan.iter().filter(|leg| !done.has(leg.goal));
        let index = legs.next()?.goal;
        let goal = &self.graph.goals[index];
        let route = match goal.act {
            Act::Subdue(monster) => self.route_to_monster(engine, monster, true)?,
            act => self.route(done, act, goal.nodes.clone(), true),
        };
        Some((index, route, legs.map(|leg| leg.length).sum()))
    }
}
