//! The built-in game is embedded from `assets/`, so a file added there must cause a rebuild.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
