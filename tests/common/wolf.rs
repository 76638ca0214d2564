//! Writes small Wolfenstein 3D sets, with art of their own that a test can recognise.

use std::fs;
use std::path::Path;

const RUN_TAG: u16 = 0xbeef;
const WALL_PAGES: usize = 6;
pub const DOOR_PAGE: u8 = WALL_PAGES as u8;
const SPRITES: u8 = 58;

#[derive(Clone)]
pub struct Map {
    pub name: &'static str,
    pub width: usize,
    pub planes: [Vec<u16>; 2],
}

impl Map {
    /// `#`, `2` and `3` are walls and `?` a pushwall; `|` and `-` doors; `^>v<` starts; `b` a
    /// barrel; `g` a guard that faces east, and `G` one that faces north on the hardest skill.
    pub fn of(name: &'static str, rows: &[&str]) -> Self {
        let tiles = |symbol| match symbol {
            '#' => (1, 0),
            '2' => (2, 0),
            '3' => (3, 0),
            '?' => (1, 98),
            '|' => (90, 0),
            '-' => (91, 0),
            '^' => (107, 19),
            '>' => (107, 20),
            'v' => (107, 21),
            '<' => (107, 22),
            'b' => (107, 24),
            'g' => (106, 108),
            'G' => (107, 181),
            _ => (108, 0),
        };
        let (structure, objects) = rows.concat().chars().map(tiles).unzip();
        Self { name, width: rows[0].len(), planes: [structure, objects] }
    }
}

pub struct Set {
    /// By slot.
    pub maps: Vec<Option<Map>>,
    /// `GAMEMAPS` if so, and `MAPTEMP` if not.
    pub has_copies: bool,
}

pub fn words(words: impl IntoIterator<Item = u16>) -> Vec<u8> {
    words.into_iter().flat_map(u16::to_le_bytes).collect()
}

/// Black, blue, green and cyan, and then colours that all differ.
pub fn palette() -> Vec<u8> {
    let rest = (4..=255).flat_map(|index: u8| [index / 4, index % 4 * 21, 63 - index / 4]);
    [0, 0, 0, 0, 0, 42, 0, 42, 0, 0, 42, 42].into_iter().chain(rest).collect()
}

/// A program packed as LZEXE 0.91 does it, which holds the palette. Each kind of copy is needed to
/// get that right.
pub fn packed_program() -> Vec<u8> {
    let mut file = [b"MZ", &[0; 6][..], &[2, 0], &[0; 18], b"LZ91", &[0; 2]].concat();
    let (mut flags_at, mut used) = (32, 0);
    let mut put = |flags: &[u8], bytes: &[u8]| {
        for &flag in flags {
            file[flags_at + used / 8] |= flag << (used % 8);
            used += 1;
            if used == 16 {
                (flags_at, used) = (file.len(), 0);
                file.extend([0, 0]);
            }
        }
        file.extend(bytes);
    };
    let colours = palette();
    // The palette's tail comes first, where only a long copy reaches it.
    colours[568..].iter().chain(&[99, 0]).for_each(|&byte| put(&[1], &[byte]));
    put(&[0, 0, 1, 0], &[255]);
    put(&[0, 1], &[0, 0, 1]);
    colours[5..568].iter().for_each(|&byte| put(&[1], &[byte]));
    let back = 8192 - (201 + 568_u16);
    put(&[0, 1], &[back as u8, (back >> 8 << 3) as u8 | 7]);
    put(&[0, 1], &[back as u8, (back >> 8 << 3) as u8, 190]);
    put(&[0, 1], &[0, 0, 0]);
    file
}

impl Set {
    pub fn sample() -> Self {
        let rows = [
            "####2222.2##",
            "#....2.....#",
            "#.>..|..g..#",
            "#..b.2...b.3",
            "##-###..G..3",
            "#....?.....3",
            "#.g..#..#...",
            "######333###",
        ];
        let maps = vec![
            Some(Map::of("Sample", &rows)),
            None,
            Some(Map::of("Sixteen letters!", &["...", ".#."])),
        ];
        Self { maps, has_copies: true }
    }

