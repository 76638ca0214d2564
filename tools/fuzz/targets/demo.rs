#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("demo", seeds::demo()), |bytes: &[u8]| {
    _ = readers::demo(bytes);
});
