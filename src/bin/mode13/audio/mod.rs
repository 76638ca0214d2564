//! Sends the engine's sound to the system's device.
//!
//! ```text
//! game ─▶ Speaker::play ─▶ queue ─▶ thread ─▶ device, which holds 50 ms
//! ```
//!
//! The game's clock and the device's never quite agree. When the game runs ahead, the queue drops
//! the backlog. When it falls behind, the device is silent until it is full again. When the
//! device is lost, or there is none, the thread goes on trying to open one.

#[cfg(target_os = "linux")]
mod alsa;
mod feeder;
#[cfg(not(target_os = "linux"))]
mod portable;
mod queue;
#[cfg(any(test, not(target_os = "linux")))]
mod resampler;
#[cfg(test)]
mod tests;

use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

#[cfg(target_os = "linux")]
use alsa::Stream;
#[cfg(not(target_os = "linux"))]
use portable::Stream;
use queue::Queue;

/// A left and a right sample.
type StereoFrame = [i16; 2];

/// How much sound the device holds: enough to ride out two late frames of the picture.
const LATENCY: Duration = Duration::from_millis(50);

/// The longest that the end of the program waits for the last sound.
const LONGEST_CLOSE: Duration = Duration::from_secs(1);

/// The number of frames in a length of time.
const fn frames_in(time: Duration) -> usize {
    time.as_millis() as usize * mode13::SAMPLE_RATE as usize / 1000
}

/// The default sound device. Dropping it plays what is left, and then closes it.
pub struct Speaker {
    queue: Arc<Queue>,
    /// Disconnects when the thread ends.
    ended: mpsc::Receiver<()>,
}

impl Speaker {
    /// Starts the thread, and does not wait for a device. While there is none it prints nothing,
    /// and the game runs silently.
    pub fn open() -> Option<Self> {
        Self::with(Stream::open)
    }

    fn with<D: feeder::Device>(open: impl FnMut() -> Option<D> + Send + 'static) -> Option<Self> {
        let queue = Arc::new(Queue::default());
        let (running, ended) = mpsc::channel();
        let shared = Arc::clone(&queue);
        // A device stays on the thread that opened it, as some systems require.
        let thread = thread::Builder::new().name("sound".into()).spawn(move || {
            feeder::run(&shared, open);
            drop(running);
        });
        thread.is_ok().then_some(Self { queue, ended })
    }

    /// Queues frames at [`mode13::SAMPLE_RATE`]. It never waits for the device.
    pub fn play(&mut self, frames: &[StereoFrame]) {
        self.queue.push(frames);
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.queue.close();
        // Joining the thread would hang with a driver that does.
        self.ended.recv_timeout(LONGEST_CLOSE).ok();
    }
}
