//! Makes a pack's interface section, and adds its pictures to the animations that the level names.

mod animations;
mod bands;
mod copying;
mod items;
pub(super) mod upgrade;

use bytemuck::Zeroable;
use mode13_palette::Palette;

pub(super) use self::animations::Animations;
use super::writer::Writer;
use crate::Pack;
use crate::import::assets::GameAssets;
use crate::import::assets::picture::{OffsetPicture, Picture};
use crate::import::files;
use crate::import::rules::interface::{Interface, colour_of_hex, one_line};
use crate::pack::records::{
    AMMO_KINDS, Align, GameConfig, Group, Inks, InterfaceConfig, KEY_KINDS, MAX_EPISODES, NOTHING,
    RANKS, Reading, Role, Widget, WidgetKind,
};
use crate::pack::{InterfaceSection, LevelSection};
use crate::shell::menu::text_limits::room;

/// The box that a logo is shown in.
const LOGO_SIZE: [usize; 2] = [240, 60];
/// More of an episode's name could not be shown.
const MAX_EPISODE_BYTES: usize = 128;

/// What a pack's interface is made from.
pub(crate) enum InterfaceSource<'a> {
    Described(Box<Description<'a>>),
    /// Another pack of the same game.
    Packed(&'a Pack<'a>),
}

/// Finds a picture by the name that an interface has for it.
pub(crate) type Pictures<'a> = Box<dyn Fn(&str) -> Option<OffsetPicture> + 'a>;

pub(crate) struct Description<'a> {
    pub interface: &'a Interface,
    pub pictures: Pictures<'a>,
    /// It is as large as the screen.
    pub title: Option<Picture>,
    /// So is this.
    pub ending: Option<Picture>,
    /// Lines, some of which may be empty.
    pub credits: &'a [String],
    /// In place of the one that the rules name.
    pub logo: Option<Picture>,
    pub episodes: Vec<EpisodeEntry>,
    pub map_number: u16,
}

/// A line in the menu of episodes.
pub(crate) struct EpisodeEntry {
    pub name: String,
    pub first_map: u16,
    /// In place of its name.
    pub picture: Option<Picture>,
}

impl<'a> Description<'a> {
    /// With no pictures of the title or the ending, and no credits, logo or episodes.
    pub fn new(interface: &'a Interface, pictures: Pictures<'a>) -> Self {
        Self {
            interface,
            pictures,
            title: None,
            ending: None,
            credits: &[],
            logo: None,
            episodes: Vec::new(),
            map_number: 1,
        }
    }

    /// The same for a game, whose pictures are in its folder `interface` or the built-in one.
    pub fn of_game(game: &'a GameAssets) -> Self {
        let pictures = |name: &str| {
            let path = format!("interface/{}.png", files::folded(name));
            Some(OffsetPicture::from(game.picture(&path, &game.palette).ok()??.into_owned()))
        };
        Self { credits: &game.credits, ..Self::new(&game.interface, Box::new(pictures)) }
    }
}

/// What an interface uses of a level and its rules. All but the first two are animations.
#[derive(Clone, Copy)]
pub(super) struct SharedArt {
    has_monsters: bool,
    max_armour: u16,
    ammo_icons: [u16; AMMO_KINDS],
    key_icons: [u16; KEY_KINDS],
    signs: [u16; 3],
    bar: u16,
    digits: u16,
    gauge: u16,
    logo: u16,
}

impl SharedArt {
    pub(super) fn of(level: &LevelSection, config: &GameConfig) -> Self {
        let has_monsters = level.things.iter().any(|thing| thing.role == Role::MONSTER);
        let &GameConfig {
            max_armour, ammo_icons, key_icons, signs, bar, digits, gauge, logo, ..
        } = config;
        Self { has_monsters, max_armour, ammo_icons, key_icons, signs, bar, digits, gauge, logo }
    }
}

impl InterfaceSource<'_> {
    pub(super) fn inks(&self, palette: &Palette) -> Inks {
        let description = match self {
            Self::Described(description) => description,
            Self::Packed(pack) => return *pack.art.inks,
        };
        bytemuck::cast(description.interface.colours.all().map(|(_, colour)| {
            colour_of_hex(colour.get_ref()).map_or(0, |colour| palette.nearest(colour))
        }))
    }

    /// The bytes of the section. Pictures that the rules name for it, and that it does not use, are
    /// left empty.
    pub(super) fn section(
        &self,
        shared: SharedArt,
        palette: &Palette,
        animations: &mut Animations,
    ) -> Vec<u8> {
        match self {
            Self::Described(description) => {
                let inks = self.inks(palette);
                Compiler::new(description, shared, (palette, inks), animations).compile()
            }
            Self::Packed(pack) => copying::section(pack, shared, animations),
        }
    }
}

pub(super) fn to_bytes(section: &InterfaceSection) -> Vec<u8> {
    let InterfaceSection { config, widgets, texts } = *section;
    Writer::default().array(&[*config]).array(widgets).array(texts.as_bytes()).0
}

/// The animations that these widgets show.
pub(super) fn animations_of<'w>(
    widgets: impl IntoIterator<Item = &'w Widget>,
) -> impl Iterator<Item = u16> {
    widgets.into_iter().filter(|widget| widget.has_animation()).map(|widget| widget.content[0])
}

