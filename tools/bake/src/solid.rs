//! Solid shapes as signed distances, each with a sphere that bounds it.
//!
//! A distance may be an underestimate. That only makes a ray take shorter steps.

use glam::{DQuat, DVec3, FloatExt, Vec3Swizzles};

use crate::flat::{Flat, polygon};
use crate::space::{Number, along, xy, xyz};

pub struct Solid {
    pub distance: Box<dyn Fn(DVec3) -> f64>,
    pub centre: DVec3,
    pub reach: f64,
}

impl Solid {
    fn new(centre: DVec3, reach: f64, distance: impl Fn(DVec3) -> f64 + 'static) -> Self {
        Self { distance: Box::new(distance), centre, reach }
    }

    pub fn without(self, other: Self) -> Self {
        Self::new(self.centre, self.reach, move |at| (self.distance)(at).max(-(other.distance)(at)))
    }

    /// The part on the side of a plane through `point` that `normal` points to.
    pub fn beyond(self, point: DVec3, normal: DVec3) -> Self {
        let normal = normal.normalize();
        Self::new(self.centre, self.reach, move |at| {
            (self.distance)(at).max((point - at).dot(normal))
        })
    }

    pub fn above(self, height: impl Number) -> Self {
        self.beyond(xyz(0, height, 0), DVec3::Y)
    }

    /// Pushes the surface out by `depth` times `bump`, which runs from -1 to 1.
    pub fn embossed(self, depth: f64, bump: impl Fn(DVec3) -> f64 + 'static) -> Self {
        // Bumps steepen the field, and a ray would step through them.
        const CAUTION: f64 = 0.7;
        Self::new(self.centre, self.reach + depth, move |at| {
            ((self.distance)(at) - depth * bump(at)) * CAUTION
        })
    }

    /// Adds `count` upright ridges round the y axis: flutes, or folds of cloth.
    pub fn pleated(self, count: impl Number, depth: f64) -> Self {
        let count = count.into();
        self.embossed(depth, move |at| (at.x.atan2(at.z) * count).cos())
    }

    /// Scaled along each axis, about its centre.
    pub fn stretched(self, factors: DVec3) -> Self {
        let Self { distance, centre, reach } = self;
        Self::new(centre, reach * factors.max_element(), move |at| {
            distance(centre + (at - centre) / factors) * factors.min_element()
        })
    }
}

pub fn ball(centre: DVec3, radius: impl Number) -> Solid {
    let radius = radius.into();
    Solid::new(centre, radius, move |at| at.distance(centre) - radius)
}

pub fn egg(centre: DVec3, radii: DVec3) -> Solid {
    ball(centre, 1).stretched(radii)
}

/// A box that extends `half` each way from its centre, its edges rounded by `rounding`.
pub fn block(centre: DVec3, half: DVec3, rounding: impl Number) -> Solid {
    let rounding = rounding.into();
    Solid::new(centre, half.length(), move |at| {
        let outside = (at - centre).abs() - half + rounding;
        outside.max(DVec3::ZERO).length() + outside.max_element().min(0.0) - rounding
    })
}

/// Two balls and the taper between them.
pub fn limb(from: DVec3, from_radius: impl Number, to: DVec3, to_radius: impl Number) -> Solid {
    let (from_radius, to_radius) = (from_radius.into(), to_radius.into());
    Solid::new(from.midpoint(to), from.distance(to) / 2.0 + from_radius.max(to_radius), move |at| {
        let fraction = along(from, to, at);
        at.distance(from.lerp(to, fraction)) - from_radius.lerp(to_radius, fraction)
    })
}

/// A taper with flat ends.
pub fn cone(from: DVec3, from_radius: impl Number, to: DVec3, to_radius: impl Number) -> Solid {
    limb(from, from_radius, to, to_radius).beyond(from, to - from).beyond(to, from - to)
}

/// A cylinder.
pub fn rod(from: DVec3, to: DVec3, radius: impl Number) -> Solid {
    cone(from, radius, to, radius)
}

/// A hoop of wire round `axis`.
pub fn ring(centre: DVec3, axis: DVec3, radius: impl Number, wire: impl Number) -> Solid {
    let (radius, wire) = (radius.into(), wire.into());
    let upright = DQuat::from_rotation_arc(axis.normalize(), DVec3::Y);
    Solid::new(centre, radius + wire, move |at| {
        let local = upright * (at - centre);
        xy(local.xz().length() - radius, local.y).length() - wire
    })
}

/// Turned about the y axis from a profile of radii and heights, listed from the bottom.
pub fn lathe<N: Number>(profile: &[[N; 2]]) -> Solid {
    let right = profile.iter().map(|&[radius, height]| [radius.into(), height.into()]);
    let left = right.clone().rev().map(|[radius, height]: [f64; 2]| [-radius, height]);
    let corners: Vec<_> = right.chain(left).collect();
    let (section, (centre, reach)) = (polygon(&corners), bounds(&corners));
    Solid::new(centre, reach, move |at| section.distance(xy(at.xz().length(), at.y)))
}

/// A polygon in the xy plane, `half_depth` thick to each side, its edges rounded by `rounding`.
pub fn slab<N: Number>(corners: &[[N; 2]], half_depth: f64, rounding: f64) -> Solid {
    let (outline, (centre, reach)) = (polygon(corners), bounds(corners));
    Solid::new(centre, reach + half_depth, move |at| {
        let outside = xy(outline.distance(at.xy()), at.z.abs() - half_depth) + rounding;
        outside.max(xy(0, 0)).length() + outside.max_element().min(0.0) - rounding
    })
}

/// A thin sheet in the xy plane, whose outline lies within `reach` of the origin.
pub fn cutout(outline: Flat, reach: f64) -> Solid {
    Solid::new(DVec3::ZERO, reach, move |at| outline.distance(at.xy()).max(at.z.abs() - 0.3))
}

fn bounds<N: Number>(corners: &[[N; 2]]) -> (DVec3, f64) {
    let points = corners.iter().map(|&[x, y]| xyz(x, y, 0));
    let low = points.clone().fold(DVec3::MAX, DVec3::min);
    let high = points.fold(DVec3::MIN, DVec3::max);
    (low.midpoint(high), low.distance(high) / 2.0)
}
