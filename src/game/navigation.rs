//! Monsters' movement: straight at a goal when the line is clear, and otherwise along a route that
//! a flood fill has found. Patrols follow the level's arrows.

use fixed::types::U0F16;

use super::Game;
use super::actor::{Actor, AiState};
use super::ai::{CALM_TURN, GUESS_TICS, TRAVEL_TICS, TURN_TICS};
use crate::math::{Angle, Cells, Point};
use crate::pack::records::{Cue, Marker, Monster, Posture};
use crate::probe::{Probe, Work};
use crate::senses::SIDES;
use crate::world::entity::{EntityId, NavNode};
use crate::world::{DoorWait, Walker, World, within};

/// How far a moving monster turns in one of its turns, in 65,536ths of a circle.
pub(super) const QUICK_TURN: u16 = 4000;

/// Near enough to a goal, or to the middle of a cell on a route.
const NEAR_GOAL: Cells = Cells::lit("0.45");
const NEAR_WAYPOINT: Cells = Cells::lit("0.2");

/// Turns of getting nowhere before trying a route, before pushing past other monsters, and before
/// giving up.
const TRY_A_ROUTE: u8 = 4;
const PUSH_PAST: u8 = 40;
const GIVE_UP: u8 = 90;

/// Within this of the player a patrol steps in every turn. Each doubling of it doubles the step.
const SMOOTH_RANGE: Cells = Cells::lit("3");
const MOST_TURNS_IN_A_STEP: u16 = 8;
/// A step is not doubled from more cells a tic than this, so that it is at most a quarter of a cell.
const LONGEST_STEP: U0F16 = U0F16::lit("0.0625");

/// One route is found in this many tics, which bounds the cost of a crowd.
const ROUTE_TICS: u32 = 4;

/// Per cent: of the turns in which a roaming monster changes direction, of those changes that are
/// toward its goal, and of those after which it asks for a route.
const ROAM_TURN_CHANCE: u16 = 3;
const ROAM_HOMING_CHANCE: u16 = 70;
const ROAM_ROUTE_CHANCE: u16 = 10;

