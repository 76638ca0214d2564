use std::fs;
use std::path::Path;

use fastrand::Rng;
use mode13::import::{Options, Source};
use mode13::internals::sections;

use crate::common::wolf::{Set, packed_program, palette};
use crate::mutated;
use crate::wolf_sets::{rearranged, warnings, written};

/// The channels of the set's palette, with `option` as `--palette`.
fn channels(folder: &Path, option: Option<&Path>) -> Result<Vec<u8>, String> {
    let mut options = Options::default();
    options.palette = option.map(Into::into);
    let pack = Source::open(&[folder], &options)
        .and_then(|source| source.pack(0))
        .map_err(|error| error.to_string())?;
    Ok(sections(&pack.pack()).2.palette.0.iter().flat_map(|colour| colour.channels()).collect())
}

fn as_text(heading: &str, after: &str) -> Vec<u8> {
    let eight_bits = |channel: u8| (u32::from(channel) * 255 + 31) / 63;
    let colours = palette();
    let lines = colours.chunks(3).map(|rgb| {
        format!("{} {} {}{after}", eight_bits(rgb[0]), eight_bits(rgb[1]), eight_bits(rgb[2]))
    });
    format!("{heading}{}", String::from_iter(lines)).into()
}

/// Microsoft's form, with a chunk of odd length before the colours.
fn as_riff(colours: &[u8]) -> Vec<u8> {
    let entries = Vec::from_iter(colours.chunks(3).flat_map(|rgb| [rgb[0], rgb[1], rgb[2], 0]));
    [b"RIFF\x1c\x04\0\0PAL note\x03\0\0\0abc\0data\x04\x04\0\0\0\x03\0\x01", &entries[..]].concat()
}

