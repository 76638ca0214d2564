//! Imports point one way: a module uses only the layers below it, and siblings form no cycle.
//!
//! The library's source is read as tokens, so comments and strings are not seen, and macros'
//! arguments are. Test code is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::{fs, slice};

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The children of a module, lowest first. `|` parts the layers, and the names in one layer do not
/// use each other. `self` is the module's own file, and `*` is every child that is not named.
const LAYERS: [(&str, &str); 6] = [
    (
        "",
        "kinds | hash | math | probe | vga | codec | memory | adlib | pack | senses sound | world | game \
         | save | draw | render | raycast | ui | engine | shell | import | cli | internals",
    ),
    ("world", "active_range devices entity | grid sectors | *"),
    ("render", "* | simd | raycast bsp | self"),
    (
        "shell",
        "action key slot | bindings gamepad progress | settings | host controls | menu library \
         | progression | *",
    ),
    ("import", "* | files | rules | assets | builder | formats | source | check | self"),
    ("import::formats", "* | lvl | tiled wolf wad | self"),
];

/// Names from the crate's root.
type Route = Vec<String>;

/// The text of a file, by its path from `src`.
type Read<'r> = &'r dyn Fn(&str) -> Option<String>;

#[derive(Default)]
struct Source {
    modules: BTreeSet<Route>,
    /// Each path that is named, with the module that names it.
    uses: Vec<(Route, Route)>,
    /// Where each name that a module imports comes from.
    imports: BTreeMap<Route, Route>,
}

impl Source {
    fn read(read: Read) -> Self {
        let mut source = Self::default();
        source.read_file(&[], read);
        source
    }

    fn read_file(&mut self, module: &[String], read: Read) {
        let stem = if module.is_empty() { "lib".into() } else { module.join("/") };
        let text = read(&format!("{stem}.rs")).or_else(|| read(&format!("{stem}/mod.rs")));
        let text = text.unwrap_or_else(|| panic!("there is no file for `{stem}`"));
        self.modules.insert(module.to_vec());
        self.scan(text.parse().unwrap(), module, module, read);
    }

    /// `scope` is below `file` inside a `mod` with a body.
    fn scan(&mut self, tokens: TokenStream, file: &[String], scope: &[String], read: Read) {
        let tokens = Vec::from_iter(tokens);
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = match (first, after) {
                _ if is_test_attribute(first) => after_item(after),
                (TokenTree::Group(group), _) => {
                    self.scan(group.stream(), file, scope, read);
                    after
                }
                (_, [TokenTree::Group(_), after @ ..]) if is_word(first, "pub") => after,
                (_, [TokenTree::Ident(name), body, after @ ..]) if is_word(first, "mod") => {
                    let child = [scope, &[name.to_string()]].concat();
                    match body {
                        TokenTree::Group(body) => self.scan(body.stream(), file, &child, read),
                        _ => self.read_file(&child, read),
                    }
                    after
                }
                _ if is_word(first, "use") => self.add_paths(after, file, scope, true),
                (TokenTree::Ident(_), _) if after_separator(after).is_some() => {
                    self.add_paths(rest, file, scope, false)
                }
                _ => after,
            };
        }
    }

    fn add_paths<'t>(
        &mut self,
        tokens: &'t [TokenTree],
        file: &[String],
        scope: &[String],
        is_import: bool,
    ) -> &'t [TokenTree] {
        let mut paths = Vec::new();
        let after = read_paths(tokens, Route::new(), &mut paths);
        for path in paths {
            let mut target = scope.to_vec();
            for name in path {
                match name.as_str() {
                    "crate" => target.clear(),
                    "super" => _ = target.pop(),
                    "self" => {}
                    _ => target.push(name),
                }
            }
            if is_import && let [.., name] = &target[..] {
                self.imports.insert([scope, slice::from_ref(name)].concat(), target.clone());
            }
            self.uses.push((file.to_vec(), target));
        }
        after
    }

    /// The module that a path leads to. A re-export is followed if it comes from a child.
    fn module_of<'s>(&'s self, path: &'s [String]) -> &'s [String] {
        let module = self.longest_module(path);
        let origin = path.get(..=module.len()).and_then(|name| self.imports.get(name));
        let is_in_child =
            |origin: &&Route| origin.starts_with(module) && self.longest_module(origin) != module;
        origin.filter(is_in_child).map_or(module, |origin| self.module_of(origin))
    }

    fn longest_module<'p>(&self, path: &'p [String]) -> &'p [String] {
        let mut prefixes = (0..=path.len()).rev().map(|length| &path[..length]);
        prefixes.find(|prefix| self.modules.contains(*prefix)).unwrap()
    }

    fn faults(&self) -> BTreeSet<String> {
        let mut faults = BTreeSet::new();
        let mut siblings = BTreeMap::<String, BTreeSet<(&str, &str)>>::new();
        for (user, path) in &self.uses {
            let used = self.module_of(path);
            if user.is_empty() || used.is_empty() || user == used {
                continue;
            }
            let depth = user.iter().zip(used).take_while(|(one, other)| one == other).count();
            let parent = user[..depth].join("::");
            let from = user.get(depth).map_or("self", String::as_str);
            let to = used.get(depth).map_or("self", String::as_str);
            if !may_use(&parent, from, to) {
                faults.insert(format!("{} uses {}", user.join("::"), path.join("::")));
            }
            if from != "self" && to != "self" {
                siblings.entry(parent).or_default().insert((from, to));
            }
        }
        for (parent, edges) in &siblings {
            for &(start, _) in edges {
                let mut cycle = reached(edges, start);
                cycle.retain(|other| reached(edges, other).contains(start));
                if !cycle.is_empty() {
                    let names = Vec::from_iter(cycle).join(", ");
                    let parent = if parent.is_empty() { "crate" } else { parent };
                    faults.insert(format!("a cycle in `{parent}`: {names}"));
                }
            }
        }
        faults
    }
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(name) if name == word)
}

