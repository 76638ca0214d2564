//! No heap, one frame, small tables and 64 KiB.

use super::{Check, Plant, forbid};
use crate::workshop::Edit::{After, Append, Inside};
use crate::workshop::{self, BARE, METER, Workshop};
use crate::{Failure, ir};

const VECTOR: &str =
    "extern crate alloc; pub fn planted() -> alloc::vec::Vec<u8> { alloc::vec![13] }";

pub const HEAP: Check = Check {
    name: "heap",
    run: |workshop| {
        workshop::run(&mut workshop.cargo(BARE, "build"))?;
        Ok("the engine links into a static library with no allocator".into())
    },
    plants: &[
        Plant {
            what: "a Vec in the engine",
            edits: &[Append("src/lib.rs", VECTOR)],
            reason: "no global memory allocator found",
        },
        Plant {
            what: "a Vec in the palette",
            edits: &[Append("palette/src/lib.rs", VECTOR)],
            reason: "no global memory allocator found",
        },
        Plant {
            what: "std, which brings an allocator of its own",
            edits: &[Append("src/lib.rs", "extern crate std;")],
            reason: "duplicate lang item `panic_impl`",
        },
    ],
};

pub const SIZES: Check = Check {
    name: "sizes",
    run: |workshop| {
        workshop::run(&mut workshop.cargo(".", "check -p mode13 --no-default-features"))?;
        Ok("the assertions on video memory, the strip and the tables hold".into())
    },
    plants: &[
        Plant {
            what: "a second frame",
            edits: &[
                Inside("src/vga.rs", "pub struct Vga", "back: [u8; 64_000],"),
                After("src/vga.rs", "Self { memory: [[0; WIDTH]; HEIGHT],", "back: [0; 64_000],"),
            ],
            reason: "evaluation panicked: one frame",
        },
        Plant {
            what: "a strip of twice the width",
            edits: &[After("src/draw/strip.rs", "const STRIP_WIDTH: usize =", "2 *")],
            reason: "evaluation panicked: the scratch strip",
        },
        Plant {
            what: "another table of 4,096 entries",
            edits: &[After(
                "tables/src/lib.rs",
                "const TABLE_BYTES: usize =",
                "size_of::<[i32; 4096]>() +",
            )],
            reason: "evaluation panicked: the tables",
        },
    ],
};

pub const STATICS: Check = Check {
    name: "statics",
    run: find_mutable_statics,
    plants: &[
        Plant {
            what: "a depth buffer in a static mut",
            edits: &[Append("src/lib.rs", "pub static mut PLANTED: [u16; 64_000] = [0; 64_000];")],
            reason: "mode13: a mutable static",
        },
        Plant {
            what: "an atomic in the tables",
            edits: &[Append(
                "tables/src/lib.rs",
                "pub static PLANTED: core::sync::atomic::AtomicU8 = core::sync::atomic::AtomicU8::new(0);",
            )],
            reason: "mode13-tables: a mutable static",
        },
    ],
};

pub const BUDGET: Check = Check {
    name: "64-kib",
    run: |workshop| workshop::run(&mut workshop.cargo(METER, "run --release")),
    plants: &[
        Plant {
            what: "a frame in working memory",
            edits: &[Inside("src/engine/mod.rs", "pub fn memory_needed(", "64_000 +")],
            reason: "bytes over the limit",
        },
        Plant {
            what: "a frame on the stack",
            edits: &[Inside(
                "src/draw/strip.rs",
                "pub fn show(",
                "core::hint::black_box(&mut [0_u8; 64_000]);",
            )],
            reason: "bytes over the limit",
        },
    ],
};

/// State in a static would escape the 64 KiB, and be shared by two engines.
fn find_mutable_statics(workshop: &Workshop) -> Result<String, Failure> {
    // LLVM calls what is read-only `constant`. What is `external` is judged where it is defined.
    let is_mutable = |line: &&str| {
        let has = |keyword| ir::words(line).any(|word| word == keyword);
        line.starts_with('@') && has("global") && !has("external")
    };
    let mut violations = Vec::new();
    for module in ir::unoptimised(workshop)? {
        let symbols =
            module.text.lines().filter(is_mutable).flat_map(|line| line.split(' ').next());
        violations
            .extend(symbols.map(|name| format!("{}: a mutable static, {name}", module.package)));
    }
    forbid(&violations)?;
    Ok("every static is read-only".into())
}
