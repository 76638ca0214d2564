//! A VGA card and its monitor: one video memory, scanned out while it is being written.
//!
//! The engine draws a frame all at once, so its writes are queued, each with the time at which the
//! modelled processor would have made it. Before the beam scans a line, all that are due are
//! applied.

use std::collections::VecDeque;
use std::time::Duration;

use mode13::{Colour, Screen, Vga};

use super::picture::{LINES, Picture};

/// Mode 13h has 449 lines of 800 dots at 25.175 MHz, which is 70.086 fields a second.
pub const LINES_IN_FIELD: u64 = 449;
const DOTS_IN_LINE: u128 = 800;
const DOTS_IN_SECOND: u128 = 25_175_000;

/// When the beam reaches a line, counting all lines since the monitor was switched on.
pub const fn time_of_line(line: u64) -> Duration {
    Duration::from_nanos((line as u128 * DOTS_IN_LINE * 1_000_000_000 / DOTS_IN_SECOND) as u64)
}

/// From one field to the next.
pub const FIELD: Duration = time_of_line(LINES_IN_FIELD);

pub enum Write {
    Pixels { x: usize, y: usize, pixels: Vec<u8> },
    Dac { first: u8, colours: Vec<Colour> },
}

pub struct Monitor {
    pub vga: Box<Vga>,
    /// A cache of the DAC's entries as `0x00RRGGBB`, cleared when the DAC changes.
    colours: Option<[u32; 256]>,
    pending: VecDeque<(Duration, Write)>,
    /// The next line to be scanned, counting all.
    line: u64,
    pub picture: Box<Picture>,
    /// Whether the picture has changed since this was last cleared.
    pub has_changed: bool,
}

impl Monitor {
    pub fn new() -> Self {
        Self {
            vga: Box::default(),
            colours: None,
            pending: VecDeque::new(),
            line: 0,
            picture: Picture::black(),
            has_changed: true,
        }
    }

    /// When the beam reaches its next line.
    pub fn now(&self) -> Duration {
        time_of_line(self.line)
    }

    /// That line's number in the field. From [`LINES`] on, the beam is in vertical blanking.
    pub fn beam(&self) -> usize {
        (self.line % LINES_IN_FIELD) as usize
    }

    /// Writes must be queued in the order of their times.
    pub fn queue(&mut self, time: Duration, write: Write) {
        self.pending.push_back((time, write));
    }

    /// The card with all queued writes applied, for a processor that takes no time.
    pub fn at_once(&mut self) -> &mut Vga {
        self.apply_writes_before(Duration::MAX);
        self.colours = None;
        &mut self.vga
    }

    fn apply_writes_before(&mut self, limit: Duration) {
        while let Some((_, write)) = self.pending.pop_front_if(|(time, _)| *time < limit) {
            match write {
                Write::Pixels { x, y, pixels } => self.vga.write(x, y, &pixels),
                Write::Dac { first, colours } => {
                    self.vga.set_dac(first, &colours);
                    self.colours = None;
                }
            }
        }
    }

    pub fn scan_line(&mut self) {
        self.apply_writes_before(self.now());
        let beam = self.beam();
        if beam < LINES {
            let colours = self.colours.get_or_insert_with(|| Picture::colours(self.vga.dac()));
            self.has_changed |= self.picture.scan(beam, &self.vga.memory()[beam / 2], colours);
        }
        self.line += 1;
    }
}

#[cfg(test)]
mod tests {
    use mode13::WIDTH;

    use super::*;

    /// A monitor on which colour `n` has `n` as its six bits of blue.
    fn monitor() -> Monitor {
        let mut monitor = Monitor::new();
        monitor.at_once().set_dac(0, &Vec::from_iter((0..64).map(|blue| Colour::new(0, 0, blue))));
        monitor
    }

    fn blue(level: u8) -> u32 {
        (u32::from(level) * 255 + 31) / 63
    }

    #[test]
    fn the_timing_is_that_of_mode_13h() {
        assert_eq!(format!("{:.3}", 1.0 / time_of_line(LINES_IN_FIELD).as_secs_f64()), "70.086");
        assert_eq!((time_of_line(449) - time_of_line(400)).as_micros(), 1557);
    }

    #[test]
    fn each_line_holds_exactly_the_writes_made_before_the_beam_reached_it() {
        let (mut monitor, mut random) = (monitor(), fastrand::Rng::with_seed(1));
        let mut nanoseconds = Vec::from_iter((0..20_000).map(|_| random.u64(..43_000_000)));
        nanoseconds.sort_unstable();
        let writes = Vec::from_iter(
            nanoseconds
                .into_iter()
                .map(|time| (time, random.usize(..289), random.usize(..200), random.u8(..64))),
        );
        for &(time, x, y, colour) in &writes {
            monitor.queue(
                Duration::from_nanos(time),
                Write::Pixels { x, y, pixels: vec![colour; 32] },
            );
        }

        for line in 0..3 * 449 {
            monitor.scan_line();
            let (reached, beam) = ((line as f64 * 800.0 / 25.175 * 1000.0) as u64, line % 449);
            let mut expected = [0; WIDTH];
            for &(_, x, _, colour) in
                writes.iter().filter(|write| write.0 < reached && write.2 == beam / 2)
            {
                expected[x..x + 32].fill(blue(colour));
            }
            assert!(beam >= 400 || monitor.picture.0[beam] == expected, "line {line}");
        }
    }

    #[test]
    fn a_write_can_land_between_the_two_scans_of_its_row() {
        let mut monitor = monitor();
        monitor.queue(time_of_line(20), Write::Pixels { x: 0, y: 10, pixels: vec![63] });
        (0..449).for_each(|_| monitor.scan_line());
        assert_eq!([monitor.picture.0[20][0], monitor.picture.0[21][0]], [0, 255]);
    }

    #[test]
    fn a_dac_change_takes_effect_from_the_line_where_it_happens() {
        let mut monitor = monitor();
        let red = Write::Dac { first: 0, colours: vec![Colour::new(63, 0, 0)] };
        monitor.queue(time_of_line(123) - Duration::from_nanos(1), red);
        (0..449).for_each(|_| monitor.scan_line());
        let first_red = monitor.picture.0.iter().position(|line| line[0] != 0);
        assert_eq!(first_red, Some(123));
        assert!(monitor.picture.0[123..].iter().all(|line| *line == [0xff_0000; WIDTH]));
    }
}
