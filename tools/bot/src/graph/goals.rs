//! What may have to be done before the exit: keys, switches and objectives.

use glam::Vec2;
use mode13::Engine;
use mode13::internals;
use mode13::internals::records::Item;

use super::{Graph, NodeId};
use crate::geometry::{CELL, Heights, Segment, vector};

/// What the player does at the end of a route.
#[derive(Clone, Copy)]
pub enum Act {
    /// Walks to the node itself.
    Arrive,
    /// Walks to a point.
    Touch(Vec2),
    /// Walks over a line.
    Cross(Segment),
    /// Faces a line from within a range, and presses the use key.
    Use(Segment, f32),
    /// Puts out the lamp at a point.
    PutOut(Vec2),
    /// Knocks out or kills the monster at an index, and takes what it drops.
    Subdue(usize),
}

/// How to tell that a goal has been reached.
#[derive(Clone, Copy, PartialEq)]
pub enum Proof {
    /// The level is over.
    Exit { is_secret: bool },
    /// The player has the goal's keys.
    Keys,
    /// A line is spent, or the first of the areas that it moves has moved.
    Line(u16),
    /// The level's action at this index is done.
    Action(usize),
}

pub struct Goal {
    pub act: Act,
    pub proof: Proof,
    /// The nodes from which it can be done.
    pub nodes: Vec<NodeId>,
    /// A bit for each key that it gives.
    pub keys: u8,
    /// The areas that it moves for good, each with the heights at which it ends.
    pub moves: Vec<(usize, Heights)>,
    /// Whether the exit waits for it.
    pub is_objective: bool,
    /// Whether it puts lamps out, and the goals that those lamps are.
    pub douses: bool,
    pub implies: Vec<usize>,
    /// Where it teleports the player.
    pub landing: Option<NodeId>,
    pub is_unlocked_by: Box<dyn Fn(u8) -> bool>,
}

/// A bit for each of a graph's goals.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct GoalSet(u64);

impl GoalSet {
    pub const CAPACITY: usize = u64::BITS as usize;

    pub fn has(self, goal: usize) -> bool {
        self.0 >> goal & 1 != 0
    }

    pub fn with(self, goal: usize) -> Self {
        Self(self.0 | 1 << goal)
    }
}

impl FromIterator<usize> for GoalSet {
    fn from_iter<T: IntoIterator<Item = usize>>(goals: T) -> Self {
        goals.into_iter().fold(Self::default(), Self::with)
    }
}

impl Goal {
    pub(super) fn new(act: Act, proof: Proof, nodes: Vec<NodeId>) -> Self {
        Self {
            act,
            proof,
            nodes,
            keys: 0,
            moves: Vec::new(),
            is_objective: false,
            douses: false,
            implies: Vec::new(),
            landing: None,
            is_unlocked_by: Box::new(|_| true),
        }
    }

    pub fn is_exit(&self) -> bool {
        matches!(self.proof, Proof::Exit { .. })
    }

    /// What it is, in a word or two.
    pub fn name(&self) -> &'static str {
        match (self.proof, self.act) {
            (Proof::Exit { .. }, _) => "the exit",
            (Proof::Keys, _) => "the key",
            _ if self.is_objective => "the objective",
            (_, Act::Use(..)) => "the switch",
            _ => "the trigger",
        }
    }
}

impl Graph {
    /// The goals that have been reached.
    pub fn done(&self, engine: &Engine) -> GoalSet {
        let has_moved =
            |&(area, _): &(usize, Heights)| self.area_now(engine, area) != self.heights[area];
        let is_done = |goal: &Goal| match goal.proof {
            Proof::Exit { .. } => false,
            Proof::Action(index) => internals::is_action_done(engine, index),
            Proof::Keys => goal.keys & !internals::keys(engine) == 0,
            Proof::Line(line) => {
                internals::is_spent(engine, line) || goal.moves.first().is_some_and(has_moved)
            }
        };
        (0..self.goals.len()).filter(|&goal| is_done(&self.goals[goal])).collect()
    }

    /// The goals that have been reached once `goal` has been too.
    pub fn after(&self, done: GoalSet, goal: usize) -> GoalSet {
        let implied = self.goals[goal].implies.iter().copied().filter(|&it| it < self.goals.len());
        implied.fold(done.with(goal), GoalSet::with)
    }

    /// The nodes from which a lamp is put out.
    pub fn reaching(&self, engine: &Engine, lamp: Vec2) -> Vec<NodeId> {
        let mut nodes = self.around(engine, lamp, 1.15 * CELL);
        nodes.retain(|&node| self.nodes[node].point.distance(lamp) > 0.6 * CELL);
        nodes
    }

    /// The nodes from which an item is picked up.
    pub fn touching(&self, engine: &Engine, item: Vec2) -> Vec<NodeId> {
        self.around(engine, item, 0.55 * CELL)
    }
}

/// Adds a goal for each key that lies about, and each that a monster carries.
pub(super) fn add_keys(graph: &mut Graph, engine: &Engine) {
    for (index, thing) in internals::entities(engine).enumerate() {
        let place = vector(thing.pose.position);
        let (act, item) = match thing.ai_state {
            Some(_) => (Act::Subdue(index), thing.drops),
            None => (Act::Touch(place), thing.item),
        };
        if let Some(Item { keys: keys @ 1.., .. }) = item {
            let nodes = graph.touching(engine, place);
            graph.goals.push(Goal { keys, ..Goal::new(act, Proof::Keys, nodes) });
        }
    }
}
