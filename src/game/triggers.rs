//! A level's own actions: what its switches, places and things do, and its objectives.
//!
//! The state is one bit for each action, which is set once it is done. Things are polled, so a lamp
//! that puts out another needs no recursion.

use super::{CHIME, Game, Notice, PLAYER_WEAPON, Setup, occupants};
use crate::codec::{self, Decoder, Sink};
use crate::kinds;
use crate::memory::{Arena, Bits, room_for};
use crate::pack::Pack;
use crate::pack::records::{
    Cue, Does, LevelAction, MAX_OBJECTIVES, NOTHING, Role, StealthCue, When, cell_of_code,
};
use crate::probe::{Probe, Work};
use crate::world::entity::{Entity, EntityId};

/// Things are looked at once in this many tics.
const POLL_TICS: u32 = 8;

pub(super) struct Triggers<'a> {
    done: Bits<'a>,
    /// The entity that each of the first actions waits for.
    watched: &'a mut [u16],
    /// The cell or the sector that the player was in a tic ago.
    area: u16,
}

#[inline(always)]
fn actions_of<'a>(pack: &Pack<'a>) -> &'a [LevelAction] {
    if kinds::LIGHT { pack.level.actions } else { &[] }
}

fn watchers<'a>(pack: &Pack<'a>) -> impl Iterator<Item = &'a LevelAction> + use<'a> {
    actions_of(pack).iter().take_while(|action| action.when == When::GONE)
}

/// The entity that one of the level's things is, or [`NOTHING`] if it is absent on this skill.
pub(super) fn entity_of(pack: &Pack, setup: &Setup, thing: u16) -> u16 {
    let things = pack.level.things;
    let is_present = |thing| setup.includes(thing, pack.monsters);
    let Some(own) = things.get(usize::from(thing)).filter(|&own| is_present(own)) else {
        return NOTHING;
    };
    // The monsters come first.
    let own = (own.role != Role::MONSTER, thing);
    let present = things.iter().zip(0..).filter(|&(other, _)| is_present(other));
    present.filter(|&(other, index)| (other.role != Role::MONSTER, index) < own).count() as u16
}

impl<'a> Triggers<'a> {
    pub fn memory_needed(pack: &Pack) -> usize {
        Bits::room_for(pack.level.actions.len()) + room_for::<u16>(watchers(pack).count())
    }

    /// The actions of a thing that is absent count as done, and have no effect.
    pub fn new(pack: &Pack, setup: &Setup, arena: &mut Arena<'a>) -> Self {
        let mut done = Bits::new(arena, pack.level.actions.len());
        let watched = arena.take(watchers(pack).count());
        for (index, (entity, action)) in watched.iter_mut().zip(watchers(pack)).enumerate() {
            *entity = entity_of(pack, setup, action.source);
            done.set(index, *entity == NOTHING);
        }
        Self { done, watched, area: NOTHING }
    }
}

