//! A map from above, with a numbered mark at each problem and a list of the marks below it.

use std::path::Path;

use glam::{DVec2, dvec2};
use mode13::cli::{legible, start};
use mode13::import::PackBuf;
use mode13::internals::check::{MapReport, Severity, sector_at};
use mode13::internals::records::{Content, Deed, Marker, NOTHING, Role};
use mode13::internals::{LevelSection, SectorMap, entities, sections, wrap};
use mode13::{Point, Setup};

use crate::Failure;
use crate::diagram::{Canvas, Rgba, area_between, to_point, to_vector, unit_vector, width};

/// In pixels.
const WIDTH: f64 = 1024.0;
const MARGIN: f64 = 48.0;
const LARGEST_CELL: f64 = 48.0;
const ROW: f64 = 26.0;
const BADGE: f64 = 12.0;
const RING: f64 = 13.0;

const FONT_SCALE: i16 = 2;

const BACKGROUND: Rgba = Rgba::BACKGROUND;
const TEXT: Rgba = Rgba::new(60, 60, 60);
const REACHED: Rgba = Rgba::new(11, 20, 30);
const UNREACHED: Rgba = Rgba::new(9, 9, 10);
const WALL: Rgba = Rgba::new(33, 35, 38);
const STEP: Rgba = Rgba::new(20, 26, 33);
const DOOR: Rgba = Rgba::new(40, 27, 15);
const PUSHWALL: Rgba = Rgba::new(45, 28, 53);
const KEY: Rgba = Rgba::new(62, 56, 16);
const EXIT: Rgba = Rgba::new(20, 56, 22);
const START: Rgba = Rgba::new(28, 56, 63);
const MONSTER: Rgba = Rgba::new(50, 26, 30);
const PROP: Rgba = Rgba::new(24, 27, 30);
const WARNING: Rgba = Rgba::new(63, 37, 5);
const ERROR: Rgba = Rgba::new(58, 8, 8);
const PALETTE: [Rgba; 15] = [
    BACKGROUND, TEXT, REACHED, UNREACHED, WALL, STEP, DOOR, PUSHWALL, KEY, EXIT, START, MONSTER,
    PROP, WARNING, ERROR,
];

const MOST_LISTED: usize = 12;
const LEGEND: [(Rgba, &str); 8] = [
    (REACHED, "in reach"),
    (START, "start"),
    (EXIT, "exit"),
    (KEY, "key, lock"),
    (DOOR, "door, switch"),
    (PUSHWALL, "pushwall"),
    (MONSTER, "monster"),
    (PROP, "prop"),
];

struct Chart {
    canvas: Canvas,
    /// The corners of the map, in cells.
    bounds: [DVec2; 2],
    /// The pixel of the first of them.
    corner: DVec2,
    /// Pixels across a cell.
    scale: f64,
}

