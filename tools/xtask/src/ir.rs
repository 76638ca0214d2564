//! Has the compiler write LLVM IR, and reads just enough of it for the checks.

use std::collections::{HashMap, HashSet};

use crate::Failure;
use crate::workshop::{self, BARE, Workshop};

/// The IR of one crate.
pub struct Module {
    pub package: &'static str,
    pub text: String,
}

/// A function with a body.
pub struct Function<'a> {
    /// Its path in Rust, or its symbol if that is not mangled.
    pub name: &'a str,
    /// From `define` to the last instruction.
    pub lines: Vec<&'a str>,
}

/// Every function of the engine's crates as it was written, used or not, and the generic code that
/// the static library calls.
pub fn unoptimised(workshop: &Workshop) -> Result<Vec<Module>, Failure> {
    let emit = |package| {
        let mut cargo = workshop.cargo(BARE, &format!("rustc --lib -p {package} --"));
        cargo.arg("-Clink-dead-code");
        Module::emit(workshop, package, "unoptimised", cargo)
    };
    ["mode13-tables", "mode13-palette", "oplon", "mode13", "mode13-bare"]
        .into_iter()
        .map(emit)
        .collect()
}

/// The engine as it runs, except that its inner loops stay functions of their own.
pub fn optimised(workshop: &Workshop) -> Result<Vec<Module>, Failure> {
    let emit = |package| {
        let mut cargo = workshop.cargo(BARE, &format!("rustc --release --lib -p {package} --"));
        cargo.env("RUSTFLAGS", "--cfg mode13_audit");
        Module::emit(workshop, package, "optimised", cargo)
    };
    ["mode13", "mode13-bare"].into_iter().map(emit).collect()
}

impl Module {
    fn emit(
        workshop: &Workshop,
        package: &'static str,
        kind: &str,
        mut cargo: std::process::Command,
    ) -> Result<Self, Failure> {
        let path = workshop.output(&format!("{package}.{kind}.ll"));
        cargo.arg("-Ccodegen-units=1").arg(format!("--emit=llvm-ir={}", path.display()));
        workshop::run(&mut cargo)?;
        Ok(Self { package, text: workshop::read(&path)? })
    }

    /// The name and the definition of each named type.
    pub fn types(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.lines().filter_map(|line| line.split_once(" = type "))
    }

    pub fn functions(&self) -> Vec<Function<'_>> {
        let (mut functions, mut comment) = (Vec::new(), None);
        let mut lines = self.text.lines();
        while let Some(line) = lines.next() {
            if line.starts_with("define ") {
                let name =
                    comment.or(line.split(['@', '(']).find(|part| part.starts_with("mode13")));
                let body = lines.by_ref().take_while(|&line| line != "}");
                let lines = [line].into_iter().chain(body).collect();
                functions.push(Function { name: name.unwrap_or(line), lines });
            } else if !line.starts_with("; Function Attrs") {
                // The compiler puts the demangled name in a comment above the definition.
                comment = line.strip_prefix("; ");
            }
        }
        functions
    }
}

impl<'a> Function<'a> {
    /// The instructions of each block that can reach itself. A block that only leaves a loop, as
    /// one that panics does, is not in it.
    pub fn instructions_in_loops(&self) -> Vec<&'a str> {
        let mut blocks: Vec<(&str, Vec<&str>)> = vec![("", Vec::new())];
        for &line in &self.lines[1..] {
            match (line.strip_prefix("  "), blocks.last_mut()) {
                (Some(instruction), Some(block)) => block.1.push(instruction),
                _ if line.is_empty() || line.starts_with(';') => {}
                _ => blocks.push((leading_name(line), Vec::new())),
            }
        }
        let jumps = |instructions: &[&'a str]| -> Vec<&'a str> {
            let targets = instructions.iter().flat_map(|line| line.split("label %").skip(1));
            targets.map(leading_name).collect()
        };
        let successors: HashMap<_, _> =
            blocks.iter().map(|(label, instructions)| (*label, jumps(instructions))).collect();
        let reaches_itself = |label: &str| {
            let (mut seen, mut pending) = (HashSet::new(), successors[label].clone());
            while let Some(next) = pending.pop() {
                if seen.insert(next) {
                    pending.extend(&successors[next]);
                }
            }
            seen.contains(label)
        };
        blocks
            .into_iter()
            .filter(|block| reaches_itself(block.0))
            .flat_map(|block| block.1)
            .collect()
    }
}

/// The name that `text` begins with, which may be in quotes.
fn leading_name(text: &str) -> &str {
    let name = match text.strip_prefix('"') {
        Some(quoted) => quoted.split('"').next(),
        None => text.split([':', ',', ' ']).next(),
    };
    name.unwrap_or(text)
}

/// The keywords, types, numbers and unquoted names of a line: not its strings or its comment.
pub fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut is_comment = false;
    let code = line.split('"').step_by(2).map_while(move |part| {
        let was_comment = std::mem::replace(&mut is_comment, part.contains(';'));
        part.split(';').next().filter(|_| !was_comment)
    });
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && !"%@!$._-".contains(letter);
    code.flat_map(move |part| part.split(is_gap)).filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strings_comments_and_names_are_not_keywords() {
        let line = r#"%half = call i8 @"a; double"(<2 x float> %x) ; half "b" double"#;
        let expected = ["%half", "call", "i8", "@", "2", "x", "float", "%x"];
        assert_eq!(words(line).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_loop_holds_neither_its_way_in_nor_its_ways_out() {
        let text = r#"
; engine::walk
; Function Attrs: noinline
define void @walk() {
start:
  br label %head

head:                       ; preds = %start
  br i1 %a, label %"b: c", label %panic

"b: c":
; call engine::step
  call void @step()
  br i1 %d, label %head, label %end, !llvm.loop !1

panic:
  unreachable

end:
  ret void
}"#;
        let module = Module { package: "engine", text: text.into() };
        let functions = module.functions();
        assert_eq!(functions[0].name, "engine::walk");
        let starts: Vec<_> =
            functions[0].instructions_in_loops().iter().map(|line| &line[..8]).collect();
        assert_eq!(starts, ["br i1 %a", "call voi", "br i1 %d"]);
    }
}
