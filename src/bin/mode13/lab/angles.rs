//! A dial, and all that the engine's [`Angle`] says of it.

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::{Angle, Quadrant};

use super::{Key, Scene};
use crate::board::{Board, Chalk, Plan, edges, heading, point};

/// π/64, in the 65,536ths of a turn that an angle counts.
const STEP: i32 = 512;

const LEFT: Area = Area { left: 0, top: 13, right: 168, bottom: 177 };
/// A cell of this plan is the radius.
const DIAL: Plan = Plan { origin: dvec2(82.5, 95.5), scale: 60.0 };
const READINGS: Area = Area { left: 176, top: 18, right: 314, bottom: 126 };
const WAVES: Area = Area { left: 181, top: 126, right: 309, bottom: 163 };

const COS: Chalk = Chalk::GREEN;
const SIN: Chalk = Chalk::RED;
const TAN: Chalk = Chalk::BLUE;

pub struct Dial {
    /// How far it has been turned, which may be several times round.
    steps: i16,
}

fn in_steps(steps: i32) -> Angle {
    Angle::from_bits((steps * STEP) as u16)
}

/// The steps of an angle in (−π, π].
fn normalised(angle: Angle) -> i32 {
    (angle.radians().to_num::<f64>() * 64.0 / std::f64::consts::PI).round() as i32
}

impl Dial {
    pub fn new() -> Self {
        Self { steps: 141 }
    }

    fn angle(&self) -> Angle {
        in_steps(self.steps.into())
    }

