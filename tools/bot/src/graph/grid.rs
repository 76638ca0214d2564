//! The navigation graph of a grid. Its nodes are half a cell apart, and it leaves pushwalls shut.

use glam::{IVec2, Vec2};
use mode13::internals::records::{Content, Marker};
use mode13::{Engine, internals};

use super::{Act, Goal, Graph, NodeId, Opener, Proof};
use crate::geometry::{CELL, HEIGHT, Heights, Segment, vector};
use crate::grid::middle;

/// The area of all that is not a door.
const FLOOR: usize = 0;
pub(super) const OPEN: Heights = Heights { low: 0.0, high: 0.0, ceiling: 2.0 * HEIGHT };
/// How near the middle of a wall or a door it must be to use it, from any angle in front.
const USE_RANGE: f32 = 1.65 * CELL;
/// The gap, in cells, at which a door lets the player through.
const WIDE_ENOUGH: f32 = 0.75;

pub(super) fn door_area(door: usize) -> usize {
    FLOOR + 1 + door
}

/// A door that slides aside is given a ceiling that rises.
pub(super) fn heights(engine: &Engine, area: usize) -> Heights {
    let door = area.checked_sub(door_area(0));
    match door.and_then(|door| internals::door_gaps(engine).nth(door)) {
        Some(gap) => Heights { ceiling: HEIGHT * gap.to_num::<f32>() / WIDE_ENOUGH, ..OPEN },
        None => OPEN,
    }
}

pub(super) fn centre((column, row): (u8, u8)) -> Vec2 {
    vector(middle((column.into(), row.into())))
}

/// How a wall or a door is used, and the nodes that are in reach of its faces.
pub(super) fn usable(graph: &Graph, centre: Vec2) -> (Act, Vec<NodeId>) {
    let is_in_front = |&node: &NodeId| {
        let offset = (graph.nodes[node].point - centre).abs() / CELL;
        offset.min_element() <= 0.5 && offset.max_element() >= 1.0
    };
    let has_clear_way = |&node: &NodeId| {
        let offset = graph.nodes[node].point - centre;
        let axis = if offset.x.abs() > offset.y.abs() { Vec2::X } else { Vec2::Y };
        graph.node_at(centre + axis * offset.signum() * CELL).is_some()
    };
    let nodes = graph.within(centre, 1.6 * CELL).filter(is_in_front).filter(has_clear_way);
    (Act::Use(Segment { start: centre, end: centre }, USE_RANGE), nodes.collect())
}

pub(super) fn graph(engine: &Engine) -> Graph {
    let level = internals::sections(&internals::pack_of(engine)).0;
    let size = 2 * IVec2::new(level.layout.width.into(), level.layout.height.into());
    let mut graph = Graph::new((Vec2::ZERO, size, CELL / 2.0), true, |place| {
        let mut areas = Vec::new();
        for corner in [[-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0], [1.0, 1.0]] {
            let cell = ((place + Vec2::from(corner)) / CELL).floor().as_ivec2();
            areas.push(match internals::content(engine, cell.x, cell.y) {
                Content::Open => FLOOR,
                Content::Door(door) => door_area(door.into()),
                _ => return None,
            });
        }
        areas.dedup();
        Some((place, areas))
    });
    graph.join(|_, _| true);
    graph.heights = (0..door_area(level.doors.len())).map(|area| heights(engine, area)).collect();

    for (index, door) in level.doors.iter().enumerate() {
        let (act, nodes) = usable(&graph, centre((door.column, door.row)));
        let lock = door.lock;
        graph.openers.push(Opener {
            act,
            nodes,
            moves: vec![(door_area(index), OPEN)],
            is_local: true,
            is_unlocked_by: Box::new(move |keys| lock & !keys == 0),
        });
    }
    for marker in level.markers {
        let place = centre((marker.column, marker.row));
        let (act, nodes) = match marker.kind {
            Marker::GOAL => (Act::Touch(place), Vec::from_iter(graph.node_at(place))),
            Marker::LEVER => usable(&graph, place),
            _ => continue,
        };
        let is_secret = level.markers.iter().any(|other| {
            other.kind == Marker::SECRET_LIFT
                && centre((other.column, other.row)).distance(place) <= CELL
        });
        graph.goals.push(Goal::new(act, Proof::Exit { is_secret }, nodes));
    }
    graph
}
