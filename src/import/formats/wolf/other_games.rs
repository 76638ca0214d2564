//! Games whose files are named or laid out like Wolfenstein 3D's, but whose numbers mean other things.

use std::path::Path;

use super::{STEMS, has_any_extension};
use crate::import::error::Error;
use crate::import::files;

/// Each game gives all its data files one extension.
const BY_EXTENSION: [(&str, &[&str]); 10] = [
    ("Blake Stone: Aliens of Gold", &["BS1", "BS6"]),
    ("Blake Stone: Planet Strike", &["VSI"]),
    ("Corridor 7", &["CO7"]),
    ("Operation Body Count", &["BC"]),
    ("Super 3D Noah's Ark", &["N3D"]),
    ("Catacomb 3-D", &["C3D"]),
    ("The Catacomb Abyss", &["ABS"]),
    ("The Catacomb Armageddon", &["ARM"]),
    ("The Catacomb Apocalypse", &["APC"]),
    ("Commander Keen", &["CK4", "CK5", "CK6"]),
];
/// Where those that have no `VSWAP` keep their art.
const ART_STEMS: [&str; 2] = ["GFXTILES", "EGAGRAPH"];
/// Rise of the Triad has all its maps in one file, of any name.
const TRIAD_EXTENSIONS: [&str; 3] = ["RTL", "RTC", "RTLX"];

/// The game that a file is of, if its name says that this is another.
pub(super) fn game_of(file: &Path) -> Option<&'static str> {
    if has_any_extension(file, &TRIAD_EXTENSIONS) {
        return Some("Rise of the Triad");
    }
    let is_data = STEMS.iter().chain(&ART_STEMS).any(|stem| files::has_stem(file, stem));
    let mut games = BY_EXTENSION.iter().filter(|_| is_data);
    games.find(|(_, extensions)| has_any_extension(file, extensions)).map(|&(game, _)| game)
}

/// Why another game's file does not open.
pub(crate) fn refusal(file: &Path) -> Option<Error> {
    let cause = format!("this is a file of {}, which mode13 does not play", game_of(file)?);
    Some(Error::in_file(file, cause))
}

/// What to say of another game's file that does open.
pub(super) fn warning(file: &Path) -> Option<String> {
    let effect = "it is read as Wolfenstein 3D's, so its doors, things and art will be wrong";
    Some(format!("this is a file of {}, which mode13 does not play; {effect}", game_of(file)?))
}
