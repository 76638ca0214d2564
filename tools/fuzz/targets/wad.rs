#![no_main]

use mode13_fuzz::{readers, seeds, sow};

libfuzzer_sys::fuzz_target!(init: sow("wad", seeds::wad()), |bytes: &[u8]| {
    _ = readers::wad(bytes);
});
