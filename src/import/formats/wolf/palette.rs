//! Finds a set's palette, which is in no data file.

use std::path::{Path, PathBuf};

use mode13_palette::Palette;

use super::edition::Edition;
use super::listing::{Listing, name_of, refuse_duplicates};
use super::{executable, is_palette_file};
use crate::import::assets::palettes;
use crate::import::diagnostics::Diagnostics;
use crate::import::error::Error;
use crate::import::files::{self, Volume};

/// How the names of each game's palettes and programs begin. Editors come with several.
const WOLFENSTEIN_NAMES: [&str; 2] = ["WOLF", "WL"];
const SPEAR_NAMES: [&str; 2] = ["SPEAR", "SOD"];
const OTHER_NAMES: [&str; 6] = ["BLAKE", "BSTONE", "CORR", "NOAH", "ROTT", "DOOM"];

/// Where a palette may be, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// It is named for the set's game, or for its extension.
    OwnFile,
    File,
    OwnProgram,
    Program,
    OtherGamesFile,
}

/// The palette in a file of any kind, or in a program.
pub(super) fn read(volume: &Volume, file: &Path) -> Result<Palette, Error> {
    match files::has_extension(file, "exe") {
        true => executable::palette(volume, file),
        false => palettes::parse(file, &volume.read(file)?),
    }
}

/// The palettes among some `files` that are files of their own.
pub(super) fn files_in(files: &[PathBuf]) -> impl Iterator<Item = &Path> {
    files.iter().map(AsRef::as_ref).filter(|file| is_palette_file(file))
}

/// That of the last mod which has one, or else the game's.
pub(super) fn find(
    volume: &Volume,
    listing: &Listing,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Palette>, Error> {
    for each in listing.mods.iter().rev() {
        let is_usable = |file: &&PathBuf| rank(file, listing) != Rank::OtherGamesFile;
        let files = Vec::from_iter(each.files.iter().filter(is_usable).cloned());
        if let Some(palette) = find_among(volume, &files, listing, diagnostics)? {
            return Ok(Some(palette));
        }
    }
    find_among(volume, &listing.files, listing, diagnostics)
}

/// Takes the best rank whose files agree. If some disagree and no executable decides, the user must
/// choose.
fn find_among(
    volume: &Volume,
    files: &[PathBuf],
    listing: &Listing,
    diagnostics: &mut Diagnostics,
) -> Result<Option<Palette>, Error> {
    let programs = files.iter().filter(|file| files::has_extension(file, "exe"));
    let sources = files_in(files).chain(programs.map(AsRef::as_ref));
    let mut ranked = Vec::from_iter(sources.map(|file| (rank(file, listing), file)));
    ranked.sort();
    let mut question = None;
    for equals in ranked.chunk_by(|one, other| one.0 == other.0) {
        let rank = equals[0].0;
        let is_program = matches!(rank, Rank::OwnProgram | Rank::Program);
        if question.is_some() && !is_program {
            continue;
        }
        let (mut found, mut faults) = (Vec::new(), Vec::new());
        for &(_, file) in equals {
            match read(volume, file) {
                Ok(palette) => found.push((file, palette)),
                Err(fault) => faults.push(fault),
            }
        }
        found.iter().try_for_each(|(file, _)| refuse_duplicates(file, files))?;
        let Some(&(chosen, palette)) = found.first() else {
            match rank {
                // A folder has installers and other programs too.
                Rank::Program => {}
                Rank::OwnProgram => {
                    diagnostics.warnings.extend(faults.iter().map(Error::to_string));
                }
                _ => return Err(faults.swap_remove(0)),
            }
            continue;
        };
        if let Some((other, _)) = found.iter().find(|(_, other)| *other != palette) {
            let cause = format!("this and {} are different palettes", name_of(chosen));
            let advice = "choose one with --palette, or remove the other";
            question.get_or_insert(Error::in_file(other, format!("{cause}; {advice}")));
            continue;
        }
        if rank == Rank::OtherGamesFile {
            diagnostics.warn(
                chosen,
                "used for want of another palette, though it is named for another game",
            );
        }
        for other in files_in(files).filter(|other| found.iter().all(|(file, _)| file != other)) {
            diagnostics
                .warn(other, format!("not used: the palette is taken from {}", name_of(chosen)));
        }
        return Ok(Some(palette));
    }
    question.map_or(Ok(None), Err)
}

fn rank(file: &Path, Listing { head, edition, .. }: &Listing) -> Rank {
    let stem = file.file_stem().unwrap_or_default().to_ascii_uppercase();
    let is_named = |names: &[&str]| {
        names.iter().any(|name| stem.as_encoded_bytes().starts_with(name.as_bytes()))
    };
    let [own, sister] = match edition {
        Edition::Spear => [SPEAR_NAMES, WOLFENSTEIN_NAMES],
        Edition::Wolfenstein => [WOLFENSTEIN_NAMES, SPEAR_NAMES],
    };
    let is_own =
        is_named(&own) || head.extension().is_some_and(|it| it.eq_ignore_ascii_case(&stem));
    match (files::has_extension(file, "exe"), is_own) {
        (true, true) => Rank::OwnProgram,
        (true, false) => Rank::Program,
        (false, true) => Rank::OwnFile,
        (false, false) if is_named(&sister) || is_named(&OTHER_NAMES) => Rank::OtherGamesFile,
        (false, false) => Rank::File,
    }
}