fn is_sign(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign)
}

fn is_test_attribute(token: &TokenTree) -> bool {
    let TokenTree::Group(group) = token else { return false };
    let is_cfg = group.stream().into_iter().next().is_some_and(|first| is_word(&first, "cfg"));
    is_cfg && {
        let text = group.to_string().replace(' ', "");
        text == "[cfg(test)]" || text.starts_with("[cfg(all(test,")
    }
}

fn after_item(tokens: &[TokenTree]) -> &[TokenTree] {
    let is_end = |token: &TokenTree| match token {
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => is_sign(token, ';'),
    };
    tokens.iter().position(is_end).map_or(&[], |end| &tokens[end + 1..])
}

/// What follows a `::`, if the tokens begin with one.
fn after_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    let [TokenTree::Punct(first), second, after @ ..] = tokens else { return None };
    let is_joint_colon = first.as_char() == ':' && first.spacing() == Spacing::Joint;
    (is_joint_colon && is_sign(second, ':')).then_some(after)
}

/// Reads one path, or all those of a tree such as `a::{b, c::d}`, and gives the tokens after it.
fn read_paths<'t>(
    tokens: &'t [TokenTree],
    mut path: Route,
    paths: &mut Vec<Route>,
) -> &'t [TokenTree] {
    match tokens {
        [TokenTree::Ident(name), after @ ..] => {
            path.push(name.to_string());
            if let Some(after) = after_separator(after) {
                return read_paths(after, path, paths);
            }
            paths.push(path);
            after
        }
        [TokenTree::Group(group), after @ ..] => {
            let branches = Vec::from_iter(group.stream());
            for branch in branches.split(|token| is_sign(token, ',')) {
                if !branch.is_empty() {
                    read_paths(branch, path.clone(), paths);
                }
            }
            after
        }
        _ => {
            paths.push(path);
            tokens
        }
    }
}

/// Whether one child of `parent` may use another. Those that `*` stands for may use each other.
fn may_use(parent: &str, from: &str, to: &str) -> bool {
    let Some((_, order)) = LAYERS.iter().find(|(name, _)| *name == parent) else { return true };
    let named = |name| order.split('|').position(|layer| layer.split(' ').any(|it| it == name));
    let layer = |name| {
        named(name).or(named("*")).unwrap_or_else(|| panic!("give `{name}` a place in `LAYERS`"))
    };
    layer(from) > layer(to) || named(from).is_none() && named(to).is_none()
}

/// All that one step or more lead to.
fn reached<'n>(edges: &BTreeSet<(&'n str, &'n str)>, start: &'n str) -> BTreeSet<&'n str> {
    let mut found = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(name) = waiting.pop() {
        let next = edges.iter().filter(|(from, _)| *from == name).map(|(_, to)| *to);
        waiting.extend(next.filter(|to| found.insert(*to)));
    }
    found
}

#[test]
fn every_import_points_to_a_lower_layer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let source = Source::read(&|file| fs::read_to_string(folder.join(file)).ok());
    let faults = Vec::from_iter(source.faults());
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The faults of a small crate that has none until `plants` are added to its files.
fn faults_with(plants: &[(&str, &str)]) -> Vec<String> {
    let files = [
        ("lib.rs", "mod engine; mod math; mod world; pub use engine::{Engine, Other};"),
        ("engine.rs", "use crate::{math::Angle, world::World};"),
        ("math/mod.rs", "mod angle; mod point; pub use angle::Angle;"),
        ("math/angle.rs", ""),
        ("math/point.rs", "use super::angle::Angle;"),
        ("world/mod.rs", "mod entity; mod grid; mod sectors; use grid::Grid;"),
        ("world/entity.rs", ""),
        ("world/grid.rs", "use super::entity::Entity;"),
        ("world/sectors.rs", ""),
    ];
    let read = |file: &str| {
        let parts = files.iter().chain(plants).filter(|(name, _)| *name == file);
        parts.map(|(_, text)| text.to_string()).reduce(|text, more| text + "\n" + &more)
    };
    Vec::from_iter(Source::read(&read).faults())
}

#[test]
fn a_wrong_import_is_found_however_it_is_written() {
    for (plant, used) in [
        ("use crate::engine::Engine;", "engine::Engine"),
        ("use crate::{math::Angle, Engine as Motor};", "Engine"),
        ("use super::super::engine::*;", "engine"),
        ("use super::World;", "world::World"),
        ("fn planted() { assert!(super::grid::is_open()); }", "world::grid::is_open"),
        ("mod inner { fn planted(_: super::super::grid::Grid) {} }", "world::grid::Grid"),
        ("#[cfg(test)] mod tests; #[cfg(not(test))] use crate::Other;", "Other"),
    ] {
        let faults = faults_with(&[("world/sectors.rs", plant)]);
        assert!(faults.contains(&format!("world::sectors uses {used}")), "{plant}: {faults:?}");
    }
}

#[test]
fn a_cycle_is_found_among_siblings_that_have_no_order() {
    let faults = faults_with(&[("math/angle.rs", "use super::point::Point;")]);
    assert_eq!(faults, ["a cycle in `math`: angle, point"]);
}

#[test]
fn tests_comments_and_visibility_are_not_imports() {
    let plant = "/// See [`crate::Engine`].
        pub(in crate::world) const NAME: &str = \"crate::Engine\";
        #[cfg(all(test, feature = \"import\"))] mod tests { use crate::Engine; }";
    assert_eq!(faults_with(&[("world/grid.rs", plant)]), [""; 0]);
}
