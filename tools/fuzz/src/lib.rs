//! What the fuzz targets share. `tests/robust` has the same readers and seeds.

#[path = "../../../tests/common/mod.rs"]
mod common;
pub mod readers;
pub mod seeds;
mod trial;

use std::fs;
use std::path::Path;

/// Puts seeds where `cargo fuzz` keeps a target's corpus, before libFuzzer reads that.
pub fn sow(target: &str, seeds: Vec<Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(target);
    fs::create_dir_all(&corpus).unwrap();
    for (index, seed) in seeds.iter().enumerate() {
        fs::write(corpus.join(format!("seed-{index}")), seed).unwrap();
    }
}
