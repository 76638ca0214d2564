//! Brings the level, the rules and a save's state from the layouts of version 2 to those of version
//! 3, which has Doom's physics and Boom's specials. What is added is switched off.

use super::writer::{Writer, aligned};
use crate::pack::Reader;
use crate::pack::records::{Action, Deed, NOTHING};

/// The places of some arrays, in the level section, in a sector map and in the rules section.
const THINGS: usize = 5;
const SECTOR_MAP: usize = 9;
const HEADER: usize = 0;
const SECTORS: usize = 1;
const LINES: usize = 2;
const BORDERS: usize = 6;
const ACTIONS: usize = 9;
const DESTINATIONS: usize = 10;
const CONFIG: usize = 1;
const MONSTERS: usize = 4;
const MISSILES: usize = 5;

/// The bytes of some records in version 2.
const THING_BYTES: usize = 16;
const SECTOR_BYTES: usize = 24;
const LINE_BYTES: usize = 56;
const ACTION_BYTES: usize = 16;
const DESTINATION_BYTES: usize = 12;
const MONSTER_BYTES: usize = 62;
/// Where a line has the sectors of its two sides, and a sector its ceiling's tile.
const SIDES_AT: [usize; 2] = [24, 36];
const CEILING_TILE: std::ops::Range<usize> = 14..16;
/// The bytes of the parts of a state.
const SETUP_BYTES: usize = 25;
const SECTOR_STATE_BYTES: usize = 16;
const MOVER_BYTES: usize = 14;
const BODY_BYTES: usize = 28;
const PROJECTILES: usize = 64;

fn split<const N: usize>(section: &[u8]) -> Option<[Vec<u8>; N]> {
    let words = aligned(section);
    let mut reader = Reader(&bytemuck::cast_slice(&words)[..section.len()]);
    let arrays = [(); N].map(|()| reader.array::<u8>("").ok().map(Vec::from));
    arrays.iter().all(Option::is_some).then(|| arrays.map(Option::unwrap_or_default))
}

fn join(arrays: &[Vec<u8>]) -> Vec<u8> {
    arrays.iter().fold(Writer::default(), |writer, array| writer.array(array)).0
}

/// Replaces each record of `size` bytes with what `new` makes of it.
fn rewrite(array: &mut Vec<u8>, size: usize, new: impl Fn(&[u8]) -> Vec<u8>) -> Option<()> {
    array.len().is_multiple_of(size).then(|| *array = array.chunks(size).flat_map(new).collect())
}

fn word(record: &[u8], at: usize) -> u16 {
    u16::from_le_bytes([record[at], record[at + 1]])
}

fn long(record: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([0, 1, 2, 3].map(|byte| record[at + byte]))
}

pub(super) fn level(section: &[u8]) -> Option<Vec<u8>> {
    let mut level: [_; 12] = split(section)?;
    if level[SECTOR_MAP].is_empty() {
        return Some(section.into());
    }
    let mut map: [_; 13] = split(&level[SECTOR_MAP])?;
    let nothing = &NOTHING.to_le_bytes()[..];
    map[HEADER].extend([0; 4]);
    // The last two bytes were reserved, and are now an index.
    for (array, size) in [(SECTORS, SECTOR_BYTES), (LINES, LINE_BYTES)] {
        rewrite(&mut map[array], size, |old| [&old[..size - 2], nothing].concat())?;
    }
    rewrite(&mut map[ACTIONS], ACTION_BYTES, |old| {
        let (speed, offset_and_wait, flags, kinds) =
            (&old[..4], &old[4..8], &old[8..10], &old[10..14]);
        [speed, flags, &[0; 2], offset_and_wait, nothing, kinds, &[0; 2]].concat()
    })?;
    rewrite(&mut map[DESTINATIONS], DESTINATION_BYTES, |old| [old, &[u8::MAX, 0, 0, 0]].concat())?;
    level[SECTOR_MAP] = join(&[&map[..], &[Vec::new(), Vec::new(), Vec::new()]].concat());
    Some(join(&level))
}

pub(super) fn rules(section: &[u8]) -> Option<Vec<u8>> {
    let mut rules: [_; 6] = split(section)?;
    rules[CONFIG].extend([0; 12]);
    rewrite(&mut rules[MONSTERS], MONSTER_BYTES, |old| [old, &[0; 10]].concat())?;
    Some(join(&rules))
}

