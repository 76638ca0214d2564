//! Chooses the next goal on a grid, and finds the path to it by breadth-first search.

use std::collections::{BTreeMap, VecDeque};

use mode13::internals::records::{Content, Marker};
use mode13::internals::{self, AiState};
use mode13::{Cells, Engine, Point};

use crate::detour_limit;

pub type Cell = (i32, i32);

const SIDES: [Cell; 4] = [(1, 0), (0, -1), (-1, 0), (0, 1)];

pub fn cell_of(point: Point) -> Cell {
    (point.x.to_num(), point.y.to_num())
}

pub fn middle((column, row): Cell) -> Point {
    let half = Cells::ONE / 2;
    Point { x: Cells::from_num(column) + half, y: Cells::from_num(row) + half }
}

pub struct Route {
    /// From the player's cell to the last to be stood in.
    pub path: Vec<Cell>,
    pub goal: Point,
    /// Whether the goal is a lever or a pushwall, which must be used.
    pub needs_use: bool,
}

/// For each cell that can be walked to, its steps from the player and the cell before it.
struct ShortestPaths(BTreeMap<Cell, (u32, Cell)>);

impl ShortestPaths {
    fn of(engine: &Engine) -> Self {
        let doors = internals::sections(&internals::pack_of(engine)).0.doors;
        let start = cell_of(engine.player().position);
        let mut reach = BTreeMap::from([(start, (0, start))]);
        let mut queue = VecDeque::from([start]);
        while let Some(cell) = queue.pop_front() {
            for next in SIDES.map(|(east, south)| (cell.0 + east, cell.1 + south)) {
                let is_open = match internals::content(engine, next.0, next.1) {
                    Content::Open => true,
                    Content::Door(door) => {
                        doors[usize::from(door)].lock & !internals::keys(engine) == 0
                    }
                    _ => false,
                };
                if is_open && !reach.contains_key(&next) {
                    reach.insert(next, (reach[&cell].0 + 1, cell));
                    queue.push_back(next);
                }
            }
        }
        Self(reach)
    }

    /// The route to the nearest candidate. Each is a cell to stand in, its goal, and the most steps
    /// that it is worth.
    fn nearest(
        &self,
        places: impl Iterator<Item = (Cell, Point, u32)>,
        needs_use: bool,
    ) -> Option<Route> {
        let near_enough = places.filter_map(|(cell, goal, most)| {
            Some((self.0.get(&cell).filter(|way| way.0 <= most)?.0, cell, goal))
        });
        let (steps, last, goal) = near_enough.min_by_key(|place| place.0)?;
        let mut path = Vec::from_iter(
            std::iter::successors(Some(last), |cell| Some(self.0[cell].1)).take(steps as usize + 1),
        );
        path.reverse();
        Some(Route { path, goal, needs_use })
    }
}

impl Route {
    /// Useful things come first, and then the exit. If that cannot be reached, some monster may hold
    /// the key, or the way may be a secret.
    pub fn choose(engine: &Engine) -> Option<Self> {
        let reach = ShortestPaths::of(engine);
        let level = internals::sections(&internals::pack_of(engine)).0;
        let at = |point: Point, most| (cell_of(point), point, most);
        let items = internals::entities(engine)
            .filter_map(|thing| Some(at(thing.pose.position, detour_limit(engine, &thing.item?)?)));
        let marked = |kind| {
            level
                .markers
                .iter()
                .filter(move |marker| marker.kind == kind)
                .map(|marker| (i32::from(marker.column), i32::from(marker.row)))
        };
        let beside = |wall: Cell| {
            SIDES.map(|(east, south)| ((wall.0 + east, wall.1 + south), middle(wall), u32::MAX))
        };
        let living = internals::entities(engine)
            .filter(|thing| thing.ai_state.is_some_and(|ai_state| ai_state != AiState::DEAD));

        let content = |(column, row): Cell| internals::content(engine, column, row);
        let unpushed =
            level.pushwalls.iter().map(|wall| (i32::from(wall.column), i32::from(wall.row)));
        let pushes =
            unpushed.filter(|&wall| matches!(content(wall), Content::Wall(_))).flat_map(|wall| {
                beside(wall).into_iter().filter(move |(from, ..)| {
                    content((2 * wall.0 - from.0, 2 * wall.1 - from.1)) == Content::Open
                })
            });
        let is_ill_armed = internals::arms(engine).all(|(.., shots)| shots < Some(16));
        (reach.nearest(items, false))
            .or_else(|| {
                reach.nearest(marked(Marker::GOAL).map(|cell| at(middle(cell), u32::MAX)), false)
            })
            .or_else(|| reach.nearest(marked(Marker::LEVER).flat_map(beside), true))
            .or_else(|| reach.nearest(pushes.clone().filter(|_| is_ill_armed), true))
            .or_else(|| reach.nearest(living.map(|thing| at(thing.pose.position, u32::MAX)), false))
            .or_else(|| reach.nearest(pushes, true))
    }
}
