//! `mode13::raycast`, against the engine, against plain geometry, and with wild arguments.

use fastrand::Rng;
use mode13::internals::records::{Content, Door};
use mode13::internals::{content, depths, door_gaps, entities, pack_of, sections};
use mode13::raycast::{
    Block, Flat, Lighting, Map, RaycastError, Raycaster, Side, Sprite, SpriteImage, Surface,
    Texture, View, cast,
};
use mode13::{Angle, Cells, Engine, Palette, Point, Pose, Vga};

use crate::common::{frame, operate, play, pose, wait};
use crate::scenes::{any_field_of_view, anywhere, details};

/// Doors on both axes, two kinds of wall and of floor, and things that have one frame.
const HOUSE: &str = "
[legend]
B = wall brick
- = floor floor_planks, ceiling ceiling_beams
b = thing barrel
p = thing pillar
[map]
#######BBBBB
#..p..#---bB
#.#..>+----B
#..b..#-p--B
#.#.#.#BB+BB
#......b...#
############
";

struct Cellars {
    width: usize,
    height: usize,
    cells: Vec<(Block, Surface)>,
}

impl Map for Cellars {
    fn size(&self) -> (usize, usize) {
        (self.width, self.height)
    }

    fn block(&self, column: usize, row: usize) -> Block {
        assert!(column < self.width);
        self.cells[row * self.width + column].0
    }

    fn surface(&self, column: usize, row: usize) -> Surface {
        assert!(column < self.width);
        self.cells[row * self.width + column].1
    }
}

fn map_of(engine: &Engine) -> Cellars {
    let (level, ..) = sections(&pack_of(engine));
    let (width, height) = (level.layout.width.into(), level.layout.height.into());
    let cell = |column: usize, row: usize| {
        let block = match content(engine, column as i32, row as i32) {
            Content::Wall(kind) => {
                let wall = level.walls[usize::from(kind)];
                Block::Sided { north_south: wall.north_south, east_west: wall.east_west }
            }
            Content::Door(index) => {
                let Door { texture, jamb, faces_east, .. } = level.doors[usize::from(index)];
                Block::Door {
                    texture,
                    jamb: Some(level.walls[usize::from(jamb)].north_south),
                    facing: if faces_east == 0 { Side::North } else { Side::East },
                    gap: door_gaps(engine).nth(index.into()).unwrap(),
                }
            }
            _ => Block::Empty,
        };
        let own = level.surfaces[row << level.layout.surface_shift() | column];
        let mut surface = Surface::new(own.floor, own.ceiling);
        surface.darkness = mode13::internals::light_patches(engine)[usize::from(own.light)][0];
        (block, surface)
    };
    let cells = (0..width * height).map(|index| cell(index % width, index / width)).collect();
    Cellars { width, height, cells }
}

/// Kept out of line, as is the next, so that a profiler can compare the two.
#[inline(never)]
fn draw_by_engine(engine: &mut Engine, vga: &mut Vga) {
    engine.draw(vga, &mut ());
}

#[inline(never)]
fn draw_by_raycaster(raycaster: &mut Raycaster, map: &Cellars, view: &View, vga: &mut Vga) {
    raycaster.draw(map, view, vga).unwrap();
}

