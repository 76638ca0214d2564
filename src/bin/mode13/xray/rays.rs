//! A grid, with the rays that the engine walked and the cells that they entered.

use std::collections::HashSet;

use glam::{DVec2, dvec2};
use mode13::Engine;
use mode13::internals::records::Content;
use mode13::internals::{content, depths, door_gaps, pack_of, sections};

use super::cells_shown;
use crate::board::watch::Watch;
use crate::board::{Board, Chalk, Plan, heading, place};

pub const RAY: Chalk = Chalk::GOLD;
pub const VISITED: Chalk = Chalk::BLUE;

/// Where each column's ray ended in the last frame, whether it was walked or not.
pub fn ends(engine: &Engine) -> Vec<DVec2> {
    let (eye, depths) = (engine.eye(), Vec::from_iter(depths(engine)));
    let (forward, half) = (heading(eye.facing), heading(engine.field_of_view().half()));
    let end = |(ray, depth): (usize, &fixed::types::I10F22)| {
        let rightward = ((2 * ray + 1) as f64 / depths.len() as f64 - 1.0) * -half.y / half.x;
        place(eye.position) + (forward + forward.perp() * rightward) * depth.to_num::<f64>()
    };
    depths.iter().enumerate().map(end).collect()
}

pub fn draw(engine: &Engine, watch: &Watch, plan: Plan, board: &mut Board) {
    let (level, [low, high]) = (sections(&pack_of(engine)).0, cells_shown(plan, board.clip));
    let (visited, gaps): (HashSet<_>, Vec<_>) =
        (watch.cells.iter().collect(), door_gaps(engine).collect());
    let is_solid = |column, row| {
        matches!(content(engine, column, row), Content::Wall(_) | Content::Sliding(_))
    };
    for row in low.y.max(0)..=high.y.min(i32::from(level.layout.height) - 1) {
        for column in low.x.max(0)..=high.x.min(i32::from(level.layout.width) - 1) {
            let corner = dvec2(column.into(), row.into());
            let area =
                if plan.scale > 3.0 { plan.cell((column, row)) } else { plan.square(corner, 1.0) };
            let chalk = match (is_solid(column, row), visited.contains(&(column, row))) {
                (true, true) => VISITED,
                (true, false) => Chalk::WALL,
                (false, true) => Chalk::NAVY,
                (false, false) => Chalk::PANEL.dim(80),
            };
            board.fill(area, chalk);
            match content(engine, column, row) {
                Content::Door(index) => {
                    let along = if level.doors[usize::from(index)].faces_east == 0 {
                        DVec2::X
                    } else {
                        DVec2::Y
                    };
                    let hinge = corner + (DVec2::ONE - along) / 2.0;
                    let gap = gaps[usize::from(index)].to_num::<f64>();
                    board.line(
                        plan.pixel(hinge + along * gap),
                        plan.pixel(hinge + along),
                        Chalk::TEXT,
                    );
                }
                Content::Prop => {
                    board.disc(plan.pixel(corner + 0.5), plan.scale / 5.0, Chalk::WALL);
                }
                _ => {}
            }
        }
    }
    // With the automap showing, there are none.
    if !watch.rays.is_empty() {
        let (eye, ends) = (plan.pixel(place(engine.eye().position)), plan.pixels(&ends(engine)));
        watch.rays.iter().for_each(|&ray| board.line(eye, ends[ray], RAY.dim(72)));
        ends.iter().for_each(|&end| board.line(end, end, RAY));
    }
}
