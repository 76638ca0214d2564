//! Chooses a fallback player start for a map that has none.

use std::cmp::Reverse;

use fixed::types::I2F30;

use super::{SectorMapBuilder, steps};
use crate::math::{Angle, Cells, Point, Pose};
use crate::pack::records::{FARTHEST, Line, UNIT};

/// The units of clear floor that are sought on all sides, from the best to the least.
const CLEARANCES: [i32; 5] = [96, 48, 24, 8, 1];
const HEADROOM: i32 = 56;
/// Each candidate is measured against every line, so only the most promising are tried.
const MAX_TRIES: usize = 200;

impl SectorMapBuilder {
    /// A pose in front of the middle of a long line, facing away from it. If no other line is
    /// nearer to it, it is sure to be in the sector on that side.
    pub fn fallback_start(&self) -> Pose {
        let mut sides = Vec::new();
        for line in &self.lines {
            for (side, turn) in line.sides.iter().zip([1, -1]) {
                let Some(sector) = self.sectors.get(usize::from(side.sector)) else { continue };
                let is_low = sector.ceiling - sector.floor < UNIT * HEADROOM;
                let length = measure(line, line.end)[0];
                sides.push(((is_low, sector.damage > 0, Reverse(length)), line, turn));
            }
        }
        sides.sort_by_key(|&(rank, ..)| rank);
        sides.truncate(MAX_TRIES);

        let equals = sides.chunk_by(|(one, ..), (other, ..)| (one.0, one.1) == (other.0, other.1));
        let tries = equals.flat_map(|sides| {
            CLEARANCES.into_iter().flat_map(move |units| {
                sides.iter().map(move |&(_, line, turn)| (units, off(line, UNIT * units * turn)))
            })
        });
        let mut clear = tries.filter(|&(units, pose)| {
            // A little less, since the place itself is rounded.
            let least = i64::from((UNIT * units).to_bits()) * 63 / 64;
            self.lines.iter().all(|line| distance_squared(line, pose.position) >= least * least)
        });
        clear.next().map_or_else(|| off(&self.lines[0], UNIT), |(_, pose)| pose)
    }
}

/// The place `distance` in front of the middle of `line`, facing away from it.
fn off(line: &Line, distance: Cells) -> Pose {
    let [east, south] = line.direction.map(|part| Cells::from_num(distance.wide_mul(part)));
    let middle =
        |start: Cells, end, away: Cells| (start.mean(end) + away).clamp(-FARTHEST, FARTHEST);
    Pose {
        position: Point {
            x: middle(line.start.x, line.end.x, -south),
            y: middle(line.start.y, line.end.y, east),
        },
        facing: Angle::of_offset(-south, east),
    }
}

/// How far `point` is along `line` from its start, and how far in front of it.
fn measure(line: &Line, point: Point) -> [i64; 2] {
    let ([x, y], [start_x, start_y]) = (steps(point), steps(line.start));
    let [east, south] = line.direction.map(|part| i64::from(part.to_bits()));
    let (x, y) = (x - start_x, y - start_y);
    [x * east + y * south, y * east - x * south].map(|part| part >> I2F30::FRAC_NBITS)
}

fn distance_squared(line: &Line, point: Point) -> i64 {
    let ([along, in_front], [length, _]) = (measure(line, point), measure(line, line.end));
    in_front.pow(2) + (-along).max(along - length).max(0).pow(2)
}
