//! Parses TOML, with keys in any letter case, and errors that have a line and a column.

use std::borrow::Cow;

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::deserializer::ValueDeserializer;
use super::{check_length, folded};
use crate::import::error::{Error, Position};

/// Reads TOML into `T`, with its keys in any letter case. Errors call the text `name`.
pub fn parse_toml<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Error> {
    from_toml(name, text, toml_value(name, text)?)
}

/// Reads a `value` whose spans are in `text` into `T`.
pub(crate) fn from_toml<T: DeserializeOwned>(
    name: &str,
    text: &str,
    value: Spanned<DeValue>,
) -> Result<T, Error> {
    T::deserialize(ValueDeserializer(value))
        .map_err(|error| error_at(name, text, error.offset.unwrap_or(0), error))
}

/// The root table of a TOML text, with its keys [`folded`].
pub(crate) fn toml_value<'t>(name: &str, text: &'t str) -> Result<Spanned<DeValue<'t>>, Error> {
    check_length(name, text)?;
    let mut table = DeTable::parse(text).map_err(|error| syntax_error(name, text, &error))?;
    fold_keys(table.get_mut()).map_err(|offset| {
        error_at(name, text, offset, "this key is there already, but for letter case or accents")
    })?;
    Ok(Spanned::new(table.span(), DeValue::Table(table.into_inner())))
}

fn error_at(name: &str, text: &str, offset: usize, cause: impl std::fmt::Display) -> Error {
    Error::named(name, cause).at(Position::of_offset(text, offset)).quoting(text)
}

fn syntax_error(name: &str, text: &str, error: &toml::de::Error) -> Error {
    let near = error.span().map_or(0..0, |span| span.start..span.end + 1);
    // It looks like a space, so the parser's own message would not help.
    let no_break = text.match_indices('\u{a0}').find(|(offset, _)| near.contains(offset));
    let (offset, cause) = match no_break {
        Some((offset, _)) => {
            (offset, "this is a no-break space, as web pages have; type a plain one")
        }
        // The parser's errors have no kind, and this one does not state its limit.
        None if error.message().contains("recursion") => {
            (near.start, "TOML can be nested at most 80 deep")
        }
        None => (near.start, error.message()),
    };
    error_at(name, text, offset, cause)
}

/// Fails with the offset of a key that becomes the same as another.
fn fold_keys(table: &mut DeTable) -> Result<(), usize> {
    fn within(value: &mut DeValue) -> Result<(), usize> {
        match value {
            DeValue::Table(table) => fold_keys(table),
            DeValue::Array(items) => items.iter_mut().try_for_each(|item| within(item.get_mut())),
            _ => Ok(()),
        }
    }
    std::mem::take(table).into_iter().try_for_each(|(key, mut value)| {
        within(value.get_mut())?;
        let known =
            table.insert(Spanned::new(key.span(), Cow::Owned(folded(key.get_ref()))), value);
        known.map_or(Ok(()), |_| Err(key.span().start))
    })
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, Default, Deserialize, PartialEq)]
    #[serde(default, deny_unknown_fields)]
    struct Sample {
        count: Option<u8>,
        sizes: Vec<u16>,
        colour: Option<Colour>,
        inner: Option<Box<Self>>,
    }

    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(rename_all = "snake_case")]
    enum Colour {
        Green,
    }

    #[test]
    fn values_are_read_in_any_radix_and_keys_in_any_case() {
        let read = parse_toml("a", "COUNT = 0x10\nsizes = [1_000]\ncolour = 'green'");
        let colour = Some(Colour::Green);
        assert_eq!(read, Ok(Sample { count: Some(16), sizes: vec![1000], colour, inner: None }));
    }

    #[test]
    fn a_mistake_is_told_in_plain_words_at_its_place() {
        for (text, place, end) in [
            ("[inner]\ncuont = 1", "a:2:1:", "there is no key `cuont`; did you mean `count`?"),
            ("'co`unt' = 1", "a:1:1:", "there is no key `co`unt`; did you mean `count`?"),
            ("colour = 'gren'", "a:1:10:", "there is no choice `gren`; did you mean `green`?"),
            ("count = 256", "a:1:9:", "`256`, expected a whole number from 0 to 255"),
            ("sizes = [1, 2.5]", "a:1:13:", "`2.5`, expected a whole number from 0 to 65535"),
            ("sizes = 1", "a:1:9:", "expected a list in square brackets"),
            ("inner = true", "a:1:9:", "expected a table"),
        ] {
            let message = parse_toml::<Sample>("a", text).unwrap_err().to_string();
            assert!(message.starts_with(place) && message.ends_with(end), "{message}");
        }
    }
}
