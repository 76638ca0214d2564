//! A game's own pictures, palette and sounds.

use mode13::internals::records::{Animation, Texture};
use mode13::internals::sections;
use mode13::{Colour, Palette};
use png::{BitDepth, ColorType};

use super::*;
use crate::common::{engine, frame, hold, operate};

const WHITE: u8 = 23;
const GLOWING: std::ops::RangeInclusive<u8> = 240..=254;

/// The wall that a picture makes, column by column, and the warnings.
fn wall(picture: &[u8]) -> (Texture, Vec<String>) {
    let folder = game(&[("textures/stone.png", picture)]);
    let (source, pack) = (source(&folder), first_pack(&folder));
    let warnings =
        source.warnings().iter().map(|warning| warning.split("stone.png: ").nth(1).unwrap().into());
    (sections(&pack.pack()).2.textures[0].unfold(), warnings.collect())
}

/// The look that a sprite makes, and the left, right, top and bottom of what is opaque in it.
fn sprite(picture: &[u8]) -> (Animation, [u8; 4]) {
    let pack = first_pack(game(&[("sprites/lantern.png", picture)]));
    let (level, _, art) = sections(&pack.pack());
    let animation = art.animations[usize::from(level.things[0].animation)];
    let frame = art.frames[usize::from(animation.first_frame)];
    (animation, [frame.left, frame.right, frame.top, frame.bottom])
}

#[test]
fn every_colour_type_and_depth_gives_the_same_texture() {
    // The left half is black and the right half white.
    let halves = |black: &[u8], white: &[u8], count| {
        [black.repeat(count), white.repeat(count)].concat().repeat(64)
    };
    let mut pictures = Vec::new();
    for (depth, bits) in
        [(BitDepth::One, 1), (BitDepth::Two, 2), (BitDepth::Four, 4), (BitDepth::Eight, 8)]
    {
        let samples = halves(&[0], &[255], 4 * bits);
        pictures.push(encoded((64, 64), (ColorType::Grayscale, depth), &samples, |_| ()));
        let colours = [vec![0; 3 * ((1 << bits) - 1)], vec![255; 3]].concat();
        pictures.push(encoded((64, 64), (ColorType::Indexed, depth), &samples, |png| {
            png.set_palette(colours);
        }));
    }
    let kinds: [(_, &[u8]); 4] = [
        (ColorType::Grayscale, &[0]),
        (ColorType::GrayscaleAlpha, &[0, 255]),
        (ColorType::Rgb, &[0; 3]),
        (ColorType::Rgba, &[0, 0, 0, 255]),
    ];
    for (colour, black) in kinds {
        for (depth, bytes) in [(BitDepth::Eight, 1), (BitDepth::Sixteen, 2)] {
            let black = Vec::from_iter(black.iter().flat_map(|&sample| vec![sample; bytes]));
            pictures.push(encoded(
                (64, 64),
                (colour, depth),
                &halves(&black, &vec![255; black.len()], 32),
                |_| (),
            ));
        }
    }
    let expected = std::array::from_fn(|x| [if x < 32 { 0 } else { WHITE }; 64]);
    for (index, picture) in pictures.iter().enumerate() {
        assert!(wall(picture) == (expected, vec![]), "picture {index}");
    }
}

#[test]
fn transparency_may_be_a_channel_an_index_or_a_colour() {
    let is_opaque = |at: u32| (10..20).contains(&(at % 64)) && at / 64 >= 30;
    let samples = Vec::from_iter((0..64 * 64).map(|at| u8::from(is_opaque(at))));
    let pictures = [
        png(64, 64, |x, y| [9, 9, 9, if is_opaque(64 * y + x) { 128 } else { 127 }]),
        encoded((64, 64), (ColorType::Indexed, BitDepth::Eight), &samples, |png| {
            png.set_palette(vec![0; 6]);
            png.set_trns(vec![0]);
        }),
        encoded((64, 64), (ColorType::Grayscale, BitDepth::Eight), &samples, |png| {
            png.set_trns(vec![0, 0]);
        }),
    ];
    assert_eq!(pictures.map(|picture| sprite(&picture).1), [[10, 20, 30, 64]; 3]);
}

#[test]
fn a_texture_of_an_odd_size_is_scaled_with_a_warning() {
    let (small, warnings) =
        wall(&png(2, 1, |x, _| [255 * x as u8, 255 * x as u8, 255 * x as u8, 255]));
    assert_eq!((small[31], small[32]), ([0; 64], [WHITE; 64]));
    assert_eq!(warnings, ["it is 2×1, so it is scaled to 64×64"]);
    // A fine chequer is grey from afar, and not the black or the white of one of its squares.
    let (large, _) =
        wall(&png(256, 256, |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }));
    assert_eq!(large, [[Palette::DEFAULT.nearest(Colour::new(32, 32, 32)); 64]; 64]);
}

