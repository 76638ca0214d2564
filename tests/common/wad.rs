//! Writes small WADs, with maps in Doom's, Hexen's or UDMF's records.

use std::fmt::Write;

pub type Lump = (String, Vec<u8>);

pub const NO_SIDE: u16 = u16::MAX;
/// A thing's flags for all three of Doom's skills.
pub const ALWAYS: u16 = 7;

#[derive(Clone, Default)]
pub struct Map {
    pub vertices: Vec<[i16; 2]>,
    pub lines: Vec<Linedef>,
    pub sides: Vec<Sidedef>,
    pub sectors: Vec<Sector>,
    pub things: Vec<Thing>,
}

#[derive(Clone, Copy, Default)]
pub struct Linedef {
    pub ends: [u16; 2],
    pub flags: u16,
    pub special: u16,
    /// Doom has only the first, as the tag.
    pub arguments: [u16; 5],
    pub sides: [u16; 2],
}

#[derive(Clone, Copy)]
pub struct Sidedef {
    pub offset: [i16; 2],
    pub upper: &'static str,
    pub lower: &'static str,
    pub middle: &'static str,
    pub sector: u16,
}

#[derive(Clone, Copy)]
pub struct Sector {
    pub heights: [i16; 2],
    pub flats: [&'static str; 2],
    pub light: i16,
    pub special: u16,
    pub tag: u16,
}

impl Sector {
    pub const PLAIN: Self =
        Self { heights: [0, 128], flats: ["FLOOR4_8", "CEIL3_5"], light: 192, special: 0, tag: 0 };
}

#[derive(Clone, Copy, Default)]
pub struct Thing {
    pub place: [i16; 2],
    pub angle: i16,
    pub number: u16,
    /// Doom's.
    pub flags: u16,
    /// Doom has none.
    pub id: u16,
}

/// A WAD's bytes. `magic` is `IWAD` or `PWAD`. An IWAD with no `PLAYPAL` would be taken for a patch,
/// so it is given an empty one, which leaves it the built-in art.
pub fn file(magic: &str, lumps: &[Lump]) -> Vec<u8> {
    let needs_palette = magic == "IWAD" && lumps.iter().all(|(name, _)| name != "PLAYPAL");
    let palette = needs_palette.then(|| ("PLAYPAL".into(), Vec::new()));
    let lumps = &[palette.as_slice(), lumps].concat();
    let (mut body, mut directory) = (Vec::<u8>::new(), Vec::new());
    for (name, bytes) in lumps {
        directory
            .extend([12 + body.len() as u32, bytes.len() as u32].map(u32::to_le_bytes).concat());
        directory.extend(padded(name));
        body.extend(bytes);
    }
    let header = [lumps.len() as u32, 12 + body.len() as u32].map(u32::to_le_bytes).concat();
    [magic.as_bytes(), &header, &body, &directory].concat()
}

pub fn padded(name: &str) -> Vec<u8> {
    format!("{name:\0<8}").into()
}

pub fn shorts(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

fn signed(numbers: &[i16]) -> Vec<u8> {
    numbers.iter().flat_map(|number| number.to_le_bytes()).collect()
}

impl Map {
    /// Rooms of 256×256 in a row eastward from the origin, with a start in the middle of the first.
    /// The line between the first two is number 2, and has the first in front.
    pub fn row(sectors: &[Sector]) -> Self {
        let mut map = Self::default();
        for (west, &sector) in (0..).step_by(256).zip(sectors) {
            map.add_room(&[[west, 0], [west, 256], [west + 256, 256], [west + 256, 0]], sector);
        }
        map.add_thing(1, [128, 128], ALWAYS);
        map
    }

    /// `corners` go clockwise. An edge that another room has already becomes an opening.
    pub fn add_room(&mut self, corners: &[[i16; 2]], sector: Sector) {
        for (index, &corner) in corners.iter().enumerate() {
            let [start, end] = [corner, corners[(index + 1) % corners.len()]].map(|corner| {
                let known = self.vertices.iter().position(|&other| other == corner);
                self.vertices.extend(known.is_none().then_some(corner));
                known.unwrap_or(self.vertices.len() - 1) as u16
            });
            let (side, sector) = (self.sides.len() as u16, self.sectors.len() as u16);
            let wall =
                Sidedef { offset: [0; 2], upper: "-", lower: "-", middle: "STARTAN3", sector };
            self.sides.push(wall);
            if let Some(line) = self.lines.iter_mut().find(|line| line.ends == [end, start]) {
                (line.sides[1], line.flags) = (side, 4);
                for side in line.sides {
                    let side = &mut self.sides[usize::from(side)];
                    (side.upper, side.middle, side.lower) = ("BIGDOOR2", "-", "STEP1");
                }
            } else {
                let sides = [side, NO_SIDE];
                self.lines.push(Linedef {
                    ends: [start, end],
                    flags: 1,
                    sides,
                    ..Linedef::default()
                });
            }
        }
        self.sectors.push(sector);
    }

    pub fn add_thing(&mut self, number: u16, place: [i16; 2], flags: u16) -> &mut Thing {
        self.things.push_mut(Thing { place, number, flags, ..Thing::default() })
    }

    fn lumps(&self, name: &str, things: Vec<u8>, lines: Vec<u8>) -> Vec<Lump> {
        let sides = self.sides.iter().flat_map(|side| {
            let names = [side.upper, side.lower, side.middle].map(padded).concat();
            [signed(&side.offset), names, shorts(&[side.sector])].concat()
        });
        let sectors = self.sectors.iter().flat_map(|it| {
            let rest = shorts(&[it.light.cast_unsigned(), it.special, it.tag]);
            [signed(&it.heights), it.flats.map(padded).concat(), rest].concat()
        });
        let lumps = [
            (name, Vec::new()),
            ("THINGS", things),
            ("LINEDEFS", lines),
            ("SIDEDEFS", sides.collect()),
            ("VERTEXES", signed(self.vertices.as_flattened())),
            ("SECTORS", sectors.collect()),
        ];
        lumps.map(|(name, bytes)| (name.into(), bytes)).into()
    }

    /// It is opened as an IWAD, so that nothing that is installed has a part in it.
    pub fn source(&self) -> mode13::import::Source {
        let wad = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&wad, file("IWAD", &self.doom("MAP01"))).unwrap();
        mode13::import::Source::open(&[&wad], &Default::default()).unwrap()
    }

    pub fn doom(&self, name: &str) -> Vec<Lump> {
        let things = self.things.iter().flat_map(|it| {
            [signed(&it.place), signed(&[it.angle]), shorts(&[it.number, it.flags])].concat()
        });
        let lines = self.lines.iter().flat_map(|it| {
            shorts(&[&it.ends[..], &[it.flags, it.special, it.arguments[0]], &it.sides].concat())
        });
        self.lumps(name, things.collect(), lines.collect())
    }

    pub fn hexen(&self, name: &str) -> Vec<Lump> {
        let things = self.things.iter().flat_map(|it| {
            let flags = it.flags & 15 | if it.flags & 16 == 0 { 0x7e0 } else { 0x6e0 };
            let place = signed(&[it.place[0], it.place[1], 0, it.angle]);
            [shorts(&[it.id]), place, shorts(&[it.number, flags, 0, 0, 0])].concat()
        });
        let lines = self.lines.iter().flat_map(|it| {
            let special = [&[it.special as u8], &it.arguments.map(|it| it as u8)[..]].concat();
            [shorts(&it.ends), shorts(&[it.flags]), special, shorts(&it.sides)].concat()
        });
        let mut lumps = self.lumps(name, things.collect(), lines.collect());
        lumps.push(("BEHAVIOR".into(), Vec::new()));
        lumps
    }

    pub fn udmf(&self, name: &str) -> Vec<Lump> {
        let text = self.text("doom").into_bytes();
        vec![(name.into(), Vec::new()), ("TEXTMAP".into(), text), ("ENDMAP".into(), Vec::new())]
    }

    pub fn text(&self, namespace: &str) -> String {
        let mut text = format!("namespace = \"{namespace}\";\n");
        let mut block = |kind: &str, fields: String, bits: u16, flags: &str| {
            let set = flags.split(' ').enumerate().filter(|(bit, _)| bits >> bit & 1 != 0);
            let flags = String::from_iter(set.map(|(_, flag)| format!(" {flag} = true;")));
            writeln!(text, "{kind} {{ {fields}{flags} }}").unwrap();
        };
        for [x, y] in &self.vertices {
            block("vertex", format!("x = {x}.0; y = {y};"), 0, "");
        }
        for &Linedef { ends: [v1, v2], flags, special, arguments, sides } in &self.lines {
            let [front, back] = sides.map(u16::cast_signed);
            let arguments = (0..5).map(|index| format!(" arg{index} = {};", arguments[index]));
            let fields = format!(
                "v1 = {v1}; v2 = {v2}; sidefront = {front}; sideback = {back}; special = {special};{}",
                String::from_iter(arguments)
            );
            let names = "blocking blockmonsters twosided dontpegtop dontpegbottom secret blocksound \
                         dontdraw mapped repeatspecial playeruse";
            block("linedef", fields, flags, names);
        }
        for Sidedef { offset: [x, y], upper, lower, middle, sector } in &self.sides {
            let fields = format!(
                "offsetx = {x}; offsety = {y}; texturetop = {upper:?}; texturebottom = {lower:?}; \
                 texturemiddle = {middle:?}; sector = {sector};"
            );
            block("sidedef", fields, 0, "");
        }
        for Sector { heights: [low, high], flats: [floor, ceiling], light, special, tag } in
            &self.sectors
        {
            let fields = format!(
                "heightfloor = {low}; heightceiling = {high}; texturefloor = {floor:?}; \
                 textureceiling = {ceiling:?}; lightlevel = {light}; special = {special}; id = {tag};"
            );
            block("sector", fields, 0, "");
        }
        for Thing { place: [x, y], angle, number, flags, id } in &self.things {
            let fields = format!("x = {x}; y = {y}; angle = {angle}; type = {number}; id = {id};");
            block("thing", fields, flags ^ 16, "skill2 skill3 skill4 ambush single");
        }
        text
    }
}
