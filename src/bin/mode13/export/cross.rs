//! Cross-compiles a host for a machine that has no prebuilt `core`, with the stable toolchain and its
//! `rust-src`. `cargo xtask` shares this file.

use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, io};

use crate::Failure;

/// The first words of the lines in which Cargo tells of work that takes time.
const PROGRESS_VERBS: [&str; 5] =
    ["Blocking", "Updating", "Downloading", "Downloaded", "Compiling"];

/// A `no_std` crate that is a workspace of its own, and has one program or library.
pub struct HostCrate {
    /// From the root of the sources.
    pub folder: &'static str,
    /// A name that the compiler knows, or that of a file `NAME.json` in the folder.
    pub target: &'static str,
    /// The name of the file that the linker writes.
    pub artifact: &'static str,
    /// Whether `core` has its smaller and slower ways to format and to search.
    pub has_small_core: bool,
}

/// Where the sources are, and where they are built.
pub struct Cross {
    /// A checkout, or a copy of the parts of one that the hosts need.
    pub sources: PathBuf,
    /// Each host has a target of its own, so they can share it.
    pub build_folder: PathBuf,
    /// Is given each of Cargo's lines of progress. There are none if all is built already.
    pub progress: Box<dyn Fn(&str)>,
}

impl Cross {
    /// Fails with each part of Rust that is missing and how to get it, and with the `other_lacks`.
    pub fn find_tools(&self, other_lacks: Option<String>) -> Result<(), Failure> {
        let lacks = Vec::from_iter(self.lacks_of_rust().into_iter().chain(other_lacks));
        if lacks.is_empty() { Ok(()) } else { Err(lacks.join("\nerror: ").into()) }
    }

    fn lacks_of_rust(&self) -> Vec<String> {
        // The folder decides which toolchain rustup chooses.
        let ask = |name, arguments: &[&str]| {
            let output = tool(name).current_dir(&self.sources).args(arguments).output().ok()?;
            output
                .status
                .success()
                .then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        let sysroot = ask("cargo", &["--version"]).and(ask("rustc", &["--print", "sysroot"]));
        let Some((sysroot, version)) = sysroot.zip(ask("rustc", &["--version"])) else {
            return vec![
                "Rust is missing: install it from https://rustup.rs, and then run `rustup component add rust-src`".into(),
            ];
        };
        let core = Path::new(&sysroot).join("lib/rustlib/src/rust/library/core");
        let source = "rust-src is missing: run `rustup component add rust-src`";
        let age = lack_of_version(&version, env!("CARGO_PKG_RUST_VERSION"));
        age.into_iter().chain((!core.is_dir()).then(|| source.into())).collect()
    }

    /// Keeps other runs from building until it is dropped, since they would write the same files.
    pub fn lock(&self) -> Result<File, Failure> {
        lock(&self.build_folder)
    }

    /// Builds a host, with `flags` for its own crate alone, and gives the file that was linked.
    pub fn build(
        &self,
        host: &HostCrate,
        features: &str,
        flags: &[String],
    ) -> Result<Vec<u8>, Failure> {
        let workspace = self.sources.join(host.folder);
        fs::copy(self.sources.join("Cargo.lock"), workspace.join("Cargo.lock"))?;
        let description = workspace.join(host.target).with_extension("json");
        let mut cargo = tool("cargo");
        cargo.current_dir(&workspace).args(["rustc", "--color=never", "--release"]);
        cargo.args(["--features", features]);
        let small = if host.has_small_core { ",optimize_for_size" } else { "" };
        cargo.arg("-Zbuild-std=core");
        cargo.arg(format!("-Zbuild-std-features=compiler-builtins-mem{small}"));
        cargo.args(["-Zjson-target-spec", "--target"]);
        cargo.arg(if description.exists() { description.as_path() } else { host.target.as_ref() });
        cargo.arg("--target-dir").arg(&self.build_folder).arg("--").args(flags);
        // A panic becomes one invalid instruction, which spares all the code that would describe it.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Zunstable-options\x1f-Cpanic=immediate-abort");
        // It would change the size of the code, and leave large files behind.
        cargo.env("CARGO_INCREMENTAL", "0");
        // This lets the stable toolchain take the flags that begin with -Z.
        self.follow(cargo.env("RUSTC_BOOTSTRAP", "1"))
            .map_err(|said| format!("{} cannot be built:\n{said}", workspace.display()))?;
        Ok(fs::read(self.build_folder.join(host.target).join("release").join(host.artifact))?)
    }

    /// Runs Cargo, and passes its progress on. If it fails, the error is all else that it said.
    fn follow(&self, cargo: &mut Command) -> io::Result<()> {
        let mut child = cargo.stdout(Stdio::null()).stderr(Stdio::piped()).spawn()?;
        let lines = child.stderr.take().into_iter().flat_map(|it| BufReader::new(it).split(b'\n'));
        let mut said = Vec::new();
        for line in lines.map_while(Result::ok) {
            let line = String::from_utf8_lossy(&line);
            match line.split_whitespace().next() {
                Some(verb) if PROGRESS_VERBS.contains(&verb) => (self.progress)(line.trim_end()),
                _ => said.push(line.into_owned()),
            }
        }
        if child.wait()?.success() { Ok(()) } else { Err(io::Error::other(said.join("\n"))) }
    }
}

/// Makes `folder`, and waits until no other run holds its lock.
pub fn lock(folder: &Path) -> Result<File, Failure> {
    let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let locked = file.and_then(|file| file.lock().map(|()| file));
    locked.map_err(|cause| format!("{}: cannot be written: {cause}", folder.display()).into())
}

/// `cargo` or `rustc`, unless the variable of that name in capitals gives another program.
fn tool(name: &str) -> Command {
    Command::new(env::var_os(name.to_uppercase()).unwrap_or(name.into()))
}

/// What to tell someone whose `rustc --version` says `found`, if that is before the version `needed`.
fn lack_of_version(found: &str, needed: &str) -> Option<String> {
    let numbers = |version: &str| {
        Vec::from_iter(version.split(['.', '-']).map_while(|number| number.parse::<u32>().ok()))
    };
    let found = found.split(' ').nth(1)?;
    (numbers(found) < numbers(needed))
        .then(|| format!("Rust {needed} is missing, and {found} is too old: run `rustup update`"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_compared_as_numbers() {
        for found in ["1.95.0", "1.95.0-nightly", "1.100.1", "2.0.0"] {
            assert_eq!(lack_of_version(&format!("rustc {found} (0 2026-01-01)"), "1.95"), None);
        }
        for found in ["1.94.1", "1.9.0"] {
            let lack = lack_of_version(&format!("rustc {found}"), "1.95").unwrap();
            assert!(lack.contains(found) && lack.contains("`rustup update`"), "{lack}");
        }
    }
}
