//! Measures what a level needs: memory, writes and modelled time.

use std::hint::black_box;

use mode13::internals::{TABLE_BYTES, pack_of, scratch_bytes};
use mode13::{
    Angle, Colour, Engine, HEIGHT, Input, Pose, Probe, Screen, TICS_PER_SECOND, WIDTH, Work,
};

use super::occupancy::OccupancyGrid;
use super::sample::Viewpoints;
use crate::detail::has_sectors;
use crate::pc::{FIELD, Meter, Speed};
use crate::progress;

pub const STATE_LIMIT: usize = 64 << 10;
pub const TABLE_LIMIT: usize = 16 << 10;
pub const CONVENTIONAL_LIMIT: usize = 640 << 10;

/// The limit on the modelled cycles of all the frames in a profile, which take a few seconds to
/// draw. Work is counted and not timed, so that every machine samples the same cells.
pub const MOST_WORK: u64 = 60_000_000_000;
const DIRECTIONS: usize = 8;

/// Sizes in bytes.
#[derive(Clone, Copy)]
pub struct Memory {
    pub working: usize,
    pub stack: usize,
    pub pack: usize,
    /// The state of a sector map, which grows with it, and which the 64 KiB leave out.
    pub sectors: usize,
}

impl Memory {
    pub fn state(self) -> usize {
        self.working + self.stack
    }

    pub fn total(self) -> usize {
        self.state() + TABLE_BYTES + self.pack + self.sectors
    }
}

/// A screen that only counts the writes to each pixel.
struct WriteCounter(Box<[[u8; WIDTH]; HEIGHT]>);

impl Screen for WriteCounter {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.0[y][x..][..pixels.len()]
            .iter_mut()
            .for_each(|count| *count = count.saturating_add(1));
    }

    fn set_dac(&mut self, _: u8, _: &[Colour]) {}
}

/// A meter that also notes how deep the stack is whenever work is reported. The engine reports
/// from its innermost loops, so that is its peak.
struct StackProbe {
    meter: Meter,
    lowest: usize,
}

#[inline(never)]
fn stack_address() -> usize {
    let marker = 0_u8;
    std::ptr::from_ref(black_box(&marker)).addr()
}

impl Probe for StackProbe {
    #[inline]
    fn count(&mut self, work: Work, times: usize) {
        self.meter.count(work, times);
        self.lowest = self.lowest.min(stack_address());
    }
}

/// What one frame took.
#[derive(Clone, Copy)]
pub struct FrameCost {
    pub eye: Pose,
    pub meter: Meter,
    pub most_writes: u8,
    pub stack: usize,
}

impl FrameCost {
    /// Draws a frame off screen.
    pub fn measure(engine: &mut Engine) -> Self {
        #[inline(never)]
        fn draw(engine: &mut Engine, writes: &mut WriteCounter, probe: &mut StackProbe) {
            engine.draw(writes, probe);
        }
        let (mut writes, top) = (WriteCounter(Box::new([[0; WIDTH]; HEIGHT])), stack_address());
        let mut probe = StackProbe { meter: Meter::default(), lowest: top };
        draw(engine, &mut writes, &mut probe);
        let most_writes = writes.0.as_flattened().iter().fold(0, |most, &count| count.max(most));
        Self { eye: engine.eye(), meter: probe.meter, most_writes, stack: top - probe.lowest }
    }

    /// The same, but it leaves the engine's record of the real screen as it was.
    pub fn measure_aside(engine: &mut Engine) -> Self {
        mode13::internals::aside(engine, Self::measure)
    }

    pub fn memory(&self, engine: &Engine, pack_bytes: usize) -> Memory {
        let (pack, all) = (pack_of(engine), Engine::memory_needed(&pack_of(engine)));
        let sectors = if has_sectors(engine) { all - scratch_bytes(&pack) } else { 0 };
        Memory {
            working: all - sectors + size_of::<Engine>(),
            stack: self.stack,
            pack: pack_bytes,
            sectors,
        }
    }
}

/// The costs of frames from all over a level.
pub struct LevelProfile {
    /// In the order of their cells.
    pub frames: Vec<FrameCost>,
    /// The side, in cells, of the square that each viewpoint stands for, if the work limit was not
    /// reached.
    pub spacing: usize,
    /// How many cells the player can get to.
    pub open_cells: usize,
    pub grid: OccupancyGrid,
    /// The first frame, which also draws the surround and sets the DAC.
    pub first: FrameCost,
    /// The work of one second's tics.
    second: Meter,
}

impl LevelProfile {
    /// Looks in eight directions from each cell that the player can get to, or from as many as
    /// `most_work` allows.
    pub fn of(engine: &mut Engine, most_work: u64) -> Self {
        let grid = OccupancyGrid::of(engine);
        let Viewpoints { spacing, open_cells, cells } = Viewpoints::of(&grid);
        let mut viewpoints =
            Vec::from_iter(cells.into_iter().map(|cell| (cell, grid.centre_of(cell))));
        if viewpoints.is_empty() {
            viewpoints.push((0, engine.player().position));
        }

        let first = FrameCost::measure(engine);
        let bar = progress::bar(100, "Measuring");
        let mut views = Vec::new();
        let mut work = 0;
        for &(cell, position) in &viewpoints {
            let around: [_; DIRECTIONS] = std::array::from_fn(|turn| {
                let facing = Angle::from_degrees((turn * 360 / DIRECTIONS) as i32);
                engine.set_eye(Some(Pose { position, facing })).ok();
                FrameCost::measure(engine)
            });
            work += around.iter().map(|frame| frame.meter.cycles() as u64).sum::<u64>();
            views.push((cell, around));
            let per_cent = (100 * views.len() / viewpoints.len()) as u64;
            bar.set_position(per_cent.max(100 * work / most_work).min(100));
            if work >= most_work {
                break;
            }
        }
        views.sort_by_key(|&(cell, _)| cell);
        let frames = views.into_iter().flat_map(|(_, around)| around).collect();

        engine.set_eye(None).ok();
        let (mut second, mut input) = (Meter::default(), Input::default());
        (input.forward, input.turn_left) = (true, true);
        (0..TICS_PER_SECOND).for_each(|_| engine.tic(input, &mut second));
        Self { frames, spacing, open_cells, grid, first, second }
    }

    /// How many cells it has looked from.
    pub fn cells_sampled(&self) -> usize {
        self.frames.len() / DIRECTIONS
    }

    /// The share of the machine's time that tics take.
    pub fn tic_share(&self, speed: Speed) -> f64 {
        self.second.time(speed).as_secs_f64()
    }

    /// The modelled frame rate, capped at the monitor's refresh rate.
    pub fn frames_a_second(&self, frame: &FrameCost, speed: Speed) -> f64 {
        let drawn = (1.0 - self.tic_share(speed)).max(0.0) / frame.meter.time(speed).as_secs_f64();
        drawn.min(1.0 / FIELD.as_secs_f64())
    }

    /// The median frame and the slowest.
    pub fn typical_and_worst(&self, speed: Speed) -> [&FrameCost; 2] {
        let mut frames = Vec::from_iter(&self.frames);
        frames.sort_by_cached_key(|frame| frame.meter.time(speed));
        [frames[frames.len() / 2], frames[frames.len() - 1]]
    }
}
