//! The default ALSA device. The library is loaded at run time, so building needs no headers and
//! a machine without it still plays, in silence.

#![expect(unsafe_code, reason = "ALSA is a C library")]

use std::ffi::{CStr, c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::time::Duration;
use std::{io, ptr, thread};

use libloading::Library;

use super::feeder::{Device, Lost};
use super::{LATENCY, StereoFrame};

const STREAM_PLAYBACK: c_int = 0;
const MODE_NONBLOCK: c_int = 1;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;
const CHANNELS: c_uint = 2;
const MAY_RESAMPLE: c_int = 1;
const SILENTLY: c_int = 1;

/// The longest that a stream is given to play out what it holds.
const LONGEST_DRAIN: Duration = Duration::from_millis(500);

static ALSA: LazyLock<Option<Functions>> = LazyLock::new(Functions::load);

/// `snd_pcm_t *`.
type Pcm = *mut c_void;

/// `snd_local_error_handler_t`: a file, line, function, error number, format and `va_list`.
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// The functions that we call, as `pcm.h`, `conf.h` and `error.h` declare them.
struct Functions {
    set_local_errors: unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>,
    forget_configuration: unsafe extern "C" fn() -> c_int,
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    start: unsafe extern "C" fn(Pcm) -> c_int,
    delay: unsafe extern "C" fn(Pcm, *mut c_long) -> c_int,
    stop: unsafe extern "C" fn(Pcm) -> c_int,
    prepare: unsafe extern "C" fn(Pcm) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
}

impl Functions {
    fn load() -> Option<Self> {
        // SAFETY: loading the system's ALSA library has no preconditions, and each field has the
        // type that its headers declare. It is never unloaded, so the pointers stay valid, as do
        // any threads that its plugins start.
        unsafe {
            let library = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
            Some(Self {
                set_local_errors: *library.get(b"snd_lib_error_set_local").ok()?,
                forget_configuration: *library.get(b"snd_config_update_free_global").ok()?,
                open: *library.get(b"snd_pcm_open").ok()?,
                set_params: *library.get(b"snd_pcm_set_params").ok()?,
                write: *library.get(b"snd_pcm_writei").ok()?,
                recover: *library.get(b"snd_pcm_recover").ok()?,
                start: *library.get(b"snd_pcm_start").ok()?,
                delay: *library.get(b"snd_pcm_delay").ok()?,
                stop: *library.get(b"snd_pcm_drop").ok()?,
                prepare: *library.get(b"snd_pcm_prepare").ok()?,
                close: *library.get(b"snd_pcm_close").ok()?,
            })
        }
    }
}

/// Without this, ALSA prints a dozen lines when there is no sound card.
extern "C" fn ignore_error(
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: c_int,
    _: *const c_char,
    _: *mut c_void,
) {
}

/// A stream that never blocks. ALSA, or the sound server behind it, converts the rate.
pub struct Stream {
    alsa: &'static Functions,
    pcm: Pcm,
}

impl Stream {
    /// Opens the default device, if there is one and it is free.
    pub fn open() -> Option<Self> {
        Self::named(c"default")
    }

    fn named(name: &CStr) -> Option<Self> {
        let alsa = ALSA.as_ref()?;
        let mut pcm = ptr::null_mut();
        // SAFETY: the handler reads none of its arguments, we hold nothing of the configuration,
        // `pcm` can be written, and the name ends in a zero.
        let status = unsafe {
            (alsa.set_local_errors)(ignore_error);
            // Or else it would know only the cards that there were at the first attempt.
            (alsa.forget_configuration)();
            (alsa.open)(&raw mut pcm, name.as_ptr(), STREAM_PLAYBACK, MODE_NONBLOCK)
        };
        let stream = (status >= 0).then(|| Self { alsa, pcm })?;
        // SAFETY: `pcm` is open.
        let status = unsafe {
            (alsa.set_params)(
                pcm,
                FORMAT_S16_LE,
                ACCESS_RW_INTERLEAVED,
                CHANNELS,
                mode13::SAMPLE_RATE,
                MAY_RESAMPLE,
                LATENCY.as_micros() as c_uint,
            )
        };
        (status >= 0).then_some(stream)
    }
}

impl Device for Stream {
    fn write(&mut self, frames: &[StereoFrame]) -> Result<usize, Lost> {
        // SAFETY: `pcm` is open, and `frames` holds that many frames of the format it was given.
        let outcome =
            unsafe { (self.alsa.write)(self.pcm, frames.as_ptr().cast(), frames.len() as c_ulong) };
        if outcome >= 0 {
            return Ok(frames.len().min(outcome as usize));
        }
        let error = outcome as c_int;
        let is_full = io::Error::from_raw_os_error(-error).kind() == io::ErrorKind::WouldBlock;
        // SAFETY: `pcm` is open. This restarts it after an underrun or a suspend.
        let goes_on = is_full || unsafe { (self.alsa.recover)(self.pcm, error, SILENTLY) } >= 0;
        goes_on.then_some(0).ok_or(Lost)
    }

    // `snd_pcm_drain` would wait for ever on a stream that has stalled.
    fn drain(&mut self) {
        let mut held = 0;
        // SAFETY: `pcm` is open, and `held` can be written. A stream that has started refuses to
        // start, and one that has run dry has no delay.
        unsafe {
            (self.alsa.start)(self.pcm);
            (self.alsa.delay)(self.pcm, &raw mut held);
        }
        let time = Duration::from_secs(held.try_into().unwrap_or(0)) / mode13::SAMPLE_RATE;
        thread::sleep(time.min(LONGEST_DRAIN));
        // SAFETY: `pcm` is open. If either call fails, the next write recovers or gives up.
        unsafe {
            (self.alsa.stop)(self.pcm);
            (self.alsa.prepare)(self.pcm);
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}

#[cfg(test)]
mod tests {
    use std::ffi::CString;
    use std::fs::{self, File};
    use std::io::Read;
    use std::process::Command;

    use super::*;
    use crate::audio::Speaker;

    /// The device writes to a pipe, and so fails when the reader of that goes away.
    #[test]
    #[ignore = "needs ALSA's library"]
    fn sound_comes_to_a_late_device_and_comes_back_after_it_fails() {
        let folder = tempfile::tempdir().unwrap();
        let (plugged, unplugged) = (folder.path().join("in"), folder.path().join("out"));
        fs::create_dir(&unplugged).unwrap();
        assert!(Command::new("mkfifo").arg(unplugged.join("pipe")).status().unwrap().success());
        let pipe = plugged.join("pipe");
        let name = CString::new(format!("file:FILE={pipe:?},FORMAT=raw")).unwrap();
        let mut speaker = Speaker::with(move || Stream::named(&name)).unwrap();

        for sample in [1111, 2222] {
            for _ in 0..30 {
                speaker.play(&[[-1; 2]; 315]);
                thread::sleep(Duration::from_millis(14));
            }
            fs::rename(&unplugged, &plugged).unwrap();
            let pipe = pipe.clone();
            let listener = thread::spawn(move || {
                let mut heard = [0; 8000];
                File::open(pipe).and_then(|mut pipe| pipe.read_exact(&mut heard)).map(|()| heard)
            });
            for tic in 0.. {
                assert!(tic < 2000, "no sound came");
                if listener.is_finished() {
                    break;
                }
                speaker.play(&[[sample; 2]; 315]);
                thread::sleep(Duration::from_millis(14));
            }
            fs::rename(&plugged, &unplugged).unwrap();
            let heard = listener.join().unwrap().unwrap();
            assert!(heard.as_chunks().0.iter().all(|&bytes| i16::from_le_bytes(bytes) == sample));
        }
    }
}
