//! The default device on systems other than Linux, through `cpal`.
//!
//! `cpal` calls for samples when it wants them. A buffer between makes that look like ALSA, where
//! a write takes what there is room for.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{ErrorKind, FromSample, SampleFormat, SizedSample, StreamConfig};

use super::feeder::{Device, Lost};
use super::resampler::Resampler;
use super::{LATENCY, StereoFrame};

/// The longest that a device may take to open.
const TIMEOUT: Duration = Duration::from_secs(3);

/// A stream to the device that was the default when it was opened.
pub struct Stream {
    stream: cpal::Stream,
    shared: Shared,
    resampler: Resampler,
    /// Frames in a full buffer, at the device's rate.
    full: usize,
    is_running: bool,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Buffer>>);

#[derive(Default)]
struct Buffer {
    frames: VecDeque<StereoFrame>,
    /// False from an underrun until it is full again, since one gap is better than many.
    is_playing: bool,
    is_lost: bool,
}

impl Stream {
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
        let (shared, rate) = (Shared::default(), supported.sample_rate());
        Some(Self {
            stream: build(&device, supported.config(), shared.clone())?,
            shared,
            resampler: Resampler::new(rate),
            full: LATENCY.as_millis() as usize * rate as usize / 1000,
            is_running: false,
        })
    }
}

impl Device for Stream {
    fn write(&mut self, frames: &[StereoFrame]) -> Result<usize, Lost> {
        if !self.is_running {
            self.stream.play().map_err(|_| Lost)?;
            self.is_running = true;
        }
        let mut buffer = self.shared.lock();
        if buffer.is_lost {
            return Err(Lost);
        }
        let frames = if buffer.frames.len() < self.full { frames } else { &[] };
        for &frame in frames {
            self.resampler.push(frame, |frame| buffer.frames.push_back(frame));
        }
        buffer.is_playing |= buffer.frames.len() >= self.full;
        Ok(frames.len())
    }

    fn drain(&mut self) {
        self.shared.lock().is_playing = true;
        // Our buffer may be a little over full, and the system has one too.
        thread::sleep(2 * LATENCY);
        self.is_running &= self.stream.pause().is_err();
        let mut buffer = self.shared.lock();
        buffer.frames.clear();
        buffer.is_playing = false;
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Buffer> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
    shared: Shared,
) -> Option<cpal::Stream> {
    // A new default device, or a new rate, is reported as an error too. On Windows the old stream
    // may go on calling for samples after that.
    let for_errors = shared.clone();
    let fail = move |error: cpal::Error| {
        let is_harmless = matches!(error.kind(), ErrorKind::Xrun | ErrorKind::RealtimeDenied);
        for_errors.lock().is_lost |= !is_harmless;
    };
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
    };
    device.build_output_stream(config, fill, fail, Some(TIMEOUT)).ok()
}
