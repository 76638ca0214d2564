//! Movement by momentum. Only a WAD's map has any, or a level with Boom's specials.

use core::ops::Range;

use fixed::types::I16F16;

use super::World;
use super::entity::EntityId;
use super::sectors::{Sectors, ends_doom_tic};
use crate::math::{Cells, Point};
use crate::pack::records::{Momentum, UNIT};
use crate::probe::Probe;

impl<'a> World<'a> {
    #[inline(always)]
    pub fn has_momentum(&self) -> bool {
        self.sectors().is_some_and(Sectors::has_momentum)
    }

    #[inline(always)]
    fn with_momentum(&mut self) -> Option<&mut Sectors<'a>> {
        self.sectors_mut().filter(|sectors| sectors.has_momentum())
    }

    /// Pushes the player along the floor. It is called at the start of a Doom tic.
    pub fn thrust(&mut self, thrust: Momentum, probe: &mut impl Probe) {
        if let Some(sectors) = self.with_momentum() {
            sectors.thrust(thrust, probe);
        }
    }

    /// Leaves the player with no thrust for a time.
    pub fn freeze_player(&mut self, tics: u8) {
        if let Some(sectors) = self.with_momentum() {
            sectors.frozen_tics = tics;
        }
    }

    /// The slots of the bodies that may be drifting. Ask [`Self::is_drifting`] of each.
    pub fn take_drifting(&mut self) -> Range<usize> {
        self.with_momentum().map_or(0..0, Sectors::take_drifting)
    }

    /// Whether a body has momentum, or is where it may be given some.
    pub fn is_drifting(&mut self, id: EntityId) -> bool {
        self.with_momentum().is_some_and(|sectors| sectors.is_drifting(id))
    }

    /// Moves a body by its momentum, and returns where it ends up.
    pub fn drift(&mut self, id: EntityId, tic: u32, probe: &mut impl Probe) -> Option<Point> {
        Some(self.with_momentum()?.drift(id, tic, probe))
    }

    /// The cells that momentum would move a body by in this tic.
    pub fn velocity(&self, id: EntityId) -> Point {
        self.sectors().map_or_else(Point::default, |sectors| sectors.velocity(id))
    }

    /// Applies friction, conveyors and winds to a body that has drifted in this tic.
    pub fn apply_forces(
        &mut self,
        id: EntityId,
        tic: u32,
        has_thrust: bool,
        probe: &mut impl Probe,
    ) {
        if let Some(sectors) = self.with_momentum().filter(|_| ends_doom_tic(tic)) {
            sectors.apply_forces(id, has_thrust, probe);
        }
    }

    /// Throws the player or a doll back from a blast, by an eighth of a unit a Doom tic for each
    /// point of damage.
    pub fn knock_back(&mut self, id: EntityId, centre: Point, damage: u8) {
        if let Some(sectors) =
            self.sectors_mut().filter(|it| it.is_doom() && it.counts_as_player(id))
        {
            let away = centre.bearing(sectors.body(id).position);
            let Point { x, y } = Point::default().moved(away, I16F16::from_num(damage) / 8);
            sectors.push(id, [x, y]);
        }
    }

    /// Throws the player upward, at so many units a Doom tic.
    pub fn toss_player(&mut self, speed: u16) {
        if let Some(sectors) = self.sectors_mut().filter(|it| it.is_doom() && speed > 0) {
            let body = sectors.body(EntityId::Player);
            let rise = UNIT * i32::from(speed) / 2;
            sectors.drop_at(EntityId::Player, body.position, body.feet, rise);
        }
    }

    /// Doom's gravity acts once in two tics. This is how far it would have raised the player since,
    /// if it acted in each, before the tic `next`.
    pub fn rise_between_doom_tics(&self, next: u32) -> Cells {
        let sectors = self.sectors().filter(|it| it.is_doom() && ends_doom_tic(next));
        sectors.map_or(Cells::ZERO, |sectors| {
            let body = sectors.body(EntityId::Player);
            body.rise.max(body.floor - body.feet)
        })
    }
}
