//! Packs the pools of light of a grid's lamps that can be put out. Each lamp's share of each cell is
//! kept apart, so that the engine can sum those of whichever lamps burn.

use std::collections::{BTreeMap, HashMap};

use super::stealth::DeviceLists;
use crate::pack::records::{Darkness, LightPatch, LightShare};

/// The most cells that such lamps can light. Each takes a patch of working memory: 32 KiB in all.
pub(super) const MAX_CELLS: usize = 2048;
/// The most shares, so that each patch has an index and a sum of them all is quick.
const MAX_SHARES: usize = 16_384;

/// Shares are rounded to half a shade table, so that more of them are alike.
const STEP: u16 = 4;

/// The shares of the cells, by each cell's index.
pub(super) struct Pools {
    most_cells: usize,
    cells: BTreeMap<usize, Vec<(u8, LightPatch)>>,
    shares: usize,
}

impl Pools {
    pub fn new(most_cells: usize) -> Self {
        Self { most_cells, cells: BTreeMap::new(), shares: 0 }
    }

    /// Adds the darkness that a lamp takes from each cell near it, and says whether there was room.
    pub fn add(&mut self, device: u8, pool: impl Iterator<Item = (usize, LightPatch)>) -> bool {
        let round = |light: u8| ((u16::from(light) + STEP / 2) / STEP * STEP).min(255) as Darkness;
        let mut pool = Vec::from_iter(pool.map(|(cell, patch)| (cell, patch.map(round))));
        pool.retain(|(_, patch)| patch.iter().any(|&light| u16::from(light) > STEP));
        let new = pool.iter().filter(|(cell, _)| !self.cells.contains_key(cell)).count();
        if self.cells.len() + new > self.most_cells || self.shares + pool.len() > MAX_SHARES {
            return false;
        }
        self.shares += pool.len();
        for (cell, patch) in pool {
            self.cells.entry(cell).or_default().push((device, patch));
        }
        true
    }

    /// The cells that have any share, in order.
    pub fn cells(&self) -> impl Iterator<Item = usize> {
        self.cells.keys().copied()
    }

    /// The darkness of a cell that has `unlit` with its lamps out, when they all burn.
    pub fn lit(&self, cell: usize, unlit: LightPatch) -> LightPatch {
        let shares = self.cells.get(&cell).into_iter().flatten();
        shares.fold(unlit, |sum, (_, share)| {
            std::array::from_fn(|square| sum[square].saturating_sub(share[square]))
        })
    }

    pub fn has(&self, cell: usize) -> bool {
        self.cells.contains_key(&cell)
    }

    /// Fills in the lists. `unlit` gives a cell's darkness with its lamps out.
    pub fn write(&self, lists: &mut DeviceLists, unlit: impl Fn(usize) -> LightPatch) {
        let mut known = HashMap::new();
        let mut index_of = |patch: LightPatch| {
            *known.entry(patch).or_insert_with(|| {
                lists.patches.push(patch);
                lists.patches.len() as u16 - 1
            })
        };
        for (&cell, shares) in &self.cells {
            lists.unlit.push(index_of(unlit(cell)));
            for (count, &(device, patch)) in (1..).zip(shares) {
                let (patch, flags) = least_reflection(patch);
                let last = if count == shares.len() { LightShare::LAST } else { 0 };
                lists.shares.push(LightShare {
                    patch: index_of(patch),
                    device,
                    flags: flags | last,
                });
            }
        }
    }
}

/// The least of a patch's eight reflections, and the flags that turn it back into the patch.
fn least_reflection(patch: LightPatch) -> (LightPatch, u8) {
    let flips =
        [0, LightShare::FLIP_X, LightShare::FLIP_Y, LightShare::FLIP_X | LightShare::FLIP_Y];
    let all = flips.into_iter().flat_map(|flip| [flip, flip | LightShare::TRANSPOSED]);
    let reflections = all.map(|flags| {
        let share = LightShare { patch: 0, device: 0, flags };
        let mut stored = patch;
        (0..patch.len()).for_each(|square| stored[share.source(square)] = patch[square]);
        (stored, flags)
    });
    reflections.min().unwrap_or((patch, 0))
}
