//! `UMAPINFO`, the lump in which a WAD gives its maps' names, order, skies, music and boss actions.

mod syntax;

use std::collections::{BTreeSet, HashMap};

use self::syntax::{Assignment, Parser, SyntaxFault, unquoted};
use super::specials::{Dialect, LineEffect, Special, Specials};
use crate::import::error::Position;
use crate::import::files::wad::name_of;

/// The other keys of revision 2.2: pictures, and what ports show between maps.
const UNUSED_KEYS: [&str; 7] =
    ["author", "enterpic", "exitpic", "interbackdrop", "levelpic", "nointermission", "partime"];

/// The class name and the thing number of all that can die.
const MONSTERS: [(&str, u16); 21] = [
    ("Arachnotron", 68),
    ("Archvile", 64),
    ("BaronOfHell", 3003),
    ("BossBrain", 88),
    ("Cacodemon", 3005),
    ("ChaingunGuy", 65),
    ("CommanderKeen", 72),
    ("Cyberdemon", 16),
    ("Demon", 3002),
    ("DoomImp", 3001),
    ("ExplosiveBarrel", 2035),
    ("Fatso", 67),
    ("HellKnight", 69),
    ("LostSoul", 3006),
    ("PainElemental", 71),
    ("Revenant", 66),
    ("ShotgunGuy", 9),
    ("Spectre", 58),
    ("SpiderMastermind", 7),
    ("WolfensteinSS", 84),
    ("ZombieMan", 3004),
];

/// The only line specials that a boss action may have with no tag.
const EXITS: [u16; 4] = [11, 51, 52, 124];
/// Far more than any map has.
const MAX_BOSS_ACTIONS: usize = 256;
/// The specification allows eight.
const MAX_EPISODES: usize = 32;

/// What some lumps say, of which the later override the earlier.
#[derive(Default)]
pub(super) struct Umapinfo {
    /// By the names of their maps. A later block replaces the whole of an earlier one.
    pub blocks: HashMap<String, MapBlock>,
    /// Whether the episodes from before the first of these lumps are cleared.
    pub clears_episodes: bool,
    pub episodes: Vec<EpisodeKey>,
}

/// What is said of one map. Each pair is for the usual exit and for the secret one.
#[derive(Default)]
pub(super) struct MapBlock {
    level_name: Option<String>,
    /// It is empty if it is cleared.
    label: Option<String>,
    pub next: [Option<String>; 2],
    pub ends_game: Option<bool>,
    /// One that is cleared is empty.
    pub texts: [Option<String>; 2],
    pub sky: Option<String>,
    pub music: Option<String>,
    /// What plays while its story is told.
    pub story_music: Option<String>,
    /// They take the place of those that Doom has for the map.
    pub boss_actions: Option<Vec<BossAction>>,
}

pub(super) struct EpisodeKey {
    pub first_map: String,
    pub name: String,
    pub picture: String,
}

/// When the last monster with this thing number dies, a line special of Doom's or Boom's is run.
#[derive(Clone, Copy)]
pub(super) struct BossAction {
    pub thing: u16,
    pub special: u16,
    pub tag: u16,
}

/// What was passed over in a lump.
#[derive(Default)]
pub(super) struct Omissions {
    /// The first thing that is wrong, and where it is.
    pub fault: Option<(Position, String)>,
    /// Unknown keys, boss actions that cannot be run, and what is beyond a limit.
    pub ignored: BTreeSet<String>,
}

impl BossAction {
    /// What it does, unless its special is unknown.
    pub fn effect(self) -> Option<LineEffect> {
        let special = Special::of_doom(self.special.into(), self.tag.into());
        Specials::standard().line(Dialect::Doom, special)
    }
}

impl MapBlock {
    /// The level's name after its label, which by default is the name of its `map`.
    pub fn title(&self, map: &str) -> Option<String> {
        let name = self.level_name.as_deref().filter(|name| !name.trim().is_empty())?;
        Some(match self.label.as_deref().unwrap_or(map) {
            "" => name.into(),
            label => format!("{label}: {name}"),
        })
    }
}