    /// Writes the maps, `VSWAP` and a palette.
    pub fn write(&self, folder: &Path) {
        let (head, maps) = self.map_files();
        let name = if self.has_copies { "GAMEMAPS.WL1" } else { "MAPTEMP.WL1" };
        for (name, bytes) in
            [("MAPHEAD.WL1", head), (name, maps), ("VSWAP.WL1", vswap()), ("GAME.PAL", palette())]
        {
            fs::write(folder.join(name), bytes).unwrap();
        }
    }

    /// `MAPHEAD`, and the file of maps.
    pub fn map_files(&self) -> (Vec<u8>, Vec<u8>) {
        let (mut head, mut file) = (words([RUN_TAG]), b"TED5v1.0".to_vec());
        for map in &self.maps {
            let Some(map) = map else {
                head.extend([0xff; 4]);
                continue;
            };
            let (mut starts, mut lengths) = ([0_u32; 3], [0; 3]);
            for (index, plane) in map.planes.iter().enumerate() {
                let runs = with_runs(plane);
                let bytes = if self.has_copies { with_copies(&runs) } else { words(runs) };
                (starts[index], lengths[index]) = (file.len() as u32, bytes.len() as u16);
                file.extend(bytes);
            }
            head.extend((file.len() as u32).to_le_bytes());
            file.extend(starts.into_iter().flat_map(u32::to_le_bytes));
            file.extend(words(
                lengths
                    .into_iter()
                    .chain([map.width as u16, (map.planes[0].len() / map.width) as u16]),
            ));
            file.extend(format!("{:\0<16}", map.name).bytes());
        }
        (head, file)
    }
}

fn with_runs(plane: &[u16]) -> Vec<u16> {
    let runs = plane.chunk_by(u16::eq).flat_map(|run| run.chunks(60_000)).flat_map(|run| {
        if run.len() > 3 || run[0] == RUN_TAG {
            vec![RUN_TAG, run.len() as u16, run[0]]
        } else {
            run.to_vec()
        }
    });
    std::iter::once((2 * plane.len()) as u16).chain(runs).collect()
}

/// Takes the longest copy at each word, even one that overlaps itself, near and far by turns.
fn with_copies(plane: &[u16]) -> Vec<u8> {
    let (mut bytes, mut at, mut is_far) = (words([2 * plane.len() as u16]), 0, false);
    while at < plane.len() {
        let length = |&from: &usize| {
            plane[from..]
                .iter()
                .zip(&plane[at..])
                .take(255)
                .take_while(|(old, new)| old == new)
                .count()
        };
        let from = (at.saturating_sub(255)..at).max_by_key(length).filter(|from| length(from) > 1);
        let count = from.as_ref().map_or(1, length);
        match (from, plane[at].to_le_bytes()) {
            (Some(from), _) if is_far => {
                bytes.extend([count as u8, 0xa8, from as u8, (from >> 8) as u8]);
            }
            (Some(from), _) => bytes.extend([count as u8, 0xa7, (at - from) as u8]),
            (None, [low, mark @ (0xa7 | 0xa8)]) => bytes.extend([0, mark, low]),
            (None, word) => bytes.extend(word),
        }
        (at, is_far) = (at + count, is_far ^ from.is_some());
    }
    bytes
}

/// The colour of a texel: 16 × its page, + 8 in the lower half, + its eighth from the left.
pub fn texel(page: u8, x: u8, y: u8) -> u8 {
    16 * page + y / 32 * 8 + x / 8
}

