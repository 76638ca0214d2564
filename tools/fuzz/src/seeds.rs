//! Small inputs that each reader takes, and that use as much of its format as they can.

use mode13::import::{PackBuf, Recorder};
use mode13::internals::udmf_source;
use mode13::{Engine, Setup};

use crate::common::wad::{ALWAYS, Lump, Map, Sector, padded, shorts};
use crate::common::{self, midi, vgagraph, wolf};
use crate::readers::NEXT_FILE;
use crate::trial;

pub const ARENA: &str = "\
[level]
name = Arena
intro = Mind the hound.
music = tower
ceiling = #403830
light = 40
fade = 2.5
fov = 70

[legend]
B = wall brick
D = door door_iron, lock gold, tag vault
S = switch exit, opens vault, douses hall
* = thing lantern, tag hall
- = floor floor_planks, light 90, arrow north
w = thing watchman, facing west, patrol, skill 2, tag post
h = thing hound, facing 180    // a comment
b = thing barrel
k = thing key_gold, objective Take the key
r = thing revolver, teleport post
s = say Press {use} to open a door.

[map]
##BBBB#
#b*h#.!
>rsk+.#
S?-w#D#
#.#####
";

const YARD: &str = r##"namespace = "mode13";
title = "Cour d'été"; intro = "A \"yard\"."; music = "tower"; sky = "#203040";
fieldofview = 75; aspect = 1.0; eyeheight = 40; gleam = 9; shading = true;
vertex { x = 0; y = 0; } vertex { x = 0.5; y = 128; } /* north */
vertex { x = 0x80; y = 128; } vertex { x = 128; y = -1.6e1; } vertex { x = 300; y = 64; }
linedef { v1 = 0; v2 = 1; sidefront = 0; special = 11; }
linedef { v1 = 1; v2 = 2; sidefront = 0; special = 62; id = 1; }
linedef { v1 = 2; v2 = 3; sidefront = 1; sideback = 2; special = 88; arg0 = 1; }
linedef { v1 = 3; v2 = 0; sidefront = 0; dontpegbottom = true; switch = true; opens = "yard"; }
linedef { v1 = 2; v2 = 4; sidefront = 3; } // the yard
linedef { v1 = 4; v2 = 3; sidefront = 3; }
sidedef { sector = 0; texturemiddle = "exit"; offsetx = 3; offsety = -7; }
sidedef { sector = 0; texturebottom = "brick"; }
sidedef { sector = 1; texturetop = "brick"; }
sidedef { sector = 1; texturemiddle = "#ff8000"; }
sector { heightceiling = 96; lightlevel = 200; special = 1; }
sector { heightfloor = 16; heightceiling = 128; textureceiling = "sky"; id = 1; special = 7; tag = "yard"; }
thing { x = 90; y = 64; angle = 0; name = "start"; }
thing { x = 200; y = 60; angle = 180; name = "watchman"; skill4 = true; patrol = true; }
thing { x = 110; y = 64; name = "revolver"; objective = "Arm"; teleport = "far"; }
thing { x = 30; y = 99; name = "landing"; id = 2; tag = "far"; }
"##;

const GAME: &str = r#"name = "Été"
levels = ["levels\arena.lvl", "tower"]
palette = "./palette.gpl"
ending = """It is \
over."""
[interface]
help = [{ topic = "Go", text = "Press {use}." }]
bar = [
    { picture = "bar", at = [0, 0] },
    { box = [20, 9], at = [50, 3], colour = "edge", when = { health = [10, 200] } },
    { number = "ammo_1", digits = 4, at = [99, 10], align = "right", place = "both" },
    { picture = "gauge", frame = 2, at = [200, 16], align = "centre" },
]
"#;

const RULES: &str = r##"logo = "interface/logo"
nearer = 9
[player]
health = 150
max_armour = 100
weapons = 3
ammo = [50, 20]
key_icons = ["crown"]
[[weapons]]
art = "revolver"
missile = "spark"
cost = 2
tics = 9
hit_tic = 3
[missiles.spark]
look = "#ff8020 12"
burst = "sprites/brazier"
speed = 90
damage = [5, 40]
blast = 20
burst_tics = 12
[things]
lantern.lamp = { reach = 9, strength = 50 }
key_gold.gives = { name = "Élixir", armour = 50, power = "fury", seconds = 9, health_limit = 200 }
barrel = { remains = "bones", monster = { health = [9], inert = true, missile = "spark" } }
hound = { like = "warden", tics = 5, glows = true, monster = { run = 99, flies = true } }
[things.watchman.monster]
missile = "spark"
drops = "shells"
view = 360
size = [20, 50]
aim_tics = 4
damage = [1, 9]
"##;

