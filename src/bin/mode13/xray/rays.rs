//! A grid, with the rays that the engine cast and the cells that their DDA entered.

use std::collections::HashSet;

use glam::{DVec2, dvec2};
use mode13::Engine;
use mode13::internals::records::Content;
use mode13::internals::{content, depths, door_gaps, pack_of, sections};

use super::cells_shown;
use crate::diagram::trace::RenderTrace;
use crate::diagram::{Canvas, MapView, Rgba, to_vector, unit_vector};

pub const RAY: Rgba = Rgba::GOLD;
pub const VISITED: Rgba = Rgba::BLUE;

/// Where each column's ray ended in the last frame, whether it was cast or interpolated.
pub fn ends(engine: &Engine) -> Vec<DVec2> {
    let (eye, depths) = (engine.eye(), Vec::from_iter(depths(engine)));
    let (forward, half) = (unit_vector(eye.facing), unit_vector(engine.field_of_view().half()));
    let end = |(ray, depth): (usize, &fixed::types::I10F22)| {
        let rightward = ((2 * ray + 1) as f64 / depths.len() as f64 - 1.0) * -half.y / half.x;
        to_vector(eye.position) + (forward + forward.perp() * rightward) * depth.to_num::<f64>()
    };
    depths.iter().enumerate().map(end).collect()
}

pub fn draw(engine: &Engine, trace: &RenderTrace, view: MapView, canvas: &mut Canvas) {
    let (level, [low, high]) = (sections(&pack_of(engine)).0, cells_shown(view, canvas.clip()));
    let (visited, gaps): (HashSet<_>, Vec<_>) =
        (trace.cells.iter().collect(), door_gaps(engine).collect());
    let is_solid = |column, row| {
        matches!(content(engine, column, row), Content::Wall(_) | Content::Sliding(_))
    };
    for row in low.y.max(0)..=high.y.min(i32::from(level.layout.height) - 1) {
        for column in low.x.max(0)..=high.x.min(i32::from(level.layout.width) - 1) {
            let corner = dvec2(column.into(), row.into());
            let area =
                if view.scale > 3.0 { view.cell((column, row)) } else { view.square(corner, 1.0) };
            let colour = match (is_solid(column, row), visited.contains(&(column, row))) {
                (true, true) => VISITED,
                (true, false) => Rgba::WALL,
                (false, true) => Rgba::NAVY,
                (false, false) => Rgba::PANEL.dim(80),
            };
            canvas.fill(area, colour);
            match content(engine, column, row) {
                Content::Door(index) => {
                    let faces_east = level.doors[usize::from(index)].faces_east != 0;
                    let along = if faces_east { DVec2::Y } else { DVec2::X };
                    let hinge = corner + (DVec2::ONE - along) / 2.0;
                    let gap = gaps[usize::from(index)].to_num::<f64>();
                    let edge = view.pixel(hinge + along * gap);
                    canvas.line(edge, view.pixel(hinge + along), Rgba::TEXT);
                }
                Content::Prop => {
                    canvas.disc(view.pixel(corner + 0.5), view.scale / 5.0, Rgba::WALL);
                }
                _ => {}
            }
        }
    }
    // With the automap showing, there are none.
    if !trace.rays.is_empty() {
        let eye = view.pixel(to_vector(engine.eye().position));
        let ends = view.pixels(&ends(engine));
        trace.rays.iter().for_each(|&ray| canvas.line(eye, ends[ray], RAY.dim(72)));
        ends.iter().for_each(|&end| canvas.line(end, end, RAY));
    }
}
