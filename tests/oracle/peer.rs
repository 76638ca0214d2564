//! Plays a scenario in dsda-doom, and reads what happened from its saved games.
//!
//! A demo in dsda-doom's extended format can save the game in any tic, under any engine's rules.
//! The save's file is a link to the program's standard output, so all of them come down one pipe.
//! A save holds C structures as they are in memory. The offsets here are those of version 0.25 on
//! a 64-bit machine, and [`check_layout`] fails on any other.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use mode13::internals::nodes::rebuild;

use crate::common::installed;
use crate::common::wad::{Map, NO_SIDE, file};
use crate::plan::{START, textures};
use crate::recording::{Ending, Property, Quantity, Recording, identify};
use crate::scenario::{Rules, Scenario};

/// From pulling the trigger to the shot.
const PISTOL_TICS: usize = 4;

/// A save begins with a description, a version and a checksum, and then the names of the WADs.
const BEFORE_NAMES: usize = 24 + 4 + 8;
/// After those come the rules, the map, who is playing, the options and three clocks.
const CONTEXT_BYTES: usize = 4 + 32 + 1 + 64 + 12;
const LEVEL_TIME: usize = CONTEXT_BYTES - 12;
const PLAYER_BYTES: usize = 792;
const PLAYER_HEALTH: usize = 40;
const PLAYER_SECRETS: usize = 308;
const SECTOR_BYTES: usize = 30;
const SECTOR_SPECIAL: usize = 14;
const SECTOR_FLAGS: usize = 22;
const SECRET_FLAG: i32 = 0x40;
const LINE_BYTES: usize = 14;
const SIDE_BYTES: usize = 14;
const SIDE_LOWER: usize = 10;
/// Between the lines and the thinkers: the music, and the state of the boss brain.
const BEFORE_THINKERS: usize = 4 + 8;
/// Each thinker follows a byte for its class, which is 0 for a thing. The map's things come first.
const THING_BYTES: usize = 384;
const THING_PLACE: usize = 48;
const THING_ANGLE: usize = 80;
const THING_HEALTH: usize = 196;
/// It is 8 until a monster takes its first step. An ambusher has a target while it still sleeps.
const THING_REACTION_TIME: usize = 216;
const THING_PLAYER: usize = 224;

fn short(bytes: &[u8], at: usize) -> i16 {
    i16::from_le_bytes([bytes[at], bytes[at + 1]])
}

fn long(bytes: &[u8], at: usize) -> i32 {
    i32::from_le_bytes([bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]])
}

fn fixed(bytes: &[u8], at: usize) -> f64 {
    f64::from(long(bytes, at)) / 65536.0
}

/// The tics at whose start the game is saved. The last is after the script's end.
fn report_tics(scenario: &Scenario) -> impl Iterator<Item = usize> {
    let tics = scenario.script.commands.len();
    (0..tics).step_by(scenario.interval).chain([tics])
}

/// One player on Ultra-Violence, in a demo of version 109 or 202.
fn demo_header(scenario: &Scenario) -> Vec<u8> {
    let (episode, map) = match *scenario.map_name.as_bytes() {
        [b'E', episode, b'M', map] => (episode - b'0', map - b'0'),
        _ => (1, scenario.map_name[3..].parse().unwrap()),
    };
    match scenario.rules {
        Rules::Doom => vec![109, 3, episode, map, 0, 0, 0, 0, 0, 1, 0, 0, 0],
        Rules::Boom => {
            // Boom's defaults: monsters remember, and friction, pushers and bobbing are on.
            let mut options = vec![1, 1, 0, 1, 0, 1];
            options.resize(64, 0);
            let game = [0, 3, episode, map, 0, 0];
            [&b"\xca\x1dBoom\xe6"[..], &game, &options, &[1], &[0; 31]].concat()
        }
    }
}

fn demo(scenario: &Scenario) -> Vec<u8> {
    let script = &scenario.script;
    let mut body = demo_header(scenario);
    let mut reports = report_tics(scenario).peekable();
    for (tic, command) in script.commands.iter().chain(&[Default::default()]).enumerate() {
        let [forward, side] = if command.runs { [50, 40] } else { [25, 24] };
        let fires = command.fires || script.shoots_at(tic + PISTOL_TICS);
        let weapon = command.weapon.map_or(0, |weapon| 4 | weapon << 3);
        body.extend([command.forward * forward, command.side * side].map(i8::cast_unsigned));
        body.extend([command.turn, u8::from(fires) | u8::from(command.uses) << 1 | weapon]);
        let (save_in_slot_0, no_action) = (&[2, 0][..], &[0][..]);
        body.extend(reports.next_if_eq(&tic).map_or(no_action, |_| save_in_slot_0));
    }
    // The extended header says where the demo ends and how many tics it has, and has no flags.
    let counts = [17 + body.len(), script.commands.len() + 1].map(|it| (it as u32).to_be_bytes());
    [&b"\xff\x1dDSDA\xe6\x02"[..], counts.as_flattened(), &[0], &body, &[0x80]].concat()
}

