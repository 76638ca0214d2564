#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("pack", seeds::pack()), |bytes: &[u8]| {
    _ = readers::pack(bytes);
});
