//! What must hold for whatever a reader is given. Each function panics if it does not.

use std::path::Path;

use mode13::import::{Error, Options, PackBuf, Source};
use mode13::internals::check::Checkup;
use mode13::{Detail, Engine, Input, Pack, Saved, Setup, Vga, ViewSize};

use crate::common::random_input;

/// Enough for a monster to wake and attack, and for a door to open.
pub const TICS: usize = 160;
const TICS_A_FRAME: usize = 40;

/// Nothing in `text` drives a terminal or turns its writing round.
pub fn assert_harmless(text: &str) {
    let is_code = |letter: char| {
        letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    assert!(!text.contains(is_code), "{text:?}");
}

/// The message of an error, which is harmless.
pub fn refusal(error: Error) -> String {
    format!("{error:#}").split('\n').for_each(assert_harmless);
    let message = error.to_string();
    assert_harmless(&message);
    message
}

/// `mode13 check` reads on past faults, and tours maps that would not open. What it says is harmless.
pub fn check(path: &Path) {
    let (checkup, mut problems) = Checkup::open(&[path.into()], &Options::default());
    if let Some(checkup) = checkup.filter(|checkup| checkup.source().map_count() > 0) {
        problems.extend(checkup.map(0, |_| Vec::new()).problems);
    }
    problems.iter().flat_map(|problem| problem.message.split('\n')).for_each(assert_harmless);
}

/// The pack of a source's first map. All that the source says is harmless.
pub fn first_pack(source: &Source) -> Result<PackBuf, String> {
    source.warnings().iter().for_each(|warning| assert_harmless(warning));
    assert_harmless(source.title());
    assert_harmless(&source.info(0).map_err(refusal)?.name);
    assert!(source.next_map(0, true).is_none_or(|next| next < source.map_count()));
    source.pack(0).map_err(refusal)
}

/// Plays a source's first map. An importer never makes a pack that the engine refuses.
pub fn import(source: Result<Source, Error>) -> Result<(), String> {
    let pack = first_pack(&source.map_err(refusal)?);
    let pack = pack.inspect_err(|cause| assert!(!cause.contains("the pack is damaged"), "{cause}"));
    pack.map(|pack| begin(pack.pack()))
}

pub fn begin(pack: Pack) {
    let mut memory = vec![0xa5; Engine::memory_needed(&pack)];
    play(&mut Engine::new(pack, &mut memory, Setup::default()).unwrap(), restless());
}

/// Always the same inputs, each held for a few tics.
pub fn restless() -> impl Iterator<Item = Input> {
    let mut random = fastrand::Rng::with_seed(13);
    std::iter::repeat_with(move || std::iter::repeat_n(random_input(&mut random), 8)).flatten()
}

/// Plays, draws and mixes for [`TICS`]. The game can then be saved, and loaded as it was.
pub fn play(engine: &mut Engine, inputs: impl Iterator<Item = Input>) {
    [engine.name(), engine.intro(), engine.ending()].into_iter().for_each(assert_harmless);
    let (mut vga, mut detail) = (Vga::new(), Detail::default());
    detail.view = ViewSize::new(64, 32).unwrap();
    engine.set_detail(detail);
    for (tic, input) in inputs.take(TICS).enumerate() {
        if tic % TICS_A_FRAME == 0 {
            engine.draw(&mut vga, &mut ());
            engine.mix(&mut [[0; 2]; 128]);
        }
        engine.tic(input, &mut ());
    }
    let (bytes, pack) = (save(engine), mode13::internals::pack_of(engine));
    let mut memory = vec![0; Engine::memory_needed(&pack)];
    let loaded = Engine::load(pack, &mut memory, &Saved::new(&bytes).unwrap()).unwrap();
    assert_eq!(loaded.state_hash(), engine.state_hash());
}

pub fn save(engine: &Engine) -> Vec<u8> {
    let mut bytes = Vec::new();
    engine.save(0, &mut |part| bytes.extend(part));
    bytes
}
