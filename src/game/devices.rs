//! Lamps that can be put out, and bells.

use super::triggers::entity_of;
use super::{CHIME, Game, Setup, WORLD_SOUNDS};
use crate::kinds;
use crate::math::Point;
use crate::memory::Arena;
use crate::pack::Pack;
use crate::pack::records::{Device, StealthCue};
use crate::probe::{Probe, Work};
use crate::world::{DeviceState, World};

/// Tics from one stage of a flame or a bell to the next.
const STAGE_TICS: u32 = 4;
/// Stages for which a bell swings: three seconds.
const RINGING_STAGES: u8 = 52;

/// The devices of a level that has just begun, whose light `world` is given.
#[inline(never)]
pub(super) fn begin<'a>(
    pack: &Pack,
    setup: &Setup,
    world: &mut World,
    arena: &mut Arena<'a>,
) -> &'a mut [DeviceState] {
    let devices = pack.level.devices.all;
    let states: &mut [DeviceState] = arena.take(devices.len());
    for (state, device) in states.iter_mut().zip(devices) {
        state.entity = entity_of(pack, setup, device.thing);
    }
    sum_light(pack, world, states);
    states
}

/// Sums all of a grid's light. A sector map has its light in its own state.
fn sum_light(pack: &Pack, world: &mut World, states: &mut [DeviceState]) {
    if kinds::LIGHT && world.grid().is_some() {
        states.iter_mut().for_each(|state| state.flags |= DeviceState::CHANGED);
        world.relight(&pack.level.devices, states, &mut ());
    }
    states.iter_mut().for_each(|state| state.flags &= !DeviceState::CHANGED);
}

impl Game<'_> {
    pub(super) fn restore_light(&mut self) {
        sum_light(&self.pack, &mut self.world, self.devices);
    }

    /// The kind and the place of a device, unless it is not there on this skill.
    #[inline(never)]
    pub(super) fn device(&self, device: usize) -> Option<(u16, Point)> {
        let entity = self.entities.get(usize::from(self.devices[device].entity))?;
        Some((self.pack.level.devices.all[device].kind, entity.position))
    }

    /// The place of each lamp that can be put out, and whether it is lit.
    pub fn lamps(&self) -> impl Iterator<Item = (Point, bool)> {
        (0..self.devices.len()).filter_map(|device| {
            let (kind, place) = self.device(device)?;
            (kind != Device::BELL).then(|| (place, !self.devices[device].has(DeviceState::OUT)))
        })
    }

    /// The place of each bell.
    pub fn bells(&self) -> impl Iterator<Item = Point> {
        let devices = (0..self.devices.len()).filter_map(|device| self.device(device));
        devices.filter_map(|(kind, place)| (kind == Device::BELL).then_some(place))
    }

    /// The device that is a lamp, and is this entity.
    fn lamp_of(&self, entity: usize) -> Option<usize> {
        let device = self.devices.iter().position(|state| usize::from(state.entity) == entity)?;
        (self.pack.level.devices.all[device].kind != Device::BELL).then_some(device)
    }

    /// Whether an entity is a lamp that is out.
    pub(super) fn is_lamp_out(&self, entity: usize) -> bool {
        self.lamp_of(entity).is_some_and(|device| self.devices[device].has(DeviceState::OUT))
    }

    /// Puts out an entity, if it is a lamp that burns and can be put out.
    pub(super) fn put_out_lamp(&mut self, entity: usize) {
        self.set_lamp(entity, DeviceState::OUT, StealthCue::LampOut);
    }

    pub(super) fn light_lamp(&mut self, entity: usize) {
        self.set_lamp(entity, 0, StealthCue::LampLight);
    }

    #[inline(never)]
    fn set_lamp(&mut self, entity: usize, flags: u8, cue: StealthCue) {
        if let Some(device) = self.lamp_of(entity)
            && self.devices[device].flags & DeviceState::OUT != flags
        {
            self.devices[device].flags = flags;
            self.stealth.has_busy_devices = true;
            self.sound_at(self.entities[entity].position, self.effect(cue), WORLD_SOUNDS);
        }
    }

    /// Sets a bell swinging. It is heard everywhere.
    pub(super) fn swing_bell(&mut self, device: usize) {
        self.devices[device].stage = RINGING_STAGES;
        self.stealth.has_busy_devices = true;
        self.sound_here(self.effect(StealthCue::Bell), CHIME);
    }

    /// Moves each flame that is dying or catching, and each bell that rings, on by a stage.
    pub(super) fn devices_tic(&mut self, probe: &mut impl Probe) {
        if !self.stealth.has_busy_devices || !self.tally.tics.is_multiple_of(STAGE_TICS) {
            return;
        }
        let level = &self.pack.level;
        probe.count(Work::Scan, self.devices.len());
        self.stealth.has_busy_devices = false;
        let mut has_light_changed = false;
        for (state, device) in self.devices.iter_mut().zip(level.devices.all) {
            let wanted = if state.has(DeviceState::OUT) { DeviceState::DARK } else { 0 };
            if state.stage == wanted {
                continue;
            }
            state.stage = if state.stage < wanted { state.stage + 1 } else { state.stage - 1 };
            self.stealth.has_busy_devices = true;
            let is_bell = device.kind == Device::BELL;
            if !is_bell {
                state.flags |= DeviceState::CHANGED;
                has_light_changed = true;
            }
            let is_usual = if is_bell { state.stage == 0 } else { state.stage < DeviceState::DARK };
            if let Some(entity) = self.entities.get_mut(usize::from(state.entity)) {
                let usual = level.things[usize::from(device.thing)].animation;
                entity.animation = if is_usual { usual } else { device.animation };
            }
        }
        if has_light_changed {
            self.world.relight(&level.devices, self.devices, probe);
            self.devices.iter_mut().for_each(|state| state.flags &= !DeviceState::CHANGED);
        }
    }
}