#[test]
fn a_sprite_is_a_sheet_by_its_shape_and_keeps_its_proportions() {
    let shape = |width, height| {
        let (animation, opaque) = sprite(&png(width, height, |_, _| [255; 4]));
        (animation.directions, animation.steps, opaque)
    };
    let whole = [0, 64, 0, 64];
    assert_eq!([shape(128, 128), shape(512, 512), shape(16, 16)], [(1, 1, whole); 3]);
    assert_eq!([shape(64, 192), shape(32, 96), shape(192, 64)], [(1, 3, whole); 3]);
    assert_eq!(
        [shape(512, 64), shape(256, 32), shape(512, 128)],
        [(8, 1, whole), (8, 1, whole), (8, 2, whole)]
    );
    assert_eq!([shape(30, 80), shape(100, 75)], [(1, 1, [20, 44, 0, 64]), (1, 1, [0, 64, 16, 64])]);
}

#[test]
fn only_a_colour_that_is_exactly_one_that_glows_does() {
    let [red, green, blue] = Palette::DEFAULT.0[244].to_rgb8();
    let (texture, _) = wall(&png(64, 64, |x, _| [red, green, blue + 8 * u8::from(x > 0), 255]));
    assert!(texture[0][0] == 244 && !GLOWING.contains(&texture[1][0]));
}

#[test]
fn a_palette_of_any_format_is_the_games_and_the_built_in_art_takes_it_on() {
    let colours = Vec::from_iter((0..=255).map(|index: u8| Colour::new(0, index / 4, index % 4)));
    let lines = String::from_iter(
        colours.iter().map(|colour| colour.to_rgb8()).map(|[r, g, b]| format!("{r} {g} {b}\n")),
    );
    let files = [
        ("palette.gpl", format!("GIMP Palette\nName: Greens\n#\n{lines}").into_bytes()),
        ("PALETTE.PAL", utf16(&format!("JASC-PAL\n0100\n256\n{lines}"))),
        ("palette.pal", colours.iter().flat_map(|colour| colour.channels()).collect()),
        ("palette.act", colours.iter().flat_map(|colour| colour.to_rgb8()).collect()),
    ];
    for (name, bytes) in files {
        let picture = frame(&mut engine(first_pack(game(&[(name, &bytes)]))));
        assert_eq!(picture.dac().0[..], colours, "{name}");
        assert!(std::collections::BTreeSet::from_iter(picture.memory().as_flattened()).len() > 8);
    }
    let short = first_pack(game(&[("palette.gpl", b"GIMP Palette\n0 0 0\n255 255 255\n")]));
    assert_eq!(
        sections(&short.pack()).2.palette.0[..3],
        [Colour::BLACK, Colour::new(63, 63, 63), Colour::BLACK]
    );
}

#[test]
fn a_wav_replaces_the_sound_of_its_name() {
    // A tenth of a second of the highest sample, in 16 bits and two channels.
    let data = [0xff, 0x7f].repeat(2 * 2205);
    let format = [1 | 2 << 16, 22_050, 88_200, 4 | 16 << 16_u32].map(u32::to_le_bytes).concat();
    let length = |more: usize| ((data.len() + more) as u32).to_le_bytes();
    let wav =
        [b"RIFF", &length(36)[..], b"WAVEfmt \x10\0\0\0", &format, b"data", &length(0), &data]
            .concat();
    let mut engine = engine(first_pack(game(&[
        ("levels/a.lvl", b"####\n#>+.\n####"),
        ("sounds/Door_Open.wav", &wav),
    ])));
    operate(&mut engine);
    hold(&mut engine, 1, |_| ());
    let mut frames = [[0; 2]; 600];
    engine.mix(&mut frames);
    assert!(frames[300][0] > 1000 && frames[300..].iter().all(|&frame| frame == frames[300]));
}

#[test]
fn art_that_cannot_be_used_is_named_with_its_cause() {
    let good = png(64, 64, |_, _| [255; 4]);
    assert_eq!(
        refusal(&[("textures/a.png", b"\xff\xd8\xff")]),
        "textures/a.png: this is not a PNG file, whatever its name; export it as one"
    );
    assert!(
        refusal(&[("sprites/a.png", &good[..60])])
            .starts_with("sprites/a.png: the PNG file is damaged")
    );
    assert!(
        refusal(&[("sounds/a.wav", b"OggS")]).starts_with("sounds/a.wav: this is not a WAV file")
    );
    assert!(
        refusal(&[("textures/e.png", &good), ("textures/é.png", &good)])
            .ends_with("but for letter case or accents")
    );
    let warnings = source(game(&[("textures/a.jpg", b"")])).warnings().to_vec();
    assert!(warnings[0].ends_with("a.jpg: not used: the files in textures are .png"));
}
