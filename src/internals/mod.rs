//! What the program, tools and tests of mode13 need beyond the public API. Any release may change it.

#[cfg(feature = "import")]
mod forecast;
#[cfg(feature = "import")]
mod import;
mod pack;
mod render;
pub mod senses;
mod shell;
#[cfg(feature = "import")]
mod snapshot;
mod triggers;
mod world;

#[cfg(feature = "import")]
pub use self::forecast::*;
#[cfg(feature = "import")]
pub use self::import::*;
pub use self::pack::*;
pub use self::render::*;
pub use self::shell::*;
#[cfg(feature = "import")]
pub use self::snapshot::*;
pub use self::triggers::*;
pub use self::world::*;