const PALETTE: &str = "GIMP Palette\nName: Four\n#\n0 0 0\n255 0 0 Red\n9 99 200\n255 255 255\n";

const SONG: &str = "\
tempo 400 beat 8 bar 8
instrument bell
  volume 50 pan -10 depth 2.4 feedback 45 vibrato 12 hold 92 noise 3 sweep 12
  modulator ratio 3.5 attack 0 decay 500 sustain 10 release 40
  carrier attack 2 decay 900 sustain 0
section verse
  bell mp d5:2 f#5 r ~ | # a comment
section again like verse
  bell ff bb3:1
play verse again+5
";

const MEANINGS: &str = r#"[tiles]
2-3 = "wall, texture 4"
90 = "door, facing east, lock gold, texture 1"
[objects]
24 = "scenery, sprite 50, solid"
108 = "officer, facing west, skill 3, patrol"
[ceiling_colours]
1-3 = 0x4e
"#;

pub fn level() -> Vec<Vec<u8>> {
    let utf16 = "\u{feff}name = Été\r\n>.+.*\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    vec![ARENA.into(), utf16.collect()]
}

pub fn manifest() -> Vec<Vec<u8>> {
    let whole = [GAME, RULES, PALETTE, SONG].map(str::as_bytes).join(NEXT_FILE);
    vec![whole, ["", RULES].map(str::as_bytes).join(NEXT_FILE)]
}

pub fn wolfenstein() -> Vec<Vec<u8>> {
    let (head, maps) = wolf::Set::sample().map_files();
    let files = [head, maps, MEANINGS.into(), wolf::vswap()];
    let with_bar = [&files[..], &vgagraph::files(2, &vgagraph::status_bar(), &[])].concat();
    let with_audio = [&with_bar[..], &wolf::audio_files(&wolf::audio_chunks(87, 27))].concat();
    [&files[..3], &files, &with_bar, &with_audio].map(|files| files.join(NEXT_FILE)).into()
}

pub fn lzexe() -> Vec<Vec<u8>> {
    vec![wolf::packed_program()]
}

/// A room, a lift and a yard, with an imp and a barrel in reach.
fn rooms() -> Map {
    let lift = Sector { heights: [24, 128], tag: 9, special: 8, ..Sector::PLAIN };
    let yard = Sector { heights: [-24, 200], flats: ["NUKAGE1", "F_SKY1"], ..Sector::PLAIN };
    let mut map = Map::row(&[Sector::PLAIN, lift, yard]);
    (map.lines[2].special, map.lines[2].arguments) = (62, [9, 32, 105, 0, 0]);
    (map.sides[2].offset, map.sides[2].middle) = ([-5, 300], "STARTAN3");
    map.things[0].place = [220, 128];
    map.add_thing(3001, [400, 100], ALWAYS).angle = 180;
    map.add_thing(2035, [300, 150], ALWAYS);
    map.add_thing(14, [600, 128], ALWAYS);
    map
}

/// One of each kind of lump that art is made from.
fn art() -> Vec<Lump> {
    let column = [0, 2, 0, 40, 90, 0, 255];
    let patch = [&shorts(&[2, 3, 1, 2, 16, 0, 16, 0])[..], &column].concat();
    let texture = [shorts(&[1, 0, 8, 0]), padded("STARTAN3"), shorts(&[0, 0, 4, 3, 0, 0, 1])];
    let animation = [&[1][..], b"STARTAN3\0STARTAN3\0", &shorts(&[8, 0])].concat();
    let lumps = [
        ("PLAYPAL", wolf::palette()),
        ("PNAMES", [shorts(&[1, 0]), padded("PATCH")].concat()),
        ("TEXTURE1", [texture.concat(), shorts(&[1, 0, 0, 1, 0])].concat()),
        ("PATCH", patch.clone()),
        ("TITLEPIC", patch.clone()),
        ("M_DOOM", patch.clone()),
        ("ANIMATED", animation),
        ("SWITCHES", [&b"STARTAN3\0BIGDOOR2\0"[..], &shorts(&[1])].concat()),
        ("DSPISTOL", [shorts(&[3, 11025, 40, 0]), vec![99; 40]].concat()),
        ("S_START", Vec::new()),
        ("TROOA0", patch.clone()),
        ("PISGA0", patch.clone()),
        ("BAR1A2A8", patch),
        ("S_END", Vec::new()),
    ];
    lumps.map(|(name, bytes)| (name.into(), bytes)).into()
}

