use std::fs;
use std::path::Path;

use fastrand::Rng;
use mode13::import::{Options, Source};
use mode13::internals::sections;

use crate::common::wolf::{Set, packed_program, palette};
use crate::mutated;
use crate::wolf_sets::written;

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

#[test]
fn every_form_of_a_palette_gives_the_same_colours() {
    let forms = [
        ("raw.pal", palette()),
        ("RAW8.PAL", palette().iter().map(|&channel| channel << 2 | channel >> 4).collect()),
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
    let cases: [(&[u8], &str); 3] = [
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
