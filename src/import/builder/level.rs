//! The level builder, which makes the level and rules sections of a pack. Each importer fills one
//! in. It holds no art, only the names of art.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use bytemuck::Zeroable;

use super::stealth::{DeviceLists, StealthLists};
use super::writer::Writer;
use crate::import::files::legible;
use crate::math::{Point, Pose};
use crate::pack::ArtKind;
use crate::pack::records::{
    Cell, Content, Device, Door, GameConfig, Item, Layout, LevelAction, LightPatch, MAX_ENTITIES,
    Marker, Missile, Monster, Pushwall, Role, Rules, Surface, TITLE_MARK, Thing, WallKind, Weapon,
};
use crate::pack::{Devices, LevelSection};

/// A lamp is traced to each square in its reach, along a ray as long, so its cost is the cube of that.
/// This is enough for a lantern, with its reach of 5, in every cell of the largest grid.
const MAX_LAMP_COST: usize = 1 << 23;
/// A message of this length takes nearly a minute to show.
pub(crate) const MAX_MESSAGE_LETTERS: usize = 500;

/// As much of a message as a pack keeps.
pub(crate) fn kept_of_message(text: &str) -> &str {
    text.char_indices().nth(MAX_MESSAGE_LETTERS).map_or(text, |(end, _)| &text[..end])
}

/// The arrays of the two sections, still growing.
pub(crate) struct LevelBuilder {
    pub layout: Layout,
    pub cells: Vec<Cell>,
    pub pushwalls: Vec<Pushwall>,
    pub surfaces: Vec<Surface>,
    pub light: Vec<LightPatch>,
    pub config: GameConfig,
    pub weapons: Vec<Weapon>,
    /// Each with the name that it has in its rulebook.
    pub items: Vec<(String, Item)>,
    pub monsters: Vec<(String, Monster)>,
    pub missiles: Vec<(String, Missile)>,
    /// The bytes of a sector map.
    pub sector_map: Vec<u8>,
    pub(super) actions: Vec<LevelAction>,
    /// The index of each one's text.
    pub(super) objectives: HashSet<u16>,
    pub devices: DeviceLists,
    pub stealth: StealthLists,
    rules: Rules,
    walls: Interned<WallKind>,
    doors: Vec<Door>,
    things: Vec<Thing>,
    entities: usize,
    markers: Vec<Marker>,
    lamp_cost: usize,
    texts: Interned<String>,
    names: [Interned<String>; ArtKind::ALL.len()],
}

/// Distinct items, indexed in order of insertion.
struct Interned<T> {
    items: Vec<T>,
    indexes: HashMap<T, u16>,
}

impl<T> Default for Interned<T> {
    fn default() -> Self {
        Self { items: Vec::new(), indexes: HashMap::new() }
    }
}

impl<T: Clone + Eq + Hash> Interned<T> {
    /// The index of `item`, which is added if it is new.
    fn index_of<U>(&mut self, item: &U) -> u16
    where
        T: Borrow<U>,
        U: Eq + Hash + ToOwned<Owned = T> + ?Sized,
    {
        self.indexes.get(item).copied().unwrap_or_else(|| self.push(item.to_owned()))
    }

    /// Gives `item` the next index, even if it has one.
    fn push(&mut self, item: T) -> u16 {
        let index = self.items.len() as u16;
        self.indexes.entry(item.clone()).or_insert(index);
        self.items.push(item);
        index
    }
}

impl LevelBuilder {
    /// An empty level with its name, intro and ending. Neither side may be over 256.
    pub fn new(width: usize, height: usize, rules: Rules, texts: [&str; 3]) -> Self {
        let mut first_texts = Interned::default();
        texts.into_iter().for_each(|text| _ = first_texts.push(legible(text)));
        Self {
            layout: Layout { width: width as u16, height: height as u16, ..Layout::zeroed() },
            cells: vec![Cell::new(Content::Open); width * height],
            pushwalls: Vec::new(),
            surfaces: Vec::new(),
            light: Vec::new(),
            config: GameConfig::zeroed(),
            weapons: Vec::new(),
            items: Vec::new(),
            monsters: Vec::new(),
            missiles: Vec::new(),
            sector_map: Vec::new(),
            actions: Vec::new(),
            objectives: HashSet::new(),
            devices: DeviceLists::default(),
            stealth: StealthLists::default(),
            rules,
            walls: Interned::default(),
            doors: Vec::new(),
            things: Vec::new(),
            entities: 0,
            markers: Vec::new(),
            lamp_cost: 0,
            texts: first_texts,
            names: Default::default(),
        }
    }