/// A row of `colours`, each so many pixels wide, or else one pixel with them as its palette.
fn as_png(colours: &[u8], swatch: Option<usize>) -> Vec<u8> {
    let pixels = swatch.map(|width| colours.chunks(3).flat_map(|rgb| rgb.repeat(width)).collect());
    let pixels: Vec<u8> = pixels.unwrap_or(vec![0]);
    let mut file = Vec::new();
    let mut png = png::Encoder::new(&mut file, pixels.len().div_ceil(3) as u32, 1);
    png.set_color(if swatch.is_some() { png::ColorType::Rgb } else { png::ColorType::Indexed });
    if swatch.is_none() {
        png.set_palette(colours);
    }
    png.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

#[test]
fn a_dark_palette_has_eight_bits_in_every_format_that_says_so() {
    let dark = palette();
    let lines =
        String::from_iter(dark.chunks(3).map(|it| format!("{} {} {}\n", it[0], it[1], it[2])));
    let forms = [
        ("a.gpl", format!("GIMP Palette\n{lines}").into_bytes()),
        ("jasc.pal", format!("JASC-PAL\n0100\n256\n{lines}").into_bytes()),
        ("a.ACT", dark.clone()),
        ("counted.pal", [&dark[..], &[1, 0, 255, 255]].concat()),
        ("a.lmp", dark.clone()),
        ("riff.pal", as_riff(&dark)),
        ("indexed.png", as_png(&dark, None)),
        ("strip.png", as_png(&dark, Some(1))),
        ("swatches.png", as_png(&dark, Some(4))),
    ];
    let expected =
        Vec::from_iter(dark.iter().map(|&it| (f64::from(it) * 63.0 / 255.0).round() as u8));
    let (folder, elsewhere) = (written(&Set::sample()), tempfile::tempdir().unwrap());
    for (name, bytes) in forms {
        let path = elsewhere.path().join(name);
        fs::write(&path, bytes).unwrap();
        assert_eq!(channels(folder.path(), Some(&path)), Ok(expected.clone()), "{name}");
    }
}

#[test]
fn of_several_palettes_a_set_takes_its_own_and_names_the_other() {
    for (own, other) in [
        ("WOLF3D.PAL", "BLAKE.PAL"),
        ("wl1.pal", "A.PAL"),
        ("MINE.PAL", "SPEAR.PAL"),
        ("WOLF3D.EXE", "BLAKE.PAL"),
    ] {
        let folder = rearranged(&[("GAME.PAL", own)], &[]);
        fs::write(folder.path().join(other), [7; 768]).unwrap();
        fs::write(folder.path().join("._A.PAL"), "what macOS leaves").unwrap();
        assert_eq!(channels(folder.path(), None), Ok(palette()), "{own}");
        let warning = format!("{other}: not used: the palette is taken from {own}");
        assert_eq!(warnings(&folder, ""), [warning]);
    }
}

#[test]
fn palettes_that_differ_and_have_equal_claims_are_a_question() {
    let folder = rearranged(&[], &[("GAME.PAL", "SAME.PAL")]);
    assert_eq!(warnings(&folder, ""), [""; 0]);
    fs::write(folder.path().join("NIGHT.PAL"), [7; 768]).unwrap();
    let message = channels(folder.path(), None).unwrap_err();
    assert!(message.contains("NIGHT.PAL: this and GAME.PAL are different palettes; choose one"));
    assert_eq!(channels(folder.path(), Some(&folder.path().join("GAME.PAL"))), Ok(palette()));
    fs::write(folder.path().join("WOLF3D.EXE"), packed_program()).unwrap();
    assert_eq!(channels(folder.path(), None), Ok(palette()), "the program settles it");
}

#[test]
fn every_form_of_a_palette_gives_the_same_colours() {
    let wide = Vec::from_iter(palette().iter().map(|&channel| channel << 2 | channel >> 4));
    let forms = [
        ("raw.pal", palette()),
        ("RIFF.PAL", as_riff(&wide)),
        ("adobe.act", wide.clone()),
        ("RAW8.PAL", wide),
        ("jasc.pal", as_text("JASC-PAL\r\n0100\r\n256\r\n", "\r\n")),
        ("gimp.pal", as_text("GIMP Palette\nName: Test 1\nColumns: 16\n#\n", "\tUntitled\n")),
        ("wolf3d.exe", packed_program()),
        ("UNPACKED.EXE", [b"MZ and some code", &palette()[..], b"and more"].concat()),
    ];
    for (name, bytes) in forms {
        let (folder, elsewhere) = (written(&Set::sample()), tempfile::tempdir().unwrap());
        let named = elsewhere.path().join(name);
        fs::write(&named, &bytes).unwrap();
        fs::write(folder.path().join("GAME.PAL"), [7; 768]).unwrap();
        assert_eq!(channels(folder.path(), Some(&named)), Ok(palette()), "{name} as an option");

        fs::remove_file(folder.path().join("GAME.PAL")).unwrap();
        fs::write(folder.path().join(name), &bytes).unwrap();
        assert_eq!(channels(folder.path(), None), Ok(palette()), "{name} beside the set");
    }
}

#[test]
fn a_bad_palette_is_refused_with_its_cause() {
    let folder = written(&Set::sample());
    let cases: [(&[u8], &str); 4] = [
        (&as_riff(&palette())[..500], "GAME.PAL: this RIFF file has no whole palette"),
        (&[0; 767], "GAME.PAL: a palette is 768 raw bytes"),
        (
            b"JASC-PAL\n0100\n256\n0 0 0\n0 300 0\n",
            "GAME.PAL:5:1: a colour is three numbers from 0 to 255, not `0 300 0`",
        ),
        (b"JASC-PAL\n0100\n1\n0 0 0\n", "GAME.PAL: a palette has 256 colours; this has 1"),
    ];
    for (bytes, expected) in cases {
        fs::write(folder.path().join("GAME.PAL"), bytes).unwrap();
        let message = channels(folder.path(), None).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_damaged_program_is_refused_by_name_or_else_gives_a_palette() {
    let (folder, mut random) = (written(&Set::sample()), Rng::with_seed(7));
    let path = folder.path().join("WOLF3D.EXE");
    let messages = Vec::from_iter((0..500).filter_map(|_| {
        fs::write(&path, mutated(&packed_program(), &[], &mut random)).unwrap();
        channels(folder.path(), Some(&path)).err()
    }));
    assert!(messages.len() > 100 && messages.iter().all(|message| message.contains("WOLF3D.EXE")));
}
