//! The cheapest way from every node of a [`Graph`] to some target, by Dijkstra's algorithm from the
//! target outward.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::geometry::{CELL, Heights, STEP};
use crate::graph::{DIRECTIONS, GoalSet, Graph, NodeId};

/// What a unit of the way costs on top of its length, beside a wall or a drop.
const TIGHT_COST: f32 = 0.6;
const DROP_COST: f32 = 2.0 * CELL;

/// The edges that can be taken once some goals have been reached.
pub struct Edges {
    /// For each node, a bit for each of the [`DIRECTIONS`] in which it can be left, and the same for
    /// those that are drops.
    exits: Vec<u8>,
    drops: Vec<u8>,
    /// For each node, whether a wall, a ledge, a drop or a teleport is beside it.
    pub is_tight: Vec<bool>,
    /// Each teleport's destination and source.
    teleports: Vec<(NodeId, NodeId)>,
}

impl Edges {
    /// `keys` are those that the player had at the start.
    pub fn after(graph: &Graph, done: GoalSet, mut keys: u8) -> Self {
        let mut resting = graph.heights.clone();
        for (_, goal) in graph.goals.iter().enumerate().filter(|(index, _)| done.has(*index)) {
            keys |= goal.keys;
            goal.moves.iter().for_each(|&(area, heights)| resting[area] = heights);
        }
        let mut moving = resting.clone();
        let mut openers = vec![Vec::new(); resting.len()];
        for opener in graph.openers.iter().filter(|opener| (opener.is_unlocked_by)(keys)) {
            for &(area, heights) in &opener.moves {
                moving[area] = moving[area].or(heights);
                openers[area].push(opener);
            }
        }

        let mut edges = Self {
            exits: Vec::new(),
            drops: Vec::new(),
            is_tight: Vec::new(),
            teleports: Vec::new(),
        };
        for (id, node) in graph.nodes.iter().enumerate() {
            let as_met = |area: usize| {
                let can_move = node.areas.contains(&area)
                    || openers[area].iter().any(|it| !it.is_local || it.nodes.contains(&id));
                if can_move { moving[area] } else { resting[area] }
            };
            let here = graph.heights_at(id, as_met).standable().filter(|_| node.teleport.is_none());
            let (mut exits, mut drops) = (0, 0);
            for (direction, &next) in node.neighbours.iter().enumerate() {
                let there =
                    next.map(|it| graph.heights_at(it, as_met)).and_then(Heights::standable);
                if let Some((here, there)) = here.zip(there) {
                    exits |= u8::from(here.leads_to(there, STEP)) << direction;
                    drops |= u8::from(here.low - there.high > STEP) << direction;
                }
            }
            // A diagonal step needs both of the level steps beside it.
            let level = exits & !drops;
            edges.exits.push(exits & (0b0101_0101 | level.rotate_left(1) & level.rotate_right(1)));
            edges.drops.push(drops);
            let is_by_teleport =
                node.neighbours.iter().flatten().any(|&it| graph.nodes[it].teleport.is_some());
            edges.is_tight.push(exits != u8::MAX || drops != 0 || is_by_teleport);
            edges.teleports.extend(node.teleport.map(|landing| (landing, id)));
        }

        edges
    }
}

/// The way on from one node.
#[derive(Clone, Copy)]
struct Way {
    cost: u32,
    length: f32,
    next: u32,
}

pub struct DistanceField(Vec<Way>);

impl DistanceField {
    /// `tolls` has what a unit of the way costs at each node, on top of its length. The field leaves
    /// out the nodes that are further than `range` from the `targets`.
    pub fn to(graph: &Graph, edges: &Edges, tolls: &[f32], targets: &[NodeId], range: f32) -> Self {
        let mut ways = vec![Way { cost: u32::MAX, length: 0.0, next: 0 }; graph.nodes.len()];
        let mut queue = BinaryHeap::new();
        for &target in targets {
            ways[target] = Way { cost: 0, length: 0.0, next: target as u32 };
            queue.push(Reverse(target as u64));
        }
        while let Some(Reverse(entry)) = queue.pop() {
            let (cost, next) = ((entry >> 32) as u32, entry as u32);
            let id = next as NodeId;
            let so_far = ways[id].length;
            if cost > ways[id].cost || so_far > range {
                continue;
            }
            let mut reach = |from: NodeId, length: f32, price: f32| {
                let cost = cost.saturating_add(price as u32);
                if cost < ways[from].cost {
                    ways[from] = Way { cost, length: so_far + length, next };
                    queue.push(Reverse(u64::from(cost) << 32 | from as u64));
                }
            };
            let rate = 1.0 + tolls[id] + if edges.is_tight[id] { TIGHT_COST } else { 0.0 };
            for (direction, &from) in graph.nodes[id].neighbours.iter().enumerate() {
                let back = 1 << ((direction + 4) % DIRECTIONS.len());
                let Some(from) = from.filter(|&from| edges.exits[from] & back != 0) else {
                    continue;
                };
                let length = graph.spacing * [1.0, std::f32::consts::SQRT_2][direction % 2];
                let drop = if edges.drops[from] & back != 0 { DROP_COST } else { 0.0 };
                reach(from, length, length * rate + drop);
            }
            for &(_, from) in edges.teleports.iter().filter(|(landing, _)| *landing == id) {
                reach(from, graph.spacing, CELL);
            }
        }
        Self(ways)
    }

    fn way(&self, node: NodeId) -> Option<Way> {
        Some(self.0[node]).filter(|way| way.cost < u32::MAX)
    }

    /// `None` if there is no way from the node.
    pub fn cost(&self, node: NodeId) -> Option<u32> {
        self.way(node).map(|way| way.cost)
    }

    /// The length of the cheapest way.
    pub fn length(&self, node: NodeId) -> Option<f32> {
        self.way(node).map(|way| way.length)
    }

    /// The nodes of that way, from `node` itself to a target.
    pub fn path(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        let next = |&node: &NodeId| Some(self.0[node].next as NodeId).filter(|&next| next != node);
        std::iter::successors(self.way(node).map(|_| node), next)
    }
}
