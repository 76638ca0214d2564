#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("music", seeds::music()), |bytes: &[u8]| {
    _ = readers::music(bytes);
});
