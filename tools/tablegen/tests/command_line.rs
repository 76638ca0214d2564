//! The `tablegen` program, as its users meet it.

mod common;

use std::fs;
use std::path::Path;

use common::{TABLEGEN, run, succeed};
use tempfile::{TempDir, tempdir};

fn assert_refused(folder: &Path, arguments: &str, code: i32, message: &str) {
    let output = run(folder, TABLEGEN, arguments);
    let messages = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{arguments}: {messages}");
    assert!(messages.contains(message), "{arguments}: {messages}");
    assert!(output.stdout.is_empty(), "{arguments}");
}

/// Just enough of a checkout for the program to recognise.
fn checkout() -> TempDir {
    let root = tempdir().unwrap();
    fs::create_dir_all(root.path().join("tools/tablegen")).unwrap();
    fs::create_dir(root.path().join("tables")).unwrap();
    fs::write(root.path().join("tools/tablegen/Cargo.toml"), "").unwrap();
    root
}

#[test]
fn csv_and_raw_bytes_go_to_standard_output_with_nothing_else() {
    let scratch = tempdir().unwrap();
    let sine = |more| succeed(scratch.path(), TABLEGEN, &format!("sin -n 4 --format Q8.8 {more}"));
    assert_eq!(sine("--name wave"), b"index,wave\n0,0\n1,256\n2,0\n3,-256\n");
    assert_eq!(sine("--emit raw"), [0, 0, 0, 1, 0, 0, 0, 0xFF]);
    assert_eq!(sine("--emit raw-big-endian --span -90..270"), [0xFF, 0, 0, 0, 1, 0, 0, 0]);
}

#[test]
fn source_code_says_what_its_entries_mean() {
    let scratch = tempdir().unwrap();
    let arguments = "atan -n 5 --span 1..=-0.5 --unit degrees --format Q8.8 --emit c";
    let source = String::from_utf8(succeed(scratch.path(), TABLEGEN, arguments)).unwrap();
    assert!(source.contains("Entry i is atan(1 - i * 1.5 / 4) in degrees, times 256"), "{source}");
}

#[test]
fn reciprocals_and_roots_are_of_the_index_unless_a_span_is_given() {
    let scratch = tempdir().unwrap();
    let bytes = |arguments| succeed(scratch.path(), TABLEGEN, &format!("{arguments} --emit raw"));
    assert_eq!(bytes("recip -n 5 --format UQ1.7"), [255, 128, 64, 43, 32]);
    assert_eq!(bytes("sqrt -n 5 --format UQ4.4"), [0, 16, 23, 28, 32]);
    assert_eq!(bytes("recip -n 2 --span 0..4 --half-steps --format UQ1.7"), [128, 43]);
    let source =
        succeed(scratch.path(), TABLEGEN, "recip -n 2 --span 1..5 --half-steps --emit gas");
    assert!(source.starts_with(b"/* Entry i is 1 / (1 + (i + 0.5) * 4 / 2), times 65536"));
    assert_refused(scratch.path(), "sqrt --span 1..-1", 1, "entry 129 is the square root of a neg");
}

#[test]
fn bad_input_exits_1_and_leaves_the_output_as_it_was() {
    let scratch = tempdir().unwrap();
    let output = scratch.path().join("table.c");
    fs::write(&output, "earlier").unwrap();
    let cases: [(&str, &[&str], &str); 4] = [
        ("--format", &["8.8", "Q8", "Q0.8", "UQ0.0", "Q17.16", "Q300.1", "é"], "not a fixed-point"),
        ("--span", &["90", "5..5", "0..", "0..1e3", "0..1234567", "0..0.0123456789"], "not a span"),
        ("--name", &["2pi", "a-b", "_", "é"], "not a name"),
        ("--entries", &["0", "1048577"], "1 to 1048576 entries"),
    ];
    for (option, values, message) in cases {
        for value in values {
            assert_refused(scratch.path(), &format!("sin -o table.c {option} {value}"), 1, message);
        }
    }
    assert_eq!(fs::read_to_string(output).unwrap(), "earlier");
}

