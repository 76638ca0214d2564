//! Divides the program's functions between two overlays, which take turns in one part of memory.
//!
//! ```text
//! main ─▶ … ─▶ while_playing ─▶ enter_playing ─▶ … ─▶ while_loading ─▶ enter_loading ─▶ …
//! └ loading ┘  └─ resident ─┘   └──── playing ────┘   └─ resident ─┘   └──── loading ────┘
//! ```
//!
//! A function may be in an overlay if the call graph reaches it from that side alone. One whose address
//! is taken could be called from anywhere, so it stays resident with all that it calls. So does all data.
//!
//! Closures are the exception. One that is lent as `&dyn Fn` lasts no longer than the call of the function
//! that makes it. So if that function leads to no gate, it counts as the closure's caller.

use std::collections::{BTreeMap, BTreeSet};

use object::{Object, ObjectSection, ObjectSymbol, RelocationKind, RelocationTarget, SymbolKind};

use crate::Failure;

/// How the names of four functions begin. A gate exchanges the overlays before and after it calls the
/// entry to the other.
const GATES: [&str; 2] = [
    "<mode13_dos::pc::overlays::Overlays>::while_playing",
    "<mode13_dos::pc::overlays::Playing>::while_loading",
];
const ENTER_PLAYING: &str = "mode13_dos::pc::overlays::enter_playing";
const ENTER_LOADING: &str = "mode13_dos::pc::overlays::enter_loading";

type Address = u64;

#[derive(Default)]
struct Function {
    /// The linker gives functions that have the same code one address.
    symbols: Vec<String>,
    bytes: u64,
    callees: Vec<Address>,
    /// Some function can reach it by a pointer for which [`Self::closures`] does not account.
    is_address_taken: bool,
    /// The methods in the vtables of the closures that it makes.
    closures: Vec<Address>,
}

impl Function {
    fn is_named(&self, start: &str) -> bool {
        self.symbols
            .iter()
            .any(|it| format!("{:#}", rustc_demangle::demangle(it)).starts_with(start))
    }

    fn is_gate(&self) -> bool {
        GATES.iter().any(|gate| self.is_named(gate))
    }

    /// Its body, or the shim by which a vtable calls that.
    fn is_closure(&self) -> bool {
        self.symbols.iter().all(|symbol| {
            let name = format!("{:#}", rustc_demangle::demangle(symbol));
            name.rsplit("::").next().is_some_and(|it| it.starts_with("{closure#"))
                || name.ends_with("::call_once::{shim:vtable#0}")
        })
    }
}

/// An absolute address in the program's code or data.
struct Pointer {
    place: Address,
    target: Address,
}

struct CallGraph(BTreeMap<Address, Function>);

impl CallGraph {
    /// The functions of the loading overlay, and of the playing one, which is no larger.
    fn overlays(&self) -> [Vec<&Function>; 2] {
        let is_gate = Function::is_gate;
        let is_entry = |it: &Function| it.is_named(ENTER_PLAYING) || it.is_named(ENTER_LOADING);
        let is = |function: &Function, name| function.symbols.iter().any(|it| it == name);
        let loading = self.reached(|it| is(it, "main") || it.is_named(ENTER_LOADING), is_gate);
        let playing = self.reached(|it| it.is_named(ENTER_PLAYING), is_gate);
        let mut resident =
            self.reached(|it| it.is_address_taken || is_gate(it) || is(it, "fault"), is_entry);
        resident.extend(self.reached_from(self.closures_lent_through_gates(), is_entry));

        let alone = |own: &BTreeSet<Address>, other| {
            Vec::from_iter((&(own - other) - &resident).iter().map(|address| &self.0[address]))
        };
        let [loading, mut playing] = [alone(&loading, &playing), alone(&playing, &loading)];
        // More would save no memory, and would take longer to read.
        let mut room: u64 = loading.iter().map(|function| function.bytes).sum();
        playing.sort_by_key(|function| std::cmp::Reverse(function.bytes));
        playing.retain(|it| room.checked_sub(it.bytes).map(|left| room = left).is_some());
        [loading, playing]
    }

