//! Turns the passing of real time into tics.

use std::time::{Duration, Instant};

use mode13::TICS_PER_SECOND;

const TIC: Duration = Duration::from_nanos(1_000_000_000 / TICS_PER_SECOND as u64);

/// After a longer stall than this, the game goes on from where it was instead of leaping.
const MOST_TICS_AT_ONCE: u32 = TICS_PER_SECOND / 4;

pub struct Pacer {
    next_tic: Instant,
    is_resting: bool,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { next_tic: now, is_resting: false }
    }

    /// The time until the next call of [`Pacer::tics_due`] does not count.
    pub fn rest(&mut self) {
        self.is_resting = true;
    }

    pub fn tics_due(&mut self, now: Instant) -> u32 {
        if std::mem::take(&mut self.is_resting) {
            self.next_tic = now;
        }
        let Some(late) = now.checked_duration_since(self.next_tic) else { return 0 };
        let due = u32::try_from(late.as_nanos() / TIC.as_nanos() + 1).unwrap_or(u32::MAX);
        self.next_tic = if due > MOST_TICS_AT_ONCE { now + TIC } else { self.next_tic + TIC * due };
        due.min(MOST_TICS_AT_ONCE)
    }

    pub fn next_tic(&self) -> Instant {
        self.next_tic
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_seconds_are_700_tics_at_any_frame_rate() {
        for frames in [100, 300, 600, 1440, 10_000] {
            let start = Instant::now();
            let mut pacer = Pacer::new(start);
            let times =
                (0..=frames).map(|frame| start + Duration::from_millis(9_999) * frame / frames);
            assert_eq!(times.map(|now| pacer.tics_due(now)).sum::<u32>(), 700, "{frames} frames");
        }
    }

    #[test]
    fn neither_a_pause_nor_a_stall_is_made_up_for() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        pacer.rest();
        assert_eq!(pacer.tics_due(start + Duration::from_secs(60)), 1);
        assert_eq!(pacer.tics_due(start + Duration::from_secs(120)), 17);
        assert_eq!(pacer.tics_due(start + Duration::from_secs(120)), 0);
    }
}
