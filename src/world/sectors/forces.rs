//! What changes [`momentum`](super::momentum): the player's thrust, friction, and Boom's conveyors,
//! winds, currents and point pushers. Each acts once in a Doom tic.
//!
//! A body is acted on by every sector that its box touches, and not only by the one that it is in.

use fixed::types::{I16F16, U0F16};

use super::{Body, Collider, SectorState, Sectors};
use crate::math::{Cells, Point};
use crate::pack::records::{Momentum, NO_MOMENTUM, NOTHING, Sector, SectorProperties, UNIT};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

/// The share of momentum that a plain floor leaves, and the traction there.
const USUAL_FRICTION: U0F16 = U0F16::lit("0.90625");
const USUAL_TRACTION: i32 = 2048;
/// What is slower than this along both axes stops, unless it is the player and has thrust.
const STOP_SPEED: I16F16 = I16F16::lit("0.0625");
/// In mud, traction doubles at this speed, at twice it and at four times it.
const FOOTING_SPEED: I16F16 = I16F16::from_bits(15_000);
/// More sectors with properties than one box is likely to touch.
const MAX_TOUCHED: usize = 16;

/// The sectors with properties that a box touches, and then [`NOTHING`].
type Touched = [u16; MAX_TOUCHED];

/// Doom's estimate of an offset's length: the longer side and half of the shorter.
fn rough_length([x, y]: [I16F16; 2]) -> I16F16 {
    x.abs().max(y.abs()) + x.abs().min(y.abs()) / 2
}

impl<'a> Sectors<'a> {
    #[inline(never)]
    fn touched(&self, body: &Body, probe: &mut impl Probe) -> Touched {
        let mut touched = [NOTHING; MAX_TOUCHED];
        if self.sector_map.properties.is_empty() {
            return touched;
        }
        let mut add = |sector: u16| {
            if sector != NOTHING
                && self.properties_of(sector.into()).is_some()
                && let Some(slot) = touched.iter_mut().find(|it| [NOTHING, sector].contains(it))
            {
                *slot = sector;
            }
        };
        add(body.sector);
        self.for_lines_in(&body.bounds(), probe, |_, line| {
            line.sides.iter().for_each(|side| add(side.sector));
        });
        touched
    }

    fn each_touched(
        &self,
        touched: Touched,
    ) -> impl Iterator<Item = (&SectorState, &'a SectorProperties)> {
        touched.into_iter().map_while(|sector| {
            let sector_state = self.sector_states.get(usize::from(sector))?;
            Some((sector_state, self.sector_map.properties_at(sector_state.properties)?))
        })
    }

    /// Marks whether a body that has just been put somewhere touches a conveyor.
    pub(super) fn note_conveyors(&mut self, slot: usize, probe: &mut impl Probe) {
        let body = &self.bodies[slot];
        let is_carried = !body.has(Collider::FLIES | Collider::HANGS)
            && self.each_touched(self.touched(body, probe)).any(|(_, it)| it.conveyor != NOTHING);
        let flags = &mut self.bodies[slot].collider.flags;
        *flags = *flags & !Collider::CARRIED | if is_carried { Collider::CARRIED } else { 0 };
        if *flags & (Collider::CARRIED | Collider::DOLL) != 0 {
            self.drifting.include(slot);
        }
    }

    /// The height of the deep water in a sector, if it has any.
    fn water_level(&self, properties: &SectorProperties) -> Option<Cells> {
        self.sector_states.get(usize::from(properties.heights)).map(|control| control.floor)
    }

    /// Whether a body is on a sector's floor, or in its water.
    fn is_in_contact(&self, body: &Body, (sector, it): (&SectorState, &SectorProperties)) -> bool {
        body.feet <= sector.floor || self.water_level(it).is_some_and(|level| body.feet < level)
    }

