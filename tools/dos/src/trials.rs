//! `/REPLAY` and `/BENCH`.

use core::hash::Hasher;

use mode13::internals::Fnv;
use mode13::{Input, Status, TICS_PER_SECOND};

use crate::failure::{Cause, Failure};
use crate::keyboard::Place;
use crate::library::{Library, Start};
use crate::pc::{Name, Pc, print};
use crate::session::Session;

/// Four turns at the keyboard's rate.
const BENCH_TICS: u32 = 748;

/// Plays a demo as fast as it can, and prints what the desktop program's `replay` does. The last
/// frame is read back from the card.
#[inline(never)]
pub fn replay(name: &Name, library: Library, memory: &mut [u8]) -> Result<(), Failure> {
    let start = library.check(name)?;
    let Start::Saved(_, saved, _) = &start else { return Err(Cause::NotADemo.of(name)) };
    let recorded = saved.demo.as_ref().ok_or_else(|| Cause::NotADemo.of(name))?.final_hash;
    let (mut pc, mut place, mut tics) = (Pc::take()?, None, 0);
    let level = library.begin(&start, memory, &mut pc.video, &mut place)?;
    for input in level.demo.iter_mut().flatten() {
        // A frame for each second of the game shows how far it has got.
        if tics % TICS_PER_SECOND == 0 {
            level.engine.draw(&mut pc.video, &mut ());
            if core::iter::from_fn(|| pc.key_byte()).any(|byte| byte == Place::ESCAPE.0) {
                return Ok(());
            }
        }
        level.engine.tic(input, &mut ());
        tics += 1;
    }
    level.engine.forget_screen();
    level.engine.draw(&mut pc.video, &mut ());
    let mut frame = Fnv::new();
    frame.write(pc.video.memory.as_flattened());
    pc.video.dac().for_each(|channel| frame.write(&[channel]));
    drop(pc);

    let (state, frame) = (level.engine.state_hash(), frame.finish());
    let is_completed = matches!(level.engine.status(), Status::Completed { .. });
    let end = if is_completed { "completed" } else { "not completed" };
    print(format_args!("{tics} tics, level {end}, state {state:016x}, frame {frame:016x}"));
    match saved.mismatch() {
        Some(mismatch) => print(format_args!("{}", Cause::Demo(mismatch).of(name))),
        None if state != recorded => return Err(Cause::Differs(recorded).of(name)),
        None => {}
    }
    Ok(())
}

/// Runs the game's own loop with the left arrow held.
#[inline(never)]
pub fn bench(mut session: Session, memory: &mut [u8]) -> Result<(), Failure> {
    let (mut place, mut turning) = (None, Input::default());
    let level = session.begin(memory, &mut place)?;
    turning.turn_left = true;
    session.forced = Some(turning);
    session.take_up(level);
    // The first frame draws the status bar too.
    session.frame(level);
    let (began, mut frames) = (session.pc.tics(), 0);
    while session.pc.tics() - began < BENCH_TICS && !session.is_over {
        frames += u32::from(session.frame(level));
    }
    let (tics, view) = ((session.pc.tics() - began).max(1), session.menu.options.detail.view);
    drop(session);
    let tenths = (10 * TICS_PER_SECOND * frames + tics / 2) / tics;
    let (whole, tenth, width, height) = (tenths / 10, tenths % 10, view.width(), view.height());
    print(format_args!("{whole}.{tenth} fps: {frames} frames of {width}x{height} in {tics} tics"));
    Ok(())
}
