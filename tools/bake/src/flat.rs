//! Plane shapes as signed distances: negative inside, positive outside.

use std::rc::Rc;

use glam::DVec2;

use crate::space::{Number, along, heading, xy};

#[derive(Clone)]
pub struct Flat {
    distance: Rc<dyn Fn(DVec2) -> f64>,
}

impl Flat {
    pub fn new(distance: impl Fn(DVec2) -> f64 + 'static) -> Self {
        Self { distance: Rc::new(distance) }
    }

    pub fn distance(&self, point: DVec2) -> f64 {
        (self.distance)(point)
    }

    pub fn and(&self, other: Self) -> Self {
        let this = self.clone();
        Self::new(move |point| this.distance(point).min(other.distance(point)))
    }

    pub fn within(&self, other: Self) -> Self {
        let this = self.clone();
        Self::new(move |point| this.distance(point).max(other.distance(point)))
    }

    pub fn without(&self, other: Self) -> Self {
        self.within(Self::new(move |point| -other.distance(point)))
    }

    pub fn grown(&self, margin: impl Number) -> Self {
        let (this, margin) = (self.clone(), margin.into());
        Self::new(move |point| this.distance(point) - margin)
    }

    /// The band of this width just inside the edge.
    pub fn rim(&self, width: impl Number) -> Self {
        self.without(self.grown(-width.into()))
    }

    /// Scaled about the origin, which is then moved to `centre`.
    pub fn placed(&self, centre: DVec2, size: f64) -> Self {
        let this = self.clone();
        Self::new(move |point| this.distance((point - centre) / size) * size)
    }
}

/// A rectangle between these edges, with mitred corners.
pub fn rect<N: Number>(left: N, top: N, right: N, bottom: N) -> Flat {
    let (low, high) = (xy(left, top), xy(right, bottom));
    Flat::new(move |point| (low - point).max(point - high).max_element())
}

pub fn disc(centre: DVec2, radius: impl Number) -> Flat {
    let radius = radius.into();
    Flat::new(move |point| point.distance(centre) - radius)
}

pub fn oval(centre: DVec2, across: impl Number, down: impl Number) -> Flat {
    let corner = |step: i32| (centre + heading(step * 10) * xy(across, down)).into();
    polygon::<f64>(&(0..36).map(corner).collect::<Vec<_>>())
}

/// The pixels marked `#`, from the origin. It knows inside from outside, but not how far.
pub fn stencil(rows: &'static [&str]) -> Flat {
    Flat::new(move |point| {
        let mark = rows.get(point.y as usize).and_then(|row| row.as_bytes().get(point.x as usize));
        if point.min_element() >= 0.0 && mark == Some(&b'#') { -0.5 } else { 0.5 }
    })
}

/// A line of this width through the points.
pub fn stroke<N: Number>(points: &[[N; 2]], width: impl Number) -> Flat {
    let (points, half_width) = (vectors(points), width.into() / 2.0);
    Flat::new(move |point| to_path(&points, point) - half_width)
}

pub fn polygon<N: Number>(corners: &[[N; 2]]) -> Flat {
    let mut corners = vectors(corners);
    corners.push(corners[0]);
    Flat::new(move |point| {
        // Inside, a ray to the right crosses an odd number of edges.
        let crossings = corners.windows(2).filter(|edge| {
            let (from, to) = (edge[0] - point, edge[1] - point);
            (from.y > 0.0) != (to.y > 0.0) && (from.perp_dot(to) > 0.0) == (to.y > 0.0)
        });
        to_path(&corners, point) * if crossings.count() % 2 == 1 { -1.0 } else { 1.0 }
    })
}

/// A star round the origin; its points take their lengths from `spikes`.
pub fn star(spikes: &[f64], waist: f64) -> Flat {
    let step = 360.0 / spikes.len() as f64;
    let corners = spikes.iter().enumerate().flat_map(|(at, &length)| {
        let angle = 90.0 + step * at as f64;
        [heading(angle) * length, heading(angle + step / 2.0) * waist]
    });
    polygon(&corners.map(<[f64; 2]>::from).collect::<Vec<_>>())
}

/// A doorway on a texture, where y runs down. `point` is 0 for a round head, more for a lancet.
pub fn arch(spring: DVec2, half_width: f64, point: f64, foot: f64) -> Flat {
    Flat::new(move |at| {
        let offset = xy((at.x - spring.x).abs() + point, (at.y - spring.y).min(0.0));
        (offset.length() - half_width - point).max(at.y - foot)
    })
}

fn vectors<N: Number>(points: &[[N; 2]]) -> Vec<DVec2> {
    points.iter().map(|&[x, y]| xy(x, y)).collect()
}

fn to_path(points: &[DVec2], point: DVec2) -> f64 {
    let squared = points.windows(2).map(|edge| {
        let fraction = along(edge[0].extend(0.0), edge[1].extend(0.0), point.extend(0.0));
        point.distance_squared(edge[0].lerp(edge[1], fraction))
    });
    squared.fold(f64::MAX, f64::min).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_polygon_is_negative_inside_whichever_way_it_winds() {
        for corners in [[[0, 0], [8, 0], [0, 8]], [[0, 0], [0, 8], [8, 0]]] {
            assert_eq!(polygon(&corners).distance(xy(1, 2)), -1.0);
            assert_eq!(polygon(&corners).distance(xy(-3, -4)), 5.0);
        }
    }
}
