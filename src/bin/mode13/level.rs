//! An engine together with the pack and the memory that it borrows.

use std::collections::VecDeque;

use mode13::import::{PackBuf, Source};
use mode13::internals::start;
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
    /// If it is a demo, the inputs that are yet to be played.
    pub demo: Option<VecDeque<Input>>,
}

impl Level {
    pub fn begin(source: &Source, map: usize, setup: Setup) -> Result<Self, Failure> {
        let lent = Lent { pack: source.pack(map)?, memory: MutBorrow::new(Vec::new()) };
        let cell = Cell::new(lent, |lent| start(lent.pack.pack(), lent.memory.borrow_mut(), setup));
        Ok(Self { cell, map, demo: None })
    }

    /// The game as it was saved, or as it was when a demo began.
    pub fn load(source: &Source, saved: &Saved) -> Result<Self, Failure> {
        let pack = source.restore(saved)?;
        let memory = MutBorrow::new(vec![0; Engine::memory_needed(&pack.pack())]);
        let cell = Cell::try_new(Lent { pack, memory }, |lent| {
            Engine::load(lent.pack.pack(), lent.memory.borrow_mut(), saved)
        })?;
        Ok(Self { cell, map: saved.map().into(), demo: None })
    }

    /// A demo, ready to play, and how it will differ from what was recorded.
    pub fn demo(source: &Source, saved: &Saved) -> Result<(Self, Option<Mismatch>), Failure> {
        let level = Self::load(source, saved)?;
        match saved.mismatch(&level.pack().pack()) {
            Some(mismatch @ Mismatch::Simulation { .. }) => Err(mismatch.to_string().into()),
            mismatch => Ok((Self { demo: Some(saved.inputs().collect()), ..level }, mismatch)),
        }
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
