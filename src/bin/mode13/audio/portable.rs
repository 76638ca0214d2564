//! The default device on systems other than Linux, through `cpal`.
//!
//! `cpal` calls for samples when it wants them. A buffer between makes that look like ALSA, where
//! a write waits for room.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use super::resampler::Resampler;
use super::{LATENCY, StereoFrame};

/// A device that takes nothing for this long is lost.
const TIMEOUT: Duration = Duration::from_secs(3);

/// An open stream. It starts once its buffer is full.
pub struct Device {
    stream: Stream,
    shared: Arc<Shared>,
    resampler: Resampler,
    /// Frames in a full buffer, at the device's rate.
    full: usize,
    is_running: bool,
}

#[derive(Default)]
struct Shared {
    buffer: Mutex<Buffer>,
    taken: Condvar,
}

#[derive(Default)]
struct Buffer {
    frames: VecDeque<StereoFrame>,
    /// False from an underrun until it is full again, since one gap is better than many.
    is_playing: bool,
}

impl Device {
    /// Opens the default device, in its own rate and format.
    pub fn open() -> Option<Self> {
        let device = cpal::default_host().default_output_device()?;
        let supported = device.default_output_config().ok()?;
        let build = match supported.sample_format() {
            SampleFormat::U8 => build::<u8>,
            SampleFormat::I16 => build::<i16>,
            SampleFormat::U16 => build::<u16>,
            SampleFormat::I24 => build::<cpal::I24>,
            SampleFormat::I32 => build::<i32>,
            SampleFormat::F64 => build::<f64>,
            _ => build::<f32>,
        };
        let (shared, rate) = (Arc::default(), supported.sample_rate());
        Some(Self {
            stream: build(&device, supported.config(), Arc::clone(&shared))?,
            shared,
            resampler: Resampler::new(rate),
            full: LATENCY.as_millis() as usize * rate as usize / 1000,
            is_running: false,
        })
    }

    /// Waits until the buffer has taken all of `frames`. Gives `None` if the device is lost.
    pub fn write(&mut self, frames: &[StereoFrame]) -> Option<()> {
        if !self.is_running {
            self.stream.play().ok()?;
            self.is_running = true;
        }
        let mut buffer = self.shared.wait_for_fewer_than(self.full)?;
        for &frame in frames {
            self.resampler.push(frame, |frame| buffer.frames.push_back(frame));
        }
        buffer.is_playing |= buffer.frames.len() >= self.full;
        Some(())
    }

    /// Plays out what it holds, and stops until the next write.
    pub fn drain(&mut self) {
        self.shared.lock().is_playing = true;
        drop(self.shared.wait_for_fewer_than(1));
        self.shared.lock().is_playing = false;
        self.is_running &= self.stream.pause().is_err();
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Buffer> {
        self.buffer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_for_fewer_than(&self, count: usize) -> Option<MutexGuard<'_, Buffer>> {
        let is_too_full = |buffer: &mut Buffer| buffer.frames.len() >= count;
        let waited = self.taken.wait_timeout_while(self.lock(), TIMEOUT, is_too_full);
        let (buffer, wait) = waited.ok()?;
        (!wait.timed_out()).then_some(buffer)
    }
}

impl Buffer {
    fn next_or_silence(&mut self) -> StereoFrame {
        let frame = self.frames.pop_front_if(|_| self.is_playing);
        self.is_playing = frame.is_some();
        frame.unwrap_or_default()
    }
}

fn build<T: SizedSample + FromSample<i16>>(
    device: &cpal::Device,
    config: StreamConfig,
    shared: Arc<Shared>,
) -> Option<Stream> {
    let channels = usize::from(config.channels);
    let fill = move |samples: &mut [T], _: &_| {
        let mut buffer = shared.lock();
        for frame in samples.chunks_mut(channels) {
            let [left, right] = buffer.next_or_silence();
            let sides = if channels == 1 { [left.midpoint(right), 0] } else { [left, right] };
            for (channel, sample) in frame.iter_mut().enumerate() {
                *sample = T::from_sample(sides.get(channel).copied().unwrap_or(0));
            }
        }
        shared.taken.notify_one();
    };
    // An error that matters stops the calls, which the next write will notice.
    device.build_output_stream(config, fill, drop, Some(TIMEOUT)).ok()
}