/// Runs the peer in `folder`, and gives its saves one after another.
fn run(scenario: &Scenario, map: &Map, folder: &Path) -> Vec<u8> {
    // With no table for translucency, the peer would spend most of its time making one.
    let lumps =
        [vec![textures(), ("TRANMAP".into(), vec![0; 1 << 16])], map.doom(scenario.map_name)];
    let wad = folder.join("peer.wad");
    fs::write(&wad, file("PWAD", &lumps.concat())).unwrap();
    fs::write(&wad, rebuild(&wad).unwrap().bytes).unwrap();
    fs::write(folder.join("peer.lmp"), demo(scenario)).unwrap();
    let settings = "dsda_organized_saves 0\ndsda_auto_key_frame_depth 0\n\
                    screen_resolution \"320x200\"\n";
    fs::write(folder.join("peer.cfg"), settings).unwrap();
    std::os::unix::fs::symlink("/dev/stdout", folder.join("demosav0.dsg")).unwrap();

    let iwad = if scenario.map_name.starts_with('E') { "freedoom1.wad" } else { "freedoom2.wad" };
    let options = "-file peer.wad -fastdemo peer.lmp -config peer.cfg -save . -levelstat -nodeh \
                   -noautoload -nodraw -nosound -nojoy -nomouse -no_message_box -quiet";
    // Debian keeps games off root's path.
    let path = std::env::var("PATH").unwrap_or_default() + ":/usr/games";
    let output = Command::new("dsda-doom")
        .arg("-iwad")
        .arg(installed(iwad))
        .args(options.split(' '))
        .current_dir(folder)
        .env_clear()
        .env("HOME", folder)
        .envs([("PATH", &*path), ("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")])
        .stdin(Stdio::null())
        .output()
        .expect("dsda-doom must be installed");
    fs::remove_file(folder.join("demosav0.dsg")).unwrap();
    assert!(!output.stdout.is_empty(), "dsda-doom saved nothing: is {iwad} installed?");
    output.stdout
}

/// Each save in `stream`, from just after the head that they all begin with.
fn saves(stream: &[u8]) -> impl Iterator<Item = &[u8]> {
    let names = stream[BEFORE_NAMES..].iter().position(|&byte| byte == 0).unwrap();
    let (head, mut rest) = stream.split_at(BEFORE_NAMES + names + 1);
    let mut length = 0;
    std::iter::from_fn(move || {
        // Most are as long as the one before.
        if !rest.get(length..).is_some_and(|next| next.starts_with(head)) {
            length = rest.windows(head.len()).position(|it| it == head).unwrap_or(rest.len());
        }
        let save = &rest[..length];
        rest = rest.get(length + head.len()..).unwrap_or_default();
        (!save.is_empty()).then_some(save)
    })
}

/// Where each line begins among a save's lines, and then where they end.
fn line_offsets(map: &Map) -> Vec<usize> {
    let mut offsets = vec![0];
    for (index, line) in map.lines.iter().enumerate() {
        let sides = line.sides.iter().filter(|&&side| side != NO_SIDE).count();
        offsets.push(offsets[index] + LINE_BYTES + sides * SIDE_BYTES);
    }
    offsets
}

struct Save<'a> {
    tic: usize,
    player: &'a [u8],
    sectors: &'a [u8],
    lines: &'a [u8],
    line_offsets: &'a [usize],
    things: Vec<&'a [u8]>,
    /// The player's own thing, which is the last start's.
    body: &'a [u8],
}

impl<'a> Save<'a> {
    fn new(bytes: &'a [u8], map: &Map, line_offsets: &'a [usize]) -> Self {
        let (player, rest) = bytes[CONTEXT_BYTES..].split_at(PLAYER_BYTES);
        let (sectors, rest) = rest.split_at(map.sectors.len() * SECTOR_BYTES);
        let (lines, rest) = rest.split_at(line_offsets[map.lines.len()]);
        let thinkers = rest[BEFORE_THINKERS..].chunks_exact(1 + THING_BYTES);
        let things = Vec::from_iter(thinkers.take_while(|it| it[0] == 0).map(|it| &it[1..]));
        let body = things.iter().copied().rfind(|thing| long(thing, THING_PLAYER) != 0);
        let body = body.expect("the save is not laid out as dsda-doom 0.25's");
        let tic = long(bytes, LEVEL_TIME) as usize;
        Self { tic, player, sectors, lines, line_offsets, things, body }
    }

