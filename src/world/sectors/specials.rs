//! Line specials and the map's own events: what starts doors, lifts, stairs, teleports and exits.
//!
//! Each line has one byte of state: zero if it is ready, the tics until its switch springs back, or
//! [`SPENT`] or [`SPENT_SWITCH`] once a special that does not repeat has run. Stairs that alternate
//! add [`REVERSED`] to the first two.

use super::movers::{Mover, MoverStage};
use super::{Collider, Sectors, Teleport};
use crate::TICS_PER_SECOND;
use crate::pack::records::{
    Action, Deed, Event, LightEffect, Line, NOTHING, REMOTE_LOCK, Trigger, key_colours,
};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

const PRESSED_TICS: u8 = TICS_PER_SECOND as u8;
const REVERSED: u8 = 1 << 7;
const SPENT_SWITCH: u8 = 254;
const SPENT: u8 = 255;

/// Whoever activates a line.
#[derive(Clone, Copy)]
pub(crate) struct Activator {
    pub id: EntityId,
    /// The player's keys, which a doll has too.
    pub keys: u8,
    /// The bit of the skill that is being played.
    pub skill: u8,
}

/// What an action leaves for the game to do.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Nothing,
    Done {
        is_switch: bool,
    },
    /// A bit for each colour of key that is lacking, or none if any key would do.
    Locked(u8),
    Teleport(Teleport),
    Exit {
        secret: bool,
    },
}

/// What an action is done to, and by whom.
#[derive(Clone, Copy)]
pub(super) struct Target {
    /// A tag, or for a local action a sector.
    tag: u16,
    /// The sector in front of the line, if there is a line.
    front: u16,
    is_by_player: bool,
    is_reversed: bool,
}

impl Action {
    /// Whether a monster that walks into its line activates it.
    pub(super) fn is_used_by_monsters(&self, line: &Line) -> bool {
        (self.trigger, self.lock) == (Trigger::USE, 0)
            && self.has(Self::MONSTERS)
            && line.flags & (Line::SECRET | Line::BLOCKS | Line::BLOCKS_MONSTERS) == 0
    }
}

impl<'a> Sectors<'a> {
    /// Runs the special of a line that somebody has just crossed, used or shot.
    pub fn activate_line(&mut self, activator: Activator, index: u16) -> Outcome {
        let line = self.line(index);
        let state = self.uses[usize::from(index)];
        let Some(action) = self.action_of(line).filter(|_| state < SPENT_SWITCH) else {
            return Outcome::Nothing;
        };
        let is_player = self.counts_as_player(activator.id);
        let is_allowed =
            if is_player { !action.has(Action::NOT_PLAYER) } else { action.has(Action::MONSTERS) };
        if !is_allowed {
            return Outcome::Nothing;
        }
        if action.lock == REMOTE_LOCK {
            let is_shut = self.opening(line).is_none_or(|it| it.top <= it.bottom);
            return if is_shut { Outcome::Locked(REMOTE_LOCK) } else { Outcome::Nothing };
        }
        let keys = if is_player { activator.keys } else { 0 };
        if !action.is_unlocked_by(keys) {
            let missing = if action.has(Action::ANY_KEY) { 0 } else { action.missing_keys(keys) };
            return Outcome::Locked(key_colours(missing));
        }
        let is_walked = action.trigger == Trigger::WALK;
        let is_local = action.has(Action::LOCAL);
        let outcome = if action.deed.exits() {
            Outcome::Exit { secret: action.deed == Deed::SECRET_EXIT }
        } else if action.deed == Deed::SWITCH {
            Outcome::Done { is_switch: true }
        } else if action.deed.teleports() {
            self.teleport_by(activator.id, activator.skill, line, action)
                .map_or(Outcome::Nothing, Outcome::Teleport)
        } else {
            let target = Target {
                tag: if is_local { line.sides[1].sector } else { line.tag },
                front: line.sides[0].sector,
                is_by_player: is_player,
                is_reversed: state & REVERSED != 0,
            };
            // A switch that stops lifts moves even if none does.
            let stops_lifts = action.deed == Deed::STOP && action.direction < 0;
            match self.perform(line.action, target) || stops_lifts {
                true => Outcome::Done { is_switch: !is_walked && !is_local },
                false => Outcome::Nothing,
            }
        };
        if outcome != Outcome::Nothing || self.is_spent_in_vain(action) {
            // In Doom, a door's own line is no switch, whatever its texture.
            let is_switch = !(is_walked || is_local && self.is_doom());
            if is_switch {
                self.pressed.include(index.into());
            }
            let alternates = action.has(Action::ALTERNATES) && !is_local;
            let reversed = if alternates { !state & REVERSED } else { 0 };
            self.uses[usize::from(index)] = match (action.has(Action::REPEATS), is_switch) {
                (true, false) => reversed,
                (true, true) => reversed | PRESSED_TICS,
                (false, false) => SPENT,
                (false, true) => SPENT_SWITCH,
            };
        }
        outcome
    }

