//! A modelled PC: a processor that takes time over the engine's work, while a CRT scans out video
//! memory.
//!
//! Its clock counts scan lines. It never reads real time, so it can be slowed, stepped and tested.

mod model;
mod monitor;
pub mod picture;

use std::cell::RefCell;
use std::time::Duration;

pub use mode13::internals::model::{Machine, ask_for_machine, offer_machines};
use mode13::{Colour, Probe, Screen, TICS_PER_SECOND, Work};
pub use model::{Cpu, Meter, Speed};
use monitor::Write;
pub use monitor::{FIELD, LINES_IN_FIELD, Monitor};
pub use picture::Picture;

/// A longer gap between two frames is a pause, as in a menu.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

/// What runs on the PC.
pub trait Program {
    /// Returns whether a new frame is needed.
    fn tic(&mut self, probe: &mut impl Probe) -> bool;

    fn draw(&mut self, screen: &mut impl Screen, probe: &mut impl Probe);
}

pub struct Pc {
    /// `None` for turbo.
    speed: Option<Speed>,
    pub monitor: Monitor,
    tics: u32,
    /// When the processor will have done all that it has begun.
    busy_until: Duration,
    /// Whether a tic has changed anything since the last frame was begun.
    needs_frame: bool,
    /// When the last frame was begun, and a running mean of the time between frames.
    frame_began: Duration,
    frame_interval: Duration,
}

impl Pc {
    pub fn new(cpu: Cpu) -> Self {
        let (busy_until, frame_began, frame_interval) = Default::default();
        let (speed, monitor) = (cpu.speed(), Monitor::new());
        Self { speed, monitor, tics: 0, busy_until, needs_frame: true, frame_began, frame_interval }
    }

    /// The frame that is being drawn is finished at the old speed, unless the new one is turbo.
    pub fn set_cpu(&mut self, cpu: Cpu) {
        self.speed = cpu.speed();
        if self.speed.is_none() {
            self.busy_until = self.monitor.now();
        }
    }

    /// Whether all that there was to draw is in video memory.
    pub fn is_idle(&self) -> bool {
        !self.needs_frame && self.busy_until <= self.monitor.now()
    }

    pub fn frames_a_second(&self) -> f64 {
        1.0 / self.frame_interval.max(FIELD).as_secs_f64()
    }

    /// Runs for a number of scan `lines`. Tics come at their own rate however slow the frames are,
    /// as from a timer interrupt.
    pub fn run(&mut self, lines: u64, program: &mut impl Program) {
        for _ in 0..lines {
            let now = self.monitor.now();
            if now >= Duration::from_secs(self.tics.into()) / TICS_PER_SECOND {
                let mut meter = Meter::default();
                self.needs_frame |= program.tic(&mut meter);
                self.busy_until = self.busy_until.max(now)
                    + self.speed.map_or(Duration::ZERO, |speed| meter.time(speed));
                self.tics += 1;
            }
            // With turbo a frame takes no time, and drawing it between two fields avoids tearing.
            let is_ready = if self.speed.is_some() {
                self.busy_until <= now
            } else {
                self.monitor.beam() == 0
            };
            if is_ready && std::mem::take(&mut self.needs_frame) {
                self.draw(program, now);
            }
            self.monitor.scan_line();
        }
    }

    fn draw(&mut self, program: &mut impl Program, now: Duration) {
        let interval = (now - std::mem::replace(&mut self.frame_began, now)).min(LONGEST_FRAME);
        let is_new = self.frame_interval.is_zero();
        self.frame_interval =
            if is_new { interval } else { (self.frame_interval * 3 + interval) / 4 };
        let Some(speed) = self.speed else {
            return program.draw(self.monitor.at_once(), &mut ());
        };
        let meter = RefCell::new(Meter::default());
        let mut bus = Bus { monitor: &mut self.monitor, began: now, speed, meter: &meter };
        program.draw(&mut bus, &mut SharedMeter(&meter));
        self.busy_until = bus.now();
    }
}

/// The probe's end of a meter that is also the [`Bus`]'s clock.
struct SharedMeter<'a>(&'a RefCell<Meter>);

impl Probe for SharedMeter<'_> {
    #[inline]
    fn count(&mut self, work: Work, times: usize) {
        self.0.borrow_mut().count(work, times);
    }
}

/// A screen that queues each write to the monitor, stamped with the modelled time of the work so
/// far.
struct Bus<'a> {
    monitor: &'a mut Monitor,
    began: Duration,
    speed: Speed,
    meter: &'a RefCell<Meter>,
}

impl Bus<'_> {
    fn now(&self) -> Duration {
        self.began + self.meter.borrow().time(self.speed)
    }
}

impl Screen for Bus<'_> {
    fn write(&mut self, x: usize, y: usize, pixels: &[u8]) {
        self.monitor.queue(self.now(), Write::Pixels { x, y, pixels: pixels.into() });
    }

    fn set_dac(&mut self, first: u8, colours: &[Colour]) {
        self.monitor.queue(self.now(), Write::Dac { first, colours: colours.into() });
    }
}

pub mod costs;
#[cfg(test)]
mod tests;
