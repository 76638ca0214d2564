//! Options for opening a source.

use std::path::PathBuf;

/// Choices about how a source is read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The palette of a Wolfenstein 3D set, in place of any that is found beside it.
    pub palette: Option<PathBuf>,
}
