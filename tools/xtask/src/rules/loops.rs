//! Cheap inner loops: no multiply, divide or call for a pixel or for a step of a ray.

use std::fs;
use std::path::Path;

use super::cost::cost;
use super::{Check, Plant, forbid};
use crate::workshop::Edit::{After, Append, Inside};
use crate::workshop::{self, Workshop};
use crate::{Failure, ir};

/// What makes a function an inner loop.
const MARK: &str = "#[cfg_attr(mode13_audit, inline(never))]";

/// Other loops are found by their mark, but these may not lose theirs.
const REQUIRED: [&str; 6] =
    ["advance", "scale", "scale_with_holes", "paint_span", "scale_post", "shade_post"];

/// Nor may these. They have the code for each pass in place of a loop, so all of each is scanned.
const WRITTEN_OUT: [&str; 7] = [
    "scale_column",
    "scale_from_table",
    "shade_column",
    "locate_texels",
    "fetch_texels",
    "scale_window",
    "paint_leftward",
];

const WALLS: &str = "src/render/raycast/walls.rs";
const SHADED_TEXELS: &str = "let pair = scaler.next(texels);";

pub const LOOPS: Check = Check {
    name: "inner-loops",
    run: scan,
    plants: &[
        Plant {
            what: "a multiply for each texel of a wall",
            edits: &[After(
                WALLS,
                "let inner = self.place.wrapping_add(self.step);",
                "let inner = inner.wrapping_mul(self.step);",
            )],
            reason: "scale_column: a multiply",
        },
        Plant {
            what: "a multiply hidden in an index",
            edits: &[After(
                WALLS,
                SHADED_TEXELS,
                "static ROWS: [[u8; 320]; 256] = [[0; 320]; 256]; core::hint::black_box(&ROWS[usize::from(pair[0])]);",
            )],
            reason: "shade_column: a multiply in an address",
        },
        Plant {
            what: "a divide for each step of a ray",
            edits: &[Inside(
                "src/world/grid/dda.rs",
                "pub fn step<",
                "self.index /= grid.stride();",
            )],
            reason: "advance: a divide",
        },
        Plant {
            what: "a call for each texel of a wall",
            edits: &[
                Append(WALLS, "#[inline(never)] fn planted() { core::hint::black_box(()); }"),
                After(WALLS, SHADED_TEXELS, "planted();"),
            ],
            reason: "shade_column: a call",
        },
        Plant {
            what: "an inner loop that the scan cannot see",
            edits: &[Append(WALLS, "#[cfg_attr(mode13_audit, inline(never))]\nfn planted<T>() {}")],
            reason: "planted: no loop",
        },
    ],
};

/// A function with the mark.
struct Marked {
    module: String,
    name: String,
}

fn scan(workshop: &Workshop) -> Result<String, Failure> {
    let marked = find_marked(&workshop.source.join("src"), "mode13")?;
    let lost = REQUIRED
        .iter()
        .chain(&WRITTEN_OUT)
        .filter(|&name| marked.iter().all(|found| found.name != *name));
    let mut violations: Vec<_> = lost.map(|name| format!("{name}: it has lost {MARK}")).collect();

    let modules = ir::optimised(workshop)?;
    let functions: Vec<_> = modules.iter().flat_map(ir::Module::functions).collect();
    let types = modules.iter().flat_map(ir::Module::types).collect();
    let mut findings = String::new();
    for Marked { module, name } in &marked {
        let is_instance = |function: &&ir::Function| {
            function.name.contains(module) && function.name.split("::").any(|part| part == name)
        };
        let instances = functions.iter().filter(is_instance);
        let loops =
            Vec::from_iter(instances.map(|function| match WRITTEN_OUT.contains(&&**name) {
                true => function.lines[1..].to_vec(),
                false => function.instructions_in_loops(),
            }));
        if loops.iter().all(Vec::is_empty) {
            violations.push(format!(
                "{name}: no loop in the IR; does {}/src/drive.rs reach it?",
                workshop::BARE
            ));
        }
        for instruction in loops.iter().flatten() {
            violations.extend(
                cost(instruction, &types).map(|cost| format!("{name}: {cost}: {instruction}")),
            );
        }
        findings += &format!("{module}::{name}, in {} forms\n", loops.len());
    }
    forbid(&violations).map(|()| findings)
}

fn find_marked(path: &Path, module: &str) -> Result<Vec<Marked>, Failure> {
    let mut marked = Vec::new();
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            let path = entry?.path();
            marked.extend(match &*path.file_stem().unwrap_or_default().to_string_lossy() {
                "lib" | "mod" => find_marked(&path, module)?,
                inner => find_marked(&path, &format!("{module}::{inner}"))?,
            });
        }
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        for after in workshop::read(path)?.split(MARK).skip(1) {
            let name = after.split("fn ").nth(1).and_then(|rest| rest.split(['<', '(']).next());
            let name = name.ok_or_else(|| format!("{module}: {MARK} is not on a function"))?;
            marked.push(Marked { module: module.into(), name: name.into() });
        }
    }
    marked.sort_by(|a, b| a.module.cmp(&b.module));
    Ok(marked)
}
