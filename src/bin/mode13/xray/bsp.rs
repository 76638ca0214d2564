//! A sector map, with the partition lines that the BSP traversal visited, and its subsectors
//! numbered in the order of their visits.

use std::collections::HashSet;

use mode13::Engine;
use mode13::internals::{SectorMap, sector_states};

use crate::diagram::regions::{BspTree, Region};
use crate::diagram::trace::RenderTrace;
use crate::diagram::{ASPECT, Canvas, MapView, Rgba, to_vector};

pub const PARTITION: Rgba = Rgba::GOLD;
pub const NEAREST: Rgba = Rgba::DEEP_BLUE;

/// A subsector of fewer pixels than this has no room for its number.
const ROOM_FOR_A_NUMBER: f64 = 170.0;

fn tree<'a>(sector_map: &SectorMap<'a>) -> BspTree<'a> {
    BspTree { nodes: sector_map.nodes, subsectors: sector_map.subsectors, segs: sector_map.segs }
}

/// The branches that any strip visited. Each strip traverses the tree itself, but all in the same
/// order.
pub fn visited(
    engine: &Engine,
    sector_map: &SectorMap,
    trace: &RenderTrace,
    corners: [glam::DVec2; 2],
) -> Vec<Region> {
    let nodes: HashSet<_> = trace.nodes.iter().collect();
    let subsectors: HashSet<_> = trace.subsectors.iter().flatten().collect();
    tree(sector_map).traverse(corners, Some(engine.eye().position), |branch| {
        branch.node().map_or(&subsectors, |_| &nodes).contains(&branch.index())
    })
}

pub fn draw(
    engine: &Engine,
    sector_map: &SectorMap,
    trace: &RenderTrace,
    view: MapView,
    canvas: &mut Canvas,
) {
    let corners =
        [(canvas.clip().left, canvas.clip().top), (canvas.clip().right, canvas.clip().bottom)];
    let regions = visited(engine, sector_map, trace, corners.map(|pixel| view.position_at(pixel)));
    let subsectors = Vec::from_iter(regions.iter().filter(|region| region.branch.node().is_none()));
    for (index, subsector) in subsectors.iter().enumerate() {
        let brightness = 30 + 1400 / (index + 20);
        canvas.polygon(&view.pixels(&subsector.outline), NEAREST.dim(brightness as u8));
    }
    for [from, to] in regions.iter().filter_map(|region| region.partition(tree(sector_map))) {
        canvas.dashed_line(view.pixel(from), view.pixel(to), PARTITION.dim(55));
    }
    draw_lines(engine, sector_map, view, canvas);
    let mut numbered = Vec::new();
    for (number, subsector) in (1..).zip(subsectors) {
        if subsector.area() * view.scale * view.scale / ASPECT > ROOM_FOR_A_NUMBER {
            let middle = view.pixel(subsector.centroid());
            if numbered.iter().all(|&other| middle.distance(other) > 17.0) {
                canvas.label(middle, Rgba::TEXT, &format!("{number}"));
                numbered.push(middle);
            }
        }
    }
}

/// The walls, and the edges of floors and ceilings.
pub fn draw_lines(engine: &Engine, sector_map: &SectorMap, view: MapView, canvas: &mut Canvas) {
    for line in sector_map.lines {
        let [front, back] = line.sides.map(|side| {
            sector_states(engine)
                .get(usize::from(side.sector))
                .map(|sector_state| (sector_state.floor, sector_state.ceiling))
        });
        let is_shut =
            [front, back].iter().any(|side| side.is_none_or(|(floor, ceiling)| ceiling <= floor));
        if front != back {
            let colour = if is_shut { Rgba::TEXT.dim(85) } else { Rgba::WALL };
            canvas.line(view.pixel(to_vector(line.start)), view.pixel(to_vector(line.end)), colour);
        }
    }
}
