//! A field of view, and a target that wanders in and out of it.

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::senses::Cone;
use mode13::{Angle, Pose, TICS_PER_SECOND};

use super::{Held, Key, Scene};
use crate::board::{Board, Chalk, Plan, heading, holds, point};

const FIELD: Area = Area { left: 4, top: 20, right: 184, bottom: 170 };
const PLAN: Plan = Plan::at(FIELD, 12.0);
/// Cells along each side.
const SIDE: f64 = 15.0;
const READINGS: Area = Area { left: 192, top: 20, right: 315, bottom: 170 };
const GAUGE: Area = Area { left: 194, top: 126, right: 313, bottom: 133 };

const GLIDE_TICS: u32 = 3 * TICS_PER_SECOND;
/// Cells in a tic.
const PACE: f64 = 0.07;

pub struct Lookout {
    you: DVec2,
    facing: Angle,
    /// In degrees.
    width: i32,
    /// Where the target is gliding from and to, and for how many tics it has been.
    glide: [DVec2; 2],
    tics: u32,
    is_frozen: bool,
    random: fastrand::Rng,
}

fn on_field(place: DVec2) -> DVec2 {
    place.clamp(DVec2::splat(0.5), DVec2::splat(SIDE - 0.5))
}

impl Lookout {
    pub fn new(seed: u64) -> Self {
        Self {
            you: dvec2(4.0, 10.0),
            facing: Angle::from_degrees(30),
            width: 60,
            glide: [dvec2(10.5, 4.0); 2],
            tics: 0,
            is_frozen: false,
            random: fastrand::Rng::with_seed(seed),
        }
    }

    fn target(&self) -> DVec2 {
        let share = f64::from(self.tics) / f64::from(GLIDE_TICS);
        self.glide[0].lerp(self.glide[1], share * share * (3.0 - 2.0 * share))
    }

    fn half_width(&self) -> Angle {
        Angle::from_degrees(self.width / 2)
    }

    /// The engine's own test, which compares the squares of the two numbers below.
    fn is_in_view(&self) -> bool {
        let viewer = Pose { position: point(self.you), facing: self.facing };
        Cone::new(self.half_width()).contains(viewer, point(self.target()))
    }

    fn toward_target(&self) -> DVec2 {
        (self.target() - self.you).normalize_or(heading(self.facing))
    }

    /// The dot product, and the least that is in view.
    fn test(&self) -> [f64; 2] {
        [heading(self.facing).dot(self.toward_target()), self.half_width().cos().to_num()]
    }

    fn draw_field(&self, board: &mut Board, [own, other]: [Chalk; 2]) {
        board.fill(FIELD, Chalk::PANEL);
        for cell in 0..(SIDE * SIDE) as i32 {
            board.fill(PLAN.cell((cell % SIDE as i32, cell / SIDE as i32)), Chalk::PAPER);
        }
        let (you, target) = (PLAN.pixel(self.you), PLAN.pixel(self.target()));
        let far = |degrees| {
            PLAN.pixel(self.you + heading(self.facing + Angle::from_degrees(degrees)) * 2.0 * SIDE)
        };
        let rim = (-self.width / 2..=self.width / 2).step_by(5).map(far);
        board.polygon(&Vec::from_iter(rim.chain([you])), own.thin(22));
        [-1, 1]
            .into_iter()
            .for_each(|side| board.line(you, far(side * self.width / 2), own.dim(80)));

        board.dashes(you, target, Chalk::WALL);
        for (way, chalk) in
            [(heading(self.facing), Chalk::GOLD), (self.toward_target(), Chalk::TEAL)]
        {
            board.arrow(you, PLAN.pixel(self.you + way * 3.0), chalk);
        }
        for (pixel, chalk, name) in [(you, own, "you"), (target, other, "target")] {
            board.token(pixel, 4.0, chalk);
            board.label(pixel + dvec2(0.0, 10.0), chalk, name);
        }
    }

    fn draw_gauge(&self, board: &mut Board) {
        let [dot, threshold] = self.test().map(|value| {
            GAUGE.left
                + ((value + 1.0) / 2.0 * f64::from(GAUGE.right - GAUGE.left - 1)).round() as i16
        });
        board.fill(GAUGE, Chalk::RULE);
        board.fill(Area { left: threshold, ..GAUGE }, Chalk::RED.dim(75));
        board.fill(Area { left: dot, right: dot + 1, ..GAUGE }.grown(1), Chalk::BLACK);
        board.fill(Area { left: dot, right: dot + 1, ..GAUGE.grown(2) }, Chalk::TEXT);
        board.text(GAUGE.left, GAUGE.bottom + 3, Chalk::QUIET, "-1 behind");
        board.ending_at(GAUGE.right, GAUGE.bottom + 3, Chalk::QUIET, "ahead 1");
    }
}

