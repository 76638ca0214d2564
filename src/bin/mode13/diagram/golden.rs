//! The manual's pictures of the lab and the X-ray are also their golden pictures. With
//! `MODE13_BLESS` set, a test writes its picture in place of checking it.

use std::io::Cursor;
use std::path::Path;

use mode13::cli::save_png;
use mode13::{Vga, WIDTH};

/// Times across and down, which makes the pixels square.
const ZOOM: [usize; 2] = [5, 6];

pub fn check(name: &str, vga: &Vga) {
    let rows = vga.memory().iter().flat_map(|row| [row; ZOOM[1]]);
    let pixels = Vec::from_iter(rows.flatten().flat_map(|&pixel| [pixel; ZOOM[0]]));
    let save = |path: &Path| save_png(&pixels, WIDTH * ZOOM[0], vga.dac(), false, path).unwrap();
    let file = format!("{name}.png");
    let golden = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/pictures").join(&file);
    if std::env::var_os("MODE13_BLESS").is_some() {
        save(&golden);
    }
    let mut reader =
        png::Decoder::new(Cursor::new(std::fs::read(&golden).unwrap())).read_info().unwrap();
    let mut expected = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut expected).unwrap();
    if pixels != expected {
        let actual = std::env::temp_dir().join(file);
        save(&actual);
        panic!("{} is not as {}", actual.display(), golden.display());
    }
}
