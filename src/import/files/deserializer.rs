//! Feeds parsed TOML to serde, with an error type of our own. Serde's hooks on that type give us
//! the unknown word and its alternatives, so messages can suggest one, and need not name Rust types.

use std::fmt::{self, Display};

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, Error, Expected, IntoDeserializer, Unexpected, Visitor};
use serde_spanned::de::{SpannedDeserializer, is_spanned};
use toml::Spanned;
use toml::de::DeValue;

use crate::import::error::suggestion;

#[derive(Debug)]
pub(super) struct ValueError {
    cause: String,
    /// The kind of value that was wanted, if the error is that it was another.
    expected: Option<String>,
    /// Where the innermost value that it concerns begins, in bytes.
    pub offset: Option<usize>,
}

impl ValueError {
    fn unknown(kind: &str, word: &str, known: &[&str]) -> Self {
        let advice = suggestion(word, known.iter().copied());
        Self::custom(format!("there is no {kind} `{word}`; {advice}"))
    }

    /// Locates it at a value, and says in `plain` words what that should be, unless it arose deeper.
    fn at(mut self, offset: usize, plain: Option<&str>) -> Self {
        if let (None, Some(expected), Some(plain)) = (self.offset, &mut self.expected, plain) {
            *expected = plain.into();
        }
        self.offset.get_or_insert(offset);
        self
    }
}

impl Error for ValueError {
    fn custom<T: Display>(cause: T) -> Self {
        Self { cause: cause.to_string(), expected: None, offset: None }
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        Self {
            expected: Some(expected.to_string()),
            ..Self::custom(format!("invalid type: {found}"))
        }
    }

    fn invalid_value(found: Unexpected, expected: &dyn Expected) -> Self {
        Self {
            expected: Some(expected.to_string()),
            ..Self::custom(format!("invalid value: {found}"))
        }
    }

    fn unknown_field(word: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("key", word, known)
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::unknown("choice", word, known)
    }
}

impl Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)?;
        self.expected.iter().try_for_each(|expected| write!(f, ", expected {expected}"))
    }
}

impl std::error::Error for ValueError {}

pub(super) struct ValueDeserializer<'t>(pub Spanned<DeValue<'t>>);

impl<'t> ValueDeserializer<'t> {
    fn visit<V: Visitor<'t>>(
        self,
        visitor: V,
        plain: Option<&str>,
    ) -> Result<V::Value, ValueError> {
        let offset = self.0.span().start;
        let visited = match self.0.into_inner() {
            DeValue::String(text) => visitor.visit_str(&text),
            DeValue::Boolean(value) => visitor.visit_bool(value),
            DeValue::Integer(it) => match i64::from_str_radix(it.as_str(), it.radix()) {
                Ok(number) => visitor.visit_i64(number),
                Err(_) => u64::from_str_radix(it.as_str(), it.radix())
                    .map_err(|_| Error::custom("this number has too many digits"))
                    .and_then(|number| visitor.visit_u64(number)),
            },
            DeValue::Float(it) => {
                it.as_str().parse().map_err(Error::custom).and_then(|it| visitor.visit_f64(it))
            }
            DeValue::Datetime(_) => Err(Error::invalid_type(Unexpected::Other("date"), &visitor)),
            DeValue::Array(items) => {
                visitor.visit_seq(SeqDeserializer::new(items.into_iter().map(Self)))
            }
            DeValue::Table(table) => {
                let entries = table.into_iter().map(|(key, value)| {
                    (Self(Spanned::new(key.span(), DeValue::String(key.into_inner()))), Self(value))
                });
                visitor.visit_map(MapDeserializer::new(entries))
            }
        };
        visited.map_err(|error: ValueError| error.at(offset, plain))
    }
}

impl<'t> IntoDeserializer<'t, ValueError> for ValueDeserializer<'t> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Methods that differ only in what a message calls their type.
macro_rules! in_plain_words {
    ($($($method:ident)+ => $plain:literal,)+) => {$($(
        fn $method<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value, ValueError> {
            self.visit(visitor, Some($plain))
        }
    )+)+};
}

impl<'t> Deserializer<'t> for ValueDeserializer<'t> {
    type Error = ValueError;

    in_plain_words! {
        deserialize_u8 => "a whole number from 0 to 255",
        deserialize_u16 => "a whole number from 0 to 65535",
        deserialize_u32 deserialize_u64 => "a whole number that is not negative",
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64 => "a whole number",
        deserialize_bool => "true or false",
        deserialize_seq => "a list in square brackets",
        deserialize_map => "a table",
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'t>>
        f32 f64 char str string bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
        identifier
    }

    fn deserialize_any<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value, ValueError> {
        self.visit(visitor, None)
    }

    fn deserialize_ignored_any<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value, ValueError> {
        visitor.visit_unit()
    }

    fn deserialize_option<V: Visitor<'t>>(self, visitor: V) -> Result<V::Value, ValueError> {
        let offset = self.0.span().start;
        visitor.visit_some(self).map_err(|error| error.at(offset, None))
    }

    fn deserialize_struct<V: Visitor<'t>>(
        self,
        name: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        let span = self.0.span();
        match is_spanned(name) {
            true => visitor.visit_map(SpannedDeserializer::new(self, span)),
            false => self.visit(visitor, Some("a table")),
        }
    }

    fn deserialize_enum<V: Visitor<'t>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, ValueError> {
        let offset = self.0.span().start;
        let visited = match self.0.get_ref().as_str() {
            Some(word) => visitor.visit_enum(word.into_deserializer()),
            // TOML can also write a choice as a table with one key.
            None => toml::de::ValueDeserializer::from(self.0)
                .deserialize_enum(name, variants, visitor)
                .map_err(|error| Error::custom(error.message())),
        };
        visited.map_err(|error: ValueError| error.at(offset, None))
    }
}
