//! Sends the engine's sound to the system's device.
//!
//! ```text
//! game ─▶ Speaker::play ─▶ queue ─▶ thread ─▶ device, which holds 50 ms
//! ```
//!
//! The game's clock and the device's never quite agree. When the game runs ahead, the queue drops
//! the backlog. When it falls behind, the device is silent until it is full again.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(not(target_os = "linux"))]
mod portable;
mod queue;
#[cfg(any(test, not(target_os = "linux")))]
mod resampler;

use std::sync::{Arc, mpsc};
use std::thread::{self, JoinHandle};
use std::time::Duration;

#[cfg(target_os = "linux")]
use alsa::Device;
#[cfg(not(target_os = "linux"))]
use portable::Device;
use queue::{Queue, Taken};

/// A left and a right sample.
type StereoFrame = [i16; 2];

/// How much sound the device holds: enough to ride out two late frames of the picture.
const LATENCY: Duration = Duration::from_millis(50);

/// How long the queue may stay empty before the device is stopped.
const IDLE: Duration = Duration::from_millis(200);

/// The number of frames in a length of time.
const fn frames_in(time: Duration) -> usize {
    time.as_millis() as usize * mode13::SAMPLE_RATE as usize / 1000
}

/// The default sound device. Dropping it plays what is left, and then closes it.
pub struct Speaker {
    queue: Arc<Queue>,
    thread: Option<JoinHandle<()>>,
}

impl Speaker {
    /// Opens the device. If there is none it prints nothing, and the game runs silently.
    pub fn open() -> Option<Self> {
        let queue = Arc::new(Queue::default());
        let (opened, outcome) = mpsc::channel();
        let shared = Arc::clone(&queue);
        // A device stays on the thread that opened it, as some systems require.
        let thread = thread::Builder::new().name("sound".into()).spawn(move || {
            if let Some(device) = Device::open()
                && opened.send(()).is_ok()
            {
                feed(device, &shared);
            }
        });
        let speaker = Self { queue, thread: Some(thread.ok()?) };
        outcome.recv().is_ok().then_some(speaker)
    }

    /// Queues frames at [`mode13::SAMPLE_RATE`]. It never waits for the device.
    pub fn play(&mut self, frames: &[StereoFrame]) {
        self.queue.push(frames);
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.queue.close();
        if let Some(thread) = self.thread.take() {
            // A panic there has been printed already, and has cost only the sound.
            drop(thread.join());
        }
    }
}

/// Moves frames from the queue to the device, until the one is closed or the other is lost.
fn feed(mut device: Device, queue: &Queue) -> Option<()> {
    let mut frames = Vec::new();
    let mut timeout = Duration::MAX;
    loop {
        match queue.take(&mut frames, timeout) {
            Taken::Frames => {
                device.write(&frames)?;
                timeout = IDLE;
            }
            Taken::Nothing => {
                device.drain();
                timeout = Duration::MAX;
            }
            Taken::Closed => {
                device.drain();
                return Some(());
            }
        }
    }
}
