//! The syntax of UDMF: assignments, and blocks of them.
//!
//! ```text
//! namespace = "doom";   // to the end of the line
//! vertex { x = -64; y = 12.5; }   /* or to its own end */
//! ```

use std::ops::RangeInclusive;

use fixed::types::I48F16;

use crate::import::error::suggestion;

/// The part of the text that is wrong, and why.
pub(super) type UdmfFault<'t> = (&'t str, String);

/// An assignment. A string keeps its quotes.
#[derive(Clone, Copy)]
pub(super) struct Field<'t> {
    pub key: &'t str,
    pub value: &'t str,
}

#[derive(Default)]
pub(super) struct UdmfBlock<'t> {
    pub kind: &'t str,
    pub fields: Vec<Field<'t>>,
}

/// The assignments that are in no block, and the blocks.
pub(super) fn parse(text: &str) -> Result<(UdmfBlock<'_>, Vec<UdmfBlock<'_>>), UdmfFault<'_>> {
    let mut tokens = Tokens(text.trim_start_matches('\u{feff}'));
    let (mut globals, mut blocks) = (UdmfBlock { kind: text, fields: Vec::new() }, Vec::new());
    loop {
        let name = match tokens.next()? {
            "" => return Ok((globals, blocks)),
            ";" => continue,
            token => identifier(token)?,
        };
        match tokens.next()? {
            "=" => globals.fields.push(tokens.field(name)?),
            "{" => blocks.push(tokens.block(name)?),
            _ => return Err((name, format!("`{name}` must be followed by `=` or `{{`"))),
        }
    }
}

fn identifier(token: &str) -> Result<&str, UdmfFault<'_>> {
    if token.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
        Ok(token)
    } else {
        Err((token, format!("there should be a name here, not `{token:.20}`")))
    }
}

/// The text that is still to be read.
struct Tokens<'t>(&'t str);

impl<'t> Tokens<'t> {
    /// A sign, a string or a word. At the end it is empty.
    fn next(&mut self) -> Result<&'t str, UdmfFault<'t>> {
        self.skip_comments()?;
        let is_sign = |letter| matches!(letter, '{' | '}' | '=' | ';' | '/');
        let length = match self.0.chars().next() {
            Some('"') => self.string_length()?,
            Some(first) if is_sign(first) => 1,
            _ => self
                .0
                .find(|letter: char| is_sign(letter) || letter == '"' || is_space(letter))
                .unwrap_or(self.0.len()),
        };
        let token;
        (token, self.0) = self.0.split_at(length);
        Ok(token)
    }

    fn skip_comments(&mut self) -> Result<(), UdmfFault<'t>> {
        loop {
            let rest = self.0.trim_start_matches(is_space);
            self.0 = if rest.starts_with("//") {
                rest.trim_start_matches(|letter| letter != '\n')
            } else if let Some(comment) = rest.strip_prefix("/*") {
                comment.split_once("*/").ok_or((rest, "this comment has no `*/`".into()))?.1
            } else {
                self.0 = rest;
                return Ok(());
            };
        }
    }

    fn string_length(&self) -> Result<usize, UdmfFault<'t>> {
        let mut bytes = self.0.bytes().enumerate().skip(1);
        while let Some((at, byte)) = bytes.next() {
            match byte {
                b'"' => return Ok(at + 1),
                b'\\' => drop(bytes.next()),
                _ => {}
            }
        }
        Err((self.0, "this string has no closing `\"`".into()))
    }

    /// What follows the `=`.
    fn field(&mut self, key: &'t str) -> Result<Field<'t>, UdmfFault<'t>> {
        let value = self.next()?;
        if matches!(value, "" | "{" | "}" | "=" | ";") {
            return Err((key, format!("`{key}` has no value")));
        }
        if self.next()? != ";" {
            return Err((value, format!("the value of `{key}` must be followed by `;`")));
        }
        Ok(Field { key, value })
    }

    /// What follows the `{`.
    fn block(&mut self, kind: &'t str) -> Result<UdmfBlock<'t>, UdmfFault<'t>> {
        let (mut fields, unclosed) = (Vec::new(), || (kind, format!("this `{kind}` has no `}}`")));
        loop {
            let key = match self.next()? {
                "}" => return Ok(UdmfBlock { kind, fields }),
                "" => return Err(unclosed()),
                token => identifier(token)?,
            };
            match self.next()? {
                "=" => fields.push(self.field(key)?),
                "{" => return Err(unclosed()),
                _ => return Err((key, format!("`{key}` must be followed by `=`"))),
            }
        }
    }
}