    fn sector(&self, index: usize, property: Property) -> f64 {
        let sector = &self.sectors[index * SECTOR_BYTES..];
        let special = short(sector, SECTOR_SPECIAL);
        match property {
            Property::Floor => fixed(sector, 0),
            Property::Ceiling => fixed(sector, 4),
            Property::FloorFlat => short(sector, 8).into(),
            Property::CeilingFlat => short(sector, 10).into(),
            Property::Light => short(sector, 12).into(),
            Property::Damage => match special {
                7 => 5.0,
                5 => 10.0,
                4 | 11 | 16 => 20.0,
                _ => [0.0, 5.0, 10.0, 20.0][special as usize >> 5 & 3],
            },
            Property::Secret => f64::from(long(sector, SECTOR_FLAGS) & SECRET_FLAG != 0),
        }
    }

    fn health(&self) -> i32 {
        long(self.player, PLAYER_HEALTH).max(0)
    }

    /// `watched` are indexes into the things.
    fn read(&self, quantity: Quantity, watched: &[usize], ending: Ending) -> f64 {
        let thing = |index: usize| self.things[watched[index]];
        match quantity {
            Quantity::Sector(index, property) => self.sector(index, property),
            Quantity::Switch(line) => {
                short(self.lines, self.line_offsets[line] + LINE_BYTES + SIDE_LOWER).into()
            }
            Quantity::Thing(index, part) => place(thing(index))[part as usize],
            Quantity::Awake(index) => f64::from(short(thing(index), THING_REACTION_TIME) < 8),
            Quantity::Dead(index) => f64::from(long(thing(index), THING_HEALTH) <= 0),
            Quantity::Player(part) => place(self.body)[part as usize],
            Quantity::Facing => fixed(self.body, THING_ANGLE).rem_euclid(65536.0) * 360.0 / 65536.0,
            Quantity::Health => self.health().into(),
            Quantity::Secrets => long(self.player, PLAYER_SECRETS).into(),
            Quantity::Ending => ending.value(),
        }
    }
}

fn place(thing: &[u8]) -> [f64; 3] {
    [0, 4, 8].map(|at| fixed(thing, THING_PLACE + at))
}

/// The first save must tell what the map does.
fn check_layout(save: &Save, map: &Map) {
    let start = map.things.iter().rfind(|thing| thing.number == START).unwrap();
    let floors = (0..)
        .zip(&map.sectors)
        .all(|(index, sector)| save.sector(index, Property::Floor) == f64::from(sector.heights[0]));
    assert!(
        floors && save.health() == 100 && place(save.body)[..2] == start.place.map(f64::from),
        "the save is not laid out as dsda-doom 0.25's"
    );
}

/// Leaves the peer's files in `folder`, which is empty of them.
pub fn play(scenario: &Scenario, folder: &Path) -> Recording {
    let map = scenario.plan.map();
    let stream = run(scenario, &map, folder);
    // The map's name has an "s" after it if it was left by the secret exit.
    let exit = fs::read_to_string(folder.join("levelstat.txt")).ok().map(|stats| {
        let is_secret = stats[scenario.map_name.len()..].starts_with('s');
        if is_secret { Ending::SecretExit } else { Ending::Exit }
    });

    let line_offsets = line_offsets(&map);
    let mut saves = saves(&stream);
    let mut recording = Recording::new(scenario.quantities(&map));
    let mut watched = Vec::new();
    for tic in report_tics(scenario) {
        let bytes = saves.next().expect("dsda-doom ended before the demo did");
        let save = Save::new(bytes, &map, &line_offsets);
        if tic == 0 {
            check_layout(&save, &map);
            let places = Vec::from_iter(save.things.iter().map(|thing| place(thing)));
            watched = identify(&scenario.watched, &places);
        }
        // The level's clock stops when the map is left.
        let ending = match save.health() {
            _ if save.tic < tic => exit.expect("the clock stopped, but the map was not left"),
            0 => Ending::Death,
            _ => Ending::Stays,
        };
        recording.add(2 * save.tic, |quantity| save.read(quantity, &watched, ending));
        if ending != Ending::Stays {
            break;
        }
    }
    recording.name_art(&map);
    recording
}
