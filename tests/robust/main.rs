//! Files that are damaged, vast or hostile, through the library.

#[path = "../common/mod.rs"]
mod common;
#[path = "../../tools/fuzz/src/readers.rs"]
mod readers;
#[path = "../../tools/fuzz/src/seeds.rs"]
mod seeds;
#[path = "../../tools/fuzz/src/trial.rs"]
mod trial;

mod limits;
mod mutations;
mod strangers;

use std::fs;
use std::io::{Cursor, Write};
use std::path::Path;

use mode13::import::{Error, Source};
use tempfile::TempDir;

type File = (String, Vec<u8>);

fn file(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> File {
    (name.into(), bytes.into())
}

/// The least that is a game, and `more`, which may replace its files.
fn game(more: impl IntoIterator<Item = File>) -> Vec<File> {
    let more = Vec::from_iter(more);
    let least = [file("game.toml", ""), file("levels/a.lvl", ">.")].into_iter();
    let mut files = Vec::from_iter(least.filter(|least| more.iter().all(|it| it.0 != least.0)));
    files.extend(more);
    files
}

fn write(folder: &Path, files: &[File]) {
    for (name, bytes) in files {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
}

fn folder(files: &[File]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), files);
    folder
}

fn zipped(files: &[File]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// A black picture, with a bit for each pixel.
fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_depth(png::BitDepth::One);
    let rows = vec![0; (width.div_ceil(8) * height) as usize];
    encoder.write_header().unwrap().write_image_data(&rows).unwrap();
    bytes
}

fn open(path: &Path) -> Result<Source, Error> {
    Source::open(&[path], &Default::default())
}

/// Why a source cannot be opened, or its first map packed.
#[track_caller]
fn refusal(path: &Path) -> String {
    let pack = open(path).map_err(trial::refusal).and_then(|source| trial::first_pack(&source));
    pack.err().expect("it is refused").replace('\\', "/")
}

#[track_caller]
fn assert_refused(path: &Path, expected: &str) {
    let message = refusal(path);
    assert!(message.contains(expected), "{message}");
}
