//! Sources of any size. Each job writes one in a folder, and gives the path to open.

use std::path::{Path, PathBuf};
use std::{fs, io};

use fastrand::Rng;
use mode13::import::Recorder;
use mode13::{Setup, TICS_PER_SECOND};

use crate::common::wad::{self, ALWAYS, Map, Sector};
use crate::common::{self, random_input};

type Job = fn(&Path, usize) -> io::Result<PathBuf>;

/// Each with its name and its usual size.
pub const ALL: [(&str, &str, Job); 8] = [
    ("A grid level", "64×64, 256 lamps, 128 monsters", grid),
    ("A game folder", "10 such levels, 100 textures", game),
    ("A picture", "1,024×1,024 of noise", picture),
    ("A UDMF map", "2,112 lines, 100 textures", udmf),
    ("A WAD's map", "2,112 lines", wad_map),
    ("A WAD", "10 such maps", wad_maps),
    ("10 frames of a crowd", "3,280 lines, 3,200 monsters", crowd),
    ("A demo", "10 minutes", demo),
];

fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) -> io::Result<PathBuf> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    fs::write(&path, bytes).map(|()| path)
}

/// The side of a square with `scale` times the area.
fn side(usual: usize, scale: usize) -> usize {
    (usual * usual * scale).isqrt()
}

/// Rooms of 8×8 cells, with doors between them. A chamber at the start has none.
fn grid_text(scale: usize, texture: &str) -> String {
    const ROOM: [&[u8; 8]; 8] = [
        b"####+###",
        b"#.......",
        b"#.*...*.",
        b"#..w....",
        b"+.......",
        b"#....w..",
        b"#.*...*.",
        b"#.......",
    ];
    let side = side(64, scale);
    let row =
        |y: usize| String::from_iter((0..side).map(|x| char::from(ROOM[y % 8][x % 8]))) + "\n";
    let rows = String::from_iter((0..side).map(row));
    format!("[legend]\n# = wall {texture}\nw = thing watchman, patrol\n[map]\n#>.#\n{rows}")
}

fn grid(folder: &Path, scale: usize) -> io::Result<PathBuf> {
    write(folder, "a.lvl", grid_text(scale, "stone"))
}

/// Noise has the most colours that a picture can.
fn write_noise(folder: &Path, number: usize, side: usize) -> io::Result<()> {
    let (mut bytes, mut pixels) = (Vec::new(), vec![0; 3 * side * side]);
    Rng::with_seed(number as u64).fill(&mut pixels);
    let mut encoder = png::Encoder::new(&mut bytes, side as u32, side as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header()?.write_image_data(&pixels)?;
    write(folder, &format!("textures/t{number}.png"), bytes).map(drop)
}

fn game(folder: &Path, scale: usize) -> io::Result<PathBuf> {
    (0..100 * scale).try_for_each(|number| write_noise(folder, number, 64))?;
    for number in 0..10 * scale {
        write(folder, &format!("levels/{number}.lvl"), grid_text(1, &format!("t{number}")))?;
    }
    write(folder, "game.toml", "")
}

/// It is a sector map's texture, since those keep the most of their size.
fn picture(folder: &Path, scale: usize) -> io::Result<PathBuf> {
    write_noise(folder, 0, side(1024, scale))?;
    write(folder, "levels/a.udmf", udmf_text(&rooms(2), 1))?;
    write(folder, "game.toml", "")
}

/// A square of rooms whose corners are all a little out of line, with a thing in each.
fn rooms(side: usize) -> Map {
    let corner = |x: usize, y: usize| {
        let mut random = Rng::with_seed((x << 16 | y) as u64);
        [x, y].map(|along| 128 * along as i16 + random.i16(-24..24))
    };
    let mut map = Map::default();
    for (x, y) in (0..side * side).map(|room| (room % side, room / side)) {
        let corners = [corner(x, y), corner(x, y + 1), corner(x + 1, y + 1), corner(x + 1, y)];
        map.add_room(&corners, Sector { heights: [(x % 3 * 8) as i16, 128], ..Sector::PLAIN });
        map.add_thing(3001, corners[0].map(|along| along + 64), ALWAYS);
    }
    map
}

fn udmf_text(map: &Map, textures: usize) -> String {
    let vertices = map.vertices.iter().map(|[x, y]| format!("vertex {{ x = {x}; y = {y}; }}\n"));
    let lines = map.lines.iter().map(|line| {
        let [v1, v2] = line.ends;
        let [front, back] =
            line.sides.map(|side| if side == wad::NO_SIDE { -1 } else { i32::from(side) });
        format!("linedef {{ v1 = {v1}; v2 = {v2}; sidefront = {front}; sideback = {back}; }}\n")
    });
    let sides = map.sides.iter().enumerate().map(|(index, side)| {
        format!(
            "sidedef {{ sector = {}; texturebottom = \"t{}\"; }}\n",
            side.sector,
            index % textures
        )
    });
    let sectors = map.sectors.iter().map(|sector| {
        format!("sector {{ heightfloor = {}; heightceiling = 128; }}\n", sector.heights[0])
    });
    let things = map.things.iter().map(|&wad::Thing { place: [x, y], .. }| {
        format!("thing {{ x = {x}; y = {y}; name = \"hound\"; }}\n")
    });
    let blocks = vertices.chain(lines).chain(sides).chain(sectors).chain(things);
    format!("namespace = \"mode13\";\n{}", String::from_iter(blocks))
}

fn udmf(folder: &Path, scale: usize) -> io::Result<PathBuf> {
    (0..100 * scale).try_for_each(|number| write_noise(folder, number, 8))?;
    write(folder, "levels/a.udmf", udmf_text(&rooms(side(32, scale)), 100 * scale))?;
    write(folder, "game.toml", "")
}

fn wad_map(folder: &Path, scale: usize) -> io::Result<PathBuf> {
    write(folder, "a.wad", wad::file("IWAD", &rooms(side(32, scale)).doom("MAP01")))
}

fn wad_maps(folder: &Path, scale: usize) -> io::Result<PathBuf> {
    let map = rooms(32);
    let lumps = (1..=10 * scale).flat_map(|number| map.doom(&format!("MAP{number:02}")));
    write(folder, "a.wad", wad::file("IWAD", &Vec::from_iter(lumps)))
}

/// The name of a source that is to be drawn.
pub const VIEW: &str = "view.wad";

/// From a corner, the player sees across all the rooms, and every monster.
fn crowd(folder: &Path, scale: usize) -> io::Result<PathBuf> {
    let mut map = rooms(side(40, scale));
    for place in Vec::from_iter(map.things.iter().map(|thing| thing.place)) {
        map.add_thing(3001, place.map(|along| along + 20), ALWAYS);
    }
    map.add_thing(1, [40, 40], ALWAYS).angle = 45;
    write(folder, VIEW, wad::file("IWAD", &map.doom("MAP01")))
}

/// The input changes at every tic. The player is walled in, and so outlives it.
fn demo(folder: &Path, scale: usize) -> io::Result<PathBuf> {
    let mut engine = common::begin(common::level(&grid_text(1, "stone")), Setup::default());
    let (mut recorder, mut random) = (Recorder::begin(&engine, 0), Rng::with_seed(1));
    for _ in 0..600 * TICS_PER_SECOND as usize * scale {
        let input = random_input(&mut random);
        recorder.push(input);
        engine.tic(input, &mut ());
    }
    write(folder, "a.demo", recorder.finish(&engine))
}
