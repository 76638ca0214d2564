//! Checks a grid: that its things are not in walls, that its edge is closed, and that its keys and
//! exits can be reached.

mod flood_fill;
mod triggers;

use std::rc::Rc;

use self::flood_fill::Reach;
use self::triggers::Search;
use super::findings::noun;
use super::goals::{self, EVERY_SKILL, Goal, GoalKind, Reachability};
use super::{Findings, MapPart, Severity};
use crate::import::rules::SKILLS;
use crate::math::Point;
use crate::pack::Pack;
use crate::pack::records::{Content, Marker, REMOTE_LOCK, Role, Thing};

/// East, south, west and north.
const WAYS: [(isize, isize); 4] = [(1, 0), (0, 1), (-1, 0), (0, -1)];

#[derive(Clone, Copy, PartialEq, Eq)]
enum CellKind {
    Open,
    Prop,
    Wall,
    Pushwall,
    /// With the keys that it needs.
    Door(u8),
    /// A wall, a door or a prop that can be walked through. No pushwall slides into it.
    Passable,
}

struct Grid<'a> {
    pack: &'a Pack<'a>,
    width: usize,
    /// With no props and nothing passable, which come by skill.
    squares: Vec<CellKind>,
}

/// Gives the cells that the player can get to.
pub(super) fn check(pack: &Pack, start: Option<Point>, findings: &mut Findings) -> Vec<bool> {
    let (grid, level) = (Grid::new(pack), pack.level);
    let spot = |(column, row)| MapPart::Cell(column, row);
    let mut is_passable = vec![false; grid.squares.len()];
    grid.passable(EVERY_SKILL).for_each(|cell| is_passable[cell] = true);
    for thing in level.things {
        let cell = grid.index(thing.position.cell());
        // A corpse only marks a passable wall, and a patrol walks out of one.
        let is_meant =
            is_passable[cell] && (thing.role == Role::DECOR || thing.flags & Thing::PATROLS != 0);
        if grid.squares[cell] == CellKind::Wall && !is_meant {
            let cause = format!("{} is inside a wall", noun(thing));
            findings.add(findings.flaw(), spot(thing.position.cell()), cause);
        }
    }

    let marker = |marker: &Marker| {
        let is_exit = matches!(marker.kind, Marker::LEVER | Marker::GOAL);
        is_exit.then_some((GoalKind::Exit, (marker.column, marker.row), EVERY_SKILL))
    };
    let locked = level.doors.iter().filter(|door| door.lock & !REMOTE_LOCK != 0);
    let things = level.things.iter();
    let goals = things
        .filter_map(|it| Some((GoalKind::of(it, pack)?, it.position.cell(), it.skills)))
        .chain(locked.map(|door| (GoalKind::Lock(door.lock), (door.column, door.row), EVERY_SKILL)))
        .chain(grid.markers().filter_map(marker));
    let (mut goals, homes): (Vec<_>, Vec<_>) = goals
        .map(|(prize, cell, skills)| (Goal { prize, spot: spot(cell), skills }, grid.index(cell)))
        .unzip();

    // With no start, every goal would be reported as unreachable.
    let Some(start) = start.map(Point::cell) else { return Vec::new() };
    let is_walled = matches!(grid.squares[grid.index(start)], CellKind::Wall | CellKind::Pushwall);
    if is_walled && !is_passable[grid.index(start)] {
        findings.add(Severity::Error, spot(start), "the start is inside a wall");
        return Vec::new();
    }
    let mut searches: Vec<(_, Rc<Search>)> = Vec::new();
    for skill in 0..SKILLS {
        let mut gifts = vec![0; grid.squares.len()];
        for (goal, &home) in goals.iter().zip(&homes).filter(|(goal, _)| goal.is_on(skill)) {
            gifts[home] |= goal.prize.keys();
        }
        let is_present = |action| goals::skills_of(action, pack) >> skill & 1 != 0;
        let layout =
            (grid.on_skill(skill), gifts, Vec::from_iter(level.actions.iter().map(is_present)));
        // On most maps, props, triggers and keys are the same on every skill.
        let known = searches.last().filter(|(last, _)| *last == layout).map(|(_, it)| it.clone());
        let reach = known
            .unwrap_or_else(|| grid.search(skill, &layout.0, &layout.1, grid.index(start)).into());
        searches.push((layout, reach));
    }
    let objectives =
        goals::objectives(pack, |it| grid.cell_of_trigger(it).map_or(MapPart::Map, spot));
    let mut is_in_doubt = false;
    let by_skill = std::array::from_fn(|skill| {
        let (_, search) = &searches[skill];
        let [sure, mut hoped] = [&search.sure, search.hoped()]
            .map(|reach| grid.reachability(reach, skill, &goals, &homes));
        is_in_doubt |= sure.attained != hoped.attained;
        let is_met =
            |(_, actions): &(Goal, Vec<usize>)| actions.iter().any(|&it| search.is_done[it]);
        hoped.attained.extend(objectives.iter().map(is_met));
        hoped
    });
    goals.extend(objectives.into_iter().map(|(goal, _)| goal));
    if is_in_doubt {
        let cause = "its pushwalls can be pushed in too many orders to try, and those that were \
                     tried do not reach every key and exit";
        findings.add(Severity::Warning, MapPart::Map, cause);
    }
    let [always, _] = goals::reached(&by_skill);
    let visited =
        Vec::from_iter(searches.iter().flat_map(|(_, search)| &search.sure.order).copied());
    grid.find_leaks(&visited, findings);
    goals::judge(&goals, &by_skill, "", findings);
    always
}

