//! Binary angles: a dial, with the sine, cosine and tangent from the engine's table. The engine's
//! code for this is `src/math/angle.rs`.

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::{Angle, Quadrant};

use super::{Key, Scene};
use crate::diagram::{Canvas, MapView, Rgba, edges, to_point, unit_vector};

/// π/64, in the 65,536ths of a turn that an angle counts.
const STEP: i32 = 512;

const LEFT: Area = Area { left: 0, top: 13, right: 168, bottom: 177 };
/// The unit circle: one cell of this view is the dial's radius.
const DIAL: MapView = MapView { origin: dvec2(82.5, 95.5), scale: 60.0 };
const READINGS: Area = Area { left: 176, top: 18, right: 314, bottom: 126 };
const WAVES: Area = Area { left: 181, top: 126, right: 309, bottom: 163 };

const COS: Rgba = Rgba::GREEN;
const SIN: Rgba = Rgba::RED;
const TAN: Rgba = Rgba::BLUE;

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

    fn readings(&self) -> [(&'static str, Rgba, String); 10] {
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
            ("Turned", Rgba::TEXT, format!("{}π/64", self.steps)),
            ("Within (-π, π]", Rgba::GOLD, format!("{}π/64", normalised(angle))),
            ("In radians", Rgba::TEXT, decimal(angle.radians().to_num())),
            ("In degrees", Rgba::TEXT, format!("{:.2}°", angle.degrees().to_num::<f64>())),
            ("In 16 bits", Rgba::TEXT, angle.to_bits().to_string()),
            ("Quadrant", Rgba::TEXT, quadrant.into()),
            ("Points", Rgba::TEXT, way.into()),
            ("Sine", SIN, decimal(angle.sin().to_num())),
            ("Cosine", COS, decimal(angle.cos().to_num())),
            ("Tangent", TAN, decimal(angle.tan().to_num())),
        ]
    }

    fn draw_face(&self, canvas: &mut Canvas) {
        let at = |steps: i32, radius: f64| DIAL.pixel(unit_vector(in_steps(steps)) * radius);
        let first = self.angle().quadrant() as i32 * 32;
        let quarter = (first..=first + 32).map(|steps| at(steps, 1.0));
        canvas.polygon(&Vec::from_iter(quarter.chain([DIAL.origin])), Rgba::PANEL);
        for (quarter, name) in (0..).zip(["I", "II", "III", "IV"]) {
            canvas.line(DIAL.origin, at(32 * quarter, 1.0), Rgba::BORDER);
            canvas.label(at(32 * quarter + 16, 1.55), Rgba::WALL, name);
        }
        for steps in (0..128).step_by(4) {
            let outer = if steps % 16 == 0 { 1.09 } else { 1.04 };
            canvas.line(at(steps, 1.0), at(steps, outer), Rgba::WALL);
        }
        canvas.circle(DIAL.origin, DIAL.scale, Rgba::MUTED);
        for (steps, name) in [(0, "0"), (32, "π/2"), (64, "π"), (96, "-π/2")] {
            canvas.label(at(steps, 1.22), Rgba::MUTED, name);
        }
    }

    fn draw_triangle(&self, canvas: &mut Canvas) {
        let (angle, tip) = (self.angle(), unit_vector(self.angle()));
        let (centre, foot) = (DIAL.origin, DIAL.pixel(tip.with_y(0.0)));
        canvas.polygon(&[centre, foot, DIAL.pixel(tip)], Rgba::GOLD.with_opacity(18));

        // The tangent is where the hand's line meets the line that touches the circle at 0.
        let rise = angle.tan().to_num::<f64>();
        let meeting = DIAL.pixel(dvec2(1.0, -rise));
        if rise.abs() < 100.0 {
            canvas.dashed_line(centre, meeting, TAN.dim(60));
            canvas.line(DIAL.pixel(DVec2::X), meeting, TAN);
        }
        let steps = normalised(angle);
        let arc = (steps.min(0)..=steps.max(0))
            .map(|steps| DIAL.pixel(unit_vector(in_steps(steps)) / 4.0));
        let arc = Vec::from_iter(arc);
        edges(&arc).take(arc.len() - 1).for_each(|[from, to]| canvas.line(from, to, Rgba::GOLD));
        canvas.line(centre, DIAL.pixel(tip), Rgba::TEXT);
        canvas.line(centre, foot, COS);
        canvas.line(foot, DIAL.pixel(tip), SIN);
        canvas.marker(DIAL.pixel(tip), 2.6, Rgba::GOLD);
    }

    /// The table itself, from −π to π, at a pixel for each step.
    fn draw_waves(&self, canvas: &mut Canvas) {
        let pixel = |steps: i32, value: f64| {
            let y = f64::from(WAVES.top) + 18.5 - value * 16.0;
            dvec2(f64::from(WAVES.left + 64) + f64::from(steps), y)
        };
        canvas.fill(WAVES.grown(1), Rgba::PANEL);
        canvas.line(pixel(-64, 0.0), pixel(64, 0.0), Rgba::BORDER);
        let now = normalised(self.angle());
        canvas.line(pixel(now, 1.15), pixel(now, -1.15), Rgba::GOLD.dim(70));
        for (colour, wave) in [(COS, Angle::cos as fn(_) -> _), (SIN, Angle::sin)] {
            let at = |steps| pixel(steps, wave(in_steps(steps)).to_num());
            (-64..64).for_each(|steps| canvas.line(at(steps), at(steps + 1), colour));
            canvas.disc(at(now), 2.2, colour);
        }
        for (steps, name) in [(-64, "-π"), (0, "0"), (64, "π")] {
            canvas.label(pixel(steps, -1.6), Rgba::MUTED, name);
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
        let turned = self.steps.wrapping_add((step.x + 16.0 * step.y) as i16);
        self.steps = if key == Key::Space { 0 } else { turned };
    }

    fn drag(&mut self, pixel: (i16, i16), _: bool) {
        let offset = to_point(DIAL.position_at(pixel));
        let turn = Angle::of_offset(offset.x, offset.y) - self.angle();
        self.steps = self.steps.wrapping_add(normalised(turn) as i16);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        canvas.clipped(LEFT, |canvas| {
            self.draw_face(canvas);
            self.draw_triangle(canvas);
        });
        for (line, (name, colour, value)) in (0..).zip(self.readings()) {
            canvas.readout(READINGS, line, name, (colour, &value));
        }
        self.draw_waves(canvas);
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
