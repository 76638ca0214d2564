//! `/REPLAY` and `/BENCH`.

use mode13::shell::{Host, Key};
use mode13::{Engine, Status, TICS_PER_SECOND};

use crate::disk::{self, Game};
use crate::failure::{Cause, Failure};
use crate::pc::{self, Memory, Pc, print};
use crate::session::Session;
use crate::sound::CardSound;

/// Four turns at the keyboard's rate.
const BENCH_TICS: u32 = 748;

/// The FNV-1a hash of no bytes.
const FNV_BASIS: u64 = 0xcbf2_9ce4_8422_2325;

/// Plays a demo as fast as it can, and prints what the desktop program's `replay` does. The last
/// frame is read back from the card.
#[inline(never)]
pub fn replay(path: &str, game: &mut Game, memory: &mut [u8]) -> Result<(), Failure> {
    let (_, name) = pc::split_path(path);
    let demo = game.locate_file(name)?;
    let recorded = demo.final_hash().ok_or_else(|| Cause::NotADemo.of(name))?;
    let mut pc = Pc::take()?;
    let mut overlays = disk::open_build(game, &demo, memory)?;
    let mut engine = game.begin(&demo, memory);
    let engine = engine.as_mut().map_err(|error| *error)?;
    let Some(tics) = overlays.while_playing(|_| play_demo(engine, game, &mut pc)) else {
        return Ok(());
    };
    let pixels = pc.video.memory.as_flattened().iter().copied().fold(FNV_BASIS, fnv_1a);
    let frame = pc.video.dac().fold(pixels, fnv_1a);
    drop(pc);

    let state = engine.state_hash();
    let is_completed = matches!(engine.status(), Status::Completed { .. });
    let end = if is_completed { "completed" } else { "not completed" };
    print(format_args!("{tics} tics, level {end}, state {state:016x}, frame {frame:016x}"));
    match demo.mismatch() {
        Some(mismatch) => print(format_args!("{name}: {mismatch}.")),
        None if state != recorded => return Err(Cause::Differs(recorded).of(name)),
        None => {}
    }
    Ok(())
}

/// Plays to the last frame and gives the count of tics, unless Escape is pressed.
fn play_demo(engine: &mut Engine, game: &mut Game, pc: &mut Pc) -> Option<u32> {
    let mut tics = 0;
    while let Some(input) = game.demo_input() {
        // A frame for each second of the game shows how far it has got.
        if tics % TICS_PER_SECOND == 0 {
            engine.draw(&mut pc.video, &mut ());
            if core::iter::from_fn(|| pc.key_byte()).any(|byte| Key(byte) == Key::ESCAPE) {
                return None;
            }
        }
        engine.tic(input, &mut ());
        tics += 1;
    }
    engine.forget_screen();
    engine.draw(&mut pc.video, &mut ());
    Some(tics)
}

/// The hash after one more byte.
fn fnv_1a(hash: u64, byte: u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
}

/// Runs the game's own loop with the left arrow held.
#[inline(never)]
pub fn bench(mut session: Session, memory: &mut Memory) -> Result<(), Failure> {
    session.is_benchmark = true;
    let (mut frames, mut tics) = (0, 1);
    session.with_next_level(memory, |session, level| {
        session.press(Key::LEFT, level);
        // If the other build handed over, the level comes up from black.
        while session.shell.is_fading() {
            session.frame(level);
        }
        // The first frame draws the status bar too.
        session.frame(level);
        let began = session.pc.tics();
        while session.pc.tics() - began < BENCH_TICS && !session.is_interrupted {
            if let Some(cards) = &mut level.sound.cards {
                cards.change(CardSound::fill_voices);
            }
            frames += u32::from(session.frame(level));
        }
        tics = (session.pc.tics() - began).max(1);
    })?;
    let view = session.shell.settings().detail.view;
    drop(session);
    let tenths = (10 * TICS_PER_SECOND * frames + tics / 2) / tics;
    let (whole, tenth, width, height) = (tenths / 10, tenths % 10, view.width(), view.height());
    print(format_args!("{whole}.{tenth} fps: {frames} frames of {width}x{height} in {tics} tics"));
    Ok(())
}