    /// Those that are made by a function which may lead to a gate, and so may be called beyond it.
    fn closures_lent_through_gates(&self) -> Vec<Address> {
        let gates = self.reached(Function::is_gate, |it| !it.is_gate());
        let lead_to_a_gate = |roots| !self.reached_from(roots, |_| false).is_disjoint(&gates);
        // A call through a pointer is not in the graph, so if one could lead to a gate, any function may.
        let closures = self.0.values().flat_map(|function| function.closures.clone());
        let targets = self.reached(|it| it.is_address_taken, |_| false).into_iter().chain(closures);
        let any_may = lead_to_a_gate(targets.collect());
        let makers = self.0.iter().filter(|(_, function)| !function.closures.is_empty());
        let makers = makers.filter(|&(&address, _)| any_may || lead_to_a_gate(vec![address]));
        makers.flat_map(|(_, function)| function.closures.clone()).collect()
    }

    /// The roots and all that they lead to, short of any barrier.
    fn reached(
        &self,
        is_root: impl Fn(&Function) -> bool,
        is_barrier: impl Fn(&Function) -> bool,
    ) -> BTreeSet<Address> {
        let roots = self.0.iter().filter(|(_, function)| is_root(function));
        self.reached_from(roots.map(|(&address, _)| address).collect(), is_barrier)
    }

    fn reached_from(
        &self,
        mut pending: Vec<Address>,
        is_barrier: impl Fn(&Function) -> bool,
    ) -> BTreeSet<Address> {
        let mut reached = BTreeSet::new();
        while let Some(address) = pending.pop() {
            // The stub's routines are not in the graph.
            if let Some(function) = self.0.get(&address).filter(|function| !is_barrier(function))
                && reached.insert(address)
            {
                pending.extend(function.callees.iter().chain(&function.closures));
            }
        }
        reached
    }

    /// `elf` has no overlays, and was linked with its relocations kept.
    fn of(elf: &object::File) -> Result<Self, Failure> {
        let text = elf.section_by_name(".text").ok_or("the program has no code")?;
        let mut functions = BTreeMap::<Address, Function>::new();
        for symbol in elf.symbols().filter(|symbol| {
            symbol.kind() == SymbolKind::Text && symbol.section_index() == Some(text.index())
        }) {
            let function = functions.entry(symbol.address()).or_default();
            function.symbols.push(symbol.name()?.into());
            function.bytes = function.bytes.max(symbol.size());
        }
        for (&address, function) in &mut functions {
            let code = text.data_range(address, function.bytes)?.ok_or("a function has no code")?;
            let decoder = iced_x86::Decoder::with_ip(32, code, address, 0);
            function.callees.extend(decoder.into_iter().map(|it| it.near_branch_target()));
        }
        // The script's marks of the empty overlays have the first function's address.
        let marks = ["overlay_start", "overlay_end"]
            .map(|name| elf.symbol_by_name(name).map(|it| RelocationTarget::Symbol(it.index())));
        let takes_an_address = |(_, it): &(_, object::Relocation)| {
            it.kind() == RelocationKind::Absolute && !marks.contains(&Some(it.target()))
        };
        let mut pointers = Vec::new();
        for section in elf.sections() {
            for (place, _) in section.relocations().filter(takes_an_address) {
                let Some(&[a, b, c, d]) = section.data_range(place, 4)? else { continue };
                pointers.push(Pointer { place, target: u32::from_le_bytes([a, b, c, d]).into() });
            }
        }
        let mut graph = Self(functions);
        pointers.iter().for_each(|pointer| graph.note(pointer, &pointers));
        Ok(graph)
    }

    /// Accounts for one of `all` the program's pointers, if it is to a function.
    fn note(&mut self, pointer: &Pointer, all: &[Pointer]) {
        let Some(function) = self.0.get(&pointer.target) else { return };
        let is_in_vtable = function.is_closure() && self.function_around(pointer.place).is_none();
        // The linker keeps only data that something points to, so the vtable begins at the last such place.
        let vtable = all.iter().map(|it| it.target).filter(|&it| it <= pointer.place).max();
        let uses = all.iter().filter(|it| Some(it.target) == vtable);
        let makers: Option<Vec<_>> = uses.map(|it| self.function_around(it.place)).collect();
        match makers.filter(|makers| is_in_vtable && !makers.is_empty()) {
            Some(makers) => makers.into_iter().for_each(|maker| {
                self.0.entry(maker).and_modify(|it| it.closures.push(pointer.target));
            }),
            None => _ = self.0.entry(pointer.target).and_modify(|it| it.is_address_taken = true),
        }
    }

