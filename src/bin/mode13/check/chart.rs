//! A map from above, with a numbered mark at each problem and a list of the marks below it.

use std::path::Path;

use glam::{DVec2, dvec2};
use mode13::cli::{legible, start};
use mode13::import::PackBuf;
use mode13::internals::check::{MapReport, Severity, sector_at};
use mode13::internals::records::{Content, Deed, Marker, NOTHING, Role};
use mode13::internals::{LevelSection, SectorMap, entities, sections, wrap};
use mode13::{Point, Setup};

use super::paper::{DOT, Ink, Paper};
use crate::Failure;
use crate::board::{heading, place, point};

/// In pixels.
const WIDTH: f64 = 1024.0;
const MARGIN: f64 = 48.0;
const LARGEST_CELL: f64 = 48.0;
const ROW: f64 = 26.0;
const BADGE: f64 = 12.0;
const RING: f64 = 13.0;

const MOST_LISTED: usize = 12;
const LEGEND: [(Ink, &str); 8] = [
    (Ink::Reached, "in reach"),
    (Ink::Start, "start"),
    (Ink::Exit, "exit"),
    (Ink::Key, "key, lock"),
    (Ink::Door, "door, switch"),
    (Ink::Pushwall, "pushwall"),
    (Ink::Monster, "monster"),
    (Ink::Prop, "prop"),
];

struct Chart {
    paper: Paper,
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
        let ink = if problem.severity == Severity::Error { Ink::Error } else { Ink::Warning };
        problem.mark.as_ref().map(|(cause, point)| (number, ink, cause.as_str(), *point))
    }));
    let mut rows = Vec::new();
    for &(number, ink, cause, _) in marks.iter().take(MOST_LISTED) {
        let lines = wrap(cause, (WIDTH - 3.0 * MARGIN) as i16 / DOT as i16).enumerate();
        rows.extend(lines.map(|(index, line)| ((index == 0).then_some((number, ink)), line)));
    }
    rows.extend((marks.len() > MOST_LISTED).then_some((None, "The printed list has the rest.")));

    let bounds = match level.sector_map() {
        Some(sector_map) => {
            let ends = sector_map.lines.iter().flat_map(|line| [line.start, line.end]);
            let places = ends.chain(marks.iter().map(|mark| mark.3)).map(place);
            places.fold([DVec2::MAX, DVec2::MIN], |[low, high], it| [low.min(it), high.max(it)])
        }
        None => [DVec2::ZERO, dvec2(level.layout.width.into(), level.layout.height.into())],
    };
    let size = bounds[1] - bounds[0];
    let scale = ((WIDTH - 2.0 * MARGIN) / size.max_element()).min(LARGEST_CELL);
    let scale = if level.sector_map().is_some() { scale } else { scale.floor() };
    let corner = dvec2((WIDTH - size.x * scale) / 2.0, MARGIN + ROW).round();
    let foot = (corner.y + size.y * scale + MARGIN).round();
    let height = foot + ROW * (rows.len() + 2) as f64;
    let mut chart =
        Chart { paper: Paper::new(WIDTH as usize, height as usize), bounds, corner, scale };

    chart.paper.text(dvec2(MARGIN, ROW), Ink::Text, &legible(&report.name));
    match level.sector_map() {
        Some(sector_map) => chart.sectors(&sector_map, &report.reached),
        None => chart.grid(&level, &report.reached),
    }
    chart.things(pack, !report.reached.is_empty());
    chart.marks(marks.iter().map(|&(number, ink, _, point)| (number, ink, point)));
    let mut left = MARGIN;
    for (ink, meaning) in LEGEND {
        chart.paper.square(dvec2(left + 7.0, foot), 14.0, ink);
        chart.paper.text(dvec2(left + 20.0, foot), Ink::Text, meaning);
        left += Paper::width_of(meaning) + 36.0;
    }
    for (index, (badge, line)) in rows.into_iter().enumerate() {
        let middle = foot + ROW * (index as f64 + 1.5);
        badge.inspect(|&(number, ink)| chart.badge(dvec2(MARGIN + 7.0, middle), number, ink));
        chart.paper.text(dvec2(MARGIN + 32.0, middle), Ink::Text, line);
    }
    chart.paper.save(path)
}

fn floor(reached: &[bool], index: usize) -> Ink {
    if reached.get(index) == Some(&true) { Ink::Reached } else { Ink::Unreached }
}

impl Chart {
    fn pixel(&self, point: Point) -> DVec2 {
        self.corner + (place(point) - self.bounds[0]) * self.scale
    }

