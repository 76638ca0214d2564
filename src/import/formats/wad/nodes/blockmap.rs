//! The `BLOCKMAP`, in which Doom looks up the lines that are near a point.
//!
//! It is all 16-bit words: the south-west corner and the size of a grid, then where each block's
//! list is, row by row from the south, and then the lists.

use std::collections::BTreeMap;

use super::map::{NodeInput, lump_of};

/// Doom reads the places of the lists as signed numbers, and later ports as unsigned.
pub const MAX_BYTES_IN_DOOM: usize = 2 << 15;
/// Units along each side of a block.
const BLOCK: i64 = 128;
/// The words that begin and end each list of lines.
const LIST_START: u16 = 0;
const LIST_END: u16 = u16::MAX;
/// Far more than can fit, even when many blocks share a list.
const MAX_ENTRIES: usize = 1 << 20;

/// The lump, unless it is too large for its own numbers.
pub fn lump(node_input: &NodeInput) -> Option<Vec<u8>> {
    let lines = (0..node_input.ends.len())
        .map(|line| node_input.ends_of(line).map(|end| end.map(i64::from)));
    let along = |axis: usize| lines.clone().flatten().map(move |end| end[axis]);
    let (west, south) = (along(0).min()?, along(1).min()?);
    let (columns, rows) =
        ((along(0).max()? - west) / BLOCK + 1, (along(1).max()? - south) / BLOCK + 1);

    let (mut lists, mut entries) = (vec![Vec::new(); (columns * rows) as usize], 0);
    for (index, ends) in (0..=u16::MAX).zip(lines.clone()) {
        for (column, row) in blocks_under(ends.map(|[x, y]| [x - west, y - south])) {
            lists[(row * columns + column) as usize].push(index);
            entries += 1;
        }
        if entries > MAX_ENTRIES {
            return None;
        }
    }

    let mut words = Vec::from([west, south, columns, rows].map(|number| number as u16));
    let (table, mut places) = (words.len(), BTreeMap::new());
    words.resize(table + lists.len(), 0);
    for (block, list) in lists.iter().enumerate() {
        // Blocks with the same lines, and above all those with none, share one list.
        let place = *places.entry(list).or_insert_with(|| {
            let place = words.len();
            words.extend([LIST_START].iter().chain(list).chain(&[LIST_END]));
            place
        });
        words[table + block] = place.try_into().ok()?;
    }
    Some(lump_of(words))
}

/// The column and row of each block that a line touches. No coordinate is negative.
fn blocks_under(mut ends: [[i64; 2]; 2]) -> impl Iterator<Item = (i64, i64)> {
    ends.sort_by_key(|&[_, y]| y);
    let [[from_x, from_y], [to_x, to_y]] = ends;
    let x_at = move |y: i64| from_x + ((to_x - from_x) * (y - from_y)).div_euclid(to_y - from_y);
    (from_y / BLOCK..=to_y / BLOCK).flat_map(move |row| {
        let [entry, exit] = if from_y == to_y {
            [from_x, to_x]
        } else {
            [from_y.max(row * BLOCK), to_y.min((row + 1) * BLOCK)].map(x_at)
        };
        (entry.min(exit) / BLOCK..=entry.max(exit) / BLOCK).map(move |column| (column, row))
    })
}