impl Umapinfo {
    /// Adds what a lump's `text` says. A key with a wrong value is left out, and so is all that follows
    /// a fault of syntax.
    pub fn read(&mut self, text: &str) -> Omissions {
        let mut reader = LumpReader { umapinfo: self, ignored: BTreeSet::new(), wrong_value: None };
        let stop = reader.read_blocks(Parser::new(text)).err();
        let stop = stop.map(|(part, cause)| (part, cause + ", so the rest is not read"));
        let fault = stop.or(reader.wrong_value).map(|(part, cause)| {
            (Position::of_offset(text, part.as_ptr().addr() - text.as_ptr().addr()), cause)
        });
        Omissions { fault, ignored: reader.ignored }
    }
}

struct LumpReader<'u, 't> {
    umapinfo: &'u mut Umapinfo,
    ignored: BTreeSet<String>,
    wrong_value: Option<SyntaxFault<'t>>,
}

fn lump_name(value: &str) -> String {
    name_of(unquoted(value).trim().as_bytes())
}

impl<'t> LumpReader<'_, 't> {
    fn read_blocks(&mut self, mut parser: Parser<'t>) -> Result<(), SyntaxFault<'t>> {
        while let Some(map) = parser.map()? {
            let mut block = MapBlock::default();
            let end = loop {
                match parser.assignment(map) {
                    Ok(Some(assignment)) => self.assign(map, &mut block, &assignment),
                    end => break end,
                }
            };
            self.umapinfo.blocks.insert(lump_name(map), block);
            end?;
        }
        Ok(())
    }

    fn assign(&mut self, map: &str, block: &mut MapBlock, assignment: &Assignment<'t>) {
        let Assignment { key, values } = assignment;
        let is_clear = values[0].eq_ignore_ascii_case("clear");
        let text = || match is_clear {
            true => String::new(),
            false => Vec::from_iter(values.iter().map(|line| unquoted(line))).join(" "),
        };
        let name = || Some(lump_name(values[0])).filter(|name| !name.is_empty());
        let mut refuse = |form: &str| {
            self.wrong_value.get_or_insert_with(|| (values[0], format!("`{key}` must be {form}")));
        };
        match key.to_lowercase().as_str() {
            "levelname" => block.level_name = Some(text()),
            "label" => block.label = Some(text()),
            "next" => block.next[0] = name(),
            "nextsecret" => block.next[1] = name(),
            "skytexture" => block.sky = name(),
            "music" => block.music = name(),
            "intermusic" => block.story_music = name(),
            "intertext" => block.texts[0] = Some(text()),
            "intertextsecret" => block.texts[1] = Some(text()),
            "endpic" => block.ends_game = name().map(|_| true).or(block.ends_game),
            "endgame" | "endbunny" | "endcast" => {
                match unquoted(values[0]).to_lowercase().parse() {
                    Ok(ends_game) => block.ends_game = Some(ends_game),
                    Err(_) => refuse("true or false"),
                }
            }
            "episode" => match values[..] {
                _ if is_clear => {
                    self.umapinfo.clears_episodes = true;
                    self.umapinfo.episodes.clear();
                }
                _ if self.umapinfo.episodes.len() == MAX_EPISODES => {
                    self.ignored.insert(format!("all but {MAX_EPISODES} episodes"));
                }
                [picture, name, ..] => self.umapinfo.episodes.push(EpisodeKey {
                    first_map: lump_name(map),
                    name: unquoted(name),
                    picture: lump_name(picture),
                }),
                _ => refuse("`clear`, or a picture, a name and a key"),
            },
            "bossaction" => match values[..] {
                _ if is_clear => block.boss_actions = Some(Vec::new()),
                [class, special, tag]
                    if let (Ok(special), Ok(tag)) = (special.parse(), tag.parse()) =>
                {
                    let actions = block.boss_actions.get_or_insert_default();
                    match boss_action(class, special, tag) {
                        Some(action) if actions.len() < MAX_BOSS_ACTIONS => actions.push(action),
                        _ => {
                            let action = format!("`{class:.40}, {special}, {tag}`");
                            self.ignored.insert(format!("the boss action {action}"));
                        }
                    }
                }
                _ => refuse("`clear`, or a thing's class, a line special and a tag"),
            },
            other if UNUSED_KEYS.contains(&other) => {}
            other => _ = self.ignored.insert(format!("the UMAPINFO key `{other:.20}`")),
        }
    }
}

fn boss_action(class: &str, special: u16, tag: u16) -> Option<BossAction> {
    let class = unquoted(class);
    let &(_, thing) = MONSTERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(&class))?;
    let action = BossAction { thing, special, tag };
    (action.effect().is_some() && (tag != 0 || EXITS.contains(&special))).then_some(action)
}
