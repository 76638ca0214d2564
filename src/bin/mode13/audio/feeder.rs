//! Moves frames from the queue to a device, and opens the default device again when that is lost.

use std::thread;
use std::time::{Duration, Instant};

use super::StereoFrame;
use super::queue::{Queue, Taken};

/// How long the queue may stay empty before the device is stopped.
const IDLE: Duration = Duration::from_millis(200);

/// How long to wait before offering frames again to a device that is full.
const POLL: Duration = Duration::from_millis(5);

/// A device that takes nothing for this long is lost. Wireless headphones can take a second to wake.
const STALL: Duration = Duration::from_secs(2);

/// The wait before a device is opened again. It doubles for as long as that does not help.
const FIRST_RETRY: Duration = Duration::from_millis(100);
const LONGEST_RETRY: Duration = Duration::from_secs(2);

/// A stream has failed, or is no longer to the default device.
#[derive(Debug)]
pub struct Lost;

/// An open stream. It starts once its buffer is full.
pub trait Device {
    /// Takes as many of `frames` as it has room for, without waiting, and gives their number.
    fn write(&mut self, frames: &[StereoFrame]) -> Result<usize, Lost>;

    /// Plays out what it holds, and stops until the next write.
    fn drain(&mut self);
}

/// Plays the queue until it is closed, on whatever device `open` finds.
pub fn run<D: Device>(queue: &Queue, mut open: impl FnMut() -> Option<D>) {
    let mut retry = FIRST_RETRY;
    loop {
        if let Some(device) = open() {
            let opened = Instant::now();
            queue.clear();
            if feed(device, queue).is_ok() {
                return;
            }
            if opened.elapsed() > LONGEST_RETRY {
                retry = FIRST_RETRY;
            }
        }
        if queue.closes_within(retry) {
            return;
        }
        retry = LONGEST_RETRY.min(2 * retry);
    }
}

/// Feeds one device until the queue is closed. It closes the device, which the next may need.
fn feed(mut device: impl Device, queue: &Queue) -> Result<(), Lost> {
    let mut frames = Vec::new();
    let mut timeout = Duration::MAX;
    loop {
        match queue.take(&mut frames, timeout) {
            Taken::Frames => {
                write_all(&mut device, &frames)?;
                timeout = IDLE;
            }
            Taken::Nothing => {
                device.drain();
                timeout = Duration::MAX;
            }
            Taken::Closed => {
                device.drain();
                return Ok(());
            }
        }
    }
}

fn write_all(device: &mut impl Device, mut frames: &[StereoFrame]) -> Result<(), Lost> {
    let start = Instant::now();
    loop {
        frames = &frames[device.write(frames)?..];
        if frames.is_empty() {
            return Ok(());
        }
        if start.elapsed() > STALL {
            return Err(Lost);
        }
        thread::sleep(POLL);
    }
}
