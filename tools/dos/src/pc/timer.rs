//! The timer: it counts tics, tells the time between them, and runs a task from its interrupt.

use core::marker::PhantomData;
use core::sync::atomic::{Ordering, compiler_fence};

use super::stub::{self, port_in, port_out, timer_task};

/// The rate at which the timer counts.
pub const CLOCK_HERTZ: u32 = 1_193_182;

/// Commands for the timer's channel 0. The BIOS has a square wave, whose count runs down twice in
/// each period. That of a rate generator runs down once, so it tells the time between two interrupts.
const SQUARE_WAVE: u8 = 0x36;
const RATE_GENERATOR: u8 = 0x34;
const LATCH_COUNT: u8 = 0x00;

/// [`CLOCK_HERTZ`] over this is 70.002 Hz. `stub.asm` has the same number.
const TIC_DIVISOR: u16 = 17_045;

/// While there is a task, each tic has so many interrupts. A note is then at most 2 ms from its time.
pub const PERIODS_IN_TIC: u16 = 4;
const TASK_DIVISOR: u16 = TIC_DIVISOR / PERIODS_IN_TIC;

#[inline(never)]
fn set(mode: u8, divisor: u16) {
    stub::timer_divisor.set(divisor.into());
    port_out(0x43, mode);
    divisor.to_le_bytes().into_iter().for_each(|byte| port_out(0x40, byte));
}

pub(super) fn take() {
    set(RATE_GENERATOR, TIC_DIVISOR);
}

pub(super) fn give_back() {
    set(SQUARE_WAVE, 0);
}

/// The time in counts of [`CLOCK_HERTZ`]. It wraps in an hour.
#[inline(never)]
pub(super) fn clock() -> u32 {
    loop {
        let at_interrupt = stub::timer_clock.get();
        port_out(0x43, LATCH_COUNT);
        let left = u16::from_le_bytes([port_in(0x40), port_in(0x40)]);
        // If an interrupt came meanwhile, the count may be of either period.
        if stub::timer_clock.get() == at_interrupt {
            return at_interrupt.wrapping_sub(left.into());
        }
    }
}

/// Work that cannot wait for a frame.
pub trait Task {
    /// Runs between any two instructions of the game, but not while DOS or the BIOS has the processor.
    /// So many periods of the timer have begun since it last ran. It must not call either of those.
    fn run(&mut self, periods: u16);
}

/// A task, for as long as the timer runs it.
pub struct Running<'t, T>(*mut T, PhantomData<&'t mut T>);

impl<T: Task> Running<'_, T> {
    /// Has the timer run `task`, if there is one, during `work`.
    pub fn during(task: Option<&mut T>, work: impl FnOnce(Option<Running<T>>)) {
        let running = task.map(|task| {
            let task = core::ptr::from_mut(task);
            set(RATE_GENERATOR, TASK_DIVISOR);
            stub::task_state.set(task.cast());
            stub::task_periods.set(0);
            Self::resume();
            Running(task, PhantomData)
        });
        work(running);
        stop_task();
        take();
    }

    /// Keeps the timer from running the task while it is changed.
    pub fn change<R>(&mut self, change: impl FnOnce(&mut T) -> R) -> R {
        stop_task();
        // SAFETY: it is borrowed for as long as `self` is, and the timer cannot reach it now.
        let result = change(unsafe { &mut *self.0 });
        Self::resume();
        result
    }

    fn resume() {
        extern "C" fn run<T: Task>(task: *mut (), periods: u32) {
            // SAFETY: the stub gives back `task_state`, and never runs the task within itself.
            unsafe { &mut *task.cast::<T>() }.run(periods.min(u16::MAX.into()) as u16);
        }
        compiler_fence(Ordering::SeqCst);
        timer_task.set(Some(run::<T>));
    }
}

pub(super) fn stop_task() {
    timer_task.set(None);
    compiler_fence(Ordering::SeqCst);
}