/// `first` is the number of the map's first problem.
pub fn save(report: &MapReport, pack: &PackBuf, first: usize, path: &Path) -> Result<(), Failure> {
    let level = sections(&pack.pack()).0;
    let marks = Vec::from_iter((first..).zip(&report.problems).filter_map(|(number, problem)| {
        let colour = if problem.severity == Severity::Error { ERROR } else { WARNING };
        problem.mark.as_ref().map(|(cause, point)| (number, colour, cause.as_str(), *point))
    }));
    let mut rows = Vec::new();
    for &(number, colour, cause, _) in marks.iter().take(MOST_LISTED) {
        let lines = wrap(cause, (WIDTH - 3.0 * MARGIN) as i16 / FONT_SCALE).enumerate();
        rows.extend(lines.map(|(index, line)| ((index == 0).then_some((number, colour)), line)));
    }
    rows.extend((marks.len() > MOST_LISTED).then_some((None, "The printed list has the rest.")));

    let bounds = match level.sector_map() {
        Some(sector_map) => {
            let ends = sector_map.lines.iter().flat_map(|line| [line.start, line.end]);
            let positions = ends.chain(marks.iter().map(|mark| mark.3)).map(to_vector);
            positions.fold([DVec2::MAX, DVec2::MIN], |[low, high], it| [low.min(it), high.max(it)])
        }
        None => [DVec2::ZERO, dvec2(level.layout.width.into(), level.layout.height.into())],
    };
    let size = bounds[1] - bounds[0];
    let scale = ((WIDTH - 2.0 * MARGIN) / size.max_element()).min(LARGEST_CELL);
    let scale = if level.sector_map().is_some() { scale } else { scale.floor() };
    let corner = dvec2((WIDTH - size.x * scale) / 2.0, MARGIN + ROW).round();
    let foot = (corner.y + size.y * scale + MARGIN).round();
    let height = foot + ROW * (rows.len() + 2) as f64;
    let canvas = Canvas::image(WIDTH as i16, height as i16, PALETTE);
    let mut chart = Chart { canvas, bounds, corner, scale };

    chart.text(dvec2(MARGIN, ROW), TEXT, &legible(&report.name));
    match level.sector_map() {
        Some(sector_map) => chart.sectors(&sector_map, &report.reached),
        None => chart.grid(&level, &report.reached),
    }
    chart.things(pack, !report.reached.is_empty());
    chart.marks(marks.iter().map(|&(number, colour, _, point)| (number, colour, point)));
    let mut left = MARGIN;
    for (colour, meaning) in LEGEND {
        chart.canvas.square(dvec2(left + 7.0, foot), 14.0, colour);
        chart.text(dvec2(left + 20.0, foot), TEXT, meaning);
        left += text_width(meaning) + 36.0;
    }
    for (index, (badge, line)) in rows.into_iter().enumerate() {
        let middle = foot + ROW * (index as f64 + 1.5);
        if let Some((number, colour)) = badge {
            chart.badge(dvec2(MARGIN + 7.0, middle), number, colour);
        }
        chart.text(dvec2(MARGIN + 32.0, middle), TEXT, line);
    }
    chart.canvas.save(path)
}

fn text_width(text: &str) -> f64 {
    f64::from((width(text) + 1) * FONT_SCALE)
}

fn floor(reached: &[bool], index: usize) -> Rgba {
    if reached.get(index) == Some(&true) { REACHED } else { UNREACHED }
}

impl Chart {
    fn pixel(&self, point: Point) -> DVec2 {
        self.corner + (to_vector(point) - self.bounds[0]) * self.scale
    }

    /// Writes a line of text. `from` is the middle of its left end.
    fn text(&mut self, from: DVec2, colour: Rgba, text: &str) {
        let corner = from.round() - dvec2(0.0, 7.0);
        self.canvas.scaled_text(corner.x as i16, corner.y as i16, FONT_SCALE, colour, text);
    }

    fn grid(&mut self, level: &LevelSection, reached: &[bool]) {
        let width = usize::from(level.layout.width);
        let side = if self.scale >= 8.0 { self.scale - 1.0 } else { self.scale };
        let mut fill = |column: u8, row: u8, colour| {
            let low = self.corner + dvec2(column.into(), row.into()) * self.scale;
            self.canvas.fill(area_between(low, low + side), colour);
        };
        for (index, cell) in level.cells.iter().enumerate() {
            let colour = match cell.content() {
                // A wall is reached if it can be walked through.
                Content::Wall(_) if reached.get(index) == Some(&true) => REACHED,
                Content::Wall(_) | Content::Sliding(_) => WALL,
                Content::Door(door) if level.doors[usize::from(door)].lock != 0 => KEY,
                Content::Door(_) => DOOR,
                Content::Open | Content::Prop => floor(reached, index),
            };
            fill((index % width) as u8, (index / width) as u8, colour);
        }
        level.pushwalls.iter().for_each(|wall| fill(wall.column, wall.row, PUSHWALL));
        let exits =
            level.markers.iter().filter(|it| matches!(it.kind, Marker::LEVER | Marker::GOAL));
        exits.for_each(|exit| fill(exit.column, exit.row, EXIT));
    }