    /// The properties of the ice or the mud that a body is on. The least slippery counts.
    fn footing(&self, body: &Body, touched: Touched) -> Option<&'a SectorProperties> {
        let underfoot = self.each_touched(touched).filter(|&(sector, properties)| {
            sector.flags & Sector::FRICTION != 0
                && properties.friction != 0
                && self.is_in_contact(body, (sector, properties))
        });
        underfoot.map(|(_, properties)| properties).min_by_key(|it| it.friction)
    }

    /// Pushes the player along by so many units a Doom tic, less on ice and in mud. There is no
    /// thrust in the air.
    pub fn thrust(&mut self, thrust: Momentum, probe: &mut impl Probe) {
        let body = self.body(EntityId::Player);
        if body.feet > body.floor || self.frozen_tics > 0 {
            return;
        }
        let speed = rough_length(self.momenta[0]);
        // In Boom, the first step from a standstill has the usual traction.
        let footing = self.footing(body, self.touched(body, probe)).filter(|_| speed > 0);
        let traction = footing.map_or(USUAL_TRACTION, |it| {
            let is_past = |doublings: &i32| speed > FOOTING_SPEED << doublings;
            let doublings =
                if it.friction < USUAL_FRICTION { (0..3).filter(is_past).count() } else { 0 };
            i32::from(it.traction.min(USUAL_TRACTION as u16)) << doublings
        });
        let share = I16F16::from_num(traction) / USUAL_TRACTION;
        self.push(EntityId::Player, thrust.map(|part| part * share));
    }

    /// Ends a Doom tic for one body. `has_thrust` says that it is the player, and is walking.
    #[inline(never)]
    pub fn apply_forces(&mut self, id: EntityId, has_thrust: bool, probe: &mut impl Probe) {
        probe.count(Work::Turn, 1);
        let body = *self.body(id);
        let is_player = self.counts_as_player(id);
        let touched = self.touched(&body, probe);
        if body.feet <= body.floor {
            let footing = self.footing(&body, touched).filter(|_| is_player);
            let friction = I16F16::from_num(footing.map_or(USUAL_FRICTION, |it| it.friction));
            let momentum = &mut self.momenta[id.slot()];
            let stops = !has_thrust && momentum.iter().all(|part| part.abs() < STOP_SPEED);
            *momentum = if stops { NO_MOMENTUM } else { momentum.map(|part| part * friction) };
        }
        let mut total = NO_MOMENTUM;
        let mut add = |push: Momentum| {
            total = [0, 1].map(|axis| total[axis].saturating_add(push[axis]));
        };
        for (sector, properties) in self.each_touched(touched) {
            if body.has(Collider::CARRIED) && self.is_in_contact(&body, (sector, properties)) {
                add(self.conveyor_push(properties.conveyor));
            }
            if is_player && sector.flags & Sector::PUSHES != 0 {
                self.wind_and_current(&body, sector, properties).into_iter().for_each(&mut add);
            }
        }
        if is_player {
            self.point_pushes(&body, probe).for_each(add);
        }
        self.push(id, total);
    }

    fn wind_and_current(
        &self,
        body: &Body,
        sector: &SectorState,
        properties: &SectorProperties,
    ) -> [Momentum; 2] {
        let water = self.water_level(properties);
        let eye = body.feet + self.sector_map.header.eye_height;
        if body.feet > water.unwrap_or(body.floor) {
            return [properties.wind, NO_MOMENTUM];
        }
        let is_submerged = water.is_some_and(|level| eye < level);
        let wind = if is_submerged { NO_MOMENTUM } else { properties.wind.map(|part| part / 2) };
        let is_in_current = water.is_some() || body.feet <= sector.floor;
        [wind, if is_in_current { properties.current } else { NO_MOMENTUM }]
    }

    fn point_pushes(&self, body: &Body, probe: &mut impl Probe) -> impl Iterator<Item = Momentum> {
        probe.count(Work::Scan, self.sector_map.pushers.len());
        self.sector_map.pushers.iter().filter_map(move |pusher| {
            let sector = &self.sector_states[self.sector_at(pusher.position)];
            let full = self.sector_map.properties_at(sector.properties)?.pusher_strength;
            let offset = [body.position.x - pusher.position.x, body.position.y - pusher.position.y];
            let distance = rough_length(offset).to_bits() / UNIT.to_bits();
            let strength = i32::from(full) - distance / 2;
            let span = [sector.floor, sector.floor + UNIT * 8];
            let is_felt = strength > 0
                && sector.flags & Sector::PUSHES != 0
                && self.sight(body.position, body.eyes(), pusher.position, span, &mut ()).is_some();
            let speed = I16F16::from_bits(strength << 8) * pusher.direction.signum();
            let Point { x, y } =
                Point::default().moved(pusher.position.bearing(body.position), speed);
            is_felt.then_some([x, y])
        })
    }
}