impl<'a> Grid<'a> {
    fn new(pack: &'a Pack) -> Self {
        let level = pack.level;
        let squares = level.cells.iter().map(|cell| match cell.content() {
            Content::Open => CellKind::Open,
            Content::Prop => CellKind::Prop,
            Content::Door(door) => CellKind::Door(level.doors[usize::from(door)].lock),
            Content::Wall(_) | Content::Sliding(_) => CellKind::Wall,
        });
        let mut grid = Self { pack, width: level.layout.width.into(), squares: squares.collect() };
        for wall in level.pushwalls {
            let cell = grid.index((wall.column, wall.row));
            grid.squares[cell] = CellKind::Pushwall;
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

    /// The cells that a pushwall in `cell` would slide through.
    fn two_beyond(&self, cell: usize, way: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(self.next(cell, way), move |&cell| self.next(cell, way)).take(2)
    }

    /// A pack may have some that are off the map, since the engine never reaches them.
    fn markers(&self) -> impl Iterator<Item = &Marker> {
        let level = &self.pack.level;
        level.markers.iter().filter(|marker| {
            u16::from(marker.column) < level.layout.width
                && u16::from(marker.row) < level.layout.height
        })
    }

    /// The cells that can be walked through on any of some skills, which have a bit each.
    fn passable(&self, skills: u8) -> impl Iterator<Item = usize> {
        self.markers()
            .filter(move |it| it.kind == Marker::PASSABLE && it.value & u16::from(skills) != 0)
            .map(|marker| self.index((marker.column, marker.row)))
    }

    fn on_skill(&self, skill: usize) -> Vec<CellKind> {
        let (mut squares, things) = (self.squares.clone(), self.pack.level.things.iter());
        for prop in things.filter(|it| it.role == Role::PROP && it.skills >> skill & 1 != 0) {
            if let square @ CellKind::Open = &mut squares[self.index(prop.position.cell())] {
                *square = CellKind::Prop;
            }
        }
        for cell in self.passable(1 << skill) {
            if squares[cell] != CellKind::Open {
                squares[cell] = CellKind::Passable;
            }
        }
        squares
    }

    /// Which goals are within a reach. `homes` has the cell of each.
    fn reachability(
        &self,
        reach: &Reach,
        skill: usize,
        goals: &[Goal],
        homes: &[usize],
    ) -> Reachability {
        let attained = goals.iter().zip(homes).map(|(goal, &home)| {
            let is_worked = !matches!(self.squares[home], CellKind::Open | CellKind::Prop);
            goal.is_on(skill)
                && match goal.prize {
                    GoalKind::Boss => reach.exposed[home],
                    GoalKind::Exit | GoalKind::Lock(_) if is_worked => reach.touched[home],
                    _ => reach.entered[home],
                }
        });
        Reachability {
            attained: attained.collect(),
            reached: reach.entered.clone(),
            keys: reach.keys,
        }
    }

    /// Marks each stretch of the edge that is `visited`, at the cell that the player comes to first.
    fn find_leaks(&self, visited: &[usize], findings: &mut Findings) {
        let mut open = vec![false; self.squares.len()];
        visited.iter().for_each(|&cell| open[cell] = true);
        let around = |cell| (0..WAYS.len()).map(move |way| self.next(cell, way));
        let mut take =
            |cell: usize| around(cell).any(|it| it.is_none()) && std::mem::take(&mut open[cell]);
        for &cell in visited {
            if !take(cell) {
                continue;
            }
            let spot = MapPart::Cell((cell % self.width) as u8, (cell / self.width) as u8);
            let cause = "the map leaks to the outside: the player can walk to its edge here";
            findings.add(findings.flaw(), spot, cause);
            let mut stretch = vec![cell];
            while let Some(cell) = stretch.pop() {
                stretch.extend(around(cell).flatten().filter(|&next| take(next)));
            }
        }
    }
}
