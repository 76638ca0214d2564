//! A level of either kind as one navigation graph: a lattice of places to stand, what opens the
//! way between them, and the goals that lead to the exit. Lengths are in Doom's units.
//!
//! Each node touches some *areas*, whose heights say whether it can be entered. In a sector map an
//! area is a sector. In a grid, each door is one, and all the rest of the floor is another.

mod goals;
mod grid;
mod sectors;
mod triggers;

use glam::{IVec2, Vec2};
use mode13::{Engine, internals};

pub use self::goals::{Act, Goal, GoalSet, Proof};
use crate::geometry::{CELL, HEIGHT, Heights, STEP, Segment, point, units, vector};

pub type NodeId = usize;

/// East, and then round by the south. The odd ones are diagonal, and each is four from its opposite.
pub const DIRECTIONS: [[i32; 2]; 8] =
    [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

pub struct Node {
    pub point: Vec2,
    /// The areas that the player's box touches, beginning with that of its middle.
    pub areas: Vec<usize>,
    /// The neighbour in each of the [`DIRECTIONS`], unless a wall or a prop is in the way.
    pub neighbours: [Option<NodeId>; 8],
    /// Where a teleport takes whoever steps here.
    pub teleport: Option<NodeId>,
}

/// What works a door or a lift on the way.
pub struct Opener {
    pub act: Act,
    /// The nodes from which it can be worked, in order.
    pub nodes: Vec<NodeId>,
    /// The areas that it moves, each with all the heights that it goes through.
    pub moves: Vec<(usize, Heights)>,
    /// Whether it is the face of the door that it opens, and so no use from the other side.
    pub is_local: bool,
    pub is_unlocked_by: Box<dyn Fn(u8) -> bool>,
}

pub struct Graph {
    pub nodes: Vec<Node>,
    pub openers: Vec<Opener>,
    pub goals: Vec<Goal>,
    /// Each area's heights when the graph was made.
    pub heights: Vec<Heights>,
    /// The distance from one column or row of the lattice to the next.
    pub spacing: f32,
    /// The lattice's north-west point, its columns and rows, and the node at each of its points.
    origin: Vec2,
    size: IVec2,
    lattice: Vec<Option<NodeId>>,
    is_grid: bool,
}

impl Graph {
    pub fn of(engine: &Engine) -> Self {
        let (mut graph, lines) =
            sectors::graph(engine).unwrap_or_else(|| (grid::graph(engine), Default::default()));
        triggers::add(&mut graph, engine, &lines);
        goals::add_keys(&mut graph, engine);
        graph.goals.truncate(GoalSet::CAPACITY);
        graph
    }

    /// A graph with no edges. `survey` gives the place and the areas of the node for a point of the
    /// lattice, if the player can stand near it.
    fn new(
        (origin, size, spacing): (Vec2, IVec2, f32),
        is_grid: bool,
        survey: impl Fn(Vec2) -> Option<(Vec2, Vec<usize>)>,
    ) -> Self {
        let mut nodes = Vec::new();
        let places = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y)));
        let lattice = Vec::from_iter(places.map(|place| {
            let (point, areas) = survey(origin + place.as_vec2() * spacing)?;
            nodes.push(Node { point, areas, neighbours: [None; 8], teleport: None });
            Some(nodes.len() - 1)
        }));
        Self {
            nodes,
            openers: Vec::new(),
            goals: Vec::new(),
            heights: Vec::new(),
            spacing,
            origin,
            size,
            lattice,
            is_grid,
        }
    }

    /// Joins the neighbours for whose points of the lattice `is_clear` holds. No edge cuts a corner.
    fn join(&mut self, is_clear: impl Fn(Vec2, Vec2) -> bool) {
        for index in 0..self.lattice.len() as i32 {
            let place = IVec2::new(index % self.size.x, index / self.size.x);
            let Some(node) = self.at(place) else { continue };
            let point = |place: IVec2| self.origin + place.as_vec2() * self.spacing;
            let neighbours = DIRECTIONS.map(IVec2::from).map(|step| {
                self.at(place + step * IVec2::X).and(self.at(place + step * IVec2::Y))?;
                self.at(place + step).filter(|_| is_clear(point(place), point(place + step)))
            });
            self.nodes[node].neighbours = neighbours;
        }
    }

    fn at(&self, place: IVec2) -> Option<NodeId> {
        let is_inside = place.cmpge(IVec2::ZERO).all() && place.cmplt(self.size).all();
        is_inside.then(|| self.lattice[(place.y * self.size.x + place.x) as usize])?
    }

    fn place_of(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / self.spacing + 0.5).as_ivec2()
    }

    /// The node at the point of the lattice that is nearest.
    pub fn node_at(&self, point: Vec2) -> Option<NodeId> {
        self.at(self.place_of(point))
    }

    /// The nodes within `radius` of a point, in order.
    pub fn within(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = NodeId> {
        let (middle, steps) = (self.place_of(centre), (radius / self.spacing) as i32 + 1);
        let offsets = (-steps..=steps).flat_map(move |y| (-steps..=steps).map(move |x| [x, y]));
        let nodes = offsets.filter_map(move |offset| self.at(middle + IVec2::from(offset)));
        nodes.filter(move |&node| self.nodes[node].point.distance(centre) <= radius)
    }

    /// Those of them that are level with the point, and have no wall between.
    pub fn around(&self, engine: &Engine, centre: Vec2, radius: f32) -> Vec<NodeId> {
        let sector = internals::nearest_sector(engine, point(centre));
        let floor = sector.map_or(0.0, |sector| self.area_now(engine, sector).low);
        Vec::from_iter(self.within(centre, radius).filter(|&node| {
            (self.heights_now(engine, node).low - floor).abs() < HEIGHT
                && internals::senses::is_clear(engine, point(self.nodes[node].point), point(centre))
        }))
    }

    /// The nearest node to a point at which somebody stands with their feet at a height. It is never
    /// a teleport's, since whoever is still there has arrived by another.
    fn nearest(&self, engine: &Engine, place: Vec2, feet: f32) -> Option<NodeId> {
        let rise = |node: NodeId| self.heights_now(engine, node).low - feet;
        let is_plain = |&node: &NodeId| self.nodes[node].teleport.is_none();
        let is_in_view = |&node: &NodeId| {
            internals::senses::is_clear(engine, point(place), point(self.nodes[node].point))
        };
        let gap = |&node: &NodeId| {
            (rise(node) > STEP, rise(node) < -STEP, self.nodes[node].point.distance(place) as u32)
        };
        let within = |radius| self.within(place, radius).filter(is_plain);
        (self.node_at(place).filter(is_plain).filter(|&node| rise(node).abs() <= STEP))
            .or_else(|| within(1.5 * self.spacing).min_by_key(gap))
            .or_else(|| within(3.0 * CELL).filter(is_in_view).min_by_key(gap))
    }

    /// The node that the player is at.
    pub fn locate(&self, engine: &Engine) -> Option<NodeId> {
        self.nearest(engine, vector(engine.player().position), units(internals::feet(engine)))
    }

    /// The node at which somebody who is put on the floor at a point is.
    fn landing(&self, engine: &Engine, place: Vec2) -> Option<NodeId> {
        let sector = internals::nearest_sector(engine, point(place));
        self.nearest(engine, place, sector.map_or(0.0, |sector| self.heights[sector].low))
    }

    /// An area's heights as they are now.
    pub fn area_now(&self, engine: &Engine, area: usize) -> Heights {
        if self.is_grid {
            grid::heights(engine, area)
        } else {
            Heights::of(&internals::sector_states(engine)[area])
        }
    }

    /// The heights for a player at a node, given those of each area.
    pub fn heights_at(&self, node: NodeId, of_area: impl Fn(usize) -> Heights) -> Heights {
        let areas = &self.nodes[node].areas;
        areas[1..].iter().fold(of_area(areas[0]), |heights, &area| heights.with(of_area(area)))
    }

    pub fn heights_now(&self, engine: &Engine, node: NodeId) -> Heights {
        self.heights_at(node, |area| self.area_now(engine, area))
    }

    /// Whether a player whose feet are at `feet` can walk straight along a path now, with no drop,
    /// no teleport, and only nodes that `accepts`.
    pub fn is_walkable(
        &self,
        engine: &Engine,
        path: Segment,
        mut feet: f32,
        accepts: impl Fn(NodeId) -> bool,
    ) -> bool {
        let samples = (1.5 * path.start.distance(path.end) / self.spacing) as u32 + 1;
        (1..=samples).all(|sample| {
            let place = path.start.lerp(path.end, sample as f32 / samples as f32);
            let node = self.node_at(place);
            node.filter(|&it| self.nodes[it].teleport.is_none() && accepts(it)).is_some_and(|it| {
                let there = self.heights_now(engine, it);
                let before = std::mem::replace(&mut feet, there.low);
                (there.low - before).abs() <= STEP && there.ceiling - feet.max(before) >= HEIGHT
            })
        })
    }
}
