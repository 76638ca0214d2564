//! The level and rules sections of a pack, in the making. Each importer fills one in. It holds no
//! art, only the names of art.

use bytemuck::Zeroable;

use super::assembly::Writer;
use super::files::legible;
use crate::math::{Point, Pose};
use crate::pack::Level;
use crate::pack::records::{
    Cell, Content, Door, Item, Kit, Layout, LightPatch, MAX_FIGURES, Marker, Missile, Monster,
    Pushwall, Role, Rules, Surface, Thing, WallKind, Weapon,
};

/// A kind of art. Each kind has its own indexes.
#[derive(Clone, Copy)]
pub(super) enum Kind {
    Texture,
    Flat,
    Look,
    Effect,
    Song,
    /// For the walls, floors and sky of a sector map.
    Tile,
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::Texture, Self::Flat, Self::Look, Self::Effect, Self::Song, Self::Tile];

    /// What its lines begin with, in [`Level::art_names`].
    pub fn prefix(self) -> &'static str {
        ["t ", "f ", "l ", "e ", "s ", "w "][self as usize]
    }
}

/// The arrays of the two sections, still growing.
pub(super) struct Draft {
    pub layout: Layout,
    pub cells: Vec<Cell>,
    pub pushwalls: Vec<Pushwall>,
    pub surfaces: Vec<Surface>,
    pub light: Vec<LightPatch>,
    pub kit: Kit,
    pub weapons: Vec<Weapon>,
    /// Each with the name that it has in its rulebook.
    pub items: Vec<(String, Item)>,
    pub monsters: Vec<(String, Monster)>,
    pub missiles: Vec<(String, Missile)>,
    /// The bytes of a sector map's terrain.
    pub terrain: Vec<u8>,
    rules: Rules,
    walls: Vec<WallKind>,
    doors: Vec<Door>,
    things: Vec<Thing>,
    figures: usize,
    markers: Vec<Marker>,
    texts: Vec<String>,
    names: [Vec<String>; Kind::ALL.len()],
}

/// The index of `item` in `items`, where it is added if it is new.
fn intern<T: PartialEq<U> + From<U>, U>(items: &mut Vec<T>, item: U) -> u16 {
    let found = items.iter().position(|other| *other == item);
    found.unwrap_or_else(|| {
        items.push(item.into());
        items.len() - 1
    }) as u16
}

impl Draft {
    /// An empty level with its name, intro and ending. Neither side may be over 256.
    pub fn new(width: usize, height: usize, rules: Rules, texts: [&str; 3]) -> Self {
        Self {
            layout: Layout { width: width as u16, height: height as u16, ..Layout::zeroed() },
            cells: vec![Cell::new(Content::Open); width * height],
            pushwalls: Vec::new(),
            surfaces: Vec::new(),
            light: Vec::new(),
            kit: Kit::zeroed(),
            weapons: Vec::new(),
            items: Vec::new(),
            monsters: Vec::new(),
            missiles: Vec::new(),
            terrain: Vec::new(),
            rules,
            walls: Vec::new(),
            doors: Vec::new(),
            things: Vec::new(),
            figures: 0,
            markers: Vec::new(),
            texts: texts.map(legible).into(),
            names: Default::default(),
        }
    }

    /// The column and row of the cell at `index`.
    pub fn place(&self, index: usize) -> (u8, u8) {
        let width = usize::from(self.layout.width);
        ((index % width) as u8, (index / width) as u8)
    }

    /// The index of a piece of art. [`Artist`](super::artist::Artist) says what names mean.
    pub fn name(&mut self, kind: Kind, name: &str) -> u16 {
        intern(&mut self.names[kind as usize], name)
    }

    pub fn names(&self, kind: Kind) -> &[String] {
        &self.names[kind as usize]
    }

    pub fn add_text(&mut self, text: &str) -> u16 {
        intern(&mut self.texts, legible(text))
    }

    pub fn add_wall(&mut self, north_south: &str, east_west: &str) -> u16 {
        let [north_south, east_west] =
            [north_south, east_west].map(|side| self.name(Kind::Texture, side));
        intern(&mut self.walls, WallKind { north_south, east_west })
    }

