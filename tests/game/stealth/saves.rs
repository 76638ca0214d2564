//! The state of stealth in saves and demos, and its lists in packs.

use fastrand::Rng;
use mode13::import::Recorder;
use mode13::internals::{light_patches, pack_of, sections};
use mode13::{Input, Saved};

use super::*;
use crate::common::{frame, resealed_pack};
use crate::saves::{inputs, resealed, save};

const ARENA: &str = ">e....s\n*$h.B..\n.._=*.w\ne..f$.m";

fn restless(seed: u64) -> impl Iterator<Item = Input> {
    inputs(seed).zip(0..).map(|(mut input, tic)| {
        (input.throw, input.operate) = (tic % 150 > 140, tic % 7 == 0);
        (input.fire, input.sneak) = (input.fire && tic > 400, true);
        input
    })
}

#[test]
fn a_game_goes_on_alike_from_a_save_at_any_moment() {
    let (mut relit, mut knockouts) = (0, 0);
    for (seed, degrees) in [(0, 0), (1, 270), (2, 0), (3, 270)] {
        let mut engine = play(20, ARENA);
        go(&mut engine, 0.5, 0.5, degrees);
        let (pack, at_first) = (pack_of(&engine), light_patches(&engine).to_vec());
        let mut memory = vec![0x5a; Engine::memory_needed(&pack)];
        let inputs = Vec::from_iter(restless(seed).take(900));
        for run in inputs.chunks(9) {
            let bytes = save(&engine);
            let mut loaded = Engine::load(pack, &mut memory, &Saved::new(&bytes).unwrap()).unwrap();
            for &input in run {
                engine.tic(input, &mut ());
                loaded.tic(input, &mut ());
            }
            assert_eq!(
                (loaded.state_hash(), loaded.tally()),
                (engine.state_hash(), engine.tally())
            );
            assert!(light_patches(&loaded) == light_patches(&engine));
            relit += usize::from(light_patches(&engine) != at_first);
        }
        knockouts += engine.tally().knockouts;
    }
    assert!(relit > 0 && knockouts > 0);
}

#[test]
fn a_demo_keeps_a_throw() {
    let (engine, mut input) = (play(20, ARENA), Input::default());
    input.throw = true;
    let mut recorder = Recorder::begin(&engine, 0);
    recorder.push(input);
    assert!(Saved::new(&recorder.finish(&engine)).unwrap().inputs().eq([input]));
}

#[test]
fn forged_state_is_refused_or_else_plays() {
    let (mut engine, mut random) = (play(20, ARENA), Rng::with_seed(2));
    restless(1).take(160).for_each(|input| engine.tic(input, &mut ()));
    let (bytes, pack) = (save(&engine), pack_of(&engine));
    let (mut memory, mut played) = (vec![0; Engine::memory_needed(&pack)], 0);
    for _ in 0..1500 {
        let mut forged = bytes.clone();
        for most in [50, 50, 250] {
            forged[bytes.len() - random.usize(5..most)] =
                [0, 1, 255, random.u8(..)][random.usize(..4)];
        }
        let forged = resealed(forged);
        if let Ok(mut engine) = Engine::load(pack, &mut memory, &Saved::new(&forged).unwrap()) {
            restless(4).take(200).for_each(|input| engine.tic(input, &mut ()));
            frame(&mut engine);
            played += 1;
        }
    }
    assert!((100..1500).contains(&played), "{played} played");
}

#[test]
fn forged_lamps_are_refused_or_else_play() {
    let (pack, mut random) = (level(&text(20, "", ARENA)), Rng::with_seed(3));
    let (bytes, devices) = (pack.as_bytes(), sections(&pack.pack()).0.devices);
    let offset = |address: usize| address - bytes.as_ptr().addr();
    let lists = offset(devices.all.as_ptr().addr())..offset(devices.patches.as_ptr().addr());
    let mut played = 0;
    for _ in 0..300 {
        let mut forged = bytes.to_vec();
        let end = if random.bool() { lists.start + size_of_val(devices.all) } else { lists.end };
        forged[random.usize(lists.start..end)] = [0, 2, 255, random.u8(..)][random.usize(..4)];
        if let Ok(pack) = PackBuf::new(&resealed_pack(forged)) {
            let mut memory = vec![0; Engine::memory_needed(&pack.pack())];
            let mut engine = Engine::new(pack.pack(), &mut memory, setup(Things::All, 2)).unwrap();
            restless(2).take(200).for_each(|input| engine.tic(input, &mut ()));
            frame(&mut engine);
            played += 1;
        }
    }
    assert!((30..300).contains(&played), "{played} played");
}
