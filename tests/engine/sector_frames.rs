//! What the sector renderer promises beyond its picture: any scratch and any kernels give the same
//! bytes, nothing is painted twice, and whatever passes the check can be drawn and played.

use fastrand::Rng;
use mode13::import::PackBuf;
use mode13::internals::{
    keep_portable, pack_of, scratch_bytes, sections, sector_at, shrink_scratch,
};
use mode13::{Angle, Cells, Engine, Point, Pose, Probe, Setup, Things, Vga, Work};

use crate::common::wad::{ALWAYS, Map, Sector};
use crate::common::{begin, engine, frame, freedoom, pose, random_input, setup};
use crate::scenes::{any_field_of_view, details};

/// Narrow rooms at many heights, with gratings between them and things in them. From its west end,
/// one column has more pieces and more sprites than there is scratch for.
pub fn gallery(rooms: i16) -> PackBuf {
    let (mut map, mut random) = (Map::default(), Rng::with_seed(2));
    for index in 0..rooms {
        let (x, heights) = (24 * index, [-random.i16(0..40), 100 + random.i16(0..40)]);
        let flats = ["FLOOR4_8", if index % 7 == 0 { "F_SKY1" } else { "CEIL3_5" }];
        let sector = Sector { heights, flats, light: random.i16(100..256), ..Sector::PLAIN };
        map.add_room(&[[x, 0], [x, 300], [x + 24, 300], [x + 24, 0]], sector);
        for number in [34, 2007, 15] {
            map.add_thing(number, [x + random.i16(1..24), random.i16(1..300)], ALWAYS);
        }
    }
    for side in map.sides.iter_mut().filter(|side| side.middle == "-").step_by(5) {
        (side.middle, side.offset) = ("MIDBARS3", [random.i16(..), random.i16(-64..64)]);
    }
    map.add_thing(1, [12, 150], ALWAYS);
    map.source().pack(0).unwrap()
}

pub fn anywhere(engine: &Engine, random: &mut Rng) -> Pose {
    let lines = sections(&pack_of(engine)).0.sector_map().unwrap().lines;
    loop {
        let near = lines[random.usize(..lines.len())].start;
        let [x, y] =
            [near.x, near.y].map(|part| part + Cells::from_bits(random.i32(-200_000..200_000)));
        if sector_at(engine, Point { x, y }).is_some() {
            return Pose { position: Point { x, y }, facing: Angle::from_bits(random.u16(..)) };
        }
    }
}

/// Compares full scratch and vector kernels with tiny scratch and portable code.
fn compare_with_tiny_scratch(pack: &PackBuf, count: usize, poses: usize, random: &mut Rng) {
    let [mut roomy, mut tiny] = [(); 2].map(|()| engine(pack.clone()));
    shrink_scratch(&mut tiny, count);
    keep_portable(&mut tiny, count != 2);
    for (index, detail) in details().cycle().take(poses).enumerate() {
        let (eye, field_of_view) =
            ((index > 0).then(|| anywhere(&roomy, random)), any_field_of_view(random));
        let [expected, found] = [&mut roomy, &mut tiny].map(|engine| {
            engine.set_eye(eye).unwrap();
            engine.set_detail(detail);
            engine.set_field_of_view(field_of_view);
            frame(engine)
        });
        assert!(expected == found, "room for {count}, from {eye:?} with {detail:?}");
    }
}

#[test]
fn tiny_scratch_gives_the_same_bytes() {
    let mut random = Rng::with_seed(4);
    for count in [1, 2, 7] {
        compare_with_tiny_scratch(&gallery(14), count, 24, &mut random);
    }
    // Even the usual scratch is too little for this.
    compare_with_tiny_scratch(&gallery(420), 150, 1, &mut random);
}

#[test]
#[ignore = "needs Freedoom"]
fn tiny_scratch_gives_the_same_bytes_in_every_map_of_freedoom() {
    let (source, mut random) = (freedoom("freedoom1.wad"), Rng::with_seed(5));
    for map in 0..source.map_count() {
        compare_with_tiny_scratch(&source.pack(map).unwrap(), 2 + map % 3, 12, &mut random);
    }
}

#[derive(Default)]
struct Counts {
    solid_pixels: usize,
    multiplies: usize,
}

