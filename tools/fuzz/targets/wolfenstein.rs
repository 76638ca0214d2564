#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("wolfenstein", seeds::wolfenstein()), |bytes: &[u8]| {
    _ = readers::wolfenstein(bytes);
});
