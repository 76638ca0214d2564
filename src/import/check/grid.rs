//! Floods a grid from its start. A locked door waits until its key has been found.
//!
//! A pushwall gives way if there is room behind it, and then is in the way again:
//!
//! ```text
//!   ###.##        ###.##
//!   .?....   →    ...?..     the opening to the north is blocked, and so is the passage
//!   ######        ######
//! ```

use std::collections::VecDeque;

use super::findings::noun;
use super::goals::{self, EVERY_SKILL, Goal, Prize, Tour};
use super::{Findings, Severity, Spot};
use crate::math::Point;
use crate::pack::Pack;
use crate::pack::records::{Content, Marker, Role};

/// East, south, west and north.
const WAYS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Square {
    Open,
    Prop,
    Wall,
    Pushwall,
    /// With the keys that it needs.
    Door(u8),
}

struct Grid<'a> {
    pack: &'a Pack<'a>,
    width: usize,
    /// With no props, which come by skill.
    squares: Vec<Square>,
}

/// Gives the cells that the player can get to.
pub(super) fn check(pack: &Pack, start: Option<Point>, findings: &mut Findings) -> Vec<bool> {
    let (grid, level) = (Grid::new(pack), pack.level);
    let spot = |(column, row)| Spot::Cell(column, row);
    for thing in level.things {
        if grid.squares[grid.index(thing.position.cell())] == Square::Wall {
            let cause = format!("{} is inside a wall", noun(thing));
            findings.add(Severity::Error, spot(thing.position.cell()), cause);
        }
    }

    let marker = |marker: &Marker| {
        let is_exit = matches!(marker.kind, Marker::LEVER | Marker::GOAL);
        // The engine never comes upon one that is off the map, so a pack may have such.
        let is_on_map = u16::from(marker.column) < level.layout.width
            && u16::from(marker.row) < level.layout.height;
        (is_exit && is_on_map).then_some((Prize::Exit, (marker.column, marker.row), EVERY_SKILL))
    };
    let locked = level.doors.iter().filter(|door| door.lock != 0);
    let things = level.things.iter();
    let goals = things
        .filter_map(|it| Some((Prize::of(it, pack)?, it.position.cell(), it.skills)))
        .chain(locked.map(|door| (Prize::Lock(door.lock), (door.column, door.row), EVERY_SKILL)))
        .chain(level.markers.iter().filter_map(marker));
    let (goals, homes): (Vec<_>, Vec<_>) = goals
        .map(|(prize, cell, skills)| (Goal { prize, spot: spot(cell), skills }, grid.index(cell)))
        .unzip();

    // With no place to begin, all would be out of reach.
    let Some(start) = start.map(Point::cell) else { return Vec::new() };
    if matches!(grid.squares[grid.index(start)], Square::Wall | Square::Pushwall) {
        findings.add(Severity::Error, spot(start), "the start is inside a wall");
        return Vec::new();
    }
    let mut visited = Vec::new();
    let tours = std::array::from_fn(|skill| {
        grid.tour(grid.index(start), skill, &goals, &homes, &mut visited)
    });
    let [always, ever] = goals::reached(&tours);
    grid.find_leaks(&visited, ever, findings);
    goals::judge(&goals, &tours, findings);
    always
}

impl<'a> Grid<'a> {
    fn new(pack: &'a Pack) -> Self {
        let level = pack.level;
        let squares = level.cells.iter().map(|cell| match cell.content() {
            Content::Open => Square::Open,
            Content::Prop => Square::Prop,
            Content::Door(door) => Square::Door(level.doors[usize::from(door)].lock),
            Content::Wall(_) | Content::Sliding(_) => Square::Wall,
        });
        let mut grid = Self { pack, width: level.layout.width.into(), squares: squares.collect() };
        for wall in level.pushwalls {
            let cell = grid.index((wall.column, wall.row));
            grid.squares[cell] = Square::Pushwall;
        }
        grid
    }

    fn index(&self, (column, row): (u8, u8)) -> usize {
        usize::from(row) * self.width + usize::from(column)
    }

    /// The next cell in one of the [`WAYS`], if it is on the map.
    fn next(&self, cell: usize, way: usize) -> Option<usize> {
        let (east, south) = WAYS[way];
        let column = (cell % self.width).checked_add_signed(east).filter(|&it| it < self.width)?;
        let row = (cell / self.width).checked_add_signed(south)?;
        Some(row * self.width + column).filter(|&next| next < self.squares.len())
    }

    fn with_props(&self, skill: usize) -> Vec<Square> {
        let (mut squares, things) = (self.squares.clone(), self.pack.level.things.iter());
        for prop in things.filter(|it| it.role == Role::PROP && it.skills >> skill & 1 != 0) {
            if let square @ Square::Open = &mut squares[self.index(prop.position.cell())] {
                *square = Square::Prop;
            }
        }
        squares
    }

