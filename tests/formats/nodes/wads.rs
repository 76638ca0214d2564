//! WADs as plain lists of lumps, read and written with none of the code under test.

use std::fs;
use std::path::Path;

use mode13::internals::records::{Line, NOTHING};

use super::maps::SECTORS;
use super::{Spot, line, spot};
use crate::commands::run;
use crate::common::installed;

pub type Lump = (String, Vec<u8>);

/// What a node builder makes.
pub const BUILT: [&str; 5] = ["SEGS", "SSECTORS", "NODES", "REJECT", "BLOCKMAP"];

pub fn lump(name: &str, bytes: impl Into<Vec<u8>>) -> Lump {
    (name.into(), bytes.into())
}

pub fn read(path: &Path) -> Vec<Lump> {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let number = |at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    let entry = |at: usize| {
        let name = String::from_utf8_lossy(&bytes[at + 8..at + 16]);
        lump(name.trim_end_matches('\0'), &bytes[number(at)..][..number(at + 4)])
    };
    (0..number(4)).map(|index| entry(number(8) + 16 * index)).collect()
}

pub fn freedoom(file: &str) -> Vec<Lump> {
    read(&installed(file))
}

pub fn pwad(lumps: &[Lump]) -> Vec<u8> {
    let number = |value: usize| (value as u32).to_le_bytes();
    let (mut directory, mut start) = (Vec::new(), 12 + 16 * lumps.len());
    for (name, bytes) in lumps {
        directory.extend([number(start), number(bytes.len())].concat());
        directory.extend(format!("{name:\0<8}").bytes());
        start += bytes.len();
    }
    let contents = lumps.iter().flat_map(|(_, bytes)| bytes.clone()).collect();
    [b"PWAD".into(), number(lumps.len()).into(), number(12).into(), directory, contents].concat()
}

/// What `mode13 nodes` makes of `file`: the lumps if it succeeds, its output, and its messages.
pub fn attempt(file: &[u8]) -> (Option<Vec<Lump>>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.wad"), file).unwrap();
    let (status, output, messages) = run(folder.path(), "nodes in.wad -o out.wad");
    let files = folder.path().read_dir().unwrap().count();
    assert!(matches!((status, files), (0, 2) | (1, 1)), "{status}, {files} files: {messages}");
    ((status == 0).then(|| read(&folder.path().join("out.wad"))), output, messages)
}

pub fn rebuilt(lumps: &[Lump]) -> Vec<Lump> {
    let (lumps, _, messages) = attempt(&pwad(lumps));
    assert_eq!(messages, "");
    lumps.unwrap()
}

/// The marker and the ten lumps of each map.
pub fn maps_in(lumps: &[Lump]) -> impl Iterator<Item = &[Lump]> {
    lumps.windows(11).filter(|map| map[1].0 == "THINGS")
}

pub fn bytes_of<'a>(map: &'a mut [Lump], name: &str) -> &'a mut Vec<u8> {
    &mut map.iter_mut().find(|lump| lump.0 == name).unwrap().1
}

/// A lump's records, each of `N` 16-bit words.
pub fn records<const N: usize>(map: &[Lump], name: &str) -> Vec<[u16; N]> {
    let (_, bytes) = map.iter().find(|lump| lump.0 == name).unwrap();
    let words: Vec<_> = bytes.as_chunks().0.iter().map(|&two| u16::from_le_bytes(two)).collect();
    words.as_chunks().0.into()
}

/// A WAD's y runs north.
pub fn spot_of([x, y]: [u16; 2]) -> Spot {
    [f64::from(x.cast_signed()), -f64::from(y.cast_signed())]
}

pub fn lines_of(map: &[Lump]) -> Vec<Line> {
    let (vertices, sides) = (records(map, "VERTEXES"), records::<15>(map, "SIDEDEFS"));
    let vertex = |index: u16| spot_of(vertices[usize::from(index)]);
    let sector = |side: u16| sides.get(usize::from(side)).map_or(NOTHING, |side| side[14]);
    let read = |[start, end, _, _, _, front, back]: [u16; 7]| {
        line(vertex(start), vertex(end), [front, back].map(sector))
    };
    records(map, "LINEDEFS").into_iter().map(read).collect()
}

/// A map of `lines` as an editor saves it, with no nodes. Side n faces sector n.
pub fn map_of(name: &str, lines: &[Line], is_hexen: bool) -> Vec<Lump> {
    let bytes = |words: Vec<u16>| words.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let ends = lines.iter().flat_map(|line| [line.start, line.end].map(spot));
    let vertices =
        ends.flat_map(|[x, y]| [x, -y].map(|part| (part.round() as i16).cast_unsigned()));
    let records = (0..).zip(lines).flat_map(|(index, line)| {
        let unused = vec![0; if is_hexen { 4 } else { 3 }];
        [vec![2 * index, 2 * index + 1], unused, line.sides.map(|side| side.sector).into()].concat()
    });
    let sides = (0..SECTORS).flat_map(|sector| [0; 14].into_iter().chain([sector]));
    let mut map = vec![
        lump(name, []),
        lump("THINGS", []),
        lump("LINEDEFS", bytes(records.collect())),
        lump("SIDEDEFS", bytes(sides.collect())),
        lump("VERTEXES", bytes(vertices.collect())),
        lump("SECTORS", [0; 26 * SECTORS as usize]),
    ];
    map.extend(is_hexen.then(|| lump("BEHAVIOR", *b"ACS\0")));
    map
}
