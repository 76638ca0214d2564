//! The default ALSA device. The library is loaded at run time, so building needs no headers and
//! a machine without it still plays, in silence.

#![expect(unsafe_code, reason = "ALSA is a C library")]

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::ptr;

use libloading::Library;

use super::{LATENCY, StereoFrame};

const STREAM_PLAYBACK: c_int = 0;
const MODE_NONBLOCK: c_int = 1;
const FORMAT_S16_LE: c_int = 2;
const ACCESS_RW_INTERLEAVED: c_int = 3;
const CHANNELS: c_uint = 2;
const MAY_RESAMPLE: c_int = 1;
const SILENTLY: c_int = 1;

/// Writes in a row that may get nowhere before the device counts as lost.
const ATTEMPTS: u32 = 8;

/// `snd_pcm_t *`.
type Pcm = *mut c_void;

/// `snd_local_error_handler_t`: a file, line, function, error number, format and `va_list`.
type ErrorHandler =
    extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);

/// The functions that we call, as `alsa/pcm.h` and `alsa/error.h` declare them.
struct Functions {
    set_local_errors: unsafe extern "C" fn(ErrorHandler) -> Option<ErrorHandler>,
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    nonblock: unsafe extern "C" fn(Pcm, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const c_void, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    drain: unsafe extern "C" fn(Pcm) -> c_int,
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
                open: *library.get(b"snd_pcm_open").ok()?,
                nonblock: *library.get(b"snd_pcm_nonblock").ok()?,
                set_params: *library.get(b"snd_pcm_set_params").ok()?,
                write: *library.get(b"snd_pcm_writei").ok()?,
                recover: *library.get(b"snd_pcm_recover").ok()?,
                drain: *library.get(b"snd_pcm_drain").ok()?,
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

/// An open stream. It starts once its buffer is full.
pub struct Device {
    alsa: Functions,
    pcm: Pcm,
}

impl Device {
    /// Opens the default device, if there is one and it is free.
    pub fn open() -> Option<Self> {
        let alsa = Functions::load()?;
        let mut pcm = ptr::null_mut();
        // SAFETY: the handler reads none of its arguments, `pcm` can be written, and the name ends
        // in a zero.
        let status = unsafe {
            (alsa.set_local_errors)(ignore_error);
            // A blocking open would wait for as long as another program held the card.
            (alsa.open)(&raw mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, MODE_NONBLOCK)
        };
        let device = (status >= 0).then(|| Self { alsa, pcm })?;
        // SAFETY: `pcm` is open.
        let is_ready = unsafe {
            (device.alsa.nonblock)(pcm, 0) >= 0
                && (device.alsa.set_params)(
                    pcm,
                    FORMAT_S16_LE,
                    ACCESS_RW_INTERLEAVED,
                    CHANNELS,
                    mode13::SAMPLE_RATE,
                    MAY_RESAMPLE,
                    LATENCY.as_micros() as c_uint,
                ) >= 0
        };
        is_ready.then_some(device)
    }

    /// Waits until the device has taken all of `frames`. Gives `None` if it is lost.
    pub fn write(&mut self, mut frames: &[StereoFrame]) -> Option<()> {
        let mut attempts = 0..ATTEMPTS;
        while !frames.is_empty() {
            attempts.next()?;
            // SAFETY: `pcm` is open, and `frames` holds that many frames of the format it was given.
            let outcome = unsafe {
                (self.alsa.write)(self.pcm, frames.as_ptr().cast(), frames.len() as c_ulong)
            };
            if outcome > 0 {
                frames = frames.get(outcome as usize..)?;
                attempts = 0..ATTEMPTS;
            } else {
                // SAFETY: `pcm` is open. This restarts it after an underrun or a suspend.
                unsafe { (self.alsa.recover)(self.pcm, outcome as c_int, SILENTLY) };
            }
        }
        Some(())
    }

    /// Plays out what it holds, and stops until the next write.
    pub fn drain(&mut self) {
        // SAFETY: `pcm` is open. If either call fails, the next write recovers or gives up.
        unsafe {
            (self.alsa.drain)(self.pcm);
            (self.alsa.prepare)(self.pcm);
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}
