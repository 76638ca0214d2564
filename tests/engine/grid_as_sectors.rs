//! A grid level looks the same when it is converted to sectors, and drawn by the other renderer.

use std::fmt::Write;
use std::ops::Range;

use fastrand::Rng;
use mode13::import::PackBuf;
use mode13::internals::records::Content;
use mode13::internals::{content, entities, pack_of, sections};
use mode13::{Angle, Engine, HEIGHT, Pose, WIDTH};

use crate::common::wad::{Map, Sector};
use crate::common::{engine, frame, level};
use crate::scenes::{YARD, any_field_of_view, anywhere, crowd, open_cell, within};
use crate::towns::{our_pack, our_text};

const AT_LEAST: f64 = 98.0;
const CELL: i16 = 64;
/// The least depth of a sprite in a sector map, and on a grid, in cells.
const NEAREST_SPRITES: Range<f64> = 0.0625..0.2;

/// A lit level with shade tables that change nothing.
fn unshaded(pack: &PackBuf) -> PackBuf {
    let (shades, mut bytes) = (sections(&pack.pack()).2.shades.unwrap(), pack.as_bytes().to_vec());
    let start = shades.as_ptr().addr() - pack.as_bytes().as_ptr().addr();
    for (index, byte) in bytes[start..][..size_of_val(shades)].iter_mut().enumerate() {
        *byte = index as u8;
    }
    PackBuf::new(&crate::common::resealed_pack(bytes)).unwrap()
}

/// The UDMF text of a grid that has no doors, with a sector for each open cell.
fn converted(grid: &Engine<'static>) -> String {
    let (level, _, _) = sections(&pack_of(grid));
    let name = |kind: &str, index: u16| {
        let mut names = level.art_names.lines().filter_map(|line| line.strip_prefix(kind));
        names.nth(index.into()).unwrap()
    };
    let wall_at = |x: i16, y: i16| match content(grid, x.into(), y.into()) {
        Content::Wall(kind) => Some(level.walls[usize::from(kind)]),
        _ => None,
    };

    let (mut map, layout) = (Map::default(), level.layout);
    let cells =
        (0..layout.height as i16).flat_map(|y| (0..layout.width as i16).map(move |x| (x, y)));
    for (x, y) in cells.filter(|&(x, y)| wall_at(x, y).is_none()) {
        let surface = level.surfaces[((y as usize) << layout.surface_shift()) + x as usize];
        let flats = [surface.floor, surface.ceiling].map(|flat| name("f ", flat.into()));
        // Clockwise from the north-west, so its sides are the north, east, south and west ones.
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        let first_side = map.sides.len();
        map.add_room(
            &corners.map(|(x, y)| [x * CELL, -y * CELL]),
            Sector { heights: [0, CELL], flats, ..Sector::PLAIN },
        );
        for (side, (east, south)) in
            map.sides[first_side..].iter_mut().zip([(0, -1), (1, 0), (0, 1), (-1, 0)])
        {
            let texture = wall_at(x + east, y + south)
                .map(|wall| if east == 0 { wall.north_south } else { wall.east_west });
            side.middle = texture.map_or("-", |texture| name("t ", texture));
        }
    }
    map.sides.iter_mut().for_each(|side| (side.upper, side.lower) = ("-", "-"));

    // The eye's height, the field of view and the aspect are by default those of a grid.
    let mut text = our_text(&map) + "shading = false;\n";
    for thing in level.things {
        let [x, y] = [thing.position.x, -thing.position.y].map(|part| part * i32::from(CELL));
        let angle = f64::from(thing.facing.to_bits()) * 360.0 / 65_536.0;
        let name = name("l ", thing.animation).split(['/', ' ']).nth(1).unwrap();
        writeln!(text, "thing {{ x = {x}; y = {y}; angle = {angle}; name = {name:?}; }}").unwrap();
    }
    text
}

/// Whether a sprite is at a depth where only a sector map draws it, and near enough to be in view.
fn is_within_a_thing(grid: &Engine, Pose { position, facing }: Pose) -> bool {
    let [cos, sin] = [facing.cos(), facing.sin()].map(|part| part.to_num::<f64>());
    entities(grid).map(|thing| thing.pose.position).any(|place| {
        let [east, north] =
            [place.x - position.x, position.y - place.y].map(|it| it.to_num::<f64>());
        NEAREST_SPRITES.contains(&(east * cos + north * sin)) && east.hypot(north) < 0.8
    })
}

/// Compares `count` views of a level's text. Every one must be alike enough.
fn compare(name: &str, text: &str, count: usize, choose: impl Fn(&Engine, &mut Rng) -> Pose) {
    let mut grid = engine(unshaded(&level(text)));
    let mut sectors = engine(our_pack(&converted(&grid)));
    let (mut shares, mut random) = (Vec::new(), Rng::with_seed(13));
    for _ in 0..count {
        let mut eyes = std::iter::repeat_with(|| choose(&grid, &mut random));
        let eye = eyes.find(|&eye| !is_within_a_thing(&grid, eye)).unwrap();
        let field_of_view = any_field_of_view(&mut random);
        let [one, other] = [&mut grid, &mut sectors].map(|engine| {
            engine.set_field_of_view(field_of_view);
            engine.set_eye(Some(eye)).unwrap();
            frame(engine)
        });
        let pixels = one.memory().as_flattened().iter().zip(other.memory().as_flattened());
        let same = pixels.filter(|(one, other)| one == other).count();
        shares.push((100.0 * same as f64 / (WIDTH * HEIGHT) as f64, eye));
    }
    let mean = shares.iter().map(|(share, _)| share).sum::<f64>() / count as f64;
    let (least, eye) = shares.iter().min_by(|one, other| one.0.total_cmp(&other.0)).unwrap();
    let below = shares.iter().filter(|(share, _)| *share < AT_LEAST).count();
    println!("{name}: {count} poses, mean {mean:.4}%, worst {least:.3}%");
    assert!(below == 0, "{below} views differ; only {least:.3}% is the same at {eye:?}");
}

/// A grid's door is mirrored on one face, as no sector's wall can be.
fn yard() -> String {
    YARD.replace('+', ".")
}

#[test]
fn anywhere_in_a_yard() {
    compare("yard", &yard(), 1000, anywhere);
}

#[test]
fn along_the_axes_and_diagonals_from_the_middles_of_cells() {
    compare("axes", &yard(), 300, |grid, random| Pose {
        position: within(open_cell(grid, random), 32_768, 32_768),
        facing: Angle::from_degrees(45 * random.i32(0..8)),
    });
}

#[test]
fn in_a_crowd() {
    compare("crowd", &crowd(), 200, anywhere);
}
