//! A relief in the making: a colour and a height for each texel. x runs right and y runs down.

use glam::DVec2;

use crate::flat::{Flat, rect};
use crate::ink::Ink;
use crate::model::Model;
use crate::noise::{mottle, speckle};
use crate::picture::Picture;
use crate::render::Frame;
use crate::space::{Number, xy};

/// The side of a texture.
const SIZE: i32 = 64;

#[derive(Clone, Copy)]
pub struct Texel {
    pub ink: Ink,
    /// In texels, out from the wall.
    pub height: f64,
    /// Whether a mounted model has brought its own shading.
    ready_lit: bool,
}

impl Texel {
    pub fn new(ink: Ink, height: f64) -> Self {
        Self { ink, height, ready_lit: false }
    }
}

pub struct Canvas {
    width: i32,
    height: i32,
    texels: Vec<Texel>,
}

impl Canvas {
    pub fn from_fn(texel: impl Fn(DVec2) -> Texel) -> Self {
        Self::sized(SIZE, SIZE, texel)
    }

    pub fn sized(width: i32, height: i32, texel: impl Fn(DVec2) -> Texel) -> Self {
        let texels = (0..width * height).map(|at| texel(centre(at, width))).collect();
        Self { width, height, texels }
    }

    pub fn plain(ink: Ink) -> Self {
        Self::from_fn(|_| Texel::new(ink, 0.0))
    }

    /// Edits each texel whose centre is in `shape`.
    pub fn edit(&mut self, shape: &Flat, edit: impl Fn(DVec2, &mut Texel)) {
        for (at, texel) in (0..).zip(&mut self.texels) {
            let point = centre(at, self.width);
            if shape.distance(point) < 0.0 {
                edit(point, texel);
            }
        }
    }

    pub fn edit_all(&mut self, edit: impl Fn(DVec2, &mut Texel)) {
        self.edit(&rect(0, 0, self.width, self.height), edit);
    }

    pub fn paint(&mut self, shape: &Flat, ink: Ink) {
        self.edit(shape, |_, texel| texel.ink = ink);
    }

    /// A flat piece with square edges.
    pub fn plate(&mut self, shape: &Flat, ink: Ink, height: impl Number) {
        self.bevel(shape, ink, height, 0);
    }

    /// A flat piece whose edges slope away over `width` texels.
    pub fn bevel(&mut self, shape: &Flat, ink: Ink, height: impl Number, width: impl Number) {
        self.edit(shape, |point, texel| {
            let drop = (width.into() + shape.distance(point)).max(0.0);
            *texel = Texel::new(ink, height.into() - 0.7 * drop);
        });
    }

    /// A rivet head of two texels by two, whose top left texel is given.
    pub fn rivet(&mut self, x: i32, y: i32, ink: Ink) {
        self.edit(&rect(x, y, x + 2, y + 2), |_, texel| {
            *texel = Texel::new(ink, texel.height + 1.3);
        });
    }

    /// Stains and pits the surface.
    pub fn weather(&mut self, shape: &Flat, amount: f64, seed: i32) {
        self.edit(shape, |point, texel| {
            texel.ink.tone += amount * (mottle(point, 6, seed) + 0.3 * speckle(point, seed));
        });
    }

    /// Fixes a model to the wall, where it casts shadows. Its origin is at the bottom centre.
    pub fn mount(&mut self, build: impl FnOnce(&mut Model)) {
        let frame = Frame::parallel(&Model::build(build), 0.0, 0);
        for (at, texel) in (0..).zip(&mut self.texels) {
            if let Some(dot) = frame.get(at % self.width, at / self.width) {
                *texel = Texel { ink: dot.ink, height: dot.nearness, ready_lit: true };
            }
        }
    }

    /// Lights the relief from the upper left. `contrast` is 1 for a wall.
    pub fn lit(&self, contrast: f64) -> Picture {
        Picture::from_fn(self.width as usize, self.height as usize, |x, y| {
            let Texel { ink, ready_lit, .. } = self.texels[y * self.width as usize + x];
            let (x, y) = (x as i32, y as i32);
            if ink.glows() || ready_lit {
                return ink.index();
            }
            let light = (1.0 + self.slope_light(x, y)) * self.exposure(x, y);
            ink.scaled(1.0 + (light - 1.0) * contrast).index()
        })
    }

    fn height(&self, x: i32, y: i32) -> f64 {
        self.texels[(y.rem_euclid(self.height) * self.width + x.rem_euclid(self.width)) as usize]
            .height
    }

    /// Only the higher side of a step is lit or darkened, which keeps edges one texel wide.
    fn slope_light(&self, x: i32, y: i32) -> f64 {
        let drop =
            |across, down| (self.height(x, y) - self.height(x + across, y + down)).clamp(0.0, 1.2);
        (0.24 * (drop(0, -1) - drop(0, 1)) + 0.17 * (drop(-1, 0) - drop(1, 0))).clamp(-0.36, 0.34)
    }

    /// What is left of the light after cast shadows and ambient occlusion.
    fn exposure(&self, x: i32, y: i32) -> f64 {
        let rise = |across, down| self.height(x + across, y + down) - self.height(x, y);
        let shadow = (1..=4)
            .map(|step| rise(-(step * 2 + 1) / 3, -step) - 1.1 * f64::from(step) + 0.3)
            .fold(0.0, f64::max);
        let crowding: f64 = (0..25).map(|at| rise(at % 5 - 2, at / 5 - 2).clamp(0.0, 2.5)).sum();
        (1.0 - 0.3 * shadow.min(1.0)) * (1.0 - 0.006 * crowding)
    }
}

fn centre(at: i32, width: i32) -> DVec2 {
    xy(at % width, at / width) + 0.5
}