impl Game<'_> {
    /// Takes one turn's step toward its goal.
    pub(super) fn travel(&mut self, index: usize, speed: U0F16, probe: &mut impl Probe) {
        let actor = self.actors[index];
        let position = self.entities[index].position;
        if position.spacing(actor.goal) < NEAR_GOAL || actor.stuck >= GIVE_UP {
            self.actors[index].stuck = 0;
            self.actors[index]
                .set(Actor::ON_ROUTE | Actor::NEEDS_ROUTE | Actor::HAS_NO_ROUTE, false);
            return self.actors[index].set(Actor::ARRIVED, true);
        }
        if actor.has(Actor::ON_ROUTE) {
            if self.is_at_waypoint(index) {
                self.actors[index].next_waypoint();
            } else {
                self.approach_waypoint(index, speed, QUICK_TURN, probe);
            }
            return;
        }
        if self.world.is_doom()
            && actor.has(Actor::HAS_NO_ROUTE | Actor::NEEDS_ROUTE)
            && actor.ai_state == AiState::HUNTING
            && self.kind(index).flags & Monster::ROAMS != 0
        {
            return self.roam(index, speed, probe);
        }
        let has_no_route = actor.has(Actor::HAS_NO_ROUTE);
        let is_clear = has_no_route
            || (!actor.has(Actor::NEEDS_ROUTE)
                && self.world.is_walkable((EntityId::Entity(index), position), actor.goal, probe));
        self.actors[index]
            .set(Actor::NEEDS_ROUTE, !has_no_route && (!is_clear || actor.stuck >= TRY_A_ROUTE));
        if is_clear {
            let bearing = position.bearing(actor.goal);
            self.turn(index, bearing, QUICK_TURN);
            self.step(index, bearing, speed, probe);
        }
    }

    /// Walks on until it is blocked, and then turns any way. Now and then it turns toward its goal,
    /// or asks again for a route. It does not lose patience, so it finds a closet's teleport at last.
    fn roam(&mut self, index: usize, speed: U0F16, probe: &mut impl Probe) {
        let is_blocked = core::mem::take(&mut self.actors[index].stuck) > 0;
        let goal = self.actors[index].goal;
        if is_blocked || self.chance(ROAM_TURN_CHANCE) {
            self.entities[index].facing = match !is_blocked && self.chance(ROAM_HOMING_CHANCE) {
                true => self.entities[index].position.bearing(goal),
                false => Angle::from_bits(self.random_in(0, u16::MAX)),
            };
            if self.chance(ROAM_ROUTE_CHANCE) {
                self.actors[index].set(Actor::HAS_NO_ROUTE, false);
            }
        }
        let actor = &mut self.actors[index];
        actor.patience = actor.patience.max(TRAVEL_TICS - GUESS_TICS);
        self.step(index, self.entities[index].facing, speed, probe);
    }

    pub(super) fn walker(&self, index: usize) -> Walker {
        Walker {
            id: EntityId::Entity(index),
            opens_doors: self.kind(index).flags & Monster::OPENS_DOORS != 0,
        }
    }

    pub(super) fn turn(&mut self, index: usize, wanted: Angle, rate: u16) {
        self.entities[index].facing = self.entities[index].facing.toward(wanted, rate);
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
        let (from, length) =
            (self.entities[index].position, Cells::from_num(speed) * i32::from(TURN_TICS));
        let wish = Point::default().moved(direction, length);
        let walker = self.walker(index);
        let pushes_past = self.actors[index].stuck >= PUSH_PAST;
        self.entities[index].position =
            self.world.move_monster((walker, from), wish, pushes_past, self.player.body(), probe);
        self.cross_lines(walker.id, from, probe);
        if let Some(line) = self.world.take_bumped() {
            self.activate_line(walker.id, line);
        }
        let moved = from.spacing(self.entities[index].position);
        let actor = &mut self.actors[index];
        actor.stuck = if moved < length / 4 { actor.stuck.saturating_add(1) } else { 0 };
        // Two paces are a cell and a half.
        actor.stride = actor.stride.wrapping_add((moved.to_bits() / 384) as u8);
        if actor.stuck == 0 {
            let phase = actor.stride.min(u8::MAX - 1);
            self.set_posture(index, Posture::Walk, phase);
        }
    }

    #[inline(never)]
    fn is_at_waypoint(&self, index: usize) -> bool {
        let middle = self.world.centre_of(self.actors[index].waypoint);
        // A wide body cannot come to a node that is near a wall.
        let near = NEAR_WAYPOINT.max(self.world.radius(EntityId::Entity(index)));
        self.entities[index].position.spacing(middle) < near
    }

    /// Takes a step toward the middle of its waypoint, or opens a door there.
    fn approach_waypoint(
        &mut self,
        index: usize,
        speed: U0F16,
        turn_rate: u16,
        probe: &mut impl Probe,
    ) {
        let waypoint = self.actors[index].waypoint;
        let position = self.entities[index].position;
        let middle = self.world.centre_of(waypoint);
        let bearing = position.bearing(middle);
        self.turn(index, bearing, turn_rate);
        let wait = self.world.open_door_at(self.walker(index), waypoint);
        if wait == DoorWait::Begun {
            self.cue_at(middle, Cue::DoorOpen);
        }
        if wait == DoorWait::None
            && self.entities[index].facing.gap(bearing) < Angle::QUARTER_TURN.to_bits() / 2
        {
            self.step(index, bearing, speed, probe);
        }
    }

    /// A step is costly, so a patrol takes fewer and longer ones the further it is from the player.
    /// Each is then about as long on the screen. It is a power of two.
    fn turns_in_a_step(&self, index: usize) -> u16 {
        let smooth_range = match self.world.sectors() {
            Some(_) => SMOOTH_RANGE,
            // A grid's step costs less.
            None if self.has_stealth() => 2 * SMOOTH_RANGE,
            None => return 1,
        };
        let distance = self.entities[index].position.spacing(self.player.pose.position);
        let mut turns = 1;
        while distance >= smooth_range * i32::from(turns)
            && turns < MOST_TURNS_IN_A_STEP
            && self.kind(index).walk <= LONGEST_STEP / turns
        {
            turns *= 2;
        }
        turns
    }

    /// Follows arrows. Where the way is blocked it turns right, or else left, or else back.
    pub(super) fn patrol(&mut self, index: usize, probe: &mut impl Probe) {
        let is_stuck = self.actors[index].stuck >= GIVE_UP;
        if !is_stuck && !self.is_at_waypoint(index) {
            let turn = (self.tally.tics as usize + index) / usize::from(TURN_TICS);
            let turns = self.turns_in_a_step(index);
            if turn & usize::from(turns - 1) == 0 {
                let speed = self.kind(index).walk * turns;
                self.approach_waypoint(index, speed, 2 * CALM_TURN * turns, probe);
            } else if self.actors[index].stuck == 0 {
                self.set_posture(index, Posture::Walk, self.actors[index].stride.min(u8::MAX - 1));
            }
            return;
        }
        probe.count(Work::Scan, self.pack.level.markers.len());
        let node = match is_stuck {
            true => self.world.node_of(self.entities[index].position),
            false => self.actors[index].waypoint,
        };
        let heading = match self.pack.level.marker((node[0] as u8, node[1] as u8), Marker::ARROW) {
            _ if is_stuck => self.actors[index].heading + Angle::HALF_TURN,
            Some(arrow) => Angle::from_bits(arrow),
            None => self.actors[index].heading,
        };
        let headings = [0, -90, 90, 180].map(|degrees| heading + Angle::from_degrees(degrees));
        let way = headings.into_iter().find_map(|heading| {
            let step = Point { x: Cells::ONE / 2, y: Cells::ONE / 2 }.moved(heading, Cells::ONE);
            let next = [node[0] + step.x.to_num::<i16>(), node[1] + step.y.to_num::<i16>()];
            self.world.leads(self.walker(index), node, next).then_some((heading, next))
        });
        let actor = &mut self.actors[index];
        ((actor.heading, actor.waypoint), actor.stuck) = (way.unwrap_or((heading, node)), 0);
    }

    /// Floods from the goal of the next monster that needs a route. That serves all the others that
    /// have the same goal and are no further from it.
    pub(super) fn find_a_route(&mut self, transient: &mut [u8], probe: &mut impl Probe) {
        let count = self.actors.len();
        if !self.tally.tics.is_multiple_of(ROUTE_TICS) {
            return;
        }
        probe.count(Work::Scan, count);
        let needs_route = |actor: &Actor| actor.has(Actor::NEEDS_ROUTE) && actor.is_alive();
        let Some(earliest) = self.actors.iter().position(needs_route) else { return };
        let mut later = usize::from(self.next_to_route)..count;
        let first = later.find(|&index| needs_route(&self.actors[index])).unwrap_or(earliest);
        self.next_to_route = first as u16 + 1;

        let world = &self.world;
        let walker = self.walker(first);
        let [goal, start] = [self.actors[first].goal, self.entities[first].position]
            .map(|point| world.node_of(point));
        let mut flood = World::new_flood(&self.pack, transient);
        let origin = world.flood_route(&mut flood, walker, goal, start, probe);
        let node_at =
            |(column, row): (u8, u8)| [origin[0] + i16::from(column), origin[1] + i16::from(row)];
        probe.count(Work::Scan, count);
        for index in 0..count {
            if !needs_route(&self.actors[index]) {
                continue;
            }
            let node = world.node_of(self.entities[index].position);
            let cell = within(origin, node).filter(|&cell| flood.distance(cell).is_some());
            let is_served = world.node_of(self.actors[index].goal) == goal
                && self.walker(index).opens_doors == walker.opens_doors
                && self.kind(index).size[1] <= self.kind(first).size[1];
            if index == first || (is_served && cell.is_some()) {
                let leads = |from, to| world.joins(walker, node_at(from), node_at(to));
                let way = cell.into_iter().flat_map(|cell| flood.way_back_by(cell, &leads));
                let actor = &mut self.actors[index];
                actor.take_route(node, way.map(node_at));
                if world.has_ways_off_routes()
                    && actor.has(Actor::ARRIVED)
                    && actor.ai_state == AiState::HUNTING
                {
                    actor.flags ^= Actor::ARRIVED | Actor::HAS_NO_ROUTE;
                }
            }
        }
    }
}

