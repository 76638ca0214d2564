//! The navigation grid: points a quarter of a cell apart, and what a player who stands on each
//! would touch. None of that changes in play, so each is computed once, when it is first needed.

use std::cell::OnceCell;

use mode13::internals::records::{Action, Line, NOTHING, Role, Trigger};
use mode13::internals::{self, SectorMap};
use mode13::{Cells, Engine, Point};

/// An index into the navigation grid, row by row.
pub type NavNode = usize;

const PER_CELL: usize = 4;
/// In cells: how near it comes to a line to use it, and how far from the line's ends it aims.
const REACH: f64 = 0.85;
const MARGIN: f64 = 0.125;

#[derive(Default)]
pub struct Footprint {
    /// It is empty if a wall or a prop is in the way.
    pub sectors: Vec<usize>,
    /// The walk-over lines that the player's box touches.
    pub walk_lines: Vec<u16>,
    /// The lines within reach that are used or shot.
    pub use_lines: Vec<u16>,
}

pub struct NavGrid<'a> {
    pub sector_map: SectorMap<'a>,
    radius: Cells,
    /// The middle of each prop, and how near to it the player's can be.
    props: Vec<(Point, Cells)>,
    width: usize,
    footprints: Vec<OnceCell<Footprint>>,
}

fn floats(Point { x, y }: Point) -> [f64; 2] {
    [x.to_num(), y.to_num()]
}

/// Positive if `point` is to the right of the line from `start` to `end`.
fn side_of(point: Point, start: Point, end: Point) -> f64 {
    let ([x, y], [start_x, start_y], [end_x, end_y]) = (floats(point), floats(start), floats(end));
    (end_x - start_x) * (y - start_y) - (end_y - start_y) * (x - start_x)
}

pub fn is_in_front(point: Point, line: &Line) -> bool {
    side_of(point, line.start, line.end) > 0.0
}

pub fn crosses(from: Point, to: Point, line: &Line) -> bool {
    is_in_front(from, line) != is_in_front(to, line)
        && side_of(line.start, from, to) * side_of(line.end, from, to) <= 0.0
}

/// Where on a line to aim from `point`.
pub fn aim_point(line: &Line, point: Point) -> Point {
    let ([x, y], [east, south]) = (floats(line.start), line.direction.map(|it| it.to_num::<f64>()));
    let along = |[to_x, to_y]: [f64; 2]| (to_x - x) * east + (to_y - y) * south;
    let length = along(floats(line.end));
    let margin = MARGIN.min(length / 2.0);
    let offset = along(floats(point)).max(margin).min(length - margin);
    Point { x: Cells::from_num(x + offset * east), y: Cells::from_num(y + offset * south) }
}

fn crosses_box(line: &Line, centre: Point, radius: Cells) -> bool {
    let (xs, ys) = ([centre.x - radius, centre.x + radius], [centre.y - radius, centre.y + radius]);
    let overlaps = |[low, high]: [Cells; 2], one: Cells, other: Cells| {
        low < one.max(other) && one.min(other) < high
    };
    let corners = xs.into_iter().flat_map(|x| ys.map(|y| Point { x, y }));
    overlaps(xs, line.start.x, line.end.x)
        && overlaps(ys, line.start.y, line.end.y)
        && (1..4).contains(&corners.filter(|&corner| is_in_front(corner, line)).count())
}

impl<'a> NavGrid<'a> {
    /// `None` for a grid level.
    pub fn of(engine: &Engine<'a>) -> Option<Self> {
        let (level, rules, _) = internals::sections(&internals::pack_of(engine));
        let (sector_map, radius) = (level.sector_map()?, rules.radius);
        let present = Vec::from_iter(internals::entities(engine).map(|it| it.pose.position));
        let props = (level.things.iter())
            .filter(|thing| thing.role == Role::PROP && present.contains(&thing.position))
            .map(|thing| (thing.position, radius + Cells::from_num(thing.kind) / 64));
        let [width, height] = sector_map.header.blocks.map(|cells| usize::from(cells) * PER_CELL);
        let footprints = Vec::from_iter((0..width * height).map(|_| OnceCell::new()));
        Some(Self { sector_map, radius, props: props.collect(), width, footprints })
    }

    pub fn len(&self) -> usize {
        self.footprints.len()
    }

