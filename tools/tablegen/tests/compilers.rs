//! The source code that `tablegen` writes, through the real compilers and back to numbers.

mod common;

use std::fs;
use std::path::Path;

use common::{TABLEGEN, succeed};

/// Every storage type, with its bytes, least entry and greatest entry.
const FORMATS: [(&str, usize, i64, i64); 6] = [
    ("Q4.4", 1, -128, 127),
    ("UQ4.4", 1, 0, 255),
    ("Q12.4", 2, -32_768, 32_767),
    ("UQ12.4", 2, 0, 65_535),
    ("Q28.4", 4, -2_147_483_648, 2_147_483_647),
    ("UQ28.4", 4, 0, 4_294_967_295),
];

/// Writes the tangent at every 30°, which reaches both limits, and gives the entries expected.
fn write_tangents(folder: &Path, options: &str, least: i64, most: i64) -> [i64; 12] {
    succeed(folder, TABLEGEN, &format!("tan --entries 12 {options}"));
    [0, 9, 28, most, -28, -9, 0, 9, 28, least, -28, -9].map(|entry| entry.max(least))
}

fn stored(entries: [i64; 12], bytes: usize) -> Vec<u8> {
    entries.map(|entry| entry.to_le_bytes()[..bytes].to_vec()).concat()
}

fn assert_program_prints_the_table(table_file: &str, main: (&str, &str), compile: (&str, &str)) {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::write(folder.join(main.0), main.1).unwrap();
    for (format, bytes, least, most) in FORMATS {
        let options = format!("--format {format} -o {table_file}");
        let entries = write_tangents(folder, &options, least, most);
        succeed(folder, compile.0, &format!("{} {} -o show.exe", compile.1, main.0));
        let printed = succeed(folder, folder.join("show.exe").to_str().unwrap(), "");
        let expected = entries.map(|entry| format!(" {entry}")).concat();
        assert_eq!(String::from_utf8(printed).unwrap(), format!("{}{expected}", 12 * bytes));
    }
}

#[test]
fn rustc_reads_back_every_entry() {
    const MAIN: &str = r#"
        include!("table.rs");
        fn main() {
            print!("{}", size_of_val(&TAN_TABLE));
            TAN_TABLE.iter().for_each(|entry| print!(" {entry}"));
        }"#;
    assert_program_prints_the_table("table.rs", ("main.rs", MAIN), ("rustc", "-D warnings"));
}

#[test]
#[ignore = "needs gcc"]
fn gcc_reads_back_every_entry() {
    const MAIN: &str = r#"
        #include <stdio.h>
        #include "table.c"
        int main(void) {
            unsigned index;
            printf("%d", (int)sizeof TAN_TABLE);
            for (index = 0; index < 12; index++) printf(" %.0f", (double)TAN_TABLE[index]);
            return 0;
        }"#;
    let strict = "-std=c89 -pedantic -Wall -Wextra -Wconversion -Werror";
    assert_program_prints_the_table("table.c", ("main.c", MAIN), ("gcc", strict));
}

#[test]
#[ignore = "needs nasm"]
fn nasm_assembles_every_entry_even_under_the_name_of_a_register() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for (format, bytes, least, most) in FORMATS {
        let options = format!("--format {format} --name ax -o table.asm");
        let entries = write_tangents(folder, &options, least, most);
        succeed(folder, "nasm", "-Werror -f bin table.asm -o table.bin");
        assert_eq!(fs::read(folder.join("table.bin")).unwrap(), stored(entries, bytes), "{format}");

        succeed(folder, "nasm", "-Werror -f obj table.asm -o table.obj");
        let object = fs::read(folder.join("table.obj")).unwrap();
        assert!(object.windows(3).any(|name| name == b"\x02ax"), "no DOS linker would find it");
    }
}

#[test]
#[ignore = "needs binutils"]
fn gnu_as_assembles_every_entry_under_a_global_name() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    for (format, bytes, least, most) in FORMATS {
        let entries = write_tangents(folder, &format!("--format {format} -o table.s"), least, most);
        succeed(folder, "as", "--fatal-warnings table.s -o table.o");
        succeed(folder, "objcopy", "-O binary -j .text table.o table.bin");
        assert_eq!(fs::read(folder.join("table.bin")).unwrap(), stored(entries, bytes), "{format}");
        assert!(succeed(folder, "nm", "--extern-only table.o").ends_with(b" TAN_TABLE\n"));
    }
}

#[test]
#[ignore = "needs cc65"]
fn ca65_assembles_every_entry_and_another_module_links_to_it() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path();
    fs::write(folder.join("main.s"), ".import TAN_TABLE\n.word TAN_TABLE\n").unwrap();
    succeed(folder, "ca65", "main.s");
    for (format, bytes, least, most) in FORMATS {
        let options = format!("--format {format} --emit ca65 -o table.s");
        let entries = write_tangents(folder, &options, least, most);
        succeed(folder, "ca65", "table.s");
        succeed(folder, "ld65", "-t none -S 0x1000 -o all.bin main.o table.o");
        let expected = [vec![0x02, 0x10], stored(entries, bytes)].concat();
        assert_eq!(fs::read(folder.join("all.bin")).unwrap(), expected, "{format}");
    }
}
