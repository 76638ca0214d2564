//! A tileset for Tiled with everything that a game can put in a grid level.

use mode13_palette::{Colour, Palette};

use crate::draw::{glyph, text_width};
use crate::import::assets::GameAssets;
use crate::import::assets::picture::Picture;
use crate::import::rules::AssetNames;
use crate::pack::records::TEXTURE_SIZE as SIDE;

const COLUMNS: usize = 10;
const COMPASS: [&str; 4] = ["east", "north", "west", "south"];

const GREEN: Colour = Colour::new(16, 56, 16);
const YELLOW: Colour = Colour::new(63, 56, 16);
const WHITE: Colour = Colour::new(63, 63, 63);

/// A class, and what it looks like.
type TilesetEntry = (String, Picture);

/// The text of `tiles.tsx` and the bytes of `tiles.png`, from the art and rules of a game.
/// Each kind of tile begins a row, and is in order of name.
pub(crate) fn tileset(game: &GameAssets) -> (String, Vec<u8>) {
    let groups = groups(game);
    let height = SIDE * groups.iter().map(|group| group.len().div_ceil(COLUMNS)).sum::<usize>();
    let (width, count) = (SIDE * COLUMNS, height / SIDE * COLUMNS);
    let mut text = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="{SIDE}" tileheight="{SIDE}" tilecount="{count}" columns="{COLUMNS}">
 <image source="tiles.png" width="{width}" height="{height}"/>
"#
    );
    let (mut sheet, mut id) = (Picture::clear(width, height), 0);
    for group in groups {
        for (class, picture) in group {
            text +=
                &format!(" <tile id=\"{id}\" type=\"{}\"/>\n", quick_xml::escape::escape(&class));
            sheet.draw(&picture, [id % COLUMNS, id / COLUMNS].map(|place| (place * SIDE) as i32));
            id += 1;
        }
        id = id.next_multiple_of(COLUMNS);
    }
    (text + "</tileset>\n", png(&sheet, &game.palette))
}

fn groups(game: &GameAssets) -> [Vec<TilesetEntry>; 7] {
    let picture = |path: String| game.picture(&path, &game.palette).ok().flatten();
    let [mut walls, mut pushwalls, mut doors, mut grounds] = Default::default();
    for name in game.names_in("textures").filter(|&it| it != "jamb" && !it.ends_with("_used")) {
        // Those of other sizes are for sector maps.
        let texture = picture(format!("textures/{name}.png"));
        let Some(texture) = texture.filter(|it| [it.width, it.height] == [SIDE; 2]) else {
            continue;
        };
        let add = |group: &mut Vec<TilesetEntry>, word: &str, more: &str, is_labelled: bool| {
            let mut picture = texture.clone().into_owned();
            if word == "ceiling" {
                // A frame, through which the floor on the layer below is seen.
                let is_rim = |line| !(10..SIDE - 10).contains(&line);
                picture = Picture::from_fn(SIDE, SIDE, |x, y| {
                    picture.get(x, y).filter(|_| is_rim(x) || is_rim(y))
                });
            }
            if is_labelled {
                label(&mut picture, word, &game.palette);
            }
            group.push((format!("{word} {name}{more}"), picture));
        };
        match (name, name.split('_').next().unwrap_or(name)) {
            ("door_gold", _) => add(&mut doors, "door", ", lock gold", false),
            ("door_silver", _) => add(&mut doors, "door", ", lock silver", false),
            (_, "door") => add(&mut doors, "door", "", false),
            (_, "exit") => add(&mut doors, "exit", "", true),
            (_, "switch") => add(&mut doors, "switch", "", true),
            (_, "floor") => add(&mut grounds, "floor", "", false),
            (_, "ceiling") => add(&mut grounds, "ceiling", "", true),
            _ => {
                add(&mut walls, "wall", "", false);
                add(&mut pushwalls, "pushwall", "", true);
            }
        }
    }

    let (mut things, mut monsters) = (Vec::new(), Vec::new());
    for (name, thing) in game.rules.thing_names().filter_map(|it| Some((it, game.rules.thing(it)?)))
    {
        let mut tile = Picture::blank();
        match picture(format!("sprites/{}.png", thing.art.as_deref().unwrap_or(name))) {
            Some(sheet) => {
                // In the middle, since what lies on the floor is at the foot of its frame.
                tile.draw(&sheet, [0, 0]);
                let figure = std::mem::replace(&mut tile, Picture::blank()).fitted(SIDE);
                tile.draw(&figure, [figure.width, figure.height].map(|it| (SIDE - it) as i32 / 2));
            }
            None => label(&mut tile, name, &game.palette),
        }
        if thing.is_monster() {
            // It shows the way that the monster faces, however the tile is turned.
            tile.draw(
                &arrow(0, 14, YELLOW, &game.palette),
                [SIDE as i32 - 14, SIDE as i32 / 2 - 7],
            );
        }
        if thing.is_monster() { &mut monsters } else { &mut things }
            .push((format!("thing {name}"), tile));
    }

    let marks = [("start", GREEN), ("arrow", YELLOW)].into_iter().flat_map(|(word, colour)| {
        COMPASS.iter().enumerate().map(move |(quarters, point)| {
            let mut tile = Picture::blank();
            tile.draw(&arrow(quarters, 40, colour, &game.palette), [12, 16]);
            label(&mut tile, word, &game.palette);
            (format!("{word} {point}"), tile)
        })
    });
    [marks.collect(), doors, walls, grounds, things, monsters, pushwalls]
}

/// An arrowhead with a black edge, so many quarter turns from east.
fn arrow(quarters: usize, side: usize, colour: Colour, palette: &Palette) -> Picture {
    let [fill, edge] = [colour, Colour::BLACK].map(|colour| palette.nearest(colour));
    Picture::from_fn(side, side, |x, y| {
        let last = side - 1;
        let (to_tip, aside) = [(last - x, y), (y, x), (x, y), (last - y, x)][quarters];
        let off_axis = (2 * aside).abs_diff(last);
        // How far within its sides, and within its notched back.
        let within =
            to_tip.checked_sub(off_axis)?.min((3 * last + off_axis).checked_sub(4 * to_tip)? / 2);
        Some(if within < 3 { edge } else { fill })
    })
}

/// Writes a word on black, in the middle of the top edge.
fn label(picture: &mut Picture, word: &str, palette: &Palette) {
    let [ink, paper] = [WHITE, Colour::BLACK].map(|colour| palette.nearest(colour));
    let width = text_width(word) as usize + 3;
    let (mut strip, mut left) = (Picture::from_fn(width, 10, |_, _| Some(paper)), 2);
    for glyph in word.chars().map(glyph) {
        glyph.dots().for_each(|(x, y)| strip.set(left + x, 1 + y, ink));
        left += glyph.advance();
    }
    picture.draw(&strip, [(SIDE.saturating_sub(width) / 2) as i32, 0]);
}

fn png(sheet: &Picture, palette: &Palette) -> Vec<u8> {
    let pixels = Vec::from_iter(sheet.pixels().iter().flat_map(|pixel| {
        let [red, green, blue] = palette.0[usize::from(pixel.unwrap_or(0))].to_rgb8();
        [red, green, blue, pixel.map_or(0, |_| u8::MAX)]
    }));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, sheet.width as u32, sheet.height as u32);
    encoder.set_color(png::ColorType::Rgba);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&pixels));
    written.expect("the pixels fill the picture, and memory takes any write");
    bytes
}
