//! Maps to build trees of.

use std::f64::consts::TAU;

use fastrand::Rng;
use mode13::internals::records::{Line, NOTHING};

use super::{Spot, between, line};

/// The sectors of a [`Country`].
pub const SECTORS: u16 = 4;

/// A sound map, and spots whose sectors are known from how it was made.
pub struct Country {
    pub lines: Vec<Line>,
    pub spots: Vec<(Spot, u16)>,
}

/// A bent grid of triangles, `across` squares wide. Each is in some sector or is solid, and there is
/// a line wherever two differ. Corners are on multiples of `grain`.
pub fn country(random: &mut Rng, across: usize, square: f64, grain: f64) -> Country {
    let corner = |index: usize| {
        [index % (across + 1), index / (across + 1)].map(|step| {
            let shift = if random.bool() { (random.f64() - 0.5) * 0.4 } else { 0.0 };
            ((step as f64 + shift - across as f64 / 2.0) * square / grain).round() * grain
        })
    };
    let corners: Vec<Spot> = (0..(across + 1).pow(2)).map(corner).collect();
    let (mut edges, mut spots, mut sector) = (std::collections::BTreeMap::new(), Vec::new(), 0);
    for first in (0..across * (across + 1)).filter(|first| first % (across + 1) != across) {
        let below = first + across + 1;
        // Clockwise, so that the inside is in front of each edge.
        for triangle in [[first, first + 1, below + 1], [first, below + 1, below]] {
            if random.u8(..3) == 0 {
                sector = Some(random.u16(..=SECTORS)).filter(|&it| it < SECTORS).unwrap_or(NOTHING);
            }
            edges.extend((0..3).map(|edge| ((triangle[edge], triangle[(edge + 1) % 3]), sector)));
            let [a, b, c] = triangle.map(|index| corners[index]);
            let mut part = || 0.01 + 0.98 * random.f64();
            spots.push((between([between([a, b], part()), c], part()), sector));
        }
    }
    spots.retain(|&(_, sector)| sector != NOTHING);
    let border = |(&(start, end), &front): (&(usize, usize), &u16)| {
        let back = edges.get(&(end, start)).copied().unwrap_or(NOTHING);
        (front < back).then(|| line(corners[start], corners[end], [front, back]))
    };
    Country { lines: edges.iter().filter_map(border).collect(), spots }
}

/// Lines thrown anywhere, on at most `steps` multiples of `grain` each way from the origin. With
/// few steps, many overlap, and many cross at one spot.
pub fn heap(random: &mut Rng, count: usize, steps: i32, grain: f64) -> Vec<Line> {
    let thrown = std::iter::repeat_with(|| {
        let mut spot = || [(); 2].map(|()| f64::from(random.i32(-steps..=steps)) * grain);
        let (start, end) = (spot(), spot());
        line(start, end, [random.u16(..3), if random.bool() { random.u16(..3) } else { NOTHING }])
    });
    thrown.filter(|line| line.start != line.end).take(count).collect()
}

/// Lines from each of `corners` to the next, and back to the first.
pub fn ring(corners: &[Spot], sectors: [u16; 2]) -> Vec<Line> {
    let next = corners.iter().cycle().skip(1);
    corners.iter().zip(next).map(|(&start, &end)| line(start, end, sectors)).collect()
}

/// Clockwise.
pub fn circle(count: u32, radius: f64) -> Vec<Spot> {
    let angles = (0..count).map(|corner| f64::from(corner) / f64::from(count) * TAU);
    angles.map(|angle| [angle.cos() * radius, angle.sin() * radius]).collect()
}

/// Clockwise.
pub fn square(half: f64) -> [Spot; 4] {
    [[-half, -half], [half, -half], [half, half], [-half, half]]
}

/// Three walls, each of which points at the middle of the next. No line parts them without a cut.
pub fn pinwheel() -> Vec<Line> {
    let hub = circle(3, 100.0);
    let blade = |index: usize| {
        let side = [hub[index], hub[(index + 1) % 3]];
        line(between(side, -1.0), between(side, 0.9), [0, 1])
    };
    (0..3).map(blade).collect()
}
