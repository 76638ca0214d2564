//! A view cone, tested by a dot product, and a target that moves in and out of it. The engine's
//! code for this is `src/senses/cone.rs`.

use glam::{DVec2, dvec2};
use mode13::internals::Area;
use mode13::senses::Cone;
use mode13::{Angle, Pose, TICS_PER_SECOND};

use super::{Held, Key, Scene};
use crate::diagram::{Canvas, MapView, Rgba, contains_pixel, to_point, unit_vector};

const FIELD: Area = Area { left: 4, top: 20, right: 184, bottom: 170 };
const VIEW: MapView = MapView::at(FIELD, 12.0);
/// Cells along each side.
const SIDE: f64 = 15.0;
const READINGS: Area = Area { left: 192, top: 20, right: 315, bottom: 170 };
const GAUGE: Area = Area { left: 194, top: 126, right: 313, bottom: 133 };

const GLIDE_TICS: u32 = 3 * TICS_PER_SECOND;
/// Cells in a tic.
const SPEED: f64 = 0.07;

pub struct ViewCone {
    eye: DVec2,
    facing: Angle,
    /// In degrees.
    width: i32,
    /// Where the target is gliding from and to, and for how many tics it has been.
    glide: [DVec2; 2],
    tics: u32,
    is_frozen: bool,
    random: fastrand::Rng,
}

fn on_field(position: DVec2) -> DVec2 {
    position.clamp(DVec2::splat(0.5), DVec2::splat(SIDE - 0.5))
}

impl ViewCone {
    pub fn new(seed: u64) -> Self {
        Self {
            eye: dvec2(4.0, 10.0),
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
        let viewer = Pose { position: to_point(self.eye), facing: self.facing };
        Cone::new(self.half_width()).contains(viewer, to_point(self.target()))
    }

    fn toward_target(&self) -> DVec2 {
        (self.target() - self.eye).normalize_or(unit_vector(self.facing))
    }

    /// The dot product, and the threshold from which the target is in view: the cosine of half the
    /// cone's width.
    fn test(&self) -> [f64; 2] {
        [unit_vector(self.facing).dot(self.toward_target()), self.half_width().cos().to_num()]
    }

    fn draw_field(&self, canvas: &mut Canvas, [own, other]: [Rgba; 2]) {
        canvas.fill(FIELD, Rgba::PANEL);
        for cell in 0..(SIDE * SIDE) as i32 {
            canvas.fill(VIEW.cell((cell % SIDE as i32, cell / SIDE as i32)), Rgba::BACKGROUND);
        }
        let (eye, target) = (VIEW.pixel(self.eye), VIEW.pixel(self.target()));
        let far = |degrees| {
            VIEW.pixel(
                self.eye + unit_vector(self.facing + Angle::from_degrees(degrees)) * 2.0 * SIDE,
            )
        };
        let rim = (-self.width / 2..=self.width / 2).step_by(5).map(far);
        canvas.polygon(&Vec::from_iter(rim.chain([eye])), own.with_opacity(22));
        [-1, 1]
            .into_iter()
            .for_each(|side| canvas.line(eye, far(side * self.width / 2), own.dim(80)));

        canvas.dashed_line(eye, target, Rgba::WALL);
        for (direction, colour) in
            [(unit_vector(self.facing), Rgba::GOLD), (self.toward_target(), Rgba::TEAL)]
        {
            canvas.arrow(eye, VIEW.pixel(self.eye + direction * 3.0), colour);
        }
        for (pixel, colour, name) in [(eye, own, "you"), (target, other, "target")] {
            canvas.marker(pixel, 4.0, colour);
            canvas.label(pixel + dvec2(0.0, 10.0), colour, name);
        }
    }

    fn draw_gauge(&self, canvas: &mut Canvas) {
        let [dot, threshold] = self.test().map(|value| {
            GAUGE.left
                + ((value + 1.0) / 2.0 * f64::from(GAUGE.right - GAUGE.left - 1)).round() as i16
        });
        canvas.fill(GAUGE, Rgba::BORDER);
        canvas.fill(Area { left: threshold, ..GAUGE }, Rgba::RED.dim(75));
        canvas.fill(Area { left: dot, right: dot + 1, ..GAUGE }.grown(1), Rgba::BLACK);
        canvas.fill(Area { left: dot, right: dot + 1, ..GAUGE.grown(2) }, Rgba::TEXT);
        canvas.text(GAUGE.left, GAUGE.bottom + 3, Rgba::MUTED, "-1 behind");
        canvas.text_right(GAUGE.right, GAUGE.bottom + 3, Rgba::MUTED, "ahead 1");
    }
}

impl Scene for ViewCone {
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
        if contains_pixel(FIELD, pixel) {
            let offset = to_point(VIEW.position_at(pixel) - self.eye);
            self.facing = Angle::of_offset(offset.x, offset.y);
        }
    }

    fn tic(&mut self, held: &Held) -> bool {
        self.eye = on_field(self.eye + held.arrows().normalize_or_zero() * SPEED);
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

    fn draw(&mut self, canvas: &mut Canvas) {
        let is_in_view = self.is_in_view();
        let colours = if is_in_view { [Rgba::RED; 2] } else { [Rgba::BLUE, Rgba::GREEN] };
        canvas.outline(FIELD, Rgba::BORDER);
        canvas.clipped(FIELD, |canvas| self.draw_field(canvas, colours));

        let pair = |pair: DVec2| format!("{:.2}, {:.2}", pair.x, pair.y + 0.0);
        let [dot, threshold] = self.test();
        let threshold_name = format!("Threshold, cos {}°", self.width / 2);
        let readings = [
            (0, "You", colours[0], pair(self.eye)),
            (1, "Target", colours[1], pair(self.target())),
            (2, "Facing", Rgba::TEXT, format!("{:.0}°", self.facing.degrees().to_num::<f64>())),
            (3, "Width", Rgba::TEXT, format!("{}°", self.width)),
            (5, "Forward", Rgba::GOLD, pair(unit_vector(self.facing))),
            (6, "To target", Rgba::TEAL, pair(self.toward_target())),
            (8, "Dot product", Rgba::TEXT, format!("{dot:.3}")),
            (9, &threshold_name, Rgba::TEXT, format!("{threshold:.3}")),
        ];
        for (line, name, colour, value) in readings {
            canvas.readout(READINGS, line, name, (colour, &value));
        }
        self.draw_gauge(canvas);
        let (sign, verdict) = if is_in_view { ("≥", "in view") } else { ("<", "unseen") };
        let comparison = format!("{dot:.3} {sign} {threshold:.3}");
        canvas.readout(READINGS, 14, &comparison, (colours[1], verdict));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_target_is_in_view_just_when_the_dot_product_reaches_the_threshold() {
        let (mut scene, mut verdicts) = (ViewCone::new(5), [0; 2]);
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
        let mut scene = ViewCone::new(5);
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
