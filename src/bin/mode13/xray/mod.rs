//! The X-ray: a level from above while it is played, with what the engine is doing in it.
//!
//! It is a probe. Like the overlay, it is added at presentation, and costs the modelled PC nothing.

mod bsp;
mod guards;
mod noise;
mod rays;
#[cfg(test)]
mod tests;

use glam::dvec2;
use mode13::internals::{Area, pack_of, sections};
use mode13::{Engine, Vga, ViewSize};
pub use noise::{NoiseProbe, Noises};

use crate::detail::has_sectors;
use crate::diagram::trace::RenderTrace;
use crate::diagram::{Canvas, MapView, Rgba, to_vector, unit_vector};

/// Pixels across a cell.
const SCALES: [f64; 5] = [3.0, 6.0, 12.0, 18.0, 24.0];
const LEGEND: [(Rgba, &str); 6] = [
    (rays::RAY, "rays"),
    (rays::VISITED, "cells"),
    (guards::CALM, "cone, path"),
    (noise::NOISE, "noise"),
    (bsp::PARTITION, "partitions"),
    (bsp::NEAREST, "leaves, in the order of the walk"),
];
const LEGEND_HEIGHT: i16 = 11;
/// The game's own view is shown at a quarter of its size.
const INSET: Area = Area { left: 238, top: 13, right: 318, bottom: 55 };

pub struct Xray {
    canvas: Canvas,
    screen: Box<Vga>,
    zoom: usize,
    /// A sector map has two pages: first the BSP traversal, and then the guards' senses.
    shows_senses: bool,
    pub noises: Noises,
}

impl Xray {
    pub fn new(engine: &Engine) -> Self {
        Self {
            canvas: Canvas::screen(sections(&pack_of(engine)).2.palette),
            screen: Box::default(),
            zoom: 2,
            shows_senses: false,
            noises: Noises::default(),
        }
    }

    pub fn zoom(&mut self, is_inward: bool) {
        self.zoom =
            self.zoom.saturating_add_signed(if is_inward { 1 } else { -1 }).min(SCALES.len() - 1);
    }

    /// The next page for this level, if it has another.
    pub fn next(self, engine: &Engine) -> Option<Self> {
        self.shows_traversal(engine).then_some(Self { shows_senses: true, ..self })
    }

    fn shows_traversal(&self, engine: &Engine) -> bool {
        has_sectors(engine) && !self.shows_senses
    }

    /// What was last drawn.
    pub fn screen(&self) -> &Vga {
        &self.screen
    }

    /// `shown` is what the game has on its own screen.
    pub fn draw(&mut self, engine: &mut Engine, shown: &Vga) -> &Vga {
        let (level, _, art) = sections(&pack_of(engine));
        if self.canvas.palette() != art.palette {
            self.canvas = Canvas::screen(art.palette);
        }
        let shows_traversal = self.shows_traversal(engine);
        let canvas = &mut self.canvas;
        let view = engine.detail().view;
        let whole =
            Area::of_view(if view.has_bar() { ViewSize::LARGEST_WITH_BAR } else { ViewSize::FULL });
        let area = Area { bottom: whole.bottom - LEGEND_HEIGHT, ..whole };
        let map_view = around(engine, area, SCALES[self.zoom]);
        canvas.blit(shown, Area::SCREEN, Area::SCREEN);
        canvas.fill(whole, Rgba::BACKGROUND);

        let (trace, _) = RenderTrace::record(engine);
        canvas.clipped(area, |canvas| {
            match level.sector_map() {
                Some(sector_map) if shows_traversal => {
                    bsp::draw(engine, &sector_map, &trace, map_view, canvas);
                }
                Some(sector_map) => bsp::draw_lines(engine, &sector_map, map_view, canvas),
                None => rays::draw(engine, &trace, map_view, canvas),
            }
            self.noises.draw(engine, map_view, canvas);
            if !shows_traversal {
                guards::draw(engine, map_view, canvas);
            }
            let player = engine.player();
            let at = map_view.pixel(to_vector(player.position));
            canvas.arrow(at, at + unit_vector(player.facing) * dvec2(12.0, 10.0), Rgba::TEXT);
            canvas.marker(at, 1.0 + map_view.scale / 5.0, Rgba::TEXT);
        });
        canvas.outline(INSET, Rgba::WALL);
        canvas.blit(shown, Area::of_view(view), INSET);
        let (legend, next) = match (level.sector_map.is_empty(), shows_traversal) {
            (true, _) => (&LEGEND[..4], "close"),
            (false, true) => (&LEGEND[4..], "guards"),
            (false, false) => (&LEGEND[2..4], "close"),
        };
        draw_legend(canvas, Area { top: area.bottom, ..whole }, legend, next);
        self.screen = canvas.to_vga();
        &self.screen
    }
}

/// A view that has the player a little behind its centre, so that more shows ahead.
fn around(engine: &Engine, area: Area, scale: f64) -> MapView {
    let player = engine.player();
    let middle = dvec2(f64::from(area.right) * 0.45, f64::from(area.bottom) / 2.0);
    let wanted = middle - unit_vector(player.facing) * dvec2(70.0, 44.0);
    let unmoved = MapView { origin: dvec2(0.0, 0.0), scale }.pixel(to_vector(player.position));
    MapView { origin: (wanted - unmoved).round(), scale }
}

fn draw_legend(canvas: &mut Canvas, area: Area, legend: &[(Rgba, &str)], next: &str) {
    canvas.fill(area, Rgba::PANEL);
    let mut left = 3;
    for &(colour, name) in legend {
        left = canvas.legend(left, area.top + 2, colour, name);
    }
    let mut left = area.right - 80;
    for (key, effect) in [("- +", "zoom"), ("X", next)] {
        left = canvas.text(left, area.top + 2, Rgba::GOLD, key);
        left = canvas.text(left + 2, area.top + 2, Rgba::MUTED, effect) + 5;
    }
}

/// The first column and row that show, and the last.
fn cells_shown(map_view: MapView, area: Area) -> [glam::IVec2; 2] {
    [(area.left, area.top), (area.right, area.bottom)]
        .map(|pixel| map_view.position_at(pixel).floor().as_ivec2())
}
