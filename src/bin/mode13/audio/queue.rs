//! The frames that the game has made and the device has not yet taken.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::{StereoFrame, frames_in};

/// The most that is kept, even when the device takes nothing.
const CAPACITY: usize = frames_in(Duration::from_secs(1));

/// The most that is taken at a time.
const CHUNK: usize = frames_in(Duration::from_millis(15));

/// A backlog that lasts this long is delay, not a burst, and will not clear by itself.
const LONGEST_BACKLOG: Duration = Duration::from_millis(250);

/// Frames on their way from one thread to another.
#[derive(Default)]
pub struct Queue {
    state: Mutex<State>,
    changed: Condvar,
}

/// The result of [`Queue::take`].
#[derive(Debug, PartialEq, Eq)]
pub enum Taken {
    /// Some frames.
    Frames,
    /// No frames in the time allowed.
    Nothing,
    /// The queue is closed and empty.
    Closed,
}

#[derive(Default)]
struct State {
    frames: VecDeque<StereoFrame>,
    /// Since when the queue has not been empty.
    behind_since: Option<Instant>,
    is_closed: bool,
}

impl Queue {
    /// Adds frames, at the cost of the oldest if it is full.
    pub fn push(&self, frames: &[StereoFrame]) {
        let mut state = self.lock();
        state.frames.extend(&frames[frames.len().saturating_sub(CAPACITY)..]);
        state.keep_newest(CAPACITY);
        state.behind_since.get_or_insert_with(Instant::now);
        self.changed.notify_one();
    }

    /// Drops the frames that are waiting.
    pub fn clear(&self) {
        let mut state = self.lock();
        state.frames.clear();
        state.behind_since = None;
    }

    /// Sleeps for `time`, unless the queue is closed first.
    pub fn closes_within(&self, time: Duration) -> bool {
        let waited = self.changed.wait_timeout_while(self.lock(), time, |state| !state.is_closed);
        waited.unwrap_or_else(PoisonError::into_inner).0.is_closed
    }

    /// Says that no more will come.
    pub fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_one();
    }

    /// Replaces `chunk` with the next frames, and sleeps up to `timeout` for them.
    pub fn take(&self, chunk: &mut Vec<StereoFrame>, timeout: Duration) -> Taken {
        let is_idle = |state: &mut State| state.frames.is_empty() && !state.is_closed;
        let waited = self.changed.wait_timeout_while(self.lock(), timeout, is_idle);
        let (mut state, _) = waited.unwrap_or_else(PoisonError::into_inner);
        state.take(chunk, Instant::now());
        match (chunk.is_empty(), state.is_closed) {
            (false, _) => Taken::Frames,
            (true, false) => Taken::Nothing,
            (true, true) => Taken::Closed,
        }
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn take(&mut self, chunk: &mut Vec<StereoFrame>, now: Instant) {
        if self.behind_since.is_some_and(|since| now - since > LONGEST_BACKLOG) {
            self.keep_newest(CHUNK);
        }
        chunk.clear();
        chunk.extend(self.frames.drain(..self.frames.len().min(CHUNK)));
        self.behind_since = (!self.frames.is_empty()).then(|| self.behind_since.unwrap_or(now));
    }

    fn keep_newest(&mut self, count: usize) {
        self.frames.drain(..self.frames.len().saturating_sub(count));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered(count: i16) -> Vec<StereoFrame> {
        (0..count).map(|number| [number; 2]).collect()
    }

    #[test]
    fn frames_come_out_in_order_even_after_closing() {
        let (queue, mut chunk) = (Queue::default(), Vec::new());
        assert_eq!(queue.take(&mut chunk, Duration::ZERO), Taken::Nothing);
        queue.push(&numbered(315));
        queue.close();
        assert_eq!(queue.take(&mut chunk, Duration::MAX), Taken::Frames);
        assert_eq!(chunk, numbered(315));
        assert_eq!(queue.take(&mut chunk, Duration::MAX), Taken::Closed);
    }

    #[test]
    fn a_stalled_device_leaves_only_the_newest_second() {
        let queue = Queue::default();
        numbered(30_000).chunks(315).for_each(|tic| queue.push(tic));
        assert!(queue.lock().frames.iter().eq(&numbered(30_000)[30_000 - 22_050..]));
    }

    #[test]
    fn a_device_that_wakes_from_a_stall_gets_only_the_newest_frames() {
        let (queue, mut chunk) = (Queue::default(), Vec::new());
        queue.push(&numbered(5000));
        queue.lock().take(&mut chunk, Instant::now() + Duration::from_secs(1));
        assert_eq!(chunk, numbered(5000)[4670..]);
    }

    #[test]
    fn a_burst_is_kept_but_a_lasting_backlog_is_dropped() {
        let mut state = State { frames: numbered(5000).into(), ..State::default() };
        let (start, mut chunk) = (Instant::now(), Vec::new());
        for (milliseconds, first) in [(0, 0), (200, 330), (300, 4670)] {
            state.take(&mut chunk, start + Duration::from_millis(milliseconds));
            assert_eq!(chunk[0], [first; 2]);
        }
        assert_eq!((state.frames.len(), state.behind_since), (0, None));
    }
}
