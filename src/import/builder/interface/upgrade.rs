//! The interface of a pack from before version 3, when every game had the built-in one.

use super::{Animations, Compiler, Description, SharedArt};
use crate::import::assets::GameAssets;
use crate::import::builder::writer::aligned;
use crate::pack::{ArtSection, PackError, Reader};

/// The interface section for a pack that has these `rules` and `art` sections, in the layouts of
/// version 2. The art needs no change, since items whose pictures it lacks are left out.
pub(crate) fn built_in_interface(rules: &[u8], art: &[u8]) -> Result<Vec<u8>, PackError> {
    let (rules, art) = (aligned(rules), aligned(art));
    let art = ArtSection::read(bytemuck::cast_slice(&art))?;
    let mut rules = Reader(bytemuck::cast_slice(&rules));
    rules.array::<u8>("rules")?;
    let words: &[u16; 28] = rules.array("kit")?.first_chunk().ok_or(PackError::Damaged("kit"))?;
    let shared = SharedArt {
        has_monsters: true,
        max_armour: words[1],
        ammo_icons: std::array::from_fn(|kind| words[11 + kind]),
        key_icons: std::array::from_fn(|kind| words[15 + kind]),
        signs: std::array::from_fn(|sign| words[21 + sign]),
        bar: words[24],
        digits: words[25],
        gauge: words[26],
        logo: words[27],
    };
    let game = GameAssets::plain().expect("the built-in game has no faults");
    let mut animations = Animations(art.animations.iter().map(|&it| (it, Vec::new())).collect());
    let description = Description::new(&game.interface, Box::new(|_| None));
    Ok(Compiler::new(&description, shared, (art.palette, *art.inks), &mut animations).compile())
}
