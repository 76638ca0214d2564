//! A maker's text is kept whole, or a warning says where it is cut.

use mode13::internals::sections;

use super::*;
use crate::common::engine;

/// The level's name, its hint and its warnings.
fn read(name: &str, hint: &str) -> (String, String, Vec<String>) {
    let text = format!("name = {name}\n[legend]\ns = say {hint}\n[map]\n>s");
    let source = Source::from_level_text("a.lvl", &text).unwrap();
    let pack = source.pack(0).unwrap();
    let hint = sections(&pack.pack()).0.texts.lines().last().unwrap().into();
    (engine(pack).name().into(), hint, source.warnings().into())
}

#[test]
fn slashes_within_a_word_or_between_quotes_are_text() {
    let hint = "See https://example.org/a";
    assert_eq!(read("AC//DC", hint), ("AC//DC".into(), hint.into(), vec![]));
    let quoted = read("\"Up // Down\" // a comment", "\"Left // Right\"");
    assert_eq!(quoted, ("Up // Down".into(), "\"Left // Right\"".into(), vec![]));
}

#[test]
fn a_comment_that_may_be_part_of_a_text_is_pointed_out() {
    let (name, hint, warnings) = read("Up // Down", "Left, // Right");
    assert_eq!((&*name, &*hint, warnings.len()), ("Up", "Left,", 2));
    assert!(
        warnings[0].starts_with("a.lvl:1:11: `//` begins a comment, so this text ends after `Up`")
    );
    assert!(warnings[1].starts_with("a.lvl:3:15: `//` begins a comment"), "{warnings:?}");
}

#[test]
fn a_name_or_a_hint_that_is_too_long_is_quoted_where_it_is_cut() {
    let (_, hint, warnings) = read(&"i".repeat(29), &("word ".repeat(99) + "last. Lost"));
    assert!(hint.ends_with("last.") && warnings.len() == 2, "{warnings:?}");
    let name = format!(
        "a.lvl:1:8: the list of saved games cuts the level's name after `{}`",
        "i".repeat(28)
    );
    assert_eq!(warnings[0], name);
    assert!(warnings[1].starts_with("a.lvl:3:9: this hint is cut after `…"));
    assert!(warnings[1].ends_with("word last.`, since it is over 500 letters"));
    assert_eq!(read(&"i".repeat(28), &"é".repeat(500)).2, [""; 0]);
}

#[test]
fn a_title_or_an_ending_that_is_too_long_is_quoted_where_it_is_cut() {
    let manifest =
        format!("name = \"{}\"\nending = \"{}end. Lost\"", "W".repeat(60), "abc ".repeat(999));
    let found = warnings(&[("game.toml", manifest.as_bytes())]);
    // A W is six pixels, and the plate has 256.
    let title =
        format!("game.toml:1:8: the title screen cuts this name after `{}`;", "W".repeat(42));
    assert!(found.len() == 2 && found[0].starts_with(&title), "{found:?}");
    assert!(
        found[1].starts_with("game.toml:2:10: ") && found[1].contains("abc end.`"),
        "{found:?}"
    );

    let logo = png(240, 60, |_, _| [255; 4]);
    let with_logo = warnings(&[("game.toml", manifest.as_bytes()), ("interface/logo.png", &logo)]);
    assert_eq!(with_logo, found[1..]);
}
