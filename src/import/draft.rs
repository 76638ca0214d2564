//! A pack in the making. Each importer fills one in, and this writes its bytes.

use bytemuck::{Pod, Zeroable};
use fixed::types::U0F16;
use mode13_palette::{Colour, Palette, ShadeTables};

use super::picture::Picture;
use crate::math::{Point, Pose};
use crate::pack::records::{
    Cell, Content, Door, Frame, Header, Inks, Layout, LightPatch, Look, Pushwall, Rules, Surface,
    Texture, Thing, WallKind,
};
use crate::pack::{Level, Pack, PackError};

/// The bytes of a checked pack, in memory that is aligned for the engine.
#[derive(Clone, PartialEq, Eq)]
pub struct PackBuf(Vec<u32>);

impl PackBuf {
    /// Copies and checks `bytes`, wherever they lie.
    pub fn new(bytes: &[u8]) -> Result<Self, PackError> {
        let mut words = vec![0; bytes.len().div_ceil(4)];
        let aligned = &mut bytemuck::cast_slice_mut(&mut words)[..bytes.len()];
        aligned.copy_from_slice(bytes);
        Pack::new(aligned)?;
        Ok(Self(words))
    }

    /// The bytes, as a file would hold them.
    pub fn as_bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }

    /// The pack, for an engine.
    pub fn pack(&self) -> Pack<'_> {
        Pack::new(self.as_bytes()).expect("the bytes were checked when they were stored")
    }
}

/// The pictures of a [`Look`].
pub(super) struct Animation {
    /// Step by step, and within a step direction by direction.
    pub frames: Vec<Picture>,
    pub directions: u16,
    pub tics_per_step: u16,
}

/// The arrays of a pack, still growing. See [`Level`] and [`Art`](crate::pack::Art).
pub(super) struct Draft {
    pub layout: Layout,
    pub rules: Rules,
    pub palette: Palette,
    pub shades: Option<Box<ShadeTables>>,
    pub cells: Vec<Cell>,
    pub pushwalls: Vec<Pushwall>,
    things: Vec<Thing>,
    pub surfaces: Vec<Surface>,
    pub light: Vec<LightPatch>,
    pub flats: Vec<Texture>,
    walls: Vec<WallKind>,
    doors: Vec<Door>,
    textures: Vec<Texture>,
    looks: Vec<Look>,
    frames: Vec<Frame>,
    posts: Vec<u8>,
}

/// The index of `item` in `items`, where it is added if it is new.
pub(super) fn intern<T: PartialEq>(items: &mut Vec<T>, item: T) -> usize {
    items.iter().position(|other| *other == item).unwrap_or_else(|| {
        items.push(item);
        items.len() - 1
    })
}

impl Draft {
    /// An empty level. Neither side may be over [`MAX_SIDE`](crate::pack::records::MAX_SIDE).
    pub fn new(width: usize, height: usize, rules: Rules, palette: Palette) -> Self {
        Self {
            layout: Layout { width: width as u16, height: height as u16, ..Layout::zeroed() },
            rules,
            palette,
            shades: None,
            cells: vec![Cell::new(Content::Open); width * height],
            pushwalls: Vec::new(),
            things: Vec::new(),
            surfaces: Vec::new(),
            light: Vec::new(),
            flats: Vec::new(),
            walls: Vec::new(),
            doors: Vec::new(),
            textures: Vec::new(),
            looks: Vec::new(),
            frames: Vec::new(),
            posts: Vec::new(),
        }
    }

    /// The column and row of the cell at `index`.
    pub fn place(&self, index: usize) -> (u8, u8) {
        let width = usize::from(self.layout.width);
        ((index % width) as u8, (index / width) as u8)
    }

    pub fn add_texture(&mut self, texture: &Texture) -> u16 {
        intern(&mut self.textures, *texture) as u16
    }

