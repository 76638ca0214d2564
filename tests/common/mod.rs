//! What the test programs share.

#![allow(dead_code, reason = "no one test program uses all of it")]

pub mod midi;
pub mod udmf;
pub mod vgagraph;
pub mod wad;
pub mod wolf;

use std::path::PathBuf;

use mode13::import::{PackBuf, Source};
use mode13::{Angle, Cells, Engine, Input, Point, Pose, Setup, Skill, Things, Vga};

/// The pack of a level's text.
pub fn level(text: &str) -> PackBuf {
    let source = Source::from_level_text("test.lvl", text);
    source.and_then(|source| source.pack(0)).unwrap_or_else(|error| panic!("{error}"))
}

/// An engine for `pack`. Both it and its memory last until the test program ends.
pub fn begin(pack: PackBuf, setup: Setup) -> Engine<'static> {
    let pack = Box::leak(Box::new(pack)).pack();
    // The engine must not count on its memory being clean, or aligned.
    let memory = vec![0xa5; Engine::memory_needed(&pack) + 1].leak();
    Engine::new(pack, &mut memory[1..], setup).unwrap()
}

pub fn setup(things: Things, skill: u8) -> Setup {
    let mut setup = Setup::default();
    (setup.things, setup.skill) = (things, Skill::new(skill).unwrap());
    setup
}

/// An engine with everything in the level, and nothing over the view.
pub fn engine(pack: PackBuf) -> Engine<'static> {
    let mut engine = begin(pack, Setup::default());
    engine.set_bare(true);
    engine
}

/// An engine for a level's text, with no monsters to interfere.
pub fn stroll(text: &str) -> Engine<'static> {
    begin(level(text), setup(Things::Decor, 4))
}

/// An engine for a level's text.
pub fn play(text: &str) -> Engine<'static> {
    engine(level(text))
}

pub fn built_in() -> Engine<'static> {
    engine(Source::built_in().unwrap().pack(0).unwrap())
}

pub fn pose(x: f64, y: f64, degrees: i32) -> Pose {
    let position = Point { x: Cells::from_num(x), y: Cells::from_num(y) };
    Pose { position, facing: Angle::from_degrees(degrees) }
}

pub fn position(engine: &Engine) -> (f64, f64) {
    let Point { x, y } = engine.player().position;
    (x.to_num(), y.to_num())
}

pub fn frame(engine: &mut Engine) -> Vga {
    let mut vga = Vga::new();
    engine.forget_screen();
    engine.draw(&mut vga, &mut ());
    vga
}

/// Runs `tics` with the controls that `press` holds down.
pub fn hold(engine: &mut Engine, tics: u32, press: impl FnOnce(&mut Input)) {
    let mut input = Input::default();
    press(&mut input);
    (0..tics).for_each(|_| engine.tic(input, &mut ()));
}

pub fn wait(engine: &mut Engine, tics: u32) {
    hold(engine, tics, |_| ());
}

/// Works what is ahead, which takes a tic.
pub fn operate(engine: &mut Engine) {
    hold(engine, 1, |input| input.operate = true);
}

/// Input such as a restless player gives.
pub fn random_input(random: &mut fastrand::Rng) -> Input {
    let mut input = Input::default();
    input.forward = random.u8(..4) != 0;
    [input.back, input.left, input.right, input.turn_left, input.turn_right] =
        [(); 5].map(|()| random.u8(..5) == 0);
    [input.run, input.operate] = [random.bool(), random.bool()];
    [input.sneak, input.fire, input.map, input.next_weapon] = [(); 4].map(|()| random.u8(..6) == 0);
    input.weapon = Some(random.u8(..40)).filter(|&weapon| weapon < 6);
    input.turn = Angle::from_bits(random.i16(-300..300).cast_unsigned());
    input
}

/// The 64-bit FNV-1a hash.
pub fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

/// One of the WADs of Debian's `freedoom` and `freedm`, or of the folder `DOOMWADDIR`.
pub fn installed(file: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("DOOMWADDIR").unwrap_or("/usr/share/games/doom".into()))
        .join(file)
}

pub fn freedoom(file: &str) -> Source {
    let source = Source::open(&[installed(file)], &Default::default());
    source.unwrap_or_else(|error| panic!("this test needs Freedoom: {error}"))
}

/// The bytes of a pack's header.
pub const PACK_HEADER: usize = 16;

/// The bytes of a pack that has been changed, with the checksum that a forger would give them.
pub fn resealed_pack(mut bytes: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&bytes[PACK_HEADER..]);
    bytes[PACK_HEADER - 4..PACK_HEADER].copy_from_slice(&checksum.to_le_bytes());
    bytes
}

/// `bytes` with a few of them changed, or cut short.
pub fn mutated(bytes: &[u8], alphabet: &[u8], random: &mut fastrand::Rng) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..random.u8(1..4) {
        // Headers and directories come first, and matter most.
        let within = if random.bool() { bytes.len().min(500) } else { bytes.len() };
        bytes[random.usize(..within)] =
            random.choice(alphabet.iter().copied()).unwrap_or_else(|| random.u8(..));
    }
    bytes.truncate(if random.u8(..8) == 0 { random.usize(..bytes.len()) } else { bytes.len() });
    bytes
}
