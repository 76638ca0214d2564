//! The detail settings that trade quality for speed: view size, rays, walls and floors.

use mode13::internals::{pack_of, sections};
use mode13::{Detail, Engine, ViewSize};
use serde::{Deserialize, Serialize};

/// What is not chosen is left to the machine's default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DetailChoices {
    /// The size of the view, as in 304x152 [default: the machine's]
    #[arg(long, value_name = "WxH")]
    pub view: Option<Size>,

    /// One ray for each column, or for every two [default: the machine's]
    #[arg(long)]
    pub rays: Option<Rays>,

    /// How a grid's walls are drawn [default: the machine's]
    #[arg(long)]
    pub walls: Option<Walls>,

    /// How floors and ceilings are drawn [default: the machine's]
    #[arg(long)]
    pub floors: Option<Floors>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rays {
    #[value(alias = "320")]
    Full,
    #[value(alias = "160")]
    Half,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Walls {
    Exact,
    Fast,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Floors {
    Textured,
    Flat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Size(pub ViewSize);

impl std::str::FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let sides = text.split_once(['x', 'X', '×']);
        let size = sides.and_then(|(width, height)| {
            ViewSize::new(width.trim().parse().ok()?, height.trim().parse().ok()?)
        });
        size.map(Self).ok_or(
            "a view is 64x32 to 320x200, with a width that is a multiple of 16 and an even height",
        )
    }
}

impl TryFrom<String> for Size {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Size> for String {
    fn from(size: Size) -> Self {
        format!("{}x{}", size.0.width(), size.0.height())
    }
}

impl DetailChoices {
    /// The choices that turn `before` into `after`.
    pub fn between(before: Detail, after: Detail) -> Self {
        let rays = if after.half_rays { Rays::Half } else { Rays::Full };
        let walls = if after.fast_walls { Walls::Fast } else { Walls::Exact };
        let floors = if after.flat_floors { Floors::Flat } else { Floors::Textured };
        Self {
            view: (after.view != before.view).then_some(Size(after.view)),
            rays: (after.half_rays != before.half_rays).then_some(rays),
            walls: (after.fast_walls != before.fast_walls).then_some(walls),
            floors: (after.flat_floors != before.flat_floors).then_some(floors),
        }
    }

    /// `detail`, with what has been chosen in place of its own.
    pub fn over(self, mut detail: Detail) -> Detail {
        detail.view = self.view.map_or(detail.view, |size| size.0);
        detail.half_rays = self.rays.map_or(detail.half_rays, |rays| rays == Rays::Half);
        detail.fast_walls = self.walls.map_or(detail.fast_walls, |walls| walls == Walls::Fast);
        detail.flat_floors =
            self.floors.map_or(detail.flat_floors, |floors| floors == Floors::Flat);
        detail
    }

    /// These choices, and `earlier` ones where these say nothing.
    pub fn or(self, earlier: Self) -> Self {
        Self {
            view: self.view.or(earlier.view),
            rays: self.rays.or(earlier.rays),
            walls: self.walls.or(earlier.walls),
            floors: self.floors.or(earlier.floors),
        }
    }
}

/// Whether the level has light, and so textured floors.
pub fn is_lit(engine: &Engine) -> bool {
    sections(&pack_of(engine)).2.shades.is_some()
}

pub fn has_sectors(engine: &Engine) -> bool {
    !sections(&pack_of(engine)).0.sector_map.is_empty()
}

pub fn describe(detail: Detail) -> String {
    let (width, height) = (detail.view.width(), detail.view.height());
    let rays = if detail.half_rays { width / 2 } else { width };
    let walls = if detail.fast_walls { ", fast walls" } else { "" };
    let floors = if detail.flat_floors { ", flat floors" } else { "" };
    format!("{width}×{height}, {rays} rays{walls}{floors}")
}
