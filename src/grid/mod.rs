//! The tile grid as it is now: walls, doors and pushwalls, and the questions asked of them.

mod doors;
mod faces;
mod movement;
mod pushwalls;
mod walk;

pub(crate) use faces::{Face, Sighting};
pub(crate) use movement::Square;

use self::doors::DoorState;
use self::pushwalls::Slider;
use self::walk::Walk;
use crate::math::{Angle, Cells, Fine, Point, Vector};
use crate::memory::{Arena, room_for};
use crate::pack::Level;
use crate::pack::records::{Cell, Content};
use crate::probe::Probe;

/// How far from the player's centre a door or a wall can be worked.
const REACH: Fine = Fine::lit("1.25");

/// A level's cells, and the state of what moves among them.
pub(crate) struct Grid<'a> {
    level: Level<'a>,
    /// Rows of `stride` cells. The last of each row is a wall that also serves as the west edge of
    /// the next, and so is anything outside the slice: a ray needs no test for leaving the map.
    cells: &'a mut [Cell],
    stride: usize,
    edge: Cell,
    doors: &'a mut [DoorState],
    sliders: &'a mut [Slider],
    /// How many doors are not shut, and how many pushwalls are moving. Mostly none are, and a tic
    /// then has nothing to look through.
    busy_doors: u16,
    busy_sliders: u16,
}

impl<'a> Grid<'a> {
    pub fn memory_needed(level: &Level) -> usize {
        room_for::<Cell>(level.cells.len() + usize::from(level.layout.height))
            + room_for::<DoorState>(level.doors.len())
            + room_for::<Slider>(level.pushwalls.len())
    }

    pub fn new(level: Level<'a>, arena: &mut Arena<'a>) -> Self {
        let width = usize::from(level.layout.width);
        let stride = width + 1;
        let edge = Cell::new(Content::Wall(level.layout.edge_wall));
        let cells = arena.take(stride * usize::from(level.layout.height));
        for (row, source) in cells.chunks_exact_mut(stride).zip(level.cells.chunks_exact(width)) {
            row[..width].copy_from_slice(source);
            row[width] = edge;
        }
        let doors = arena.take(level.doors.len());
        let sliders = arena.take(level.pushwalls.len());
        Self { level, cells, stride, edge, doors, sliders, busy_doors: 0, busy_sliders: 0 }
    }

    pub fn contains(&self, point: Point) -> bool {
        self.index(point.x.to_num(), point.y.to_num()).is_some()
    }

    /// The point of the map that is nearest to `point`.
    pub fn clamp(&self, point: Point) -> Point {
        let within =
            |part: Cells, side| part.clamp(Cells::ZERO, Cells::from_num(side) - Cells::DELTA);
        let layout = self.level.layout;
        Point { x: within(point.x, layout.width), y: within(point.y, layout.height) }
    }

    fn index(&self, column: i32, row: i32) -> Option<usize> {
        let layout = self.level.layout;
        let inside =
            (0..layout.width.into()).contains(&column) && (0..layout.height.into()).contains(&row);
        inside.then(|| row as usize * self.stride + column as usize)
    }

    /// What is in a cell. Beyond the map there is wall.
    pub fn content(&self, column: i32, row: i32) -> Content {
        self.index(column, row).map_or(self.edge, |index| self.cells[index]).content()
    }

    fn set(&mut self, column: i32, row: i32, content: Content) {
        if let Some(index) = self.index(column, row) {
            self.cells[index] = Cell::new(content);
        }
    }

    /// Makes the cell at `point` stop bodies, if nothing else is there.
    pub fn add_prop(&mut self, point: Point) {
        let (column, row) = (point.x.to_num(), point.y.to_num());
        if self.content(column, row) == Content::Open {
            self.set(column, row, Content::Prop);
        }
    }

    /// Works the door or pushwall that `body` faces, if one is within reach.
    pub fn operate(&mut self, body: Square, facing: Angle, probe: &mut impl Probe) {
        let direction = Vector::towards(facing);
        let mut walk = Walk::new(self, Vector::inside(body.centre), direction, probe);
        let content = walk.advance(self, probe).content();
        let axis = walk.crossed();
        if walk.travelled() > crate::math::scale(REACH, direction.get(axis).abs()) {
            return;
        }
        match content {
            Content::Door(door) => self.toggle_door(door.into(), body),
            Content::Wall(_) => self.push(walk.cell(), axis, direction.get(axis) > 0, body),
            Content::Open | Content::Prop | Content::Sliding(_) => {}
        }
    }

    /// Moves doors and pushwalls on by a tic. Neither moves into `body`.
    pub fn tic(&mut self, body: Square, probe: &mut impl Probe) {
        self.move_doors(body, probe);
        self.move_pushwalls(body, probe);
    }
}