    pub fn add_wall(&mut self, north_south: &Texture, east_west: &Texture) -> u16 {
        let [north_south, east_west] = [north_south, east_west].map(|side| self.add_texture(side));
        intern(&mut self.walls, WallKind { north_south, east_west }) as u16
    }

    /// Makes the cell at `index` a door.
    pub fn add_door(
        &mut self,
        index: usize,
        faces_east: bool,
        texture: u16,
        jamb: u16,
    ) -> Result<(), String> {
        if self.doors.len() == Cell::MAX_INDEXES {
            return Err(format!("a map can have at most {} doors", Cell::MAX_INDEXES));
        }
        let (column, row) = self.place(index);
        self.cells[index] = Cell::new(Content::Door(self.doors.len() as u16));
        self.doors.push(Door { column, row, faces_east: faces_east.into(), texture, jamb });
        Ok(())
    }

    /// Lets the wall at `index` be pushed.
    pub fn add_pushwall(&mut self, index: usize) -> Result<(), String> {
        if self.pushwalls.len() == Cell::MAX_INDEXES {
            return Err(format!("a map can have at most {} pushwalls", Cell::MAX_INDEXES));
        }
        let (column, row) = self.place(index);
        self.pushwalls.push(Pushwall { column, row });
        Ok(())
    }

    pub fn add_thing(&mut self, thing: Thing) -> Result<(), String> {
        if self.things.len() == usize::from(u16::MAX) {
            return Err(format!("a map can have at most {} things", u16::MAX));
        }
        self.things.push(thing);
        Ok(())
    }

    pub fn add_look(&mut self, animation: &Animation, nearer: U0F16) -> u16 {
        let &Animation { ref frames, directions, tics_per_step } = animation;
        let (first_frame, steps) = (self.frames.len() as u16, frames.len() as u16 / directions);
        self.frames.extend(frames.iter().map(|frame| frame.to_posts(&mut self.posts)));
        self.looks.push(Look { first_frame, directions, steps, tics_per_step, nearer });
        self.looks.len() as u16 - 1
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

    pub fn level(&self) -> Level<'_> {
        let Self { layout, cells, walls, doors, pushwalls, things, surfaces, light, .. } = self;
        Level { layout, cells, walls, doors, pushwalls, things, surfaces, light }
    }

    pub fn finish(&self) -> Result<PackBuf, PackError> {
        let level = Writer::default()
            .array(&[self.layout])
            .array(&self.cells)
            .array(&self.walls)
            .array(&self.doors)
            .array(&self.pushwalls)
            .array(&self.things)
            .array(&self.surfaces)
            .array(&self.light);
        let rules = Writer::default().array(&[self.rules]);
        let art = Writer::default()
            .array(&[self.palette])
            .array(&[inks(&self.palette)])
            .array(self.shades.as_deref().map_or(&[][..], |shades| shades))
            .array(&self.flats)
            .array(&self.textures)
            .array(&self.looks)
            .array(&self.frames)
            .array(&self.posts);
        let header = Header { magic: Header::MAGIC, version: Header::VERSION };
        let start = Writer(bytemuck::bytes_of(&header).into());
        PackBuf::new(&start.array(&level.0).array(&rules.0).array(&art.0).0)
    }
}

fn inks(palette: &Palette) -> Inks {
    let near = |red, green, blue| palette.nearest(Colour::new(red, green, blue));
    Inks {
        text: near(58, 57, 54),
        accent: near(63, 50, 16),
        warning: near(60, 16, 12),
        shadow: near(0, 0, 0),
        panel: near(8, 10, 15),
        edge: near(20, 24, 31),
    }
}

#[derive(Default)]
struct Writer(Vec<u8>);

impl Writer {
    fn array<T: Pod>(mut self, items: &[T]) -> Self {
        self.0.extend((size_of_val(items) as u32).to_le_bytes());
        self.0.extend(bytemuck::cast_slice::<T, u8>(items));
        self.0.resize(self.0.len().next_multiple_of(4), 0);
        self
    }
}
