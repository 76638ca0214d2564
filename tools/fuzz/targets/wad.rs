#![no_main]

use mode13_fuzz::{mutate_in_place, readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("wad", seeds::wad()), |bytes: &[u8]| {
    _ = readers::wad(bytes);
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_in_place(bytes, size, most, seed)
});
