//! Progress of long jobs. It shows only if standard error is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar for `count` steps, which clears itself away when it is dropped.
pub fn bar(count: usize, verb: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} [{bar:30}] {pos}/{len} {wide_msg}");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("#>-");
    let bar = ProgressBar::new(count as u64).with_style(style).with_prefix(verb.to_owned());
    bar.with_finish(ProgressFinish::AndClear)
}
