//! Line specials and the map's own events: what starts doors, lifts, stairs, teleports and exits.
//!
//! Each line has one byte of state: zero if it is ready, the tics until its switch springs back, or
//! [`SPENT`] or [`SPENT_SWITCH`] once a special that does not repeat has run.

use super::Sectors;
use super::geometry::is_in_front;
use super::movers::MoverStage;
use crate::TICS_PER_SECOND;
use crate::math::Pose;
use crate::pack::records::{
    Action, Deed, Event, FARTHEST, LightEffect, Line, NOTHING, Trigger, UNIT,
};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

const PRESSED_TICS: u8 = TICS_PER_SECOND as u8;
const SPENT_SWITCH: u8 = 254;
const SPENT: u8 = 255;

/// What an action leaves for the game to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Nothing,
    Done {
        is_switch: bool,
    },
    /// A bit for each key that is lacking.
    Locked(u8),
    Teleport(Pose),
    Exit {
        secret: bool,
    },
}

impl Action {
    pub(super) fn opens_for_monsters(&self, line: &Line) -> bool {
        (self.trigger, self.deed, self.lock) == (Trigger::USE, Deed::DOOR, 0)
            && self.flags & Self::MONSTERS != 0
            && line.flags & (Line::SECRET | Line::BLOCKS | Line::BLOCKS_MONSTERS) == 0
    }
}

impl<'a> Sectors<'a> {
    /// Runs the special of a line that somebody has just crossed, used or shot.
    pub fn activate_line(&mut self, id: EntityId, index: u16, keys: u8) -> Outcome {
        let line = self.line(index);
        let is_player = id == EntityId::Player;
        let Some(action) = self.action_of(line) else { return Outcome::Nothing };
        let has = |flag| action.flags & flag != 0;
        let is_allowed = if is_player { !has(Action::NOT_PLAYER) } else { has(Action::MONSTERS) };
        if !is_allowed || self.uses[usize::from(index)] >= SPENT_SWITCH {
            return Outcome::Nothing;
        }
        if action.lock & !keys != 0 {
            return Outcome::Locked(action.lock & !keys);
        }
        let is_walked = action.trigger == Trigger::WALK;
        let done = Outcome::Done { is_switch: !is_walked && !has(Action::LOCAL) };
        let outcome = match action.deed {
            Deed::EXIT | Deed::SECRET_EXIT => {
                Outcome::Exit { secret: action.deed == Deed::SECRET_EXIT }
            }
            // Whoever has ended up in front came from behind, and is stepping off the pad.
            Deed::TELEPORT
                if is_walked && is_in_front(self.body(id).position, line.start, line.end) =>
            {
                return Outcome::Nothing;
            }
            Deed::TELEPORT => {
                self.destination(line.tag).map_or(Outcome::Nothing, Outcome::Teleport)
            }
            _ => {
                let target = if has(Action::LOCAL) { line.sides[1].sector } else { line.tag };
                let is_done = self.perform(line.action, target, line.sides[0].sector, is_player);
                if is_done || is_walked { done } else { Outcome::Nothing }
            }
        };
        if outcome != Outcome::Nothing {
            if !is_walked {
                self.pressed.include(index.into());
            }
            self.uses[usize::from(index)] = match (has(Action::REPEATS), is_walked) {
                (true, true) => 0,
                (true, false) => PRESSED_TICS,
                (false, true) => SPENT,
                (false, false) => SPENT_SWITCH,
            };
        }
        outcome
    }

