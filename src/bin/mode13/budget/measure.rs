//! Measures what a level needs: memory, writes and modelled time.

use std::hint::black_box;

use mode13::internals::records::Content;
use mode13::internals::{TABLE_BYTES, content, pack_of, sections};
use mode13::{
    Angle, Colour, Engine, HEIGHT, Input, Point, Pose, Probe, Screen, TICS_PER_SECOND, WIDTH, Work,
};

use crate::pc::{FIELD, Meter, Speed};

pub const STATE_LIMIT: usize = 64 << 10;
pub const TABLE_LIMIT: usize = 16 << 10;
pub const CONVENTIONAL_LIMIT: usize = 640 << 10;

/// A larger map is sampled in squares of several cells.
const MOST_PLACES: usize = 4096;
const DIRECTIONS: i32 = 8;

/// Sizes in bytes.
#[derive(Clone, Copy)]
pub struct Memory {
    pub working: usize,
    pub stack: usize,
    pub pack: usize,
}

impl Memory {
    pub fn state(self) -> usize {
        self.working + self.stack
    }

    pub fn total(self) -> usize {
        self.state() + TABLE_BYTES + self.pack
    }
}

/// A screen that only counts the writes to each pixel.
struct Writes(Box<[[u8; WIDTH]; HEIGHT]>);

impl Screen for Writes {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.0[y][x..][..pixels.len()]
            .iter_mut()
            .for_each(|count| *count = count.saturating_add(1));
    }

    fn set_dac(&mut self, _: u8, _: &[Colour]) {}
}

/// A meter that also notes how deep the stack is whenever work is reported. The engine reports
/// from its innermost loops, so that is its peak.
struct Gauge {
    meter: Meter,
    lowest: usize,
}

#[inline(never)]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(black_box(&marker)).addr()
}

impl Probe for Gauge {
    #[inline]
    fn count(&mut self, work: Work, times: usize) {
        self.meter.count(work, times);
        self.lowest = self.lowest.min(stack_address());
    }
}

/// What one frame took.
#[derive(Clone, Copy)]
pub struct Frame {
    pub eye: Pose,
    pub meter: Meter,
    pub most_writes: u8,
    pub stack: usize,
}

impl Frame {
    /// Draws a frame, and shows it nowhere.
    pub fn measure(engine: &mut Engine) -> Self {
        #[inline(never)]
        fn draw(engine: &mut Engine, writes: &mut Writes, gauge: &mut Gauge) {
            engine.draw(writes, gauge);
        }
        let (mut writes, top) = (Writes(Box::new([[0; WIDTH]; HEIGHT])), stack_address());
        let mut gauge = Gauge { meter: Meter::default(), lowest: top };
        draw(engine, &mut writes, &mut gauge);
        let most_writes = writes.0.as_flattened().iter().fold(0, |most, &count| count.max(most));
        Self { eye: engine.eye(), meter: gauge.meter, most_writes, stack: top - gauge.lowest }
    }

    /// The same, for an engine that is drawing to a screen of its own.
    pub fn measure_aside(engine: &mut Engine) -> Self {
        mode13::internals::aside(engine, Self::measure)
    }

    pub fn memory(&self, engine: &Engine, pack_bytes: usize) -> Memory {
        let working = Engine::memory_needed(&pack_of(engine)) + size_of::<Engine>();
        Memory { working, stack: self.stack, pack: pack_bytes }
    }
}

/// Frames from all over a level.
pub struct Survey {
    /// In the order of their cells.
    pub frames: Vec<Frame>,
    /// The side, in cells, of the square that each place stands for.
    pub spacing: usize,
    /// Whether the player can get to each cell, row by row.
    pub reachable: Vec<bool>,
    /// The first frame, which also draws the surround and sets the DAC.
    pub first: Frame,
    /// The tics of one second.
    second: Meter,
}

impl Survey {
    /// Looks in eight directions from each cell that the player can get to.
    pub fn of(engine: &mut Engine) -> Self {
        let width = usize::from(sections(&pack_of(engine)).0.layout.width);
        let reachable = reachable(engine);
        let cells = || (0..reachable.len()).filter(|&cell| reachable[cell]);
        let spacing = (cells().count().div_ceil(MOST_PLACES) - 1).isqrt() + 1;
        let mut squares = std::collections::HashSet::new();
        let mut frames = Vec::new();
        let first = Frame::measure(engine);
        for (column, row) in cells().map(|cell| (cell % width, cell / width)) {
            // Nobody stands in the middle of a shut door or of a barrel.
            let is_free =
                frames.is_empty() || content(engine, column as i32, row as i32) == Content::Open;
            if !is_free || !squares.insert((column / spacing, row / spacing)) {
                continue;
            }
            for turn in 0..DIRECTIONS {
                let facing = Angle::from_degrees(turn * 360 / DIRECTIONS);
                engine
                    .set_eye(Some(Pose {
                        position: Point::centre_of(column as u8, row as u8),
                        facing,
                    }))
                    .ok();
                frames.push(Frame::measure(engine));
            }
        }

        engine.set_eye(None).ok();
        let (mut second, mut input) = (Meter::default(), Input::default());
        (input.forward, input.turn_left) = (true, true);
        (0..TICS_PER_SECOND).for_each(|_| engine.tic(input, &mut second));
        Self { frames, spacing, reachable, first, second }
    }

    /// The share of the machine's time that tics take.
    pub fn tic_share(&self, speed: Speed) -> f64 {
        self.second.time(speed).as_secs_f64()
    }

    /// No more than the monitor can show.
    pub fn frames_a_second(&self, frame: &Frame, speed: Speed) -> f64 {
        let drawn = (1.0 - self.tic_share(speed)).max(0.0) / frame.meter.time(speed).as_secs_f64();
        drawn.min(1.0 / FIELD.as_secs_f64())
    }

    /// The median frame and the slowest.
    pub fn typical_and_worst(&self, speed: Speed) -> [&Frame; 2] {
        let mut frames = Vec::from_iter(&self.frames);
        frames.sort_by_cached_key(|frame| frame.meter.time(speed));
        [frames[frames.len() / 2], frames[frames.len() - 1]]
    }
}

/// Floods the map from the start, through doors and pushwalls.
fn reachable(engine: &Engine) -> Vec<bool> {
    let level = sections(&pack_of(engine)).0;
    let (width, height) = (i32::from(level.layout.width), i32::from(level.layout.height));
    let index = |(column, row): (i32, i32)| (row * width + column) as usize;
    let mut is_open =
        Vec::from_iter(level.cells.iter().map(|cell| !matches!(cell.content(), Content::Wall(_))));
    level
        .pushwalls
        .iter()
        .for_each(|wall| is_open[index((wall.column.into(), wall.row.into()))] = true);

    let mut reached = vec![false; is_open.len()];
    let mut frontier = vec![(level.layout.start.x.to_num(), level.layout.start.y.to_num())];
    while let Some((column, row)) = frontier.pop() {
        if !std::mem::replace(&mut reached[index((column, row))], true) {
            let around =
                [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)];
            let on_map = around
                .into_iter()
                .filter(|(column, row)| (0..width).contains(column) && (0..height).contains(row));
            frontier.extend(on_map.filter(|&cell| is_open[index(cell)]));
        }
    }
    reached
}
