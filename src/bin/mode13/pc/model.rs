//! The machines, and the probe that turns the engine's work into their time.

use std::time::Duration;

use mode13::{Detail, Probe, ViewSize, Work};
use serde::{Deserialize, Serialize};

use super::costs::{self, BUS, PARTS};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    clap::ValueEnum,
    Serialize,
    Deserialize,
)]
pub enum Cpu {
    /// An 80286 at 12 MHz, with a slow VGA card
    #[value(name = "286-12")]
    #[serde(rename = "286-12")]
    Slow286,
    /// An 80286 at 25 MHz
    #[default]
    #[value(name = "286-25")]
    #[serde(rename = "286-25")]
    Fast286,
    /// An 80386 at 40 MHz
    #[value(name = "386-40")]
    #[serde(rename = "386-40")]
    Fast386,
    /// No limit
    #[serde(rename = "turbo")]
    Turbo,
}

/// How fast a machine is.
#[derive(Clone, Copy, Debug)]
pub struct Speed {
    /// Best-case cycles that it gets through in a second.
    cycles: f64,
    /// Bytes that it can write to the VGA card in a second.
    bus: f64,
}

impl Speed {
    /// The same processor with a mid-range VGA card, whose speed is not fitted to any published
    /// frame rate.
    pub fn uncalibrated(self) -> Self {
        Self { bus: if self.bus.is_finite() { 2.5e6 } else { self.bus }, ..self }
    }
}

impl Cpu {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Slow286 => "286-12",
            Self::Fast286 => "286-25",
            Self::Fast386 => "386-40",
            Self::Turbo => "turbo",
        }
    }

    /// The bus speeds are the two ends of what ISA cards took, chosen to fit published frame rates.
    /// Turbo has no speed.
    pub fn speed(self) -> Option<Speed> {
        let (megahertz, megabytes) = match self {
            Self::Slow286 => (12.0, 1.0),
            Self::Fast286 => (25.0, 4.0),
            Self::Fast386 => (40.0, 4.0),
            Self::Turbo => return None,
        };
        Some(Speed { cycles: megahertz * 1e6, bus: megabytes * 1e6 })
    }

    /// The same, but turbo's is infinite.
    pub fn speed_or_limitless(self) -> Speed {
        self.speed().unwrap_or(Speed { cycles: f64::INFINITY, bus: f64::INFINITY })
    }

    /// The default detail for this machine. In a lit level, textured floors are kept at the cost of
    /// rays, which sprites do not need.
    pub fn default_detail(self, is_lit: bool) -> Detail {
        let ((width, height), half_rays, flat_floors) = match (self, is_lit) {
            (Self::Slow286, _) => ((192, 96), true, true),
            (Self::Fast286, true) => ((272, 136), true, false),
            (Self::Fast386, true) => ((288, 144), false, false),
            (Self::Fast286, false) => ((304, 152), false, false),
            (Self::Fast386, false) | (Self::Turbo, _) => ((320, 168), false, false),
        };
        let mut detail = Detail::default();
        detail.view = ViewSize::new(width, height).unwrap_or(ViewSize::FULL);
        (detail.half_rays, detail.flat_floors) = (half_rays, flat_floors);
        detail
    }
}

/// Adds up work, as best-case cycles and bytes on the bus.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    /// For each of the [`PARTS`]: bytes for the bus, and cycles for the rest.
    amounts: [f64; PARTS.len()],
    last_part: usize,
}

impl Probe for Meter {
    #[inline]
    fn count(&mut self, work: Work, times: usize) {
        self.last_part = costs::part(work, self.last_part);
        self.amounts[self.last_part] += costs::cycles(work) * times as f64;
        self.amounts[BUS] += costs::bus_bytes(work) * times as f64;
    }
}

impl Meter {
    pub fn cycles(&self) -> f64 {
        self.amounts[..BUS].iter().sum()
    }

    /// Seconds for each of the [`PARTS`].
    pub fn parts(&self, speed: Speed) -> [f64; PARTS.len()] {
        std::array::from_fn(|part| {
            self.amounts[part] / if part == BUS { speed.bus } else { speed.cycles }
        })
    }

    /// The processor waits for the bus, so their times add.
    pub fn time(&self, speed: Speed) -> Duration {
        Duration::from_secs_f64(self.parts(speed).iter().sum())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_screenful_takes_its_copying_and_its_bus_time() {
        let mut meter = Meter::default();
        meter.count(Work::VideoCopy, 64_000);
        // 32,000 words at 4 cycles each and 12 MHz, and 64,000 bytes at 1 MB/s.
        let time = meter.time(Cpu::Slow286.speed().unwrap());
        assert_eq!(time.as_micros(), 10_666 + 64_000);
    }

    #[test]
    fn wide_arithmetic_costs_the_narrow_operations_that_it_is_made_of() {
        assert!(costs::cycles(Work::Multiply32) > 4.0 * 21.0);
        assert!(costs::cycles(Work::Divide32) > 2.0 * 22.0 + 4.0 * 21.0);
    }
}