    /// The column and row of the cell at `index`.
    pub fn place(&self, index: usize) -> (u8, u8) {
        let width = usize::from(self.layout.width);
        ((index % width) as u8, (index / width) as u8)
    }

    /// The index of a piece of art. `AssetResolver` says what names mean.
    pub fn name(&mut self, kind: ArtKind, name: &str) -> u16 {
        self.names[kind as usize].index_of(name)
    }

    pub fn names(&self, kind: ArtKind) -> &[String] {
        &self.names[kind as usize].items
    }

    pub fn add_text(&mut self, text: &str) -> u16 {
        self.texts.index_of(&legible(kept_of_message(text)))
    }

    /// Gives it a name to show in place of the one that identifies it.
    pub fn add_title(&mut self, title: &str) {
        self.texts.push(format!("{TITLE_MARK}{}", legible(kept_of_message(title))));
    }

    pub fn add_wall(&mut self, north_south: &str, east_west: &str) -> u16 {
        let [north_south, east_west] =
            [north_south, east_west].map(|side| self.name(ArtKind::Texture, side));
        self.walls.index_of(&WallKind { north_south, east_west })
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
        let ((column, row), texture) = (self.place(index), self.name(ArtKind::Texture, texture));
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
        self.entities += 1 + usize::from(thing.role == Role::MONSTER);
        room_for_more(self.entities - 1, MAX_ENTITIES, "things, and a monster counts as two")?;
        self.things.push(thing);
        Ok(())
    }

    /// Counts a lamp with this reach in cells. A sector map's lamps are not traced.
    pub fn count_lamp(&mut self, reach: u8) -> Result<(), String> {
        self.lamp_cost += if self.cells.is_empty() { 0 } else { usize::from(reach).pow(3) };
        match self.lamp_cost > MAX_LAMP_COST {
            true => Err(format!(
                "the map has too many lamps; it can have {} with this reach",
                MAX_LAMP_COST / usize::from(reach.max(1)).pow(3)
            )),
            false => Ok(()),
        }
    }

    /// The index of each device that is a lamp at `place`.
    pub fn lamps_at(&self, place: Point) -> impl Iterator<Item = usize> {
        let is_wanted = move |device: &Device| {
            device.kind != Device::BELL && self.things[usize::from(device.thing)].position == place
        };
        let devices = self.devices.all.iter().enumerate();
        devices.filter_map(move |(index, device)| is_wanted(device).then_some(index))
    }

    pub fn add_marker(&mut self, index: usize, kind: u16, value: u16) {
        self.add_marker_at(self.place(index), kind, value);
    }

    pub fn add_marker_at(&mut self, (column, row): (u8, u8), kind: u16, value: u16) {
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

    /// The level as far as it goes, but for its texts, names and devices.
    pub fn level(&self) -> LevelSection<'_> {
        let Self {
            layout, cells, walls, doors, pushwalls, things, markers, surfaces, light, ..
        } = self;
        LevelSection {
            layout,
            cells,
            walls: &walls.items,
            doors,
            pushwalls,
            things,
            markers,
            surfaces,
            light,
            sector_map: &[],
            texts: "",
            art_names: "",
            devices: Devices::default(),
            actions: &self.actions,
        }
    }

    /// The bytes of the level section and of the rules section.
    pub fn sections(&self) -> [Vec<u8>; 2] {
        let names = ArtKind::ALL.into_iter().flat_map(|kind| {
            self.names(kind).iter().flat_map(move |name| [kind.prefix(), name, "\n"])
        });
        let level = Writer::default()
            .array(&[self.layout])
            .array(&self.cells)
            .array(&self.walls.items)
            .array(&self.doors)
            .array(&self.pushwalls)
            .array(&self.things)
            .array(&self.markers)
            .array(&self.surfaces)
            .array(&self.light)
            .array(&self.sector_map)
            .array(self.texts.items.join("\n").as_bytes())
            .array(String::from_iter(names).as_bytes())
            .array(&self.actions);
        let rules = Writer::default()
            .array(&[self.rules])
            .array(&[self.config])
            .array(&self.weapons)
            .array(&Vec::from_iter(self.items.iter().map(|(_, item)| *item)))
            .array(&Vec::from_iter(self.monsters.iter().map(|(_, monster)| *monster)))
            .array(&Vec::from_iter(self.missiles.iter().map(|(_, missile)| *missile)));
        let floors = if self.sector_map.is_empty() { ArtKind::Flat } else { ArtKind::Tile };
        [self.devices.write(level).0, self.stealth.write(rules, self.names(floors)).0]
    }
}

fn room_for_more(count: usize, most: usize, what: &str) -> Result<(), String> {
    if count < most { Ok(()) } else { Err(format!("a map can have at most {most} {what}")) }
}