    pub fn line(&self, index: u16) -> &'a Line {
        &self.sector_map.lines[usize::from(index)]
    }

    /// The action of a line, if the player can activate it.
    pub fn action(&self, line: u16) -> Option<&'a Action> {
        let action = self.sector_map.actions.get(usize::from(self.line(line).action));
        action.filter(|action| action.flags & Action::NOT_PLAYER == 0)
    }

    pub fn point(&self, node: NavNode) -> Point {
        let [west, north] = self.sector_map.header.first_block.map(Cells::from_num);
        let middle = |index: usize| Cells::from_num(2 * index + 1) / (2 * PER_CELL as i32);
        Point { x: west + middle(node % self.width), y: north + middle(node / self.width) }
    }

    pub fn node(&self, point: Point) -> NavNode {
        let (Point { x, y }, first) =
            (self.sector_map.clamp(point), self.sector_map.header.first_block);
        let [column, row] = [(x, first[0]), (y, first[1])].map(|(part, first)| {
            ((part - Cells::from_num(first)) * PER_CELL as i32).to_num::<usize>()
        });
        row * self.width + column
    }

    /// The point that is a number of steps east and south of another.
    pub fn beside(&self, node: NavNode, [east, south]: [isize; 2]) -> Option<NavNode> {
        let column = (node % self.width).checked_add_signed(east).filter(|&it| it < self.width)?;
        let row = (node / self.width).checked_add_signed(south)?;
        Some(row * self.width + column).filter(|&node| node < self.len())
    }

    /// The grid's points within a number of steps of a position.
    pub fn around(&self, point: Point, steps: isize) -> impl Iterator<Item = NavNode> {
        let offsets = (-steps..=steps).flat_map(move |y| (-steps..=steps).map(move |x| [x, y]));
        offsets.filter_map(move |offset| self.beside(self.node(point), offset))
    }

    /// The lines in the cells around a point. Some come more than once.
    pub fn lines_near(&self, point: Point) -> impl Iterator<Item = u16> {
        let (column, row): (i32, i32) = (point.x.to_num(), point.y.to_num());
        (0..9)
            .flat_map(move |at| self.sector_map.lines_in(column + at % 3 - 1, row + at / 3 - 1))
            .copied()
    }

    pub fn footprint(&self, engine: &Engine, node: NavNode) -> &Footprint {
        self.footprints[node]
            .get_or_init(|| self.compute_footprint(engine, self.point(node)).unwrap_or_default())
    }

    fn compute_footprint(&self, engine: &Engine, point: Point) -> Option<Footprint> {
        let is_near =
            |&(prop, gap): &(Point, Cells)| prop.x.dist(point.x).max(prop.y.dist(point.y)) < gap;
        if self.props.iter().any(is_near) {
            return None;
        }
        let mut footprint = Footprint::default();
        footprint.sectors.extend(internals::sector_at(engine, point));
        for index in self.lines_near(point) {
            let (line, trigger) = (self.line(index), self.action(index).map(|it| it.trigger));
            if crosses_box(line, point, self.radius) {
                if line.sides[1].sector == NOTHING || line.flags & Line::BLOCKS != 0 {
                    return None;
                }
                footprint.sectors.extend(line.sides.map(|side| usize::from(side.sector)));
                footprint.walk_lines.extend(Some(index).filter(|_| trigger == Some(Trigger::WALK)));
            }
            if trigger.is_some_and(|trigger| trigger != Trigger::WALK)
                && side_of(point, line.start, line.end)
                    > crate::distance(line.start, line.end) * MARGIN
                && crate::distance(point, aim_point(line, point)) < REACH
            {
                footprint.use_lines.push(index);
            }
        }
        // Deep in a shut door, no line is near and the engine names no sector.
        if footprint.sectors.is_empty() {
            footprint.sectors.extend(self.shut_sector_at(point));
        }
        footprint.sectors.sort_unstable();
        footprint.sectors.dedup();
        Some(footprint)
    }

    /// The sector on this side of the nearest line.
    fn shut_sector_at(&self, point: Point) -> Option<usize> {
        let lines = self.lines_near(point).map(|index| self.line(index));
        let gap = |line: &&Line| crate::distance(point, aim_point(line, point)).to_bits();
        let nearest = lines.min_by_key(gap)?;
        let sector = nearest.sides[usize::from(!is_in_front(point, nearest))].sector;
        (sector != NOTHING).then_some(sector.into())
    }
}
