//! Diagnostics: the warnings and errors that are found while a source is read. Readers go on past a
//! fault where they can, so that `mode13 check` can report them all at once.

use std::collections::HashSet;
use std::fmt::Display;
use std::path::Path;

use crate::import::error::Error;

/// Nobody reads more than this, and a file of nothing but faults then costs no more than a good one.
const MAX_FAULTS: usize = 200;

#[derive(Default)]
pub(crate) struct Diagnostics {
    /// These do not stop a source from opening.
    pub warnings: Vec<String>,
    /// These do.
    pub faults: Vec<Error>,
}

impl Diagnostics {
    pub fn warn(&mut self, path: &Path, text: impl Display) {
        self.warn_at(&Error::in_file(path, text));
    }

    /// A warning that has a place in its file.
    pub fn warn_at(&mut self, warning: &Error) {
        self.warnings.push(warning.to_string());
    }

    /// Removes duplicates, as when several levels share a tileset that is at fault.
    pub fn drop_repeats(&mut self) {
        let mut said = HashSet::new();
        self.warnings.retain(|warning| said.insert(warning.clone()));
        said.clear();
        self.faults.retain(|fault| said.insert(fault.to_string()));
    }

    /// Whether more faults would be dropped, so that a reader need not look for them.
    pub fn is_full(&self) -> bool {
        self.faults.len() >= MAX_FAULTS
    }

    pub fn fault(&mut self, fault: Error) {
        if !self.is_full() {
            self.faults.push(fault);
        }
    }

    /// The value, or else nothing and one more fault.
    pub fn keep<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        result.map_err(|fault| self.fault(fault)).ok()
    }
}
