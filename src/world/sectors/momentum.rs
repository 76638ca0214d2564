//! Movement by momentum, as in Doom. It moves the player of a WAD's map, and whatever a conveyor or
//! a blast has pushed.
//!
//! Doom has 35 tics a second, so each of its steps is done in two tics here, and the places after
//! each pair are Doom's:
//!
//! ```text
//! even tic:  thrust, half of the move
//! odd tic:   the other half, friction, conveyors and wind, and then gravity
//! ```

use fixed::types::I16F16;

use super::collision::{Gait, Slide};
use super::{Collider, Sectors, ends_doom_tic};
use crate::math::{Cells, Point};
use crate::pack::records::{Momentum, NO_MOMENTUM};
use crate::probe::{Probe, Work};
use crate::world::entity::EntityId;

/// The most along each axis.
pub(super) const MAX_MOMENTUM: I16F16 = I16F16::lit("30");
/// A blocked move is halved so many times, to find how much of it fits.
const BISECTIONS: usize = 4;

/// The move of one tic, in cells.
fn step_of(momentum: Momentum) -> Point {
    let [x, y] = momentum.map(|part| Cells::from_bits((part.to_bits() + 64) >> 7));
    Point { x, y }
}

fn sum(point: Point, offset: Point) -> Point {
    Point { x: point.x + offset.x, y: point.y + offset.y }
}

impl Sectors<'_> {
    /// Whether anything on the map can have momentum.
    #[inline(always)]
    pub fn has_momentum(&self) -> bool {
        self.is_doom() || self.is_boom()
    }

    /// Adds to a body's momentum.
    pub fn push(&mut self, id: EntityId, push: Momentum) {
        let Some(momentum) = self.momenta.get_mut(id.slot()) else { return };
        for (part, more) in momentum.iter_mut().zip(push) {
            *part = part.saturating_add(more).clamp(-MAX_MOMENTUM, MAX_MOMENTUM);
        }
        self.drifting.include(id.slot());
    }

    /// The cells that momentum would move a body by in this tic.
    pub fn velocity(&self, id: EntityId) -> Point {
        self.momenta.get(id.slot()).copied().map_or_else(Point::default, step_of)
    }

    /// The slots that may hold a body that [`Self::is_drifting`]. Each must be asked.
    pub fn take_drifting(&mut self) -> core::ops::Range<usize> {
        self.drifting.take()
    }

    /// Whether a body has momentum, or is where it may be given some.
    #[inline]
    pub fn is_drifting(&mut self, id: EntityId) -> bool {
        let is_so = self.body(id).has(Collider::CARRIED | Collider::DOLL)
            || self.momenta[id.slot()] != NO_MOMENTUM;
        if is_so {
            self.drifting.include(id.slot());
        }
        is_so
    }

    /// Moves a body by its momentum, and returns where it ends up. The player and dolls slide along
    /// what blocks them. All else stops dead, and unless it is fast it moves once in a Doom tic.
    #[inline(never)]
    pub fn drift(&mut self, id: EntityId, tic: u32, probe: &mut impl Probe) -> Point {
        let (from, mut step) = (self.body(id).position, self.velocity(id));
        let slides = self.counts_as_player(id);
        if !slides && self.momenta[id.slot()].iter().all(|part| part.abs() <= MAX_MOMENTUM / 2) {
            step = if ends_doom_tic(tic) { sum(step, step) } else { Point::default() };
        }
        if step == Point::default() {
            return from;
        }
        probe.count(Work::Actor, 1);
        self.bodies[id.slot()].collider.flags |= Collider::DRIFTED;
        match self.try_place(id, sum(from, step), Gait::Drifting, probe) {
            Ok(to) => self.put(id, to, probe),
            Err(_) if slides => self.slide_on(id, step, probe),
            Err(_) => self.momenta[id.slot()] = NO_MOMENTUM,
        }
        self.body(id).position
    }

    /// Goes up to the obstacle and then along it. A wall takes the momentum that is toward it, and a
    /// body takes none.
    fn slide_on(&mut self, id: EntityId, step: Point, probe: &mut impl Probe) {
        let mut position = self.body(id).position;
        let (mut part, mut rest) = (step, step);
        for _ in 0..BISECTIONS {
            part = Point { x: part.x / 2, y: part.y / 2 };
            if let Ok(to) = self.try_place(id, sum(position, part), Gait::Drifting, probe) {
                position = to;
                rest = Point { x: rest.x - part.x, y: rest.y - part.y };
            }
        }
        self.put(id, position, probe);
        let Slide { to, stopped_by } = self.slide(id, rest, Gait::Drifting, probe);
        self.put(id, to, probe);
        let Some(line) = stopped_by else { return };
        // At a corner it may have slid along an axis, and not along the line that was found first.
        let [east, south] = match (to.x == position.x, to.y == position.y) {
            (false, true) => [I16F16::ONE, I16F16::ZERO],
            (true, false) => [I16F16::ZERO, I16F16::ONE],
            _ => self.line(line).direction.map(I16F16::from_num),
        };
        let momentum = &mut self.momenta[id.slot()];
        let along = momentum[0] * east + momentum[1] * south;
        let is_cornered = position.spacing(to) < (rest.x * east + rest.y * south).abs() / 2;
        *momentum = NO_MOMENTUM;
        if !is_cornered {
            self.push(id, [along * east, along * south]);
        }
    }
}
