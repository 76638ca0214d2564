//! Levels and views that are hard on a renderer.

use fastrand::Rng;
use mode13::internals::records::Content;
use mode13::internals::{content, pack_of, sections};
use mode13::{Angle, Cells, Detail, Engine, FieldOfView, Point, Pose, ViewSize};

/// Doors and pushwalls on both axes, walls that touch at corners, things, lamps, and open borders.
pub const YARD: &str = "
light = 45
[legend]
B = wall brick
K = wall bookshelf
- = floor floor_planks, ceiling ceiling_beams, light 70
: = floor #406080, ceiling #202020
w = thing watchman, facing north
h = thing hound, facing 200
f = thing brazier
b = thing barrel
p = thing pillar
[map]
####BBBB.BBB####
#......B.B--w-K#
#.#.*..+.+--*-K#
#..#...B.B-b--K#
#.#.#..BBBK+KKK#
...#..w.......f.
#...f...?...h..#
#.p..>.....#+#..
#....b..*..#:#.#
#.?.....p..#:+.#
#.....h....###.#
#######..#######
";

/// The largest map: a hall with a few pillars, lamps and guards.
pub fn largest() -> String {
    let cell = |x: usize, y: usize| match (x, y) {
        (0 | 255, _) | (_, 0 | 255) => '#',
        _ if x % 37 == 20 && y % 41 == 20 => '#',
        _ if x % 50 == 3 && y % 50 == 2 => '*',
        _ if x % 49 == 6 && y % 49 == 7 => 'w',
        _ => '.',
    };
    let rows: Vec<String> = (0..256).map(|y| (0..256).map(|x| cell(x, y)).collect()).collect();
    format!("fade = 0.2\n[legend]\nw = thing watchman\n[map]\n{}", rows.join("\n"))
}

/// A room so full of things that no queue holds them all.
pub fn crowd() -> String {
    let row = |y: usize| format!("#{}#\n", ["wbp*", "p*wb", "b.pw"][y % 3].repeat(5));
    let wall = "#".repeat(22);
    let legend = "[legend]\nw = thing watchman\nb = thing bones\np = thing plant";
    format!("{legend}\n[map]\n{wall}\n{}{wall}", String::from_iter((0..20).map(row)))
}

pub fn is_open(engine: &Engine, column: i32, row: i32) -> bool {
    !matches!(content(engine, column, row), Content::Wall(_) | Content::Sliding(_))
}

/// A cell that is not a wall.
pub fn open_cell(engine: &Engine, random: &mut Rng) -> (i32, i32) {
    let layout = sections(&pack_of(engine)).0.layout;
    let cells = std::iter::repeat_with(|| {
        (random.i32(0..layout.width.into()), random.i32(0..layout.height.into()))
    });
    cells.take(100_000).find(|&(column, row)| is_open(engine, column, row)).unwrap()
}

/// The point so many 65,536ths east and south of a cell's corner.
pub fn within((column, row): (i32, i32), east: i32, south: i32) -> Point {
    Point { x: Cells::from_bits((column << 16) + east), y: Cells::from_bits((row << 16) + south) }
}

pub fn anywhere(engine: &Engine, random: &mut Rng) -> Pose {
    let position = within(open_cell(engine, random), random.i32(0..65_536), random.i32(0..65_536));
    Pose { position, facing: Angle::from_bits(random.u16(..)) }
}

pub fn any_field_of_view(random: &mut Rng) -> FieldOfView {
    let degrees = [45, 60, 60, 72, 90, 100][random.usize(..6)];
    FieldOfView::from_degrees(Cells::from_num(degrees)).unwrap()
}

/// Every way to draw: four sizes of view, each with and without each saving.
pub fn details() -> impl Iterator<Item = Detail> + Clone {
    let sizes = [(320, 200), (304, 152), (208, 100), (64, 32)];
    (0..16).map(move |index| {
        let mut detail = Detail::default();
        detail.view = ViewSize::new(sizes[index / 4].0, sizes[index / 4].1).unwrap();
        (detail.half_rays, detail.flat_floors) = (index & 1 != 0, index & 2 != 0);
        detail
    })
}