    fn readings(&self) -> [(&'static str, Chalk, String); 10] {
        let angle = self.angle();
        let quadrant = match angle.quadrant() {
            Quadrant::First => "I",
            Quadrant::Second => "II",
            Quadrant::Third => "III",
            Quadrant::Fourth => "IV",
        };
        let way = match (angle.points_up(), angle.points_down()) {
            (true, _) => "up",
            (_, true) => "down",
            _ => "neither up nor down",
        };
        let decimal = |value: f64| format!("{:.4}", value + 0.0);
        [
            ("Turned", Chalk::TEXT, format!("{}π/64", self.steps)),
            ("Within (-π, π]", Chalk::GOLD, format!("{}π/64", normalised(angle))),
            ("In radians", Chalk::TEXT, decimal(angle.radians().to_num())),
            ("In degrees", Chalk::TEXT, format!("{:.2}°", angle.degrees().to_num::<f64>())),
            ("In 16 bits", Chalk::TEXT, angle.to_bits().to_string()),
            ("Quadrant", Chalk::TEXT, quadrant.into()),
            ("Points", Chalk::TEXT, way.into()),
            ("Sine", SIN, decimal(angle.sin().to_num())),
            ("Cosine", COS, decimal(angle.cos().to_num())),
            ("Tangent", TAN, decimal(angle.tan().to_num())),
        ]
    }

    fn draw_face(&self, board: &mut Board) {
        let at = |steps: i32, radius: f64| DIAL.pixel(heading(in_steps(steps)) * radius);
        let first = self.angle().quadrant() as i32 * 32;
        let quarter = (first..=first + 32).map(|steps| at(steps, 1.0));
        board.polygon(&Vec::from_iter(quarter.chain([DIAL.origin])), Chalk::PANEL);
        for (quarter, name) in (0..).zip(["I", "II", "III", "IV"]) {
            board.line(DIAL.origin, at(32 * quarter, 1.0), Chalk::RULE);
            board.label(at(32 * quarter + 16, 1.55), Chalk::WALL, name);
        }
        for steps in (0..128).step_by(4) {
            board.line(
                at(steps, 1.0),
                at(steps, if steps % 16 == 0 { 1.09 } else { 1.04 }),
                Chalk::WALL,
            );
        }
        board.ring(DIAL.origin, DIAL.scale, Chalk::QUIET);
        for (steps, name) in [(0, "0"), (32, "π/2"), (64, "π"), (96, "-π/2")] {
            board.label(at(steps, 1.22), Chalk::QUIET, name);
        }
    }

    fn draw_triangle(&self, board: &mut Board) {
        let (angle, tip) = (self.angle(), heading(self.angle()));
        let (centre, foot) = (DIAL.origin, DIAL.pixel(tip.with_y(0.0)));
        board.polygon(&[centre, foot, DIAL.pixel(tip)], Chalk::GOLD.thin(18));

        // The tangent is where the hand's line meets the line that touches the circle at 0.
        let rise = angle.tan().to_num::<f64>();
        let meeting = DIAL.pixel(dvec2(1.0, -rise));
        if rise.abs() < 100.0 {
            board.dashes(centre, meeting, TAN.dim(60));
            board.line(DIAL.pixel(DVec2::X), meeting, TAN);
        }
        let steps = normalised(angle);
        let arc =
            (steps.min(0)..=steps.max(0)).map(|steps| DIAL.pixel(heading(in_steps(steps)) / 4.0));
        let arc = Vec::from_iter(arc);
        edges(&arc).take(arc.len() - 1).for_each(|[from, to]| board.line(from, to, Chalk::GOLD));
        board.line(centre, DIAL.pixel(tip), Chalk::TEXT);
        board.line(centre, foot, COS);
        board.line(foot, DIAL.pixel(tip), SIN);
        board.token(DIAL.pixel(tip), 2.6, Chalk::GOLD);
    }

    /// The table itself, from −π to π, at a pixel for each step.
    fn draw_waves(&self, board: &mut Board) {
        let pixel = |steps: i32, value: f64| {
            dvec2(
                f64::from(WAVES.left + 64) + f64::from(steps),
                f64::from(WAVES.top) + 18.5 - value * 16.0,
            )
        };
        board.fill(WAVES.grown(1), Chalk::PANEL);
        board.line(pixel(-64, 0.0), pixel(64, 0.0), Chalk::RULE);
        let now = normalised(self.angle());
        board.line(pixel(now, 1.15), pixel(now, -1.15), Chalk::GOLD.dim(70));
        for (chalk, wave) in [(COS, Angle::cos as fn(_) -> _), (SIN, Angle::sin)] {
            let at = |steps| pixel(steps, wave(in_steps(steps)).to_num());
            (-64..64).for_each(|steps| board.line(at(steps), at(steps + 1), chalk));
            board.disc(at(now), 2.2, chalk);
        }
        for (steps, name) in [(-64, "-π"), (0, "0"), (64, "π")] {
            board.label(pixel(steps, -1.6), Chalk::QUIET, name);
        }
    }
}

impl Scene for Dial {
    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("← →", "turn by π/64"),
            ("↑ ↓", "turn by π/4"),
            ("Space", "back to 0"),
            ("Mouse", "drag the hand"),
        ]
    }

    fn press(&mut self, key: Key) {
        let step = -key.step();
        self.steps = if key == Key::Space {
            0
        } else {
            self.steps.wrapping_add((step.x + 16.0 * step.y) as i16)
        };
    }

    fn drag(&mut self, pixel: (i16, i16), _: bool) {
        let offset = point(DIAL.place(pixel));
        let turn = Angle::of_offset(offset.x, offset.y) - self.angle();
        self.steps = self.steps.wrapping_add(normalised(turn) as i16);
    }

    fn draw(&mut self, board: &mut Board) {
        board.within(LEFT, |board| {
            self.draw_face(board);
            self.draw_triangle(board);
        });
        for (line, (name, chalk, value)) in (0..).zip(self.readings()) {
            board.reading(READINGS, line, name, (chalk, &value));
        }
        self.draw_waves(board);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(key: Key, presses: usize) -> [String; 10] {
        let mut dial = Dial::new();
        dial.press(Key::Space);
        (0..presses).for_each(|_| dial.press(key));
        dial.readings().map(|(.., value)| value)
    }

    #[test]
    fn past_half_a_turn_it_reads_as_a_negative_angle() {
        let expected = [
            "80π/64",
            "-48π/64",
            "-2.3562",
            "-135.00°",
            "40960",
            "III",
            "down",
            "-0.7071",
            "-0.7071",
            "1.0000",
        ];
        assert_eq!(after(Key::Left, 80), expected);
    }

    #[test]
    fn half_a_turn_either_way_is_plus_pi() {
        for key in [Key::Left, Key::Right] {
            let readings = after(key, 64);
            assert_eq!(readings[1..3], ["64π/64", "3.1416"]);
            assert_eq!(readings[6..9], ["neither up nor down", "0.0000", "-1.0000"]);
        }
    }

    #[test]
    fn the_hand_follows_the_pointer_the_shorter_way() {
        let mut dial = Dial { steps: 128 };
        dial.drag((82, 20), true);
        assert_eq!(dial.steps, 128 + 32);
    }
}
