//! Frame pacing: converts elapsed real time into a number of the monitor's fields.

use std::time::Instant;

use crate::pc::FIELD;

/// After a longer stall than this, the game resumes where it was and does not catch up.
const MOST_FIELDS_AT_ONCE: u32 = 17;

pub struct Pacer {
    next_field: Instant,
    is_paused: bool,
}

impl Pacer {
    pub fn new(now: Instant) -> Self {
        Self { next_field: now, is_paused: false }
    }

    /// The time until the next call of [`Pacer::fields_due`] does not count.
    pub fn pause(&mut self) {
        self.is_paused = true;
    }

    pub fn fields_due(&mut self, now: Instant) -> u32 {
        if std::mem::take(&mut self.is_paused) {
            self.next_field = now;
        }
        let Some(late) = now.checked_duration_since(self.next_field) else { return 0 };
        let due = u32::try_from(late.as_nanos() / FIELD.as_nanos() + 1).unwrap_or(u32::MAX);
        self.next_field =
            if due > MOST_FIELDS_AT_ONCE { now + FIELD } else { self.next_field + FIELD * due };
        due.min(MOST_FIELDS_AT_ONCE)
    }

    pub fn next_field(&self) -> Instant {
        self.next_field
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn ten_seconds_are_701_fields_at_any_frame_rate() {
        for frames in [100, 300, 600, 1440, 10_000] {
            let start = Instant::now();
            let mut pacer = Pacer::new(start);
            let times =
                (0..=frames).map(|frame| start + Duration::from_millis(9_999) * frame / frames);
            assert_eq!(times.map(|now| pacer.fields_due(now)).sum::<u32>(), 701, "{frames} frames");
        }
    }

    #[test]
    fn neither_a_pause_nor_a_stall_is_made_up_for() {
        let start = Instant::now();
        let mut pacer = Pacer::new(start);
        pacer.pause();
        assert_eq!(pacer.fields_due(start + Duration::from_secs(60)), 1);
        assert_eq!(pacer.fields_due(start + Duration::from_secs(120)), 17);
        assert_eq!(pacer.fields_due(start + Duration::from_secs(120)), 0);
    }
}