    fn grid(&mut self, level: &LevelSection, reached: &[bool]) {
        let width = usize::from(level.layout.width);
        let side = if self.scale >= 8.0 { self.scale - 1.0 } else { self.scale };
        let mut fill = |column: u8, row: u8, ink| {
            let low = self.corner + dvec2(column.into(), row.into()) * self.scale;
            self.paper.paint(low, low + side, |_| Some(ink));
        };
        for (index, cell) in level.cells.iter().enumerate() {
            let ink = match cell.content() {
                Content::Wall(_) | Content::Sliding(_) => Ink::Wall,
                Content::Door(door) if level.doors[usize::from(door)].lock != 0 => Ink::Key,
                Content::Door(_) => Ink::Door,
                Content::Open | Content::Prop => floor(reached, index),
            };
            fill((index % width) as u8, (index / width) as u8, ink);
        }
        level.pushwalls.iter().for_each(|wall| fill(wall.column, wall.row, Ink::Pushwall));
        let exits =
            level.markers.iter().filter(|it| matches!(it.kind, Marker::LEVER | Marker::GOAL));
        exits.for_each(|exit| fill(exit.column, exit.row, Ink::Exit));
    }

    fn sectors(&mut self, sector_map: &SectorMap, reached: &[bool]) {
        let (corner, scale, [low, high]) = (self.corner, self.scale, self.bounds);
        self.paper.paint(corner, corner + (high - low) * scale, |pixel| {
            let sector = sector_at(sector_map, point(low + (pixel - corner) / scale))?;
            Some(floor(reached, sector))
        });
        let lines = sector_map.lines.iter().map(|line| {
            let (thickness, ink) = match sector_map.actions.get(usize::from(line.action)) {
                Some(action) if matches!(action.deed, Deed::EXIT | Deed::SECRET_EXIT) => {
                    (5, Ink::Exit)
                }
                Some(action) if action.lock != 0 => (4, Ink::Key),
                Some(_) => (3, Ink::Door),
                None if line.sides[1].sector == NOTHING => (2, Ink::Wall),
                None => (1, Ink::Step),
            };
            (thickness, ink, line)
        });
        let mut lines = Vec::from_iter(lines);
        lines.sort_by_key(|&(thickness, ..)| thickness);
        for (thickness, ink, line) in lines {
            self.paper.line(self.pixel(line.start), self.pixel(line.end), thickness.into(), ink);
        }
    }

    fn things(&mut self, pack: &PackBuf, has_start: bool) {
        let (level, radius) = (sections(&pack.pack()).0, (self.scale * 0.28).max(2.0));
        for thing in level.things {
            match thing.role {
                Role::MONSTER => self.paper.disc(self.pixel(thing.position), radius, Ink::Monster),
                Role::PROP => {
                    self.paper.square(self.pixel(thing.position), 2.0 * radius, Ink::Prop);
                }
                _ => {}
            }
        }
        let (mut memory, radius) = (Vec::new(), radius.max(5.0));
        let engine = start(pack.pack(), &mut memory, Setup::default());
        for key in entities(&engine).filter(|it| it.item.is_some_and(|item| item.keys != 0)) {
            self.paper.disc(self.pixel(key.pose.position), radius, Ink::Key);
        }
        if has_start {
            let centre = self.pixel(level.layout.start);
            self.paper.disc(centre, radius, Ink::Start);
            let tip = centre + heading(level.layout.facing) * 2.0 * radius;
            self.paper.line(centre, tip, 3.0, Ink::Start);
        }
    }

    /// Rings each place, and puts its number beside it where it is furthest from the others.
    fn marks(&mut self, marks: impl Iterator<Item = (usize, Ink, Point)>) {
        let marks = Vec::from_iter(marks.map(|(number, ink, it)| (number, ink, self.pixel(it))));
        let (mut taken, mut badges) = (Vec::from_iter(marks.iter().map(|it| it.2)), Vec::new());
        let ring = RING.max(self.scale * 0.4);
        for (number, ink, centre) in marks {
            let room = |at: DVec2| {
                taken.iter().fold(ring + BADGE, |least, it| at.distance(*it).min(least))
            };
            let ways =
                (0..8).map(|eighth| DVec2::from_angle(f64::from(eighth) * -45_f64.to_radians()));
            let places = ways.map(|way| centre + way * (ring + BADGE + 4.0));
            let beside = places.max_by(|&one, &other| room(one).total_cmp(&room(other)));
            self.paper.ring(centre, ring - 4.0..ring + 1.0, Ink::Paper);
            self.paper.ring(centre, ring - 3.0..ring, ink);
            if let Some(beside) = beside {
                self.paper.line(centre.move_towards(beside, ring), beside, 3.0, ink);
                taken.push(beside);
                badges.push((beside, number, ink));
            }
        }
        badges.into_iter().for_each(|(centre, number, ink)| self.badge(centre, number, ink));
    }

    fn badge(&mut self, centre: DVec2, number: usize, ink: Ink) {
        let text = number.to_string();
        let half = Paper::width_of(&text) / 2.0;
        self.paper.disc(centre, BADGE.max(half + 4.0), ink);
        let pen = if ink == Ink::Error { Ink::Text } else { Ink::Paper };
        self.paper.text(centre - dvec2(half, 0.0), pen, &text);
    }
}