    /// `homes` has the cell of each goal. Each cell is added to `visited` as it is reached.
    fn tour(
        &self,
        start: usize,
        skill: usize,
        goals: &[Goal],
        homes: &[usize],
        visited: &mut Vec<usize>,
    ) -> Tour {
        let (squares, mut gifts) = (self.with_props(skill), vec![0; self.squares.len()]);
        for (goal, &home) in goals.iter().zip(homes).filter(|(goal, _)| goal.is_on(skill)) {
            gifts[home] |= goal.prize.keys();
        }
        let (mut reached, mut keys) = (vec![false; squares.len()], 0);
        // For each cell, a bit for each way in which it has been come up to.
        let mut tried = vec![0_u8; squares.len()];
        // A cell to stand in, and the way out of it that a pushwall blocks.
        let (mut frontier, mut locked) = (VecDeque::from([(start, None)]), Vec::new());
        let has_room = |cell: &usize| matches!(squares[*cell], Square::Open | Square::Pushwall);
        while let Some((cell, blocked)) = frontier.pop_front() {
            if !std::mem::replace(&mut reached[cell], true) {
                visited.push(cell);
            }
            if gifts[cell] & !keys != 0 {
                keys |= gifts[cell];
                let opened = locked.extract_if(.., |&mut (_, lock)| lock & !keys == 0);
                frontier.extend(opened.map(|(door, _): (usize, u8)| (door, None)));
            }
            // Nor is there a way back: that would push the same wall again, from its other side.
            for way in (0..WAYS.len()).filter(|&way| blocked.is_none_or(|it| it % 2 != way % 2)) {
                let Some(next) = self.next(cell, way).filter(|&it| tried[it] >> way & 1 == 0)
                else {
                    continue;
                };
                tried[next] |= 1 << way;
                let beyond = self.next(next, way);
                match squares[next] {
                    Square::Door(lock) if lock & !keys != 0 => locked.push((next, lock)),
                    Square::Open | Square::Door(_) => frontier.push_back((next, None)),
                    Square::Pushwall => {
                        let Some(beyond) = beyond.filter(has_room) else { continue };
                        frontier.push_back((next, Some(way)));
                        let goes_on = self.next(beyond, way).filter(has_room);
                        frontier.extend(goes_on.map(|_| (beyond, Some(way))));
                    }
                    // A lever can be worked from over a prop.
                    Square::Prop => {
                        if let Some(wall) = beyond.filter(|&it| squares[it] == Square::Wall) {
                            tried[wall] |= 1 << way;
                        }
                    }
                    Square::Wall => {}
                }
            }
        }
        let exposed = self.exposed(&reached);
        let attained = goals.iter().zip(homes).map(|(goal, &home)| {
            let is_touched = tried[home] != 0 && !matches!(squares[home], Square::Prop);
            goal.is_on(skill)
                && match goal.prize {
                    Prize::Boss => exposed[home],
                    Prize::Exit | Prize::Lock(_) => reached[home] || is_touched,
                    Prize::Key(_) | Prize::Bearer(_) => reached[home],
                }
        });
        Tour { attained: attained.collect(), reached, keys }
    }

    /// The cells from which a monster could come into the player's line of fire. Props stop no shot.
    fn exposed(&self, reached: &[bool]) -> Vec<bool> {
        let mut exposed = reached.to_vec();
        let is_clear = |cell: usize| {
            matches!(self.squares[cell], Square::Open | Square::Prop | Square::Door(0))
        };
        let mut frontier = Vec::from_iter((0..reached.len()).filter(|&cell| reached[cell]));
        while let Some(cell) = frontier.pop() {
            for next in (0..WAYS.len()).filter_map(|way| self.next(cell, way)) {
                if is_clear(next) && !std::mem::replace(&mut exposed[next], true) {
                    frontier.push(next);
                }
            }
        }
        exposed
    }

    /// Marks each stretch of the edge that is `open`, at the cell that the player comes to first.
    fn find_leaks(&self, visited: &[usize], mut open: Vec<bool>, findings: &mut Findings) {
        let around = |cell| (0..WAYS.len()).map(move |way| self.next(cell, way));
        let mut take =
            |cell: usize| around(cell).any(|it| it.is_none()) && std::mem::take(&mut open[cell]);
        for &cell in visited {
            if !take(cell) {
                continue;
            }
            let spot = Spot::Cell((cell % self.width) as u8, (cell / self.width) as u8);
            let cause = "the map leaks to the outside: the player can walk to its edge here";
            findings.add(Severity::Error, spot, cause);
            let mut stretch = vec![cell];
            while let Some(cell) = stretch.pop() {
                stretch.extend(around(cell).flatten().filter(|&next| take(next)));
            }
        }
    }
}
