//! Movement by momentum: the player's thrust in a WAD's map, and all that drifts, such as a voodoo
//! doll on a conveyor. The world has the physics.

use fixed::types::I16F16;

use super::{Game, Input};
use crate::math::Point;
use crate::probe::{Probe, Work};
use crate::world::ends_doom_tic;
use crate::world::entity::{Entity, EntityId};

impl Input {
    /// The keys that are held, as 1, 0 or −1 forward and rightward.
    fn axes(self) -> [i32; 2] {
        [(self.forward, self.back), (self.right, self.left)]
            .map(|(more, less)| i32::from(more) - i32::from(less))
    }
}

impl Game<'_> {
    /// Whether the keys give the player momentum, and do not set a speed.
    #[inline(always)]
    pub(super) fn walks_by_thrust(&self) -> bool {
        self.world.has_momentum()
            && self.pack.config.physics.thrust != [[0; 2]; 3]
            && !self.setup.no_clip
    }

    /// Forward and sideways thrust add up, so that a diagonal run is the fastest, as in Doom.
    pub(super) fn thrust(&mut self, input: Input, probe: &mut impl Probe) {
        if ends_doom_tic(self.tally.tics) || input.axes() == [0; 2] {
            return;
        }
        let gait = if input.sneak { 0 } else { 1 + usize::from(input.run) };
        let amounts = self.pack.config.physics.thrust[gait];
        let [x, y] = [0, 1].map(|axis| I16F16::from_num(amounts[axis]) * input.axes()[axis] / 32);
        let Point { x, y } = Point { x, y }.turned(self.player.pose.facing);
        self.world.thrust([x, y], probe);
    }

    /// Moves the player by momentum, which a dead one still has.
    pub(super) fn drift_player(&mut self, probe: &mut impl Probe) {
        if self.setup.no_clip {
            return;
        }
        let (from, feet) = (self.player.pose.position, self.world.feet(EntityId::Player));
        if let Some(to) =
            self.world.drift(EntityId::Player, self.tally.tics, probe).filter(|&to| to != from)
        {
            self.arrive(from, feet, to, probe);
        }
        let by_thrust = self.walks_by_thrust();
        let has_thrust = by_thrust && self.player.is_alive() && self.player.held.axes() != [0; 2];
        self.world.apply_forces(EntityId::Player, self.tally.tics, has_thrust, probe);
        if by_thrust {
            self.player.velocity = self.world.velocity(EntityId::Player);
        }
    }

    /// Moves every entity that has momentum.
    #[inline(never)]
    pub(super) fn drift_tic(&mut self, probe: &mut impl Probe) {
        for id in self.world.take_drifting().map(EntityId::of_slot) {
            probe.count(Work::Scan, 1);
            let EntityId::Entity(index) = id else { continue };
            if !self.world.is_drifting(id) || self.entities[index] == Entity::ABSENT {
                continue;
            }
            let from = self.entities[index].position;
            if let Some(to) = self.world.drift(id, self.tally.tics, probe).filter(|&to| to != from)
            {
                self.entities[index].position = to;
                self.cross_lines(id, from, probe);
                self.note_carried(index, probe);
            }
            self.world.apply_forces(id, self.tally.tics, false, probe);
        }
    }
}
