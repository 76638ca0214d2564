//! Writes a Wolfenstein 3D set's `VGADICT`, `VGAHEAD` and `VGAGRAPH`.

use super::wolf::words;

pub const FILES: [&str; 3] = ["VGADICT.WL1", "VGAHEAD.WL1", "VGAGRAPH.WL1"];

/// The colour of the first of each run of pictures in [`status_bar`]. The others' count up from it.
pub const WEAPONS: u8 = 100;
pub const KEYS: u8 = 110;
pub const NUMERALS: u8 = 114;
pub const FACES: u8 = 130;

pub struct Picture {
    size: [u16; 2],
    planes: Vec<u8>,
}

pub fn picture(size @ [width, height]: [u16; 2], pixel: impl Fn(u16, u16) -> u8) -> Picture {
    let mut planes = Vec::new();
    for plane in 0..4 {
        for y in 0..height {
            planes.extend((plane..width).step_by(4).map(|x| pixel(x, y)));
        }
    }
    Picture { size, planes }
}

/// A bar whose rows have the colours 40 to 79, and then its weapons, keys, numerals and faces.
pub fn status_bar() -> Vec<Picture> {
    let runs = [([48, 24], WEAPONS, 4), ([8, 16], KEYS, 14), ([24, 32], FACES, 22)];
    let plain = runs.into_iter().flat_map(|(size, first, count)| {
        (first..first + count).map(move |colour| picture(size, |_, _| colour))
    });
    [picture([320, 40], |_, y| 40 + y as u8)].into_iter().chain(plain).collect()
}

/// The files of so many `fonts`, some `pictures`, and then the `later` chunks.
///
/// The tree is a chain, so that codes have many lengths: byte `n` is `n` ones, and then a zero
/// unless it is 255. To keep the files small, each byte is first swapped with its rank by use.
pub fn files(fonts: usize, pictures: &[Picture], later: &[Vec<u8>]) -> [Vec<u8>; 3] {
    let mut chunks = vec![words(pictures.iter().flat_map(|picture| picture.size))];
    chunks.extend(vec![vec![7; 30]; fonts]);
    chunks.extend(pictures.iter().map(|picture| picture.planes.clone()).chain(later.to_vec()));
    let mut uses = [0; 256];
    chunks.iter().flatten().for_each(|&byte| uses[usize::from(byte)] += 1);
    let mut ranked = Vec::from_iter(0..256_u16);
    ranked.sort_by_key(|&byte| -uses[usize::from(byte)]);

    let node = |index: u16| {
        let one = if index == 0 { ranked[255] } else { 256 + index - 1 };
        [ranked[usize::from(254 - index)], one]
    };
    let (mut head, mut graph) = (Vec::new(), Vec::new());
    for chunk in chunks {
        head.extend(&(graph.len() as u32).to_le_bytes()[..3]);
        graph.extend((chunk.len() as u32).to_le_bytes());
        let bits = Vec::from_iter(chunk.into_iter().flat_map(|byte| {
            let rank = ranked.iter().position(|&other| other == u16::from(byte)).unwrap();
            std::iter::repeat_n(1, rank).chain((rank < 255).then_some(0))
        }));
        graph.extend(bits.chunks(8).map(|it| it.iter().rfold(0_u8, |byte, bit| byte << 1 | bit)));
    }
    head.extend(&(graph.len() as u32).to_le_bytes()[..3]);
    [words((0..255).flat_map(node)), head, graph]
}
