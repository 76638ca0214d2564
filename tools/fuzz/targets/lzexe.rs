#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("lzexe", seeds::lzexe()), |bytes: &[u8]| {
    _ = readers::lzexe(bytes);
});
