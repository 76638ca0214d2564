//! From a file's bytes to its score, and from there to the chip's registers.

mod driver;
mod mutations;
mod readers;
#[path = "../../../../../../tests/common/midi.rs"]
mod written;