impl Probe for Counts {
    fn count(&mut self, work: Work, times: usize) {
        match work {
            Work::SegTexel | Work::SpanTexel => self.solid_pixels += times,
            Work::Node | Work::Seg | Work::SegHit => self.multiplies += 8 * times,
            Work::SegEdge | Work::Span => self.multiplies += 5 * times,
            Work::Drawseg => self.multiplies += 16 * times,
            _ => {}
        }
    }
}

fn counts(engine: &mut Engine) -> Counts {
    let mut counts = Counts::default();
    engine.draw(&mut Vga::new(), &mut counts);
    counts
}

#[test]
fn walls_and_floors_cover_each_pixel_exactly_once() {
    let (mut engine, mut random) = (engine(gallery(40)), Rng::with_seed(6));
    for _ in 0..100 {
        let eye = anywhere(&engine, &mut random);
        engine.set_eye(Some(eye)).unwrap();
        let first = frame(&mut engine);
        assert_eq!(counts(&mut engine).solid_pixels, 320 * 200);
        // A pixel that was left out would keep something of the frame before.
        engine.set_eye(Some(anywhere(&engine, &mut random))).unwrap();
        frame(&mut engine);
        engine.set_eye(Some(eye)).unwrap();
        assert!(frame(&mut engine) == first);
    }
}

#[test]
fn what_is_behind_the_eye_or_behind_a_wall_costs_next_to_nothing() {
    let cost = |rooms: usize, degrees| {
        let mut sectors = vec![Sector::PLAIN; rooms];
        sectors[1].heights = [0, 0];
        let mut engine =
            begin(Map::row(&sectors).source().pack(0).unwrap(), setup(Things::None, 4));
        engine.set_eye(Some(pose(2.0, -2.0, degrees))).unwrap();
        counts(&mut engine).multiplies
    };
    for degrees in [0, 180] {
        assert!(cost(120, degrees) < cost(2, degrees) * 5 / 4);
    }
}

#[test]
fn the_scratch_stops_growing_with_the_map() {
    let [small, large, vast] = [4, 600, 1300].map(|rooms| scratch_bytes(&gallery(rooms).pack()));
    assert!(
        small < large && vast < large + 200 && vast < 56 << 10,
        "{small}, {large} and {vast} bytes"
    );
}

#[test]
fn a_damaged_sector_pack_is_refused_or_else_plays() {
    let mut map = Map::row(&[
        Sector::PLAIN,
        Sector { tag: 1, heights: [16, 90], special: 8, ..Sector::PLAIN },
        Sector::PLAIN,
    ]);
    (map.lines[2].special, map.lines[2].arguments[0], map.sides[2].middle) = (87, 1, "MIDBARS3");
    for (number, x) in [(3001, 400), (2035, 300), (2003, 128), (14, 380)] {
        map.add_thing(number, [x, 128], ALWAYS).angle = 180;
    }
    map.things[0].place[0] = 240;
    let (pack, mut random, mut vga) =
        (map.source().pack(0).unwrap(), Rng::with_seed(7), Vga::new());
    let (level, rules, art) = sections(&pack.pack());
    let place = |part: &[u8]| part.as_ptr().addr() - pack.as_bytes().as_ptr().addr();
    let range = |part: &[u8]| place(part)..place(part) + part.len();
    let rules = place(bytemuck::bytes_of(rules));
    let parts = [
        crate::common::PACK_HEADER..place(level.sector_map),
        range(level.sector_map),
        range(level.sector_map),
        rules..rules + 600,
        range(bytemuck::cast_slice(art.tiles)),
        range(bytemuck::cast_slice(art.animations)),
    ];
    let (mut refused, mut played) = (0, 0);
    for _ in 0..4000 {
        let (mut bytes, part) = (pack.as_bytes().to_vec(), &parts[random.usize(..parts.len())]);
        for _ in 0..random.u8(1..5) {
            bytes[random.usize(part.clone())] =
                [0, 1, 127, 128, 255, random.u8(..)][random.usize(..6)];
        }
        let Ok(damaged) = PackBuf::new(&crate::common::resealed_pack(bytes)) else {
            refused += 1;
            continue;
        };
        let pack = damaged.pack();
        let mut memory = vec![0; Engine::memory_needed(&pack)];
        let mut engine = Engine::new(pack, &mut memory, Setup::default()).unwrap();
        for _ in 0..4 {
            let input = random_input(&mut random);
            (0..30).for_each(|_| engine.tic(input, &mut ()));
            engine.draw(&mut vga, &mut ());
        }
        played += 1;
    }
    assert!(refused > 500 && played > 500, "{refused} were refused and {played} played");
}
