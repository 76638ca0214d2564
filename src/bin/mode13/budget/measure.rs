//! Measures what a level needs: memory, writes and modelled time.

use std::hint::black_box;

use mode13::internals::{TABLE_BYTES, pack_of, scratch_bytes};
use mode13::{
    Angle, Colour, Engine, HEIGHT, Input, Pose, Probe, Screen, TICS_PER_SECOND, WIDTH, Work,
};

use super::plan::{Place, Plan};
use crate::detail::has_sectors;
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

/// Frames from all over a level.
pub struct Survey {
    /// In the order of their cells.
    pub frames: Vec<Frame>,
    /// The side, in cells, of the square that each place stands for.
    pub spacing: usize,
    pub plan: Plan,
    /// The first frame, which also draws the surround and sets the DAC.
    pub first: Frame,
    /// The tics of one second.
    second: Meter,
}

impl Survey {
    /// Looks in eight directions from each cell that the player can get to.
    pub fn of(engine: &mut Engine) -> Self {
        let plan = Plan::of(engine);
        let open = || (0..plan.places.len()).filter(|&cell| plan.places[cell] == Place::Open);
        let spacing = open().count().div_ceil(MOST_PLACES).saturating_sub(1).isqrt() + 1;
        let mut squares = std::collections::HashSet::new();
        let is_first_of_square = |&cell: &usize| {
            squares.insert((cell % plan.width / spacing, cell / plan.width / spacing))
        };
        let mut places =
            Vec::from_iter(open().filter(is_first_of_square).map(|cell| plan.centre_of(cell)));
        if places.is_empty() {
            places.push(engine.player().position);
        }

        let (first, mut frames) = (Frame::measure(engine), Vec::new());
        for position in places {
            for turn in 0..DIRECTIONS {
                let facing = Angle::from_degrees(turn * 360 / DIRECTIONS);
                engine.set_eye(Some(Pose { position, facing })).ok();
                frames.push(Frame::measure(engine));
            }
        }

        engine.set_eye(None).ok();
        let (mut second, mut input) = (Meter::default(), Input::default());
        (input.forward, input.turn_left) = (true, true);
        (0..TICS_PER_SECOND).for_each(|_| engine.tic(input, &mut second));
        Self { frames, spacing, plan, first, second }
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
