//! Keeps sampled effects in memory. With XMS all of a level's fit. With less, each is read when it is
//! played, over those that were read longest ago.

use core::ops::Range;

use bytemuck::{cast_slice_mut, try_cast_slice_mut};

use crate::names::{Block, SoundEntry, Span};
use crate::pc::File;

/// Half a second. With less than that, the speaker is better.
const LEAST_BLOCKS: usize = 43;

pub struct SampleCache<'m> {
    file: File,
    effects: &'m [SoundEntry],
    /// Where each effect is among `blocks`. One that is not there has no length.
    places: &'m mut [Span],
    pub blocks: &'m mut [Block],
    next_block: usize,
}

impl<'m> SampleCache<'m> {
    /// `file` is [`crate::names::SAMPLES`].
    pub fn new(file: File, effects: &'m [SoundEntry], mut memory: &'m mut [u8]) -> Option<Self> {
        let places = memory.split_off_mut(..effects.len() * size_of::<Span>())?;
        places.fill(0);
        let whole_blocks = memory.len() - memory.len() % size_of::<Block>();
        let blocks: &mut [Block] = try_cast_slice_mut(&mut memory[..whole_blocks]).ok()?;
        let (room, places) = (blocks.len(), try_cast_slice_mut(places).ok()?);
        let mut cache = Self { file, effects, places, blocks, next_block: 0 };
        if effects.iter().map(|effect| effect.blocks.length as usize).sum::<usize>() <= room {
            (0..effects.len()).for_each(|effect| _ = cache.find(effect, &mut |_| ()));
        } else if room < LEAST_BLOCKS {
            return None;
        }
        Some(cache)
    }

    /// Where an effect is among the blocks, or as much of it as fits. If it has to be read, `overwrite`
    /// is first told which blocks it takes.
    #[inline(never)]
    pub fn find(
        &mut self,
        effect: usize,
        overwrite: &mut dyn FnMut(&Range<usize>),
    ) -> Option<Range<usize>> {
        let (stored, place) = (self.effects.get(effect)?.blocks, *self.places.get(effect)?);
        if place.length > 0 || stored.length == 0 {
            return Some(place.range());
        }
        let length = self.blocks.len().min(stored.length as usize);
        let start = if self.next_block + length > self.blocks.len() { 0 } else { self.next_block };
        let taken = start..start + length;
        self.next_block = taken.end;
        overwrite(&taken);
        for place in self.places.iter_mut().filter(|place| overlap(&place.range(), &taken)) {
            place.length = 0;
        }
        self.file.seek(stored.start as usize * size_of::<Block>())?;
        self.file.read(cast_slice_mut(self.blocks.get_mut(taken.clone())?)).then(|| {
            self.places[effect] = Span { start: start as u32, length: length as u32 };
            taken
        })
    }
}

pub fn overlap(one: &Range<usize>, other: &Range<usize>) -> bool {
    one.start < other.end && other.start < one.end
}
