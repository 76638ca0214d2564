//! A copy of the source under `target/rules`, in which things can be broken and built.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, io};

use crate::Failure;
use crate::cross::{Cross, lock};

/// The workspace of the `no_std` static library.
pub const BARE: &str = "tools/bare";

/// The workspace of the program that measures memory.
pub const METER: &str = "tools/bare/meter";

/// A change to the file that it names first.
#[derive(Clone, Copy)]
pub enum Edit {
    /// Adds text at the end.
    Append(&'static str, &'static str),
    /// Adds the last text after an anchor, which must be in the file exactly once.
    After(&'static str, &'static str, &'static str),
    /// Adds the last text at the top of the first block that opens after an anchor.
    Inside(&'static str, &'static str, &'static str),
}

impl Edit {
    fn file(self) -> &'static str {
        let (Self::Append(file, _) | Self::After(file, ..) | Self::Inside(file, ..)) = self;
        file
    }

    fn applied_to(self, source: &str) -> Result<String, Failure> {
        let gone = |anchor| {
            format!("a plant needs exactly one `{anchor}` in {}: move the plant", self.file())
        };
        let end_of = |anchor: &'static str| match source.split_once(anchor) {
            Some((_, rest)) if !rest.contains(anchor) => Ok(source.len() - rest.len()),
            _ => Err(gone(anchor)),
        };
        let (place, text) = match self {
            Self::Append(_, text) => (source.len(), text),
            Self::After(_, anchor, text) => (end_of(anchor)?, text),
            Self::Inside(_, anchor, text) => {
                let end = end_of(anchor)?;
                (end + source[end..].find('{').ok_or_else(|| gone(anchor))? + 1, text)
            }
        };
        Ok(format!("{}\n{text}\n{}", &source[..place], &source[place..]))
    }
}

pub struct Workshop {
    /// The root of the copy.
    pub source: PathBuf,
    folder: PathBuf,
    /// Keeps a second run from planting in the same copy.
    _lock: File,
}

impl Workshop {
    /// Copies the source afresh. The place is always the same, so that dependencies stay built.
    pub fn open() -> Result<Self, Failure> {
        let root = root();
        let folder = root.join("target").join("rules");
        let lock = lock(&folder)?;

        let source = folder.join("source");
        if source.exists() {
            fs::remove_dir_all(&source)?;
        }
        copy_tree(root, &source)?;
        for workspace in [BARE, METER] {
            fs::copy(source.join("Cargo.lock"), source.join(workspace).join("Cargo.lock"))?;
        }
        Ok(Self { source, folder, _lock: lock })
    }

    /// A place for something built.
    pub fn output(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    /// Cargo in a `workspace` of the copy, with `arguments` split at spaces.
    pub fn cargo(&self, workspace: &str, arguments: &str) -> Command {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(self.source.join(workspace));
        cargo.args(["--quiet", "--color=never"]).args(arguments.split(' '));
        // The user's own flags must not change what is measured.
        cargo.env("RUSTFLAGS", "").env_remove("CARGO_ENCODED_RUSTFLAGS");
        cargo.env("CARGO_TARGET_DIR", self.output("build")).env("RUST_BACKTRACE", "0");
        cargo
    }

    /// Does `work` while the copy has `edits` in it.
    pub fn with_edits<T>(&self, edits: &[Edit], work: impl FnOnce() -> T) -> Result<T, Failure> {
        let Some((edit, others)) = edits.split_first() else { return Ok(work()) };
        let path = self.source.join(edit.file());
        let original = read(&path)?;
        fs::write(&path, edit.applied_to(&original)?)?;
        let outcome = self.with_edits(others, work);
        fs::write(&path, original)?;
        outcome
    }
}

/// The project's own folder.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in `tools`")
}

/// Builds the checkout's own hosts, and says nothing of its progress.
pub fn cross() -> Cross {
    let build_folder = root().join("target").join("cross");
    Cross { sources: root().into(), build_folder, progress: Box::new(|_| ()) }
}

/// The standard output of `command`, or, if it fails, all that it said.
pub fn run(command: &mut Command) -> Result<String, Failure> {
    let output = command.output().map_err(|error| format!("{command:?}: {error}"))?;
    let [out, errors] = [&output.stdout, &output.stderr].map(|text| String::from_utf8_lossy(text));
    if output.status.success() { Ok(out.into()) } else { Err(format!("{out}{errors}").into()) }
}

/// The text of a file. An error names the file.
pub fn read(path: &Path) -> Result<String, Failure> {
    fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()).into())
}

fn copy_tree(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (name, kind) = (entry.file_name(), entry.file_type()?);
        if kind.is_dir() && name != "target" && name != ".git" {
            copy_tree(&entry.path(), &to.join(name))?;
        } else if kind.is_file() {
            // `fs::copy` may keep the old date, and Cargo would then trust a build of a plant.
            fs::write(to.join(name), fs::read(entry.path())?)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_anchor_must_be_there_exactly_once() {
        let edit = Edit::Inside("a.rs", "fn a(", "b();");
        assert_eq!(edit.applied_to("fn a() {}").unwrap(), "fn a() {\nb();\n}");
        for source in ["fn c() {}", "fn a() {} fn a() {}", "fn a();"] {
            let failure = edit.applied_to(source).unwrap_err().to_string();
            assert!(failure.contains("`fn a(` in a.rs"), "{failure}");
        }
    }

    #[test]
    fn a_copy_has_the_source_and_nothing_built() {
        let folder = tempfile::tempdir().unwrap();
        let [from, to] = ["from", "to"].map(|name| folder.path().join(name));
        for inner in ["tool/src", "tool/target"] {
            fs::create_dir_all(from.join(inner)).unwrap();
            fs::write(from.join(inner).join("file"), inner).unwrap();
        }
        copy_tree(&from, &to).unwrap();
        assert_eq!(read(&to.join("tool/src/file")).unwrap(), "tool/src");
        assert!(!to.join("tool/target").exists());
    }
}
