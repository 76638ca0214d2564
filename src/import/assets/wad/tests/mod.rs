//! Small WADs, whose pictures are drawn as text: a letter is the colour of its code, and `.` a hole.

mod animations;
mod damage;
mod tiles;

use std::path::Path;

use super::WadArt;
use crate::import::assets::GameAssets;
use crate::import::assets::picture::Picture;
use crate::import::assets::resolver::AssetResolver;
use crate::import::files::wad::Wad;

type Lump = (&'static str, Vec<u8>);
/// A name, a size, and for each patch its column, its row and its number.
type Definition<'a> = (&'a str, [i16; 2], &'a [[i16; 3]]);

fn file(lumps: &[Lump]) -> Vec<u8> {
    let (mut body, mut directory) = (Vec::<u8>::new(), Vec::new());
    for (name, bytes) in lumps {
        directory.extend([longs(&[12 + body.len(), bytes.len()]), padded(name, 8)].concat());
        body.extend(bytes);
    }
    [b"PWAD".into(), longs(&[lumps.len(), 12 + body.len()]), body, directory].concat()
}

fn art(wads: &[&[Lump]]) -> WadArt {
    let open = |lumps: &&[Lump]| Wad::from_bytes(Path::new("test.wad"), file(lumps)).unwrap();
    WadArt::new(&Vec::from_iter(wads.iter().map(open)), &mut Vec::new())
}

fn with_artist<T>(art: &WadArt, work: impl FnOnce(&AssetResolver) -> T) -> T {
    work(&AssetResolver::of_wads(&GameAssets::plain().unwrap(), art))
}

fn padded(name: &str, length: usize) -> Vec<u8> {
    format!("{name:\0<length$}").into()
}

fn shorts(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn longs(numbers: &[usize]) -> Vec<u8> {
    numbers.iter().flat_map(|&number| (number as u32).to_le_bytes()).collect()
}

/// Greys, from white down to black at index 255.
fn palette() -> Lump {
    ("PLAYPAL", (0..=255).rev().flat_map(|level| [level; 3]).collect())
}

fn marker(name: &'static str) -> Lump {
    (name, Vec::new())
}

fn flat(name: &'static str, colour: u8) -> Lump {
    (name, vec![colour; 4096])
}

/// Each column is a list of posts: a top row, and texels.
fn patch_of_posts(height: i16, origin: [i16; 2], columns: &[Vec<(u8, Vec<u8>)>]) -> Vec<u8> {
    let (mut starts, mut posts) = (Vec::new(), Vec::new());
    for column in columns {
        starts.push(8 + 4 * columns.len() + posts.len());
        for (top, texels) in column {
            posts.extend([&[*top, texels.len() as u8, 0], &texels[..], &[0]].concat());
        }
        posts.push(255);
    }
    [shorts(&[columns.len() as i16, height]), shorts(&origin), longs(&starts), posts].concat()
}

/// Spaces part the rows of `text`.
fn patch(name: &'static str, origin: [i16; 2], text: &str) -> Lump {
    let rows = Vec::from_iter(text.split(' ').map(str::as_bytes));
    let column = |x: usize| {
        let texels = (0..).zip(&rows).filter(|(_, row)| row[x] != b'.');
        texels.map(|(y, row)| (y, vec![row[x]])).collect()
    };
    let columns = Vec::from_iter((0..rows[0].len()).map(column));
    (name, patch_of_posts(rows.len() as i16, origin, &columns))
}

fn patch_names(names: &[&str]) -> Lump {
    let listed = names.iter().flat_map(|name| padded(name, 8));
    ("PNAMES", longs(&[names.len()]).into_iter().chain(listed).collect())
}

fn textures(definitions: &[Definition]) -> Lump {
    let (mut starts, mut body) = (vec![definitions.len()], Vec::new());
    for (name, [width, height], patches) in definitions {
        starts.push(4 + 4 * definitions.len() + body.len());
        body.extend(padded(name, 12));
        body.extend(shorts(&[*width, *height, 0, 0, patches.len() as i16]));
        body.extend(patches.iter().flat_map(|&[x, y, number]| shorts(&[x, y, number, 1, 0])));
    }
    ("TEXTURE1", [longs(&starts), body].concat())
}

fn sound(name: &'static str, rate_hz: i16, samples: &[u8]) -> Lump {
    let head = [shorts(&[3, rate_hz]), longs(&[samples.len() + 32])].concat();
    (name, [&head[..], &[1; 16], samples, &[2; 16]].concat())
}

fn text(picture: &Picture) -> String {
    let row =
        |row: &[Option<u8>]| String::from_iter(row.iter().map(|it| it.map_or('.', char::from)));
    Vec::from_iter(picture.pixels().chunks(picture.width).map(row)).join(" ")
}

#[test]
fn the_palette_drops_two_bits_and_the_shades_are_the_first_32_tables() {
    let tables = (0..34).flat_map(|table| [table; 256]).collect();
    with_artist(&art(&[&[palette(), ("COLORMAP", tables)]]), |resolver| {
        // Rounding would make 3 into 1.
        assert_eq!([0, 251, 252].map(|index| resolver.palette.0[index].channels()[0]), [63, 1, 0]);
        assert_eq!(resolver.shade_tables(), std::array::from_fn(|table| [table as u8; 256]));
    });
}

#[test]
fn a_sound_has_its_own_rate_and_no_padding() {
    let art =
        art(&[&[sound("DSONE", 22050, &[7, 8, 9]), ("DSBEEP", vec![0, 0, 4, 0, 1, 2, 3, 4])]]);
    assert!(matches!(art.sound("DSONE"), Some(super::SoundData::Samples(22050, [7, 8, 9]))));
    assert!(art.sound("DSBEEP").is_none());
}

#[test]
fn a_lump_too_short_for_a_sound_is_silence() {
    let art = art(&[&[("DSNONE", vec![0; 4])]]);
    assert!(matches!(art.sound("DSNONE"), Some(super::SoundData::Samples(_, []))));
}