    fn sectors(&mut self, sector_map: &SectorMap, reached: &[bool]) {
        let (corner, scale, [low, high]) = (self.corner, self.scale, self.bounds);
        self.canvas.shade(corner, corner + (high - low) * scale, |pixel| {
            let sector = sector_at(sector_map, to_point(low + (pixel - corner) / scale))?;
            Some(floor(reached, sector))
        });
        let lines = sector_map.lines.iter().map(|line| {
            let (thickness, colour) = match sector_map.actions.get(usize::from(line.action)) {
                Some(action) if matches!(action.deed, Deed::EXIT | Deed::SECRET_EXIT) => (5, EXIT),
                Some(action) if action.lock != 0 => (4, KEY),
                Some(_) => (3, DOOR),
                None if line.sides[1].sector == NOTHING => (2, WALL),
                None => (1, STEP),
            };
            (thickness, colour, line)
        });
        let mut lines = Vec::from_iter(lines);
        lines.sort_by_key(|&(thickness, ..)| thickness);
        for (thickness, colour, line) in lines {
            self.canvas.thick_line(
                self.pixel(line.start),
                self.pixel(line.end),
                thickness.into(),
                colour,
            );
        }
    }

    fn things(&mut self, pack: &PackBuf, has_start: bool) {
        let (level, radius) = (sections(&pack.pack()).0, (self.scale * 0.28).max(2.0));
        for thing in level.things {
            match thing.role {
                Role::MONSTER => {
                    self.canvas.annulus(self.pixel(thing.position), 0.0..radius, MONSTER);
                }
                Role::PROP => {
                    self.canvas.square(self.pixel(thing.position), 2.0 * radius, PROP);
                }
                _ => {}
            }
        }
        let (mut memory, radius) = (Vec::new(), radius.max(5.0));
        let engine = start(pack.pack(), &mut memory, Setup::default());
        for key in entities(&engine).filter(|it| it.item.is_some_and(|item| item.keys != 0)) {
            self.canvas.annulus(self.pixel(key.pose.position), 0.0..radius, KEY);
        }
        if has_start {
            let centre = self.pixel(level.layout.start);
            self.canvas.annulus(centre, 0.0..radius, START);
            let tip = centre + unit_vector(level.layout.facing) * 2.0 * radius;
            self.canvas.thick_line(centre, tip, 3.0, START);
        }
    }

    /// Circles each problem's position, and puts its number on the side that is furthest from the
    /// other marks.
    fn marks(&mut self, marks: impl Iterator<Item = (usize, Rgba, Point)>) {
        let marks =
            Vec::from_iter(marks.map(|(number, colour, it)| (number, colour, self.pixel(it))));
        let (mut taken, mut badges) = (Vec::from_iter(marks.iter().map(|it| it.2)), Vec::new());
        let ring = RING.max(self.scale * 0.4);
        for (number, colour, centre) in marks {
            let clearance = |at: DVec2| {
                taken.iter().fold(ring + BADGE, |least, it| at.distance(*it).min(least))
            };
            let directions =
                (0..8).map(|eighth| DVec2::from_angle(f64::from(eighth) * -45_f64.to_radians()));
            let positions = directions.map(|direction| centre + direction * (ring + BADGE + 4.0));
            let beside =
                positions.max_by(|&one, &other| clearance(one).total_cmp(&clearance(other)));
            self.canvas.annulus(centre, ring - 4.0..ring + 1.0, BACKGROUND);
            self.canvas.annulus(centre, ring - 3.0..ring, colour);
            if let Some(beside) = beside {
                self.canvas.thick_line(centre.move_towards(beside, ring), beside, 3.0, colour);
                taken.push(beside);
                badges.push((beside, number, colour));
            }
        }
        badges.into_iter().for_each(|(centre, number, colour)| self.badge(centre, number, colour));
    }

    fn badge(&mut self, centre: DVec2, number: usize, colour: Rgba) {
        let text = number.to_string();
        let half = text_width(&text) / 2.0;
        self.canvas.annulus(centre, 0.0..BADGE.max(half + 4.0), colour);
        let text_colour = if colour == ERROR { TEXT } else { BACKGROUND };
        self.text(centre - dvec2(half, 0.0), text_colour, &text);
    }
}
