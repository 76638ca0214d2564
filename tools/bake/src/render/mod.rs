//! From a model to pixels.
//!
//! Each pixel is sampled nine times. The samples vote for a ramp and only the winners' tones are
//! averaged, so shading is smooth while edges between colours stay hard, as in drawn pixel art.

mod light;
mod trace;

use glam::{DVec2, DVec3};

use self::trace::Ray;
use crate::ink::Ink;
use crate::model::Model;
use crate::picture::{Picture, TRANSPARENT};
use crate::space::{xy, xyz};

const SAMPLES_ACROSS: u32 = 3;
/// A little under half of a pixel's samples, so that thin bars stay unbroken.
const VOTES_TO_COVER: f64 = 4.0;
/// Parallel rays start this far in front of the origin.
const STAND_OFF: f64 = 100.0;

#[derive(Clone, Copy)]
pub struct Dot {
    pub ink: Ink,
    /// The z of the surface: greater is nearer.
    pub nearness: f64,
}

pub struct Frame {
    width: i32,
    height: i32,
    dots: Vec<Option<Dot>>,
}

impl Frame {
    /// A parallel view, 64 wide, with the origin `margin` pixels above the middle of the bottom
    /// edge. Nearer things sink by `tilt` pixels for each of depth, which shows their tops.
    pub fn parallel(model: &Model, tilt: f64, margin: i32) -> Self {
        Self::render(model, 64, 64 + margin, |pixel| Ray {
            origin: xyz(pixel.x - 32.0, 64.0 - pixel.y + tilt * STAND_OFF, STAND_OFF),
            direction: xyz(0, -tilt, -1).normalize(),
        })
    }

    /// A view from the origin along `direction` of each point of the frame.
    pub fn perspective(model: &Model, size: [i32; 2], direction: impl Fn(DVec2) -> DVec3) -> Self {
        let ray = |pixel| Ray { origin: DVec3::ZERO, direction: direction(pixel).normalize() };
        Self::render(model, size[0], size[1], ray)
    }

    fn render(model: &Model, width: i32, height: i32, camera: impl Fn(DVec2) -> Ray) -> Self {
        let dots = (0..width * height).map(|at| {
            let samples = (0..SAMPLES_ACROSS * SAMPLES_ACROSS).filter_map(|sample| {
                let offset = xy(sample % SAMPLES_ACROSS, sample / SAMPLES_ACROSS) + 0.5;
                let ray = camera(xy(at % width, at / width) + offset / f64::from(SAMPLES_ACROSS));
                let (part, point) = ray.first_hit(model)?;
                let ink = light::shade(model, part, point, ray.direction);
                Some((Dot { ink, nearness: point.z }, part.weight))
            });
            elect(&samples.collect::<Vec<_>>())
        });
        Self { width, height, dots: dots.collect() }
    }

    pub fn get(&self, x: i32, y: i32) -> Option<Dot> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        if inside { self.dots[(y * self.width + x) as usize] } else { None }
    }

    /// The row below the lowest one that has anything in it.
    pub fn foot(&self) -> i32 {
        self.dots.iter().rposition(Option::is_some).map_or(0, |at| at as i32 / self.width + 1)
    }

    /// The `height` rows above row `foot`, with outlines.
    pub fn picture(&self, foot: i32, height: i32) -> Picture {
        Picture::from_fn(self.width as usize, height as usize, |x, y| {
            self.outlined(x as i32, y as i32 + foot - height).map_or(TRANSPARENT, Ink::index)
        })
    }

    /// Darkens the shaded side of the silhouette, and whatever lies just behind a nearer part.
    fn outlined(&self, x: i32, y: i32) -> Option<Ink> {
        const STEP: f64 = 3.0;
        let Dot { ink, nearness } = self.get(x, y)?;
        let edge = |(across, down): (i32, i32)| match self.get(x + across, y + down) {
            _ if ink.glows() || y + down == self.height => 1.0,
            // Something one pixel thick has no inside, and would be all outline.
            None if self.get(x - across, y - down).is_none() => 1.0,
            None if across + down > 0 => 0.6,
            None => 0.85,
            Some(other) if other.nearness > nearness + STEP && !other.ink.glows() => 0.66,
            Some(_) => 1.0,
        };
        Some(
            ink.scaled(
                [(1, 0), (0, 1), (-1, 0), (0, -1)].map(edge).into_iter().fold(1.0, f64::min),
            ),
        )
    }
}

/// One dot for a pixel, from its weighted samples.
fn elect(samples: &[(Dot, f64)]) -> Option<Dot> {
    if samples.iter().map(|(_, weight)| weight).sum::<f64>() < VOTES_TO_COVER {
        return None;
    }
    let party = |ramp| samples.iter().filter(move |(dot, _)| dot.ink.ramp == ramp);
    let votes = |ramp| party(ramp).map(|(_, weight)| weight).sum::<f64>();
    let ramps = samples.iter().map(|(dot, _)| dot.ink.ramp);
    let ramp = ramps.max_by(|&one, &other| votes(one).total_cmp(&votes(other)))?;
    let tone = party(ramp).map(|(dot, weight)| dot.ink.tone * weight).sum::<f64>() / votes(ramp);
    let nearness = party(ramp).map(|(dot, _)| dot.nearness).fold(f64::MIN, f64::max);
    Some(Dot { ink: ramp.at(tone), nearness })
}
