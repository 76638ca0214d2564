//! How monsters get about: straight at a goal when the line is clear, and otherwise by a route.

use fixed::types::U0F16;

use super::actor::{self, Actor};
use super::minds::{CALM_TURN, TURN_TICS};
use super::{Game, SURROUNDINGS};
use crate::grid::{Grid, Square};
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{Content, Cue, Marker, Monster, Posture};
use crate::probe::{Probe, Work};
use crate::senses::{Floorplan, Passage, SIDES, first_obstacle};

/// Steps of angle in each turn, on the move.
pub(super) const QUICK_TURN: u16 = 4000;

/// Near enough to a goal, or to the middle of a cell on a route.
const NEAR_GOAL: Cells = Cells::lit("0.45");
const NEAR_WAYPOINT: Cells = Cells::lit("0.2");

/// Turns of getting nowhere before trying a route, before pushing past other monsters, and before
/// giving up.
const TRY_A_ROUTE: u8 = 4;
const PUSH_PAST: u8 = 40;
const GIVE_UP: u8 = 90;

/// One route is found in this many tics, which bounds the cost of a crowd.
const ROUTE_TICS: u32 = 4;
const LONGEST_ROUTE: u8 = 200;
const DOOR_DETOUR: u8 = 2;

/// The grid, as it is to a monster's feet.
struct Ground<'g> {
    grid: &'g Grid<'g>,
    opens_doors: bool,
}

impl Floorplan for Ground<'_> {
    fn size(&self) -> (usize, usize) {
        self.grid.size()
    }

    #[inline]
    fn passage(&self, column: u8, row: u8) -> Passage {
        match self.grid.content(column.into(), row.into()) {
            Content::Open => Passage::Open,
            Content::Door(door) if self.grid.lets_through(door) => Passage::Open,
            Content::Door(door) if self.opens_doors && !self.grid.is_locked(door) => Passage::Door,
            _ => Passage::Wall,
        }
    }
}