    /// Makes the cell at `index` a door.
    pub fn add_door(
        &mut self,
        index: usize,
        faces_east: bool,
        lock: u8,
        texture: &str,
        jamb: u16,
    ) -> Result<(), String> {
        room_for_more(self.doors.len(), Cell::MAX_INDEXES, "doors")?;
        let ((column, row), texture) = (self.place(index), self.name(Kind::Texture, texture));
        self.cells[index] = Cell::new(Content::Door(self.doors.len() as u16));
        self.doors.push(Door { column, row, faces_east: faces_east.into(), lock, texture, jamb });
        Ok(())
    }

    /// Lets the wall at `index` be pushed.
    pub fn add_pushwall(&mut self, index: usize) -> Result<(), String> {
        room_for_more(self.pushwalls.len(), Cell::MAX_INDEXES, "pushwalls")?;
        let (column, row) = self.place(index);
        self.pushwalls.push(Pushwall { column, row });
        Ok(())
    }

    pub fn add_thing(&mut self, thing: Thing) -> Result<(), String> {
        self.figures += 1 + usize::from(thing.role == Role::MONSTER);
        room_for_more(self.figures - 1, MAX_FIGURES, "things, and a monster counts as two")?;
        self.things.push(thing);
        Ok(())
    }

    pub fn add_marker(&mut self, index: usize, kind: u16, value: u16) {
        let (column, row) = self.place(index);
        self.markers.push(Marker { column, row, kind, value });
    }

    /// Sets the start. A map that has none starts in the open cell that is nearest its middle.
    pub fn set_start(&mut self, start: Option<Pose>) {
        let Layout { width, height, .. } = self.layout;
        let start = start.unwrap_or_else(|| {
            let open = (0..self.cells.len()).filter(|&index| self.cells[index].is_clear());
            let from_middle = |&(column, row): &(u8, u8)| {
                (width / 2).abs_diff(column.into()) + (height / 2).abs_diff(row.into())
            };
            let nearest = open.map(|index| self.place(index)).min_by_key(from_middle);
            let (column, row) = nearest.unwrap_or_default();
            Pose { position: Point::centre_of(column, row), ..Pose::default() }
        });
        (self.layout.start, self.layout.facing) = (start.position, start.facing);
    }

    /// The level as far as it goes, but for its texts and names.
    pub fn level(&self) -> Level<'_> {
        let Self {
            layout, cells, walls, doors, pushwalls, things, markers, surfaces, light, ..
        } = self;
        Level {
            layout,
            cells,
            walls,
            doors,
            pushwalls,
            things,
            markers,
            surfaces,
            light,
            terrain: &[],
            texts: "",
            art_names: "",
        }
    }

    /// The bytes of the level section and of the rules section.
    pub fn sections(&self) -> [Vec<u8>; 2] {
        let names = Kind::ALL.into_iter().flat_map(|kind| {
            self.names(kind).iter().flat_map(move |name| [kind.prefix(), name, "\n"])
        });
        let level = Writer::default()
            .array(&[self.layout])
            .array(&self.cells)
            .array(&self.walls)
            .array(&self.doors)
            .array(&self.pushwalls)
            .array(&self.things)
            .array(&self.markers)
            .array(&self.surfaces)
            .array(&self.light)
            .array(&self.terrain)
            .array(self.texts.join("\n").as_bytes())
            .array(String::from_iter(names).as_bytes());
        let rules = Writer::default()
            .array(&[self.rules])
            .array(&[self.kit])
            .array(&self.weapons)
            .array(&Vec::from_iter(self.items.iter().map(|(_, item)| *item)))
            .array(&Vec::from_iter(self.monsters.iter().map(|(_, monster)| *monster)))
            .array(&Vec::from_iter(self.missiles.iter().map(|(_, missile)| *missile)));
        [level.0, rules.0]
    }
}

fn room_for_more(count: usize, most: usize, what: &str) -> Result<(), String> {
    if count < most { Ok(()) } else { Err(format!("a map can have at most {most} {what}")) }
}
