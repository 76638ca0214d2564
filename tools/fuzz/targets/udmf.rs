#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("udmf", seeds::udmf()), |bytes: &[u8]| {
    _ = readers::udmf(bytes);
});