    fn function_around(&self, place: Address) -> Option<Address> {
        let (&start, function) = self.0.range(..=place).next_back()?;
        (place < start + function.bytes).then_some(start)
    }
}

/// The linker's `script`, with the overlays filled in for the program that was linked from it as `elf`.
pub fn fill_in(script: &str, elf: &object::File) -> Result<String, Failure> {
    let graph = CallGraph::of(elf)?;
    let has = |name| graph.0.values().any(|function| function.is_named(name));
    let has_names = GATES.into_iter().chain([ENTER_PLAYING, ENTER_LOADING]).all(has);
    if !has_names || !graph.0.values().any(|function| function.is_address_taken) {
        return Err("the program's call graph cannot be read".into());
    }
    let [loading, playing] = graph.overlays().map(|functions| {
        let symbols = functions.iter().flat_map(|function| &function.symbols);
        String::from_iter(symbols.map(|it| format!("*(.text.{it} .text.unlikely.{it})\n")))
    });
    Ok(script.replace("/* LOADING */", &loading).replace("/* PLAYING */", &playing))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each function has a name, a size and its callees' indexes. A name with `&` has its address taken,
    /// and one with `|` is a closure that its callers make.
    fn overlays(functions: &[(&str, u64, &[Address])]) -> [String; 2] {
        let is_closure = |index: &Address| functions[*index as usize].0.starts_with('|');
        let functions = functions.iter().map(|&(name, bytes, callees)| {
            let (closures, callees) = callees.iter().copied().partition(is_closure);
            let is_address_taken = name.starts_with('&');
            Function { symbols: vec![name.into()], bytes, callees, is_address_taken, closures }
        });
        let names =
            |it: Vec<&Function>| Vec::from_iter(it.iter().map(|it| &*it.symbols[0])).join(" ");
        CallGraph((0..).zip(functions).collect()).overlays().map(names)
    }

    #[test]
    fn only_what_one_side_alone_can_call_is_overlaid() {
        let overlays = overlays(&[
            ("main", 50, &[1, 3, 4, 5, 8, 10]),
            (GATES[0], 1, &[2, 5]),
            (ENTER_PLAYING, 2, &[4, 6, 8]),
            ("check", 50, &[]),
            ("copy", 1, &[]),
            ("read", 1, &[]),
            ("draw", 9, &[6, 9]),
            ("&format", 1, &[9]),
            ("shared", 1, &[]),
            ("digits", 1, &[]),
            ("quit", 1, &[]),
            ("fault", 1, &[10]),
        ]);
        assert_eq!(overlays, ["main check".into(), format!("draw {ENTER_PLAYING}")]);
    }

    #[test]
    fn what_play_reaches_only_through_a_gate_is_in_the_loading_overlay() {
        let overlays = overlays(&[
            ("main", 1, &[1]),
            (GATES[0], 1, &[2]),
            (ENTER_PLAYING, 1, &[3, 6]),
            (GATES[1], 1, &[4]),
            (ENTER_LOADING, 1, &[5]),
            ("save", 1, &[6]),
            ("shared", 1, &[]),
        ]);
        assert_eq!(overlays, [format!("main {ENTER_LOADING} save"), ENTER_PLAYING.into()]);
    }

    #[test]
    fn a_closure_goes_with_its_maker_unless_it_could_be_lent_through_a_gate() {
        let with_a_pointer_to = |callee| {
            overlays(&[
                ("main", 9, &[1, 3, 4]),
                (GATES[0], 1, &[2]),
                (ENTER_PLAYING, 1, &[]),
                ("|lent", 1, &[]),
                ("save", 1, &[5]),
                ("|write", 1, &[6]),
                ("encode", 1, &[]),
                ("&method", 1, &[callee]),
                ("leaf", 1, &[]),
            ])
        };
        assert_eq!(with_a_pointer_to(8)[0], "main save |write encode");
        assert_eq!(with_a_pointer_to(1)[0], "main save");
    }

    #[test]
    fn the_playing_overlay_is_no_larger_than_the_loading_one() {
        let overlays = overlays(&[
            ("main", 10, &[1]),
            (GATES[0], 1, &[2]),
            (ENTER_PLAYING, 5, &[3, 4, 5]),
            ("tic", 11, &[]),
            ("walls", 7, &[]),
            ("floors", 3, &[]),
        ]);
        assert_eq!(overlays, ["main", "walls floors"]);
    }
}
