//! A tile grid in the manner of Wolfenstein 3D, as it is now: its walls, doors and pushwalls.
//!
//! Rays cross it by the DDA in [`dda`], and bodies by the sweep in [`collision`]. A cell is one
//! unit of length wide, and is known by its column from the west and its row from the north.

mod collision;
mod dda;
mod doors;
mod faces;
mod light;
mod occupants;
mod passable;
mod pushwalls;
mod walkable;

pub(crate) use collision::Square;
pub(crate) use dda::{CellMap, Dda};
pub(crate) use faces::{Face, FaceMap, Filling, RayHit, first_hit};
pub(crate) use light::{LevelLight, LightMap};
pub(crate) use occupants::Occupants;
pub(crate) use walkable::Walkable;

use self::doors::DoorState;
use self::pushwalls::PushwallState;
use super::active_range::ActiveRange;
use crate::codec::{Decoder, Field, Sink};
use crate::kinds;
use crate::math::{Axis, Cells, Fine, Point, Pose, Ratio, Vector, scale};
use crate::memory::{Arena, Bits, room_for};
use crate::pack::LevelSection;
use crate::pack::records::{Cell, Content, LightPatch};
use crate::probe::{Probe, Work};
use crate::senses::{Floorplan, Passage, first_obstacle};

/// How far from the player's centre a door or a wall can be used.
const USE_RANGE: Fine = Fine::lit("1.25");

/// Says whether anybody is in a square.
pub(crate) type Occupancy<'o> = &'o dyn Fn(Square) -> bool;

/// A door or a wall that the player is using.
#[derive(Clone, Copy)]
pub(crate) struct UseTarget {
    pub content: Content,
    pub cell: (u8, u8),
    /// The axis along which it is pushed, and whether that is eastward or southward.
    axis: Axis,
    is_forward: bool,
}

/// A level's cells, and the state of what moves among them.
pub(crate) struct Grid<'a> {
    level: LevelSection<'a>,
    /// Rows of `stride` cells. The last of each row is a wall that also serves as the west edge of
    /// the next, and so is anything outside the slice: a ray needs no test for leaving the map.
    cells: &'a mut [Cell],
    stride: usize,
    edge: Cell,
    doors: &'a mut [DoorState],
    sliders: &'a mut [PushwallState],
    /// The doors that are not shut.
    busy_doors: ActiveRange,
    /// How many pushwalls are moving. Mostly none is, and a tic then has none to look through.
    busy_sliders: u16,
    /// A bit for each cell that has a living monster in it.
    crowd: Bits<'a>,
    /// A bit for each of `cells` that stops no body, whatever is in it.
    passable: Bits<'a>,
    /// The patches of light, if lamps can change them.
    light: &'a mut [LightPatch],
    _kind: kinds::HasGrids,
}

impl<'a> Grid<'a> {
    pub fn memory_needed(level: &LevelSection) -> usize {
        room_for::<Cell>(level.cells.len() + usize::from(level.layout.height))
            + room_for::<DoorState>(level.doors.len())
            + room_for::<PushwallState>(level.pushwalls.len())
            + Bits::room_for(level.cells.len())
            + Bits::room_for(passable::bits_needed(level))
            + room_for::<LightPatch>(light::patches_needed(level))
    }

