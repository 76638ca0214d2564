//! A sector map, with the partitions that the walk of its tree met, and its leaves in their order.

use std::collections::HashSet;

use mode13::Engine;
use mode13::internals::{SectorMap, sector_states};

use crate::board::regions::{Region, Tree};
use crate::board::watch::Watch;
use crate::board::{ASPECT, Board, Chalk, Plan, place};

pub const PARTITION: Chalk = Chalk::GOLD;
pub const NEAREST: Chalk = Chalk::DEEP_BLUE;

/// A leaf of fewer pixels than this has no room for its number.
const ROOM_FOR_A_NUMBER: f64 = 170.0;

fn tree<'a>(sector_map: &SectorMap<'a>) -> Tree<'a> {
    Tree { nodes: sector_map.nodes, subsectors: sector_map.subsectors, segs: sector_map.segs }
}

/// The branches that any strip came to. Each strip walks the tree for itself, but all in one order.
pub fn visited(
    engine: &Engine,
    sector_map: &SectorMap,
    watch: &Watch,
    corners: [glam::DVec2; 2],
) -> Vec<Region> {
    let nodes: HashSet<_> = watch.nodes.iter().collect();
    let subsectors: HashSet<_> = watch.subsectors.iter().flatten().collect();
    tree(sector_map).walk(corners, Some(engine.eye().position), |branch| {
        branch.node().map_or(&subsectors, |_| &nodes).contains(&branch.index())
    })
}

pub fn draw(engine: &Engine, sector_map: &SectorMap, watch: &Watch, plan: Plan, board: &mut Board) {
    let corners = [(board.clip.left, board.clip.top), (board.clip.right, board.clip.bottom)];
    let regions = visited(engine, sector_map, watch, corners.map(|pixel| plan.place(pixel)));
    let subsectors = Vec::from_iter(regions.iter().filter(|region| region.branch.node().is_none()));
    for (index, subsector) in subsectors.iter().enumerate() {
        let brightness = 30 + 1400 / (index + 20);
        board.polygon(&plan.pixels(&subsector.outline), NEAREST.dim(brightness as u8));
    }
    for [from, to] in regions.iter().filter_map(|region| region.partition(tree(sector_map))) {
        board.dashes(plan.pixel(from), plan.pixel(to), PARTITION.dim(55));
    }
    draw_lines(engine, sector_map, plan, board);
    let mut numbered = Vec::new();
    for (number, subsector) in (1..).zip(subsectors) {
        if subsector.area() * plan.scale * plan.scale / ASPECT > ROOM_FOR_A_NUMBER {
            let middle = plan.pixel(subsector.middle());
            if numbered.iter().all(|&other| middle.distance(other) > 17.0) {
                board.label(middle, Chalk::TEXT, &format!("{number}"));
                numbered.push(middle);
            }
        }
    }
}

/// The walls, and the edges of floors and ceilings.
pub fn draw_lines(engine: &Engine, sector_map: &SectorMap, plan: Plan, board: &mut Board) {
    for line in sector_map.lines {
        let [front, back] = line.sides.map(|side| {
            sector_states(engine)
                .get(usize::from(side.sector))
                .map(|sector_state| (sector_state.floor, sector_state.ceiling))
        });
        let is_shut =
            [front, back].iter().any(|side| side.is_none_or(|(floor, ceiling)| ceiling <= floor));
        if front != back {
            let chalk = if is_shut { Chalk::TEXT.dim(85) } else { Chalk::WALL };
            board.line(plan.pixel(place(line.start)), plan.pixel(place(line.end)), chalk);
        }
    }
}
