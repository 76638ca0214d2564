//! Tells the compiler where the files that are embedded come from.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // A file that is added to the built-in game must cause a rebuild.
    if env::var_os("CARGO_FEATURE_IMPORT").is_some() {
        println!("cargo::rerun-if-changed=assets");
    }
    // A package has the other crates' sources only in `carried`. In a checkout that folder has links,
    // which Windows may not follow.
    let is_checkout = Path::new("tools/dos/Cargo.toml").exists();
    let (folder, manifest) =
        if is_checkout { (".", "Cargo.toml") } else { ("carried", "manifest.toml") };
    println!("cargo::rustc-env=MODE13_CARRIED={folder}");
    println!("cargo::rustc-env=MODE13_MANIFEST={manifest}");
}
