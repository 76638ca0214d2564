//! The navigation graph of a sector map, from the [`Knowledge`] of its lines. It has no jumps, and
//! no line that must be shot.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use mode13::internals::records::{Action, Deed, Trigger};
use mode13::{Engine, internals};

use super::{Act, Goal, Graph, NodeId, Opener, Proof};
use crate::geometry::{CELL, Heights};
use crate::sectors::knowledge::Knowledge;
use crate::sectors::nav_grid::SPACING;

/// How each line that has an action is set off, and from which nodes.
pub(super) type Lines = BTreeMap<u16, (Act, Vec<NodeId>)>;

/// `None` for a grid.
pub(super) fn graph(engine: &Engine) -> Option<(Graph, Lines)> {
    let known = Knowledge::of(engine)?;
    let nav_grid = &known.nav_grid;
    let header = nav_grid.sector_map.header;
    let origin = Vec2::from(header.first_block.map(f32::from)) * CELL + SPACING / 2.0;
    let size = IVec2::from(header.blocks.map(i32::from)) * (CELL / SPACING) as i32;
    let footprint = |place| nav_grid.footprint(engine, nav_grid.node(place));
    let mut graph = Graph::new((origin, size, SPACING), false, |place| {
        footprint(place).map(|it| (it.point, it.sectors.clone()))
    });
    graph.join(|from, to| {
        footprint(from).zip(footprint(to)).is_some_and(|(from, to)| {
            !nav_grid.is_walled_off(from, to, SPACING / 4.0)
                && !nav_grid.is_walled_off(to, from, SPACING / 4.0)
        })
    });
    graph.heights = internals::sector_states(engine).iter().map(Heights::of).collect();

    let mut lines = Lines::new();
    for (index, &node) in graph.lattice.iter().enumerate() {
        let Some((node, footprint)) = node.zip(nav_grid.footprint(engine, index)) else { continue };
        let is_wall = |&line: &u16| nav_grid.is_solid(line);
        let usable = footprint.use_lines.iter().filter(|(_, before)| !before.iter().any(is_wall));
        for &line in usable.map(|(line, _)| line).chain(&footprint.walk_lines) {
            let segment = nav_grid.segment(line);
            let is_crossed = footprint.walk_lines.contains(&line);
            let act = if is_crossed { Act::Cross(segment) } else { Act::Use(segment, CELL) };
            lines.entry(line).or_insert((act, Vec::new())).1.push(node);
        }
    }
    for (&line, approach) in &lines {
        add_line(&mut graph, engine, &known, line, approach.clone());
    }
    Some((graph, lines))
}

/// Adds a line as an exit, a teleport, an opener or a goal.
fn add_line(
    graph: &mut Graph,
    engine: &Engine,
    known: &Knowledge,
    line: u16,
    (act, nodes): (Act, Vec<NodeId>),
) {
    let Some(&action) = known.nav_grid.action(line) else { return };
    let segment = known.nav_grid.segment(line);
    let is_crossed = action.trigger == Trigger::WALK;

    let is_unlocked_by = Box::new(move |keys| action.is_unlocked_by(keys));
    if action.deed.exits() {
        let proof = Proof::Exit { is_secret: action.deed == Deed::SECRET_EXIT };
        graph.goals.insert(0, Goal { is_unlocked_by, ..Goal::new(act, proof, nodes) });
    } else if let Some(destination) = known.destination(engine, line).filter(|_| is_crossed) {
        let landing = graph.landing(engine, destination);
        for node in nodes {
            let node = &mut graph.nodes[node];
            node.teleport = landing.filter(|_| !segment.faces(node.point));
        }
    } else if let Some(effect) = known.effect(engine, line).filter(|effect| !effect.only_shuts) {
        let moves = effect.sectors.clone();
        let is_local = action.has(Action::LOCAL);
        if effect.is_temporary || is_local {
            graph.openers.push(Opener { act, nodes, moves, is_local, is_unlocked_by });
        } else {
            graph.goals.push(Goal {
                moves,
                is_unlocked_by,
                ..Goal::new(act, Proof::Line(line), nodes)
            });
        }
    }
}
