//! The hall in every form that Tiled writes, and as people's systems change it.

use std::fs;
use std::path::Path;
use std::process::Command;

use super::{HALL, HOUND, KIT, is_the_hall, opened, saved};

const FORMS: [(&str, &str); 6] = [
    ("xml", ""),
    ("csv", r#" encoding="csv""#),
    ("base64", r#" encoding="base64""#),
    ("gzip", r#" encoding="base64" compression="gzip""#),
    ("zlib", r#" encoding="base64" compression="zlib""#),
    ("zstd", r#" encoding="base64" compression="zstd""#),
];

/// The hall as an infinite map, with its corner at −5, −3.
fn infinite_hall() -> String {
    HALL.replace(r#"infinite="0""#, r#"infinite="1""#)
        .replace(r#""csv">"#, r#""csv"><chunk x="-5" y="-3" width="9" height="6">"#)
        .replace("</data>", "</chunk></data>")
        .replace(r#"offsetx="0" offsety="0""#, r#"offsetx="-80" offsety="-48""#)
}

fn export(map: &Path, format: &str, options: &[&str], to: &Path) {
    let mut tiled = Command::new("tiled");
    for variable in ["HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"] {
        tiled.env(variable, map.parent().unwrap());
    }
    tiled.env("QT_QPA_PLATFORM", "offscreen").args(options).args(["--export-map", format]);
    let output = tiled.args([map, to]).output().expect("Tiled is installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn the_hall_and_its_stored_exports_are_the_level_that_they_show() {
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/tiled/maps");
    for name in ["hall", "xml", "base64", "gzip", "zlib_embedded", "zstd_infinite"] {
        assert!(is_the_hall(&maps.join(format!("{name}.tmx"))), "{name}");
    }
    assert!(is_the_hall(&saved(infinite_hall()).1));
}

#[test]
#[ignore = "needs Tiled"]
fn each_form_that_tiled_exports_is_the_same_level() {
    let embedded = ["--embed-tilesets", "--detach-templates", "--resolve-types-and-properties"];
    for (name, form) in FORMS {
        for (hall, options) in [(HALL.into(), &embedded[..]), (infinite_hall(), &[])] {
            // Tiled writes all layers in the form of the last that it read.
            let last = format!(r#"<layer id="9" width="9" height="6"><data{form}/></layer></map>"#);
            let (_folder, map) = saved(hall.replace("</map>", &last));
            let exported = map.with_file_name("exported.tmx");
            export(&map, "tmx", options, &exported);
            let text = fs::read_to_string(&exported).unwrap();
            assert_eq!(text.matches(&format!("<data{form}")).count(), 2, "{text}");
            assert_eq!(text.contains(r#"<chunk x="-16""#), options.is_empty(), "{text}");
            assert!(is_the_hall(&exported), "{name} {options:?}");
            export(&map, "json", options, &map.with_extension("tmj"));
            assert!(is_the_hall(&map.with_extension("tmj")), "{name} {options:?} as JSON");
        }
    }
}

#[test]
fn a_map_is_the_same_however_it_is_saved() {
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    type Form = fn(&str) -> Vec<u8>;
    let forms: [Form; 5] = [
        utf16,
        |text| format!("\u{feff}\n{text}").replace('\n', "\r\n").into(),
        |text| text.chars().map(|letter| letter as u8).collect(),
        |text| text.replace(r#"" type="ba"#, r#"" class="Ba"#).replace("\"light", "\"Light").into(),
        |text| text.replace("kit.tsx", r".\KIT.tsx").replace("art/", r"C:\My art\").into(),
    ];
    for (index, form) in forms.iter().enumerate() {
        let (folder, map) = saved(form(HALL));
        fs::write(folder.path().join("kit.tsx"), form(KIT)).unwrap();
        fs::write(folder.path().join("hound.tx"), form(HOUND)).unwrap();
        assert!(is_the_hall(&map), "form {index}");
    }
}

#[test]
fn the_files_that_a_map_refers_to_are_among_its_inputs() {
    let (folder, map) = saved(HALL);
    let source = opened(&map);
    for name in ["kit.tsx", "hound.tx"] {
        assert!(mode13::cli::inputs(&source).contains(&folder.path().join(name)), "{name}");
    }
}
