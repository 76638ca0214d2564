//! What the program shares with the tools: arguments, and the files that they read and write. Any
//! release may change it.

mod arguments;
mod identity;
mod output;
mod png;

pub use self::arguments::{MapArgs, SourceArgs, ViewArgs, start};
pub use self::identity::Identity;
pub use self::output::Format;
pub use self::png::{save_png, save_screen};
pub use crate::import::files::{
    decode_text, legible, parse_toml, read as read_file, write as write_file,
};
