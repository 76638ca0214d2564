//! Draws a map, coloured by what its cells cost.

use std::collections::HashMap;
use std::path::Path;

use mode13::cli::save_png;
use mode13::internals::records::Inks;
use mode13::internals::{DrawCommand, Ink, paint, text_width};
use mode13::{Colour, HEIGHT, Palette, WIDTH};

use super::measure::Survey;
use super::plan::Place;
use super::sample::DOUBLINGS;
use crate::Failure;
use crate::pc::Cpu;

/// The picture is this many times as wide as a screen, and its key is enlarged as much.
const ZOOM: usize = 3;
const KEY_ROWS: usize = 38;
const KEY_MARGIN: usize = 6;

const BACKGROUND: u8 = 0;
const WALL: u8 = 1;
const DOOR: u8 = 2;
const WHITE: u8 = 3;
const FIRST_HEAT: u8 = 128;
const HEATS: usize = 128;

/// From cheap to dear. It brightens all the way, so it reads without colour too.
const RAMP: [[u8; 3]; 5] = [[6, 14, 38], [28, 12, 42], [50, 16, 28], [62, 36, 8], [62, 61, 34]];

pub fn save(survey: &Survey, cpu: Cpu, path: &Path) -> Result<(), Failure> {
    let (plan, speed) = (&survey.plan, cpu.speed_or_limitless());
    let (width, height) = (plan.width, plan.places.len() / plan.width);
    // Those that a cell is in, from the smallest. It takes the rate of the first that was sampled.
    let squares = |(column, row): (usize, usize)| {
        let sides = (0..=DOUBLINGS).map(|doublings| survey.spacing << doublings);
        sides.map(move |side| (side, column / side, row / side))
    };

    let mut rates = HashMap::new();
    for frame in &survey.frames {
        let own = survey.frames_a_second(frame, speed);
        for square in squares(plan.cell_of(frame.eye.position)) {
            let rate = rates.entry(square).or_insert(own);
            *rate = rate.min(own);
        }
    }
    let (slowest, fastest) = rates
        .values()
        .fold((f64::INFINITY, 0.0_f64), |(low, high), &rate| (low.min(rate), high.max(rate)));
    let heat = |rate: f64| {
        FIRST_HEAT + ((fastest - rate) / (fastest - slowest) * (HEATS - 1) as f64) as u8
    };
    let worst = plan.cell_of(survey.typical_and_worst(speed)[1].eye.position);

    let side = (ZOOM * WIDTH / width.max(height)).clamp(1, 32);
    let left = (ZOOM * WIDTH).saturating_sub(side * width) / 2;
    let mut pixels = vec![[BACKGROUND; ZOOM * WIDTH]; side * height];
    // The very widest maps lose their east edge.
    for (index, kind) in
        plan.places.iter().enumerate().filter(|(index, _)| index % width < ZOOM * WIDTH)
    {
        let place = (index % width, index / width);
        let colour = match (kind, squares(place).find_map(|square| rates.get(&square))) {
            (Place::Wall, _) => WALL,
            (Place::Void, _) => BACKGROUND,
            (Place::Open, Some(&rate)) => heat(rate),
            _ => DOOR,
        };
        for (y, row) in pixels[side * place.1..][..side].iter_mut().enumerate() {
            for (x, pixel) in row[left + side * place.0..][..side].iter_mut().enumerate() {
                let is_cross = place == worst
                    && (x.abs_diff(y) <= side / 12 || (x + y + 1).abs_diff(side) <= side / 12);
                *pixel = if is_cross { BACKGROUND } else { colour };
            }
        }
    }

    for row in &key(survey, cpu, fastest, slowest)[..KEY_ROWS] {
        pixels.extend([std::array::from_fn(|x| row[x / ZOOM]); ZOOM]);
    }
    Ok(save_png(pixels.as_flattened(), ZOOM * WIDTH, &palette(), false, path)?)
}

fn key(survey: &Survey, cpu: Cpu, fastest: f64, slowest: f64) -> Box<[[u8; WIDTH]; HEIGHT]> {
    let mut pixels = Box::new([[BACKGROUND; WIDTH]; HEIGHT]);
    for row in &mut pixels[16..24] {
        let bar = &mut row[KEY_MARGIN..WIDTH - KEY_MARGIN];
        let length = bar.len();
        (0..length).for_each(|x| bar[x] = FIRST_HEAT + (x * HEATS / length) as u8);
    }
    let cells = match survey.cells_sampled() {
        count if count < survey.open_cells => format!("{count} cells"),
        _ => "each cell".into(),
    };
    let title = format!("The slowest view from {cells}, modelled on the {}", cpu.name());
    let (fast, slow) = (format!("{fastest:.1} fps"), format!("{slowest:.1} fps, at ×"));
    let (left, right) = (KEY_MARGIN as i16, (WIDTH - KEY_MARGIN) as i16 - text_width(&slow));
    let marks = [(left, 5, &title), (left, 27, &fast), (right, 27, &slow)]
        .map(|(left, top, text)| DrawCommand::Text { left, top, ink: Ink::Text, text });
    paint(&marks, &Inks { text: WHITE, ..bytemuck::Zeroable::zeroed() }, &mut pixels);
    pixels
}

fn palette() -> Palette {
    let mut palette = Palette([Colour::BLACK; 256]);
    for (index, level) in [(WALL, 14), (DOOR, 30), (WHITE, 60)] {
        palette.0[usize::from(index)] = Colour::new(level, level, level);
    }
    let span = HEATS / (RAMP.len() - 1);
    for (heat, colour) in palette.0[FIRST_HEAT.into()..].iter_mut().enumerate() {
        let (from, to, part) = (RAMP[heat / span], RAMP[heat / span + 1], heat % span);
        let [red, green, blue] = [0, 1, 2].map(|at| {
            ((usize::from(from[at]) * (span - part) + usize::from(to[at]) * part) / span) as u8
        });
        *colour = Colour::new(red, green, blue);
    }
    palette
}
