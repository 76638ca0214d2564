//! Light effects: strobes, flickers and glows. Each is a function of the tic and its sector's
//! number, so none uses the game's random numbers.

use super::{SectorState, Sectors};
use crate::pack::records::{Action, Deed, Goal, LightEffect, Line, LitSector};
use crate::probe::{Probe, Work};
use crate::world::devices::DeviceState;

const FAST_TICS: u32 = 40;
const SLOW_TICS: u32 = 80;
const FLASH_TICS: u32 = 10;
/// Light that a glow gains or loses in a tic.
const GLOW_RATE: u32 = 4;
/// A faulty light or a fire keeps to one level for this many tics.
const FLICKER_TICS: u32 = 8;

/// A pseudo-random byte, from a time and a sector's number.
fn hash(moment: u32, sector: usize) -> u8 {
    const GOLDEN: u32 = 0x9e37_79b9;
    let mixed = (moment ^ (sector as u32) << 16).wrapping_mul(GOLDEN);
    ((mixed ^ mixed >> 15).wrapping_mul(GOLDEN) >> 24) as u8
}

impl Sectors<'_> {
    pub(super) fn set_light_effect(&mut self, sector: usize, light_effect: LightEffect) {
        let bright = self.sector_states[sector].bright;
        let lights = self.neighbours(sector).map(|(_, other)| self.sector_states[other].bright);
        // With no darker neighbour, a flashing light goes right out.
        let is_flashing =
            (LightEffect::FAST.0..=LightEffect::SLOW_IN_STEP.0).contains(&light_effect.0);
        let dim = lights.filter(|&light| light < bright).min();
        let dim = dim.unwrap_or(if is_flashing { 0 } else { bright });
        // Doom's glow turns a step short of each end, and its fire stays above the darker one.
        let (dim, bright) = match light_effect {
            LightEffect::GLOW if self.is_doom() && bright - dim >= 16 => (dim + 8, bright - 8),
            LightEffect::FIRE if self.is_doom() => (dim.saturating_add(16), bright),
            _ => (dim, bright),
        };
        let sector_state = &mut self.sector_states[sector];
        sector_state.light_effect = light_effect;
        sector_state.dim = dim;
        sector_state.bright = bright.max(dim);
    }

    /// In Boom, a door whose own line has a tag lights the sectors with that tag while it is open.
    pub(super) fn light_by_door(&mut self, door: usize) {
        let SectorState { floor, ceiling, .. } = self.sector_states[door];
        let goal = if ceiling > floor { Goal::BRIGHTEST } else { Goal::DARKEST };
        let is_its_own = |line: &&Line| {
            let action = self.action_of(line);
            usize::from(line.sides[1].sector) == door
                && line.tag != 0
                && action.is_some_and(|it| it.deed == Deed::DOOR && it.has(Action::LOCAL))
        };
        let Some(line) = self.neighbours(door).map(|(line, _)| line).find(is_its_own) else {
            return;
        };
        for (sector, record) in self.sector_map.sectors.iter().enumerate() {
            if record.tag == line.tag {
                self.set_light(sector, self.goal_light(sector, goal, 0));
            }
        }
    }

    /// Sets the light of each sector that has a changed lamp. Its effect runs only while all burn.
    #[inline(never)]
    pub fn relight(&mut self, lit: &[LitSector], states: &[DeviceState], probe: &mut impl Probe) {
        let state_of = |lit: &LitSector| states[usize::from(lit.device)];
        probe.count(Work::Scan, lit.len() + self.sector_states.len());
        for lamps in lit.chunk_by(|one, other| one.sector == other.sector) {
            if !lamps.iter().any(|lamp| state_of(lamp).has(DeviceState::CHANGED)) {
                continue;
            }
            let sector = usize::from(lamps[0].sector);
            let record = &self.sector_map.sectors[sector];
            let burning: usize = lamps.iter().map(|it| usize::from(state_of(it).eighths())).sum();
            let whole = 8 * lamps.len();
            let sum = usize::from(record.light) * burning
                + usize::from(lamps[0].unlit) * (whole - burning);
            self.set_light(sector, (sum / whole) as u8);
            if burning == whole {
                self.set_light_effect(sector, record.light_effect);
            }
        }
        self.link_thinkers();
    }

    /// It ends a light effect, except in a WAD's map, where the effect overrides it.
    pub(super) fn set_light(&mut self, sector: usize, light: u8) {
        if self.is_doom() && self.sector_states[sector].light_effect != LightEffect::STEADY {
            return;
        }
        let sector_state = &mut self.sector_states[sector];
        sector_state.light = light;
        sector_state.bright = light;
        sector_state.light_effect = LightEffect::STEADY;
    }
}

impl SectorState {
    pub(super) fn has_steady_light(&self) -> bool {
        self.light_effect == LightEffect::STEADY && self.light == self.bright
    }

    /// `sector` is its own number.
    pub(super) fn animate_light(&mut self, tic: u32, sector: usize, is_doom: bool) {
        let depth = self.bright.saturating_sub(self.dim);
        let own_tic = || tic.wrapping_add(hash(0, sector).into());
        let flash = |tic: u32, period: u32| if tic % period < FLASH_TICS { 0 } else { depth };
        let loss = match self.light_effect {
            LightEffect::FAULTY if hash(tic / FLICKER_TICS, sector) < 48 => depth,
            LightEffect::FAST => flash(own_tic(), FAST_TICS),
            LightEffect::SLOW => flash(own_tic(), SLOW_TICS),
            LightEffect::FAST_IN_STEP => flash(tic, FAST_TICS),
            LightEffect::SLOW_IN_STEP => flash(tic, SLOW_TICS),
            LightEffect::FIRE => (hash(tic / FLICKER_TICS, sector) & 0x30).min(depth),
            LightEffect::GLOW if is_doom => {
                // Doom's rests for one of its tics at each end.
                let span = u32::from(depth) + 2 * GLOW_RATE;
                let way = tic.wrapping_mul(GLOW_RATE) % (2 * span);
                (span - way.abs_diff(span)).saturating_sub(GLOW_RATE).min(depth.into()) as u8
            }
            LightEffect::GLOW => {
                let way = tic.wrapping_mul(GLOW_RATE) % (2 * u32::from(depth) + 1);
                depth - way.abs_diff(depth.into()) as u8
            }
            _ => 0,
        };
        self.light = self.bright - loss;
    }
}
