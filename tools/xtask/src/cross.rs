//! Builds for a machine that has no prebuilt `core`, with the stable toolchain and its `rust-src`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::Failure;
use crate::workshop::{root, run};

/// One of the workspaces apart, and what to build it for.
pub struct Cross {
    pub workspace: PathBuf,
    /// A name that the compiler knows, or that of a file `NAME.json` in the workspace.
    pub target: &'static str,
}

impl Cross {
    /// Where all is built. Each workspace has a target of its own, so they can share `core`'s folder.
    pub fn folder() -> PathBuf {
        root().join("target").join("cross")
    }

    /// What to tell someone who lacks the source of `core`.
    pub fn lack() -> Result<Option<&'static str>, Failure> {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        let sysroot = run(rustc.current_dir(root()).args(["--print", "sysroot"]))?;
        let core = Path::new(sysroot.trim()).join("lib/rustlib/src/rust/library/core");
        Ok((!core.is_dir()).then_some("rust-src is missing: run `rustup component add rust-src`"))
    }

    /// Keeps other runs from building until it is dropped, since they would write the same files.
    pub fn lock() -> Result<File, Failure> {
        fs::create_dir_all(Self::folder())?;
        let lock = File::create(Self::folder().join("lock"))?;
        Ok(lock.lock().map(|()| lock)?)
    }

    /// Builds a program, with `flags` for its own crate alone, and returns the path of its ELF file.
    pub fn build(
        &self,
        program: &str,
        feature: &str,
        flags: &[String],
    ) -> Result<PathBuf, Failure> {
        fs::copy(root().join("Cargo.lock"), self.workspace.join("Cargo.lock"))?;
        let description = self.workspace.join(self.target).with_extension("json");
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(&self.workspace).args([
            "rustc",
            "--quiet",
            "--release",
            "--bin",
            program,
        ]);
        cargo.args(["--features", feature]);
        cargo.args(["-Zbuild-std=core", "-Zbuild-std-features=compiler-builtins-mem"]);
        cargo.args(["-Zjson-target-spec", "--target"]);
        cargo.arg(if description.exists() { description.as_path() } else { self.target.as_ref() });
        cargo.arg("--target-dir").arg(Self::folder()).arg("--").args(flags);
        // A panic becomes one invalid instruction, which spares all the code that would describe it.
        cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Zunstable-options\x1f-Cpanic=immediate-abort");
        // This lets the stable toolchain take the flags that begin with -Z.
        run(cargo.env("RUSTC_BOOTSTRAP", "1"))?;
        Ok(Self::folder().join(self.target).join("release").join(program))
    }
}
