//! Integers only.
//!
//! Clippy points at the line, but misses a float that is neither named nor added, as in
//! `from_num(0.3)`. Unoptimised IR misses nothing that is compiled. Assembly would not do: integer
//! code uses floating-point moves.

use super::{Check, Plant, forbid};
use crate::workshop::Edit::{Append, Inside};
use crate::workshop::{self, BARE, Workshop};
use crate::{Failure, ir};

const FLOAT_TYPES: [&str; 7] =
    ["half", "bfloat", "float", "double", "fp128", "x86_fp80", "ppc_fp128"];

const FROM_NUM: &str =
    "#[inline] pub fn planted() -> i32 { fixed::types::I16F16::from_num(0.3).to_bits() }";

pub const LINTS: Check = Check {
    name: "float-lints",
    run: lint,
    plants: &[
        Plant {
            what: "float arithmetic in the engine",
            edits: &[Append("src/lib.rs", "pub fn planted() -> bool { 0.1 + 0.2 > 0.3 }")],
            reason: "floating-point arithmetic detected",
        },
        Plant {
            what: "an f32 in the tables",
            edits: &[Append("tables/src/lib.rs", "pub struct Planted(pub f32);")],
            reason: "disallowed type `f32`",
        },
        Plant {
            what: "an f64 in the palette",
            edits: &[Append("palette/src/lib.rs", "pub struct Planted(pub f64);")],
            reason: "disallowed type `f64`",
        },
    ],
};

pub const SCAN: Check = Check {
    name: "float-scan",
    run: scan,
    plants: &[
        Plant {
            what: "from_num(0.3) in an unused function of the engine",
            edits: &[Append("src/lib.rs", FROM_NUM)],
            reason: "mode13: a float in mode13::planted",
        },
        Plant {
            what: "from_num(0.3) in the engine's generic code",
            edits: &[Inside("src/draw/strip.rs", "pub fn show(", "crate::Cells::from_num(0.3);")],
            reason: "mode13-bare: a float in mode13::draw::strip::Strip::show",
        },
        Plant {
            what: "from_num(0.3) in the tables",
            edits: &[Append("tables/src/lib.rs", FROM_NUM)],
            reason: "mode13-tables: a float in mode13_tables::planted",
        },
        Plant {
            what: "a cast to a float and back in the palette",
            edits: &[Append(
                "palette/src/lib.rs",
                "pub fn planted(x: u8) -> u8 { x as f32 as u8 }",
            )],
            reason: "mode13-palette: a float in mode13_palette::planted",
        },
    ],
};

fn lint(workshop: &Workshop) -> Result<String, Failure> {
    let crates = "-p mode13 -p mode13-tables -p mode13-palette --lib --no-deps";
    for features in ["--no-default-features", "--no-default-features --features mode13/vector"] {
        let mut clippy = workshop.cargo(".", &format!("clippy {crates} {features} --"));
        clippy.args(["-Dclippy::float_arithmetic", "-Dclippy::disallowed_types"]);
        workshop::run(clippy.env("CLIPPY_CONF_DIR", workshop.source.join(BARE)))?;
    }
    Ok("Clippy finds no float, with or without the vector kernels".into())
}

fn scan(workshop: &Workshop) -> Result<String, Failure> {
    let has_float = |line: &&str| ir::words(line).any(|word| FLOAT_TYPES.contains(&word));
    let (mut violations, mut count) = (Vec::new(), 0);
    for module in ir::unoptimised(workshop)? {
        let (package, functions) = (module.package, module.functions());
        if functions.is_empty() {
            return Err(format!("{package}: no function was found in the IR").into());
        }
        count += functions.len();
        let guilty = functions.iter().filter(|function| function.lines.iter().any(has_float));
        violations
            .extend(guilty.map(|function| format!("{package}: a float in {}", function.name)));
    }
    forbid(&violations)?;
    Ok(format!("no float in the unoptimised IR of {count} functions"))
}
