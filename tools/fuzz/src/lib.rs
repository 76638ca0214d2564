//! What the fuzz targets share. `tests/robust` has the same readers and seeds.

#[path = "../../../tests/common/mod.rs"]
mod common;
pub mod readers;
pub mod seeds;
mod trial;

use std::fs;
use std::path::Path;

use libfuzzer_sys::fuzzer_mutate;

/// Puts seeds where `cargo fuzz` keeps a target's corpus, before libFuzzer reads that.
pub fn sow(target: &str, seeds: Vec<Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}

/// A mutator for formats of lengths and offsets, which nearly any insertion spoils. Most of the time
/// it changes a few bytes where they are.
pub fn mutate_in_place(bytes: &mut [u8], size: usize, most: usize, seed: u32) -> usize {
    let mut random = fastrand::Rng::with_seed(seed.into());
    if size == 0 || size > most || random.u8(..8) == 0 {
        return fuzzer_mutate(bytes, size, most);
    }
    // Directories and state are at one end or the other.
    let reach = size.min(random.choice([1000, size]).unwrap_or(size));
    let at = if random.bool() { random.usize(..reach) } else { size - 1 - random.usize(..reach) };
    let window = &mut bytes[at..size.min(at + random.usize(1..=4))];
    match random.u8(..3) {
        0 => window.fill_with(|| [0, 0x7f, 0x80, 0xff][random.usize(..4)]),
        _ => _ = fuzzer_mutate(window, window.len(), window.len()),
    }
    size
}