/// The arrays of the section, still growing.
struct Compiler<'c> {
    description: &'c Description<'c>,
    shared: SharedArt,
    palette: &'c Palette,
    inks: Inks,
    animations: &'c mut Animations,
    config: InterfaceConfig,
    widgets: Vec<Widget>,
    texts: Vec<String>,
}

impl<'c> Compiler<'c> {
    fn new(
        description: &'c Description<'c>,
        shared: SharedArt,
        (palette, inks): (&'c Palette, Inks),
        animations: &'c mut Animations,
    ) -> Self {
        let config = InterfaceConfig {
            logo: shared.logo,
            map_number: description.map_number,
            ..InterfaceConfig::zeroed()
        };
        let (widgets, texts) = (Vec::new(), Vec::new());
        Self { description, shared, palette, inks, animations, config, widgets, texts }
    }

    fn compile(mut self) -> Vec<u8> {
        let Description { interface, title, ending, logo, episodes, .. } = self.description;
        self.add_bar();
        for item in interface.overlay.get_ref() {
            self.add_item(item.get_ref(), &[Group::OVERLAY]);
        }
        for item in interface.cursor.get_ref() {
            self.add_item(item.get_ref(), &[Group::CURSOR]);
        }
        if interface.name_on_automap {
            self.widgets.push(Widget {
                at: [3, -11],
                content: [NOTHING, Align::Left as u16],
                kind: WidgetKind::TEXT,
                group: Group::AUTOMAP,
                style: self.inks.accent,
                reading: Reading::ZERO,
            });
        }
        if let Some(logo) = logo {
            self.config.logo =
                self.animations.add(vec![logo.shrunk_to(LOGO_SIZE).centred_in(LOGO_SIZE)]);
        }
        for (index, episode) in (0..).zip(episodes.iter().take(MAX_EPISODES)) {
            self.config.first_maps[usize::from(index)] = episode.first_map;
            self.config.episodes = index + 1;
            if let Some(picture) = &episode.picture {
                let picture = picture.shrunk_to(room::EPISODE_PICTURE);
                let top = -(picture.height as i16 / 2);
                self.add_whole_picture(picture, Group::episode(index), top);
            }
        }
        if let Some(title) = title {
            self.add_whole_picture(title.clone(), Group::TITLE, 0);
            self.config.has_title_picture = 1;
        }
        if let Some(ending) = ending {
            self.add_in_bands(ending, Group::ENDING);
        }
        self.add_phrases();

        let SharedArt { has_monsters, bar, digits, gauge, signs, .. } = self.shared;
        let used = Vec::from_iter(animations_of(&self.widgets).chain([self.config.logo]));
        let unused = [bar, digits, gauge].into_iter().filter(|sheet| !used.contains(sheet));
        let unused = unused.chain(signs.into_iter().filter(|_| !(interface.signs && has_monsters)));
        unused.for_each(|animation| self.animations.empty(animation));
        let texts = &self.texts.join("\n");
        to_bytes(&InterfaceSection { config: &self.config, widgets: &self.widgets, texts })
    }

    fn add_whole_picture(&mut self, picture: Picture, group: Group, top: i16) {
        for (left, animation) in self.animations.add_in_pieces(&[picture]) {
            self.widgets.push(Widget {
                at: [left, top],
                content: [animation, 0],
                kind: WidgetKind::PICTURE,
                group,
                style: Align::Left as u8,
                reading: Reading::ZERO,
            });
        }
    }

    /// In the order of [`Phrase`](crate::pack::records::Phrase), and then of
    /// [`LatePhrase`](crate::pack::records::LatePhrase).
    fn add_phrases(&mut self) {
        let Description { interface: it, episodes, credits, .. } = self.description;
        let (tally, topics) = (it.tally.rows(), it.help.get_ref());
        let single = [&it.skill_heading, &it.death_heading, &it.quit_heading, &it.help_heading];
        let skills = it.skills.get_ref().iter().flat_map(|skill| [&skill.name, &skill.about]);
        let first = single.into_iter().chain([&it.effects_advice]).chain(skills).chain(tally);
        let episodes = (0..MAX_EPISODES).map(|index| {
            let named = episodes.get(index).filter(|episode| episode.picture.is_none());
            let mut name = named.map(|episode| one_line(&episode.name)).unwrap_or_default();
            name.truncate(name.floor_char_boundary(MAX_EPISODE_BYTES));
            name
        });
        let last = topics.iter().flat_map(|topic| [&topic.topic, &topic.text]);
        let last = last.chain(it.tally.stealth_rows());
        let ranks = (0..RANKS).map(|index| it.ranks.get_ref().get(index));

        self.config.first_phrase = self.texts.len() as u16;
        self.config.topics = topics.len() as u8;
        self.config.tally_rows =
            tally.iter().filter(|name| !one_line(name.get_ref()).is_empty()).count() as u8;
        self.texts.extend(first.map(|text| one_line(text.get_ref())));
        self.texts.extend(episodes);
        self.texts.extend(last.map(|text| one_line(text.get_ref())));
        self.texts
            .extend(ranks.map(|name| name.map_or(String::new(), |it| one_line(it.get_ref()))));
        self.texts.extend_from_slice(credits);
    }
}