impl Scene for Lookout {
    fn keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("← ↑ ↓ →", "move"),
            ("A D", "turn"),
            ("- +", "width"),
            ("Space", "stop the target"),
            ("Mouse", "face that way"),
        ]
    }

    fn press(&mut self, key: Key) {
        match key {
            Key::More => self.width = (self.width + 10).min(360),
            Key::Less => self.width = (self.width - 10).max(10),
            Key::Space => self.is_frozen ^= true,
            _ => {}
        }
    }

    fn drag(&mut self, pixel: (i16, i16), _: bool) {
        if holds(FIELD, pixel) {
            let offset = point(PLAN.place(pixel) - self.you);
            self.facing = Angle::of_offset(offset.x, offset.y);
        }
    }

    fn tic(&mut self, held: &Held) -> bool {
        self.you = on_field(self.you + held.arrows().normalize_or_zero() * PACE);
        self.facing += held.turn(Key::TurnLeft, Key::TurnRight);
        if !self.is_frozen {
            if self.tics.is_multiple_of(GLIDE_TICS) {
                let next = dvec2(self.random.f64(), self.random.f64()) * (SIDE - 3.0) + 1.5;
                (self.glide, self.tics) = ([self.glide[1], next], 0);
            }
            self.tics += 1;
        }
        true
    }

    fn draw(&mut self, board: &mut Board) {
        let is_in_view = self.is_in_view();
        let chalks = if is_in_view { [Chalk::RED; 2] } else { [Chalk::BLUE, Chalk::GREEN] };
        board.frame(FIELD, Chalk::RULE);
        board.within(FIELD, |board| self.draw_field(board, chalks));

        let pair = |pair: DVec2| format!("{:.2}, {:.2}", pair.x, pair.y + 0.0);
        let [dot, threshold] = self.test();
        let readings = [
            (0, "You", chalks[0], pair(self.you)),
            (1, "Target", chalks[1], pair(self.target())),
            (2, "Facing", Chalk::TEXT, format!("{:.0}°", self.facing.degrees().to_num::<f64>())),
            (3, "Width", Chalk::TEXT, format!("{}°", self.width)),
            (5, "Forward", Chalk::GOLD, pair(heading(self.facing))),
            (6, "To target", Chalk::TEAL, pair(self.toward_target())),
            (8, "Dot product", Chalk::TEXT, format!("{dot:.3}")),
            (
                9,
                &format!("Threshold, cos {}°", self.width / 2),
                Chalk::TEXT,
                format!("{threshold:.3}"),
            ),
        ];
        for (line, name, chalk, value) in readings {
            board.reading(READINGS, line, name, (chalk, &value));
        }
        self.draw_gauge(board);
        let (sign, verdict) = if is_in_view { ("≥", "in view") } else { ("<", "unseen") };
        board.reading(
            READINGS,
            14,
            &format!("{dot:.3} {sign} {threshold:.3}"),
            (chalks[1], verdict),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_is_in_view_just_when_the_dot_product_reaches_the_threshold() {
        let (mut scene, mut verdicts) = (Lookout::new(5), [0; 2]);
        for tic in 0..9000 {
            scene.tic(&Held::only(Key::TurnLeft));
            if tic % 300 == 299 {
                scene.press(Key::More);
            }
            let [dot, threshold] = scene.test();
            assert!(scene.is_in_view() == (dot >= threshold) || (dot - threshold).abs() < 1e-3);
            verdicts[usize::from(scene.is_in_view())] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 2000), "{verdicts:?}");
    }

    #[test]
    fn the_target_glides_to_a_new_place_every_three_seconds() {
        let mut scene = Lookout::new(5);
        let (mut last, mut goals) = (scene.target(), Vec::new());
        for tic in 0..840 {
            scene.tic(&Held::default());
            assert!(scene.target().distance(last) < 0.15, "it jumped");
            last = scene.target();
            if goals.last().is_none_or(|&(_, goal)| goal != scene.glide[1]) {
                goals.push((tic, scene.glide[1]));
            }
        }
        assert_eq!(Vec::from_iter(goals.iter().map(|&(tic, _)| tic)), [0, 210, 420, 630]);
        assert!(last.distance(goals[3].1) < 1e-9);
    }
}
