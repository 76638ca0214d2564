//! Bounds on each value in a game's `rules.toml`. Things copy one another and their names are put in
//! packs, so a long value would cost many times its length.

use std::ops::Range;

use toml::Spanned;
use toml::de::DeValue;

use crate::pack::is_control_code;

/// Each has an index of one byte.
pub(super) const MAX_KINDS: usize = 250;
const MAX_LIST: usize = 32;
pub(super) const MAX_NAME: usize = 64;
const MAX_TEXT: usize = 160;

/// Gives the place and the cause of the first value that is out of bounds.
pub(super) fn check(value: &Spanned<DeValue>) -> Result<(), (Range<usize>, String)> {
    let fault = |cause| Err((value.span(), cause));
    match value.get_ref() {
        DeValue::String(text) if text.chars().count() > MAX_TEXT => {
            fault(format!("a text can have at most {MAX_TEXT} letters"))
        }
        DeValue::String(text) if text.contains(is_control_code) => {
            fault("a text cannot have a line break or another control code in it".into())
        }
        DeValue::Array(items) if items.len() > MAX_LIST => {
            fault(format!("a list can have at most {MAX_LIST} items"))
        }
        DeValue::Array(items) => items.iter().try_for_each(check),
        DeValue::Table(table) if table.len() > MAX_KINDS => {
            fault(format!("a table can have at most {MAX_KINDS} entries"))
        }
        DeValue::Table(table) => table.iter().try_for_each(|(key, value)| {
            let name = key.get_ref();
            if name.len() > MAX_NAME || name.contains(is_control_code) {
                let cause =
                    format!("a name can have at most {MAX_NAME} letters, and no control code");
                return Err((key.span(), cause));
            }
            check(value)
        }),
        _ => Ok(()),
    }
}