impl Actor {
    /// With no way to go, it is as near to its goal as it can get.
    fn take_route(&mut self, from: NavNode, way: impl Iterator<Item = NavNode>) {
        self.route = 0;
        self.route_length = 0;
        self.waypoint = from;
        let mut last = from;
        for cell in way.take(u32::BITS as usize / 2) {
            let step = (i32::from(cell[0] - last[0]), i32::from(cell[1] - last[1]));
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

    /// The nodes of its route that are still ahead, or the next of its patrol.
    pub fn waypoints(self) -> impl Iterator<Item = NavNode> {
        let is_bound = self.has(Self::ON_ROUTE) || self.ai_state == AiState::PATROLLING;
        let later = |&(mut actor): &Self| {
            actor.next_waypoint();
            actor.has(Self::ON_ROUTE).then_some(actor)
        };
        core::iter::successors(is_bound.then_some(self), later).map(|actor| actor.waypoint)
    }

    fn next_waypoint(&mut self) {
        let Some(left) = self.route_length.checked_sub(1) else {
            return self.set(Self::ON_ROUTE, false);
        };
        let (east, south) = SIDES[self.route as usize % 4];
        let [column, row] = self.waypoint;
        self.waypoint = [column.wrapping_add(east as i16), row.wrapping_add(south as i16)];
        self.route >>= 2;
        self.route_length = left;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bytemuck::Zeroable;

    #[test]
    fn a_packed_route_gives_back_its_nodes() {
        // S 1 .
        // . 2 3
        // . 5 4
        let route = [[1, 0], [1, 1], [2, 1], [2, 2], [1, 2]];
        let mut actor = Actor::zeroed();
        actor.take_route([0, 0], route.into_iter());
        assert!(actor.waypoints().eq(route));
    }

    #[test]
    fn only_the_first_16_steps_of_a_route_are_kept() {
        let mut actor = Actor::zeroed();
        actor.take_route([0, 0], (1..40).map(|row| [0, row]));
        assert_eq!(actor.waypoints().last(), Some([0, 16]));
    }
}
