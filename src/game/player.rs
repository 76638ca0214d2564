//! The player: turning, walking, footsteps and visibility.

use super::noise::{Noise, STEPS};
use super::{Game, Input, Inventory, STEP_SOUND, Status, occupants};
use crate::math::{Angle, Cells, Point, Pose};
use crate::pack::records::{Cue, Footing, Power, StealthCue, UNIT};
use crate::probe::{Probe, Work};
use crate::world::Square;
use crate::world::entity::EntityId;

/// Cells a tic: 1.9, 3 and 5.25 a second.
const SNEAK_SPEED: Cells = Cells::lit("0.027");
const WALK_SPEED: Cells = Cells::lit("0.043");
const RUN_SPEED: Cells = Cells::lit("0.075");

/// Each tic closes this fraction (one over it) of the gap between the speed and the wished speed.
const INERTIA: i32 = 4;

/// 65,536ths of a circle a tic: 135° and 215° a second.
const WALK_TURN: u16 = 352;
const RUN_TURN: u16 = 560;

/// Tics in which a held key builds up to the full rate of turn, so that a tap aims finely.
const TURN_RAMP_TICS: u8 = 8;

/// Tics from the fatal wound to the end of the level.
pub(crate) const FALL_TICS: u8 = 100;
/// The same in a WAD's map, unless the player uses or fires. A map may kill the player on purpose, and
/// then end.
const DOOM_FALL_TICS: u8 = 250;

#[derive(Clone, Copy, Default)]
pub(crate) struct Player {
    pub pose: Pose,
    pub inventory: Inventory,
    pub radius: Cells,
    /// Cells a tic, east and south.
    pub velocity: Point,
    /// The last tic's input, to tell a press from a key that is held.
    pub held: Input,
    pub tics_turning: u8,
    /// How far through two paces, in 65,536ths.
    pub stride: u16,
    /// Tics into an attack, from 1, or zero.
    pub attack_tic: u8,
    /// Tics that are left of raising a weapon.
    pub raising: u8,
    /// Tics that are left of the muzzle flash, of the red damage flash, and of the gold pickup
    /// flash.
    pub flare: u8,
    pub hurt: u8,
    pub pickup_flash: u8,
    /// Tics since the fatal wound, and where it came from.
    pub falling: u8,
    pub killer: Point,
    pub shows_map: bool,
    /// How far the eye has yet to rise after a step up.
    pub step_lag: Cells,
    /// Tics that are left of each [`Power`] that runs out.
    pub powers: [u32; 5],
}

impl Input {
    /// The speed that it asks for.
    fn speed(self) -> Cells {
        match self {
            _ if self.forward == self.back && self.left == self.right => Cells::ZERO,
            Self { sneak: true, .. } => SNEAK_SPEED,
            Self { run: true, .. } => RUN_SPEED,
            _ => WALK_SPEED,
        }
    }
}

impl Player {
    pub fn new(pose: Pose, radius: Cells, inventory: Inventory) -> Self {
        Self { pose, radius, inventory, ..Self::default() }
    }

    pub fn body(&self) -> Square {
        Square { centre: self.pose.position, radius: self.radius }
    }

    pub fn is_alive(&self) -> bool {
        self.inventory.health > 0
    }

    pub fn has(&self, power: Power) -> bool {
        self.powers[usize::from(power.0) - 1] > 0
    }

    /// Where damage that has no source seems to come from, so that dying of it turns nobody round.
    pub fn ahead(&self) -> Point {
        self.pose.position.moved(self.pose.facing, Cells::ONE / 8)
    }

    pub fn is_running(&self) -> bool {
        self.held.run && !self.held.sneak && self.velocity != Point::default()
    }

    fn turn(&mut self, input: Input) {
        let turning = input.turn_left != input.turn_right;
        self.tics_turning = if turning { self.tics_turning.min(TURN_RAMP_TICS - 1) + 1 } else { 0 };
        let full_rate = if input.run { RUN_TURN } else { WALK_TURN };
        let by_key =
            Angle::from_bits(full_rate / u16::from(TURN_RAMP_TICS) * u16::from(self.tics_turning));
        self.pose.facing += input.turn + if input.turn_left { by_key } else { -by_key };
    }