/// Some editors end a lump with a NUL.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\0'
}

/// `name` in lower case, if it is among `choices`. The fault is at `place`, and calls it a `what`.
pub(super) fn known<'t, 'c>(
    what: &str,
    (place, name): (&'t str, &str),
    choices: impl IntoIterator<Item = &'c str>,
) -> Result<String, UdmfFault<'t>> {
    let (name, choices) = (name.to_lowercase(), Vec::from_iter(choices));
    if choices.contains(&name.as_str()) {
        return Ok(name);
    }
    let name = format!("{name:.40}");
    Err((place, format!("there is no {what} `{name}`; {}", suggestion(&name, choices))))
}

impl<'t> Field<'t> {
    pub fn fault(self, should_be: impl std::fmt::Display) -> UdmfFault<'t> {
        (self.value, format!("`{}` must be {should_be}, not `{:.40}`", self.key, self.value))
    }

    pub fn number(self) -> Result<I48F16, UdmfFault<'t>> {
        let hexadecimal = self.value.strip_prefix("0x").or(self.value.strip_prefix("0X"));
        let number = hexadecimal.map_or_else(|| self.value.parse(), I48F16::from_str_hex);
        number.map_err(|_| self.fault("a number"))
    }

    pub fn within(self, range: RangeInclusive<i32>) -> Result<I48F16, UdmfFault<'t>> {
        let (number, (least, most)) = (self.number()?, range.into_inner());
        if number < least || number > most {
            return Err(self.fault(format_args!("from {least} to {most}")));
        }
        Ok(number)
    }

    pub fn truth(self) -> Result<bool, UdmfFault<'t>> {
        self.value.to_lowercase().parse().map_err(|_| self.fault("true or false"))
    }

    /// A string without its quotes and backslashes. A single word needs no quotes.
    pub fn text(self) -> String {
        let quoted = self.value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let mut letters = quoted.unwrap_or(self.value).chars();
        let next =
            || letters.next().and_then(|it| if it == '\\' { letters.next() } else { Some(it) });
        std::iter::from_fn(next).collect()
    }
}

impl<'t> UdmfBlock<'t> {
    /// If a key is given twice, the last counts.
    pub fn get(&self, key: &str) -> Option<Field<'t>> {
        self.fields.iter().rfind(|field| field.key.eq_ignore_ascii_case(key)).copied()
    }

    pub fn needed(&self, key: &str) -> Result<Field<'t>, UdmfFault<'t>> {
        self.get(key).ok_or_else(|| (self.kind, format!("this `{}` has no `{key}`", self.kind)))
    }

    pub fn integer(&self, key: &str, usual: i32) -> Result<i32, UdmfFault<'t>> {
        self.get(key).map_or(Ok(usual), |field| Ok(field.number()?.saturating_to_num()))
    }

    pub fn flag(&self, key: &str) -> Result<bool, UdmfFault<'t>> {
        self.get(key).map_or(Ok(false), Field::truth)
    }

    /// The union of the bits whose keys are true.
    pub fn bits<T>(&self, keys: &[(&str, T)]) -> Result<T, UdmfFault<'t>>
    where
        T: Copy + Default + std::ops::BitOr<Output = T>,
    {
        let add = |bits, &(key, bit): &(_, T)| Ok(if self.flag(key)? { bits | bit } else { bits });
        keys.iter().try_fold(T::default(), add)
    }
}
