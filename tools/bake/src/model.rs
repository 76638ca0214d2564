//! A model: a list of solids, each placed and painted.

use glam::{DAffine3, DVec3};

use crate::ink::Ink;
use crate::materials::Material;
use crate::solid::Solid;

type Pattern = Box<dyn Fn(DVec3, Ink) -> Ink>;

pub struct Part {
    solid: Solid,
    to_local: DAffine3,
    size: f64,
    pattern: Option<Pattern>,
    pub material: Material,
    /// The bounding sphere, in the model's space.
    pub centre: DVec3,
    pub reach: f64,
    /// How strongly it claims a pixel that it shares.
    pub weight: f64,
}

impl Part {
    /// Varies the colour. The pattern is given points in the space where the solid was made.
    pub fn patterned(&mut self, pattern: impl Fn(DVec3, Ink) -> Ink + 'static) -> &mut Self {
        self.pattern = Some(Box::new(pattern));
        self
    }

    /// Keeps a detail smaller than a pixel, such as an eye or a button, from being outvoted.
    pub fn bold(&mut self) -> &mut Self {
        self.weight = 2.2;
        self
    }

    pub fn distance(&self, point: DVec3) -> f64 {
        (self.solid.distance)(self.to_local.transform_point3(point)) * self.size
    }

    pub fn ink(&self, point: DVec3) -> Ink {
        let plain = self.material.ink;
        self.pattern
            .as_ref()
            .map_or(plain, |paint| paint(self.to_local.transform_point3(point), plain))
    }
}

#[derive(Default)]
pub struct Model {
    pub parts: Vec<Part>,
    placement: DAffine3,
}

impl Model {
    pub fn build(build: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self::default();
        build(&mut model);
        model
    }

    pub fn add(&mut self, solid: Solid, material: Material) -> &mut Part {
        let size = self.placement.x_axis.length();
        self.parts.push_mut(Part {
            centre: self.placement.transform_point3(solid.centre),
            reach: solid.reach * size,
            solid,
            to_local: self.placement.inverse(),
            size,
            pattern: None,
            material,
            weight: 1.0,
        })
    }

    /// Moves all that `build` adds by `motion`, which must scale every axis alike.
    pub fn place(&mut self, motion: DAffine3, build: impl FnOnce(&mut Self)) {
        let outer = self.placement;
        self.placement = outer * motion;
        build(self);
        self.placement = outer;
    }

    /// Builds twice: as written, and mirrored from left to right.
    pub fn mirror(&mut self, build: impl Fn(&mut Self)) {
        build(self);
        self.place(DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0)), build);
    }
}
