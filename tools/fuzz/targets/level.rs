#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("level", seeds::level()), |bytes: &[u8]| {
    _ = readers::level(bytes);
});