    pub fn new(level: LevelSection<'a>, arena: &mut Arena<'a>) -> Self {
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
        let light = arena.take(light::patches_needed(&level));
        light.iter_mut().zip(level.light).for_each(|(copy, patch)| *copy = *patch);
        Self {
            level,
            light,
            cells,
            stride,
            edge,
            doors,
            sliders,
            busy_doors: ActiveRange::EMPTY,
            busy_sliders: 0,
            crowd: Bits::new(arena, level.cells.len()),
            passable: Bits::new(arena, passable::bits_needed(&level)),
            _kind: kinds::witness(kinds::GRIDS),
        }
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

    /// The index of a cell in an array with one entry for each, row by row.
    pub fn cell_index(&self, (column, row): (u8, u8)) -> usize {
        usize::from(row) * usize::from(self.level.layout.width) + usize::from(column)
    }

    pub fn marker(&self, cell: (u8, u8), kind: u16) -> Option<u16> {
        self.level.marker(cell, kind)
    }

    /// What is in a cell. Beyond the map there is wall.
    pub fn content(&self, column: i32, row: i32) -> Content {
        self.index(column, row).map_or(self.edge, |index| self.cells[index]).content()
    }

    pub fn set(&mut self, column: i32, row: i32, content: Content) {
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

    /// The door or wall that someone at `pose` faces, if it is within reach.
    pub fn use_target(&self, pose: Pose, probe: &mut impl Probe) -> Option<UseTarget> {
        let direction = Vector::towards(pose.facing);
        let mut dda = Dda::new(self, Vector::inside(pose.position), direction, probe);
        let content = dda.advance(self, probe).content();
        let (axis, Vector { x, y }) = (dda.crossed(), dda.cell());
        let is_in_reach = dda.travelled() <= scale(USE_RANGE, direction.get(axis).abs());
        let target = UseTarget {
            content,
            cell: (x as u8, y as u8),
            axis,
            is_forward: direction.get(axis) > 0,
        };
        self.index(x, y).filter(|_| is_in_reach).map(|_| target)
    }

    /// Marks as seen each cell of the map that a ray enters, up to the first that stops it.
    #[inline(never)]
    pub fn reveal(
        &self,
        from: Point,
        direction: Vector<Ratio>,
        seen: &mut Bits,
        probe: &mut impl Probe,
    ) {
        let width = self.level.layout.width as isize;
        let column_step = if direction.x < 0 { -1 } else { 1 };
        let row_step = if direction.y < 0 { -width } else { width };
        probe.count(Work::Trace, 1);
        let mut dda = Dda::new(self, Vector::inside(from), direction, &mut ());
        let mut index = self.cell_index(from.cell());
        loop {
            probe.count(Work::Block, 1);
            seen.set(index, true);
            let cell = dda.step(self, &mut ());
            index = index.wrapping_add_signed(dda.crossed().pick(column_step, row_step));
            if !cell.is_clear() && self.passage_of(cell) != Passage::Open {
                break;
            }
        }
        // Mostly the wall has been seen before, and then it does not matter if it is off the map.
        if Bits::get(seen, index) {
            return;
        }
        let Vector { x, y } = dda.cell();
        if self.index(x, y).is_some() {
            seen.set(index, true);
        }
    }

    /// The line of sight of [`first_obstacle`], with its work counted.
    #[inline(never)]
    pub fn first_obstacle(
        &self,
        from: Point,
        to: Point,
        probe: &mut impl Probe,
    ) -> Option<(i32, i32)> {
        let obstacle = first_obstacle(self, from, to);
        let (column, row) = obstacle.unwrap_or((to.x.to_num(), to.y.to_num()));
        let steps = column.abs_diff(from.x.to_num()) + row.abs_diff(from.y.to_num());
        probe.count(Work::Trace, 1);
        probe.count(Work::Block, 1 + steps as usize);
        obstacle
    }

    #[inline]
    fn passage_of(&self, cell: Cell) -> Passage {
        match cell.content() {
            Content::Open | Content::Prop => Passage::Open,
            Content::Door(door) if self.doors[usize::from(door)].is_ajar() => Passage::Open,
            Content::Door(_) => Passage::Door,
            Content::Wall(_) | Content::Sliding(_) => Passage::Wall,
        }
    }

    /// Moves doors and pushwalls on by a tic. Neither moves into a body. Returns the place of a
    /// door that has begun to close.
    pub fn tic(&mut self, is_occupied: Occupancy, probe: &mut impl Probe) -> Option<Point> {
        self.move_pushwalls(is_occupied, probe);
        self.move_doors(is_occupied, probe)
    }

    /// The cells are not saved: the level and the pushwalls determine them.
    pub fn put_state(&self, sink: Sink) {
        self.crowd.put(sink);
        self.doors.put(sink);
        self.sliders.put(sink);
    }

    /// Reads the state into a grid that has only just been made.
    pub fn get_state(&mut self, source: &mut Decoder) -> Option<()> {
        Field::get(&mut self.crowd, source)?;
        Field::get(&mut self.doors, source)?;
        Field::get(&mut self.sliders, source)?;
        self.restore_doors()?;
        self.restore_pushwalls()
    }
}

impl Floorplan for Grid<'_> {
    #[inline]
    fn size(&self) -> (usize, usize) {
        (self.level.layout.width.into(), self.level.layout.height.into())
    }

    #[inline]
    fn passage(&self, column: u8, row: u8) -> Passage {
        self.passage_of(self.cells[usize::from(row) * self.stride + usize::from(column)])
    }
}
