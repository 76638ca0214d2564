#![no_main]

use mode13_fuzz::{mutate_in_place, readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("wolfenstein", seeds::wolfenstein()), |bytes: &[u8]| {
    _ = readers::wolfenstein(bytes);
});

libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate_in_place(bytes, size, most, seed)
});
