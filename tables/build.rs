//! Generates the tables, and refuses to build any that differ from the committed listing.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use mode13_tablegen::internals::{EngineTables, LISTING_FILE};

fn main() {
    println!("cargo::rerun-if-changed={LISTING_FILE}");
    if let Err(error) = generate() {
        println!("cargo::error={error}");
    }
}

fn generate() -> Result<(), Box<dyn Error>> {
    let tables = EngineTables::generate()?;
    // Cargo runs a build script in its package's folder.
    tables.check_listing(Path::new(LISTING_FILE))?;
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    Ok(fs::write(folder.join("tables.rs"), tables.rust())?)
}
