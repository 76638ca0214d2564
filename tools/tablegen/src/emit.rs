//! A table as source code or as bytes.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;
use crate::function::Function;
use crate::table::Table;

const ENTRIES_A_LINE: usize = 8;

/// How a table is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Language {
    /// A public static array
    Rust,
    /// A constant array of a stdint.h type
    C,
    /// A global label and its data, with no section of its own
    Nasm,
    /// The same for GNU as, on any processor
    #[cfg_attr(feature = "cli", value(alias = "as", alias = "gnu-as"))]
    Gas,
    /// The same for the 6502 assembler of cc65
    Ca65,
    /// A heading, then index and entry on each line
    Csv,
    /// Bytes, least significant first
    Raw,
    /// Bytes, most significant first
    RawBigEndian,
}

/// An identifier: ASCII letters, digits and underscores, not starting with a digit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(String);

impl Name {
    /// A name such as `SIN_TABLE`. A plain `sin` would collide with C's library.
    pub fn for_function(function: Function) -> Self {
        Self(format!("{}_TABLE", function.name().to_ascii_uppercase()))
    }
}

impl FromStr for Name {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let valid = text.starts_with(|first: char| !first.is_ascii_digit())
            && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && text != "_";
        if valid { Ok(Self(text.to_owned())) } else { Err(Error::Name(text.to_owned())) }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.0)
    }
}

/// The whole file for one table.
pub fn emit(table: &Table, name: &Name, language: Language) -> Vec<u8> {
    let width = table.recipe.format.storage_bytes();
    match language {
        Language::Rust => rust(table, name).into_bytes(),
        Language::C => c(table, name).into_bytes(),
        Language::Nasm => nasm(table, name).into_bytes(),
        Language::Gas => gas(table, name).into_bytes(),
        Language::Ca65 => ca65(table, name).into_bytes(),
        Language::Csv => csv(table, name).into_bytes(),
        Language::Raw => {
            table.raw().flat_map(|raw| raw.to_le_bytes().into_iter().take(width)).collect()
        }
        Language::RawBigEndian => {
            table.raw().flat_map(|raw| raw.to_be_bytes().into_iter().skip(8 - width)).collect()
        }
    }
}

pub(crate) fn rust(table: &Table, name: &Name) -> String {
    let format = table.recipe.format;
    let sign = if format.is_signed() { 'i' } else { 'u' };
    let array = format!("[{sign}{}; {}]", format.storage_bits(), table.entries.len());
    let comment = comment(table, "/// ", "");
    let rows = rows(table, "    ", ",", |raw| raw.to_string());
    format!("{comment}#[rustfmt::skip]\npub static {name}: {array} = [\n{rows}];\n")
}

fn c(table: &Table, name: &Name) -> String {
    let format = table.recipe.format;
    let (sign, suffix) = if format.is_signed() { ("", "") } else { ("u", "u") };
    let array = format!("{sign}int{}_t {name}[{}]", format.storage_bits(), table.entries.len());
    let comment = comment(table, "/* ", " */");
    // C has no negative literals, and 2147483648 is too large for C89's `long`.
    let rows = rows(table, "    ", ",", |raw| match raw {
        -2_147_483_648 => "-2147483647-1".to_owned(),
        _ => format!("{raw}{suffix}"),
    });
    format!("{comment}#include <stdint.h>\n\nconst {array} = {{\n{rows}}};\n")
}

fn nasm(table: &Table, name: &Name) -> String {
    let directive = by_width(table, ["    db ", "    dw ", "    dd "]);
    let comment = comment(table, "; ", "");
    let rows = rows(table, directive, "", |raw| raw.to_string());
    // `$` marks an identifier, so that a table may share its name with a register.
    format!("{comment}global ${name}\n${name}:\n{rows}")
}

fn gas(table: &Table, name: &Name) -> String {
    // The width of `.word`, and the sign that begins a line's comment, depend on the processor.
    let directive = by_width(table, ["    .byte ", "    .short ", "    .long "]);
    let comment = comment(table, "/* ", " */");
    let rows = rows(table, directive, "", |raw| raw.to_string());
    let width = table.recipe.format.storage_bytes();
    format!("{comment}    .globl {name}\n    .balign {width}\n{name}:\n{rows}")
}

fn ca65(table: &Table, name: &Name) -> String {
    let directive = by_width(table, ["    .byte ", "    .word ", "    .dword "]);
    let comment = comment(table, "; ", "");
    // ca65 takes no negative data, so each entry is written as its two's complement.
    let bits = table.recipe.format.storage_bits() as usize;
    let rows =
        rows(table, directive, "", |raw| format!("${:01$X}", raw & ((1 << bits) - 1), bits / 4));
    format!("{comment}    .export {name}\n{name}:\n{rows}")
}

/// The one for the table's entries, of directives for 8, 16 and 32 bits.
fn by_width(table: &Table, directives: [&'static str; 3]) -> &'static str {
    directives[table.recipe.format.storage_bytes().ilog2() as usize]
}

fn csv(table: &Table, name: &Name) -> String {
    let rows: String =
        table.raw().enumerate().map(|(index, raw)| format!("{index},{raw}\n")).collect();
    format!("index,{name}\n{rows}")
}

pub(crate) fn comment(table: &Table, open: &str, close: &str) -> String {
    table.description().map(|line| format!("{open}{line}{close}\n")).concat()
}

/// The entries in aligned columns, with commas between them.
fn rows(table: &Table, open: &str, close: &str, literal: impl Fn(i64) -> String) -> String {
    let literals: Vec<String> = table.raw().map(literal).collect();
    let width = literals.iter().map(String::len).max().unwrap_or(0);
    let row = |literals: &[String]| {
        let cells: Vec<String> = literals.iter().map(|text| format!("{text:>width$}")).collect();
        format!("{open}{}{close}\n", cells.join(", "))
    };
    literals.chunks(ENTRIES_A_LINE).map(row).collect()
}
