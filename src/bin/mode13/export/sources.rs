//! The sources of the engine and its hosts, which this program carries and builds in the user's cache.
//!
//! They are laid out there as in a checkout, so the same code builds from either. `carried/README.md`
//! says how those outside `src` come to be in the package.

use std::borrow::Cow;
use std::cell::Cell;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use include_dir::{Dir, DirEntry, include_dir};

use super::cross::{Cross, lock};
use crate::Failure;

/// A file's path in a checkout, and its contents.
type SourceFile = (PathBuf, Cow<'static, [u8]>);

/// A file outside `src`, by its path in a checkout.
macro_rules! carried {
    ($path:literal) => {
        ($path, carried_bytes!($path))
    };
}

/// Cargo rewrites a package's manifest and leaves out any other, so those have other names in `carried`.
macro_rules! manifest {
    ($folder:literal) => {
        (concat!($folder, "Cargo.toml"), carried_bytes!($folder, env!("MODE13_MANIFEST")))
    };
}

macro_rules! carried_bytes {
    ($($part:expr),+) => {
        include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", env!("MODE13_CARRIED"), "/", $($part),+))
    };
}

static FOLDERS: &[(&str, Dir)] = &[
    ("src", include_dir!("$CARGO_MANIFEST_DIR/src")),
    ("palette/src", include_dir!("$CARGO_MANIFEST_DIR/$MODE13_CARRIED/palette/src")),
    ("tables/src", include_dir!("$CARGO_MANIFEST_DIR/$MODE13_CARRIED/tables/src")),
    ("tools/tablegen/src", include_dir!("$CARGO_MANIFEST_DIR/$MODE13_CARRIED/tools/tablegen/src")),
    ("tools/dos/src", include_dir!("$CARGO_MANIFEST_DIR/$MODE13_CARRIED/tools/dos/src")),
    ("tools/web/src", include_dir!("$CARGO_MANIFEST_DIR/$MODE13_CARRIED/tools/web/src")),
];

static FILES: &[(&str, &[u8])] = &[
    ("build.rs", include_bytes!("../../../../build.rs")),
    carried!("Cargo.lock"),
    manifest!(""),
    manifest!("palette/"),
    manifest!("tables/"),
    carried!("tables/build.rs"),
    carried!("tables/listing.txt"),
    manifest!("tools/tablegen/"),
    manifest!("tools/dos/"),
    carried!("tools/dos/i386-dos.json"),
    carried!("tools/dos/link.ld"),
    carried!("tools/dos/stub.asm"),
    manifest!("tools/web/"),
];

/// The carried sources, in the user's cache.
pub struct Cache {
    pub cross: Cross,
    /// Keeps another release from putting its own sources there meanwhile.
    _lock: File,
}

impl Cache {
    /// If anything has to be compiled, the user is told that it is for `purpose`.
    pub fn open(purpose: &'static str) -> Result<Self, Failure> {
        let folder = dirs::cache_dir().ok_or("there is no cache folder to build in: set HOME")?;
        let folder = std::path::absolute(folder)?.join("mode13").join("export");
        let _lock = lock(&folder)?;
        let (sources, build_folder) = (folder.join("sources"), folder.join("build"));
        unpack(&carried_files()?, &sources)
            .map_err(|cause| format!("{}: cannot be written: {cause}", sources.display()))?;

        let has_begun = Cell::new(false);
        let progress = Box::new(move |line: &str| {
            if !has_begun.replace(true) {
                let folder = folder.display();
                eprintln!("Building {purpose} in {folder}, where it is kept for later exports");
            }
            eprintln!("{}", line.split(" (").next().unwrap_or(line));
        });
        Ok(Self { cross: Cross { sources, build_folder, progress }, _lock })
    }
}

fn carried_files() -> Result<Vec<SourceFile>, Failure> {
    let mut files = Vec::new();
    for &(path, bytes) in FILES {
        let is_manifest = path.ends_with("Cargo.toml");
        let bytes =
            if is_manifest { without_uncarried_targets(bytes)?.into() } else { bytes.into() };
        files.push((path.into(), bytes));
    }
    let mut pending =
        Vec::from_iter(FOLDERS.iter().map(|(root, folder)| (Path::new(root), folder)));
    while let Some((root, folder)) = pending.pop() {
        for entry in folder.entries() {
            match entry {
                DirEntry::Dir(inner) => pending.push((root, inner)),
                DirEntry::File(file) => {
                    files.push((root.join(file.path()), file.contents().into()));
                }
            }
        }
    }
    Ok(files)
}

/// Cargo refuses a manifest that lists a target whose file is not there.
fn without_uncarried_targets(manifest: &[u8]) -> Result<Vec<u8>, Failure> {
    let mut manifest: toml_edit::DocumentMut = str::from_utf8(manifest)?.parse()?;
    manifest.retain(|key, _| !["example", "test", "bench"].contains(&key));
    Ok(manifest.to_string().into())
}

/// Writes `files` in place of all that is in `folder`, unless they are there already. Cargo goes by
/// their dates, so it then builds nothing again.
fn unpack(files: &[SourceFile], folder: &Path) -> io::Result<()> {
    let is_there =
        |(path, bytes): &SourceFile| fs::read(folder.join(path)).is_ok_and(|it| it == **bytes);
    if files.iter().all(is_there) {
        return Ok(());
    }
    if folder.exists() {
        fs::remove_dir_all(folder)?;
    }
    for (path, bytes) in files {
        let path = folder.join(path);
        path.parent().map(fs::create_dir_all).transpose()?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_are_written_again_only_if_one_differs_or_is_missing() {
        let cache = tempfile::tempdir().unwrap();
        let (folder, witness) =
            (cache.path().join("sources"), cache.path().join("sources/stale.rs"));
        let release = |text: &'static str| [("src/lib.rs".into(), text.as_bytes().into())];
        let is_rewritten = |text| {
            fs::write(&witness, "").unwrap();
            unpack(&release(text), &folder).unwrap();
            assert_eq!(fs::read_to_string(folder.join("src/lib.rs")).unwrap(), text);
            !witness.exists()
        };
        unpack(&release("one"), &folder).unwrap();
        assert!(!is_rewritten("one"));
        assert!(is_rewritten("two"));
        fs::remove_file(folder.join("src/lib.rs")).unwrap();
        assert!(is_rewritten("two"));
    }
}