    #[inline]
    pub(super) fn action_of(&self, line: &Line) -> Option<&'a Action> {
        self.sector_map.actions.get(usize::from(line.action))
    }

    /// The tile that shows on the front of a line in place of `tile`, which may be a switch.
    #[inline]
    pub fn shown_tile(&self, line: u16, tile: u16) -> u16 {
        if matches!(self.uses[usize::from(line)], 0 | SPENT) {
            return tile;
        }
        let pair = self.sector_map.switches.iter().find(|pair| pair.contains(&tile));
        pair.map_or(tile, |&[one, other]| if tile == one { other } else { one })
    }

    /// Lets a monster open the door that it has walked into.
    pub fn push_door(&mut self, id: EntityId, index: u16) {
        let line = self.line(index);
        if self.action_of(line).is_some_and(|action| action.opens_for_monsters(line)) {
            self.activate_line(id, index, 0);
        }
    }

    fn destination(&self, tag: u16) -> Option<Pose> {
        let found = self.sector_map.destinations.iter().find(|destination| match destination.tag {
            0 => self.sector_map.sectors[self.sector_at(destination.position)].tag == tag,
            own => own == tag,
        });
        found.map(|destination| Pose { position: destination.position, facing: destination.facing })
    }

    /// Springs switches back, and runs the events whose time has come.
    pub(super) fn run_timers(&mut self, tic: u32, probe: &mut impl Probe) {
        for line in self.pressed.take() {
            probe.count(Work::Scan, 1);
            if (1..SPENT_SWITCH).contains(&self.uses[line]) {
                self.uses[line] -= 1;
                self.pressed.include(line);
            }
        }
        if self.sector_map.events.is_empty() {
            return;
        }
        probe.count(Work::Scan, self.sector_map.events.len());
        self.run_events(&|event| {
            event.monster == NOTHING && u32::from(event.seconds) * TICS_PER_SECOND == tic
        });
    }

    /// Runs the events that are due. If one is an exit, says whether it is the secret one.
    pub fn run_events(&mut self, is_due: &dyn Fn(&Event) -> bool) -> Option<bool> {
        let mut exit = None;
        for event in self.sector_map.events.iter().filter(|event| is_due(event)) {
            match self.sector_map.actions[usize::from(event.action)].deed {
                deed @ (Deed::EXIT | Deed::SECRET_EXIT) => exit = Some(deed == Deed::SECRET_EXIT),
                _ => _ = self.perform(event.action, event.tag, NOTHING, false),
            }
        }
        exit
    }

    /// `target` is a tag, or for a local action a sector. Says whether anything began.
    fn perform(&mut self, index: u16, target: u16, front: u16, is_player: bool) -> bool {
        let is_local = self.sector_map.actions[usize::from(index)].flags & Action::LOCAL != 0;
        let sectors = self.sector_map.sectors;
        let target_sector = usize::from(target);
        let candidates = if is_local { target_sector..target_sector + 1 } else { 0..sectors.len() };
        let mut is_done = false;
        for sector in candidates {
            let Some(record) = sectors.get(sector) else { break };
            if is_local || (target != 0 && record.tag == target) {
                is_done |= self.perform_on(sector, index, front, is_player);
            }
        }
        if is_done {
            self.link_thinkers();
            self.unsettle_lines();
        }
        is_done
    }

    fn perform_on(&mut self, sector: usize, index: u16, front: u16, is_player: bool) -> bool {
        let action = &self.sector_map.actions[usize::from(index)];
        match action.deed {
            Deed::LIGHT => self.set_light(sector, self.goal_light(sector, action)),
            Deed::STROBE => self.set_light_effect(sector, LightEffect::SLOW),
            _ if !self.movers[sector].is_idle() => {
                return self.interrupt(sector, action, is_player);
            }
            Deed::STAIRS => self.raise_stairs(sector, index),
            Deed::DONUT => return self.fill_donut(sector, index).is_some(),
            Deed::DOOR | Deed::FLOOR | Deed::CEILING => {
                if action.flags & Action::COPIES_FRONT != 0 && front != NOTHING {
                    self.copy_floor(sector, front.into());
                }
                self.start_mover(sector, index, self.goal_height(sector, action));
            }
            _ => return false,
        }
        true
    }

    /// Stops, resumes or reverses the mover of a sector that is busy. Says whether it did.
    fn interrupt(&mut self, sector: usize, action: &Action, is_player: bool) -> bool {
        let mover = self.movers[sector];
        let busy_with = &self.sector_map.actions[usize::from(mover.action)];
        let both = |flag| action.flags & busy_with.flags & flag != 0;
        let is_door = (action.deed, busy_with.deed) == (Deed::DOOR, Deed::DOOR);
        let is_by_hand = is_door && both(Action::RETURNS) && action.flags & Action::LOCAL != 0;
        if action.deed == Deed::STOP && busy_with.flags & Action::CYCLES != 0 {
            self.movers[sector].is_halted = 1;
        } else if both(Action::CYCLES) && mover.is_halted != 0 {
            self.movers[sector].is_halted = 0;
        } else if is_by_hand && mover.stage == MoverStage::RETURNING {
            self.enter(sector, MoverStage::GOING);
        } else if is_by_hand && is_player {
            self.enter(sector, MoverStage::RETURNING);
        } else {
            return false;
        }
        true
    }

    fn raise_stairs(&mut self, first: usize, action: u16) {
        let rise = UNIT * i32::from(self.sector_map.actions[usize::from(action)].offset);
        let mut step = Some(first);
        let mut height = self.sector_states[first].floor;
        while let Some(sector) = step {
            height = (height + rise).clamp(-FARTHEST, FARTHEST);
            self.start_mover(sector, action, height);
            let next = self.neighbours(sector).find(|&(line, other)| {
                usize::from(line.sides[0].sector) == sector
                    && self.sector_states[other].floor_tile == self.sector_states[first].floor_tile
                    && self.movers[other].is_idle()
            });
            step = next.map(|(_, other)| other);
        }
    }

    fn fill_donut(&mut self, pillar: usize, action: u16) -> Option<()> {
        let (_, ring) = self.neighbours(pillar).next()?;
        let (_, beyond) = self.neighbours(ring).find(|&(_, other)| other != pillar)?;
        for sector in [ring, pillar] {
            self.start_mover(sector, action, self.sector_states[beyond].floor);
        }
        Some(())
    }
}
