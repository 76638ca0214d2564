//! Shade tables: light as a look-up from one pixel value to another.

use crate::Palette;
use crate::appearance::{Appearance, FULL_BRIGHTNESS};

/// The number of levels of darkness.
pub const SHADES: usize = FULL_BRIGHTNESS as usize;

/// `tables[shade][colour]` is the entry nearest to `colour` at `(32 - shade) / 32` of its
/// brightness. Row 0 changes nothing and row 31 is nearly black.
pub type ShadeTables = [[u8; 256]; SHADES];

/// A palette entry that a dimmed colour may become.
#[derive(Clone, Copy, Default)]
struct Candidate {
    appearance: Appearance,
    index: u8,
}

pub(crate) fn tables(palette: &Palette, glows: impl Fn(u8) -> bool) -> ShadeTables {
    let mut candidates = [Candidate::default(); 256];
    let mut count = 0;
    for (index, &colour) in (0..=u8::MAX).zip(&palette.0).filter(|&(index, _)| !glows(index)) {
        candidates[count] = Candidate { appearance: Appearance::of(colour), index };
        count += 1;
    }
    let candidates = &mut candidates[..count];
    candidates.sort_unstable_by_key(|candidate| candidate.appearance.luma);

    let mut tables = [core::array::from_fn(|index| index as u8); SHADES];
    for (row, brightness) in tables[1..].iter_mut().zip((1..FULL_BRIGHTNESS).rev()) {
        for &Candidate { index, .. } in candidates.iter() {
            let index = usize::from(index);
            row[index] = nearest(candidates, Appearance::dimmed(palette.0[index], brightness));
        }
    }
    tables
}

/// Searches outwards from the wanted brightness, until brightness alone rules out the rest.
fn nearest(by_luma: &[Candidate], wanted: Appearance) -> u8 {
    let split = by_luma.partition_point(|candidate| candidate.appearance.luma < wanted.luma);
    let (darker, lighter) = by_luma.split_at(split);
    let best = improve((u32::MAX, 0), darker.iter().rev(), wanted);
    improve(best, lighter.iter(), wanted).1
}

/// `best` is a distance and an index, so that ties go to the lowest index.
fn improve<'a>(
    mut best: (u32, u8),
    candidates: impl Iterator<Item = &'a Candidate>,
    wanted: Appearance,
) -> (u32, u8) {
    for candidate in candidates {
        if candidate.appearance.luma_distance(wanted) > best.0 {
            break;
        }
        best = best.min((candidate.appearance.distance(wanted), candidate.index));
    }
    best
}
