//! Which of a WAD's songs each map, its title screen and its ending have.

use super::slot::Slot;
use super::umapinfo::MapBlock;
use crate::import::assets::wad::WadArt;

/// The built-in songs that maps with none of their own take in turn.
const BUILT_IN: [&str; 4] = ["foundry", "cellars", "tower", "gatehouse"];

/// What follows `D_` in the names of the songs of `MAP01` to `MAP32`.
const DOOM_II: &str = "\
    RUNNIN STALKS COUNTD BETWEE DOOM THE_DA SHAWN DDTBLU IN_CIT DEAD STLKS2 THEDA2 DOOM2 DDTBL2 RUNNI2 DEAD2 \
    STLKS3 ROMERO SHAWN2 MESSAG COUNT2 DDTBL3 AMPIE THEDA3 ADRIAN MESSG2 ROMER2 TENSE SHAWN3 OPENIN EVIL ULTIMA";
/// The maps whose songs the fourth episode borrows.
const EPISODE_4: &str = "E3M4 E3M2 E3M3 E1M5 E2M7 E2M4 E2M6 E2M5 E1M9";

/// The lump names of a map's songs, where the WADs have such lumps.
pub(super) struct MapSongs {
    level: Option<String>,
    title: Option<String>,
    ending: Option<String>,
}

impl MapSongs {
    pub fn new(map: &str, block: Option<&MapBlock>, art: &WadArt) -> Self {
        let slot = Slot::of(map);
        let nth = |names: &'static str, number: u8| {
            names.split_whitespace().nth(usize::from(number).checked_sub(1)?)
        };
        let borrowed = match slot {
            Slot::Numbered(number) => nth(DOOM_II, number),
            Slot::Episode(4, number) => nth(EPISODE_4, number),
            _ => None,
        };
        // Doom has a second title song for the AdLib card. A PWAD may replace only the first.
        let is_replaced = art.wad_of_song("D_INTRO") > art.wad_of_song("D_INTROA");
        let intro = if is_replaced { "INTRO" } else { "INTROA" };
        let (titles, endings) = match slot {
            Slot::Episode(..) => ([intro, "DM2TTL"], ["VICTOR", "READ_M"]),
            _ => (["DM2TTL", intro], ["READ_M", "VICTOR"]),
        };
        let first = |chosen: Option<&String>, usual: &[&str]| {
            let usual = usual.iter().map(|name| format!("D_{name}"));
            chosen.cloned().into_iter().chain(usual).find(|name| art.names_song(name))
        };
        let levels = Vec::from_iter([map].into_iter().chain(borrowed));
        Self {
            level: first(block.and_then(|block| block.music.as_ref()), &levels),
            title: first(None, &titles),
            ending: first(block.and_then(|block| block.story_music.as_ref()), &endings),
        }
    }

    pub fn lumps(&self) -> impl Iterator<Item = &str> {
        [&self.level, &self.title, &self.ending].into_iter().flatten().map(String::as_str)
    }

    /// What a level calls its own song, if it is the map at `index`.
    pub fn of_level(&self, index: usize) -> String {
        either(self.level.as_ref(), BUILT_IN[index % BUILT_IN.len()])
    }

    /// What a level calls the songs of the title screen and of the ending.
    pub fn of_screens(&self) -> [String; 2] {
        [either(self.title.as_ref(), "title"), either(self.ending.as_ref(), "ending")]
    }
}

fn either(own: Option<&String>, built_in: &str) -> String {
    Vec::from_iter(own.map(String::as_str).into_iter().chain([built_in])).join("|")
}