#[test]
fn the_same_scene_gives_the_same_pixels_and_depths_as_the_engine() {
    let mut engine = play(&format!("light = 80{HOUSE}"));
    operate(&mut engine);
    wait(&mut engine, 25);
    assert!(door_gaps(&engine).any(|gap| gap > 0 && gap < 1));
    let (level, rules, art) = sections(&pack_of(&engine));

    let map = map_of(&engine);
    let textures =
        Vec::from_iter(art.textures.iter().map(|it| Texture::from_fn(|x, y| it.texel(x, y))));
    let flats = Vec::from_iter(art.flats.iter().map(|it| Flat::from_fn(|x, y| it[x][y])));
    let mut posts = vec![[0; SpriteImage::MAX_BYTES]; 5];
    let images = Vec::from_iter(entities(&engine).zip(&mut posts).map(|(thing, memory)| {
        let frame =
            art.frames[usize::from(art.animations[usize::from(thing.animation)].first_frame)];
        let pixel = |x, y: usize| {
            let mut posts = frame.column(x, art.posts)?;
            posts.find_map(|post| post.texels.get(y.checked_sub(post.top.into())?).copied())
        };
        (thing.pose.position, SpriteImage::from_fn(pixel, memory).unwrap())
    }));
    let sprites = Vec::from_iter(images.iter().map(|(at, image)| Sprite::new(*at, image)));
    assert_eq!(sprites.len(), 5);
    let mut lighting = Lighting::new(art.shades.unwrap());
    lighting.fade = Cells::from_num(rules.fade);
    lighting.side_darkness = rules.side_darkness;

    let mut memory = [0; Raycaster::MEMORY];
    let mut raycaster = Raycaster::new(&mut memory);
    let mut random = Rng::with_seed(13);
    for detail in details().cycle().take(64) {
        let mut view = View::new(anywhere(&engine, &mut random), &textures);
        view.flats = &flats;
        view.sprites = &sprites;
        view.floor_colour = level.layout.floor_colour;
        view.ceiling_colour = level.layout.ceiling_colour;
        view.field_of_view = any_field_of_view(&mut random);
        view.detail = detail;
        view.lighting = Some(lighting);
        engine.set_eye(Some(view.eye)).unwrap();
        engine.set_field_of_view(view.field_of_view);
        engine.set_detail(detail);

        // Plain floors have one darkness for the whole level, which here is that of every cell.
        let mut map = Cellars { cells: map.cells.clone(), ..map };
        let darkness = level.layout.flat_darkness;
        map.cells.iter_mut().for_each(|(_, it)| it.darkness = it.darkness.saturating_sub(darkness));
        view.lighting.as_mut().unwrap().darkness = darkness;

        // The engine also draws the border round a small view, so that is kept.
        let mut expected = frame(&mut engine);
        draw_by_engine(&mut engine, &mut expected);
        let mut found = expected.clone();
        let area = mode13::internals::Area::of_view(detail.view);
        for y in area.top as usize..area.bottom as usize {
            mode13::Screen::fill(&mut found, area.left as usize, y, detail.view.width(), 255);
        }
        draw_by_raycaster(&mut raycaster, &map, &view, &mut found);
        assert!(found == expected, "{:?}, {detail:?}", view.eye);

        let ours = raycaster.depths().step_by(1 + usize::from(detail.half_rays));
        assert_eq!(raycaster.depths().count(), detail.view.width());
        assert!(ours.zip(depths(&engine)).all(|(a, b)| a.dist(b.to_num()) <= Cells::DELTA));
    }
}

#[test]
fn a_hit_is_where_plain_geometry_puts_it() {
    let map = map_of(&play(HOUSE));
    let slant = 30_f64.to_radians();
    for (ray, cell, side, distance, texture_x) in [
        (pose(1.25, 1.5, 90), (1, 0), Side::South, 0.5, 0.25),
        (pose(1.25, 5.5, -90), (1, 6), Side::North, 0.5, 0.75),
        (pose(3.5, 2.25, 180), (2, 2), Side::East, 0.5, 0.75),
        (pose(5.5, 2.25, 0), (6, 2), Side::West, 1.0, 0.25),
        (pose(4.0, 2.5, 30), (6, 1), Side::West, 2.0 / slant.cos(), 1.5 - 2.0 * slant.tan()),
    ] {
        let hit = cast(&map, ray).unwrap().unwrap();
        assert_eq!(((hit.column, hit.row), hit.side), (cell, side));
        assert!((hit.distance.to_num::<f64>() - distance).abs() < 1e-3, "{hit:?}");
        assert!((hit.texture_x.to_num::<f64>() - texture_x).abs() < 1e-3, "{hit:?}");
    }
}

#[test]
fn unlit_art_keeps_its_colours_and_missing_art_is_named() {
    let cells = vec![(Block::Empty, Surface::new(0, 1)); 9];
    let mut map = Cellars { width: 3, height: 3, cells };
    let textures = [Texture::from_fn(|_, _| 30)];
    let flats = [40, 50].map(|colour| Flat::from_fn(|_, _| colour));
    let mut view = View::new(pose(0.5, 1.5, 0), &textures);
    let mut memory = [0; Raycaster::MEMORY];
    let mut raycaster = Raycaster::new(&mut memory);
    let mut draw = |map: &Cellars, view: &View| {
        let mut vga = Vga::new();
        raycaster.draw(map, view, &mut vga).map(|()| [0, 100, 199].map(|y| vga.memory()[y][160]))
    };
    assert_eq!(draw(&map, &view), Ok([view.ceiling_colour, 30, view.floor_colour]));
    view.flats = &flats;
    assert_eq!(draw(&map, &view), Ok([50, 30, 40]));
    view.flats = &flats[..1];
    assert_eq!(draw(&map, &view), Err(RaycastError::NoFlat(1)));
    view.flats = &[];
    map.cells[5].0 = Block::Wall(1);
    assert_eq!(draw(&map, &view), Err(RaycastError::NoTexture(1)));
    view.eye = pose(-0.001, 1.5, 0);
    assert_eq!(draw(&map, &view), Err(RaycastError::OffTheMap));
    map.width = 257;
    assert_eq!(draw(&map, &view), Err(RaycastError::MapSize));
}

