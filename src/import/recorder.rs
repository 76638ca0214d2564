//! Records a demo.

use crate::codec::{Field, put_chunk};
use crate::game::InputBits;
use crate::save::{art_hash, put_checked, put_game};
use crate::{Engine, Input};

/// A demo in the making: a saved game, and the inputs since.
pub struct Recorder {
    snapshot: Vec<u8>,
    /// How many tics each input lasted, and its bits.
    runs: Vec<(u8, InputBits)>,
}

impl Recorder {
    /// Begins from the game as it is now. `map` is kept for [`Saved::map`](crate::Saved::map).
    pub fn begin(engine: &Engine, map: u16) -> Self {
        let mut snapshot = Vec::new();
        put_game(&engine.game, map, &mut |bytes| snapshot.extend(bytes));
        Self { snapshot, runs: Vec::new() }
    }

    /// Adds the input of a tic.
    pub fn push(&mut self, input: Input) {
        match self.runs.last_mut() {
            Some((length, bits)) if *bits == input.to_bits() && *length < u8::MAX => *length += 1,
            _ => self.runs.push((1, input.to_bits())),
        }
    }

    /// The bytes of the demo. `engine` must have had just the tics that were pushed.
    pub fn finish(&self, engine: &Engine) -> Vec<u8> {
        let mut bytes = Vec::new();
        put_checked(&mut |part| bytes.extend(part), |sink| {
            sink(&self.snapshot);
            art_hash(&engine.game.pack).put(sink);
            engine.state_hash().put(sink);
            (size_of::<InputBits>() as u8).put(sink);
            put_chunk(sink, |sink| {
                for (length, bits) in &self.runs {
                    length.put(sink);
                    bits.put(sink);
                }
            });
        });
        bytes
    }
}
