//! Compares many views, and keeps the worst.

use std::fmt;

use fastrand::Rng;
use mode13::internals::records::{Content, UNIT};
use mode13::internals::{self, SectorMap};
use mode13::{Angle, Cells, Engine, Point, Pose};

use crate::comparison::Comparison;
use crate::sectors::sector_at;

/// After this many random positions that are all solid, the map is taken to have no open space.
const TRIES: usize = 10_000;
/// How far from a line a random position in a sector map may be, along each axis.
const REACH: Cells = Cells::lit("3");

/// Statistics of a series of comparisons.
#[derive(Default)]
pub struct Score {
    poses: usize,
    sum: f64,
    /// The [leaks](Comparison::leaks) of all of them.
    pub leaks: usize,
    /// The one with the fewest identical pixels, and the options of `cargo compare` that give it.
    pub worst: Option<(Comparison, String)>,
    /// The same for the one with the most leaks, if any has one.
    pub leakiest: Option<(usize, String)>,
}

impl Score {
    /// Adds what `engine` sees now.
    pub fn add(&mut self, engine: &mut Engine) {
        let view = Comparison::of(engine);
        let options = options(engine);
        let sum = view.identical();
        let leaks = view.leaks;
        let leakiest = (leaks > 0).then(|| (leaks, options.clone()));
        self.merge(Self { poses: 1, sum, leaks, worst: Some((view, options)), leakiest });
    }

    /// Adds all the views of `other`.
    pub fn merge(&mut self, other: Self) {
        if self.worst.is_none() || other.least() < self.least() {
            self.worst = other.worst;
        }
        self.leakiest = self.leakiest.take().max(other.leakiest);
        self.poses += other.poses;
        self.sum += other.sum;
        self.leaks += other.leaks;
    }

    /// The percentage of pixels that are identical, on average.
    pub fn mean(&self) -> f64 {
        self.sum / self.poses as f64
    }

    /// That percentage in the worst frame.
    pub fn least(&self) -> f64 {
        self.worst.as_ref().map_or(100.0, |(view, _)| view.identical())
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { poses, leaks, .. } = self;
        let mean = self.mean();
        let least = self.least();
        write!(f, "{poses} poses, mean {mean:.4}%, worst {least:.3}%, {leaks} leaks")
    }
}

fn sector_map<'a>(engine: &Engine<'a>) -> Option<SectorMap<'a>> {
    internals::sections(&internals::pack_of(engine)).0.sector_map()
}

fn options(engine: &Engine) -> String {
    let Pose { position, facing } = engine.eye();
    let [x, y] = [position.x, position.y].map(|part| part.to_num::<f64>());
    let unit = UNIT.to_num::<f64>();
    let [x, y] = if sector_map(engine).is_some() { [x / unit, -y / unit] } else { [x, y] };
    let degrees = f64::from(facing.to_bits()) * 360.0 / 65_536.0;
    format!("--map '{}' --at {x},{y} --angle {degrees}", engine.name())
}

/// A random pose in the open, or else the player's.
pub fn any_pose(engine: &Engine, random: &mut Rng) -> Pose {
    let map = sector_map(engine);
    let mut positions = (0..TRIES).filter_map(|_| match &map {
        Some(map) => position_near_a_line(engine, map, random),
        None => position_on_grid(engine, random),
    });
    let position = positions.next().unwrap_or(engine.player().position);
    Pose { position, facing: Angle::from_bits(random.u16(..)) }
}

fn position_on_grid(engine: &Engine, random: &mut Rng) -> Option<Point> {
    let layout = internals::sections(&internals::pack_of(engine)).0.layout;
    let [x, y] =
        [layout.width, layout.height].map(|side| Cells::from_num(random.f64() * f64::from(side)));
    let content = internals::content(engine, x.to_num(), y.to_num());
    matches!(content, Content::Open | Content::Prop).then_some(Point { x, y })
}

/// Positions are chosen near random lines, so that most are where the map has most detail.
fn position_near_a_line(engine: &Engine, map: &SectorMap, random: &mut Rng) -> Option<Point> {
    let line = random.choice(map.lines)?;
    let fraction = Cells::from_num(random.f64());
    let mut near =
        |start, end| fraction.lerp(start, end) + Cells::from_num(random.f64()).lerp(-REACH, REACH);
    let position = Point { x: near(line.start.x, line.end.x), y: near(line.start.y, line.end.y) };
    let sector_state = internals::sector_states(engine)[sector_at(map.lines, position)?];
    (sector_state.ceiling - sector_state.floor > map.header.eye_height).then_some(position)
}