/// Mostly within `0..limit`, often on a cell's edge, and now and then anything.
fn wild(random: &mut Rng, limit: usize) -> Cells {
    let within = random.i32(0..(limit.max(1) as i32) << 16);
    Cells::from_bits(match random.u8(..20) {
        0 => random.i32(..),
        1 => [i32::MIN, i32::MAX, -1][random.usize(..3)],
        2..5 => within & !0xffff,
        5..8 => within | 0xffff,
        _ => within,
    })
}

#[test]
fn wild_arguments_give_errors_and_no_panic() {
    let random = &mut Rng::with_seed(1992);
    let textures = [Texture::from_fn(|x, _| x as u8), Texture::from_fn(|_, y| y as u8)];
    let flats = [Flat::from_fn(|x, _| x as u8), Flat::from_fn(|_, y| y as u8)];
    let shades = Palette::DEFAULT.shade_tables(None);
    let mut memory = [0xa5; Raycaster::MEMORY];
    let mut raycaster = Raycaster::new(&mut memory);
    let mut drawn = 0;
    for detail in details().cycle().take(320) {
        let [width, height] =
            [(); 2].map(|()| [0, 1, 2, 5, 9, 9, 30, 256, 256, 257][random.usize(..10)]);
        let rarity = [4, 20, 5000][random.usize(..3)];
        let indexes = if random.u8(..8) == 0 { 255 } else { 2 };
        let cell = |_| {
            let texture = random.u16(..indexes);
            let block = match random.u32(..rarity) {
                0 => Block::Wall(texture),
                1 => {
                    let facing = if random.bool() { Side::South } else { Side::West };
                    Block::Door { texture, jamb: Some(1), facing, gap: wild(random, 1) }
                }
                _ => Block::Empty,
            };
            let mut surface = Surface::new(texture as u8, 0);
            surface.darkness = random.u8(..);
            (block, surface)
        };
        let map = Cellars { width, height, cells: (0..width * height).map(cell).collect() };
        let point = |random: &mut Rng| Point { x: wild(random, width), y: wild(random, height) };

        let pixels = Vec::from_iter((0..random.usize(..200)).map(|_| random.u8(..3)));
        let mut posts = vec![0; random.usize(..2 * SpriteImage::MAX_BYTES)];
        let image = SpriteImage::new(&pixels, random.usize(..3), 0, &mut posts);
        let sprites = Vec::from_iter(
            image.iter().cycle().take(90).map(|image| Sprite::new(point(random), image)),
        );
        let mask = if random.bool() { 0xe000 } else { 0xffff };
        let eye = Pose { position: point(random), facing: Angle::from_bits(random.u16(..) & mask) };
        let mut view = View::new(eye, &textures[..random.usize(..20).min(2)]);
        view.flats = &flats[..random.usize(..6).min(2)];
        view.sprites = &sprites;
        let mut lighting = Lighting::new(&shades);
        lighting.darkness = random.u8(..);
        lighting.side_darkness = random.u8(..);
        lighting.fade = wild(random, 300);
        view.lighting = random.bool().then_some(lighting);
        view.field_of_view = any_field_of_view(random);
        view.square_pixels = random.bool();
        view.detail = detail;

        let result = raycaster.draw(&map, &view, &mut Vga::new());
        drawn += usize::from(result.is_ok());
        match cast(&map, eye) {
            Ok(Some(hit)) => assert_ne!(map.block(hit.column, hit.row), Block::Empty),
            Ok(None) => {}
            Err(error) => assert_eq!(result, Err(error)),
        }
    }
    assert!((80..240).contains(&drawn), "{drawn} were drawn");
}