impl Game<'_> {
    fn opens_doors(&self, index: usize) -> bool {
        self.kind(index).flags & Monster::OPENS_DOORS != 0
    }

    pub(super) fn count_crowd(&mut self, probe: &mut impl Probe) {
        if self.tally.tics.is_multiple_of(8) {
            probe.count(Work::Scan, 2 * self.actors.len());
            self.crowd.clear();
            for index in (0..self.actors.len()).filter(|&index| self.actors[index].is_alive()) {
                self.crowd.set(self.cell_index(self.figures[index].position.cell()), true);
            }
        }
    }

    pub(super) fn turn(&mut self, index: usize, wanted: Angle, rate: u16) {
        self.figures[index].facing = self.figures[index].facing.toward(wanted, rate);
    }

    /// Takes one turn's step in `direction`, if there is room.
    pub(super) fn step(
        &mut self,
        index: usize,
        direction: Angle,
        speed: U0F16,
        probe: &mut impl Probe,
    ) {
        probe.count(Work::Actor, 1);
        probe.count(Work::Multiply32, 4);
        let (from, length) =
            (actor::body(&self.figures[index]), Cells::from_num(speed) * i32::from(TURN_TICS));
        let wish = Point::default().moved(direction, length);
        let mut to = Square { centre: self.grid.slide(from, wish.x, wish.y), ..from };
        let [left, entered] = [from, to].map(|body| self.cell_index(body.centre.cell()));
        let is_crowded =
            left != entered && self.crowd.get(entered) && self.actors[index].stuck < PUSH_PAST;
        if is_crowded || from.runs_into(to, self.player.body()) {
            to = from;
        } else if left != entered {
            self.crowd.set(left, false);
            self.crowd.set(entered, true);
        }

        let (moved, actor) = (from.centre.spacing(to.centre), &mut self.actors[index]);
        self.figures[index].position = to.centre;
        actor.stuck = if moved < length / 4 { actor.stuck.saturating_add(1) } else { 0 };
        // Two paces are a cell and a half.
        actor.stride = actor.stride.wrapping_add((moved.to_bits() / 384) as u8);
        if actor.stuck == 0 {
            let phase = actor.stride.min(u8::MAX - 1);
            self.pose_as(index, Posture::Walk, phase);
        }
    }

    /// Walks to the middle of its waypoint, opening a door there, and says whether it has come to it.
    fn approach_waypoint(
        &mut self,
        index: usize,
        speed: U0F16,
        turn_rate: u16,
        probe: &mut impl Probe,
    ) -> bool {
        let ([column, row], position) = (self.actors[index].waypoint, self.figures[index].position);
        let middle = Point::centre_of(column, row);
        if position.spacing(middle) < NEAR_WAYPOINT {
            return true;
        }
        let bearing = position.bearing(middle);
        self.turn(index, bearing, turn_rate);
        if let Content::Door(door) = self.grid.content(column.into(), row.into())
            && !self.grid.lets_through(door)
            && self.opens_doors(index)
            && !self.grid.is_locked(door)
        {
            if self.grid.open_door(door.into()) {
                self.sound_at(middle, self.pack.kit.cues[Cue::DoorOpen as usize], SURROUNDINGS);
            }
        } else if self.figures[index].facing.gap(bearing) < Angle::QUARTER_TURN.to_bits() / 2 {
            self.step(index, bearing, speed, probe);
        }
        false
    }

    /// Follows arrows. Where the way is blocked it turns right, or else left, or else back.
    pub(super) fn patrol(&mut self, index: usize, probe: &mut impl Probe) {
        let is_stuck = self.actors[index].stuck >= GIVE_UP;
        if !is_stuck && !self.approach_waypoint(index, self.kind(index).walk, 2 * CALM_TURN, probe)
        {
            return;
        }
        probe.count(Work::Scan, self.pack.level.markers.len());
        let cell = self.figures[index].position.cell();
        let heading = match self.marker(cell, Marker::ARROW) {
            _ if is_stuck => self.actors[index].heading + Angle::HALF_TURN,
            Some(arrow) => Angle::from_bits(arrow),
            None => self.actors[index].heading,
        };
        let ground = Ground { grid: &self.grid, opens_doors: self.opens_doors(index) };
        let headings = [0, -90, 90, 180].map(|degrees| heading + Angle::from_degrees(degrees));
        let way = headings.into_iter().find_map(|heading| {
            let next = Point::centre_of(cell.0, cell.1).moved(heading, Cells::ONE);
            let (column, row) = self.grid.contains(next).then(|| next.cell())?;
            (ground.passage(column, row) != Passage::Wall).then_some((heading, [column, row]))
        });
        let actor = &mut self.actors[index];
        ((actor.heading, actor.waypoint), actor.stuck) = (way.unwrap_or((heading, cell.into())), 0);
    }

    /// Makes for its goal.
    pub(super) fn travel(&mut self, index: usize, speed: U0F16, probe: &mut impl Probe) {
        let (actor, position) = (self.actors[index], self.figures[index].position);
        if position.spacing(actor.goal) < NEAR_GOAL || actor.stuck >= GIVE_UP {
            self.actors[index].stuck = 0;
            self.actors[index].set(Actor::ON_ROUTE | Actor::NEEDS_ROUTE, false);
            return self.actors[index].set(Actor::ARRIVED, true);
        }
        if actor.has(Actor::ON_ROUTE) {
            if self.approach_waypoint(index, speed, QUICK_TURN, probe) {
                self.actors[index].next_waypoint();
            }
            return;
        }
        probe.count(Work::RayStep, 3 * position.spacing(actor.goal).to_num::<usize>());
        let is_clear = !actor.has(Actor::NEEDS_ROUTE)
            && first_obstacle(&self.grid, position, actor.goal).is_none();
        self.actors[index].set(Actor::NEEDS_ROUTE, !is_clear || actor.stuck >= TRY_A_ROUTE);
        if is_clear {
            let bearing = position.bearing(actor.goal);
            self.turn(index, bearing, QUICK_TURN);
            self.step(index, bearing, speed, probe);
        }
    }

    /// Floods from the goal of the next monster that needs a route. That serves all the others that
    /// have the same goal and are no further from it.
    pub(super) fn find_a_route(&mut self, probe: &mut impl Probe) {
        let count = self.actors.len();
        if !self.tally.tics.is_multiple_of(ROUTE_TICS) {
            return;
        }
        probe.count(Work::Scan, count);
        let needs_route = |actor: &Actor| actor.is_alive() && actor.has(Actor::NEEDS_ROUTE);
        let mut in_turn = (usize::from(self.next_to_route)..count).chain(0..count);
        let Some(first) = in_turn.find(|&index| needs_route(&self.actors[index])) else { return };
        self.next_to_route = first as u16 + 1;

        let (goal, opens_doors) = (self.actors[first].goal.cell(), self.opens_doors(first));
        let (ground, from) =
            (Ground { grid: &self.grid, opens_doors }, self.figures[first].position.cell());
        let reached =
            self.flood.spread_until(&ground, goal, LONGEST_ROUTE, DOOR_DETOUR, Some(from));
        self.count_flood(reached, probe);
        for index in 0..count {
            let cell = self.figures[index].position.cell();
            let is_served =
                self.actors[index].goal.cell() == goal && self.opens_doors(index) == opens_doors;
            if index == first
                || (needs_route(&self.actors[index])
                    && is_served
                    && self.flood.distance(cell).is_some())
            {
                self.actors[index].take_route(cell, self.flood.way_back(cell));
            }
        }
    }
}

impl Actor {
    /// With no way to go, it is as near to its goal as it can get.
    fn take_route(&mut self, from: (u8, u8), way: impl Iterator<Item = (u8, u8)>) {
        (self.route, self.route_length, self.waypoint) = (0, 0, from.into());
        let mut last = from;
        for cell in way.take(u32::BITS as usize / 2) {
            let step =
                (i32::from(cell.0) - i32::from(last.0), i32::from(cell.1) - i32::from(last.1));
            self.route |= (SIDES.iter().take_while(|&&side| side != step).count() as u32)
                << (2 * self.route_length);
            (self.route_length, last) = (self.route_length + 1, cell);
        }
        self.set(Self::NEEDS_ROUTE, false);
        self.set(if self.route_length == 0 { Self::ARRIVED } else { Self::ON_ROUTE }, true);
        // One that has stuck on a corner first makes for the middle of its own cell.
        if self.stuck == 0 {
            self.next_waypoint();
        }
    }

    fn next_waypoint(&mut self) {
        let Some(left) = self.route_length.checked_sub(1) else {
            return self.set(Self::ON_ROUTE, false);
        };
        let (east, south) = SIDES[self.route as usize % 4];
        let [column, row] = self.waypoint;
        self.waypoint =
            [column.wrapping_add_signed(east as i8), row.wrapping_add_signed(south as i8)];
        (self.route, self.route_length) = (self.route >> 2, left);
    }
}