/// `level` and `rules` are of version 2. A grid's state has not changed. A sector map's is the last
/// part of a state: its sectors gain their ceilings' tiles, and its movers their models.
pub(super) fn state(level: &[u8], rules: &[u8], state: &[u8]) -> Option<Vec<u8>> {
    let level: [_; 12] = split(level)?;
    if level[SECTOR_MAP].is_empty() {
        return Some(state.into());
    }
    let map: [_; 13] = split(&level[SECTOR_MAP])?;
    let sectors = Vec::from_iter(map[SECTORS].chunks_exact(SECTOR_BYTES));
    let bodies = 1 + entity_count(&level[THINGS], &split(rules)?, state.get(..SETUP_BYTES)?)?;
    let from_end = |bytes: &[u8], count: usize| bytes.len().checked_sub(count);
    let tail = map[LINES].len() / LINE_BYTES + bodies * BODY_BYTES;
    let (rest, tail) = state.split_at(from_end(state, tail)?);
    let (rest, movers) = rest.split_at(from_end(rest, sectors.len() * MOVER_BYTES)?);
    let (head, states) = rest.split_at(from_end(rest, sectors.len() * SECTOR_STATE_BYTES)?);
    let states = Vec::from_iter(states.chunks(SECTOR_STATE_BYTES));

    let mut new = head.to_vec();
    for (state, sector) in states.iter().zip(&sectors) {
        new.extend([state, &sector[CEILING_TILE]].concat());
    }
    for (sector, mover) in movers.chunks(MOVER_BYTES).enumerate() {
        const CHANGES: u8 = 1 << 2;
        let model = model_of(&map, &states, sector, mover);
        let flags = mover[13] | if model.is_some() { CHANGES } else { 0 };
        new.extend([&mover[..13], &[flags], &model.unwrap_or_default()].concat());
    }
    new.extend(tail);
    Some(new)
}

/// How many entities a game has that began with `setup`.
fn entity_count(things: &[u8], rules: &[Vec<u8>; 6], setup: &[u8]) -> Option<usize> {
    const MONSTER: u8 = 3;
    const INERT: u8 = 8;
    let (choice, skill) = (setup[0], u32::from(setup[1].checked_sub(1)?));
    let mut count = if rules[MISSILES].is_empty() { 0 } else { PROJECTILES };
    for thing in things.chunks_exact(THING_BYTES) {
        let (skills, is_monster, kind) = (thing[12], thing[13] == MONSTER, usize::from(thing[14]));
        let flags = rules[MONSTERS].get((kind + 1) * MONSTER_BYTES - 1).filter(|_| is_monster);
        let is_decor = flags.is_none_or(|flags| flags & INERT != 0);
        if (choice == 2 || choice == 1 && is_decor) && skills.unbounded_shr(skill) & 1 != 0 {
            count += 1 + usize::from(is_monster);
        }
    }
    Some(count)
}

/// The tile and the special that a mover will copy as it arrives, if it is one that does. Version 2
/// looked for them only then.
fn model_of(map: &[Vec<u8>; 13], states: &[&[u8]], sector: usize, mover: &[u8]) -> Option<[u8; 4]> {
    let (goal, action, stage) = (long(mover, 0), word(mover, 8), mover[12]);
    let action = map[ACTIONS].chunks_exact(ACTION_BYTES).nth(action.into())?;
    let (flags, deed) = (u32::from(word(action, 8)), Deed(action[11]));
    let floor = |state: &[u8]| long(state, 0);
    let is_ring = deed == Deed::DONUT && goal > floor(states[sector]);
    (stage != 0 && (flags & Action::COPIES_NEIGHBOUR != 0 || is_ring)).then_some(())?;

    let borders_end = |sector: usize| long(&map[SECTORS], sector * SECTOR_BYTES + 8) as usize;
    let own = sector.checked_sub(1).map_or(0, borders_end)..borders_end(sector);
    let lines = map[BORDERS].as_chunks::<2>().0.get(own)?.iter().filter_map(|index| {
        map[LINES].chunks_exact(LINE_BYTES).nth(u16::from_le_bytes(*index).into())
    });
    let sides = lines.flat_map(|line| SIDES_AT.map(|at| usize::from(word(line, at))));
    let mut others = sides.filter(|&other| other != sector).filter_map(|other| states.get(other));
    let model = others.find(|other| floor(other) == goal)?;
    let (tile, damage, own_flags) = (&model[8..10], model[11], states[sector][12]);
    Some([tile[0], tile[1], damage, own_flags])
}
