//! A level's own actions in the graph: its teleports, and a goal for each switch, place or thing
//! that opens a door, puts out a lamp or meets an objective.

use std::collections::BTreeMap;

use glam::Vec2;
use mode13::internals::records::{Does, LevelAction, Role, When, cell_of_code};
use mode13::{Engine, internals};

use super::sectors::Lines;
use super::{Act, Goal, Graph, NodeId, Proof, grid};
use crate::geometry::{Heights, Segment, vector};
use crate::sectors::effects::neighbours;

/// How far below the lowest ceiling beside it a door stops.
const LINTEL: f32 = 4.0;

pub(super) fn add(graph: &mut Graph, engine: &Engine, lines: &Lines) {
    let level = internals::sections(&internals::pack_of(engine)).0;
    let mut sources = BTreeMap::<_, Vec<(usize, LevelAction)>>::new();
    for (index, &action) in level.actions.iter().enumerate() {
        sources.entry((action.when.0, action.source)).or_default().push((index, action));
    }
    let does = |actions: &[(usize, LevelAction)], does: Does| {
        Vec::from_iter(actions.iter().filter(|it| it.1.does == does).map(|it| it.1.target))
    };
    // Each goal that is added, with its first action and the lamps that it puts out.
    let mut added = Vec::<(usize, LevelAction, Vec<u16>)>::new();
    let mut teleports = Vec::new();
    for actions in sources.values() {
        let first = actions[0].1;
        let Some((act, mut nodes)) = approach(graph, engine, lines, first) else { continue };
        let mut destination = does(actions, Does::TELEPORT).pop().map(|it| destination(engine, it));
        if let Some(place) = destination.take_if(|_| first.when == When::ENTERED) {
            nodes.iter().for_each(|&node| graph.nodes[node].teleport = Some(node));
            teleports.push((nodes.clone(), place));
        }
        let twin = added.iter().find(|(_, other, _)| {
            first.when == When::ENTERED && LevelAction { source: first.source, ..*other } == first
        });
        if let Some(&(goal, ..)) = twin.filter(|_| first.does != Does::SAY) {
            graph.goals[goal].nodes.extend(nodes);
            continue;
        }
        let proof = match actions.iter().find(|(_, action)| action.does != Does::TELEPORT) {
            Some(&(index, _)) => Proof::Action(index),
            None if first.when == When::USED && !graph.is_grid => Proof::Line(first.source),
            None => continue,
        };
        let doused = does(actions, Does::DOUSE);
        if let Act::Use(line, _) = act
            && !doused.is_empty()
        {
            keep_square(graph, line, &mut nodes);
        }
        let goal = Goal {
            moves: does(actions, Does::OPEN)
                .into_iter()
                .map(|it| opened(graph, engine, it))
                .collect(),
            is_objective: !does(actions, Does::ACHIEVE).is_empty(),
            douses: !doused.is_empty(),
            landing: destination.and_then(|place| graph.landing(engine, place)),
            ..Goal::new(act, proof, nodes)
        };
        if goal.is_objective || goal.douses || goal.landing.is_some() || !goal.moves.is_empty() {
            added.push((graph.goals.len(), first, doused));
            graph.goals.push(goal);
        }
    }
    // Where a teleport leads is found last, since it must not be another teleport's node.
    for (nodes, place) in teleports {
        let landing = graph.landing(engine, place);
        nodes.into_iter().for_each(|node| graph.nodes[node].teleport = landing.or(Some(node)));
    }
    for (goal, _, doused) in &added {
        let lamps =
            added.iter().filter(|it| it.1.when == When::GONE && doused.contains(&it.1.source));
        graph.goals[*goal].implies = lamps.map(|it| it.0).collect();
    }
}

/// What sets off an action, and from which nodes.
fn approach(
    graph: &Graph,
    engine: &Engine,
    lines: &Lines,
    LevelAction { when, source, .. }: LevelAction,
) -> Option<(Act, Vec<NodeId>)> {
    let cell = grid::centre(cell_of_code(source));
    Some(match when {
        When::ENTERED if graph.is_grid => (Act::Arrive, vec![graph.node_at(cell)?]),
        When::ENTERED => {
            let is_inside = |&node: &NodeId| graph.nodes[node].areas[0] == usize::from(source);
            (Act::Arrive, (0..graph.nodes.len()).filter(is_inside).collect())
        }
        When::USED if graph.is_grid => grid::usable(graph, cell),
        When::USED => lines.get(&source)?.clone(),
        _ => {
            let thing =
                internals::sections(&internals::pack_of(engine)).0.things[usize::from(source)];
            let place = vector(thing.position);
            let index =
                internals::entities(engine).position(|it| it.pose.position == thing.position)?;
            match thing.role {
                Role::MONSTER => (Act::Subdue(index), graph.touching(engine, place)),
                Role::ITEM => (Act::Touch(place), graph.touching(engine, place)),
                _ => (Act::PutOut(place), graph.reaching(engine, place)),
            }
        }
    })
}

/// Keeps the nodes that are square in front of a switch, if there are any. Its lamps are best seen from
/// there.
fn keep_square(graph: &Graph, line: Segment, nodes: &mut Vec<NodeId>) {
    let is_square = |&node: &NodeId| {
        (graph.nodes[node].point - line.middle()).normalize_or_zero().dot(line.normal()) > 0.97
    };
    if nodes.iter().any(is_square) {
        nodes.retain(is_square);
    }
}

fn destination(engine: &Engine, target: u16) -> Vec2 {
    match internals::sections(&internals::pack_of(engine)).0.sector_map() {
        Some(sector_map) => vector(sector_map.destinations[usize::from(target)].position),
        None => grid::centre(cell_of_code(target)),
    }
}

/// A remote door's area, and its heights when it is open.
fn opened(graph: &Graph, engine: &Engine, door: u16) -> (usize, Heights) {
    let door = usize::from(door);
    let Some(sector_map) = internals::sections(&internals::pack_of(engine)).0.sector_map() else {
        return (grid::door_area(door), grid::OPEN);
    };
    let ceilings = neighbours(&sector_map, door).map(|sector| graph.heights[sector].ceiling);
    (door, Heights { ceiling: ceilings.fold(f32::MAX, f32::min) - LINTEL, ..graph.heights[door] })
}