    /// Whether an action is spent even if it does nothing, as when its sectors are busy.
    fn is_spent_in_vain(&self, action: &Action) -> bool {
        match self.is_vanilla() {
            true => action.trigger != Trigger::USE,
            false => !self.is_boom() && action.trigger == Trigger::WALK && !action.deed.teleports(),
        }
    }

    /// Whether somebody is the player, or a doll.
    #[inline]
    pub fn counts_as_player(&self, id: EntityId) -> bool {
        id == EntityId::Player || (self.is_doom() && self.body(id).has(Collider::DOLL))
    }

    #[inline]
    pub(super) fn action_of(&self, line: &Line) -> Option<&'a Action> {
        self.sector_map.actions.get(usize::from(line.action))
    }

    pub fn is_spent(&self, line: u16) -> bool {
        self.uses[usize::from(line)] >= SPENT_SWITCH
    }

    /// The tile that shows on the front of a line in place of `tile`, which may be a switch.
    #[inline]
    pub fn shown_tile(&self, line: u16, tile: u16) -> u16 {
        if matches!(self.uses[usize::from(line)], 0 | REVERSED | SPENT) {
            return tile;
        }
        let pair = self.sector_map.switches.iter().find(|pair| pair.contains(&tile));
        pair.map_or(tile, |&[one, other]| if tile == one { other } else { one })
    }

    /// Springs switches back, and runs the events whose time has come.
    pub(super) fn run_timers(&mut self, tic: u32, probe: &mut impl Probe) {
        for line in self.pressed.take() {
            probe.count(Work::Scan, 1);
            if self.uses[line] < SPENT_SWITCH && self.uses[line] & !REVERSED != 0 {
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
            let deed = self.sector_map.actions[usize::from(event.action)].deed;
            if deed.exits() {
                exit = Some(deed == Deed::SECRET_EXIT);
            } else {
                self.perform_remotely(event.action, event.tag);
            }
        }
        exit
    }

    /// Does an action that no line has activated. The tag of a local action is a sector.
    pub fn perform_remotely(&mut self, action: u16, tag: u16) {
        let target = Target { tag, front: NOTHING, is_by_player: false, is_reversed: false };
        self.perform(action, target);
    }

    pub fn is_exit(&self, line: u16) -> bool {
        self.action_of(self.line(line)).is_some_and(|action| action.deed.exits())
    }

    /// Does an action and its second. Says whether anything began.
    fn perform(&mut self, index: u16, target: Target) -> bool {
        let actions = self.sector_map.actions;
        let mut is_done = self.perform_on_all(index, target);
        let second = actions[usize::from(index)].second;
        if let Some(action) = actions.get(usize::from(second)).filter(|_| self.is_boom())
            && !(is_done && action.has(Action::OTHERWISE))
        {
            is_done |= self.perform_on_all(second, target);
        }
        if is_done {
            self.link_thinkers();
            self.unsettle_lines();
        }
        is_done
    }

    fn perform_on_all(&mut self, index: u16, target: Target) -> bool {
        let sectors = self.sector_map.sectors;
        if self.sector_map.actions[usize::from(index)].has(Action::LOCAL) {
            let sector = usize::from(target.tag);
            return sector < sectors.len() && self.perform_on(sector, index, target).is_some();
        }
        let (mut sector, mut is_done) = (0, false);
        // In Doom, a line with no tag works on every sector with no tag.
        while let Some(record) = sectors.get(sector).filter(|_| target.tag != 0 || self.is_doom()) {
            if record.tag == target.tag
                && let Some(last) = self.perform_on(sector, index, target)
            {
                is_done = true;
                // Doom looks for the next flight of stairs from the top of the last.
                sector = if self.is_vanilla() { last } else { sector };
            }
            sector += 1;
        }
        is_done
    }

    /// If anything began, gives the last sector that it began in.
    #[inline(never)]
    fn perform_on(&mut self, sector: usize, index: u16, target: Target) -> Option<usize> {
        let action = &self.sector_map.actions[usize::from(index)];
        let mover = self.mover_of(sector, action.moves_ceiling());
        match action.deed {
            Deed::LIGHT => {
                self.set_light(sector, self.goal_light(sector, action.goal, action.offset));
            }
            Deed::STROBE if self.is_vanilla() && !self.is_still(sector) => return None,
            Deed::STROBE => {
                self.set_light_effect(sector, LightEffect::SLOW);
                // In Doom, a light effect takes the place of the sector's special.
                if self.is_doom() {
                    self.sector_states[sector].damage = 0;
                }
            }
            Deed::CHANGE => self.move_or_change(sector, index, target.front),
            _ if !self.movers[mover].is_idle() => {
                self.interrupt(sector, mover, action, target.is_by_player)?;
            }
            _ if self.is_boom() && self.is_taken_by_elevator(sector, action) => return None,
            Deed::STAIRS => return self.build_stairs(sector, index, target.is_reversed),
            Deed::DONUT => self.fill_donut(sector, index)?,
            Deed::DOOR | Deed::FLOOR | Deed::CEILING | Deed::ELEVATOR => {
                self.move_or_change(sector, index, target.front);
            }
            _ => return None,
        }
        Some(sector)
    }

    /// An elevator needs both of a sector's movers, though it is kept in the floor's.
    fn is_taken_by_elevator(&self, sector: usize, action: &Action) -> bool {
        match action.deed {
            Deed::ELEVATOR => !self.is_still(sector),
            _ => {
                !self.movers[sector].is_idle()
                    && self.action_of_mover(sector).deed == Deed::ELEVATOR
            }
        }
    }

    fn move_or_change(&mut self, sector: usize, index: u16, front: u16) {
        let action = &self.sector_map.actions[usize::from(index)];
        let goal = self.goal_height(sector, action, front);
        let mut model = self.model(sector, action, goal, front);
        let is_late = action.has(Action::COPIES_NEIGHBOUR | Action::COPIES_LATE);
        if let Some(model) = model.take_if(|_| action.deed == Deed::CHANGE || !is_late) {
            self.sector_states[sector].copy(model, action);
        }
        if action.deed != Deed::CHANGE {
            self.start_mover(sector, index, (goal, action.direction), model);
        }
    }

    /// Stops, resumes or reverses a mover that is busy, if `action` is one that can.
    fn interrupt(
        &mut self,
        sector: usize,
        mover: usize,
        action: &Action,
        is_by_player: bool,
    ) -> Option<()> {
        let busy_with = self.action_of_mover(mover);
        let is_stoppable = match action.direction {
            0 => busy_with.has(Action::CYCLES),
            1.. => busy_with.deed == Deed::CEILING,
            _ => busy_with.deed == Deed::FLOOR && busy_with.has(Action::RETURNS | Action::CYCLES),
        };
        let is_alike = action.deed == busy_with.deed;
        let is_by_hand = is_alike
            && action.deed == Deed::DOOR
            && action.flags & (Action::LOCAL | Action::RUNS_ITS_COURSE) == Action::LOCAL
            && action.flags & busy_with.flags & Action::RETURNS != 0;
        if action.deed == Deed::STOP && is_stoppable {
            self.movers[mover].flags |= Mover::HALTED;
        } else if is_alike && action.has(Action::CYCLES) && self.movers[mover].has(Mover::HALTED) {
            self.movers[mover].flags &= !Mover::HALTED;
        } else if is_by_hand && self.movers[mover].stage == MoverStage::RETURNING {
            self.enter(sector, mover, MoverStage::GOING);
        } else if is_by_hand && is_by_player {
            self.enter(sector, mover, MoverStage::RETURNING);
        } else {
            return None;
        }
        Some(())
    }
}
