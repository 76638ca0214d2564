//! A game's state alone, with no level, rules or checksum, for a search that goes back to it often.

use crate::codec::Decoder;
use crate::{Engine, Pack, SaveError};

/// The state as it is now.
pub fn snapshot(engine: &Engine) -> Vec<u8> {
    let mut bytes = Vec::new();
    engine.game.put_state(&mut |part| bytes.extend_from_slice(part));
    bytes
}

/// Goes on from a [`snapshot`] of the same pack.
pub fn resume<'a>(
    pack: Pack<'a>,
    memory: &'a mut [u8],
    snapshot: &[u8],
) -> Result<Engine<'a>, SaveError> {
    Engine::decode(pack, memory, Decoder::Slice(snapshot))
}
