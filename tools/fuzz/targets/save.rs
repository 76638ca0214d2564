#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("save", seeds::save()), |bytes: &[u8]| {
    _ = readers::save(bytes);
});