pub fn wad() -> Vec<Vec<u8>> {
    let map = rooms();
    let umapinfo = r#"map E1M1 { levelname = "A" next = "E1M1" intertext = "B", "C" skytexture = "D"
        episode = "E", "F", "f" bossaction = DoomImp, 23, 1 endgame = false }"#;
    let dehacked = "Text 7 1\nE1M1: AB\n[STRINGS]\nHUSTR_E1M1 = C \\\n D\nE1TEXT = E";
    let definitions = [("UMAPINFO", umapinfo), ("DEHACKED", dehacked)];
    let definitions = definitions.map(|(name, text)| (name.into(), text.into()));
    let defined = [&map.doom("E1M1")[..], &definitions].concat();
    let wads = [map.doom("E1M1"), map.hexen("MAP01"), [art(), map.doom("MAP07")].concat(), defined];
    wads.map(|lumps| common::wad::file("IWAD", &lumps)).into()
}

/// MIDI with our own bank, and both formats with a WAD's.
pub fn music() -> Vec<Vec<u8>> {
    let tempo = [0, 0xff, 0x51, 3, 7, 0, 0, 0, 0xf0, 2, 9, 0xf7, 0, 0xff, 0x2f, 0];
    let controls = [0, 0xc0, 48, 0, 0xb0, 101, 0, 0, 100, 0, 0, 6, 12, 0, 64, 127, 0, 11, 99];
    let chord = (60..70).flat_map(|key| [1, 0x90, key, 99]);
    let rest = [0, 0xe0, 0, 99, 1, 0x99, 38, 99, 9, 0x80, 60, 0, 9, 0xb0, 121, 0, 0, 123, 0];
    let notes = Vec::from_iter(controls.into_iter().chain(chord).chain(rest));
    let file = midi::file(1, 96, &[&tempo, &notes]);
    let mus = midi::mus(&[
        0x40, 0, 30, 0x90, 0xbc, 99, 5, 0x20, 9, 0x9f, 38, 9, 0x00, 60, 0x30, 11, 0x60,
    ]);
    let with_bank = |song: &[u8]| [song, &midi::genmidi(-12)].join(NEXT_FILE);
    vec![file.clone(), with_bank(&file), with_bank(&mus)]
}

pub fn udmf() -> Vec<Vec<u8>> {
    vec![YARD.into(), rooms().text("doom").into(), rooms().text("zdoom").into()]
}

/// A grid, a sector map of our own, and a WAD's map.
pub fn packs() -> [PackBuf; 3] {
    let yard = udmf_source("yard.udmf", YARD).unwrap();
    [common::level(ARENA), yard.pack(0).unwrap(), rooms().source().pack(0).unwrap()]
}

/// Each pack with a save of each and alone, and with edits to its palette.
pub fn pack() -> Vec<Vec<u8>> {
    const PALETTE: u8 = 29;
    [0, 4, 8, 252, 253, 254]
        .map(|choice| [vec![choice], [PALETTE, 9, 0, 1].repeat(8)].concat())
        .into()
}

/// Each of [`packs`], part of the way through.
fn games() -> impl Iterator<Item = Engine<'static>> {
    packs().into_iter().map(|pack| {
        let mut engine = common::begin(pack, Setup::default());
        trial::restless().take(60).for_each(|input| engine.tic(input, &mut ()));
        engine
    })
}

pub fn save() -> Vec<Vec<u8>> {
    games().map(|engine| trial::save(&engine)).collect()
}

pub fn demo() -> Vec<Vec<u8>> {
    let record = |mut engine: Engine| {
        let mut recorder = Recorder::begin(&engine, 0);
        for input in trial::restless().step_by(4).take(trial::TICS) {
            recorder.push(input);
            engine.tic(input, &mut ());
        }
        recorder.finish(&engine)
    };
    games().map(record).collect()
}
