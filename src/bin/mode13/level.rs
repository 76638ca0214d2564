//! An engine together with the pack and the memory that it borrows.

use std::collections::VecDeque;

use mode13::cli::start;
use mode13::import::{PackBuf, Source};
use mode13::{Engine, Input, Mismatch, Saved, Setup};
use self_cell::{MutBorrow, self_cell};

use crate::Failure;

struct Lent {
    pack: PackBuf,
    memory: MutBorrow<Vec<u8>>,
}

self_cell!(
    struct Cell {
        owner: Lent,
        #[covariant]
        dependent: Engine,
    }
);

pub struct Level {
    cell: Cell,
    /// Its index in the source.
    pub map: usize,
    /// Whether it is from a save, and the source no longer has it. `map` is then where it used to be.
    pub is_removed: bool,
    /// If it is a demo, the inputs that are yet to be played.
    pub demo: VecDeque<Input>,
}

impl Level {
    pub fn begin(source: &Source, map: usize, setup: Setup) -> Result<Self, Failure> {
        Ok(Self::of_pack(source.pack(map)?, map, setup))
    }

    pub fn of_pack(pack: PackBuf, map: usize, setup: Setup) -> Self {
        let lent = Lent { pack, memory: MutBorrow::new(Vec::new()) };
        let cell = Cell::new(lent, |lent| start(lent.pack.pack(), lent.memory.borrow_mut(), setup));
        Self { cell, map, is_removed: false, demo: VecDeque::new() }
    }

    /// The game as it was saved, or as it was when a demo began.
    pub fn load(source: &Source, saved: &Saved) -> Result<Self, Failure> {
        let pack = source.restore(saved)?;
        let memory = MutBorrow::new(vec![0; Engine::memory_needed(&pack.pack())]);
        let cell = Cell::try_new(Lent { pack, memory }, |lent| {
            Engine::load(lent.pack.pack(), lent.memory.borrow_mut(), saved)
        })?;
        let found = source.find_saved(saved);
        let map = found.unwrap_or(saved.map().into());
        Ok(Self { cell, map, is_removed: found.is_none(), demo: VecDeque::new() })
    }

    /// A demo, ready to play, and how it may differ from what was recorded.
    pub fn demo(source: &Source, saved: &Saved) -> Result<(Self, Option<Mismatch>), Failure> {
        let level = Self::load(source, saved)?;
        let mismatch = saved.mismatch(&level.pack().pack());
        Ok((Self { demo: saved.inputs().collect(), ..level }, mismatch))
    }

    pub fn pack(&self) -> &PackBuf {
        &self.cell.borrow_owner().pack
    }

    pub fn engine(&self) -> &Engine<'_> {
        self.cell.borrow_dependent()
    }

    pub fn with<T>(&mut self, work: impl FnOnce(&mut Engine) -> T) -> T {
        self.cell.with_dependent_mut(|_, engine| work(engine))
    }
}
