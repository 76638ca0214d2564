//! A heat map of a level's modelled frame rate.

use std::collections::HashMap;
use std::path::Path;

use glam::dvec2;
use mode13::internals::Area;

use super::measure::LevelProfile;
use super::occupancy::Occupancy;
use super::sample::DOUBLINGS;
use crate::Failure;
use crate::diagram::{Canvas, Rgba, width};
use crate::pc::Cpu;

/// In pixels.
const WIDTH: usize = 960;
/// The legend is laid out in pixels of the font, which are this many pixels a side.
const FONT_SCALE: i16 = 3;
const LEGEND_HEIGHT: i16 = 38;
const LEGEND_LEFT: i16 = 6;
const LEGEND_RIGHT: i16 = WIDTH as i16 / FONT_SCALE - LEGEND_LEFT;

const WALL: Rgba = Rgba::new(14, 14, 14);
const DOOR: Rgba = Rgba::new(30, 30, 30);
const TEXT: Rgba = Rgba::new(60, 60, 60);
/// The number of colours on the scale.
const HEATS: usize = 128;

/// From fast to slow. It brightens all the way, so it reads without colour too.
const RAMP: [[u8; 3]; 5] = [[6, 14, 38], [28, 12, 42], [50, 16, 28], [62, 36, 8], [62, 61, 34]];

pub fn save(profile: &LevelProfile, cpu: Cpu, path: &Path) -> Result<(), Failure> {
    let grid = &profile.grid;
    let speed = cpu.speed_or_limitless();
    let (columns, rows) = (grid.width, grid.cells.len() / grid.width);
    // The squares that contain a cell, from the smallest. A cell takes the rate of the first that
    // was sampled.
    let squares = |(column, row): (usize, usize)| {
        let sides = (0..=DOUBLINGS).map(|doublings| profile.spacing << doublings);
        sides.map(move |side| (side, column / side, row / side))
    };

    let mut rates = HashMap::new();
    for frame in &profile.frames {
        let own = profile.frames_a_second(frame, speed);
        for square in squares(grid.cell_of(frame.eye.position)) {
            let rate = rates.entry(square).or_insert(own);
            *rate = rate.min(own);
        }
    }
    let (slowest, fastest) = rates
        .values()
        .fold((f64::INFINITY, 0.0_f64), |(low, high), &rate| (low.min(rate), high.max(rate)));
    let heat_of =
        |rate: f64| heat(((fastest - rate) / (fastest - slowest) * (HEATS - 1) as f64) as usize);
    let worst = grid.cell_of(profile.typical_and_worst(speed)[1].eye.position);

    let side = (WIDTH / columns.max(rows)).clamp(1, 32);
    let left = WIDTH.saturating_sub(side * columns) / 2;
    let map_height = (side * rows) as i16;
    // The scale is the upper half of the palette.
    let mut palette = vec![Rgba::BLACK, WALL, DOOR, TEXT];
    palette.resize(256 - HEATS, Rgba::BLACK);
    palette.extend((0..HEATS).map(heat));
    let mut canvas = Canvas::image(WIDTH as i16, map_height + LEGEND_HEIGHT * FONT_SCALE, palette);
    // The very widest maps are clipped at their east edge.
    for (index, occupancy) in grid.cells.iter().enumerate() {
        let cell = (index % columns, index / columns);
        let colour = match (occupancy, squares(cell).find_map(|square| rates.get(&square))) {
            (Occupancy::Void, _) => continue,
            (Occupancy::Wall, _) => WALL,
            (Occupancy::Open, Some(&rate)) => heat_of(rate),
            _ => DOOR,
        };
        let corner = dvec2((left + side * cell.0) as f64, (side * cell.1) as f64);
        canvas.shade(corner, corner + side as f64, |pixel| {
            let [x, y] = (pixel - corner).to_array().map(|offset| offset as usize);
            let is_cross =
                cell == worst && x.abs_diff(y).min((x + y + 1).abs_diff(side)) <= side / 12;
            (!is_cross).then_some(colour)
        });
    }

    let cells = match profile.cells_sampled() {
        count if count < profile.open_cells => format!("{count} cells"),
        _ => "each cell".into(),
    };
    let title = format!("The slowest view from {cells}, modelled on the {}", cpu.name());
    draw_legend(&mut canvas, map_height, &title, fastest, slowest);
    canvas.save(path)
}

fn draw_legend(canvas: &mut Canvas, top: i16, title: &str, fastest: f64, slowest: f64) {
    for (step, x) in (LEGEND_LEFT..LEGEND_RIGHT).enumerate() {
        let area = Area::sized(x * FONT_SCALE, top + 16 * FONT_SCALE, FONT_SCALE, 8 * FONT_SCALE);
        canvas.fill(area, heat(step * HEATS / (LEGEND_RIGHT - LEGEND_LEFT) as usize));
    }
    let fast = format!("{fastest:.1} fps");
    let slow = format!("{slowest:.1} fps, at ×");
    let slow_left = LEGEND_RIGHT - width(&slow) - 1;
    for (x, y, text) in [(LEGEND_LEFT, 5, title), (LEGEND_LEFT, 27, &fast), (slow_left, 27, &slow)]
    {
        canvas.scaled_text(x * FONT_SCALE, top + y * FONT_SCALE, FONT_SCALE, TEXT, text);
    }
}

/// A colour of the scale, by linear interpolation of [`RAMP`]. `step` is below [`HEATS`].
fn heat(step: usize) -> Rgba {
    let span = HEATS / (RAMP.len() - 1);
    let (from, to, part) = (RAMP[step / span], RAMP[step / span + 1], step % span);
    let [red, green, blue] = [0, 1, 2].map(|at| {
        ((usize::from(from[at]) * (span - part) + usize::from(to[at]) * part) / span) as u8
    });
    Rgba::new(red, green, blue)
}
