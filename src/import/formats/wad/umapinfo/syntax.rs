//! The syntax of `UMAPINFO`: a block for each map, of keys that have one value or several. Line ends
//! are only white space.
//!
//! ```text
//! map MAP01   // or /* a comment like this */
//! {
//!     levelname = "The \"Yard\""
//!     bossaction = Cyberdemon, 23, 7
//! }
//! ```

/// The part of the text that is wrong, and why.
pub(super) type SyntaxFault<'t> = (&'t str, String);

const SIGNS: [char; 4] = ['{', '}', '=', ','];

pub(super) struct Assignment<'t> {
    pub key: &'t str,
    /// There is at least one. A string keeps its quotes.
    pub values: Vec<&'t str>,
}

pub(super) struct Parser<'t> {
    rest: &'t str,
}

impl<'t> Parser<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { rest: text }
    }

    /// Reads the start of the next block, and gives the name of its map.
    pub fn map(&mut self) -> Result<Option<&'t str>, SyntaxFault<'t>> {
        let keyword = self.token()?;
        if keyword.is_empty() {
            return Ok(None);
        } else if !keyword.eq_ignore_ascii_case("map") {
            return Err((keyword, format!("there should be `map` here, not `{keyword:.20}`")));
        }
        let name = self.value(keyword)?;
        match self.accept('{')? {
            true => Ok(Some(name)),
            false => Err((name, format!("`{name:.20}` must be followed by `{{`"))),
        }
    }

    /// The next one in the block of `map`.
    pub fn assignment(&mut self, map: &'t str) -> Result<Option<Assignment<'t>>, SyntaxFault<'t>> {
        let key = self.token()?;
        if key == "}" {
            return Ok(None);
        } else if key.is_empty() || key.eq_ignore_ascii_case("map") {
            return Err((map, format!("the block of `{map:.20}` has no `}}`")));
        } else if !key.starts_with(char::is_alphabetic) {
            return Err((key, format!("there should be a key here, not `{key:.20}`")));
        } else if !self.accept('=')? {
            return Err((key, format!("`{key:.20}` must be followed by `=`")));
        }
        let mut values = vec![self.value(key)?];
        while self.accept(',')? {
            values.push(self.value(key)?);
        }
        Ok(Some(Assignment { key, values }))
    }

    fn value(&mut self, key: &'t str) -> Result<&'t str, SyntaxFault<'t>> {
        let value = self.token()?;
        match value.is_empty() || value.starts_with(SIGNS) {
            true => Err((key, format!("`{key:.20}` lacks a value"))),
            false => Ok(value),
        }
    }

    /// Reads `sign` if it comes next.
    fn accept(&mut self, sign: char) -> Result<bool, SyntaxFault<'t>> {
        self.skip_space()?;
        let after = self.rest.strip_prefix(sign);
        self.rest = after.unwrap_or(self.rest);
        Ok(after.is_some())
    }

    /// A sign, a string or a word. At the end of the text it is empty.
    fn token(&mut self) -> Result<&'t str, SyntaxFault<'t>> {
        self.skip_space()?;
        let mut letters = self.rest.char_indices();
        let end = match letters.next() {
            Some((_, '"')) => {
                let mut is_escaped = false;
                let closing = letters.find(|&(_, letter)| {
                    let closes = letter == '"' && !is_escaped;
                    is_escaped = letter == '\\' && !is_escaped;
                    closes
                });
                closing.ok_or((self.rest, "this string has no closing `\"`".into()))?.0 + 1
            }
            Some((_, sign)) if SIGNS.contains(&sign) => 1,
            _ => letters
                .find(|&(_, it)| is_space(it) || SIGNS.contains(&it) || matches!(it, '"' | '/'))
                .map_or(self.rest.len(), |(at, _)| at),
        };
        let (token, rest) = self.rest.split_at(end);
        self.rest = rest;
        Ok(token)
    }

    /// Comments count as space.
    fn skip_space(&mut self) -> Result<(), SyntaxFault<'t>> {
        loop {
            self.rest = self.rest.trim_start_matches(is_space);
            self.rest = match self.rest.split_at_checked(2) {
                Some(("//", comment)) => comment.trim_start_matches(|letter| letter != '\n'),
                Some(("/*", comment)) => {
                    comment
                        .split_once("*/")
                        .ok_or((self.rest, "this comment has no `*/`".into()))?
                        .1
                }
                _ => return Ok(()),
            };
        }
    }
}

/// Editors may pad a lump with NULs, and texts that were joined may each have a byte-order mark.
fn is_space(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\0' | '\u{feff}')
}

/// A value without its quotes and escapes.
pub(super) fn unquoted(value: &str) -> String {
    let inner = value.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let (mut letters, mut text) = (inner.unwrap_or(value).chars(), String::new());
    while let Some(letter) = letters.next() {
        text.extend(match letter {
            '\\' => letters.next().map(|it| if matches!(it, 'n' | 'r' | 't') { ' ' } else { it }),
            _ => Some(letter),
        });
    }
    text
}
