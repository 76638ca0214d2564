//! The real build script, run by Cargo in a scratch package whose listing the test controls.

use std::fs;
use std::path::Path;
use std::process::Command;

const LISTING: &str = include_str!("../listing.txt");

fn create_package(folder: &Path) {
    let generator = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tools/tablegen");
    let manifest = format!(
        r#"
        package = {{ name = "scratch", edition = "2024" }}
        lib.path = "lib.rs"
        build-dependencies.mode13-tablegen = {{ path = {generator:?}, default-features = false }}
        workspace = {{}}"#
    );
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("build.rs"), include_str!("../build.rs")).unwrap();
    fs::write(folder.join("lib.rs"), "").unwrap();
}

/// Gives Cargo's messages if the build fails.
fn build(folder: &Path, listing: &str) -> Result<(), String> {
    fs::write(folder.join("listing.txt"), listing).unwrap();
    let output = Command::new(env!("CARGO"))
        .args(["check", "--offline", "--target-dir", "target"])
        .current_dir(folder)
        .output()
        .unwrap();
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    if output.status.success() { Ok(()) } else { Err(messages) }
}

#[test]
fn one_wrong_bit_in_the_listing_fails_the_build_but_line_endings_do_not() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("listing-check");
    create_package(&folder);
    let with_crlf: String = LISTING.lines().map(|line| format!("{line}\r\n")).collect();
    assert_eq!(build(&folder, &with_crlf), Ok(()));

    // The sine of 90°, which is 2³⁰.
    let line = 1 + LISTING.lines().position(|line| line.contains(" 1073741824 ")).unwrap();
    let messages = build(&folder, &LISTING.replace(" 1073741824 ", " 1073741825 ")).unwrap_err();
    assert!(messages.contains(&format!("listing.txt:{line}: ")), "{messages}");
    assert!(messages.contains("run `cargo tablegen`"), "{messages}");
}
