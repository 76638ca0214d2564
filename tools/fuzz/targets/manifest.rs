#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("manifest", seeds::manifest()), |bytes: &[u8]| {
    _ = readers::manifest(bytes);
});