#[test]
fn bad_usage_exits_2() {
    let scratch = tempdir().unwrap();
    for (arguments, message) in [
        ("sinh", "possible values"),
        ("sin --emit pascal", "possible values"),
        ("sin --entries many", "--entries"),
        ("sin --check", "--check"),
        ("--entries 16", "FUNCTION"),
        ("--check --format Q8.8", "--check"),
        ("sin --unit radians", "only to atan"),
        ("sin -o table.txt", "give --emit"),
    ] {
        assert_refused(scratch.path(), arguments, 2, message);
    }
}

#[test]
fn an_output_that_cannot_be_written_is_named_and_leaves_nothing_behind() {
    let scratch = tempdir().unwrap();
    fs::create_dir(scratch.path().join("folder.c")).unwrap();
    assert_refused(scratch.path(), "sin -o absent/table.c", 1, "absent/table.c");
    assert_refused(scratch.path(), "sin -o folder.c", 1, "folder.c");
    assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn an_output_that_is_a_link_is_written_through() {
    let scratch = tempdir().unwrap();
    let target = scratch.path().join("target");
    fs::write(&target, "earlier").unwrap();
    std::os::unix::fs::symlink(&target, scratch.path().join("link.bin")).unwrap();
    succeed(scratch.path(), TABLEGEN, "cos -n 2 --format Q2.6 -o link.bin");
    assert_eq!(fs::read(target).unwrap(), [0x40, 0xC0]);
}

#[test]
fn the_listing_is_written_from_anywhere_in_a_checkout_with_a_report() {
    let root = checkout();
    assert_refused(root.path(), "--check", 1, "run `cargo tablegen`");
    let report = String::from_utf8(succeed(&root.path().join("tools"), TABLEGEN, "")).unwrap();
    assert!(report.contains("1025 entries of UQ2.30, 4100 bytes, worst error 0.4"), "{report}");
    assert_eq!(succeed(root.path(), TABLEGEN, "--check"), report.as_bytes());
}

#[test]
fn check_reports_a_stale_listing_and_only_a_plain_run_mends_it() {
    let root = checkout();
    let path = root.path().join("tables/listing.txt");
    succeed(root.path(), TABLEGEN, "");
    let good = fs::read_to_string(&path).unwrap();
    let lines = good.lines().count();
    for (stale, line) in [(String::new(), 1), (format!("{good}more\n"), lines + 1)] {
        fs::write(&path, &stale).unwrap();
        assert_refused(root.path(), "--check", 1, &format!("listing.txt:{line}: "));
        assert_eq!(fs::read_to_string(&path).unwrap(), stale);
        succeed(root.path(), TABLEGEN, "");
        assert_eq!(fs::read_to_string(&path).unwrap(), good);
    }
}

#[test]
fn outside_a_checkout_the_listing_must_be_named() {
    let scratch = tempdir().unwrap();
    assert_refused(scratch.path(), "", 1, "tablegen sin");
    succeed(scratch.path(), TABLEGEN, "--listing mine.txt");
    assert!(fs::read_to_string(scratch.path().join("mine.txt")).unwrap().contains("# SINE"));
}

#[test]
fn a_table_replaces_only_an_earlier_table_and_its_name_claims_no_other_language() {
    let scratch = tempdir().unwrap();
    for file in ["main.rs", "mine.wad"] {
        fs::write(scratch.path().join(file), "mine").unwrap();
    }
    for arguments in ["sin -o main.rs", "sin --emit raw -o mine.wad", "--listing mine.wad"] {
        assert_refused(scratch.path(), arguments, 1, "will not be overwritten");
    }
    assert_refused(scratch.path(), "sin --emit c -o table.rs", 1, "another language");
    for file in
        ["table.rs", "table.c", "table.asm", "table.s", "table.a65", "table.csv", "table.bin"]
    {
        let [sines, cosines] = ["sin", "cos"].map(|function| {
            succeed(scratch.path(), TABLEGEN, &format!("{function} -o {file}"));
            fs::read(scratch.path().join(file)).unwrap()
        });
        assert_ne!(sines, cosines);
    }
}
