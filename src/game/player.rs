//! Turns input into the player's motion.

use super::Input;
use crate::grid::{Grid, Square};
use crate::math::{Angle, Cells, Point, Pose};
use crate::probe::{Probe, Work};

/// Cells a tic: 3 and 5.25 a second.
const WALK_SPEED: Cells = Cells::lit("0.043");
const RUN_SPEED: Cells = Cells::lit("0.075");

/// Each tic closes this fraction (one over it) of the gap between the speed and the wished speed.
const INERTIA: i32 = 4;

/// Steps of angle a tic: 135° and 215° a second.
const WALK_TURN: u16 = 352;
const RUN_TURN: u16 = 560;

/// Tics in which a held key builds up to the full rate of turn, so that a tap aims finely.
const TURN_RAMP_TICS: u16 = 8;

pub(crate) struct Player {
    pub pose: Pose,
    radius: Cells,
    /// Cells a tic, east and south.
    velocity: Point,
    tics_turning: u16,
    was_operating: bool,
}

impl Player {
    pub fn new(pose: Pose, radius: Cells) -> Self {
        Self { pose, radius, velocity: Point::default(), tics_turning: 0, was_operating: false }
    }

    pub fn body(&self) -> Square {
        Square { centre: self.pose.position, radius: self.radius }
    }

    pub fn tic(&mut self, input: Input, grid: &mut Grid, probe: &mut impl Probe) {
        probe.count(Work::Actor, 1);
        self.turn(input);
        self.walk(input, grid, probe);
        if input.operate && !self.was_operating {
            grid.operate(self.body(), self.pose.facing, probe);
        }
        self.was_operating = input.operate;
    }

    fn turn(&mut self, input: Input) {
        let turning = input.turn_left != input.turn_right;
        self.tics_turning = if turning { (self.tics_turning + 1).min(TURN_RAMP_TICS) } else { 0 };
        let full_rate = if input.run { RUN_TURN } else { WALK_TURN };
        let by_key = Angle::from_bits(full_rate / TURN_RAMP_TICS * self.tics_turning);
        self.pose.facing += input.turn + if input.turn_left { by_key } else { -by_key };
    }

    fn walk(&mut self, input: Input, grid: &Grid, probe: &mut impl Probe) {
        let part = |more: bool, less: bool| Cells::from_num(i8::from(more) - i8::from(less));
        let (ahead, rightward) = (part(input.forward, input.back), part(input.right, input.left));
        let mut wish = Point::default();
        if ahead != 0 || rightward != 0 {
            probe.count(Work::Multiply32, 4);
            let speed = if input.run { RUN_SPEED } else { WALK_SPEED };
            wish = wish.moved(self.pose.facing + Angle::of_offset(ahead, rightward), speed);
        }
        // Dividing what is left, toward zero, makes the speed arrive exactly.
        let approach = |speed: Cells, wish: Cells| wish + (speed - wish) * (INERTIA - 1) / INERTIA;
        self.velocity.x = approach(self.velocity.x, wish.x);
        self.velocity.y = approach(self.velocity.y, wish.y);
        self.pose.position = grid.slide(self.body(), self.velocity.x, self.velocity.y);
    }
}