    /// Returns the speed that is wished for.
    fn accelerate(&mut self, input: Input) -> Cells {
        let part = |more: bool, less: bool| Cells::from_num(i8::from(more) - i8::from(less));
        let (ahead, rightward) = (part(input.forward, input.back), part(input.right, input.left));
        let mut wish = Point::default();
        let speed = input.speed();
        if speed > 0 {
            wish = wish.moved(self.pose.facing + Angle::of_offset(ahead, rightward), speed);
        } else if self.velocity == wish {
            return speed;
        }
        // Dividing what is left, toward zero, makes the speed arrive exactly.
        let approach = |speed: Cells, wish: Cells| wish + (speed - wish) * (INERTIA - 1) / INERTIA;
        self.velocity =
            Point { x: approach(self.velocity.x, wish.x), y: approach(self.velocity.y, wish.y) };
        speed
    }
}

impl Game<'_> {
    #[inline(never)]
    pub(super) fn player_tic(&mut self, input: Input, probe: &mut impl Probe) {
        let player = &mut self.player;
        let was = core::mem::replace(&mut player.held, input);
        player.flare = player.flare.saturating_sub(1);
        player.hurt = player.hurt.saturating_sub(1);
        player.pickup_flash = player.pickup_flash.saturating_sub(1);
        for tics in &mut player.powers {
            *tics = tics.saturating_sub(1);
        }
        player.step_lag = player.step_lag * 7 / 8;
        if !player.is_alive() {
            player.shows_map = false;
            player.pose.facing =
                player.pose.facing.toward(player.pose.position.bearing(player.killer), RUN_TURN);
            player.falling = player.falling.saturating_add(1);
            let is_patient = self.world.is_doom() && !input.operate && !input.fire;
            if player.falling >= if is_patient { DOOM_FALL_TICS } else { FALL_TICS } {
                self.status = Status::Dead;
            } else if self.world.has_momentum() {
                self.drift_player(probe);
            }
            return;
        }

        player.shows_map ^= input.map && !was.map;
        player.turn(input);
        let cell = player.pose.position.cell();
        self.walk(Input { sneak: input.sneak || self.is_dragging(), ..input }, probe);
        if self.player.pose.position.cell() != cell || self.tally.tics == 0 {
            self.enter_cell(probe);
        }
        if input.operate && !was.operate && !(self.has_stealth() && self.use_reach()) {
            self.use_ahead(probe);
        }
        if self.has_stealth() {
            self.hands_tic(input, was);
        }
        self.pick_up(probe);
        self.weapon_tic(input, was, probe);
        // Two rays a tic, in opposite directions, uncover the automap. Their angle is the tic count
        // with its bits reversed, which covers the circle evenly in any short run of tics.
        let ahead = Angle::from_bits((self.tally.tics as u16).reverse_bits() >> 1);
        self.world.reveal(self.player.pose.position, ahead, &mut self.seen, probe);
    }

    fn walk(&mut self, input: Input, probe: &mut impl Probe) {
        let start = self.player.pose.position;
        let speed = if self.walks_by_thrust() {
            self.thrust(input, probe);
            input.speed()
        } else {
            self.walk_at_speed(input, probe)
        };
        if self.world.has_momentum() {
            self.drift_player(probe);
        }
        if self.player.pose.position != start {
            self.pace(start, speed);
        }
    }

    /// Returns the speed that is wished for.
    fn walk_at_speed(&mut self, input: Input, probe: &mut impl Probe) -> Cells {
        let speed = self.player.accelerate(input);
        let velocity = self.player.velocity;
        if velocity == Point::default() {
            return speed;
        }
        probe.count(Work::Actor, 1);
        let with_haste = |part: Cells| part + part * i32::from(self.pack.rules.haste) / 100;
        let wish = Point { x: with_haste(velocity.x), y: with_haste(velocity.y) };
        if self.setup.no_clip {
            self.move_unclipped(wish);
        } else {
            self.move_clipped(wish, probe);
        }
        speed
    }

    /// Moves the stride on by the way that the player has come from `start`, with any footstep.
    fn pace(&mut self, start: Point, speed: Cells) {
        // A pace is a cell and a third.
        let moved = start.spacing(self.player.pose.position).min(Cells::ONE) * 100
            / (100 + i32::from(self.pack.rules.haste));
        let before = self.player.stride;
        self.player.stride = before.wrapping_add((moved.to_bits() * 3 / 8) as u16);
        if (before ^ self.player.stride) >> 15 != 0 && speed > 0 {
            self.footstep(
                start,
                usize::from(speed > SNEAK_SPEED) + usize::from(speed > WALK_SPEED),
            );
        }
    }

    /// `gait` is 0 for sneaking, 1 for walking and 2 for running.
    #[inline(never)]
    fn footstep(&mut self, place: Point, gait: usize) {
        let footing = self.footing();
        let steps = self.pack.stealth.config.map_or(STEPS, |it| it.steps[usize::from(footing.0)]);
        if steps[gait] == 0 {
            return;
        }
        match footing {
            Footing::LOUD => self.sound_here(self.effect(StealthCue::StepLoud), STEP_SOUND),
            Footing::QUIET => self.sound_here(self.effect(StealthCue::StepQuiet), STEP_SOUND),
            _ => self.cue(Cue::Step),
        }
        self.make_noise(Noise::faint(place, steps[gait]));
    }

    fn move_clipped(&mut self, wish: Point, probe: &mut impl Probe) {
        let from = self.player.pose.position;
        let feet = self.world.feet(EntityId::Player);
        let occupants = occupants(&self.player, self.entities, self.actors);
        let mut to = self.world.move_player(&occupants, wish, probe);
        if self.has_stealth()
            && let Some(grid) = self.world.grid()
        {
            to = grid.round_corner(&occupants, wish, to, probe).unwrap_or(to);
        }
        drop(occupants);
        self.arrive(from, feet, to, probe);
    }

    /// Follows the player's body, which has come from `from`, where its feet were at `feet`.
    pub(super) fn arrive(&mut self, from: Point, feet: Cells, to: Point, probe: &mut impl Probe) {
        self.player.pose.position = to;
        let climbed = self.world.feet(EntityId::Player) - feet;
        self.player.step_lag = (self.player.step_lag + climbed).clamp(Cells::ZERO, Cells::ONE / 2);
        self.cross_lines(EntityId::Player, from, probe);
    }

    /// No-clip: moves through whatever is there, and activates no line.
    fn move_unclipped(&mut self, wish: Point) {
        let Point { x, y } = self.player.pose.position;
        let position = self.world.clamp(Point { x: x + wish.x, y: y + wish.y });
        self.player.pose.position = position;
        self.world.stand((EntityId::Player, position));
    }

    /// How well the player can be seen, from 0 to 255.
    pub fn visibility(&self) -> u8 {
        let light = if self.player.has(Power::CLOAK) {
            0
        } else {
            self.light_on((EntityId::Player, self.player.pose.position))
        };
        match (self.player.flare, self.player.held.sneak) {
            (1.., _) => u8::MAX,
            (0, true) => light - light / 4,
            (0, false) => light,
        }
    }

    /// The height of an eye that stands at `free`, or else of the player's.
    pub fn eye_height(&self, free: Option<Point>) -> Cells {
        let lowered = self.player.step_lag + UNIT * i32::from(self.player.falling);
        self.world.eye_height(free, lowered - self.world.rise_between_doom_tics(self.tally.tics))
    }

    /// Puts the player at `pose`, which is on the map, or as near as the walls allow. Gives nothing
    /// if it is in a wall or a door.
    pub fn place_player(&mut self, mut pose: Pose) -> Option<()> {
        if !self.setup.no_clip {
            pose.position =
                self.world.standing_room(Square { centre: pose.position, ..self.player.body() })?;
        }
        self.world.stand((EntityId::Player, pose.position));
        self.player.pose = pose;
        self.player.velocity = Point::default();
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_reaches_walking_speed_exactly_and_stops_dead() {
        let mut player = Player::default();
        for (forward, speed) in [(true, Cells::lit("0.043")), (false, Cells::ZERO)] {
            for _ in 0..35 {
                player.accelerate(Input { forward, ..Input::default() });
            }
            assert_eq!(player.velocity, Point { x: speed, y: Cells::ZERO });
        }
    }
}