/// Three kinds of wall, the doors, and sprites of which only the barrel's and the guard's exist.
/// Each is the colour of its number in rows 24 to 63, under a bar of colour 0 in rows 8 to 15.
pub fn vswap() -> Vec<u8> {
    let page = |page| (0..64).flat_map(|x| (0..64).map(move |y| texel(page, x, y))).collect();
    let sprite = |number: u8| {
        // The texels come straight after the columns' offsets, so the posts' offsets are negative.
        let (texels_at, posts_at) = (12_i16, 12 + 48);
        let mut chunk = words([30, 33, posts_at, posts_at, posts_at, posts_at]);
        chunk.extend([number; 40].into_iter().chain([0; 8]));
        chunk.extend(words(
            [2 * 16, texels_at + 40 - 8, 2 * 8, 2 * 64, texels_at - 24, 2 * 24, 0]
                .map(i16::cast_unsigned),
        ));
        if matches!(number, 3 | 50..=57) { chunk } else { Vec::new() }
    };
    let mut chunks: Vec<Vec<u8>> =
        (0..DOOR_PAGE + 8).map(page).chain((0..SPRITES).map(sprite)).collect();
    let first_sound = chunks.len() as u16;
    // Only sound 3, a door opening, exists. It is in two chunks.
    chunks.extend([Vec::new(), vec![200; 600], vec![200; 400], words([0, 9, 0, 9, 0, 9, 1, 1000])]);
    vswap_of(&chunks, u16::from(DOOR_PAGE) + 8, first_sound)
}

pub fn vswap_of(chunks: &[Vec<u8>], first_sprite: u16, first_sound: u16) -> Vec<u8> {
    let mut file = words([chunks.len() as u16, first_sprite, first_sound]);
    let mut offset = 6 + 6 * chunks.len();
    for chunk in chunks {
        file.extend((if chunk.is_empty() { 0 } else { offset as u32 }).to_le_bytes());
        offset += chunk.len();
    }
    file.extend(words(chunks.iter().map(|chunk| chunk.len() as u16)));
    file.extend(chunks.concat());
    file
}

/// The F-number of a pitch in a block, which is hertz × 2²⁰ ÷ 49,716 ÷ 2 to the block.
fn f_number(hertz: u16, block: u8) -> u16 {
    (f64::from(hertz) * f64::from(1 << (20 - block)) / 49_716.0).round() as u16
}

/// The writes of a song, without the length in front: a sine wave on channel 1 for two seconds.
pub fn imf_writes(hertz: u16) -> Vec<u8> {
    let [low, high] = f_number(hertz, 5).to_le_bytes();
    let writes = [(0, 0, 0), (0x24, 0x21, 0), (0x44, 0, 0), (0x64, 0xf0, 0), (0x84, 0x0f, 0)];
    let note = [(0xa1, low, 0), (0xb1, 0x34 | high, 1399), (0xb1, 0x14 | high, 500_u16)];
    let bytes = |(register, value, delay)| [register, value, delay as u8, (delay >> 8) as u8];
    writes.into_iter().chain(note).flat_map(bytes).collect()
}

/// A song's chunk, as the original has it: the length, the writes and a footer.
pub fn imf(writes: &[u8]) -> Vec<u8> {
    [&words([writes.len() as u16]), writes, &[b'f'; 86]].concat()
}

/// An effect's chunk: a sine wave of up to 1,500 Hz, for a second and a half.
pub fn adlib_effect(hertz: u16) -> Vec<u8> {
    let registers = [0, 0x21, 0x3f, 0, 0, 0xf0, 0x0f, 0x0f, 0, 0];
    // The first of these would make the modulator heard, if it were used.
    let unused = [1, 0, 0, 0, 0, 0];
    let steps = [f_number(hertz, 7) as u8; 210];
    [&words([210, 0, 50])[..], &registers, &unused, &[7], &steps, b"name\0"].concat()
}

/// The chunks of `AUDIOT`. Effect n is of 300 + 12n Hz, and song n of 200 + 20n.
pub fn audio_chunks(sounds: u16, songs: u16) -> Vec<Vec<u8>> {
    let for_speaker = (0..sounds).map(|_| [words([30, 0, 50]), vec![9; 30], vec![0]].concat());
    let effects = (0..sounds).map(|number| adlib_effect(300 + 12 * number));
    let songs = (0..songs).map(|number| imf(&imf_writes(200 + 20 * number)));
    for_speaker.chain(effects).chain((0..sounds).map(|_| Vec::new())).chain(songs).collect()
}

/// `AUDIOHED` and `AUDIOT`.
pub fn audio_files(chunks: &[Vec<u8>]) -> [Vec<u8>; 2] {
    let mut head = vec![0; 4];
    let mut file = Vec::new();
    for chunk in chunks {
        file.extend(chunk);
        head.extend((file.len() as u32).to_le_bytes());
    }
    [head, file]
}
