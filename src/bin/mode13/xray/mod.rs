//! The X-ray: a level from above while it is played, with what the engine is doing in it.
//!
//! It is a probe. Like the overlay, it is added at presentation, and costs the modelled PC nothing.

mod guards;
mod noise;
mod rays;
#[cfg(test)]
mod tests;
mod walk;

use glam::dvec2;
use mode13::internals::{Area, pack_of, sections};
use mode13::{Engine, Vga, ViewSize};
pub use noise::{Ear, Noises};

use crate::board::watch::Watch;
use crate::board::{Board, Chalk, Plan, heading, place};
use crate::detail::has_sectors;

/// Pixels across a cell.
const SCALES: [f64; 5] = [3.0, 6.0, 12.0, 18.0, 24.0];
const LEGEND: [(Chalk, &str); 6] = [
    (rays::RAY, "rays"),
    (rays::VISITED, "cells"),
    (guards::CALM, "cone, path"),
    (noise::NOISE, "noise"),
    (walk::PARTITION, "partitions"),
    (walk::NEAREST, "leaves, in the order of the walk"),
];
const LEGEND_HEIGHT: i16 = 11;
/// The game's own view is shown at a quarter of its size.
const INSET: Area = Area { left: 238, top: 13, right: 318, bottom: 55 };

pub struct Xray {
    board: Board,
    zoom: usize,
    /// A sector map has too much for one picture, so its walk comes first and then its senses.
    is_past_the_walk: bool,
    pub noises: Noises,
}

impl Xray {
    pub fn new(engine: &Engine) -> Self {
        Self {
            board: Board::new(sections(&pack_of(engine)).2.palette),
            zoom: 2,
            is_past_the_walk: false,
            noises: Noises::default(),
        }
    }

    pub fn zoom(&mut self, is_inward: bool) {
        self.zoom =
            self.zoom.saturating_add_signed(if is_inward { 1 } else { -1 }).min(SCALES.len() - 1);
    }

    /// The next picture of this level, if it has another.
    pub fn next(self, engine: &Engine) -> Option<Self> {
        self.shows_walk(engine).then_some(Self { is_past_the_walk: true, ..self })
    }

    fn shows_walk(&self, engine: &Engine) -> bool {
        has_sectors(engine) && !self.is_past_the_walk
    }

    /// What was last drawn.
    pub fn screen(&self) -> &Vga {
        &self.board.vga
    }

    /// `shown` is what the game has on its own screen.
    pub fn draw(&mut self, engine: &mut Engine, shown: &Vga) -> &Vga {
        let (level, _, art) = sections(&pack_of(engine));
        if self.board.vga.dac() != art.palette {
            self.board = Board::new(art.palette);
        }
        let shows_walk = self.shows_walk(engine);
        let (board, view) = (&mut self.board, engine.detail().view);
        let whole =
            Area::of_view(if view.has_bar() { ViewSize::LARGEST_WITH_BAR } else { ViewSize::FULL });
        let area = Area { bottom: whole.bottom - LEGEND_HEIGHT, ..whole };
        let plan = around(engine, area, SCALES[self.zoom]);
        board.copy(shown, Area::SCREEN, Area::SCREEN);
        board.fill(whole, Chalk::PAPER);

        let (watch, _) = Watch::frame(engine);
        board.within(area, |board| {
            match level.sector_map() {
                Some(sector_map) if shows_walk => {
                    walk::draw(engine, &sector_map, &watch, plan, board);
                }
                Some(sector_map) => walk::draw_lines(engine, &sector_map, plan, board),
                None => rays::draw(engine, &watch, plan, board),
            }
            self.noises.draw(engine, plan, board);
            if !shows_walk {
                guards::draw(engine, plan, board);
            }
            let player = engine.player();
            let at = plan.pixel(place(player.position));
            board.arrow(at, at + heading(player.facing) * dvec2(12.0, 10.0), Chalk::TEXT);
            board.token(at, 1.0 + plan.scale / 5.0, Chalk::TEXT);
        });
        board.frame(INSET, Chalk::WALL);
        board.copy(shown, Area::of_view(view), INSET);
        let (legend, next) = match (level.sector_map.is_empty(), shows_walk) {
            (true, _) => (&LEGEND[..4], "close"),
            (false, true) => (&LEGEND[4..], "guards"),
            (false, false) => (&LEGEND[2..4], "close"),
        };
        draw_legend(board, Area { top: area.bottom, ..whole }, legend, next);
        &self.board.vga
    }
}

/// A plan that has the player a little behind its middle, so that more shows ahead.
fn around(engine: &Engine, area: Area, scale: f64) -> Plan {
    let player = engine.player();
    let middle = dvec2(f64::from(area.right) * 0.45, f64::from(area.bottom) / 2.0);
    let wanted = middle - heading(player.facing) * dvec2(70.0, 44.0);
    let unmoved = Plan { origin: dvec2(0.0, 0.0), scale }.pixel(place(player.position));
    Plan { origin: (wanted - unmoved).round(), scale }
}

fn draw_legend(board: &mut Board, area: Area, legend: &[(Chalk, &str)], next: &str) {
    board.fill(area, Chalk::PANEL);
    let mut left = 3;
    for &(chalk, name) in legend {
        left = board.legend(left, area.top + 2, chalk, name);
    }
    let mut left = area.right - 80;
    for (key, effect) in [("- +", "zoom"), ("X", next)] {
        left = board.text(left, area.top + 2, Chalk::GOLD, key);
        left = board.text(left + 2, area.top + 2, Chalk::QUIET, effect) + 5;
    }
}

/// The first column and row that show, and the last.
fn cells_shown(plan: Plan, area: Area) -> [glam::IVec2; 2] {
    [(area.left, area.top), (area.right, area.bottom)]
        .map(|pixel| plan.place(pixel).floor().as_ivec2())
}
