//! Repeatable randomness that tiles every 64 pixels.

use glam::{DVec2, FloatExt};

use crate::space::xy;

const PERIOD: f64 = 64.0;

/// A number from -1 to 1 that depends only on the arguments.
pub fn random(first: i32, second: i32, seed: i32) -> f64 {
    let mut state = 0x1992_0013_u64;
    for word in [first, second, seed, 0] {
        state = (state ^ u64::from(word as u32)).wrapping_mul(0xA3B1_95C7_5E2D_4F69);
        state ^= state >> 29;
    }
    f64::from((state >> 32) as i32) / f64::from(i32::MAX)
}

/// A different number for each pixel.
pub fn speckle(point: DVec2, seed: i32) -> f64 {
    random(point.x.floor() as i32, point.y.floor() as i32, seed)
}

/// Smooth noise from -1 to 1, with this many swells across and down a tile.
pub fn swell(point: DVec2, across: i32, down: i32, seed: i32) -> f64 {
    let scaled = point * xy(across, down) / PERIOD;
    let (cell, within) = (scaled.floor().as_ivec2(), scaled - scaled.floor());
    let eased = within * within * (3.0 - 2.0 * within);
    let corner = |x, y| random(i32::rem_euclid(x, across), i32::rem_euclid(y, down), seed);
    let row = |y| corner(cell.x, y).lerp(corner(cell.x + 1, y), eased.x);
    row(cell.y).lerp(row(cell.y + 1), eased.y)
}

/// Three octaves of [`swell`].
pub fn mottle(point: DVec2, swells: i32, seed: i32) -> f64 {
    let octave = |factor| swell(point, swells * factor, swells * factor, seed + factor);
    0.6 * octave(1) + 0.35 * octave(2) + 0.2 * octave(4)
}

/// One cell of a crazy paving.
pub struct Shard {
    /// The same throughout a cell, and different in each.
    pub id: i32,
    pub from_centre: DVec2,
    pub to_edge: f64,
}

impl Shard {
    /// The height of a plane through the cell's centre with a random slope.
    pub fn facet(&self) -> f64 {
        self.from_centre.dot(xy(random(self.id, 0, 71), random(self.id, 1, 71)))
    }
}

/// The Voronoi cell round `point`, of a staggered grid whose sites stray by up to `stray` cells.
pub fn shard(point: DVec2, across: i32, down: i32, stray: f64, seed: i32) -> Shard {
    let size = PERIOD / xy(across, down);
    let home = (point / size).floor().as_ivec2();
    let sites: [(i32, DVec2); 25] = std::array::from_fn(|at| {
        let (x, y) = (home.x + at as i32 % 5 - 2, home.y + at as i32 / 5 - 2);
        let row = y.rem_euclid(down);
        let id = seed * 1000 + row * across + x.rem_euclid(across);
        let stagger = xy(0.25 + 0.5 * f64::from(row % 2), 0.5);
        (id, (xy(x, y) + stagger + stray * xy(random(id, 0, 1), random(id, 0, 2))) * size)
    });
    let (id, centre) = sites.into_iter().fold(sites[0], |best, site| {
        if site.1.distance(point) < best.1.distance(point) { site } else { best }
    });
    let to_edge = (sites.iter().filter(|site| site.1 != centre))
        .map(|&(_, other)| (centre.midpoint(other) - point).dot((other - centre).normalize()))
        .fold(f64::MAX, f64::min);
    Shard { id, from_centre: point - centre, to_edge }
}