impl<'a> Game<'a> {
    #[inline(always)]
    fn actions(&self) -> &'a [LevelAction] {
        actions_of(&self.pack)
    }

    #[inline]
    pub(super) fn triggers_tic(&mut self, probe: &mut impl Probe) {
        if self.actions().is_empty() || !self.player.is_alive() {
            return;
        }
        let area = self.world.area_of_player(self.player.pose.position);
        if area != self.triggers.area {
            probe.count(Work::Scan, self.actions().len());
            self.triggers.area = area;
            self.trigger(When::ENTERED, area);
        }
        if self.tally.tics.is_multiple_of(POLL_TICS) {
            probe.count(Work::Scan, self.triggers.watched.len());
            self.poll_things();
        }
    }

    #[inline(never)]
    fn poll_things(&mut self) {
        for index in 0..self.triggers.watched.len() {
            if !self.triggers.done.get(index) && self.is_gone(self.triggers.watched[index].into()) {
                self.triggers.done.set(index, true);
                self.perform(&self.actions()[index]);
            }
        }
    }

    fn is_gone(&self, entity: usize) -> bool {
        match self.actors.get(entity) {
            Some(actor) => !actor.is_alive(),
            None => self.entities.get(entity) == Some(&Entity::ABSENT) || self.is_lamp_out(entity),
        }
    }

    /// Does the actions of a switch, a line or a place.
    #[inline(never)]
    pub(super) fn trigger(&mut self, when: When, source: u16) {
        if let Some(teleport) = self.trigger_all_but_teleport(when, source) {
            self.perform(teleport);
        }
    }

    /// Gives the source's teleport, if it has one.
    fn trigger_all_but_teleport(&mut self, when: When, source: u16) -> Option<&'a LevelAction> {
        let actions = self.actions();
        let mut teleport = None;
        for (index, action) in actions.iter().enumerate() {
            if (action.when, action.source) != (when, source) || self.triggers.done.get(index) {
                continue;
            }
            if action.does == Does::TELEPORT {
                teleport = Some(action);
                continue;
            }
            // A place may be many cells, and entering one is entering all.
            for (other, twin) in actions.iter().enumerate() {
                let is_twin = when == When::ENTERED && LevelAction { source, ..*twin } == *action;
                if other == index || is_twin {
                    self.triggers.done.set(other, true);
                }
            }
            self.perform(action);
        }
        teleport
    }

    fn perform(&mut self, action: &LevelAction) {
        match action.does {
            Does::OPEN => {
                if let Some(door) = self.world.open_remotely(action) {
                    self.cue_at(door, Cue::DoorOpen);
                }
            }
            Does::DOUSE => {
                self.put_out_lamp(entity_of(&self.pack, &self.setup, action.target).into());
            }
            Does::TELEPORT => self.teleport_player(action),
            Does::SAY => self.notice = Some(Notice::Text(action.target)),
            Does::ACHIEVE if self.is_achieved(action.target) => {
                self.notice = Some(Notice::Achieved);
                self.sound_here(self.effect(StealthCue::Objective), CHIME);
            }
            Does::FLIP => {
                self.world.flip_wall(cell_of_code(action.source), action.target);
                self.sound_here(self.pack.config.cues[Cue::Lever as usize], PLAYER_WEAPON);
            }
            _ => {}
        }
    }

    /// A teleport at the destination waits until the player comes there again, so two can be a stair.
    fn teleport_player(&mut self, action: &LevelAction) {
        let occupants = occupants(&self.player, self.entities, self.actors);
        let Some(teleport) = self.world.teleport_of(action, &occupants) else {
            self.notice = Some(Notice::InTheWay);
            return;
        };
        drop(occupants);
        self.teleport(EntityId::Player, teleport);
        self.show_hint();
        self.triggers.area = self.world.area_of_player(teleport.position);
        self.trigger_all_but_teleport(When::ENTERED, self.triggers.area);
    }

    fn is_achieved(&self, text: u16) -> bool {
        let mut actions = self.actions().iter().enumerate();
        actions.all(|(index, action)| {
            (action.does, action.target) != (Does::ACHIEVE, text) || self.triggers.done.get(index)
        })
    }

    /// Each objective's text, and whether it has been met.
    pub fn objectives(&self) -> impl Iterator<Item = (&'a str, bool)> {
        let after = |last: Option<u16>| {
            let actions = self.actions().iter().filter(|it| it.does == Does::ACHIEVE);
            actions.map(|action| action.target).filter(|&text| Some(text) > last).min()
        };
        let texts = core::iter::successors(after(None), move |&text| after(Some(text)));
        texts.take(MAX_OBJECTIVES).map(|text| (self.pack.level.text(text), self.is_achieved(text)))
    }

    /// Whether the player may leave. If not, a message names what is left to do.
    pub(super) fn may_exit(&mut self) -> bool {
        if self.actions().is_empty() {
            return true;
        }
        self.poll_things();
        let is_left = |&(index, action): &(usize, &LevelAction)| {
            action.does == Does::ACHIEVE && !self.triggers.done.get(index)
        };
        let left = self.actions().iter().enumerate().find(is_left);
        if let Some((_, action)) = left {
            self.notice = Some(Notice::Text(action.detail));
            self.cue(Cue::DoorLocked);
        }
        left.is_none()
    }

    pub(super) fn put_triggers(&self, sink: Sink) {
        codec::Field::put(&self.triggers.done, sink);
    }

    /// The player and the world must have been read already.
    pub(super) fn get_triggers(&mut self, source: &mut Decoder) -> Option<()> {
        codec::Field::get(&mut self.triggers.done, source)?;
        if self.tally.tics > 0 {
            self.triggers.area = self.world.area_of_player(self.player.pose.position);
        }
        for (index, action) in self.actions().iter().enumerate() {
            if action.does == Does::FLIP && self.triggers.done.get(index) {
                self.world.flip_wall(cell_of_code(action.source), action.target);
            }
        }
        Some(())
    }

    /// Whether the level's action at `index` has been done.
    pub fn is_action_done(&self, index: usize) -> bool {
        self.triggers.done.get(index)
    }
}
